"""Ranking the quiet moves: by their history, and by what the other side attacks."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import (
    CHECKS_FIRST,
    INFINITE,
    THREAT_ORDER,
    Cheapest,
    Frame,
    Search,
)
from cython.cimports.kingsafe.bot.network.native import p_i16
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    CHECK_LIMIT,
    DROPS,
    MAX_SQUARES,
    MUST_CAPTURE,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.bot.search.checks import gives_check
    from kingsafe.bot.search.exchanges import gains_at_least
    from kingsafe.bot.search.history import quiet_history
    from kingsafe.kernel.movegen.attackers import find_attacked
    from kingsafe.kernel.state.bits import any_square, no_squares, pop_square, with_square, without
    from kingsafe.kernel.state.encoding import (
        dropped_kind,
        mover_of,
        royals_of,
        side_squares,
        source_of,
        target_of,
    )

UNRANKED = declare(i32, 1 << 26)  # a quiet move whose turn has not come yet
LIKE_VALUES = declare(i32, 80)  # a piece is not the lesser if it is worth less by only this
THREAT_FAVOUR = declare(i32, 8000)
CHECK_FAVOUR = declare(i32, 12000)


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def find_cheapest_attackers(search: pointer[Search], state: pointer[State], values: p_i16) -> i32:
    """Lower each square's value to that of the cheapest enemy that attacks it, a king aside."""
    attacked = declare(Squares)
    enemies = without(side_squares(state, state.turn ^ 1), royals_of(state, state.turn ^ 1))
    while any_square(enemies):
        source = pop_square(address(enemies))
        value: i32 = search.estimates.stake[state.cells[source]]
        find_attacked(state, with_square(no_squares(), source), address(attacked))
        while any_square(attacked):
            square = pop_square(address(attacked))
            values[square] = min(values[square], value)
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def threat_favour(
    search: pointer[Search], state: pointer[State], move: i32, cheapest: p_i16
) -> i32:
    """For fleeing a lesser piece, and against meeting one."""
    lesser: i32 = search.estimates.stake[mover_of(state, move)] - LIKE_VALUES
    flees: bint = cheapest[source_of(move)] < lesser and not dropped_kind(move)
    return THREAT_FAVOUR * (flees - (cheapest[target_of(move)] < lesser))


@cfunc
@nogil
@exceptval(-1, check=False)
def rank_quiet_moves(search: pointer[Search], frame: pointer[Frame], first: i32) -> i32:
    """With drops or a count of checks, a check that loses nothing is often the best move."""
    state, values = address(frame.now), address(search.estimates.stake[0])
    mechanics = state.rules.mechanics
    cheapest = declare(Cheapest)
    for square in range(MAX_SQUARES):
        cheapest.on[square] = INFINITE
    are_values_plain: bint = not mechanics & (BLAST | MUST_CAPTURE)
    if search.techniques & THREAT_ORDER and are_values_plain and not state.rules.has_scripted:
        find_cheapest_attackers(search, state, cheapest.on)
    are_checks_sharp: bint = mechanics & (DROPS | CHECK_LIMIT) and search.techniques & CHECKS_FIRST
    for index in range(first, frame.count):
        if frame.ranks[index] == UNRANKED:
            move = frame.moves[index]
            rank = quiet_history(search, frame, move) + threat_favour(
                search, state, move, cheapest.on
            )
            if are_checks_sharp and gives_check(state, move):
                rank += CHECK_FAVOUR * gains_at_least(state, values, move, -50)
            frame.ranks[index] = rank
    return 0
