"""Running an action on a game: lock, judge, store, publish, and only then answer.

The lock makes races rare. The store's unique (game, sequence number) makes them harmless: whoever
loses one catches up and judges its action again.
"""

from __future__ import annotations

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from kingsafe.errors import ChessError, StoreError, quoted
from kingsafe.play.events import GameEnded
from kingsafe.rules.outcome import Outcome
from kingsafe.service.adoption import adopt_strays
from kingsafe.service.live import LiveGame, Registry
from kingsafe.service.log import LogEntry, row_of
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.state import GameState
from kingsafe.service.store import Append, ConflictError, Store
from kingsafe.service.terms import GameTerms
from kingsafe.service.timer import Timer
from kingsafe.service.uptime import BEAT_SECONDS, Uptime
from kingsafe.service.waiting import Relay, Waiter

_Result = TypeVar("_Result")
Finish = Callable[[Any, BaseException | None], object]  # takes a result, or an error

AGAIN = ConflictError()  # the game had changed, so the action must be judged afresh
_MOST_ATTEMPTS = 100
_CHORE_THREADS = 8
_RETRY_SECONDS = _PATIENCE_TO_LOOK = 1.0
_STAND_IN_SECONDS = 6.0  # after this, a bot's move that another service owes is made here
_log = logging.getLogger("kingsafe")


