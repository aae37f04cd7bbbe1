"""Why a region, or the ban on kings that face each other, refuses a move or a position."""

from __future__ import annotations

from kingsafe.errors import IllegalMoveError, IllegalMoveReason
from kingsafe.kernel.core import Board, Move, Position, pieces_out_of_region
from kingsafe.kernel.explain.phrases import named, piece_on, role_of, sentence, with_article
from kingsafe.rules.betza import parse_betza
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import King, Piece
from kingsafe.rules.regions import described, is_half, is_palace, other_moves, region_of


def _outside(board: Board, piece: Piece, square: Position) -> tuple[str, str] | None:
    """If a square is outside a piece's region: words for going there, and for being there."""
    region = region_of(board.variant, piece)
    if region is None or str(square) in region:
        return None
    if is_half(board.variant, region, piece.color):
        return "cross the river", "across the river"
    if is_palace(board.variant, region):
        return "leave the palace", "outside the palace"
    where = f"outside its region ({described(region)})"
    return f"go to {square}, {where}", where


def refuse_leaving(board: Board, frm: Position, to: Position) -> IllegalMoveError | None:
    words = _outside(board, piece_on(board, frm), to)
    if words is None:
        return None
    text = sentence(f"{named(board, frm)} cannot {words[0]}")
    return IllegalMoveError(text, IllegalMoveReason.OUTSIDE_REGION, [to])


def refuse_drop_outside(board: Board, piece: Piece, to: Position) -> IllegalMoveError | None:
    words = _outside(board, piece, to)
    if words is None:
        return None
    text = sentence(f"{with_article(piece.name)} cannot be dropped on {to}, {words[1]}")
    return IllegalMoveError(text, IllegalMoveReason.BAD_DROP, [to])


def other_moves_hint(board: Board, frm: Position, to: Position) -> str | None:
    """Where the piece could make this move, if it could on other squares."""
    piece = piece_on(board, frm)
    other = other_moves(board.variant, piece)
    if other is None:
        return None
    betza, squares = other
    is_within = str(frm) in squares
    sign = 1 if piece.color is Color.WHITE else -1
    step = (to.row - frm.row) * sign, (to.col - frm.col) * sign
    rays = parse_betza(piece.betza or "" if is_within else betza)
    if step not in {(ray.rows * n, ray.cols * n) for ray in rays for n in range(1, ray.limit + 1)}:
        return None
    if is_half(board.variant, squares, piece.color.opponent):
        return f"it moves that way only {'before' if is_within else 'after'} crossing the river"
    return f"it moves that way only from {'outside ' * is_within}{described(squares)}"


def facing_pair(board: Board, color: Color) -> list[Position]:
    """This side's king and the enemy king, if the enemy's checks it only by facing it."""
    king = None if board.variant.facing_kings else board.find_king(color)
    if king is None:
        return []
    turned = board.copy(stack=False)
    turned.turn = color
    others = turned.attackers(king, color.opponent)
    facing = [pos for pos in turned.checkers() if role_of(board, pos) is King and pos not in others]
    return [king, facing[0]] if facing else []


def _facing(board: Board, pair: list[Position], verb: str) -> str:
    first, second = pair
    return (
        f"the {piece_on(board, first).name}s on {first} and {second} {verb} each other, "
        "with nothing between them"
    )


def refuse_facing(board: Board, move: Move, after: Board) -> IllegalMoveError | None:
    pair = facing_pair(after, board.turn)
    if not pair:
        return None
    mover = "that drop" if move.drop else f"moving {named(board, move.frm)} to {move.to}"
    text = sentence(f"after {mover}, {_facing(after, pair, 'would face')}")
    return IllegalMoveError(text, IllegalMoveReason.KINGS_FACE, pair)


def region_faults(board: Board) -> list[str]:
    """A sentence for each piece that is unused or outside its region, and for facing kings."""
    faults = []
    for pos in pieces_out_of_region(board):
        piece = piece_on(board, pos)
        words = _outside(board, piece, pos)
        why = words[1] if words else f"but there is none in {board.variant.name}"
        faults.append(f"{piece.color} has {with_article(piece.name)} on {pos}, {why}.")
    pair = facing_pair(board, board.turn.opponent)
    return faults + ([sentence(_facing(board, sorted(pair), "face"))] if pair else [])
