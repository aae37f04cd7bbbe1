"""One game as the service plays it: a Game, what its log adds to that, and replay."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf

from kingsafe.errors import (
    ChessError,
    IllegalMoveError,
    IllegalMoveReason,
    StaleMoveError,
    wrong_type,
)
from kingsafe.kernel.core import Board, Move
from kingsafe.play.clock import Clock
from kingsafe.play.events import GameEnded, MoveMade, MoveUndone
from kingsafe.play.game import Game
from kingsafe.rules.color import Color, require_color
from kingsafe.service.log import (
    LogEntry,
    MessageSent,
    Row,
    ServiceEvent,
    TakebackDeclined,
    TakebackOffered,
    entry_of,
)
from kingsafe.service.snapshot import Clocks, Snapshot
from kingsafe.service.terms import GameTerms

MAX_PLIES = 20_000
MAX_ASIDES = 2_000  # offers, messages and takebacks, for each side


class _Moment:
    """The time at which the present action counts. A clock reads this and never the real time."""

    __slots__ = ("time",)

    def __init__(self, time: float) -> None:
        self.time = time

    def __call__(self) -> float:
        return self.time


class GameState:
    """Actions change it at once and leave entries to be taken. It is of no use if they are lost."""

    __slots__ = (
        "_asides",
        "_heard",
        "_moment",
        "_moves",
        "_waiting_since",
        "game",
        "is_over",
        "seq",
        "takeback_offer",
        "terms",
        "turn_began",
    )

    def __init__(self, terms: GameTerms) -> None:
        self.terms, self.seq, self.is_over = terms, 0, False
        self.turn_began = self._waiting_since = terms.created  # the latter leaves out outages
        self.takeback_offer: Color | None = None
        self._moment = _Moment(terms.created)
        self._moves: tuple[str, ...] = ()
        self._asides = dict.fromkeys(Color, 0)
        self._heard: list[ServiceEvent] = []
        clock = (
            None
            if terms.clock is None
            else Clock(
                terms.clock,
                black=terms.black_clock,
                starts_after_first_moves=terms.starts_after_first_moves,
                now=self._moment,
            )
        )
        board = Board(terms.fen, variant=terms.variant)
        self.game = Game(terms.white, terms.black, board=board, clock=clock, rules=terms.rules)
        self.game.subscribe(self._heard.append)

    def move_to(self, now: float, excused: float) -> bool:
        """Go to a time, and return whether time is up. `excused` is this turn's outages."""
        self._moment.time = now
        self._waiting_since = self.turn_began + excused
        if self.game.clock is not None and not self.is_over:
            self.game.clock._turn_began = self._waiting_since
        return now >= self.deadline()

    def deadline(self) -> float:
        """When the game ends if nobody acts."""
        if self.is_over:
            return inf
        clock = self.game.clock
        return min(inf if clock is None else clock._flag_falls(), self._first_move_due())

    def _first_move_due(self) -> float:
        patience = self.terms.first_move_seconds
        return self._waiting_since + patience if patience and len(self._moves) < 2 else inf

    def settle(self, is_due: bool) -> None:
        """End the game if its time is up, or its position is over and the log does not say so."""
        if self.is_over:
            return
        if is_due:
            if (deadline := self.deadline()) == self._first_move_due():
                # As of then, or a flag that fell later would come first.
                now, self._moment.time = self._moment.time, deadline
                self.game.abort()
                self._moment.time = now
            self.game.check_flag()
        if not self._heard and (outcome := self.game.outcome):
            self.game._end(outcome)

    def take_entries(self) -> list[LogEntry]:
        """The entries for what has happened since the last call."""
        entries = []
        for event in self._heard:
            entries.append(
                LogEntry(self.seq + 1, self._moment.time, event, self._clock_after(event))
            )
            self._note(entries[-1])
        self._heard.clear()
        return entries

    def replay(self, rows: Iterable[Row]) -> list[LogEntry]:
        """Apply stored rows. They are not judged again, so a change of rules cannot alter them."""
        entries = []
        for row in rows:
            entry = entry_of(row, self.game.board)
            self._moment.time = entry.at
            if not isinstance(entry.event, TakebackOffered | TakebackDeclined | MessageSent):
                self.game._replay(entry.event, entry.clock)
            self._note(entry)
            entries.append(entry)
        return entries

    def snapshot(self) -> Snapshot:
        game, clock = self.game, self.game.clock
        return Snapshot(
            self.terms,
            self.seq,
            game.board.fen(),
            self._moves,
            len(self._moves),
            game.board.turn,
            game.status,
            game.outcome,
            None
            if clock is None
            else Clocks(clock.remaining(Color.WHITE), clock.remaining(Color.BLACK)),
            game.draw_offer,
            self.takeback_offer,
        )

    # What a Game has no action for

    def repeats(
        self, expected_ply: int | None, color: Color | None, read: Callable[[Board], Move | None]
    ) -> Move | None:
        """The stored move if this request is a retry of it, or None if the move is due now.

        A request for another ply, or out of turn, raises.
        """
        ply, board = len(self._moves), self.game.board
        if color is not None:
            require_color(color)
        if expected_ply is not None and require_plies(expected_ply) != ply:
            if 0 <= expected_ply < ply:
                earlier = board.copy()
                stored = [earlier.pop() for _ in range(ply - expected_ply)][-1]
                if color in (None, earlier.turn) and read(earlier) == stored:
                    return stored
            raise StaleMoveError(
                f"The move was meant for ply {expected_ply}, but the game is at ply {ply}."
            )
        if color is not None and color is not board.turn and not self.game.outcome:
            raise IllegalMoveError(f"It is {board.turn}'s turn.", IllegalMoveReason.WRONG_TURN)
        if ply >= MAX_PLIES:
            raise ChessError(f"A stored game has at most {MAX_PLIES:,} plies.")
        return None

    def play(
        self, move: Move | str, expected_ply: int | None, color: Color | None, offers_draw: bool
    ) -> Move:
        def read(board: Board) -> Move | None:
            with suppress(ChessError):
                return board.parse_san(move) if isinstance(move, str) else board._own_move(move)
            return None

        game = self.game
        if stored := self.repeats(expected_ply, color, read):
            return stored
        if offers_draw and game.claim_draw(move):
            return game.board.peek()
        played = game.play(move)
        if offers_draw and self._asides[game.current.opponent] < MAX_ASIDES:
            game.offer_draw(game.current.opponent)
        return played

    def offer_draw(self, color: Color) -> bool:
        if self.game.draw_offer is None:
            self.require_room(color)
        return self.game.offer_draw(color)

    def is_waiting_for_bot(self) -> bool:
        asked = self.takeback_offer and self.terms.bot_level(self.takeback_offer.opponent)
        return bool(asked or self.terms.bot_level(self.game.board.turn))

    def require_room(self, color: Color) -> None:
        """One side's chatter must not fill the log."""
        if self._asides[require_color(color)] >= MAX_ASIDES:
            raise ChessError(f"A side has at most {MAX_ASIDES:,} offers, messages and takebacks.")

    def undo(self) -> bool:
        self.require_room(self.game.current.opponent)
        return self.game.outcome is None and self.game.undo()

    def offer_takeback(self, color: Color) -> bool:
        if self.takeback_offer is require_color(color).opponent:
            return self.accept_takeback(color)
        has_moved = len(self._moves) >= (2 if self.game.current is color else 1)
        if self.game.outcome or self.takeback_offer or not has_moved:
            return False
        self.add(TakebackOffered(color))
        return True

    def accept_takeback(self, color: Color) -> bool:
        if self.game.outcome or self.takeback_offer is not require_color(color).opponent:
            return False
        return self.game.undo() and (self.game.current is not color or self.game.undo())

    def decline_takeback(self, color: Color) -> bool:
        if self.game.outcome or self.takeback_offer is not require_color(color).opponent:
            return False
        self._heard.append(TakebackDeclined(color))
        return True

    def add(self, event: TakebackOffered | MessageSent) -> None:
        self.require_room(event.color)
        self._heard.append(event)

    def _clock_after(self, event: ServiceEvent) -> float | None:
        clock = self.game.clock
        if clock is None or not isinstance(event, MoveMade | GameEnded):
            return None
        return clock.remaining(event.color if isinstance(event, MoveMade) else self.game.current)

    def _note(self, entry: LogEntry) -> None:
        self.seq, event = entry.seq, entry.event
        if isinstance(event, MoveMade | MoveUndone):
            is_made = isinstance(event, MoveMade)
            self._moves = (*self._moves, event.move.uci()) if is_made else self._moves[:-1]
            self._asides[event.color] += not is_made
            self.turn_began = self._waiting_since = entry.at
            self.takeback_offer = None
        elif isinstance(event, GameEnded):
            self.is_over, self.takeback_offer = True, None
        else:
            self._asides[event.color] += 1
            if isinstance(event, TakebackOffered | TakebackDeclined):
                self.takeback_offer = event.color if isinstance(event, TakebackOffered) else None


def require_plies(plies: object) -> int:
    if isinstance(plies, bool) or not isinstance(plies, int):
        raise wrong_type("a number of plies", plies)
    return plies
