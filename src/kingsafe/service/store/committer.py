"""Group commit: all the writes that arrive during one commit share the next."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Generic, Protocol, TypeVar

from kingsafe.errors import StoreError
from kingsafe.service.store import ConflictError

_LARGEST_BATCH = 256
_LINGER_SECONDS, _MOST_LINGERS = 0.002, 5


class Write(Protocol):
    def done(self, failure: Exception | None, /) -> None: ...


_Write = TypeVar("_Write", bound=Write)


class Committer(Generic[_Write]):
    """One thread that calls `commit` with batches, and then tells each write how it went."""

    def __init__(self, commit: Callable[[list[_Write]], object]) -> None:
        self._commit = commit
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._is_closed = False
        self._expected, self._all_here = -1, threading.Event()
        self._thread = threading.Thread(target=self._run, name="kingsafe-commit", daemon=True)
        self._thread.start()

    def submit(self, write: _Write) -> None:
        self._queue.put(write)
        if self._queue.qsize() == self._expected:
            self._all_here.set()
        if self._is_closed:
            self._refuse_the_rest()

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self._is_closed = True
        self._refuse_the_rest()

    def _refuse_the_rest(self) -> None:
        while True:
            try:
                write = self._queue.get_nowait()
            except Empty:
                return
            if write is not None:
                write.done(StoreError("The service is closed."))

    def _run(self) -> None:
        writers = 0
        while True:
            taken = [self._queue.get()]
            self._linger(min(writers, _LARGEST_BATCH) - 1)
            taken += [
                self._queue.get() for _ in range(min(self._queue.qsize(), _LARGEST_BATCH - 1))
            ]
            if batch := [write for write in taken if write is not None]:
                self._settle(batch)
            if len(batch) < len(taken):
                return
            writers = len(batch) + self._queue.qsize()

    def _linger(self, expected: int) -> None:
        """While writes keep coming, wait for as many as there were last time.

        A commit beside busy writers spends its time trading the GIL with them.
        """
        self._all_here.clear()
        self._expected = expected
        for _ in range(_MOST_LINGERS):
            queued = self._queue.qsize()
            if queued >= expected or self._all_here.wait(_LINGER_SECONDS):
                break
            if self._queue.qsize() == queued:
                break
        self._expected = -1

    def _settle(self, batch: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            self._commit(batch)
        except ConflictError as error:
            if len(batch) > 1:  # find whose it is, and let the others through
                self._settle(batch[: len(batch) // 2])
                self._settle(batch[len(batch) // 2 :])
                return
            failure = error
        except Exception as error:
            failure = error
        # Each caller raises its own error, since a traceback cannot be shared.
        is_shared = failure is not None and not isinstance(failure, ConflictError)
        for write in batch:
            try:
                write.done(StoreError(str(failure)) if is_shared else failure)
            except Exception:
                logging.getLogger("kingsafe").exception("A write's callback failed")
