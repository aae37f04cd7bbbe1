"""What every node does: count itself, notice draws, judge its position, and step to a child."""

import cython
from cython import (
    address,
    bint,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    pointer,
    sizeof,
    void,
)
from cython.cimports.cpython.time import monotonic
from cython.cimports.kingsafe.bot.native import MATE, NO_SCORE, REPETITION_WIN, Entry, Frame, Search
from cython.cimports.kingsafe.kernel.endings.native import CLAIMED
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32, prefetch, u64
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    GOES_ON,
    LOSS,
    MUST_CAPTURE,
    NO_LIMIT,
    NO_MOVE,
    NO_SQUARE,
    NULL_MOVE,
    PAWN,
    RESULTS,
    WIN,
    State,
    Undo,
)
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.bot.search.callback import worth_of
    from kingsafe.bot.search.history import arrival_of
    from kingsafe.bot.search.mistakes import misjudgement
    from kingsafe.bot.search.table import slot_for
    from kingsafe.kernel.board.exports import (
        kernel_is_in_check,
        kernel_key,
        kernel_lacks_material,
        kernel_list_moves,
        kernel_make,
        kernel_repetition_verdict,
        kernel_rule_verdict,
        kernel_verdict,
    )
    from kingsafe.kernel.endings.draw_rules import (
        follows_irreversible_move,
        has_idled,
        idle_plies_to_draw,
        repetitions_to_draw,
    )
    from kingsafe.kernel.movegen.orthodox.attacks import (
        is_attacked,
        king_square,
        occupied_bits,
        role_bits,
    )
    from kingsafe.kernel.state.encoding import captured_by, target_of
    from kingsafe.kernel.state.making import copy_state, make_move
    from kingsafe.kernel.state.signals import SECONDS_BETWEEN_SIGNAL_POLLS, poll_signals


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def must_stop(search: pointer[Search], state: pointer[State]) -> i32:
    """Count a node, and return whether a limit has been reached."""
    if search.nodes >= search.node_limit:  # an `|=` could write over another thread's stop
        search.is_stopped = True
    if search.is_stopped:
        return True
    search.nodes += 1
    if search.nodes % 512 == 0 or state.rules.has_scripted:
        now = monotonic()
        if now >= search.deadline:
            search.is_stopped = True
        if now >= search.next_signal_poll:
            search.next_signal_poll = now + SECONDS_BETWEEN_SIGNAL_POLLS
            poll_signals()
    return search.is_stopped


@cfunc
@inline
@nogil
@exceptval(check=False)
def key_at(search: pointer[Search], ply: i32) -> u64:
    return search.keys[search.earlier + ply]


@cfunc
@inline
@nogil
@exceptval(check=False)
def repetition_span(search: pointer[Search], ply: i32) -> i32:
    """The plies that make a repetition, or 0.

    One return to a position of this search is enough, since it could be made again. A position of
    the game must have stood as often as the rules say.
    """
    key = key_at(search, ply)
    wanted = repetitions_to_draw(address(search.frames[ply].now), CLAIMED) - 1
    for back in range(4, min(search.frames[ply].reversible, search.earlier + ply) + 1, 2):
        if key_at(search, ply - back) == key:
            wanted -= 1
            if back < ply or not wanted:
                return back
    return 0


