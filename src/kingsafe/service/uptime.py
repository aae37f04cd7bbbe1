"""When no move could be stored, so that nobody is charged for that time.

Each service stores a heartbeat every second. One that starts, or regains its database, presumes an
outage since anyone's last heartbeat, which a service that was running all along strikes out. One
whose writes stall or fail while its heartbeats do not has witnessed an outage, and that stands.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from math import inf

from kingsafe.errors import StoreError
from kingsafe.service.store import Heartbeat, Outage, Store

BEAT_SECONDS = 1.0
_SILENCE = 3.0  # a longer gap means that this process was held up or asleep
_STALL = 0.5  # a commit that takes longer has kept a move from the opponent's sight
_FAILING_SECONDS = 10.0  # for how long a failed write counts, if no other is tried
_OPEN_TO_QUESTION = 10.0  # for how long a presumed outage may yet be struck out


class Uptime:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._outages: list[Outage] = []  # in order
        self._last_beat = self._trusted_until = self._failing_until = 0.0
        self._trouble: Outage | None = None  # witnessed, and yet to be stored
        self._beating = threading.Lock()
        self.beat()

    def is_doubtful(self) -> bool:
        """Whether there may have been an outage that is not stored yet."""
        return self._store.is_shared and (
            self._trouble is not None or time.time() > self._trusted_until
        )

    def note_write(self, began: float, *, has_failed: bool) -> None:
        self._failing_until = time.time() + _FAILING_SECONDS if has_failed else 0.0
        now, trouble = self._now(), self._trouble
        if has_failed or now - began > _STALL or (trouble and trouble.ended == inf):
            began = min(began, trouble.began) if trouble else began
            self._trouble = Outage(began, inf if has_failed else now)

    def resolve_doubt(self, patience: float | None = None) -> None:
        if not self._beating.acquire(timeout=-1 if patience is None else patience):
            raise StoreError("The database does not answer.")
        try:
            if self.is_doubtful():
                self._beat()
        finally:
            self._beating.release()

    def beat(self) -> None:
        with self._beating:
            self._beat()

    def _beat(self) -> None:
        began, now = time.time(), self._now()
        trouble, self._trouble = self._trouble, None
        running_since = self._last_beat if began <= self._trusted_until else None
        settled = self._last_beat - _OPEN_TO_QUESTION
        try:
            recent = self._store.beat(Heartbeat(now, running_since, trouble), settled)
        except BaseException:
            self._trusted_until = self._failing_until = 0.0
            raise
        self._outages = [each for each in self._outages if each.ended <= settled] + recent
        self._last_beat, self._trusted_until = now, began + _SILENCE
        if began < self._failing_until:
            self._trouble = Outage(now, inf)

    def seconds_down_since(self, moment: float) -> float:
        total = 0.0
        for began, ended in reversed(self._outages):
            if ended <= moment:
                break
            total += ended - max(began, moment)
        return total
