"""Principal variation search. Scores are for the side to move, in hundredths of a pawn."""

import cython
from cython import NULL, address, bint, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    EXCHANGE_PRUNING,
    INFINITE,
    LATE_MOVE_REDUCTIONS,
    MATE,
    MAX_PLY,
    NO_SCORE,
    NULL_MOVES,
    QUIET_MOVE_PRUNING,
    STANDING_PAT,
    SURE_MATE,
    Search,
)
from cython.cimports.kingsafe.kernel.native import KING, NO_MOVE, NULL_MOVE, PAWN, State, i32, p_i32

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.search.exchanges import gains_at_least
    from kingsafe.bot.search.frames import (
        descend,
        extend_line,
        faded,
        is_drawn,
        judge,
        key_at,
        list_frame_moves,
        must_stop,
    )
    from kingsafe.bot.search.mistakes import overlooks
    from kingsafe.bot.search.ordering import (
        HISTORY_LIMIT,
        KILLER_RANK,
        is_tactical,
        learn_from_cutoff,
        may_give_check,
        next_move,
        rank_moves,
    )
    from kingsafe.bot.search.quiescence import quiesce
    from kingsafe.bot.search.table import mate_shift, recall, recalled_score, remember, settles
    from kingsafe.kernel.bits import any_square, united, without
    from kingsafe.kernel.encoding import role_squares, side_squares


