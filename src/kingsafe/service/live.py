"""The games that are in memory, each with its own lock."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from math import inf

from kingsafe.errors import UnknownGameError, quoted
from kingsafe.service.log import LogEntry, row_of
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.state import GameState
from kingsafe.service.store import Store
from kingsafe.service.terms import GAME_ID, GameTerms

# It is called with the game's lock held, perhaps on the thread that commits, so it must be quick.
Observer = Callable[[list[LogEntry], Snapshot], object]

_FINISHED_SECONDS = 10  # long enough for the players' last looks


class LiveGame:
    """A game in memory. `state` belongs to whoever holds `lock`; `entries` are all stored."""

    __slots__ = (
        "alarm",
        "entries",
        "id",
        "is_dropped",
        "is_spoilt",
        "lock",
        "number",
        "observers",
        "snapshot",
        "state",
        "touched",
    )

    state: GameState
    snapshot: Snapshot

    def __init__(self, game_id: str) -> None:
        self.id, self.lock = game_id, threading.Lock()
        self.number: int | None = None  # the store's; None until it is loaded
        self.entries: list[LogEntry] = []
        self.observers: dict[Observer, None] = {}
        self.is_dropped = self.is_spoilt = False
        self.alarm, self.touched = inf, time.monotonic()

    def fill(self, number: int, terms: GameTerms) -> None:
        self.state = GameState(terms)
        self.snapshot = self.state.snapshot()
        self.number = number

    def observe(self, observer: Observer) -> None:
        self.observers[observer] = None

    def forget(self, observer: Observer) -> None:
        self.observers.pop(observer, None)

    def publish(self, entries: list[LogEntry], snapshot: Snapshot) -> None:
        self.entries += entries
        self.snapshot = snapshot
        for observer in list(self.observers):
            observer(entries, snapshot)

    def mend(self) -> None:
        """Forget the changes that were not stored."""
        state = GameState(self.state.terms)
        state.replay(map(row_of, self.entries))
        self.state, self.is_spoilt = state, False

    def catch_up(self, store: Store) -> bool:
        """Take in what other services have stored, and return whether there was any."""
        assert self.number is not None
        rows = store.rows_after(self.number, len(self.entries))
        self.is_spoilt = True
        # Observers are owed the game as it stood after each row.
        for some in [[row] for row in rows] if self.observers else filter(None, [rows]):
            self.publish(self.state.replay(some), self.state.snapshot())
        self.is_spoilt = False
        return bool(rows)


class Registry:
    """Finds a game, loading it once however many threads ask. It has no lock of its own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.by_id: dict[str, LiveGame] = {}
        self.by_number: dict[int, LiveGame] = {}

    def lock(self, game_id: str) -> LiveGame:
        """The game, with its lock held. The caller releases it."""
        while True:
            live = self.by_id.get(game_id) if isinstance(game_id, str) else None
            if live is None:
                if not isinstance(game_id, str) or not GAME_ID.fullmatch(game_id):
                    raise _unknown(game_id)
                live = self.by_id.setdefault(game_id, LiveGame(game_id))
            live.lock.acquire()
            if live.is_dropped:
                live.lock.release()
                continue
            try:
                if live.number is None:
                    self._load(live)
                elif live.is_spoilt:
                    live.mend()
            except BaseException:
                live.lock.release()
                raise
            live.touched = time.monotonic()
            return live

    def add(self, number: int, terms: GameTerms) -> None:
        """Keep a game that has just been stored, unless someone has loaded it already."""
        live = LiveGame(terms.id)
        live.fill(number, terms)
        with live.lock:
            if self.by_id.setdefault(terms.id, live) is live:
                self.by_number[number] = live

    def _load(self, live: LiveGame) -> None:
        try:
            found = self._store.find(live.id)
            if found is None:
                raise _unknown(live.id)
            live.fill(*found)
            self.by_number[found[0]] = live  # before the rows are read, so that none is missed
            live.catch_up(self._store)
        except BaseException:
            self._drop(live)
            raise

    def drop_idle(self, seconds: float) -> None:
        now = time.monotonic()
        for live in list(self.by_id.values()):
            if live.number is None or live.observers:
                continue
            patience = min(seconds, _FINISHED_SECONDS) if live.snapshot.outcome else seconds
            if now - live.touched >= patience:
                self.drop(live.id)

    def drop(self, game_id: str) -> None:
        """Let a game leave memory, unless it is in use or watched."""
        live = self.by_id.get(game_id)
        if live is not None and live.lock.acquire(blocking=False):
            if not live.observers and not live.is_dropped:
                self._drop(live)
            live.lock.release()

    def _drop(self, live: LiveGame) -> None:
        live.is_dropped = True
        if live.number is not None:
            self.by_number.pop(live.number, None)
        del self.by_id[live.id]


def _unknown(game_id: object) -> UnknownGameError:
    return UnknownGameError(f"No game has the id {quoted(game_id)}.")
