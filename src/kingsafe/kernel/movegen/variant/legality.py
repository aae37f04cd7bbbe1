"""Testing one move in a position that is not standard."""

import cython
from cython import NULL, address, bint, cfunc, declare, exceptval, nogil, pointer
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    CASTLING,
    EMPTY,
    GOES_ON,
    MUST_CAPTURE,
    NO_CHECKS,
    PLAIN_MOVES,
    Squares,
    State,
    Undo,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.general.generator import general_can_castle
    from kingsafe.kernel.movegen.mechanics.blast import blast_allows_crossing, is_blown_up
    from kingsafe.kernel.movegen.mechanics.drop_checks import is_forbidden_drop
    from kingsafe.kernel.movegen.mechanics.royal_pieces import castles_through_check
    from kingsafe.kernel.movegen.orthodox.attacks import side_bits
    from kingsafe.kernel.movegen.orthodox.safety import orthodox_is_safe
    from kingsafe.kernel.movegen.orthodox.unguarded import emit_unguarded
    from kingsafe.kernel.movegen.variant.checks import variant_checkers
    from kingsafe.kernel.movegen.variant.generator import emit_playable, needs_sifting
    from kingsafe.kernel.movegen.variant.making import make_variant
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.state.encoding import (
        captured_by,
        castling_wing,
        dropped_kind,
        is_royal,
        right_of,
    )
    from kingsafe.kernel.state.making import copy_state


@cfunc
@nogil
@exceptval(-1, check=False)
def leaves_kings_right(state: pointer[State], move: i32) -> i32:
    """Whether a pseudo-legal move keeps its own king safe, and gives no forbidden check."""
    mechanics = state.rules.mechanics
    if state.on_bitboards and move < PLAIN_MOVES and not mechanics & (BLAST | NO_CHECKS):
        return not is_royal(state, state.turn) or orthodox_is_safe(state, move)
    trial = declare(State)
    undo = declare(Undo)
    checkers = declare(Squares)
    copy_state(state, address(trial))
    make_variant(address(trial), move, address(undo))
    if mechanics & BLAST and is_blown_up(address(trial), state.turn):
        return False
    if variant_checkers(address(trial), state.turn, address(checkers)):
        return False
    return not (
        mechanics & NO_CHECKS and variant_checkers(address(trial), trial.turn, address(checkers))
    )


@cfunc
@nogil
@exceptval(-1, check=False)
def keeps_kings_right(state: pointer[State], move: i32) -> i32:
    """The same for any move, castling included, whose path is clear."""
    if move & CASTLING and is_royal(state, state.turn):
        right = right_of(state.turn, castling_wing(move))
        is_blast: bint = state.rules.mechanics & BLAST != 0
        if not (
            blast_allows_crossing(state, right) if is_blast else general_can_castle(state, right)
        ):
            return False
    elif move & CASTLING and castles_through_check(
        state, right_of(state.turn, castling_wing(move))
    ):
        return False
    return leaves_kings_right(state, move)


@cfunc
@nogil
@exceptval(-1, check=False)
def variant_allows(state: pointer[State], move: i32) -> i32:
    """Whether a pseudo-legal move of the side to move is legal."""
    if rule_verdict(state) != GOES_ON or not keeps_kings_right(state, move):
        return False
    if state.rules.wary_drops >> dropped_kind(move) & 1 and is_forbidden_drop(state, move):
        return False
    if not state.rules.mechanics & MUST_CAPTURE or captured_by(state, move) != EMPTY:
        return True
    if state.on_bitboards and not is_royal(state, state.turn) and not needs_sifting(state):
        return not emit_unguarded(state, NULL, side_bits(state, state.turn ^ 1))
    moves = declare(MoveList)
    emit_playable(state, address(moves.moves[0]))
    return captured_by(state, moves.moves[0]) == EMPTY
