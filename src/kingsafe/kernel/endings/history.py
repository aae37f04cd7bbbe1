"""A position's history: pushing, popping and copying."""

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
from cython.cimports.kingsafe.kernel.endings.native import (
    HAS_SET_CLOCK,
    MAX_PLIES,
    OWNS_STORE,
    Ply,
    PlyStore,
    Timeline,
)
from cython.cimports.kingsafe.kernel.native import (
    UNSTATED,
    add_to_count,
    i32,
    p_i32,
    p_u8,
    read_count,
    u64,
)
from cython.cimports.kingsafe.kernel.state.native import State
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

from kingsafe.errors import ChessError

if not cython.compiled:
    from kingsafe.kernel.movegen.dispatch import play_move, take_back
    from kingsafe.kernel.movegen.legality import is_in_check
    from kingsafe.kernel.movegen.repetition_key import find_repetition_key
    from kingsafe.kernel.state.making import copy_state
    from kingsafe.kernel.state.signals import lack_memory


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
    line.key_offset = 0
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
    if line.now.is_standard:
        line.known_check = checked
    return checked


@cfunc
@inline
@nogil
@exceptval(check=False)
def forget_history(line: pointer[Timeline]) -> void:
    release_plies(line)
    line.length = line.flags = 0
    if line.unedited:
        free(line.unedited)
        line.unedited = NULL


@cfunc
@inline
@nogil
@exceptval(check=False)
def store_of(line: pointer[Timeline]) -> pointer[PlyStore]:
    """NULL while the Timeline uses the one ply that it holds itself."""
    if line.plies == address(line.first_ply):
        return cast(pointer[PlyStore], NULL)
    return cast(pointer[PlyStore], cast(p_u8, line.plies) - sizeof(PlyStore))


@cfunc
@inline
@nogil
@exceptval(check=False)
def release_plies(line: pointer[Timeline]) -> void:
    """Go back to the one ply that a Timeline holds itself."""
    store = store_of(line)
    if store and add_to_count(address(store.users), -1) == 0:
        free(store.newest)
        free(store)
    line.plies = address(line.first_ply)
    line.shared = 0
    line.capacity = 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def chain_of(store: pointer[PlyStore], key: u64) -> p_i32:
    """The head of the index's chain for a key."""
    return store.newest + ((key >> 32) * cast(u64, store.capacity) >> 32)


@cfunc
@nogil
@exceptval(-1, check=False)
def make_room(line: pointer[Timeline]) -> i32:
    """See that the next ply can be written: it must fit, and no copy or index may hold it."""
    if line.unedited:
        forget_history(line)
        return 0
    store = store_of(line)
    if store and read_count(address(store.users)) == 1 and line.length < store.capacity:
        while store.indexed > line.length:
            store.indexed -= 1
            chain_of(store, line.plies[store.indexed].key)[0] = store.earlier[store.indexed]
        line.shared = store.indexed
        line.capacity = store.capacity
        line.flags |= OWNS_STORE
        return 0
    if line.length > MAX_PLIES:
        return lack_memory()
    wanted: Py_ssize_t = max(16, 2 * line.length)
    store = cast(pointer[PlyStore], malloc(sizeof(PlyStore) + wanted * sizeof(Ply)))
    if not store:
        return lack_memory()
    plies = cast(pointer[Ply], address(store[1]))
    memcpy(plies, line.plies, line.length * sizeof(Ply))
    release_plies(line)
    store.users = 1
    store.indexed = 0
    store.newest = NULL
    line.flags |= OWNS_STORE
    store.capacity = line.capacity = wanted
    line.plies = plies
    return 0


@cfunc
@exceptval(-1, check=False)
def copy_timeline(source: pointer[Timeline], blank: pointer[Timeline]) -> i32:
    """The two share their plies, so that a copy costs the same however long the game."""
    if source.unedited:
        blank.unedited = cloned_state(source.unedited)
    if store_of(source):
        add_to_count(address(store_of(source).users), 1)
        source.shared = max(source.shared, source.length)
        blank.plies = source.plies
        blank.capacity = 0  # only the source may add to them
    else:
        blank.first_ply = source.first_ply
    blank.length = source.length
    blank.flags = source.flags & HAS_SET_CLOCK
    adopt_state(blank, address(source.now))
    blank.key_offset = source.key_offset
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
@exceptval(-1, check=False)
def push_ply(line: pointer[Timeline], move: i32, shown: object) -> i32:
    require_idle(line)
    return record_ply(line, move, cast(p_void, shown))


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def record_ply(line: pointer[Timeline], move: i32, shown: p_void) -> i32:
    """Make a move and record it. All that can fail comes before the first write."""
    key = declare(u64)
    find_repetition_key(address(line.now), address(key))
    if line.unedited or not line.shared <= line.length < line.capacity:
        make_room(line)
    ply = address(line.plies[line.length])
    ply.key = key
    ply.shown = shown
    play_move(address(line.now), move, address(ply.undo))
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
    step_back(address(line.now), address(line.plies[line.length]))
    return line.plies[line.length].shown


@cfunc
@inline
@nogil
@exceptval(check=False)
def step_back(state: pointer[State], ply: pointer[Ply]) -> void:
    take_back(state, address(ply.undo))
    if state.fullmove_number == 0:  # it has been set lower than the history would make it
        state.fullmove_number = 1
