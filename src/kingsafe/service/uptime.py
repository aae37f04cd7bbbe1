"""When no service was running, so that nobody is charged for that time.

Each service stores a heartbeat every second. One that starts, or regains its database, stores the
time since anyone's last heartbeat as an outage.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from kingsafe.service.store import Store

BEAT_SECONDS = 1.0
_SILENCE = 3.0  # a longer gap means that this process was held up or asleep


class Uptime:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._outages: list[tuple[float, float]] = []  # in order
        self._trusted_until = 0.0
        self._beating = threading.Lock()
        self.beat()

    def is_doubtful(self) -> bool:
        """Whether there may have been an outage that is not stored yet."""
        return self._store.is_shared and time.time() > self._trusted_until

    def doubt(self) -> None:
        self._trusted_until = 0.0

    def beat(self, *, only_if_doubtful: bool = False) -> None:
        with self._beating:
            is_doubtful = self.is_doubtful()
            if only_if_doubtful and not is_doubtful:
                return
            began, known = time.time(), self._outages[-1][1] if self._outages else 0.0
            try:
                self._outages = self._outages + self._store.beat(self._now(), is_doubtful, known)
            except BaseException:
                self.doubt()
                raise
            self._trusted_until = began + _SILENCE

    def seconds_down_since(self, moment: float) -> float:
        total = 0.0
        for began, ended in reversed(self._outages):
            if ended <= moment:
                break
            total += ended - max(began, moment)
        return total
