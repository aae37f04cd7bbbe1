"""Where an export's chunks are converted: here, on threads, in processes or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple, Protocol

from kingsafe.data.processes import Processes
from kingsafe.errors import ChessError, quoted
from kingsafe.extras import needs_extra
from kingsafe.threads import ThreadPool

_CONNECT_SECONDS = 10


class Work(Protocol):
    def result(self) -> Any:
        """Wait for what the call returns or raises."""


class Workers(NamedTuple):
    submit: Callable[..., Work]
    capacity: Callable[[], int]
    """How many chunks can be worked on at once, which on a cluster may change."""
    leave_threads: Callable[[], None] = lambda: None
    """Say that the work has come to need the GIL, so that later calls go to processes."""


class _Here:
    """A call that is made in this process, when its result is wanted."""

    def __init__(self, function: Callable[..., Any], *arguments: object) -> None:
        self._call = partial(function, *arguments)

    def result(self) -> Any:
        return self._call()


class _Local:
    """Threads, if there are any, until the work needs the GIL; and then processes."""

    def __init__(self, jobs: int, advice: str, has_threads: bool) -> None:
        self._threads = ThreadPool(jobs if has_threads else 0)
        self._processes = Processes(jobs, advice)
        self._uses_threads = has_threads

    def submit(self, function: Callable[..., Any], *arguments: object) -> Work:
        return (self._threads if self._uses_threads else self._processes).submit(
            function, *arguments
        )

    def leave_threads(self) -> None:
        self._uses_threads = False

    def close(self) -> None:
        self._processes.close()
        self._threads.break_off(lambda: None)


@contextmanager
def workers(jobs: int, scheduler: Any, advice: str, needs_gil: bool = True) -> Iterator[Workers]:
    """`advice` is for the user, should a process die."""
    if scheduler is not None:
        with _cluster(scheduler) as found:
            yield found
    elif jobs == 1:
        yield Workers(_Here, lambda: 0)
    else:
        with closing(_Local(jobs, advice, not needs_gil)) as local:
            yield Workers(local.submit, lambda: jobs, local.leave_threads)


@contextmanager
def _cluster(scheduler: Any) -> Iterator[Workers]:
    with needs_extra("dask"):
        from distributed import Client

    with ExitStack() as stack:
        client = scheduler
        if not isinstance(client, Client):
            try:
                client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError, TypeError) as error:
                raise ChessError(
                    f"No Dask scheduler answers at {quoted(scheduler)}: {error}"
                ) from None
            stack.callback(client.close)
        submit = partial(client.submit, pure=False)
        yield Workers(submit, lambda: max(1, sum(client.nthreads().values())))
