"""Whether a move gives check or ends the game, which saves it from being pruned."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import Frame
from cython.cimports.kingsafe.kernel.native import i32, lsb
from cython.cimports.kingsafe.kernel.state.native import (
    BISHOP,
    BLAST,
    EMPTY,
    EXTINCTION,
    GOAL,
    GOES_ON,
    KING,
    KNIGHT,
    MUST_CAPTURE,
    PAWN,
    PLAIN_MOVES,
    QUEEN,
    ROOK,
    ROYAL_PIECES,
    State,
    Undo,
)

if not cython.compiled:
    from kingsafe.kernel.board.exports import kernel_is_in_check, kernel_make, kernel_rule_verdict
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        bishop_attacks,
        diagonal_sliders,
        king_square,
        occupied_bits,
        rook_attacks,
        side_bits,
        straight_sliders,
    )
    from kingsafe.kernel.state.bits import (
        any_square,
        bit,
        common,
        has_square,
        united,
        without_lowest,
    )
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
@nogil
@exceptval(check=False)
def find_checking_squares(frame: pointer[Frame]) -> void:
    state = address(frame.now)
    king = king_square(state, state.turn ^ 1)
    straight = rook_attacks(king, occupied_bits(state))
    diagonal = bishop_attacks(king, occupied_bits(state))
    frame.checking[PAWN] = TABLES.at[king].pawn[state.turn ^ 1]
    frame.checking[KNIGHT] = TABLES.at[king].knight
    frame.checking[BISHOP], frame.checking[ROOK] = diagonal, straight
    frame.checking[QUEEN], frame.checking[KING] = straight | diagonal, 0
    frame.uncovering = 0
    snipers = side_bits(state, state.turn) & (
        TABLES.at[king].straight & straight_sliders(state)
        | TABLES.at[king].diagonal & diagonal_sliders(state)
    )
    while snipers:
        frame.uncovering |= TABLES.between[king][lsb(snipers)] & (straight | diagonal)
        snipers = without_lowest(snipers)
    frame.knows_checks = True


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def gives_check(frame: pointer[Frame], move: i32) -> i32:
    state = address(frame.now)
    if not state.is_standard:
        return may_check(state, move) and checks_once_made(state, move)
    if not frame.knows_checks:
        find_checking_squares(frame)
    source = source_of(move)
    if move >= PLAIN_MOVES or frame.uncovering & bit(source):
        return checks_once_made(state, move)
    return frame.checking[kind_of(state.cells[source])] & bit(target_of(move)) != 0
