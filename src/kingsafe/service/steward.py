"""What must happen to games with nobody asking: flags, bots' moves, news, and leaving memory."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf

from kingsafe.errors import StoreError
from kingsafe.service.adoption import adopt_strays
from kingsafe.service.live import LiveGame, Registry
from kingsafe.service.state import GameState
from kingsafe.service.store import Store
from kingsafe.service.timer import Timer
from kingsafe.service.uptime import BEAT_SECONDS, Uptime

Perform = Callable[[str, Callable[[GameState], None]], None]

_CHORE_THREADS = 8
_RETRY_SECONDS = 1.0
_STAND_IN_SECONDS = 6.0  # after this, a bot's move that another service owes is made here


class Steward:
    """Its threads run until `closed` is set and it is closed."""

    def __init__(
        self,
        store: Store,
        games: Registry,
        perform: Perform,
        now: Callable[[], float],
        idle_seconds: float,
        closed: threading.Event,
    ) -> None:
        self.uptime = Uptime(store, now)
        self.summon_bot: Callable[[str], object] = lambda game_id: None
        self._games, self._perform, self._now = games, perform, now
        self._chores = ThreadPoolExecutor(_CHORE_THREADS, "kingsafe-chore")
        self._timer = Timer(now, self._tend_soon)
        self._keepers = [
            threading.Thread(target=task, name="kingsafe-keeper", daemon=True)
            for task in (
                partial(self._keep_house, idle_seconds, closed),
                partial(adopt_strays, store, now, self._adopt, closed),
            )
        ]
        for keeper in self._keepers:
            keeper.start()
        store.follow(self._notice)

    def plan(self, live: LiveGame, *, is_ours: bool) -> None:
        """See that the game's flag will fall, and that its bot will move."""
        state = live.state
        if state.is_over:
            live.alarm = inf
            self._timer.cancel(live.id)
            return
        due = state.deadline
        if state.is_waiting_for_bot():
            due = min(due, self._now() + _STAND_IN_SECONDS)
            if is_ours:
                self.summon_bot(live.id)
        if due < live.alarm:
            live.alarm = due
            self._timer.ring_by(due, live.id)

    def catch_up_soon(self, live: LiveGame) -> None:
        self._tend_soon(live.id, has_rung=False)

    def note_failed_write(self, live: LiveGame, began: float) -> None:
        """Look at the game again later: news of it may have been taken for news of this write."""
        self.uptime.note_failed_write(began)
        self._timer.ring_by(self._now() + _RETRY_SECONDS, live.id)

    def close(self) -> None:
        self._timer.close()
        for keeper in self._keepers:
            keeper.join()
        self._chores.shutdown(cancel_futures=True)
        with suppress(StoreError):
            self.uptime.beat()

    def _tend_soon(self, game_id: str, *, has_rung: bool = True) -> None:
        with suppress(RuntimeError):  # the service or the interpreter is shutting down
            self._chores.submit(self._tend, game_id, has_rung)

    def _tend(self, game_id: str, has_rung: bool) -> None:
        """An empty action does all that is due: it catches up, ends the game or plans anew."""

        def forget_alarm(_: GameState) -> None:
            if has_rung:
                self._games.by_id[game_id].alarm = inf

        try:
            self._perform(game_id, forget_alarm)
        except StoreError:
            self._timer.ring_by(self._now() + _RETRY_SECONDS, game_id)
        except Exception:
            logging.getLogger("kingsafe").exception("The game %s could not be kept going", game_id)

    def _adopt(self, game_id: str) -> None:
        """Set the game's alarm. It need not stay in memory for that."""
        if game_id not in self._games.by_id:
            self._tend(game_id, has_rung=False)
            self._games.drop(game_id)

    def _notice(self, changes: dict[int, int] | None) -> None:
        """Hear of games' newest sequence numbers; None means that some may have been missed."""
        lives = self._games.by_number
        for number in list(lives) if changes is None else changes:
            live = lives.get(number)
            # The state counts rows that are on their way, or each commit would be news here too.
            if live is not None and (changes is None or changes[number] > live.state.seq):
                self.catch_up_soon(live)

    def _keep_house(self, idle_seconds: float, closed: threading.Event) -> None:
        while not closed.wait(min(BEAT_SECONDS, idle_seconds)):
            with suppress(StoreError):
                self.uptime.beat()
            self._games.drop_idle(idle_seconds)
