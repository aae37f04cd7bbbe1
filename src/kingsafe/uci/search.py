"""Answering one `go`."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from kingsafe.kernel.core import Move
from kingsafe.players.player import summary_of
from kingsafe.players.timing import Allowance
from kingsafe.uci.go import Go

Line = tuple[Move, ...]
_NO_MOVE = (Move.null(),)


class Task(NamedTuple):
    """The work for a `go`. The last of `lines` is the answer, and `halt` brings it sooner."""

    lines: Iterable[Line]
    halt: Callable[[], object] = lambda: None
    has_limit: bool = True
    time_allowed: Allowance | None = None  # after `ponderhit`


class Search:
    """A Task on its own thread. Without a limit, or while it ponders, it does not answer."""

    def __init__(self, task: Task, go: Go, say: Callable[[str], None]) -> None:
        self._task, self._say = task, say
        self._has_limit, self._is_halted = task.has_limit and not go.is_infinite, False
        self._may_answer = threading.Event()
        self._timer: threading.Timer | None = None
        if self._has_limit and not go.is_pondering:
            self._may_answer.set()
        self._thread = threading.Thread(target=self._answer, daemon=True)
        self._thread.start()

    def ponderhit(self) -> None:
        """Go on as an ordinary search, whose time counts from now."""
        if self._has_limit and not self._may_answer.is_set():
            self._may_answer.set()
            if self._task.time_allowed is not None:
                seconds = min(self._task.time_allowed.usual, threading.TIMEOUT_MAX)
                self._timer = threading.Timer(seconds, self._halt)
                self._timer.start()

    def wait_if_limited(self) -> None:
        """Wait for the answer, unless only a command could bring it."""
        if self._may_answer.is_set():
            self._thread.join()

    def stop(self, patience: float) -> None:
        """Return once the answer has been given, or after so many seconds."""
        if self._timer is not None:
            self._timer.cancel()
            self._timer.join()
        deadline = time.monotonic() + patience
        while self._thread.is_alive() and time.monotonic() < deadline:
            self._halt()
            self._thread.join(0.01)

    def _halt(self) -> None:
        self._is_halted = True
        self._may_answer.set()
        self._task.halt()

    def _answer(self) -> None:
        line: Line = _NO_MOVE
        try:
            for line in self._task.lines:  # noqa: B007
                if self._is_halted:  # `stop` came before the search had begun
                    self._task.halt()
        except BaseException as error:  # a user's evaluation; the thread prints the traceback
            line = _NO_MOVE
            self._say(f"info string The search raised {summary_of(error)}")
            raise
        finally:
            self._may_answer.wait()
            self._say(f"bestmove {line[0].uci()}" + (f" ponder {line[1]}" if line[1:] else ""))
