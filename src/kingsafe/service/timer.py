"""One thread that rings every game's alarm."""

from __future__ import annotations

import heapq
import threading
from collections.abc import Callable

_LONGEST_SLEEP = 0.25  # so that a time source that jumps is noticed


class Timer:
    """Calls `ring(key)`, which must be quick, when a key's time has come."""

    def __init__(self, now: Callable[[], float], ring: Callable[[str], object]) -> None:
        self._now, self._ring = now, ring
        self._alarms: list[tuple[float, str]] = []
        self._times: dict[str, float] = {}  # each key's earliest; other alarms for it are void
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="kingsafe-timer", daemon=True)
        self._thread.start()

    def ring_by(self, time: float, key: str) -> None:
        """Ring at `time`, unless this key is to ring before then anyway."""
        with self._changed:
            if key not in self._times or time < self._times[key]:
                self._times[key] = time
                heapq.heappush(self._alarms, (time, key))
                if self._alarms[0][1] == key:
                    self._changed.notify()

    def cancel(self, key: str) -> None:
        with self._changed:
            self._times.pop(key, None)
            if len(self._alarms) > 2 * len(self._times) + 1000:
                self._alarms = sorted((time, key) for key, time in self._times.items())

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        with self._changed:
            while not self._is_closed:
                wait = self._alarms[0][0] - self._now() if self._alarms else _LONGEST_SLEEP
                if wait > 0:
                    self._changed.wait(min(wait, _LONGEST_SLEEP))
                    continue
                time, key = heapq.heappop(self._alarms)
                if self._times.get(key) == time:
                    del self._times[key]
                    self._ring(key)
