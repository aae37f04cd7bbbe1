"""What a move wins or loses once all the captures on its square are played out."""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, lsb, p_i32
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    CASTLING,
    KING,
    MUST_CAPTURE,
    PAWN,
    WHITE,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.general.attacks import general_attackers
    from kingsafe.kernel.movegen.orthodox.attacks import (
        occupied_bits,
        orthodox_attackers,
        role_bits,
    )
    from kingsafe.kernel.state.bits import any_square, bit, common, pop_square
    from kingsafe.kernel.state.encoding import (
        captured_by,
        color_of,
        dropped_kind,
        is_royal,
        mover_of,
        occupied_squares,
        piece_code,
        promotion_of,
        source_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state, lift_piece


@cfunc
@inline
@nogil
@exceptval(check=False)
def material_gain(state: pointer[State], values: p_i32, move: i32) -> i32:
    gain: i32 = values[captured_by(state, move)]
    if gain and state.rules.mechanics & BLAST:
        return gain + blast_gain(state, values, move)
    if promotion_of(move):
        gain += values[piece_code(promotion_of(move), WHITE)] - values[state.cells[source_of(move)]]
    return gain


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def gains_at_least(state: pointer[State], values: p_i32, move: i32, wanted: i32) -> i32:
    if move & CASTLING:
        return wanted <= 0
    surplus: i32 = material_gain(state, values, move) - wanted
    mover = mover_of(state, move)
    if state.rules.mechanics & (BLAST | MUST_CAPTURE):
        return surplus >= 0 or state.rules.mechanics & MUST_CAPTURE != 0  # nothing is recaptured
    at_stake: i32 = values[piece_code(promotion_of(move), WHITE) if promotion_of(move) else mover]
    if surplus < 0 or surplus >= at_stake or (state.rules.role[mover] == KING and state.royal):
        return surplus >= 0
    if state.on_bitboards:
        return survives_exchange(state, values, move, at_stake - surplus)
    return survives_general_exchange(state, values, move, at_stake - surplus)


@cfunc
@nogil
@exceptval(-1, check=False)
def survives_general_exchange(state: pointer[State], values: p_i32, move: i32, balance: i32) -> i32:
    """The same for any pieces. Each captor is lifted off a copy, which may uncover or unscreen."""
    trial = declare(State)
    attackers = declare(Squares)
    copy_state(state, address(trial))
    if not dropped_kind(move):
        lift_piece(address(trial), source_of(move))
    target = target_of(move)
    side: i32 = state.turn ^ 1
    verdict: bint = True
    while general_attackers(address(trial), target, side, address(attackers)):
        cheapest = pop_square(address(attackers))
        while any_square(attackers):
            other = pop_square(address(attackers))
            if values[trial.cells[other]] < values[trial.cells[cheapest]]:
                cheapest = other
        code = lift_piece(address(trial), cheapest)
        side ^= 1
        if state.rules.role[code] == KING and is_royal(state, color_of(code)):
            return verdict == general_attackers(address(trial), target, side, address(attackers))
        verdict = not verdict
        balance = values[code] - balance
        if balance < cast(i32, verdict):
            break
    return verdict


@cfunc
@nogil
@exceptval(check=False)
def survives_exchange(state: pointer[State], values: p_i32, move: i32, balance: i32) -> bint:
    """`balance` is by how much the next capture would turn the verdict. Pins are ignored."""
    target = target_of(move)
    occupied = occupied_bits(state) ^ bit(source_of(move))
    side: i32 = state.turn
    verdict: bint = True
    while True:
        side ^= 1
        attackers = orthodox_attackers(state, target, side, occupied) & occupied
        if not attackers:
            return verdict
        role: i32 = PAWN
        while not attackers & role_bits(state, role):
            role += 1
        occupied ^= bit(lsb(attackers & role_bits(state, role)))
        if role == KING and orthodox_attackers(state, target, side ^ 1, occupied) & occupied:
            return verdict
        verdict = not verdict
        balance = values[piece_code(role, WHITE)] - balance
        if role == KING or balance < cast(i32, verdict):
            return verdict


@cfunc
@nogil
@exceptval(check=False)
def blast_gain(state: pointer[State], values: p_i32, move: i32) -> i32:
    """What explodes beside the victim, the captor included."""
    gain: i32 = -values[state.cells[source_of(move)]]
    beside = common(state.rules.beside[target_of(move)], occupied_squares(state))
    while any_square(beside):
        square = pop_square(address(beside))
        code: i32 = state.cells[square]
        if square != source_of(move) and state.rules.role[code] != PAWN:
            gain += -values[code] if color_of(code) == state.turn else values[code]
    return gain
