"""Trying the best moves first: the table's, good captures, killers, then quiet moves by history."""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import ALL_CHECKS, THREAT_ORDER, CHECKS_FIRST, FORCED_ORDER, Frame, Search
from cython.cimports.kingsafe.kernel.native import i32, i64, lsb, u64
from cython.cimports.kingsafe.kernel.state.native import (
    CHECK_LIMIT,
    DROPS,
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    ROLES,
    MAX_MOVES,
    MUST_CAPTURE,
    PLAIN_MOVES,
    State,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.search.checks import gives_check
    from kingsafe.bot.search.exchanges import gains_at_least, material_gain
    from kingsafe.bot.search.history import capture_history, is_tactical, quiet_history
    from kingsafe.kernel.state.encoding import promotion_of, source_of


TABLE_RANK = declare(i32, 1 << 30)
CAPTURE_RANK = declare(i32, 1 << 28)
KILLER_RANK = declare(i32, 1 << 27)
UNRANKED = declare(i32, 1 << 26)  # a quiet move whose history has not been looked up yet
CHECK_FAVOUR = declare(i32, 12000)
NEEDLESS_RANK = declare(i32, -(3 << 28))  # a move that declines a promotion with no drawback


@cfunc
@inline
@nogil
@exceptval(check=False)
def capture_rank(search: pointer[Search], state: pointer[State], move: i32) -> i32:
    """The biggest gain first, and of like gains the one that has served best."""
    gain = material_gain(state, address(search.estimates.stake[0]), move)
    if state.rules.mechanics & MUST_CAPTURE and search.techniques & FORCED_ORDER:
        gain = 0
    return CAPTURE_RANK + 32 * gain + capture_history(search, state, move)[0] // 2


@cfunc
@inline
@nogil
@exceptval(check=False)
def rank_moves(search: pointer[Search], frame: pointer[Frame]) -> void:
    for index in range(frame.count):
        move = frame.moves[index]
        if move == frame.best_before:
            frame.ranks[index] = TABLE_RANK
        elif is_tactical(address(frame.now), move):
            frame.ranks[index] = capture_rank(search, address(frame.now), move)
        elif move in (frame.killers[0], frame.killers[1]):
            frame.ranks[index] = KILLER_RANK + (move == frame.killers[0])
        else:
            frame.ranks[index] = UNRANKED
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
def bring_forward(frame: pointer[Frame], index: i32) -> i32:
    """Swap the best of the moves from `index` on into that place, and return it."""
    # Rank and place travel in one number, so that finding the highest takes no branch.
    highest: i64 = cast(i64, frame.ranks[index]) * MAX_MOVES + (MAX_MOVES - 1 - index)
    for other in range(index + 1, frame.count):
        highest = max(highest, cast(i64, frame.ranks[other]) * MAX_MOVES + (MAX_MOVES - 1 - other))
    best: i32 = MAX_MOVES - 1 - (highest & (MAX_MOVES - 1))
    frame.moves[index], frame.moves[best] = frame.moves[best], frame.moves[index]
    frame.ranks[index], frame.ranks[best] = frame.ranks[best], frame.ranks[index]
    return frame.moves[index]


@cfunc
@nogil
@exceptval(check=False)
def heed_threats(frame: pointer[Frame], first: i32) -> void:
    """Favour a piece's flight from a lesser one, and put off moving it to where one could take it."""
    state = address(frame.now)
    enemies, occupied = side_bits(state, state.turn ^ 1), occupied_bits(state)
    unsafe = declare(u64[ROLES])
    attacked: u64 = 0
    for role in range(PAWN, QUEEN):
        unsafe[role] = unsafe[KNIGHT] if role == BISHOP else attacked
        pieces = enemies & role_bits(state, role)
        while pieces:
            attacked |= orthodox_attacked(state.cells[lsb(pieces)], lsb(pieces), occupied)
            pieces = without_lowest(pieces)
    unsafe[QUEEN], unsafe[KING] = attacked, 0
    for index in range(first, frame.count):
        move = frame.moves[index]
        role = kind_of(mover_of(state, move))
        change: i32 = (unsafe[role] >> source_of(move) & 1) * (not dropped_kind(move)) - (unsafe[role] >> target_of(move) & 1)
        frame.ranks[index] += change * 8000 * (magnitude(frame.ranks[index]) < UNRANKED)


@cfunc
@nogil
@exceptval(-1, check=False)
def favour_checks(search: pointer[Search], frame: pointer[Frame], first: i32) -> i32:
    """With drops or a count of checks, a quiet check that loses nothing is often the best move."""
    state = address(frame.now)
    values = address(search.estimates.stake[0])
    for index in range(first, frame.count):
        move = frame.moves[index]
        is_quiet: bint = magnitude(frame.ranks[index]) < UNRANKED
        if is_quiet and gives_check(state, move) and gains_at_least(state, values, move, -50):
            frame.ranks[index] += CHECK_FAVOUR
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def next_move(search: pointer[Search], frame: pointer[Frame], index: i32) -> i32:
    """Like `bring_forward`. Quiet moves are ranked, and captures checked, when their turn comes."""
    values = address(search.estimates.stake[0])
    while True:
        move = bring_forward(frame, index)
        rank = frame.ranks[index]
        if rank == UNRANKED:
            for other in range(index, frame.count):
                if frame.ranks[other] == UNRANKED:
                    frame.ranks[other] = quiet_history(search, frame, frame.moves[other])
            if frame.now.on_bitboards and search.techniques & THREAT_ORDER:
                heed_threats(frame, index)
            if (frame.now.rules.mechanics & (DROPS | CHECK_LIMIT) or search.techniques & ALL_CHECKS) and search.techniques & CHECKS_FIRST:
                favour_checks(search, frame, index)
        elif KILLER_RANK + 1 < rank < TABLE_RANK and not gains_at_least(
            address(frame.now), values, move, -50
        ):
            frame.ranks[index] -= 2 * CAPTURE_RANK
        else:
            return move
