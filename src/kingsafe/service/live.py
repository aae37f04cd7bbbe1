"""The games that are in memory, each with its own lock."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from kingsafe.errors import UnknownGameError, quoted
from kingsafe.service.log import LogEntry, Row, ServiceEvent, by_action, entries_of
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.state import GameState
from kingsafe.service.store import Store
from kingsafe.service.terms import GAME_ID, GameTerms


class Observer(NamedTuple):
    """`hear` is called with the game's lock held, perhaps by the committer, so it must be quick."""

    hear: Callable[[list[LogEntry], Snapshot], object]
    service_closed: Callable[[], object]


_FINISHED_SECONDS = 10  # long enough for the players' last looks


class LiveGame:
    """A game in memory. `state` belongs to whoever holds `lock`; `rows` are all stored."""

    __slots__ = (
        "_entries",
        "alarm",
        "id",
        "is_dropped",
        "is_loaded",
        "is_over",
        "is_spoilt",
        "lock",
        "number",
        "observers",
        "rows",
        "state",
        "touched",
    )

    number: int  # the store's
    state: GameState

    def __init__(self, game_id: str, store: Store) -> None:
        self.id = game_id
        # A database's thread releases the lock. Without one, it can know who holds it.
        self.lock = threading.Lock() if store.is_shared else threading.RLock()
        self.rows: list[Row] = []
        self._entries: list[LogEntry] | None = None
        self.observers: dict[Observer, None] = {}
        self.is_loaded = self.is_dropped = self.is_spoilt = False
        self.is_over = False  # as stored, which `state` may be ahead of
        self.alarm, self.touched = inf, time.monotonic()

    def fill(self, number: int, terms: GameTerms) -> None:
        self.number, self.state, self.is_loaded = number, GameState(terms), True

    def entries(self) -> list[LogEntry]:
        """The log, in a list that goes on growing. It is kept only once someone has asked for it.

        Rows are smaller, and the garbage collector has no need to walk them.
        """
        if self._entries is None:
            self._entries = entries_of(GameState(self.state.terms).replay(self.rows), self.rows)
        return self._entries

    def observe(self, observer: Observer) -> list[LogEntry]:
        entries = self.entries()
        self.observers[observer] = None
        return entries

    def forget(self, observer: Observer) -> None:
        self.observers.pop(observer, None)

    def publish(self, events: list[ServiceEvent], rows: list[Row]) -> None:
        """Show rows that are stored, and that `state` has come exactly as far as."""
        entries = [] if self._entries is None else entries_of(events, rows)
        self.rows += rows
        if self._entries is not None:
            self._entries += entries
        self.is_over = self.state.is_over  # after the entries, for readers that have no lock
        if self.observers:
            snapshot = self.state.snapshot()
            for observer in list(self.observers):
                observer.hear(entries, snapshot)

    def mend(self) -> None:
        """Forget the changes that were not stored."""
        state = GameState(self.state.terms)
        state.replay(self.rows)
        self.state, self.is_spoilt = state, False

    def catch_up(self, store: Store) -> bool:
        """Take in what other services have stored, and return whether there was any."""
        rows = store.rows_after(self.number, len(self.rows))
        self.is_spoilt = True
        # Observers are owed the game as it stood after each action.
        for some in by_action(rows) if self.observers else filter(None, [rows]):
            self.publish(self.state.replay(some), some)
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
                live = self.by_id.setdefault(game_id, LiveGame(game_id, self._store))
            live.lock.acquire()
            if live.is_dropped:
                live.lock.release()
                continue
            try:
                if not live.is_loaded:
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
        live = LiveGame(terms.id, self._store)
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
            if not live.is_loaded or live.observers:
                continue
            patience = min(seconds, _FINISHED_SECONDS) if live.is_over else seconds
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
        if live.is_loaded:
            self.by_number.pop(live.number, None)
        del self.by_id[live.id]


def _unknown(game_id: object) -> UnknownGameError:
    return UnknownGameError(f"No game has the id {quoted(game_id)}.")
