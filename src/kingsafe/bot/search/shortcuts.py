"""Shallow searches that spare a deep one, or show that one move deserves a deeper one."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import (
    AT_LEAST,
    NO_SCORE,
    NULL_MOVES,
    RAZORING,
    SINGULAR_MOVES,
    STANDING_PAT,
    SURE_MATE,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    KING,
    MUST_CAPTURE,
    NO_MOVE,
    NULL_MOVE,
    PAWN,
    State,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.search.alphabeta import alpha_beta, search_moves
    from kingsafe.bot.search.frames import descend, list_frame_moves
    from kingsafe.bot.search.ordering import rank_moves
    from kingsafe.bot.search.quiescence import quiesce
    from kingsafe.bot.search.table import recalled_score
    from kingsafe.kernel.state.bits import any_square, united, without
    from kingsafe.kernel.state.encoding import role_squares, side_squares

LOST = declare(i32, -700)  # the other side has a win, so what matters is a mate that it has
WINNING = declare(i32, 2000)  # what matters then is a mate, which may begin with a quiet move
MOVES_AGAINST_ZUGZWANG = declare(i32, 10)  # with fewer, passing may be better than any of them


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_officers(state: pointer[State]) -> bint:
    """Without them zugzwang is common, and passing proves nothing."""
    humble = united(role_squares(state, PAWN), role_squares(state, KING))
    if state.rules.mechanics & MUST_CAPTURE:
        return False  # every piece may be in zugzwang
    return any_square(without(side_squares(state, state.turn), humble))


@cfunc
@nogil
@exceptval(-99999, check=False)
def cut_by_quiescence(search: pointer[Search], ply: i32, beta: i32) -> i32:
    """A score below `beta` if no capture reaches it; otherwise NO_SCORE."""
    frame = address(search.frames[ply])
    table_move = frame.best_before
    score = quiesce(search, ply, beta - 1, beta, 0)
    frame.count, frame.best_before = 0, table_move  # the full search needs this frame again
    return score if score < beta else NO_SCORE


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def cut_before_moving(
    search: pointer[Search], ply: i32, beta: i32, depth: i32, expected: i32
) -> i32:
    """A score if the position is plainly as good as `beta`, or plainly not; otherwise NO_SCORE."""
    frame = address(search.frames[ply])
    if magnitude(beta) >= SURE_MATE or magnitude(expected) >= SURE_MATE:
        return NO_SCORE
    if expected < beta:
        is_far_behind: bint = expected + 150 + 105 * depth < beta < WINNING
        is_razed: bint = search.techniques & RAZORING and depth <= 3 and is_far_behind
        return cut_by_quiescence(search, ply, beta) if is_razed else NO_SCORE
    is_far_ahead: bint = expected - 50 * depth + 35 * frame.is_improving - 10 >= beta
    if search.techniques & STANDING_PAT and depth <= 7 and is_far_ahead and beta > LOST:
        return (expected + beta) // 2
    may_pass: bint = not frame.follows_null and has_officers(address(frame.now))
    is_free: bint = may_pass and depth >= 3 and list_frame_moves(frame) >= MOVES_AGAINST_ZUGZWANG
    if search.techniques & NULL_MOVES and is_free:
        shortening: i32 = 3 + depth // 4 + min((expected - beta) // 200, 2)
        descend(search, ply, NULL_MOVE)
        search.frames[ply + 1].expects_cutoff = False
        score = -alpha_beta(search, ply + 1, -beta, 1 - beta, depth - 1 - shortening)
        if score >= beta:
            return beta if score >= SURE_MATE else score
    return NO_SCORE


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_be_singular(search: pointer[Search], ply: i32, depth: i32) -> bint:
    """Whether the table, which must know the position, has good reason to trust its move."""
    entry = address(search.frames[ply].known)
    return (
        depth >= 6
        and search.techniques & SINGULAR_MOVES
        and ply < 2 * search.root_depth
        and entry.move != NO_MOVE
        and entry.bound & AT_LEAST
        and entry.depth >= depth - 3
        and magnitude(entry.score) < SURE_MATE
    )


@cfunc
@nogil
@exceptval(-99999, check=False)
def test_other_moves(search: pointer[Search], ply: i32, alpha: i32, beta: i32, depth: i32) -> i32:
    """Extend the table's move if no other comes near it. If another beats `beta`, return that."""
    frame = address(search.frames[ply])
    known = recalled_score(address(frame.known), ply)
    near: i32 = known - depth
    other: i32 = NO_MOVE
    frame.left_out = frame.best_before
    rank_moves(search, frame)
    score = search_moves(search, ply, near - 1, near, (depth - 1) // 2, address(other))
    frame.left_out = NO_MOVE
    if score < near:
        frame.extension = 1 + (beta - alpha == 1 and score < near - 20 and ply < search.root_depth)
    elif near >= beta:
        return near
    elif known >= beta:
        frame.extension = -1
    return NO_SCORE
