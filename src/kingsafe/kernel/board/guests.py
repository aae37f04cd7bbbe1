"""Guests: kinds of piece that a user brings to a board whose variant lacks them."""

from functools import lru_cache

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, pointer
from cython.cimports.kingsafe.kernel.native import Any, Text, i32, is_text
from cython.cimports.kingsafe.kernel.state.native import EMPTY, KING, MAX_KINDS, PAWN, PLUS, State

from kingsafe.errors import VariantError, wrong_type
from kingsafe.rules.pieces import (
    ORTHODOX,
    Declared,
    Piece,
    is_letter,
    is_scripted,
    require_stateless,
)

if not cython.compiled:
    from kingsafe.kernel.board.board import Board
    from kingsafe.kernel.board.loading import board_showing, new_ruleset
    from kingsafe.kernel.endings.history import require_idle
    from kingsafe.kernel.notation.fen_writer import written_fen
    from kingsafe.kernel.state.encoding import kind_of, piece_code, promotion_of
    from kingsafe.kernel.values.conversion import (
        color_number,
        letter_byte,
        lettered_code,
        position_at,
    )
    from kingsafe.kernel.values.move import Move
    from kingsafe.kernel.values.ruleset import Ruleset, ruleset_of


NEW_KIND = declare(i32, MAX_KINDS)


@lru_cache(maxsize=128)
def _ruleset_with_guest(ruleset: Ruleset, kind: Any) -> Ruleset:
    return new_ruleset(ruleset.variant, [*ruleset.kinds, kind], ruleset)


@cfunc
@exceptval(-1, check=False)
def welcome_kind(board: Board, kind: object) -> i32:
    """The number of a Piece class on this board, which takes it as a guest if it is new."""
    if kind not in board.ruleset.kind_numbers:
        board.ruleset = _ruleset_with_guest(board.ruleset, kind)
        board.line.now.rules = address(board.ruleset.table)
    return board.ruleset.kind_numbers[kind]


@cfunc
@exceptval(-1, check=False)
def welcome_piece(board: Board, piece: object) -> i32:
    """The code for a Piece, a letter or None."""
    if piece is None:
        return EMPTY
    if is_text(piece):
        return lettered_code(address(board.line.now), piece)
    if not isinstance(piece, Piece):
        raise wrong_type("a piece such as Queen(Color.WHITE), its letter, or None", piece)
    require_stateless(piece)
    return piece_code(welcome_kind(board, type(piece)), color_number(piece.color))


@cfunc
@exceptval(-1, check=False)
def promotion_number(board: Board, kind: Any) -> i32:
    """The kind that a promotion asks for: PAWN, which is never allowed, if there is none."""
    if kind in ORTHODOX.values() or isinstance(kind, Declared):
        # These stand for their letter, whatever the variant means by it.
        if kind.symbol == "+":
            return PLUS
        return kind_of(board.line.now.rules.code_of[letter_byte(kind.symbol)]) or PAWN
    if kind.betza is None and not is_scripted(kind):
        return PAWN
    return board.ruleset.kind_numbers.get(kind, NEW_KIND)


@cfunc
def board_knowing(board: Board, kind: Any | None) -> Board:
    """The board, or if it does not know this promotion a copy that does: asking changes nothing."""
    if kind is None or promotion_number(board, kind) != NEW_KIND:
        return board
    twin = board_showing(address(board.line.now))
    welcome_kind(twin, kind)
    return twin


@cfunc
@exceptval(-1, check=False)
def welcome_promotion(board: Board, kind: Any | None) -> i32:
    """Before a promotion is made, take in its piece if that is new."""
    if kind is not None and promotion_number(board, kind) == NEW_KIND:
        require_idle(address(board.line))
        welcome_kind(board, kind)
    return 0


@cfunc
def fen_text(state: pointer[State], any_en_passant: bint, shredder: bint) -> Text:
    if state.rules.has_guests:
        require_distinct_letters(state)
    return written_fen(state, any_en_passant, shredder)


@cfunc
@exceptval(-1, check=False)
def require_distinct_letters(state: pointer[State]) -> i32:
    """Refuse a guest that has no letter, or whose letter would be read as another piece."""
    ruleset = ruleset_of(state)
    owners = dict(ruleset.variant.kinds)
    for square in range(state.rules.size):
        if kind_of(state.cells[square]) >= state.rules.first_guest:
            kind = ruleset.kinds[kind_of(state.cells[square]) - 1]
            if not is_letter(kind.symbol) or owners.setdefault(kind.symbol or "", kind) is not kind:
                raise VariantError(
                    f"FEN cannot name the {kind.name} on {position_at(state, square)}: "
                    f"give {kind.__name__} a `symbol` that no other piece has, "
                    "or place the variant's own piece by its letter."
                )
    return 0


@cfunc
@inline
def board_for(board: Board, move: object, code: i32) -> Board:
    """A board on which a Move's code has its meaning."""
    return (
        board_knowing(board, cast(Move, move).promoted_to) if promotion_of(code) > KING else board
    )
