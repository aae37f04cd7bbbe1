"""Threads and coroutines waiting for their commit."""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from typing import Any

from kingsafe.service.loops import bridge_to, settle

_AWAKE_AT_ONCE = 2  # one runs while the next wakes up


class Relay:
    """Wakes threads a few at a time, each woken by an earlier one.

    Woken all at once they would only queue for the GIL, and each would be woken a second time.
    """

    def __init__(self) -> None:
        # Ctrl-C can interrupt the main thread, which would break the relay, so it takes no part.
        self.main_thread = threading.main_thread().ident
        self._line: deque[threading.Lock] = deque()
        self._awake = 0  # woken, and yet to run
        self._lock = threading.Lock()

    def join(self, gate: threading.Lock) -> None:
        with self._lock:
            if self._awake < _AWAKE_AT_ONCE:
                self._awake += 1
                gate.release()
            else:
                self._line.append(gate)

    def pass_on(self) -> None:
        with self._lock:
            if self._line:
                self._line.popleft().release()
            else:
                self._awake -= 1


class Waiter:
    """A future with nothing but what is needed. Set its `result` or `error`, and then wake it."""

    __slots__ = ("error", "result")

    error: BaseException | None
    result: Any

    def wake(self) -> None:
        raise NotImplementedError


class ThreadWaiter(Waiter):
    """The thread that makes it is the one to wait."""

    __slots__ = ("_gate", "_is_relayed", "_relay", "_thread")

    def __init__(self, relay: Relay) -> None:
        self._relay, self._thread, self.error = relay, threading.get_ident(), None
        self._gate = threading.Lock()
        self._gate.acquire()

    def wake(self) -> None:
        self._is_relayed = self._thread not in (threading.get_ident(), self._relay.main_thread)
        if self._is_relayed:
            self._relay.join(self._gate)
        else:
            self._gate.release()

    def wait(self) -> None:
        self._gate.acquire()
        if self._is_relayed:
            self._relay.pass_on()


class LoopWaiter(Waiter):
    """The running event loop awaits `woken`."""

    __slots__ = ("_bridge", "woken")

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self._bridge, self.error = bridge_to(loop), None
        self.woken: asyncio.Future[None] = loop.create_future()

    def wake(self) -> None:
        self._bridge.call(settle, self.woken)
