"""The parts from which explanations are put together."""

from __future__ import annotations

from collections.abc import Iterable

from kingsafe.kernel.core import Board, Position
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import Piece
from kingsafe.rules.placement import square_name


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def with_article(noun: str) -> str:
    """`a rook`, `an amazon`."""
    vowels = "aefhilmnorsx" if noun[1:2] == " " else "aeiou"  # a lone letter is said by its name
    return f"an {noun}" if noun[:1].lower() in vowels else f"a {noun}"


def piece_on(board: Board, pos: Position) -> Piece:
    """The piece on a square that is known to hold one."""
    piece = board.get(pos)
    assert piece is not None
    return piece


def named(board: Board, *squares: Position) -> str:
    """`the rook on a1`, or `the rook on a1 and the bishop on c4`."""
    return listed(f"the {piece_on(board, pos).name} on {pos}" for pos in squares)


def role_of(board: Board, pos: Position) -> type[Piece]:
    """King, Pawn or Piece, for the piece on a square."""
    return board.variant._role(type(piece_on(board, pos)))


def forward(color: Color) -> int:
    """The direction, in rows, in which a side's pawns go."""
    return 1 if color is Color.WHITE else -1


def rank_for(board: Board, color: Color, pos: Position) -> int:
    """A square's rank, counted from 1 at this side's own edge."""
    return pos.row + 1 if color is Color.WHITE else board.height - pos.row


def extent(board: Board) -> str:
    """`the board runs from a1 to h8`."""
    return f"the board runs from a1 to {square_name(board.height - 1, board.width - 1)}"
