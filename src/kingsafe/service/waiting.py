"""Threads waiting for their commit."""

from __future__ import annotations

import threading
from collections import deque
from typing import Any


class Relay:
    """Wakes waiters one after another, each woken by the last.

    Woken all at once they would only queue for the GIL, and each would be woken a second time.
    """

    def __init__(self) -> None:
        self._line: deque[Waiter] = deque()  # the first has been woken, and has yet to run
        self._lock = threading.Lock()

    def join(self, waiter: Waiter) -> None:
        with self._lock:
            self._line.append(waiter)
            if len(self._line) == 1:
                waiter.gate.release()

    def pass_on(self, waiter: Waiter) -> None:
        with self._lock:
            if self._line and self._line[0] is waiter:
                self._line.popleft()
                if self._line:
                    self._line[0].gate.release()


class Waiter:
    """A future with nothing but what is needed. The thread that makes it is the one to wait."""

    __slots__ = ("_relay", "_thread", "error", "gate", "result")

    def __init__(self, relay: Relay) -> None:
        self._relay, self._thread = relay, threading.get_ident()
        self.gate = threading.Lock()
        self.gate.acquire()

    def finish(self, result: Any, error: BaseException | None) -> None:
        self.result, self.error = result, error
        # Ctrl-C can interrupt the main thread, which would break the relay.
        if self._thread in (threading.get_ident(), threading.main_thread().ident):
            self.gate.release()
        else:
            self._relay.join(self)

    def wait(self) -> None:
        self.gate.acquire()
        self._relay.pass_on(self)
