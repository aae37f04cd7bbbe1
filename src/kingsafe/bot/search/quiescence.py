"""Playing out captures, so that no position is judged in the middle of an exchange."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import (
    AT_LEAST,
    AT_MOST,
    MATE,
    MAX_PLY,
    NEEDLESS_RANK,
    NO_SCORE,
    SHORT_FORCED_LINES,
    SURE_MATE,
    Frame,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    MUST_CAPTURE,
    NO_MOVE,
    PAWN,
)

if not cython.compiled:
    from kingsafe.bot.search.checks import gives_check
    from kingsafe.bot.search.exchanges import gains_at_least, material_gain
    from kingsafe.bot.search.frames import (
        adjusted,
        descend,
        final_score,
        is_decided_by_rule,
        judge,
        key_at,
        list_frame_moves,
        must_stop,
        settled_score,
    )
    from kingsafe.bot.search.history import is_tactical
    from kingsafe.bot.search.mistakes import overlooks
    from kingsafe.bot.search.ordering import bring_forward, gather_tactical_moves, rank_moves
    from kingsafe.bot.search.table import mate_shift, recall, recalled_score, remember, settles
    from kingsafe.kernel.state.encoding import captured_by, source_of, target_of


HOPELESS_MARGIN = declare(i32, 250)
ONLY_RECAPTURES_FROM = declare(i32, 8)  # or a board full of queens would never settle
ONE_FORCED_CAPTURE_FROM = declare(i32, 3)  # unless it loses: forced captures branch for long
PIECE_PROMOTIONS_UNTIL = declare(i32, 2)  # a piece in the zone can promote with any of its moves


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def keep_tactical_moves(frame: pointer[Frame], extra_plies: i32) -> i32:
    state = address(frame.now)
    candidates = frame.count if frame.follows_null else gather_tactical_moves(frame)
    kept: i32 = 0
    for index in range(candidates):
        move = frame.moves[index]
        is_wanted: bint = is_tactical(state, move)
        if state.rules.has_arrival_rules and extra_plies >= PIECE_PROMOTIONS_UNTIL:
            is_wanted = captured_by(state, move) != EMPTY or (
                is_wanted and state.rules.role[state.cells[source_of(move)]] == PAWN
            )
        if frame.follows_null:  # or passing would never notice a threat of mate
            is_wanted |= gives_check(frame, move)
        if extra_plies >= ONLY_RECAPTURES_FROM:
            is_wanted &= target_of(move) == frame.last_target
        frame.moves[kept] = move
        kept += is_wanted
    frame.count = kept
    return kept


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_hopeless(
    search: pointer[Search], frame: pointer[Frame], move: i32, deficit: i32, extra_plies: i32
) -> i32:
    state = address(frame.now)
    if state.rules.mechanics & MUST_CAPTURE:
        is_short: bint = search.techniques & SHORT_FORCED_LINES
        return extra_plies >= (ONE_FORCED_CAPTURE_FROM if is_short else ONLY_RECAPTURES_FROM)
    values = address(search.estimates.stake[0])
    gain = material_gain(state, values, move)
    if frame.in_check and gain == 0:
        return True
    if not frame.in_check and gain + HOPELESS_MARGIN <= deficit and not gives_check(frame, move):
        return True
    if gains_at_least(state, values, move, -50):
        return False
    # With unusual pieces exchanges are guessed at, and a mate beside the king looks like a loss.
    return state.is_standard or extra_plies > 0 or not gives_check(frame, move)


@cfunc
@nogil
@exceptval(-99999, check=False)
def quiesce(search: pointer[Search], ply: i32, alpha: i32, beta: i32, extra_plies: i32) -> i32:
    frame = address(search.frames[ply])
    state = address(frame.now)
    if must_stop(search, state):
        return 0
    if is_decided_by_rule(state):
        return final_score(state, ply)
    settled = settled_score(search, ply)
    if settled != NO_SCORE:
        return settled
    key = key_at(search, ply)
    entry = recall(address(search.table), key, address(frame.known))
    if entry and beta - alpha == 1 and settles(entry, ply, beta):
        return recalled_score(entry, ply)
    frame.best_before = entry.move if entry else NO_MOVE
    worth: i32 = NO_SCORE if frame.in_check else judge(search, ply, entry)
    best: i32 = ply - MATE if frame.in_check else adjusted(search, state, worth)
    if ply >= MAX_PLY - 1:
        return 0 if frame.in_check else best
    if best >= beta:
        if not entry:
            stored: i32 = best + mate_shift(best, ply)
            remember(address(search.table), key, NO_MOVE, stored, worth, 0, AT_LEAST)
        return best
    if list_frame_moves(frame) == 0:
        return final_score(state, ply)
    if not frame.in_check:
        keep_tactical_moves(frame, extra_plies)
    rank_moves(search, frame)
    standing = best
    best_move: i32 = NO_MOVE
    alpha = max(alpha, best)
    for index in range(frame.count):
        move = bring_forward(frame, index, frame.count)
        if best > -SURE_MATE and (
            frame.ranks[index] == NEEDLESS_RANK
            or overlooks(search, frame, move)
            or is_hopeless(search, frame, move, alpha - standing, extra_plies)
        ):
            continue
        descend(search, ply, move)
        score = -quiesce(search, ply + 1, -beta, -alpha, extra_plies + 1)
        if search.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha = score
            best_move = move
            if score >= beta:
                break
    bound: i32 = AT_LEAST if best >= beta else AT_MOST
    remember(address(search.table), key, best_move, best + mate_shift(best, ply), worth, 0, bound)
    return best
