"""One try at an action on a game: judge it, store what it did, publish that, and then answer."""

from __future__ import annotations

import time
from collections.abc import Callable

from kingsafe.errors import ChessError
from kingsafe.rules.outcome import Outcome
from kingsafe.service.live import LiveGame
from kingsafe.service.log import Row, ServiceEvent
from kingsafe.service.steward import Steward
from kingsafe.service.store import ConflictError
from kingsafe.service.terms import GameTerms
from kingsafe.service.waiting import Waiter

Action = Callable[..., object]  # takes a GameState, and then the request's arguments
AGAIN = ConflictError()  # nothing was done, and the action must be judged afresh


class Attempt:
    """It is made with the game's lock held, and `done` releases that.

    To a store it is an Append. If nobody has judged it by the time the store asks for its rows,
    it is judged then, on the store's thread, as of the time `at`.
    """

    __slots__ = (
        "_action",
        "_arguments",
        "_at",
        "_events",
        "_live",
        "_rows",
        "_steward",
        "_waiter",
        "ending",
        "game",
    )

    _events: list[ServiceEvent]

    def __init__(
        self,
        steward: Steward,
        live: LiveGame,
        at: float,
        action: Action,
        arguments: tuple[object, ...],
        waiter: Waiter,
    ) -> None:
        self._steward, self._live, self.game = steward, live, live.number
        self._action, self._arguments, self._at = action, arguments, at
        self._waiter = waiter
        self._rows: list[Row] | None = None
        self.ending: tuple[GameTerms, Outcome] | None = None

    def judge(self, *, is_time_up: bool) -> bool:
        """Run the action, and return whether that has left anything to store."""
        live, state = self._live, self._live.state
        live.is_spoilt = True
        state.settle(is_time_up)
        try:
            self._waiter.result = self._action(state, *self._arguments)
        except (ChessError, TypeError) as refusal:
            self._waiter.error = refusal
        self._events, self._rows = state.take_news()
        if state.is_over and not live.is_over and (outcome := state.game.outcome):
            self.ending = state.terms, outcome
        live.is_spoilt = bool(self._rows)
        return live.is_spoilt

    def rows(self) -> list[Row]:
        if self._rows is None:
            # All but a change made in good time is left to the caller's own thread.
            state, uptime, self._rows = self._live.state, self._steward.uptime, []
            try:
                if (
                    uptime.is_doubtful()
                    or state.move_to(self._at, uptime.seconds_down_since(state.turn_began))
                    or not self.judge(is_time_up=False)
                ):
                    self._waiter.error = AGAIN
            except BaseException as error:
                self._waiter.error, self._rows, self.ending = error, [], None
        return self._rows

    def done(self, failure: Exception | None) -> None:
        live, steward = self._live, self._steward
        try:
            if isinstance(failure, ConflictError):
                self._waiter.error = AGAIN
                steward.catch_up_soon(live)  # in case the caller has been cancelled
            elif failure is not None:
                self._waiter.error = failure
                if self._rows:
                    steward.note_failed_write(live, self._at)
            elif self._rows:
                steward.uptime.note_write(self._at)
                live.is_spoilt, live.touched = False, time.monotonic()
                live.publish(self._events, self._rows)
                steward.plan(live, is_ours=True)
        finally:
            live.lock.release()
            self._waiter.wake()
