"""Following a game's log."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator

from kingsafe.closing import Closing
from kingsafe.play.events import GameEnded
from kingsafe.service.actions import Actions
from kingsafe.service.game_state import GameState
from kingsafe.service.live_games import Observer
from kingsafe.service.log import LogEntry, by_action, entries_of, is_public, require_seq
from kingsafe.service.snapshot import Snapshot


class Observation:
    """An observer's hold on a game, which keeps it in memory. A look then brings it up to date."""

    def __init__(self, actions: Actions, game_id: str, observer: Observer) -> None:
        actions.require_open()
        while True:
            live = actions.games.get(game_id) or actions.games.load(game_id)
            entries = live.entries()
            with live.lock:
                if not live.is_dropped:
                    self.live, self.entries, self._observer = live, entries, observer
                    live.observers[observer] = None
                    return

    def retrace(self, since: int, until: int) -> Iterator[tuple[list[LogEntry], Snapshot]]:
        """The game after entry `since`; then each later action's entries, and the game after it."""
        state, rows = GameState(self.live.state.terms), self.live.rows[:until]
        for some in [rows[:since], *by_action(rows[since:])]:
            yield entries_of(state.replay(some), some), state.snapshot()

    def close(self) -> None:
        self.live.observers.pop(self._observer, None)


class Watch(Closing):
    """What `GameService.watch` returns: a game's log entries, each as soon as it is stored.

    Iterating waits for the next, and stops once the game has ended or the Watch is closed. It is
    only a place in the log, so a slow reader holds nobody up.
    """

    def __init__(self, actions: Actions, game_id: str, since: int, private: bool) -> None:
        require_seq(since)
        self._has_private = private
        self._actions, self._seq, self._is_closed = actions, since, False
        self._news = news = threading.Event()
        self._observation = Observation(actions, game_id, Observer(lambda *_: news.set(), news.set))
        actions.look(game_id, lambda _: None)

    def next(self, timeout: float | None = None) -> LogEntry | None:
        """The next entry; None if there will be no more, or none comes within `timeout` seconds."""
        live, entries = self._observation.live, self._observation.entries
        until = None if timeout is None else time.monotonic() + timeout
        while not self._is_closed:
            self._news.clear()
            is_last = live.is_over or self._actions.is_closed
            if self._seq < len(entries):
                entry, self._seq = entries[self._seq], self._seq + 1
                if isinstance(entry.event, GameEnded):
                    self.close()
                if self._has_private or is_public(entry):
                    return entry
            elif is_last:
                self.close()
            elif not self._is_closed and not self._news.wait(until and until - time.monotonic()):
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

    def __del__(self) -> None:
        if hasattr(self, "_observation"):
            self._observation.close()
