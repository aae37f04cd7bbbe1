"""When the pieces alone, wherever they stand, prove that one side can never mate."""

import cython
from cython import bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    State,
    i32,
    u64,
)

if not cython.compiled:
    from kingsafe.kernel.bits import any_square, count_squares, first_square, without_lowest
    from kingsafe.kernel.encoding import kind_of, kings_of, side_squares
    from kingsafe.kernel.endings import lacks_mating_material
    from kingsafe.kernel.orthodox.attacks import role_bits, side_bits, straight_sliders


LIGHT_SQUARES = declare(u64, 0x55AA55AA55AA55AA)


@cfunc
@inline
@nogil
@exceptval(check=False)
def orthodox_lacks_material(state: pointer[State], winner: i32) -> bint:
    ours = side_bits(state, winner) & ~role_bits(state, KING)
    theirs = side_bits(state, winner ^ 1) & ~role_bits(state, KING)
    if ours & (role_bits(state, PAWN) | straight_sliders(state)):
        return False
    if ours & role_bits(state, KNIGHT):
        # A lone knight needs the king hemmed in by its own side, and a queen there could take it.
        return without_lowest(ours) == 0 and theirs & ~role_bits(state, QUEEN) == 0
    if not ours:
        return True
    # So do bishops of one shade. A rook or queen beside the king could always step in between.
    bishops = role_bits(state, BISHOP)
    one_shade: bint = bishops & LIGHT_SQUARES == 0 or bishops & ~LIGHT_SQUARES == 0
    return one_shade and theirs & (role_bits(state, PAWN) | role_bits(state, KNIGHT)) == 0


@cfunc
@nogil
@exceptval(check=False)
def lacks_material(state: pointer[State], winner: i32) -> bint:
    """With unusual pieces, only a bare king that cannot give check is certain."""
    if state.orthodox:
        return orthodox_lacks_material(state, winner)
    rules = state.rules
    ours = side_squares(state, winner)
    their_kings = kings_of(state, winner ^ 1)
    if not any_square(ours) or not any_square(their_kings) or lacks_mating_material(state):
        return True
    if count_squares(ours) > 1 or count_squares(their_kings) > 1:
        return False
    king: i32 = state.cells[first_square(ours)]
    same_kind: bint = kind_of(king) == kind_of(state.cells[first_square(their_kings)])
    if not same_kind or rules.scripted[king]:
        return False
    # Like kings attack each other at once, unless a screen, a blocked leg or a limit intervenes.
    return rules.movement[kind_of(king)].riders == 0
