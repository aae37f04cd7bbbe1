"""Whether a position that was set up by hand could be played from."""

import cython
from cython import address, bint, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    BLAST,
    EMPTY,
    PAWN,
    WHITE,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.legality import is_in_check
    from kingsafe.kernel.movegen.orthodox.attacks import role_bits, side_bits
    from kingsafe.kernel.state.bits import (
        any_square,
        common,
        count_squares,
        has_square,
        no_squares,
        pop_square,
        with_square,
    )
    from kingsafe.kernel.state.encoding import (
        belongs_to,
        forward,
        has_promoted_kinds,
        is_royal,
        kind_of,
        kings_of,
        role_squares,
        side_squares,
    )


@cfunc
@nogil
@exceptval(check=False)
def en_passant_fits(state: pointer[State], passed: i32, slant: i32) -> bint:
    """Whether the waiting side could just have made a double step over `passed`."""
    rules = state.rules
    if not 0 < rules.row[passed] < rules.height - 1:
        return False
    if slant and not 0 < rules.col[passed] < rules.width - 1:
        return False
    origin = passed + forward(state, state.turn) - slant
    victim: i32 = state.cells[passed - forward(state, state.turn) + slant]
    return (
        belongs_to(victim, state.turn ^ 1)
        and rules.role[victim] == PAWN
        and rules.passes[state.turn ^ 1][origin] != 0
        and state.cells[passed] == EMPTY
        and state.cells[origin] == EMPTY
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def misplaced_pawns(state: pointer[State], color: i32) -> Squares:
    """Those that should have promoted, and any other piece that should have."""
    rules = state.rules
    pieces = side_squares(state, color)
    found = common(common(role_squares(state, PAWN), pieces), rules.barred_to_pawns[color])
    # A pawn could have promoted to a piece on that piece's dead end.
    while has_promoted_kinds(rules) and not rules.promotion_count[color] and any_square(pieces):
        square = pop_square(address(pieces))
        code: i32 = state.cells[square]
        has_form: bint = rules.promoted_kind[kind_of(code)] != 0 and rules.role[code] != PAWN
        if has_form and has_square(rules.dead_ends[code], square):
            found = with_square(found, square)
    return found


@cfunc
@nogil
@exceptval(check=False)
def stray_pieces(state: pointer[State]) -> Squares:
    """The pieces that stand outside their regions, where no game could have put them."""
    strays = no_squares()
    for square in range(state.rules.size):
        code: i32 = state.cells[square]
        if code != EMPTY and not has_square(state.rules.standing_room[code], square):
            strays = with_square(strays, square)
    return strays


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_playable(state: pointer[State]) -> i32:
    """A king for each side that needs one, no piece out of place, and the waiting side safe.

    A game that has ended by an explosion lacks one king.
    """
    if state.is_standard:
        barred = address(state.rules.barred_to_pawns[0])
        astray = side_bits(state, WHITE) & barred[WHITE].word[0]
        astray |= side_bits(state, BLACK) & barred[BLACK].word[0]
        return not (astray & role_bits(state, PAWN) or is_in_check(state, state.turn ^ 1))
    kings: i32 = 0
    for color in range(2):
        count = count_squares(kings_of(state, color)) if is_royal(state, color) else 1
        if count > 1 or any_square(misplaced_pawns(state, color)):
            return False
        kings += count
    if kings < (1 if state.rules.mechanics & BLAST else 2):
        return False
    if state.rules.has_regions and any_square(stray_pieces(state)):
        return False
    return not is_in_check(state, state.turn ^ 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def castling_kings(state: pointer[State], color: i32) -> Squares:
    """A side castles if this is one square. Of several kings that are not royal, one is at home."""
    kings = kings_of(state, color)
    if is_royal(state, color) or count_squares(kings) < 2:
        return kings
    return common(kings, with_square(no_squares(), state.rules.king_start[color]))
