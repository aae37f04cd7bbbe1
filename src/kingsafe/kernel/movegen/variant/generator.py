"""Listing the moves of a position that is not standard."""

import cython
from cython import NULL, address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.movegen.native import MoveList, Risks
from cython.cimports.kingsafe.kernel.native import i32, p_i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    BOTH_ROYAL,
    DROPS,
    GOES_ON,
    KINGSIDE,
    KNIGHT,
    MAX_MOVES,
    MUST_CAPTURE,
    NO_CHECKS,
    PLAIN_MOVES,
    QUEENSIDE,
    ROYAL_PIECES,
    Bitboards,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.general.attacks import find_risks
    from kingsafe.kernel.movegen.general.en_passant import may_step_or_take, prefer_en_passant
    from kingsafe.kernel.movegen.general.generator import emit_general, is_castling_path_clear
    from kingsafe.kernel.movegen.mechanics.blast import emit_blast
    from kingsafe.kernel.movegen.mechanics.drops import emit_drops
    from kingsafe.kernel.movegen.mechanics.must_capture import only_captures
    from kingsafe.kernel.movegen.mechanics.no_checks import checking_squares
    from kingsafe.kernel.movegen.orthodox.attacks import king_square, side_bits
    from kingsafe.kernel.movegen.orthodox.generator import (
        answers_to,
        count_orthodox,
        emit_move,
        list_orthodox,
    )
    from kingsafe.kernel.movegen.orthodox.unchecking import emit_unchecking, has_plain_checks
    from kingsafe.kernel.movegen.orthodox.unguarded import emit_unguarded, first_rank_steppers
    from kingsafe.kernel.movegen.variant.checks import variant_checkers
    from kingsafe.kernel.movegen.variant.legality import keeps_kings_right
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.state.bits import any_square, common, pop_square, toggle_square, without
    from kingsafe.kernel.state.encoding import (
        castling_move,
        has_right,
        is_royal,
        kind_of,
        occupied_squares,
        piece_code,
        right_of,
        source_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state, lift_piece, put_piece


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def emit_variant(state: pointer[State], out: p_i32) -> i32:
    """List the legal moves, or with NULL count them. A game that is over has none."""
    if rule_verdict(state) != GOES_ON:
        return 0
    return emit_playable(state, out) if out else count_playable(state)


@cfunc
@nogil
@exceptval(-1, check=False)
def count_playable(state: pointer[State]) -> i32:
    if has_plain_checks(state):
        return emit_unchecking(state, NULL)
    if not needs_sifting(state):
        return emit_unsifted(state, NULL)
    moves = declare(MoveList)
    return emit_playable(state, address(moves.moves[0]))


@cfunc
@nogil
@exceptval(-1, check=False)
def emit_playable(state: pointer[State], out: p_i32) -> i32:
    if has_plain_checks(state):
        return emit_unchecking(state, out)
    count = emit_unsifted(state, out)
    if not needs_sifting(state):
        return count
    if state.rules.mechanics & (BLAST | NO_CHECKS | ROYAL_PIECES):
        count = sift_for_kings(state, out, count)
    if may_step_or_take(state):
        count = prefer_en_passant(out, count)
    return only_captures(state, out, count) if state.rules.mechanics & MUST_CAPTURE else count


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_quick_blast(state: pointer[State]) -> bint:
    return state.on_bitboards and state.royal == BOTH_ROYAL and not first_rank_steppers(state)


@cfunc
@inline
@nogil
@exceptval(check=False)
def needs_sifting(state: pointer[State]) -> bint:
    """Whether `emit_unsifted` may give moves that are forbidden."""
    mechanics = state.rules.mechanics
    is_unguarded: bint = state.on_bitboards and not is_royal(state, state.turn)
    return (
        mechanics & (NO_CHECKS | ROYAL_PIECES) != 0
        or may_step_or_take(state)
        or (mechanics & MUST_CAPTURE != 0 and not is_unguarded)
        or (mechanics & BLAST != 0 and is_royal(state, state.turn) and not has_quick_blast(state))
    )


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def emit_unsifted(state: pointer[State], out: p_i32) -> i32:
    mechanics = state.rules.mechanics
    count: i32 = 0
    if state.on_bitboards and not is_royal(state, state.turn):
        if mechanics & MUST_CAPTURE and not mechanics & NO_CHECKS:
            count = emit_unguarded(state, out, side_bits(state, state.turn ^ 1))
            if count:
                return count
        count = emit_unguarded(state, out, ~side_bits(state, state.turn))
        count = emit_variant_castling(state, out, count)
    elif mechanics & BLAST and has_quick_blast(state):
        count = emit_variant_castling(state, out, emit_blast(state, out))
    elif mechanics & BLAST:
        unguarded = declare(State)
        copy_state(state, address(unguarded))
        unguarded.royal = 0
        count = emit_general(address(unguarded), out, MAX_MOVES + 1)
    elif state.on_bitboards and not first_rank_steppers(state):
        count = list_orthodox(state, cast(pointer[MoveList], out)) if out else count_orthodox(state)
    else:
        count = emit_general(state, out, MAX_MOVES + 1)
    if not mechanics & DROPS or not state.in_hand[state.turn]:
        return count
    safe = declare(Squares)
    find_safe_drops(state, address(safe))
    return emit_drops(state, out, count, safe)


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def emit_variant_castling(state: pointer[State], out: p_i32, count: i32) -> i32:
    for right in range(right_of(state.turn, KINGSIDE), right_of(state.turn, QUEENSIDE) + 1):
        if (
            has_right(state, right)
            and is_castling_path_clear(state, right)
            and keeps_kings_right(state, castling_move(state, right))
        ):
            count = emit_move(out, count, castling_move(state, right))
    return count


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def find_safe_drops(state: pointer[State], safe: pointer[Squares]) -> i32:
    """Set `safe` to the empty squares on which a dropped piece leaves its king out of check."""
    safe[0] = without(state.rules.floor, occupied_squares(state))
    if state.rules.mechanics & ROYAL_PIECES:
        return 0  # it depends on what is dropped, so each drop is tried later
    checkers = declare(Squares)
    is_checked: bint = variant_checkers(state, state.turn, address(checkers))
    if is_checked and state.on_bitboards:
        safe.word[0] &= answers_to(checkers.word[0], king_square(state, state.turn))
    elif is_checked or state.rules.has_hoppers or state.rules.has_scripted:
        risks = declare(Risks)
        find_risks(state, address(risks))
        if is_checked and risks.is_check:
            safe[0] = common(safe[0], risks.arriving)
        trial = declare(State)
        copy_state(state, address(trial))
        untried: Squares = safe[0]
        while any_square(untried):
            square = pop_square(address(untried))
            put_piece(address(trial), square, piece_code(KNIGHT, state.turn))
            if variant_checkers(address(trial), state.turn, address(checkers)):
                toggle_square(safe, square)
            lift_piece(address(trial), square)
    return 0


@cfunc
@nogil
@exceptval(-1, check=False)
def sift_for_kings(state: pointer[State], moves: p_i32, count: i32) -> i32:
    """Keep the moves that `keeps_kings_right`. On bitboards, most checks show at a glance."""
    checking = declare(Bitboards)
    doubtful = ~cast(u64, 0)
    at_a_glance: bint = state.on_bitboards and is_royal(state, state.turn ^ 1)
    at_a_glance &= not state.rules.mechanics & BLAST
    if at_a_glance:
        doubtful = checking_squares(state, address(checking.roles[0]))
    kept: i32 = 0
    for index in range(count):
        move = moves[index]
        moves[kept] = move
        if move >= PLAIN_MOVES or doubtful >> (source_of(move) & 63) & 1:
            kept += keeps_kings_right(state, move)
        else:
            kept += ~checking.roles[kind_of(state.cells[source_of(move)])] >> target_of(move) & 1
    return kept
