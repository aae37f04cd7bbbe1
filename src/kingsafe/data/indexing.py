"""From a move to its index, and back."""

from __future__ import annotations

from typing import SupportsIndex

from kingsafe.data.numbering import (
    ALPHAZERO_STEPS,
    Numbering,
    is_alphazero,
    kinds_named_by,
    later_indexes,
    numbering_of,
)
from kingsafe.errors import ChessError, InvalidMoveError, whole_number, wrong_type
from kingsafe.kernel.core import Board, Move, Position, own_move
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import Pawn
from kingsafe.rules.variant import Variant, as_variant


def move_index(
    move: Move,
    variant: Variant | str = "chess",
    *,
    encoding: str = "basic",
    board: Board | None = None,
) -> int:
    """A move's place in `legal_mask`. AlphaZero's encoding needs the `board` before the move.

    >>> move = Move("e2", "e4")
    >>> move_index(move), move_index(move, encoding="alphazero", board=Board())
    (796, 2426)
    """
    rules = _rules(variant, encoding, board)
    if not isinstance(move, Move):
        raise wrong_type("a Move", move)
    if board is None:
        return index_for(move, Color.WHITE, rules, encoding)
    return index_for(_as_spelt(board, move), board.turn, rules, encoding)


def move_at(
    index: SupportsIndex,
    variant: Variant | str = "chess",
    *,
    encoding: str = "basic",
    board: Board | None = None,
) -> Move:
    """The move with this index, legal or not. AlphaZero's encoding needs the `board`."""
    rules = _rules(variant, encoding, board)
    numbering = numbering_of(rules, encoding)
    number = whole_number("A move's index", index, 0, numbering.size - 1)
    move = move_for(number, rules, numbering, board)
    own = move if board is None else _as_spelt(board, move)
    return own if own == move else move  # which now knows what it captures


def move_for(number: int, rules: Variant, numbering: Numbering, board: Board | None) -> Move:
    """As `move_at`, for arguments that are known to be right."""
    squares = rules.width * rules.height
    if board is not None and numbering.is_alphazero:
        return _alphazero_move(number, board)
    if number >= squares**2:
        return list(later_indexes(rules))[number - squares**2]
    frm, to = divmod(number, squares)
    return Move(Position(*divmod(frm, rules.width)), Position(*divmod(to, rules.width)))


def move_index_count(variant: Variant | str = "chess", *, encoding: str = "basic") -> int:
    """How many indexes there are: in standard chess 4,272, or 4,672 in AlphaZero's encoding."""
    return numbering_of(as_variant(variant), encoding).size


def index_for(move: Move, mover: Color, rules: Variant, encoding: str) -> int:
    numbering = numbering_of(rules, encoding)
    kind = 0
    if move.promotion or move.drop:
        later = later_indexes(rules)
        if move not in later:
            raise _no_index(move, rules)
        kind = kinds_named_by(move, rules.kinds)[0]
    ends = (move.frm, move.to)
    if not move or not all(0 <= at.row < rules.height and 0 <= at.col < rules.width for at in ends):
        raise _no_index(move, rules)
    source, target = (at.row * rules.width + at.col for at in ends)
    index = int(numbering.table[int(mover is Color.BLACK), kind, source, target])
    if index < 0:
        raise _no_index(move, rules)
    return index


def _no_index(move: Move, rules: Variant) -> InvalidMoveError:
    return InvalidMoveError(f"The move {move} has no index in {rules.name}.")


def _rules(variant: Variant | str, encoding: str, board: Board | None) -> Variant:
    rules = as_variant(variant)
    if board is None:
        if is_alphazero(encoding, rules):
            raise ChessError("AlphaZero's encoding is from the mover's side: give `board=`.")
        return rules
    if not isinstance(board, Board):
        raise wrong_type("a Board", board)
    if variant != "chess" and rules != board.variant:
        raise ChessError(f"The board plays {board.variant.name}, not {rules.name}.")
    return board.variant


def _as_spelt(board: Board, move: Move) -> Move:
    return own_move(board, move) if move and board.is_legal(move) else move


def _alphazero_move(index: int, board: Board) -> Move:
    square, step = divmod(index, len(ALPHAZERO_STEPS))
    col, row = divmod(square, 8)
    ranks, files, letter = ALPHAZERO_STEPS[step]
    if not (0 <= row + ranks < 8 and 0 <= col + files < 8) or (letter and row != 6):
        raise InvalidMoveError(f"No move has the index {index} in AlphaZero's encoding.")
    flip = 7 * (board.turn is Color.BLACK)
    frm, to = Position(row ^ flip, col), Position((row + ranks) ^ flip, col + files)
    promotes = (row, ranks) == (6, 1) and abs(files) <= 1 and isinstance(board.get(frm), Pawn)
    return Move(frm, to, None, letter or ("Q" if promotes else None))
