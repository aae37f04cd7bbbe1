"""The referee of one game."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import overload

from kingsafe.errors import (
    NO_PASSING,
    ChessError,
    IllegalMoveError,
    IllegalMoveReason,
    InvalidMoveError,
    VariantError,
    wrong_type,
)
from kingsafe.kernel.core import (
    Board,
    Move,
    Position,
    chosen_move,
    draw_to_claim,
    game_outcome,
    moves_made,
    own_move,
    position_on,
    square_list,
)
from kingsafe.play.clock import Clock
from kingsafe.play.events import (
    Audience,
    DrawDeclined,
    DrawOffered,
    GameEnded,
    Listener,
    MoveMade,
    MoveUndone,
)
from kingsafe.play.player import Player
from kingsafe.play.status import DrawRules, GameStatus, is_too_soon_to_agree, status_of
from kingsafe.play.time_control import TimeControl
from kingsafe.rules.color import Color, require_color
from kingsafe.rules.outcome import Outcome, Termination
from kingsafe.rules.pieces import Piece
from kingsafe.study.winning import can_win

# Looking a member up on an Enum class is slow enough to show in `status`.
_ACTIVE, _CHECK = GameStatus.ACTIVE, GameStatus.CHECK


class Game:
    """Two players, a Board and perhaps a Clock, from the first move to any ending.

    The Game keeps the Board that it is given. Editing it, or pushing moves on it directly, counts
    as setting up: no events are sent and no time is charged. An ending that is read from the
    position, such as mate, follows the board, and any other is final. An action that returns False
    has changed nothing, except that it may have noticed a fallen flag.
    """

    def __init__(
        self,
        white: Player,
        black: Player,
        *,
        board: Board | None = None,
        clock: Clock | TimeControl | str | None = None,
        rules: DrawRules = DrawRules.FIDE,
    ) -> None:
        for player, color in zip((white, black), Color, strict=True):
            if not isinstance(player, Player):
                raise wrong_type(f"a Player, such as Player('Ann', {color!r})", player)
            if player.color is not color:
                raise ChessError(f"The player given for {color} has the colour {player.color}.")
        if not isinstance(board, Board | None):
            raise wrong_type("a Board", board)
        if not isinstance(rules, DrawRules):
            raise wrong_type("DrawRules.FIDE, ONLINE or NONE", rules)
        self._white, self._black, self._rules = white, black, rules
        self._board = Board() if board is None else board
        self._clock = clock if clock is None or isinstance(clock, Clock) else Clock(clock)
        self._draws_end_it = rules is not DrawRules.NONE
        self._claims_end_it = rules is DrawRules.ONLINE
        self._final: Outcome | None = None
        self._draw_offer: Color | None = None
        self._audience = Audience()
        if self._clock is not None:
            is_over = game_outcome(self._board, self._draws_end_it, self._claims_end_it) is not None
            self._clock._keeper.game_started(self._board, finished=is_over)

    @property
    def white(self) -> Player:
        """The player of the white pieces."""
        return self._white

    @property
    def black(self) -> Player:
        """The player of the black pieces."""
        return self._black

    @property
    def board(self) -> Board:
        """The live Board, not a copy."""
        return self._board

    @property
    def clock(self) -> Clock | None:
        """The clock, if the game is timed."""
        return self._clock

    @property
    def rules(self) -> DrawRules:
        """Which draws come by themselves."""
        return self._rules

    @property
    def current(self) -> Color:
        """The side to move. Setting it edits the board, and starts that side's turn afresh."""
        return self._board.turn

    @current.setter
    def current(self, color: Color) -> None:
        before = self._board.turn
        self._board.turn = color
        if self._clock is not None and color is not before and not self._final:
            self._clock._keeper.restart_turn()

    @property
    def history(self) -> list[Move]:
        """The moves made, oldest first, as a new list."""
        return self._board.move_stack

    @property
    def draw_offer(self) -> Color | None:
        """The side whose offer of a draw stands, or None."""
        self._notice_flag()
        return self._draw_offer

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None. If a flag has fallen, reading this ends the game."""
        if self._clock is not None:
            self._notice_flag()
        return self._final or game_outcome(self._board, self._draws_end_it, self._claims_end_it)

    @property
    def status(self) -> GameStatus:
        """Where the game stands. If a flag has fallen, reading this ends the game."""
        if self._clock is not None:
            self._notice_flag()
        outcome = self._final or game_outcome(self._board, self._draws_end_it, self._claims_end_it)
        if outcome is not None:
            return status_of(outcome)
        return _CHECK if self._board.is_check() else _ACTIVE

    @property
    def is_final(self) -> bool:
        """Whether it has ended for good: by resignation, flag, agreement, claim or abort."""
        self._notice_flag()
        return self._final is not None

    @property
    def claimable_draw(self) -> Outcome | None:
        """The draw that `claim_draw()` would bring about now, or None."""
        return None if self.outcome else draw_to_claim(self._board)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(event)` after each change, in order. Returns a function that unsubscribes.

        A listener may act on the game. If it raises, the error goes to the `kingsafe` logger.
        """
        return self._audience.subscribe(listener)

    # Moves

    @overload
    def legal_moves(self, frm: Position | str | int) -> list[Position]: ...
    @overload
    def legal_moves(self, frm: Color) -> list[tuple[Position, Position]]: ...
    def legal_moves(
        self, frm: Position | str | int | Color
    ) -> list[Position] | list[tuple[Position, Position]]:
        """Where the piece on a square may go, or a side's (frm, to) pairs; each once, in order.

        It is empty for an empty square, the waiting side or a finished game. Drops have no first
        square, so they are only in `board.legal_moves()`.
        """
        moves = [] if self.outcome else [m for m in self._board.legal_moves() if not m.drop]
        if isinstance(frm, Color):
            return sorted({(move.frm, move.to) for move in moves if frm is self._board.turn})
        source = position_on(self._board, frm)
        return square_list(self._board, [move.to for move in moves if move.frm == source])

    def make_move(
        self,
        frm: Position | str | int,
        to: Position | str | int,
        promotion: type[Piece] | str | None = None,
    ) -> bool:
        """Move a piece, and return whether that was allowed. `play` says why not.

        A pawn that must promote becomes the variant's first choice unless `promotion` says
        otherwise; one that may, does not. On other moves `promotion` is ignored.
        """
        moment = self._moment()
        if moment is None:
            return False
        move = chosen_move(self._board, frm, to, promotion)
        if move is None:
            return False
        self._make(move, moment)
        return True

    def play(self, move: Move | str) -> Move:
        """Make a move given as a Move, SAN or UCI and return it; or raise with the reason."""
        moment = self._moment()
        if moment is None:
            raise IllegalMoveError(
                f"{self.outcome}: the game is over.", IllegalMoveReason.GAME_OVER
            )
        legal = self._read(move)
        self._make(legal, moment)
        return legal

    def undo(self) -> bool:
        """Take back the last move, and the time that it cost or earned.

        False if there is none, or after a resignation, flag, agreement, claim or abort.
        """
        self.check_flag()
        ply = moves_made(self._board)
        if self._final or not ply:
            return False
        move = self._board.pop()
        self._draw_offer = None
        if self._clock is not None:
            self._clock._keeper.move_undone(ply)
        self._audience.tell(MoveUndone(move, ply, self._board.turn))
        return True

    # Endings

    def resign(self, color: Color) -> bool:
        """Give up. It is a draw if the opponent cannot mate by any legal sequence (Law 5.1.2)."""
        require_color(color)
        return self._moment() is not None and self._end(
            self._loss(color, Termination.RESIGNATION, Termination.RESIGNATION_UNWINNABLE)
        )

    def abandon(self, color: Color, *, as_draw: bool = False) -> bool:
        """End the game because a side has left: its loss, unless the opponent cannot mate."""
        cause = Termination.ABANDONMENT
        require_color(color)
        return self._moment() is not None and self._end(
            Outcome(cause) if as_draw else self._loss(color, cause, cause)
        )

    def abort(self) -> bool:
        """End the game with no result."""
        return self._moment() is not None and self._end(Outcome(Termination.ABORTED))

    def offer_draw(self, color: Color) -> bool:
        """Offer a draw, until the opponent moves or declines. Two offers make an agreement."""
        if self._draw_offer is require_color(color).opponent:
            return self.accept_draw(color)
        if self._moment() is None or self._draw_offer is color:
            return False
        self._draw_offer = color
        self._audience.tell(DrawOffered(color))
        return True

    def accept_draw(self, color: Color) -> bool:
        """Accept the opponent's offer; False if there is none.

        By FIDE's rules it is False too until each side has made a move (Law 5.2.3).
        """
        return (
            self._may_answer(color)
            and not is_too_soon_to_agree(self._rules, self._board)
            and self._end(Outcome(Termination.AGREEMENT))
        )

    def decline_draw(self, color: Color) -> bool:
        """Turn down the opponent's offer; False if there is none."""
        if not self._may_answer(color):
            return False
        self._draw_offer = None
        self._audience.tell(DrawDeclined(color))
        return True

    def claim_draw(self, move: Move | str | None = None, *, color: Color | None = None) -> bool:
        """Claim threefold repetition or fifty moves: in this position, or in the one after `move`.

        The move is made only if it is legal and the claim is right. By FIDE's rules `color`, if
        given, must be on the move, and fifty moves hold even if `move` mates (Laws 9.2 and 9.3).
        """
        by_the_laws = self._rules is DrawRules.FIDE
        is_waiting = color is not None and require_color(color) is not self._board.turn
        moment = self._moment()
        if moment is None or (is_waiting and (by_the_laws or move is not None)):
            return False
        if move is None:
            claim = draw_to_claim(self._board)
            return claim is not None and self._end(claim)
        try:
            legal = self._read(move)
        except IllegalMoveError:
            return False
        after = self._board.copy()
        after.push(legal)
        claim = draw_to_claim(after, by_the_laws)
        if claim is not None:
            self._make(legal, moment, claim)
        return claim is not None

    def check_flag(self) -> bool:
        """End the game if the side to move is out of time; return whether it has ended that way.

        It is a draw if the opponent cannot mate by any legal sequence (Law 6.9).
        """
        self._moment()
        flags = (Termination.TIMEOUT, Termination.TIMEOUT_UNWINNABLE)
        return self._final is not None and self._final.termination in flags

    def __repr__(self) -> str:
        return f"<Game {self._white.name!r} against {self._black.name!r}: {self.status.value}>"

    def _notice_flag(self) -> None:
        if self._clock is not None and self._clock._keeper.is_time_up():
            self._moment()

    def _moment(self) -> float | None:
        """The time at which an action counts; None if the game is over, if only now by a flag."""
        board = self._board
        if self._final or game_outcome(board, self._draws_end_it, self._claims_end_it):
            return None
        if self._clock is None:
            return 0.0
        moment = self._clock._keeper.read(board.turn)
        if moment is None:
            self._end(self._loss(board.turn, Termination.TIMEOUT, Termination.TIMEOUT_UNWINNABLE))
        return moment

    def _may_answer(self, color: Color) -> bool:
        opponent = require_color(color).opponent
        return self._moment() is not None and self._draw_offer is opponent

    def _read(self, move: Move | str) -> Move:
        """The board's own Move for what a caller gave."""
        if isinstance(move, str):
            move = self._board.parse_san(move)
        elif not isinstance(move, Move):
            raise wrong_type("a Move, or SAN or UCI text", move)
        if not move:
            raise InvalidMoveError(NO_PASSING)
        return own_move(self._board, move)

    def _make(self, move: Move, moment: float, claim: Outcome | None = None) -> None:
        board = self._board
        color = board.turn
        heard = self._audience.listeners
        san = self._san(move) if heard else None
        board.push(move)
        try:
            outcome = game_outcome(board, self._draws_end_it, self._claims_end_it)
        except BaseException:
            board.pop()  # a piece written in Python has failed in the new position
            raise
        if claim is not None and (outcome is None or self._rules is DrawRules.FIDE):
            outcome = self._final = claim
        ply = moves_made(board)
        if self._draw_offer is not color or outcome:
            self._draw_offer = None
        if self._clock is not None:
            self._clock._keeper.move_made(color, ply, moment)
            if outcome:
                self._clock._keeper.game_ended(by_move=True)
        if heard and outcome:
            self._audience.tell(MoveMade(move, san, ply, color), GameEnded(outcome))
        elif heard:
            self._audience.tell(MoveMade(move, san, ply, color))

    def _san(self, move: Move) -> str | None:
        try:
            return sys.intern(self._board.san(move))  # long-lived logs hold many of each
        except VariantError:
            return None

    def _loss(self, loser: Color, cause: Termination, drawn: Termination) -> Outcome:
        if can_win(self._board, loser.opponent) is False:
            return Outcome(drawn)
        return Outcome(cause, loser.opponent)

    def _end(self, outcome: Outcome) -> bool:
        self._final = outcome
        self._draw_offer = None
        if self._clock is not None:
            self._clock._keeper.game_ended(by_move=False)
        self._audience.tell(GameEnded(outcome))
        return True
