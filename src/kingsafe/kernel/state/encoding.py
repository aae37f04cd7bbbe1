"""Pieces, squares and moves as integers. No other file takes their bits apart."""

import cython
from cython import bint, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, i64
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    CASTLING,
    EMPTY,
    EN_PASSANT,
    GRID_SIDE,
    KING,
    KINGSIDE,
    NULL_MOVE,
    OFF_GRID,
    PLAIN_MOVES,
    PLUS,
    QUEENSIDE,
    WHITE,
    RuleTable,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.state.bits import common, joined, no_squares, united


@cfunc
@inline
@nogil
@exceptval(check=False)
def piece_code(kind: i32, color: i32) -> i32:
    return kind * 2 + color


@cfunc
@inline
@nogil
@exceptval(check=False)
def kind_of(code: i32) -> i32:
    return code >> 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def color_of(code: i32) -> i32:
    return code & 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def belongs_to(code: i32, color: i32) -> bint:
    return code != EMPTY and color_of(code) == color


@cfunc
@inline
@nogil
@exceptval(check=False)
def plain_move(source: i32, target: i32) -> i32:
    return source << 7 | target


@cfunc
@inline
@nogil
@exceptval(check=False)
def promoting(move: i32, kind: i32) -> i32:
    return move | kind << 14


@cfunc
@inline
@nogil
@exceptval(check=False)
def source_of(move: i32) -> i32:
    return move >> 7 & 0x7F


@cfunc
@inline
@nogil
@exceptval(check=False)
def target_of(move: i32) -> i32:
    return move & 0x7F


@cfunc
@inline
@nogil
@exceptval(check=False)
def promotion_of(move: i32) -> i32:
    return move >> 14 & 0x3F


@cfunc
@inline
@nogil
@exceptval(check=False)
def shown_as(move: i32, target: i32) -> i32:
    """A move as a Move has it: with the target that is shown, and no flag but the null move's."""
    return move & ~(EN_PASSANT | CASTLING | 0x7F) | target


@cfunc
@inline
@nogil
@exceptval(check=False)
def right_of(color: i32, wing: i32) -> i32:
    return color * 2 + wing


@cfunc
@inline
@nogil
@exceptval(check=False)
def castling_wing(move: i32) -> i32:
    return KINGSIDE if target_of(move) > source_of(move) else QUEENSIDE


@cfunc
@inline
@nogil
@exceptval(check=False)
def castling_move(state: pointer[State], right: i32) -> i32:
    return plain_move(state.king_home[right >> 1], state.rook_home[right]) | CASTLING


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_right(state: pointer[State], right: i32) -> bint:
    return state.rights >> right & 1 != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def side_squares(state: pointer[State], color: i32) -> Squares:
    return joined(state.words[0].sides[color], state.words[1].sides[color])


@cfunc
@inline
@nogil
@exceptval(check=False)
def role_squares(state: pointer[State], role: i32) -> Squares:
    return joined(state.words[0].roles[role], state.words[1].roles[role])


@cfunc
@inline
@nogil
@exceptval(check=False)
def occupied_squares(state: pointer[State]) -> Squares:
    return united(side_squares(state, WHITE), side_squares(state, BLACK))


@cfunc
@inline
@nogil
@exceptval(check=False)
def kings_of(state: pointer[State], color: i32) -> Squares:
    return common(role_squares(state, KING), side_squares(state, color))


@cfunc
@inline
@nogil
@exceptval(check=False)
def forward(state: pointer[State], color: i32) -> i32:
    """What to add to a square to go one rank towards the enemy."""
    return state.rules.width * (1 - 2 * color)


@cfunc
@inline
@nogil
@exceptval(check=False)
def captured_by(state: pointer[State], move: i32) -> i32:
    """The code of the piece that a move takes, or EMPTY."""
    if move & (CASTLING | NULL_MOVE):
        return EMPTY
    if move & EN_PASSANT:
        return state.cells[passing_pawn(state, target_of(move), state.turn)]
    return state.cells[target_of(move)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def grid_index_of(row: i32, col: i32) -> i32:
    return row * GRID_SIDE + col if 0 <= row < GRID_SIDE and 0 <= col < GRID_SIDE else OFF_GRID


@cfunc
@inline
@nogil
@exceptval(check=False)
def plain_move_index(state: pointer[State], move: i32) -> i32:
    """A number for each plain move and each piece that it might take."""
    return state.cells[target_of(move)] * PLAIN_MOVES + move


@cfunc
@inline
@nogil
@exceptval(check=False)
def with_victim(move: i32, victim: i32) -> i64:
    return move | cast(i64, victim) << 32


@cfunc
@inline
@nogil
@exceptval(check=False)
def zeroes_clock(state: pointer[State], move: i32) -> bint:
    """A capture; a promotion; or a pawn's move, unless its steps could take that back."""
    if move & NULL_MOVE or captured_by(state, move) != EMPTY:
        return not move & NULL_MOVE
    rules, mover = state.rules, mover_of(state, move)
    if move >= PLAIN_MOVES or not rules.zeroes[mover]:
        return is_progress(rules, move) or (rules.zeroes[mover] and not move & CASTLING)
    rows: i32 = rules.row[target_of(move)] - rules.row[source_of(move)]
    return rows * forward(state, color_of(mover)) > 0 and not rules.retreats[kind_of(mover)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_progress(rules: pointer[RuleTable], move: i32) -> bint:
    """Whether a move is a promotion or drop that resets the clock, whichever piece makes it."""
    return promotion_of(move) != 0 or (dropped_kind(move) != 0 and rules.drops_reset_clock)


@cfunc
@inline
@nogil
@exceptval(check=False)
def drop_move(kind: i32, target: i32) -> i32:
    return plain_move(target, target) | kind << 20


@cfunc
@inline
@nogil
@exceptval(check=False)
def dropped_kind(move: i32) -> i32:
    return move >> 20 & 0x1F


@cfunc
@inline
@nogil
@exceptval(check=False)
def drop_index(move: i32) -> i32:
    """A number for each drop that `plain_move_index` gives to no other move."""
    return dropped_kind(move) * PLAIN_MOVES + move % PLAIN_MOVES


@cfunc
@inline
@nogil
@exceptval(check=False)
def mover_of(state: pointer[State], move: i32) -> i32:
    """The code of the piece that moves, or is dropped."""
    kind = dropped_kind(move)
    return piece_code(kind, state.turn) if kind else state.cells[source_of(move)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def passing_pawn(state: pointer[State], passed: i32, taker: i32) -> i32:
    """The square of the pawn that has stepped over `passed`."""
    return passed - forward(state, taker) + state.slant


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_royal(state: pointer[State], color: i32) -> bint:
    return state.royal >> color & 1 != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def royals_of(state: pointer[State], color: i32) -> Squares:
    """A side's kings, if they must be kept out of check."""
    return kings_of(state, color) if is_royal(state, color) else no_squares()


@cfunc
@inline
@nogil
@exceptval(check=False)
def alphabetic_code(rules: pointer[RuleTable], code: i32) -> i32:
    """A number below 52 that does not depend on the order in which a variant lists its pieces."""
    return piece_code((rules.letter[code] & ~PLUS | 32) - ord("a"), color_of(code))


@cfunc
@inline
@nogil
@exceptval(check=False)
def capital_letter(rules: pointer[RuleTable], code: i32) -> i32:
    """The letter of a piece's kind, as SAN has it."""
    return rules.letter[piece_code(kind_of(code), WHITE)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_promoted_kinds(rules: pointer[RuleTable]) -> bint:
    return rules.first_promoted < rules.first_guest
