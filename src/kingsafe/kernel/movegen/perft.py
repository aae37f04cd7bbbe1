"""Counting move paths, the standard test of a move generator."""

from operator import index as as_index

import cython
from cython import (
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    pointer,
    sizeof,
    with_gil,
)
from cython.cimports.kingsafe.kernel.movegen.native import MoveList, PathCount
from cython.cimports.kingsafe.kernel.native import Integer, i32, i64, u64
from cython.cimports.kingsafe.kernel.state.native import State, Undo
from cython.cimports.libc.stdlib import calloc, free, malloc

from kingsafe.errors import ChessError, quoted

if not cython.compiled:
    from kingsafe.kernel.movegen.dispatch import count_moves, list_moves, play_move
    from kingsafe.kernel.movegen.orthodox.replies import count_plain_replies, has_plain_replies
    from kingsafe.kernel.movegen.repetition_key import find_repetition_key
    from kingsafe.kernel.state.making import ZOBRIST, copy_state
    from kingsafe.kernel.state.signals import poll_signals


MAX_PERFT_DEPTH = 32
MAX_HASH_MEGABYTES = 1 << 20
# Looking for Ctrl-C means taking the GIL, so it is not done in subtrees this shallow.
UNINTERRUPTED_DEPTH = declare(i32, 3)
COUNT_BITS = declare(i32, 62)  # so that adding two counts cannot overflow


@final
@cclass
class PathCounter:
    """Counts from one root for any number of threads, which share its hash table."""

    entries: pointer[PathCount]
    size: u64
    is_stopped = declare(bint, visibility="public")  # once it is set, every count returns nonsense

    def __cinit__(self, megabytes: Integer) -> None:
        wanted = as_index(megabytes)
        if isinstance(megabytes, bool) or not 0 <= wanted <= MAX_HASH_MEGABYTES:
            raise ChessError(
                f"hash_megabytes is from 0 to {MAX_HASH_MEGABYTES:,}, not {quoted(megabytes)}."
            )
        self.size = (wanted << 20) // sizeof(PathCount)
        self.entries = cast(pointer[PathCount], calloc(self.size + 1, sizeof(PathCount)))
        if not self.entries:
            raise ChessError(f"There is no room for a hash table of {wanted:,} megabytes.")

    def __dealloc__(self) -> None:
        free(self.entries)

    @cfunc
    def run(self, state: pointer[State], depth: Integer) -> Integer:
        """Count on `state`, which no other thread may hold, with the GIL released."""
        plies = checked_depth(depth)
        if plies == 0:
            return 1
        lists = cast(pointer[MoveList], malloc(plies * sizeof(MoveList)))
        if not lists:
            raise MemoryError
        try:
            with nogil:
                paths = self.count(state, plies, lists)
        finally:
            free(lists)
        return paths

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def count(self, state: pointer[State], depth: i32, lists: pointer[MoveList]) -> i64:
        """`lists` has room for one list at each depth."""
        if depth == 1:
            return count_moves(state)
        if not self.size:
            return self.count_anew(state, depth, lists)
        key = declare(u64)
        find_repetition_key(state, address(key))
        # Any random numbers will do to mix in the depth, and the clock that Python pieces can read.
        key += ZOBRIST.en_passant[0] * depth
        if state.rules.has_scripted:
            key += ZOBRIST.en_passant[1] * state.halfmove_clock
        # Threads write without a lock. A torn entry's halves do not fit, and it is passed over.
        entry: PathCount = self.entries[key % self.size]
        if entry.check ^ entry.paths != key:
            entry.paths = self.count_anew(state, depth, lists)
            entry.check = key ^ entry.paths
            self.entries[key % self.size] = entry
        return entry.paths

    @cfunc
    @inline
    @nogil
    @exceptval(-1, check=False)
    def count_anew(self, state: pointer[State], depth: i32, lists: pointer[MoveList]) -> i64:
        child = declare(State)
        undo = declare(Undo)
        paths: i64 = 0
        count = list_moves(state, lists)
        if depth == 2 and has_plain_replies(state):
            paths = count_plain_replies(state, address(lists.moves[0]), address(count))
        for index in range(count):
            copy_state(state, address(child))  # copying is quicker than unmaking
            play_move(address(child), lists.moves[index], address(undo))
            if depth == 2:
                paths += count_moves(address(child))
            elif not self.is_stopped:
                paths += self.count(address(child), depth - 1, address(lists[1]))
                if paths >> COUNT_BITS:
                    refuse_count()
        if depth > UNINTERRUPTED_DEPTH:
            poll_signals()
        return paths


@cfunc
@exceptval(-1, check=False)
def checked_depth(depth: Integer) -> i32:
    wanted = as_index(depth)
    if isinstance(depth, bool) or not 0 <= wanted <= MAX_PERFT_DEPTH:
        raise ChessError(f"A perft depth is from 0 to {MAX_PERFT_DEPTH}, not {quoted(depth)}.")
    return wanted


@cfunc
@with_gil
@exceptval(-1, check=False)
def refuse_count() -> i32:
    raise ChessError(f"There are too many paths to count: over 2**{COUNT_BITS}.")