class Referee:
    def __init__(self, store: Store, now: Callable[[], float], idle_seconds: float) -> None:
        self.store, self.now, self.games = store, now, Registry(store)
        self.summon_bot: Callable[[str], object] = lambda game_id: None
        self.closed = threading.Event()
        self.before_closing: list[Callable[[], object]] = []
        self._relay = Relay()
        self._idle_seconds = idle_seconds
        self._uptime = Uptime(store, now)
        self._chores = ThreadPoolExecutor(_CHORE_THREADS, "kingsafe-chore")
        self._timer = Timer(now, self._tend_soon)
        self._process = os.getpid()
        adopt = partial(adopt_strays, store, now, self._adopt, self.closed)
        self._keepers = [
            threading.Thread(target=task, name="kingsafe-keeper", daemon=True)
            for task in (self._keep_house, adopt)
        ]
        for keeper in self._keepers:
            keeper.start()
        store.follow(self._notice)

    def create(self, terms: GameTerms) -> None:
        self.require_ready()
        try:
            self.games.add(self.store.create(terms), terms)
        except ConflictError:
            raise ChessError(f"There is a game with the id {quoted(terms.id)} already.") from None
        with suppress(StoreError):  # it is stored, and the next look at it does the rest
            self.perform(terms.id, lambda _: None)

    def look(self, game_id: str, look: Callable[[GameState], _Result]) -> _Result:
        """Like `perform`; but while the database is away, at a game as it was last stored."""
        self.require_open()
        try:
            self.require_ready(_PATIENCE_TO_LOOK if self.known_terms(game_id) else None)
            self.perform(game_id, lambda _: None)
        except StoreError:
            if self.closed.is_set() or game_id not in self.games.by_id:
                raise
        live = self.games.lock(game_id)
        try:
            return look(live.state)
        finally:
            live.lock.release()

    def known_terms(self, game_id: str) -> GameTerms | None:
        """The terms of a game that is in memory. It never waits."""
        live = self.games.by_id.get(game_id) if isinstance(game_id, str) else None
        return None if live is None or live.number is None else live.snapshot.terms

    def uptime_since(self, moment: float) -> float:
        """The seconds since a moment during which some service has been running."""
        return self.now() - moment - self._uptime.seconds_down_since(moment)

    def is_in_a_fork(self) -> bool:
        return os.getpid() != self._process

    def require_open(self) -> None:
        if self.closed.is_set():
            raise StoreError("The service is closed.")
        if self.is_in_a_fork():
            raise StoreError("A service does not survive a fork: open one in each process.")

    def require_ready(self, patience: float | None = None) -> None:
        """Raise unless the service is open and any outage has been stored."""
        self.require_open()
        self._uptime.resolve_doubt(patience)

    def perform(self, game_id: str, action: Callable[[GameState], _Result]) -> _Result:
        """What the action returns or raises, once all that it did is stored."""
        for attempt in range(_MOST_ATTEMPTS):
            self.require_ready()
            live, waiter = self.games.lock(game_id), Waiter(self._relay)
            self._attempt(live, action, waiter.finish, may_wait=True, is_behind=attempt > 0)
            waiter.wait()
            if waiter.error is None:
                return waiter.result  # type: ignore[no-any-return]
            if waiter.error is not AGAIN:
                raise waiter.error
        raise StoreError("Other services keep changing this game; try again.")

    def start(self, game_id: str, action: Callable[[GameState], object], finish: Finish) -> None:
        """`perform` for an event loop. Where it would have to wait, it finishes with AGAIN."""
        live = self.games.by_id.get(game_id)
        is_ready = not (self._uptime.is_doubtful() or self.closed.is_set() or self.is_in_a_fork())
        if live is None or not is_ready or not live.lock.acquire(blocking=False):
            finish(None, AGAIN)
        elif live.is_dropped or live.is_spoilt or live.number is None or self.now() >= live.alarm:
            live.lock.release()
            finish(None, AGAIN)
        else:
            live.touched = time.monotonic()
            self._attempt(live, action, finish, may_wait=False, is_behind=False)

    def _attempt(
        self,
        live: LiveGame,
        action: Callable[[GameState], object],
        finish: Finish,
        *,
        may_wait: bool,
        is_behind: bool,
    ) -> None:
        """Takes over the game's lock, and releases it before it calls `finish`."""
        state, result = live.state, None
        error: BaseException | None = None
        try:
            if is_behind:
                live.catch_up(self.store)
            is_due = self._set_time(state, may_wait)
            live.is_spoilt = True
            state.settle(is_due)
            try:
                result = action(state)
            except (ChessError, TypeError) as refusal:
                error = refusal
            if entries := state.take_entries():
                assert live.number is not None
                write = Append(
                    live.number,
                    [*map(row_of, entries)],
                    _ending(entries),
                    state.terms,
                    partial(self._conclude, live, entries, state.snapshot(), finish, result, error),
                )
            else:
                live.is_spoilt = False
                # Nothing was written, so nothing has shown that the game was up to date.
                if self.store.is_shared and (not may_wait or live.catch_up(self.store)):
                    error = AGAIN
                if error is not AGAIN:
                    self._plan(live, is_ours=live.alarm == inf and not is_behind)
        except BaseException:
            live.lock.release()
            raise
        if entries:
            self.store.append(write)
        else:
            live.lock.release()
            finish(result, error)

    def _set_time(self, state: GameState, may_wait: bool) -> bool:
        """Whether time is up, which it is not until a move is known to have been possible."""
        now, uptime = self.now(), self._uptime
        is_due = state.move_to(now, uptime.seconds_down_since(state.turn_began))
        if may_wait and (is_due or uptime.is_doubtful()):
            uptime.vouch_for(now)
            return state.move_to(self.now(), uptime.seconds_down_since(state.turn_began))
        return is_due

    def _conclude(
        self,
        live: LiveGame,
        entries: list[LogEntry],
        snapshot: Snapshot,
        finish: Finish,
        result: object,
        error: BaseException | None,
        failure: Exception | None,
    ) -> None:
        try:
            if not isinstance(failure, ConflictError):
                self._uptime.note_write(entries[-1].at, has_failed=failure is not None)
            if failure is None:
                live.is_spoilt = False
                live.publish(entries, snapshot)
                self._plan(live, is_ours=True)
        finally:
            live.lock.release()
            finish(result, AGAIN if isinstance(failure, ConflictError) else failure or error)

    def _plan(self, live: LiveGame, *, is_ours: bool) -> None:
        """See that the game's flag will fall, and that its bot will move."""
        state = live.state
        if state.is_over:
            live.alarm = inf
            self._timer.cancel(live.id)
            return
        due = state.deadline()
        if state.is_waiting_for_bot():
            due = min(due, self.now() + _STAND_IN_SECONDS)
            if is_ours:
                self.summon_bot(live.id)
        if due < live.alarm:
            live.alarm = due
            self._timer.ring_by(due, live.id)

    def _tend_soon(self, game_id: str, *, has_rung: bool = True) -> None:
        with suppress(RuntimeError):  # the service or the interpreter is shutting down
            self._chores.submit(self._tend, game_id, has_rung)

    def _tend(self, game_id: str, has_rung: bool) -> None:
        """An empty action does all that is due: it catches up, ends the game or plans anew."""

        def forget_alarm(_: GameState) -> None:
            if has_rung:
                self.games.by_id[game_id].alarm = inf

        try:
            self.perform(game_id, forget_alarm)
        except StoreError:
            self._timer.ring_by(self.now() + _RETRY_SECONDS, game_id)
        except Exception:
            _log.exception("The game %s could not be kept going", game_id)

    def _adopt(self, game_id: str) -> None:
        """Set the game's alarm. It need not stay in memory for that."""
        if game_id not in self.games.by_id:
            self._tend(game_id, has_rung=False)
            self.games.drop(game_id)

    def _notice(self, changes: dict[int, int] | None) -> None:
        """Hear of games' newest sequence numbers; None means that some may have been missed."""
        lives = self.games.by_number
        for number in list(lives) if changes is None else changes:
            live = lives.get(number)
            if live is not None and (changes is None or changes[number] > len(live.entries)):
                self._tend_soon(live.id, has_rung=False)

    def _keep_house(self) -> None:
        while not self.closed.wait(min(BEAT_SECONDS, self._idle_seconds)):
            with suppress(StoreError):
                self._uptime.beat()
            self.games.drop_idle(self._idle_seconds)

    def close(self) -> None:
        self.closed.set()
        for finish_up in self.before_closing:
            finish_up()
        self._timer.close()
        for keeper in self._keepers:
            keeper.join()
        self._chores.shutdown(cancel_futures=True)
        with suppress(StoreError):
            self._uptime.beat()
        self.store.close()
        for live in list(self.games.by_id.values()):
            for observer in list(live.observers):
                observer([], live.snapshot)


def _ending(entries: list[LogEntry]) -> Outcome | None:
    for entry in entries:
        if isinstance(entry.event, GameEnded):
            return entry.event.outcome
    return None
