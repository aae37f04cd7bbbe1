"""Reaching an event loop from other threads."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary, ref


class Bridge:
    """`call_soon_threadsafe` that wakes the loop once for a whole commit's calls, not for each."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = ref(loop)
        self._calls: deque[tuple[Callable[..., object], tuple[Any, ...]]] = deque()
        self._is_awake = False

    def call(self, function: Callable[..., object], *arguments: Any) -> None:
        self._calls.append((function, arguments))
        if not self._is_awake:
            self._is_awake = True
            if loop := self._loop():
                with suppress(RuntimeError):  # it has closed, so nobody is waiting
                    loop.call_soon_threadsafe(self._drain)

    def _drain(self) -> None:
        self._is_awake = False
        while self._calls:
            function, arguments = self._calls.popleft()
            try:
                function(*arguments)
            except Exception as error:
                context = {"message": "A Kingsafe callback failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)


_bridges: WeakKeyDictionary[asyncio.AbstractEventLoop, Bridge] = WeakKeyDictionary()


def bridge_to(loop: asyncio.AbstractEventLoop) -> Bridge:
    return _bridges.get(loop) or _bridges.setdefault(loop, Bridge(loop))


def settle(future: asyncio.Future[None]) -> None:
    """Wake a future's waiter, unless it has given up."""
    if not future.done():
        future.set_result(None)