@cfunc
@inline
@nogil
@exceptval(check=False)
def first_late_move(depth: i32, is_improving: bint) -> i32:
    return (4 + depth * depth) * (1 + is_improving) // 2 + 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_officers(state: pointer[State]) -> bint:
    """Without them zugzwang is common, and passing proves nothing."""
    humble = united(role_squares(state, PAWN), role_squares(state, KING))
    return any_square(without(side_squares(state, state.turn), humble))


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def cut_before_moving(
    search: pointer[Search], ply: i32, beta: i32, depth: i32, expected: i32, is_improving: bint
) -> i32:
    """A score of at least `beta` if the position is plainly that good; otherwise NO_SCORE."""
    frame = address(search.frames[ply])
    if expected < beta or magnitude(beta) >= SURE_MATE or magnitude(expected) >= SURE_MATE:
        return NO_SCORE
    is_far_ahead: bint = expected - 80 * (depth - is_improving) - 20 >= beta
    if search.techniques & STANDING_PAT and depth <= 6 and is_far_ahead:
        return (expected + beta) // 2
    may_pass: bint = not frame.follows_null and has_officers(address(frame.now))
    if search.techniques & NULL_MOVES and depth >= 3 and may_pass:
        shortening: i32 = 3 + depth // 4 + min((expected - beta) // 200, 2)
        descend(search, ply, NULL_MOVE)
        score = -alpha_beta(search, ply + 1, -beta, 1 - beta, depth - 1 - shortening)
        if score >= beta:
            return beta if score >= SURE_MATE else score
    return NO_SCORE


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_not_worth_trying(
    search: pointer[Search], ply: i32, index: i32, alpha: i32, depth: i32, is_improving: bint
) -> i32:
    """Whether a move that gives no check can be left out, near the leaves."""
    frame = address(search.frames[ply])
    move = frame.moves[index]
    is_quiet: bint = not is_tactical(address(frame.now), move)
    is_late: bint = index >= first_late_move(depth, is_improving)
    is_futile: bint = frame.standing + 90 + 90 * depth <= alpha
    may_prune: bint = search.techniques & QUIET_MOVE_PRUNING and is_quiet and not frame.in_check
    if may_prune and depth <= 7 and (is_late or is_futile):
        return True
    if not search.techniques & EXCHANGE_PRUNING or depth > 7:
        return False
    bearable: i32 = 30 * depth * depth if is_quiet else 100 * depth
    return not gains_at_least(
        address(frame.now), address(search.estimates.value[0]), move, -bearable
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def reduction_for(
    search: pointer[Search],
    ply: i32,
    index: i32,
    depth: i32,
    is_principal: bint,
    is_improving: bint,
) -> i32:
    """How much shallower a late move is first searched. The move has been made."""
    frame = address(search.frames[ply])
    rank = frame.ranks[index]
    if (
        not search.techniques & LATE_MOVE_REDUCTIONS
        or depth < 3
        or index < 2
        or rank > KILLER_RANK + 1
    ):
        return 0
    plies: i32 = search.reductions[min(depth, 63)][min(index, 63)]
    plies += 1 - cast(i32, is_improving) - cast(i32, is_principal) - search.frames[ply + 1].in_check
    if magnitude(rank) > 2 * HISTORY_LIMIT:
        plies -= 1  # a killer, or a capture
    else:
        plies -= rank // 8192
    return max(0, min(plies, depth - 2))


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
    score: i32 = alpha + 1
    if reduction:
        score = -alpha_beta(search, ply + 1, -alpha - 1, -alpha, depth - reduction)
    if score > alpha and not is_first:
        score = -alpha_beta(search, ply + 1, -alpha - 1, -alpha, depth)
    if is_first or alpha < score < beta:
        score = -alpha_beta(search, ply + 1, -beta, -alpha, depth)
    return score


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def search_moves(
    search: pointer[Search],
    ply: i32,
    alpha: i32,
    beta: i32,
    depth: i32,
    is_improving: bint,
    best_move: p_i32,
) -> i32:
    """The best score among a frame's ranked moves. `best_move` is set if one beats `alpha`."""
    frame = address(search.frames[ply])
    is_principal: bint = beta - alpha > 1
    best: i32 = -INFINITE
    for index in range(frame.count):
        # The order of late moves matters less than the time that sorting them would take.
        is_sorted: bint = ply == 0 or index < first_late_move(depth, is_improving)
        move = next_move(search, frame, index) if is_sorted else frame.moves[index]
        may_skip: bint = ply > 0 and best > -SURE_MATE
        if may_skip and (
            overlooks(search, frame, move)
            or (
                not may_give_check(address(frame.now), move)
                and is_not_worth_trying(search, ply, index, alpha, depth, is_improving)
            )
        ):
            frame.ranks[index] = 0  # not tried, so not to be blamed
            continue
        gives_check = descend(search, ply, move)
        reduction = reduction_for(search, ply, index, depth, is_principal, is_improving)
        frame.ranks[index] = 1
        remaining: i32 = depth if gives_check and ply < 3 * depth + 8 else depth - 1
        score = search_child(search, ply, alpha, beta, remaining, reduction, index == 0)
        if search.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha = score
            best_move[0] = move
            if is_principal:
                extend_line(search, ply, move)
            if score >= beta:
                if not is_tactical(address(frame.now), move):
                    learn_from_cutoff(search, frame, index, depth)
                break
    return best


@cfunc
@nogil
@exceptval(-99999, check=False)
def alpha_beta(search: pointer[Search], ply: i32, alpha: i32, beta: i32, depth: i32) -> i32:
    frame = address(search.frames[ply])
    state = address(frame.now)
    frame.line_length = 0
    if depth <= 0 or ply >= MAX_PLY - 2:
        return quiesce(search, ply, alpha, beta, 0)
    if must_stop(search, state) or is_drawn(search, ply):
        return 0
    is_principal: bint = beta - alpha > 1
    if ply - MATE >= beta or MATE - ply - 1 <= alpha:  # a quicker mate is known already
        return beta if ply - MATE >= beta else alpha

    key = key_at(search, ply)
    entry = recall(address(search.table), key)
    is_trusted: bint = not is_principal and state.halfmove_clock < 90
    if entry and is_trusted and entry.depth >= depth and settles(entry, ply, beta):
        return recalled_score(entry, ply)
    best_before: i32 = entry.move if entry else NO_MOVE
    worth: i32 = NO_SCORE if frame.in_check else judge(search, ply, entry)
    frame.standing = NO_SCORE if frame.in_check else faded(worth, state)
    earlier: i32 = search.frames[ply - 2].standing if ply >= 2 else NO_SCORE
    is_improving: bint = not frame.in_check and (earlier == NO_SCORE or frame.standing > earlier)
    search.frames[ply + 1].killers[0] = search.frames[ply + 1].killers[1] = NO_MOVE

    if not is_principal and not frame.in_check:
        is_known_better: bint = entry != NULL and settles(entry, ply, frame.standing)
        expected: i32 = recalled_score(entry, ply) if is_known_better else frame.standing
        score = cut_before_moving(search, ply, beta, depth, expected, is_improving)
        if score != NO_SCORE or search.is_stopped:
            return 0 if search.is_stopped else score
    if list_frame_moves(frame) == 0:
        return ply - MATE if frame.in_check else 0
    if best_before == NO_MOVE and depth >= 4:
        depth -= 1  # a quick look first, to find a move to try first next time

    rank_moves(search, frame, best_before)
    best_move: i32 = NO_MOVE
    best = search_moves(search, ply, alpha, beta, depth, is_improving, address(best_move))
    if not search.is_stopped:
        bound: i32 = AT_LEAST if best >= beta else AT_MOST if best_move == NO_MOVE else EXACT
        remember(
            address(search.table), key, best_move, best + mate_shift(best, ply), worth, depth, bound
        )
    return best
