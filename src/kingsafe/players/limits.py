"""What a search is asked, checked in one way for the bot and for other engines."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import singledispatch

from kingsafe.errors import ChessError, IllegalMoveError, IllegalMoveReason, quoted, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.play.game import Game

DEFAULT_SECONDS = 1.0
MAX_DEPTH = 100
MAX_NODES = 2**62
MAX_LINES = 500


@dataclass(frozen=True, slots=True)
class Limits:
    """A search ends at whichever of these comes first. It is false if there is none."""

    depth: int | None = None
    seconds: float | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, MAX_DEPTH)
        if self.seconds is not None:
            require_seconds("seconds", self.seconds)
        if self.nodes is not None:
            require_whole("nodes", self.nodes, MAX_NODES)

    def __bool__(self) -> bool:
        return bool(self.depth or self.seconds or self.nodes)

    def require_an_end(self) -> None:
        """For work in which nobody can call `stop`."""
        if self.seconds == math.inf and not (self.depth or self.nodes):
            raise ChessError("A search of infinite seconds needs a limit of depth or nodes.")


NO_LIMITS = Limits()


@singledispatch
def own_limits(player: object) -> Limits:
    """Those that an engine was made with, which any limit given to a call would replace."""
    return NO_LIMITS


def is_over(board: Board) -> bool:
    """Whether the game is over, or an edit has left the side to move with no move."""
    return board.is_game_over() or not board.legal_move_count()


def board_to_search(subject: Game | Board) -> Board:
    """A copy of the board, on which the game must not be over."""
    if not isinstance(subject, Game | Board):
        raise wrong_type("a Game or a Board", subject)
    board = (subject.board if isinstance(subject, Game) else subject).copy()
    outcome = subject.outcome if isinstance(subject, Game) else board.outcome()
    if outcome is not None or not board.legal_move_count():
        message = f"{outcome or 'There is no move'}: the game is over."
        raise IllegalMoveError(message, IllegalMoveReason.GAME_OVER)
    return board


def moves_to_search(board: Board, root_moves: Iterable[Move | str] | None) -> list[Move] | None:
    """The `root_moves` argument as the board spells them, each once. None stands for all moves."""
    if root_moves is None:
        return None
    if isinstance(root_moves, str) or not isinstance(root_moves, Iterable):
        raise wrong_type("a list of moves for root_moves", root_moves)
    moves = []
    for move in root_moves:
        board.push(board.parse_san(move) if isinstance(move, str) else move)
        moves.append(board.pop())
    if not moves or not all(moves):
        raise ChessError("root_moves needs at least one move, and takes no null move.")
    return list(dict.fromkeys(moves))


def require_whole(name: str, value: object, most: int) -> None:
    """Refuse all but a whole number from 1 to `most`."""
    if isinstance(value, bool) or not (isinstance(value, int) and 1 <= value <= most):
        raise ChessError(f"{name} is a whole number from 1 to {most:,}, not {quoted(value)}.")


def require_seconds(name: str, value: object) -> None:
    """Refuse all but a time above 0, which may be infinite."""
    if isinstance(value, bool) or not (
        isinstance(value, int | float) and (0 < value <= sys.float_info.max or value == math.inf)
    ):
        raise ChessError(f"{name} is a number above 0, not {quoted(value)}.")
