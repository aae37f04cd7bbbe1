"""Whether a move gives check or ends the game, which saves it from being pruned."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    EMPTY,
    EXTINCTION,
    GOAL,
    GOES_ON,
    KING,
    MUST_CAPTURE,
    PAWN,
    PLAIN_MOVES,
    ROYAL_PIECES,
    State,
    Undo,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.squares import reach_of
    from kingsafe.kernel.board.exports import kernel_is_in_check, kernel_make, kernel_rule_verdict
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        diagonal_sliders,
        king_square,
        occupied_bits,
        side_bits,
        straight_sliders,
    )
    from kingsafe.kernel.state.bits import any_square, bit, common, has_square, united
    from kingsafe.kernel.state.encoding import (
        captured_by,
        kind_of,
        mover_of,
        promotion_of,
        royals_of,
        source_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state


@cfunc
@nogil
@exceptval(-1, check=False)
def checks_once_made(state: pointer[State], move: i32) -> i32:
    after = declare(State)
    undo = declare(Undo)
    copy_state(state, address(after))
    kernel_make(address(after), move, address(undo))
    is_decided: bint = state.rules.mechanics and kernel_rule_verdict(address(after)) != GOES_ON
    return is_decided or kernel_is_in_check(address(after))


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_check(state: pointer[State], move: i32) -> bint:
    """A quick test that spares making most moves. It misses a check that is only uncovered."""
    rules = state.rules
    target = target_of(move)
    if rules.mechanics & (ROYAL_PIECES | MUST_CAPTURE) or rules.has_scripted or promotion_of(move):
        return True
    if rules.mechanics & GOAL and has_square(rules.goal[state.turn], target):
        return True
    if rules.mechanics & (BLAST | EXTINCTION) and captured_by(state, move) != EMPTY:
        return True
    place: i32 = mover_of(state, move) * rules.size + target
    in_sight = united(rules.leaps[place].captures, rules.sights[place])
    return any_square(common(in_sight, royals_of(state, state.turn ^ 1)))


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def gives_check(state: pointer[State], move: i32) -> i32:
    if not state.is_standard:
        return may_check(state, move) and checks_once_made(state, move)
    if move >= PLAIN_MOVES:
        return checks_once_made(state, move)
    king = king_square(state, state.turn ^ 1)
    source = source_of(move)
    sliders = (
        straight_sliders(state)
        if TABLES.at[king].straight & bit(source)
        else diagonal_sliders(state)
    )
    if TABLES.line[king][source] & sliders & side_bits(state, state.turn) & ~bit(source):
        return checks_once_made(state, move)  # it may uncover one
    role = kind_of(state.cells[source])
    if role == PAWN:
        return TABLES.at[target_of(move)].pawn[state.turn] & bit(king) != 0
    return role != KING and reach_of(role, king, occupied_bits(state)) & bit(target_of(move)) != 0
