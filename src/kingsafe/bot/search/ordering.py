"""Trying the best moves first: the table's, good captures, killers, then quiet moves by history."""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    CAPTURE_RANK,
    CHECKS_FIRST,
    KILLER_RANK,
    NEEDLESS_RANK,
    TABLE_RANK,
    UNRANKED,
    Frame,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32, i64, lsb, u64
from cython.cimports.kingsafe.kernel.state.native import (
    CHECK_LIMIT,
    DROPS,
    EN_PASSANT,
    MAX_MOVES,
    PLAIN_MOVES,
    State,
)

if not cython.compiled:
    from kingsafe.bot.search.checks import gives_check
    from kingsafe.bot.search.exchanges import gains_at_least, material_gain
    from kingsafe.bot.search.history import capture_history, is_tactical, quiet_history
    from kingsafe.kernel.state.bits import without_lowest
    from kingsafe.kernel.state.encoding import (
        promotion_of,
        source_of,
        target_of,
    )


CHECK_FAVOUR = declare(i32, 12000)


@cfunc
@inline
@nogil
@exceptval(check=False)
def capture_rank(search: pointer[Search], state: pointer[State], move: i32) -> i32:
    """The biggest gain first, and of like gains the one that has served best."""
    gain = material_gain(state, address(search.estimates.stake[0]), move)
    return CAPTURE_RANK + 32 * gain + capture_history(search, state, move)[0] // 2


@cfunc
@inline
@nogil
@exceptval(check=False)
def swap_moves(frame: pointer[Frame], first: i32, second: i32) -> void:
    frame.moves[first], frame.moves[second] = frame.moves[second], frame.moves[first]


@cfunc
@nogil
@exceptval(check=False)
def gather_tactical_moves(frame: pointer[Frame]) -> i32:
    """Put them first, and count them. Bits mark them, since a branch would be mispredicted."""
    state = address(frame.now)
    gathered: i32 = 0
    for first in range(0, frame.count, 64):
        candidates: u64 = 0
        for index in range(min(first + 64, frame.count) - 1, first - 1, -1):
            move = frame.moves[index]
            marks: i32 = state.cells[target_of(move)] | promotion_of(move) | move & EN_PASSANT
            candidates = 2 * candidates + (marks != 0)
        while candidates:
            if is_tactical(state, frame.moves[first + lsb(candidates)]):
                swap_moves(frame, gathered, first + lsb(candidates))
                gathered += 1
            candidates = without_lowest(candidates)
    return gathered


@cfunc
@inline
@nogil
@exceptval(check=False)
def rank_moves(search: pointer[Search], frame: pointer[Frame]) -> void:
    ranked = gather_tactical_moves(frame)
    table_move, killer, older_killer = frame.best_before, frame.killers[0], frame.killers[1]
    for index in range(ranked):
        move = frame.moves[index]
        rank = capture_rank(search, address(frame.now), move)
        frame.ranks[index] = TABLE_RANK if move == table_move else rank
    for index in range(ranked, frame.count):
        move = frame.moves[index]
        frame.ranks[index] = UNRANKED
        if (move == table_move) | (move == killer) | (move == older_killer):
            swap_moves(frame, ranked, index)
            frame.ranks[ranked] = (
                TABLE_RANK if move == table_move else KILLER_RANK + (move == killer)
            )
            ranked += 1
    frame.ranked = ranked
    if frame.now.rules.has_arrival_rules:
        rank_declined_promotions(search, frame)


@cfunc
@nogil
@exceptval(check=False)
def rank_declined_promotions(search: pointer[Search], frame: pointer[Frame]) -> void:
    """A search would often score them as high, since the piece may be taken or promote later."""
    for index in range(frame.count):
        move = frame.moves[index]
        if (
            promotion_of(move)
            and search.estimates.always_promotes[frame.now.cells[source_of(move)]]
        ):
            for other in range(frame.count):
                if frame.moves[other] == move % PLAIN_MOVES:
                    frame.ranks[other] = NEEDLESS_RANK


@cfunc
@inline
@nogil
@exceptval(check=False)
def bring_forward(frame: pointer[Frame], index: i32, end: i32) -> i32:
    """Swap the best of the moves from `index` to `end` into that place, and return it."""
    # Rank and place travel in one number, so that finding the highest takes no branch.
    highest: i64 = cast(i64, frame.ranks[index]) * MAX_MOVES + (MAX_MOVES - 1 - index)
    for other in range(index + 1, end):
        highest = max(highest, cast(i64, frame.ranks[other]) * MAX_MOVES + (MAX_MOVES - 1 - other))
    best: i32 = MAX_MOVES - 1 - (highest & (MAX_MOVES - 1))
    swap_moves(frame, index, best)
    frame.ranks[index], frame.ranks[best] = frame.ranks[best], frame.ranks[index]
    return frame.moves[index]


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def rank_quiet_moves(search: pointer[Search], frame: pointer[Frame]) -> i32:
    """With drops or a count of checks, a check that loses nothing is often the best move."""
    state, values = address(frame.now), address(search.estimates.stake[0])
    are_checks_sharp: bint = state.rules.mechanics & (DROPS | CHECK_LIMIT) != 0
    for index in range(frame.ranked, frame.count):
        if frame.ranks[index] == UNRANKED:
            move = frame.moves[index]
            rank = quiet_history(search, frame, move)
            if are_checks_sharp and search.techniques & CHECKS_FIRST and gives_check(frame, move):
                rank += CHECK_FAVOUR * gains_at_least(state, values, move, -50)
            frame.ranks[index] = rank
    frame.ranked = frame.count
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def next_move(search: pointer[Search], frame: pointer[Frame], index: i32) -> i32:
    """Like `bring_forward`. Quiet moves are ranked, and captures checked, when their turn comes."""
    values = address(search.estimates.stake[0])
    while True:
        move = bring_forward(frame, index, frame.ranked)
        rank = frame.ranks[index]
        if rank <= UNRANKED and frame.ranked < frame.count:
            rank_quiet_moves(search, frame)
        elif KILLER_RANK + 1 < rank < TABLE_RANK and not gains_at_least(
            address(frame.now), values, move, -50
        ):
            frame.ranks[index] -= 2 * CAPTURE_RANK
        else:
            return move
