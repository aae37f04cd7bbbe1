"""What a search learns as it goes: which moves have served well."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    ARRIVALS,
    GAIN_CREDIT,
    HISTORY_LIMIT,
    NO_SCORE,
    PARENT_CREDIT,
    Frame,
    Search,
)
from cython.cimports.kingsafe.bot.network.native import p_i16
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import EMPTY, PLAIN_MOVES, State

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.kernel.state.encoding import (
        captured_by,
        kind_of,
        mover_of,
        promotion_of,
        target_of,
    )


MOST_FOR_GAIN = declare(i32, 1200)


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
    return (mover_of(state, move) * state.rules.size + target_of(move)) % ARRIVALS


@cfunc
@inline
@nogil
@exceptval(check=False)
def capture_history(search: pointer[Search], state: pointer[State], move: i32) -> p_i16:
    victim = kind_of(captured_by(state, move)) % 8
    return address(search.history.by_victim[arrival_of(state, move)][victim])


@cfunc
@inline
@nogil
@exceptval(check=False)
def move_history(search: pointer[Search], state: pointer[State], move: i32) -> p_i16:
    return address(search.history.by_squares[state.turn][move % PLAIN_MOVES])


@cfunc
@inline
@nogil
@exceptval(check=False)
def quiet_history(search: pointer[Search], frame: pointer[Frame], move: i32) -> i32:
    """By the move itself, and as a sequel to each of the last two."""
    history = address(search.history)
    arrival = arrival_of(address(frame.now), move)
    return (
        3 * move_history(search, address(frame.now), move)[0]
        + 5 * history.by_arrival[frame.arrival][arrival]
        + 3 * history.by_arrival[frame.earlier_arrival][arrival]
    ) // 4


@cfunc
@inline
@nogil
@exceptval(check=False)
def nudge(count: p_i16, change: i32) -> void:
    """Each change also pulls the count towards zero, which keeps it within the limit."""
    count[0] += change - count[0] * magnitude(change) // HISTORY_LIMIT


@cfunc
@inline
@nogil
@exceptval(check=False)
def credit(search: pointer[Search], frame: pointer[Frame], move: i32, change: i32) -> void:
    state = address(frame.now)
    history = address(search.history)
    if is_tactical(state, move):
        nudge(capture_history(search, state, move), change)
    else:
        nudge(move_history(search, state, move), change)
        nudge(address(history.by_arrival[frame.arrival][arrival_of(state, move)]), change)
        nudge(address(history.by_arrival[frame.earlier_arrival][arrival_of(state, move)]), change)


@cfunc
@nogil
@exceptval(check=False)
def learn_from_cutoff(
    search: pointer[Search], frame: pointer[Frame], index: i32, depth: i32
) -> void:
    """Reward the move at `index`, and blame the moves that were tried before it."""
    move = frame.moves[index]
    is_quiet: bint = not is_tactical(address(frame.now), move)
    change: i32 = min(depth * 420 - 60, 3200)
    credit(search, frame, move, change)
    for earlier in range(index):
        tried = frame.moves[earlier]
        if frame.ranks[earlier] and (is_quiet or is_tactical(address(frame.now), tried)):
            credit(search, frame, tried, -change * 3 // 2)
    if is_quiet and frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move


@cfunc
@inline
@nogil
@exceptval(check=False)
def follows_quiet_move(search: pointer[Search], ply: i32) -> bint:
    frame = address(search.frames[ply])
    before = address(search.frames[ply - 1].now)
    return not frame.follows_null and not is_tactical(before, frame.last_move)


@cfunc
@inline
@nogil
@exceptval(check=False)
def learn_from_gain(search: pointer[Search], ply: i32) -> void:
    """Credit the last move by what it did to the evaluation, which is known without a search."""
    frame, parent = address(search.frames[ply]), address(search.frames[ply - 1])
    is_known: bint = frame.standing != NO_SCORE and parent.standing != NO_SCORE
    if search.techniques & GAIN_CREDIT and is_known and follows_quiet_move(search, ply):
        gain: i32 = -frame.standing - parent.standing
        count = move_history(search, address(parent.now), frame.last_move)
        nudge(count, max(-MOST_FOR_GAIN, min(13 * gain, MOST_FOR_GAIN)))


@cfunc
@inline
@nogil
@exceptval(check=False)
def learn_from_failure(search: pointer[Search], ply: i32, depth: i32) -> void:
    """No move here was good enough, which is to the credit of the last one."""
    if search.techniques & PARENT_CREDIT and follows_quiet_move(search, ply):
        change: i32 = min(200 * depth, 2000)
        credit(search, address(search.frames[ply - 1]), search.frames[ply].last_move, change)
