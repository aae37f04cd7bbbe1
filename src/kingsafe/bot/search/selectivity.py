"""Which moves are left out, and which are searched more or less deeply."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import (
    CHECK_EXTENSION,
    EXCHANGE_PRUNING,
    HISTORY_LIMIT,
    KILLER_RANK,
    LATE_MOVE_REDUCTIONS,
    QUIET_MOVE_PRUNING,
    UNRANKED,
    Frame,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    KING,
    MUST_CAPTURE,
    NO_MOVE,
    QUEEN,
    ROOK,
    Squares,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.search.checks import gives_check
    from kingsafe.bot.search.exchanges import gains_at_least
    from kingsafe.bot.search.history import is_tactical
    from kingsafe.kernel.movegen.attackers import find_attackers
    from kingsafe.kernel.movegen.orthodox.attacks import (
        occupied_bits,
        orthodox_attackers,
        role_bits,
    )
    from kingsafe.kernel.state.encoding import kind_of, source_of


MAJOR_VALUE = declare(i32, 400)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_late(frame: pointer[Frame], index: i32, depth: i32) -> bint:
    return index > (12 + 3 * depth * depth) * (1 + frame.is_improving) // 4


@cfunc
@inline
@nogil
@exceptval(check=False)
def usual_reduction(search: pointer[Search], index: i32, depth: i32) -> i32:
    """In sixteenths of a ply."""
    return search.reductions[min(depth, 63)][min(index + 1, 63)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def history_in(rank: i32) -> i32:
    """A quiet move's rank is its history, unless it is a killer."""
    return rank if magnitude(rank) < UNRANKED else HISTORY_LIMIT // 2


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_flight(search: pointer[Search], frame: pointer[Frame], move: i32) -> i32:
    """Whether a major piece leaves a square that is attacked: in chess, by a lesser piece."""
    state = address(frame.now)
    source = source_of(move)
    if not state.is_standard:
        is_major: bint = search.estimates.value[state.cells[source]] >= MAJOR_VALUE
        found = declare(Squares)
        return is_major and find_attackers(state, source, state.turn ^ 1, address(found))
    kind = kind_of(state.cells[source])
    if kind not in (ROOK, QUEEN):
        return False
    attackers = orthodox_attackers(state, source, state.turn ^ 1, occupied_bits(state))
    lesser = ~(role_bits(state, KING) | role_bits(state, QUEEN) | role_bits(state, kind))
    return attackers & lesser != 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_not_worth_trying(
    search: pointer[Search], frame: pointer[Frame], index: i32, tried: i32, alpha: i32, depth: i32
) -> i32:
    """Whether a move can be left out, near the leaves. So many have been `tried` before it."""
    state = address(frame.now)
    move = frame.moves[index]
    if depth > 10 or state.rules.mechanics & MUST_CAPTURE:
        return False
    bearable: i32 = 90 * depth
    if not is_tactical(state, move):
        history = history_in(frame.ranks[index])
        reduced: i32 = max(0, depth - usual_reduction(search, index, depth) // 16 + history // 8192)
        is_futile: bint = frame.standing + 100 + 80 * reduced <= alpha
        # Moves that were left out do not count, or bad squares would crowd out the safe ones.
        is_unwanted: bint = is_late(frame, tried, depth) or history < -8000 * depth
        may_prune: bint = search.techniques & QUIET_MOVE_PRUNING and not frame.in_check
        if may_prune and (is_futile or (is_unwanted and not is_flight(search, frame, move))):
            return not gives_check(frame, move)
        bearable = 28 * reduced * reduced
    if not search.techniques & EXCHANGE_PRUNING:
        return False
    values = address(search.estimates.stake[0])
    return not gains_at_least(state, values, move, -bearable) and not gives_check(frame, move)


@cfunc
@inline
@nogil
@exceptval(check=False)
def reduction_for(
    search: pointer[Search], ply: i32, index: i32, depth: i32, is_principal: bint
) -> i32:
    """How much shallower a late move is first searched. The move has been made."""
    frame = address(search.frames[ply])
    rank = frame.ranks[index]
    is_early: bint = index < 1 + is_principal or rank > KILLER_RANK + 1
    if is_early or depth < 3 or not search.techniques & LATE_MOVE_REDUCTIONS:
        return 0
    sixteenths = usual_reduction(search, index, depth) - history_in(rank) // 768
    if frame.expects_cutoff:
        sixteenths += 20
    if not frame.is_improving:
        sixteenths += 15
    if frame.best_before != NO_MOVE and is_tactical(address(frame.now), frame.best_before):
        sixteenths += 12
    if is_principal:
        sixteenths -= 8
    if search.frames[ply + 1].in_check:
        sixteenths -= 16
    return max(0, min(sixteenths // 16, depth - 2))


@cfunc
@inline
@nogil
@exceptval(check=False)
def extension_for(search: pointer[Search], ply: i32, depth: i32) -> i32:
    """How much deeper a check, or the table's move, is searched. The move has been made."""
    frame, child = address(search.frames[ply]), address(search.frames[ply + 1])
    if frame.extension and child.last_move == frame.best_before:
        return frame.extension
    return child.in_check and ply < 3 * depth + 8 and search.techniques & CHECK_EXTENSION != 0