@cfunc
@nogil
@exceptval(-99999, check=False)
def repetition_score(search: pointer[Search], ply: i32, span: i32) -> i32:
    state = address(search.frames[ply].now)
    if not state.rules.repetition_may_decide:
        return 0
    known: i32 = search.earlier + ply
    after_last = address(search.plies[known])
    result = kernel_repetition_verdict(state, after_last, min(span + 1, known)) & RESULTS
    win: i32 = (MATE if ply == 1 else REPETITION_WIN) - ply  # the root is never in the table
    return -win if result == LOSS else win if result == WIN else 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def list_frame_moves(frame: pointer[Frame]) -> i32:
    frame.count = kernel_list_moves(address(frame.now), cast(pointer[MoveList], frame.moves))
    frame.knows_checks = False
    return frame.count


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def final_score(state: pointer[State], ply: i32) -> i32:
    """The score by the position's verdict: 0 unless a side has won."""
    result = kernel_verdict(state) & RESULTS
    return ply - MATE if result == LOSS else MATE - ply if result == WIN else 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_decided_by_rule(state: pointer[State]) -> i32:
    return not state.is_standard and kernel_rule_verdict(state) != GOES_ON


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_forced(frame: pointer[Frame]) -> i32:
    """Whether the mover has only captures to choose from, which the search treats as a check."""
    state = address(frame.now)
    if not state.rules.mechanics & MUST_CAPTURE:
        return False
    count = kernel_list_moves(state, cast(pointer[MoveList], frame.moves))
    return count == 0 or captured_by(state, frame.moves[0]) != EMPTY


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def settled_score(search: pointer[Search], ply: i32) -> i32:
    """The score if the clock, the material or a repetition ends the game; otherwise NO_SCORE."""
    state = address(search.frames[ply].now)
    if has_idled(state, CLAIMED):
        return final_score(state, ply)  # mate outranks the counter
    may_be_fewer: bint = state.halfmove_clock == 0 or state.count_limit != 0
    if may_be_fewer and not role_bits(state, PAWN) and kernel_lacks_material(state):
        return 0
    span = repetition_span(search, ply)
    return repetition_score(search, ply, span) if span else NO_SCORE


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_clock_far_off(state: pointer[State]) -> bint:
    """An entry of the table does not know how near the draw by the clock was."""
    return state.halfmove_clock + 10 < idle_plies_to_draw(state, CLAIMED)


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def judge(search: pointer[Search], ply: i32, entry: pointer[Entry]) -> i32:
    """The position's worth without search, as the table keeps it. It has yet to be `adjusted`."""
    if entry and entry.standing != NO_SCORE:
        return entry.standing
    worth = worth_of(search, address(search.frames[ply].now))
    return worth + misjudgement(search, key_at(search, ply)) if search.noise else worth


@cfunc
@inline
@nogil
@exceptval(check=False)
def adjusted(search: pointer[Search], state: pointer[State], worth: i32) -> i32:
    """A lead shrinks as the draw by the clock comes near. A user's evaluation stays as it is."""
    if search.evaluator:
        return worth
    limit = idle_plies_to_draw(state, CLAIMED)
    percent: i32 = 0 if limit == NO_LIMIT else 100 * min(state.halfmove_clock, limit) // limit
    return worth * (256 - percent) // 256


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def descend(search: pointer[Search], ply: i32, move: i32) -> i32:
    """Make a move into the next frame, and return whether it gives check."""
    frame = address(search.frames[ply])
    child = address(search.frames[ply + 1])
    state = address(child.now)
    undo = declare(Undo)
    copy_state(address(frame.now), state)
    if state.is_standard:
        make_move(state, move, address(undo))
    else:
        kernel_make(state, move, address(search.plies[search.earlier + ply].undo))
    key = address(search.keys[search.earlier + ply + 1])
    kernel_key(state, key)
    prefetch(slot_for(address(search.table), key[0]))
    child.last_move = move
    child.follows_null = move == NULL_MOVE
    is_for_good: bint = follows_irreversible_move(state)
    child.reversible = 0 if is_for_good or child.follows_null else frame.reversible + 1
    child.arrival = 0 if child.follows_null else arrival_of(address(frame.now), move)
    child.earlier_arrival = frame.arrival
    child.last_target = NO_SQUARE if child.follows_null else target_of(move)
    child.moves = frame.moves + frame.count
    child.ranks = frame.ranks + frame.count
    child.count = child.extension = 0
    child.left_out = NO_MOVE
    child.line_length = 0
    if state.is_standard:
        king = king_square(state, state.turn)
        child.in_check = is_attacked(state, king, state.turn ^ 1, occupied_bits(state))
    else:
        child.in_check = kernel_is_in_check(state) or is_forced(child)
    return child.in_check


@cfunc
@inline
@nogil
@exceptval(check=False)
def extend_line(search: pointer[Search], ply: i32, move: i32) -> void:
    """The best line from here is `move`, and then the child's."""
    frame = address(search.frames[ply])
    child = address(search.frames[ply + 1])
    frame.line[0] = move
    memcpy(address(frame.line[1]), child.line, child.line_length * sizeof(i32))
    frame.line_length = child.line_length + 1
