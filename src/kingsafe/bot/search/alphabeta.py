"""Principal variation search. Scores are for the side to move, in hundredths of a pawn."""

import cython
from cython import NULL, address, bint, cfunc, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    INFINITE,
    MATE,
    MAX_PLY,
    NEEDLESS_RANK,
    NO_SCORE,
    SURE_MATE,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32, i64, p_i32
from cython.cimports.kingsafe.kernel.state.native import (
    NO_MOVE,
)

if not cython.compiled:
    from kingsafe.bot.search.frames import (
        adjusted,
        descend,
        extend_line,
        final_score,
        is_clock_far_off,
        is_decided_by_rule,
        judge,
        key_at,
        list_frame_moves,
        must_stop,
        settled_score,
    )
    from kingsafe.bot.search.history import (
        learn_from_cutoff,
        learn_from_failure,
        learn_from_gain,
    )
    from kingsafe.bot.search.mistakes import overlooks
    from kingsafe.bot.search.ordering import next_move, rank_moves
    from kingsafe.bot.search.probing import tablebase_score
    from kingsafe.bot.search.quiescence import quiesce
    from kingsafe.bot.search.selectivity import (
        extension_for,
        is_late,
        is_not_worth_trying,
        reduction_for,
    )
    from kingsafe.bot.search.shortcuts import (
        cut_before_moving,
        may_be_singular,
        test_other_moves,
    )
    from kingsafe.bot.search.table import mate_shift, recall, recalled_score, remember, settles


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def search_child(
    search: pointer[Search],
    ply: i32,
    alpha: i32,
    beta: i32,
    depth: i32,
    reduction: i32,
    is_first: bint,
) -> i32:
    """A later move is first only tested against `alpha`, and searched in full if it passes."""
    child = address(search.frames[ply + 1])
    is_principal: bint = beta - alpha > 1
    score: i32 = alpha + 1
    if reduction:
        child.expects_cutoff = True
        score = -alpha_beta(search, ply + 1, -alpha - 1, -alpha, depth - reduction)
    if score > alpha and not (is_first and is_principal):
        child.expects_cutoff = not search.frames[ply].expects_cutoff
        score = -alpha_beta(search, ply + 1, -alpha - 1, -alpha, depth)
    if is_principal and (is_first or score > alpha):
        child.expects_cutoff = False
        score = -alpha_beta(search, ply + 1, -beta, -alpha, depth)
    return score


@cfunc
@nogil
@exceptval(-99999, check=False)
def search_moves(
    search: pointer[Search], ply: i32, alpha: i32, beta: i32, depth: i32, best_move: p_i32
) -> i32:
    """The best score among a frame's ranked moves. `best_move` is set if one beats `alpha`."""
    frame = address(search.frames[ply])
    is_principal: bint = beta - alpha > 1
    best: i32 = -INFINITE
    tried: i32 = 0
    for index in range(frame.count):
        # The order of late moves matters less than the time that sorting them would take.
        is_sorted: bint = ply == 0 or not is_late(frame, index, depth)
        move = next_move(search, frame, index) if is_sorted else frame.moves[index]
        if move == frame.left_out:
            frame.ranks[index] = 0
            continue
        may_skip: bint = ply > 0 and best > -SURE_MATE
        if (frame.ranks[index] == NEEDLESS_RANK and best > -SURE_MATE) or (
            may_skip
            and (
                overlooks(search, frame, move)
                or is_not_worth_trying(search, frame, index, tried, alpha, depth)
            )
        ):
            frame.ranks[index] = 0  # not tried, so not to be blamed
            continue
        nodes_before: i64 = search.nodes
        descend(search, ply, move)
        extension = extension_for(search, ply, depth)
        reduction = reduction_for(search, ply, index, depth, is_principal)
        frame.ranks[index] = 1
        tried += 1
        score = search_child(search, ply, alpha, beta, depth - 1 + extension, reduction, index == 0)
        if search.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha = score
            best_move[0] = move
            if is_principal:
                extend_line(search, ply, move)
            if ply == 0:
                search.root_score = score
                search.nodes_on_best = search.nodes - nodes_before
            if score >= beta:
                learn_from_cutoff(search, frame, index, depth)
                break
    return best


