"""Trying the best moves first: the table's, good captures, killers, then quiet moves by history."""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import ARRIVALS, Frame, Search
from cython.cimports.kingsafe.kernel.native import (
    EMPTY,
    KING,
    MAX_MOVES,
    PAWN,
    PLAIN_MOVES,
    State,
    i32,
    i64,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.pieces import reach_of
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.search.exchanges import gains_at_least, material_gain
    from kingsafe.kernel.bits import bit
    from kingsafe.kernel.encoding import captured_by, kind_of, promotion_of, source_of, target_of
    from kingsafe.kernel.orthodox.attacks import TABLES, king_square, occupied_bits


TABLE_RANK = declare(i32, 1 << 30)
CAPTURE_RANK = declare(i32, 1 << 28)
KILLER_RANK = declare(i32, 1 << 27)
HISTORY_LIMIT = declare(i32, 16384)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_tactical(state: pointer[State], move: i32) -> bint:
    return captured_by(state, move) != EMPTY or promotion_of(move) != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def arrival_of(state: pointer[State], move: i32) -> i32:
    return (state.cells[source_of(move)] * 64 + target_of(move)) % ARRIVALS


@cfunc
@inline
@nogil
@exceptval(check=False)
def history_of(search: pointer[Search], frame: pointer[Frame], move: i32) -> i32:
    history = address(search.history)
    by_squares: i32 = history.by_squares[frame.now.turn][move % PLAIN_MOVES]
    return by_squares + history.by_arrival[frame.arrival][arrival_of(address(frame.now), move)]


@cfunc
@inline
@nogil
@exceptval(check=False)
def nudged(history: i32, change: i32) -> i32:
    """Each change also pulls the count towards zero, which keeps it within the limit."""
    return history + change - history * magnitude(change) // HISTORY_LIMIT


@cfunc
@inline
@nogil
@exceptval(check=False)
def credit(search: pointer[Search], frame: pointer[Frame], move: i32, change: i32) -> void:
    by_squares = address(search.history.by_squares[frame.now.turn][move % PLAIN_MOVES])
    by_arrival = address(
        search.history.by_arrival[frame.arrival][arrival_of(address(frame.now), move)]
    )
    by_squares[0] = nudged(by_squares[0], change)
    by_arrival[0] = nudged(by_arrival[0], change)


@cfunc
@nogil
@exceptval(check=False)
def learn_from_cutoff(
    search: pointer[Search], frame: pointer[Frame], index: i32, depth: i32
) -> void:
    """Reward the quiet move at `index`, and blame the quiet moves that were tried before it."""
    move = frame.moves[index]
    change: i32 = min(depth * 150 - 50, 1600)
    credit(search, frame, move, change)
    for earlier in range(index):
        if frame.ranks[earlier] and not is_tactical(address(frame.now), frame.moves[earlier]):
            credit(search, frame, frame.moves[earlier], -change)
    if frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move


@cfunc
@inline
@nogil
@exceptval(check=False)
def capture_rank(search: pointer[Search], state: pointer[State], move: i32) -> i32:
    """The biggest gain first, and of equal gains the one by the smallest piece."""
    values = address(search.estimates.value[0])
    return (
        CAPTURE_RANK
        + 32 * material_gain(state, values, move)
        - values[state.cells[source_of(move)]]
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def rank_moves(search: pointer[Search], frame: pointer[Frame], best_before: i32) -> void:
    for index in range(frame.count):
        move = frame.moves[index]
        if move == best_before:
            frame.ranks[index] = TABLE_RANK
        elif is_tactical(address(frame.now), move):
            frame.ranks[index] = capture_rank(search, address(frame.now), move)
        elif move in (frame.killers[0], frame.killers[1]):
            frame.ranks[index] = KILLER_RANK + (move == frame.killers[0])
        else:
            frame.ranks[index] = history_of(search, frame, move)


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
@inline
@nogil
@exceptval(-1, check=False)
def next_move(search: pointer[Search], frame: pointer[Frame], index: i32) -> i32:
    """Like `bring_forward`, but a capture that loses material is sent to the back."""
    while True:
        move = bring_forward(frame, index)
        is_capture: bint = KILLER_RANK + 1 < frame.ranks[index] < TABLE_RANK
        if not is_capture or gains_at_least(
            address(frame.now), address(search.estimates.value[0]), move, -50
        ):
            return move
        frame.ranks[index] -= 2 * CAPTURE_RANK


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_give_check(state: pointer[State], move: i32) -> bint:
    """Whether an orthodox piece attacks the enemy king from its new square."""
    role = kind_of(state.cells[source_of(move)])
    if not state.orthodox or role == KING:
        return False
    king = king_square(state, state.turn ^ 1)
    if role == PAWN:
        return TABLES.at[target_of(move)].pawn[state.turn] & bit(king) != 0
    return reach_of(role, king, occupied_bits(state)) & bit(target_of(move)) != 0
