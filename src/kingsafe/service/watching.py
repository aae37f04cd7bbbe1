"""Following a game's log."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from kingsafe.errors import ChessError, StoreError, quoted
from kingsafe.play.events import GameEnded
from kingsafe.service.live import Observer
from kingsafe.service.log import LogEntry, Row, by_action, entries_of
from kingsafe.service.referee import Referee
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.state import GameState
from kingsafe.service.terms import GameTerms


class Observation:
    """An observer's hold on a game, which keeps it in memory."""

    def __init__(self, referee: Referee, game_id: str, observer: Observer) -> None:
        referee.require_open()
        self.live, self._observer = referee.games.lock(game_id), observer
        try:
            self.entries = self.live.observe(observer)
        finally:
            self.live.lock.release()
        with suppress(StoreError):
            referee.bring_up_to_date(game_id)

    def close(self) -> None:
        self.live.forget(self._observer)


class Watch:
    """The entries of a game's log, in order, each as soon as it is stored.

    Iterating waits for the next, and stops once the game has ended or the Watch is closed. It is
    only a place in the log, so a slow reader holds nobody up.
    """

    def __init__(self, referee: Referee, game_id: str, since: int) -> None:
        require_seq(since)
        self._referee, self._seq, self._is_closed = referee, since, False
        self._news = news = threading.Event()
        self._observation = Observation(referee, game_id, Observer(lambda *_: news.set(), news.set))

    def next(self, timeout: float | None = None) -> LogEntry | None:
        """The next entry; None if there will be no more, or none comes within `timeout` seconds."""
        live, entries = self._observation.live, self._observation.entries
        while not self._is_closed:
            self._news.clear()
            is_last = live.is_over or self._referee.closed.is_set()
            if self._seq < len(entries):
                entry, self._seq = entries[self._seq], self._seq + 1
                if isinstance(entry.event, GameEnded):
                    self.close()
                return entry
            if is_last:
                self.close()
            elif not self._is_closed and not self._news.wait(timeout):
                break
        return None

    @property
    def is_closed(self) -> bool:
        """Whether there will be no more, which tells the end from a timeout."""
        return self._is_closed

    def close(self) -> None:
        """Stop watching. Another thread may call this."""
        self._is_closed = True
        self._observation.close()
        self._news.set()

    def __iter__(self) -> Iterator[LogEntry]:
        return iter(self.next, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_observation"):
            self._observation.close()


def retrace(
    terms: GameTerms, rows: list[Row], since: int
) -> Iterator[tuple[list[LogEntry], Snapshot]]:
    """The game after entry `since`, and then each later action's entries with the game after it."""
    state = GameState(terms)
    for some in [rows[:since], *by_action(rows[since:])]:
        yield entries_of(state.replay(some), some), state.snapshot()


def require_seq(since: object) -> None:
    if isinstance(since, bool) or not isinstance(since, int) or since < 0:
        raise ChessError(f"`since` is a sequence number, from 0, not {quoted(since)}.")