@cfunc
@inline
@nogil
@exceptval(check=False)
def size_up(search: pointer[Search], ply: i32, worth: i32) -> void:
    frame = address(search.frames[ply])
    frame.standing = NO_SCORE if frame.in_check else adjusted(search, address(frame.now), worth)
    earlier: i32 = search.frames[ply - 2].standing if ply >= 2 else NO_SCORE
    frame.is_improving = not frame.in_check and (earlier == NO_SCORE or frame.standing > earlier)
    learn_from_gain(search, ply)
    search.frames[ply + 1].killers[0] = search.frames[ply + 1].killers[1] = NO_MOVE


@cfunc
@inline
@nogil
@exceptval(check=False)
def conclude(
    search: pointer[Search], ply: i32, move: i32, score: i32, worth: i32, depth: i32, beta: i32
) -> void:
    bound: i32 = AT_LEAST if score >= beta else AT_MOST if move == NO_MOVE else EXACT
    remember(
        address(search.table),
        key_at(search, ply),
        move,
        score + mate_shift(score, ply),
        worth,
        depth,
        bound,
    )
    if bound == AT_MOST:
        learn_from_failure(search, ply, depth)


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def alpha_beta(search: pointer[Search], ply: i32, alpha: i32, beta: i32, depth: i32) -> i32:
    """A win or loss in the endgame tables is only a bound, since there may be a mate in sight."""
    known = tablebase_score(search, ply)
    if known == NO_SCORE:
        return search_position(search, ply, alpha, beta, depth)
    if SURE_MATE <= known < beta:
        return max(known, search_position(search, ply, max(alpha, known), beta, depth))
    if alpha < known <= -SURE_MATE:
        return min(known, search_position(search, ply, alpha, min(beta, known), depth))
    search.frames[ply].line_length = 0
    return 0 if must_stop(search, address(search.frames[ply].now)) else known


@cfunc
@nogil
@exceptval(-99999, check=False)
def search_position(search: pointer[Search], ply: i32, alpha: i32, beta: i32, depth: i32) -> i32:
    frame = address(search.frames[ply])
    state = address(frame.now)
    frame.line_length = frame.count = 0
    if depth <= 0 or ply >= MAX_PLY - 2:
        return quiesce(search, ply, alpha, beta, 0)
    if must_stop(search, state):
        return 0
    if is_decided_by_rule(state):
        return final_score(state, ply)
    settled = settled_score(search, ply)
    if settled != NO_SCORE:
        return settled
    is_principal: bint = beta - alpha > 1
    if (
        ply - MATE >= beta or MATE - ply - (not state.rules.wins_without_moves) <= alpha
    ):  # a quicker mate is known already
        return beta if ply - MATE >= beta else alpha

    entry = recall(address(search.table), key_at(search, ply), address(frame.known))
    is_trusted: bint = not is_principal and is_clock_far_off(state)
    if entry and is_trusted and entry.depth >= depth and settles(entry, ply, beta):
        return recalled_score(entry, ply)
    frame.best_before = entry.move if entry else NO_MOVE
    worth: i32 = NO_SCORE if frame.in_check else judge(search, ply, entry)
    size_up(search, ply, worth)

    score: i32 = NO_SCORE
    if not is_principal and not frame.in_check:
        is_known_better: bint = entry != NULL and settles(entry, ply, frame.standing)
        expected: i32 = recalled_score(entry, ply) if is_known_better else frame.standing
        score = cut_before_moving(search, ply, beta, depth, expected)
    if score != NO_SCORE or search.is_stopped:
        return 0 if search.is_stopped else score
    if frame.count == 0 and list_frame_moves(frame) == 0:
        return final_score(state, ply)
    if frame.best_before == NO_MOVE and depth >= 3 and (is_principal or frame.expects_cutoff):
        depth -= 1  # a quick look first, to find a move to try first next time
    frame.extension = 0
    if entry and may_be_singular(search, ply, depth):
        score = test_other_moves(search, ply, alpha, beta, depth)
        if score != NO_SCORE or search.is_stopped:
            return 0 if search.is_stopped else score

    rank_moves(search, frame)
    best_move: i32 = NO_MOVE
    score = search_moves(search, ply, alpha, beta, depth, address(best_move))
    if not search.is_stopped:
        conclude(search, ply, best_move, score, worth, depth, beta)
    return score
