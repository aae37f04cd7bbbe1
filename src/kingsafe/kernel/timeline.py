"""A position's history: pushing, popping, copying, and counting repetitions."""

import cython
from cython import (
    NULL,
    Py_ssize_t,
    address,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    p_void,
    pointer,
    sizeof,
    void,
)
from cython.cimports.kingsafe.kernel.native import UNSTATED, Ply, State, Timeline, i32, p_u64, u64
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

from kingsafe.errors import ChessError

if not cython.compiled:
    from kingsafe.kernel.legality import can_take_en_passant, is_in_check
    from kingsafe.kernel.making import ZOBRIST, copy_state, make_move, unmake_move


@cfunc
@inline
@nogil
@exceptval(check=False)
def history_length(line: pointer[Timeline]) -> Py_ssize_t:
    """An edited board's history is hidden, and kept in case the pieces are put back."""
    return 0 if line.unedited else line.length


@cfunc
@inline
@nogil
@exceptval(check=False)
def adopt_state(line: pointer[Timeline], state: pointer[State]) -> void:
    copy_state(state, address(line.now))
    line.now.callbacks = address(line.callbacks)
    line.known_check = UNSTATED


@cfunc
@inline
@exceptval(-1, check=False)
def require_idle(line: pointer[Timeline]) -> i32:
    """Refuse a change while Python code runs in the middle of reading this board."""
    if line.callbacks:
        raise ChessError("The board cannot change while one of its pieces is being asked to move.")
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def stands_in_check(line: pointer[Timeline]) -> i32:
    """Whether the side to move is in check, worked out once for each orthodox position."""
    if line.known_check != UNSTATED:
        return line.known_check
    checked = is_in_check(address(line.now), line.now.turn)
    if line.now.orthodox:
        line.known_check = checked
    return checked


@cfunc
@inline
@nogil
@exceptval(check=False)
def forget_history(line: pointer[Timeline]) -> void:
    line.length = 0
    if line.unedited:
        free(line.unedited)
        line.unedited = NULL


@cfunc
@inline
@nogil
@exceptval(check=False)
def release_plies(line: pointer[Timeline]) -> void:
    if line.plies != address(line.first_ply):
        free(line.plies)


@cfunc
@exceptval(-1, check=False)
def reserve_plies(line: pointer[Timeline], wanted: Py_ssize_t) -> i32:
    if wanted <= line.capacity:
        return 0
    plies = cast(pointer[Ply], malloc(wanted * sizeof(Ply)))
    if not plies:
        raise MemoryError
    memcpy(plies, line.plies, line.length * sizeof(Ply))
    release_plies(line)
    line.plies = plies
    line.capacity = wanted
    return 0


@cfunc
@exceptval(-1, check=False)
def copy_timeline(source: pointer[Timeline], blank: pointer[Timeline]) -> i32:
    reserve_plies(blank, source.length + 1)  # a copy is usually made to try a move on
    memcpy(blank.plies, source.plies, source.length * sizeof(Ply))
    if source.unedited:
        blank.unedited = cloned_state(source.unedited)
    blank.length = source.length
    adopt_state(blank, address(source.now))
    return 0


@cfunc
def cloned_state(state: pointer[State]) -> pointer[State]:
    clone = cast(pointer[State], malloc(sizeof(State)))
    if not clone:
        raise MemoryError
    clone[0] = state[0]
    return clone


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def find_repetition_key(state: pointer[State], key: p_u64) -> i32:
    """Set `key` to what makes two positions the same: en passant counts only if it is legal."""
    key[0] = state.key ^ ZOBRIST.turn[state.turn] ^ ZOBRIST.rights[state.rights]
    if can_take_en_passant(state):
        key[0] ^= ZOBRIST.en_passant[state.en_passant]
    return 0


@cfunc
@inline
@exceptval(-1, check=False)
def push_ply(line: pointer[Timeline], move: i32, shown: object) -> i32:
    """Make a move and record it. All that can fail comes before the first write."""
    key = declare(u64)
    find_repetition_key(address(line.now), address(key))
    require_idle(line)
    if line.length == line.capacity:
        reserve_plies(line, max(16, line.capacity * 2))
    if line.unedited:
        forget_history(line)
    ply = address(line.plies[line.length])
    ply.key = key
    ply.shown = cast(p_void, shown)
    make_move(address(line.now), move, address(ply.undo))
    line.length += 1
    line.known_check = UNSTATED
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def pop_ply(line: pointer[Timeline]) -> p_void:
    """Unmake the last move, which must exist, and return its Move."""
    line.length -= 1
    line.known_check = UNSTATED
    unmake_move(address(line.now), address(line.plies[line.length].undo))
    return line.plies[line.length].shown


@cfunc
@inline
@nogil
@exceptval(check=False)
def repeatable_plies(line: pointer[Timeline]) -> Py_ssize_t:
    """How far back the history could hold the present position."""
    if not line.now.rules.pawns_only_advance:
        return history_length(line)
    return min(history_length(line), cast(Py_ssize_t, line.now.halfmove_clock))


@cfunc
@nogil
@exceptval(-1, check=False)
def count_earlier(line: pointer[Timeline], state: pointer[State], enough: i32) -> i32:
    """How often `state` stood before the present position, counting no further than `enough`."""
    key = declare(u64)
    find_repetition_key(state, address(key))
    seen: i32 = 0
    for index in range(line.length - 1, line.length - 1 - repeatable_plies(line), -1):
        seen += line.plies[index].key == key
        if seen == enough:
            break
    return seen


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def has_stood(line: pointer[Timeline], times: i32) -> i32:
    """Whether the present position has stood at least `times` times."""
    # The quickest return to a position is two null moves.
    if repeatable_plies(line) < 2 * (times - 1):
        return False
    return count_earlier(line, address(line.now), times - 1) == times - 1
