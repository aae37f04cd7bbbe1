"""SFEN and USI, the notations of shogi programs.

They number the files from the right and letter the ranks from the top, so USI's `7g` is `c3`. The
side that moves first is their `b`, and Kingsafe's White.
"""

from __future__ import annotations

import re

from kingsafe.errors import (
    ChessError,
    InvalidMoveError,
    InvalidPositionError,
    VariantError,
    quoted,
    wrong_type,
)
from kingsafe.kernel.core import Board, Move, Position, own_move
from kingsafe.kernel.explain.fen import cleaned_fen
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import PROMOTED
from kingsafe.rules.variant import Variant, as_variant

__all__ = ["parse_sfen", "parse_usi", "sfen", "usi"]

_SIDES = {"b": "w", "w": "b"}
_USUAL_ORDER = "RBGSNLP"
_IN_HAND = re.compile(r"([1-9][0-9]{0,2})?([A-Za-z])")
_PLY = re.compile(r"[0-9]{1,9}")
_SQUARE = r"([1-9][0-9]?)([a-p])"
_USI = re.compile(rf"(?:([a-z])\*|{_SQUARE}){_SQUARE}(\+?)")
_MOVES = re.compile(r"\smoves(?:\s|$)")


def parse_sfen(text: str, variant: Variant | str = "shogi", *, validate: bool = True) -> Board:
    """A board from an SFEN, or from a USI command such as `position startpos moves 7g7f`.

    `validate=False` lets in a position that no game reaches, such as one with a single king.

    >>> parse_sfen("4k4/9/9/9/9/9/9/9/4K4 w R2p 8").fen()
    '4k4/9/9/9/9/9/9/9/4K4[Rpp] b - - 0 4'
    """
    if not isinstance(text, str):
        raise wrong_type("an SFEN as text", text)
    rules = _require_like_shogi(as_variant(variant))
    setup, *moves = _MOVES.split(text, maxsplit=1)
    words = cleaned_fen(setup).split()
    for keyword in ("position", "sfen"):
        words = words[1:] if words[:1] == [keyword] else words
    fen = None if words == ["startpos"] else _as_fen(words, rules)
    board = Board(fen, variant=rules, validate=validate)
    for number, word in enumerate("".join(moves).split(), start=1):
        try:
            board.push(parse_usi(board, word))
        except ChessError as error:
            error.args = (f"Move {number}: {error}",)
            raise
    return board


def _as_fen(words: list[str], variant: Variant) -> str:
    if words and "[" in words[0]:
        raise InvalidPositionError("This is a FEN, with its pockets in brackets: give it to Board.")
    if len(words) not in (3, 4):
        raise InvalidPositionError(
            f"{quoted(' '.join(words))} is not an SFEN, which has the board, the side to move, "
            "the pieces in hand and the move number."
        )
    placement, side, hand, ply = (*words, "1")[:4]
    faults = []
    if side not in _SIDES:
        faults.append(f"The side to move is 'b' or 'w', not {quoted(side)}.")
    if hand != "-" and _IN_HAND.sub("", hand):
        faults.append(f"The pieces in hand are '-', or such as 'R2Pb', not {quoted(hand)}.")
    if not _PLY.fullmatch(ply):
        faults.append(f"The move number is a whole number of at most 9 digits, not {quoted(ply)}.")
    if faults:
        raise InvalidPositionError(*faults)
    held = "".join(letter * int(count or 1) for count, letter in _IN_HAND.findall(hand))
    pockets = f"[{held}]" if held or variant.drops else ""
    number = (int(ply) + (2 if side == "b" else 1)) // 2
    return f"{placement}{pockets} {_SIDES[side]} - - 0 {number}"


def sfen(board: Board) -> str:
    """A board's position as SFEN.

    >>> sfen(Board(variant="minishogi"))
    'rbsgk/4p/5/P4/KGSBR b - 1'
    """
    variant = _variant_of(board)
    placement = board.board_fen().partition("[")[0]
    hand = ""
    for color in Color:
        pocket = board.pocket(color)
        for letter in dict.fromkeys([*_USUAL_ORDER, *variant.kinds]):
            if count := letter in variant.kinds and pocket.get(variant.kinds[letter]):
                hand += f"{count if count > 1 else ''}"
                hand += letter if color is Color.WHITE else letter.lower()
    side = "b" if board.turn is Color.WHITE else "w"
    return f"{placement} {side} {hand or '-'} {board.ply() + 1}"


def parse_usi(board: Board, text: str) -> Move:
    """The legal move that USI names, such as `7g7f`, `8h2b+` or `P*5e`.

    >>> parse_usi(Board(variant="shogi"), "7g7f")
    Move.from_uci('c3c4')
    """
    _variant_of(board)
    if not isinstance(text, str):
        raise wrong_type("a move as text", text)
    found = _USI.fullmatch(text.strip().lower()) if text.isascii() else None
    if found is None or (found[1] and found[6]):
        raise InvalidMoveError(
            f"{quoted(text)} is not a USI move, which looks like 7g7f, 8h2b+ or P*5e."
        )
    dropped, *from_square, to_file, to_rank, plus = found.groups()
    to = _position(board, to_file, to_rank)
    if dropped:
        move = Move(to, to, drop=dropped)
    else:
        move = Move(_position(board, *from_square), to, None, plus or None)
    try:
        return own_move(board, move)
    except ChessError as error:
        error.args = (f"{text.strip()} is {move}. {error}",)  # the reason names squares as UCI does
        raise


def _position(board: Board, file: str, rank: str) -> Position:
    row, col = board.height - 1 - (ord(rank) - ord("a")), board.width - int(file)
    if not board.in_bounds(row, col):
        last = _square(board, Position(0, 0))
        raise InvalidMoveError(
            f"There is no square {file}{rank}: the board runs from 1a to {last}."
        )
    return Position(row, col)


def usi(board: Board, move: Move) -> str:
    """A move in USI. The board gives only its size, so it may be from before or after the move.

    >>> usi(Board(variant="shogi"), Move.from_uci("b2h8+"))
    '8h2b+'
    """
    variant = _variant_of(board)
    if not isinstance(move, Move):
        raise wrong_type("a Move", move)
    is_on_board = all(board.in_bounds(pos.row, pos.col) for pos in (move.frm, move.to))
    if not move or not is_on_board or (move.promotion and not move.uci().endswith(PROMOTED)):
        raise InvalidMoveError(f"USI has no way to write {move!r} in {variant.name}.")
    if move.drop:
        return f"{move.uci()[0]}*{_square(board, move.to)}"
    return _square(board, move.frm) + _square(board, move.to) + (PROMOTED if move.promotion else "")


def _square(board: Board, pos: Position) -> str:
    return f"{board.width - pos.col}{chr(ord('a') + board.height - 1 - pos.row)}"


def _variant_of(board: object) -> Variant:
    if not isinstance(board, Board):
        raise wrong_type("a Board", board)
    return _require_like_shogi(board.variant)


def is_like_shogi(variant: Variant) -> bool:
    """Whether SFEN and USI can describe it."""
    return not (variant.pawns or variant.castling_king_files or variant.check_limit)


def _require_like_shogi(variant: Variant) -> Variant:
    if not is_like_shogi(variant):
        raise VariantError(
            f"SFEN and USI cannot describe {variant.name}: they are for games like shogi, "
            "which have no castling, no count of checks and none of the pawns of chess."
        )
    return variant
