"""Running an action on a game: lock, judge, store, publish, and only then answer.

The lock makes races rare. The store's unique (game, sequence number) makes them harmless: whoever
loses one catches up and judges its action again.
"""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import TypeVar, TypeVarTuple

from kingsafe.errors import ChessError, StoreError, quoted
from kingsafe.service.attempt import AGAIN, Action, Attempt
from kingsafe.service.live import LiveGame, Registry
from kingsafe.service.state import GameState
from kingsafe.service.steward import Steward
from kingsafe.service.store import ConflictError, Store
from kingsafe.service.terms import GameTerms
from kingsafe.service.waiting import LoopWaiter, Relay, ThreadWaiter, Waiter

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_MOST_ATTEMPTS = 100
_PATIENCE_TO_LOOK = 1.0


class Referee:
    def __init__(self, store: Store, now: Callable[[], float], idle_seconds: float) -> None:
        self.store, self.now, self.games = store, now, Registry(store)
        self.closed = threading.Event()
        self.before_closing: list[Callable[[], object]] = []
        self._relay, self._process = Relay(), os.getpid()
        self.steward = Steward(store, self.games, self.perform, now, idle_seconds, self.closed)

    def create(self, terms: GameTerms) -> None:
        self.require_ready()
        try:
            self.games.add(self.store.create(terms), terms)
        except ConflictError:
            raise ChessError(f"There is a game with the id {quoted(terms.id)} already.") from None
        with suppress(StoreError):  # it is stored, and the next look at it does the rest
            self.bring_up_to_date(terms.id)

    def look(self, game_id: str, look: Callable[[LiveGame], _Result]) -> _Result:
        """At a game that is up to date; or, while the database is away, as it was last stored."""
        self.require_open()
        try:
            self.steward.uptime.resolve_doubt(
                _PATIENCE_TO_LOOK if self.known_terms(game_id) else None
            )
            self.bring_up_to_date(game_id)
        except StoreError:
            if self.closed.is_set() or game_id not in self.games.by_id:
                raise
        try:
            live = self.games.lock(game_id)
            try:
                return look(live)
            finally:
                live.lock.release()
        except KeyboardInterrupt:
            self._recover(game_id)
            raise

    def bring_up_to_date(self, game_id: str) -> None:
        """Catch up with the store, end the game if it is over, and set its alarm."""
        self.perform(game_id, lambda _: None)

    def known_terms(self, game_id: str) -> GameTerms | None:
        """The terms of a game that is in memory. It never waits."""
        live = self.games.by_id.get(game_id) if isinstance(game_id, str) else None
        return live.state.terms if live is not None and live.is_loaded else None

    def uptime_since(self, moment: float) -> float:
        """The seconds since a moment during which some service has been running."""
        return self.now() - moment - self.steward.uptime.seconds_down_since(moment)

    def is_open(self) -> bool:
        return not self.closed.is_set() and os.getpid() == self._process

    def require_open(self) -> None:
        if not self.is_open():
            raise StoreError(
                "The service is closed."
                if self.closed.is_set()
                else "A service does not survive a fork: open one in each process."
            )

    def require_ready(self) -> None:
        """Raise unless the service is open and any outage has been stored."""
        self.require_open()
        self.steward.uptime.resolve_doubt()

    def perform(
        self,
        game_id: str,
        action: Callable[[GameState, *_Arguments], _Result],
        *arguments: *_Arguments,
    ) -> _Result:
        """What the action returns or raises, once all that it did is stored."""
        for tries in range(_MOST_ATTEMPTS):
            self.require_ready()
            waiter = ThreadWaiter(self._relay)
            try:
                live = self.games.lock(game_id)
                self._attempt(live, action, arguments, waiter, is_behind=tries > 0)
            except KeyboardInterrupt:
                self._recover(game_id)
                raise
            waiter.wait()
            if waiter.error is None:
                return waiter.result  # type: ignore[no-any-return]
            if waiter.error is not AGAIN:
                raise waiter.error
        raise StoreError("Other services keep changing this game; try again.")

    def perform_move(
        self,
        game_id: str,
        action: Callable[[GameState, *_Arguments], _Result],
        *arguments: *_Arguments,
    ) -> _Result:
        """`perform` for an action that takes microseconds, which the store's thread may judge."""
        waiter = ThreadWaiter(self._relay)
        if self._hand_in(game_id, action, arguments, waiter):
            waiter.wait()
            if waiter.error is None:
                return waiter.result  # type: ignore[no-any-return]
            if waiter.error is not AGAIN:
                raise waiter.error
        return self.perform(game_id, action, *arguments)

    async def perform_move_async(
        self,
        game_id: str,
        action: Callable[[GameState, *_Arguments], _Result],
        *arguments: *_Arguments,
    ) -> _Result:
        waiter = LoopWaiter()
        if self._hand_in(game_id, action, arguments, waiter):
            await waiter.woken
            if waiter.error is None:
                return waiter.result  # type: ignore[no-any-return]
            if waiter.error is not AGAIN:
                raise waiter.error
        return await asyncio.to_thread(lambda: self.perform(game_id, action, *arguments))

    def _hand_in(
        self, game_id: str, action: Action, arguments: tuple[object, ...], waiter: Waiter
    ) -> bool:
        """Give the store an action that is yet to be judged, unless that would mean waiting."""
        live = self.games.by_id.get(game_id) if isinstance(game_id, str) else None
        if live is None or not self.is_open():
            return False
        try:
            return live.lock.acquire(False) and self._hand_over(live, action, arguments, waiter)
        except KeyboardInterrupt:
            self._recover(game_id)
            raise

    def _hand_over(
        self, live: LiveGame, action: Action, arguments: tuple[object, ...], waiter: Waiter
    ) -> bool:
        """The store takes over the game's lock; or else that is released."""
        attempt = None
        try:
            if live.is_loaded and not (live.is_dropped or live.is_spoilt):
                attempt = Attempt(self.steward, live, self.now(), action, arguments, waiter)
        finally:
            if attempt is None:
                live.lock.release()
        if attempt is not None:
            self.store.append(attempt)
        return attempt is not None

    def _attempt(
        self,
        live: LiveGame,
        action: Action,
        arguments: tuple[object, ...],
        waiter: Waiter,
        *,
        is_behind: bool,
    ) -> None:
        """Judge an action on this thread. It takes over the game's lock."""
        try:
            if is_behind:
                live.catch_up(self.store)
            now, is_time_up = self._set_time(live.state)
            attempt = Attempt(self.steward, live, now, action, arguments, waiter)
            if not (is_change := attempt.judge(is_time_up=is_time_up)):
                # Nothing is to be written, so nothing will show that the game was up to date.
                if self.store.is_shared and live.catch_up(self.store):
                    waiter.error = AGAIN
                else:
                    self.steward.plan(live, is_ours=live.alarm == inf and not is_behind)
        except BaseException:
            live.lock.release()
            raise
        if is_change:
            self.store.append(attempt)
        else:
            attempt.done(None)

    def _recover(self, game_id: str) -> None:
        """Without a database all the work is on the caller's thread, where Ctrl-C can land."""
        live = self.games.by_id.get(game_id)
        if live is None or self.store.is_shared:
            return
        with live.lock:
            if live.is_loaded:
                live.mend()
                live.catch_up(self.store)
                self.steward.plan(live, is_ours=True)
        with suppress(RuntimeError):  # which means that this thread did not hold it
            live.lock.release()

    def _set_time(self, state: GameState) -> tuple[float, bool]:
        """The time, and whether it is up: not until a move is known to have been possible."""
        now, uptime = self.now(), self.steward.uptime
        if state.move_to(now, uptime.seconds_down_since(state.turn_began)) or uptime.is_doubtful():
            uptime.vouch_for(now)
            now = self.now()
            return now, state.move_to(now, uptime.seconds_down_since(state.turn_began))
        return now, False

    def close(self) -> None:
        self.closed.set()
        for finish_up in self.before_closing:
            finish_up()
        self.steward.close()
        self.store.close()
        for live in list(self.games.by_id.values()):
            for observer in list(live.observers):
                observer.service_closed()
