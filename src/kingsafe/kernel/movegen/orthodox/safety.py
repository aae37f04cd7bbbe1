"""Whether one orthodox move is possible and safe, without generating the others."""

import cython
from cython import address, bint, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, lsb, u64
from cython.cimports.kingsafe.kernel.state.native import EN_PASSANT, PAWN, State

if not cython.compiled:
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        diagonal_sliders,
        is_attacked,
        king_square,
        leapers_at,
        occupied_bits,
        pawn_steps,
        role_bits,
        side_bits,
        straight_sliders,
    )
    from kingsafe.kernel.state.bits import all_if, bit, without_lowest
    from kingsafe.kernel.state.encoding import color_of, kind_of, source_of, target_of


@cfunc
@inline
@nogil
@exceptval(check=False)
def en_passant_takers(state: pointer[State]) -> u64:
    """The pawns that attack the en passant square, which must be set."""
    ours = role_bits(state, PAWN) & side_bits(state, state.turn)
    return TABLES.at[state.en_passant].pawn[state.turn ^ 1] & ours


@cfunc
@inline
@nogil
@exceptval(check=False)
def orthodox_reaches(state: pointer[State], source: i32, target: i32) -> bint:
    """Whether the piece on `source` can go to `target`, king safety and en passant aside."""
    code: i32 = state.cells[source]
    occupied = occupied_bits(state)
    # A pawn captures exactly when it leaves its file.
    pawn_may_land = occupied ^ all_if((source ^ target) & 7 == 0)
    targets = TABLES.reach[code][source] & (pawn_may_land | all_if(kind_of(code) != PAWN))
    missed = bit(target) & (~targets | side_bits(state, color_of(code)))
    return (missed | TABLES.between[source][target] & occupied) == 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def orthodox_is_safe(state: pointer[State], move: i32) -> bint:
    """Whether the mover's king is unattacked after a pseudo-legal move other than castling."""
    source = source_of(move)
    target = target_of(move)
    king = king_square(state, state.turn)
    taken = pawn_steps(bit(target), state.turn ^ 1) if move & EN_PASSANT else bit(target)
    occupied = (occupied_bits(state) & ~bit(source) & ~taken) | bit(target)
    guarded = target if source == king else king
    outlook, theirs = address(TABLES.at[guarded]), side_bits(state, state.turn ^ 1) & ~taken
    snipers = theirs & (
        outlook.straight & straight_sliders(state) | outlook.diagonal & diagonal_sliders(state)
    )
    exposed = theirs & leapers_at(state, outlook, state.turn ^ 1)
    while True:  # once even for no sniper, since more than one is rare
        shields = TABLES.between[guarded][lsb(snipers | bit(63))] & occupied
        exposed |= snipers & all_if(shields == 0)
        snipers = without_lowest(snipers)
        if not snipers:
            return exposed == 0


@cfunc
@nogil
@exceptval(check=False)
def orthodox_can_castle(state: pointer[State], right: i32, known_safe: u64) -> bint:
    """Whether the side to move can use a castling right that it holds."""
    king: i32 = state.king_home[state.turn]
    rook: i32 = state.rook_home[right]
    king_end: i32 = state.rules.king_end[right]
    rook_end: i32 = state.rules.rook_end[right]
    others = occupied_bits(state) ^ bit(king) ^ bit(rook)
    crossed = TABLES.between[king][king_end] | bit(king)
    if others & (crossed | bit(king_end) | TABLES.between[rook][rook_end] | bit(rook_end)):
        return False
    crossed &= ~known_safe
    while crossed:
        if is_attacked(state, lsb(crossed), state.turn ^ 1, occupied_bits(state)):
            return False
        crossed = without_lowest(crossed)
    # In Chess960 the rook may have been the only shield of the king's last square.
    return not is_attacked(state, king_end, state.turn ^ 1, others | bit(rook_end))
