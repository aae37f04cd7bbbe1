"""The one pool of threads, which Ctrl-C cannot jam.

Interrupting an executor of `concurrent.futures`, or a wait for one of its futures, can leave a lock
held for ever, and the program then hangs as it exits. SimpleQueue is written in C, and has no such
moment.
"""

from __future__ import annotations

import os
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread, get_ident
from typing import Any, Generic, TypeVar

MAX_THREADS = 1024
_LONGEST_WAIT = 0.1  # on Windows, Ctrl-C does not end a wait
_BETWEEN_INTERRUPTIONS = 0.01
_Result = TypeVar("_Result")


def core_count() -> int:
    """How many this process may use: a container may have only some of the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class BrokenOffError(Exception):
    """Ends a job whose result nobody wants any more."""


class Task(Generic[_Result]):
    """A job that a pool has been given."""

    def __init__(self, answers: SimpleQueue[Any]) -> None:
        self._answers = answers

    def is_done(self) -> bool:
        """Whether `result` would not have to wait."""
        return not self._answers.empty()

    def result(self) -> _Result:
        """Wait for what the job returns or raises. It can be taken once."""
        result: _Result
        (result,) = _answers(self._answers, 1)
        return result


class ThreadPool:
    """`size` threads, which take jobs in order. They end when it is closed or collected."""

    def __init__(self, size: int, name: str = "pool") -> None:
        self._jobs: SimpleQueue[Any] = SimpleQueue()
        self._busy: set[int] = set()
        self._is_broken_off = False
        self._dismiss = weakref.finalize(self, self._jobs.put, None)
        self._dismiss.atexit = False  # a program's own exit handler may still need them
        self._threads = [
            Thread(target=_work, args=(self._jobs,), name=f"kingsafe-{name}", daemon=True)
            for _ in range(size)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Callable[..., _Result], *arguments: object) -> Task[_Result]:
        """Start one call as soon as a thread is free."""
        answers: SimpleQueue[Any] = SimpleQueue()
        self._jobs.put((self._run, (job, arguments), answers))
        return Task(answers)

    def results(
        self, job: Callable[..., _Result], calls: Sequence[tuple[Any, ...]]
    ) -> Iterator[_Result]:
        """Start the calls now. Their results come in any order, and any error after them all."""
        answers: SimpleQueue[Any] = SimpleQueue()
        for arguments in calls:
            self._jobs.put((self._run, (job, arguments), answers))
        return _answers(answers, len(calls))

    def check(self) -> None:
        """Raise if the work has been broken off. A long job should call it now and then."""
        if self._is_broken_off:
            raise BrokenOffError

    def close(self) -> None:
        """Let the threads end once they have done the jobs that they have been given."""
        self._dismiss()

    def join(self, seconds_left: Callable[[], float | None]) -> None:
        """After `close`, wait for the threads to end, while there are `seconds_left`."""
        for thread in self._threads:
            thread.join(seconds_left())

    def break_off(self, interrupt: Callable[[], object]) -> None:
        """Close, and begin no more jobs. `interrupt` is called until none is running."""
        self._is_broken_off = True
        self.close()
        while self._busy:
            interrupt()
            time.sleep(_BETWEEN_INTERRUPTIONS)
        interrupt()  # the last job may have started something since

    def _run(self, job: Callable[..., _Result], arguments: tuple[Any, ...]) -> _Result:
        self._busy.add(get_ident())  # before the check, so that `break_off` cannot miss it
        try:
            self.check()
            return job(*arguments)
        finally:
            self._busy.discard(get_ident())


def _work(jobs: SimpleQueue[Any]) -> None:
    while task := jobs.get():
        job, arguments, answers = task
        try:
            answers.put((job(*arguments), None))
        except BaseException as error:
            answers.put((None, error))
        del task, job, arguments, answers  # or an idle thread would keep them and its pool alive
    jobs.put(None)  # for the next thread


def next_in(queue: SimpleQueue[_Result]) -> _Result:
    while True:
        with suppress(Empty):
            return queue.get(timeout=_LONGEST_WAIT)


def _answers(answers: SimpleQueue[Any], count: int) -> Iterator[Any]:
    first_error = None
    for _ in range(count):
        result, error = next_in(answers)
        first_error = first_error or error
        if first_error is None:
            yield result
    if first_error is not None:
        raise first_error
