"""The transposition table."""

import cython
from cython import (
    NULL,
    address,
    bint,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    pointer,
    void,
)
from cython.cimports.kingsafe.bot.native import AT_LEAST, AT_MOST, EXACT, SURE_MATE, Entry, Table
from cython.cimports.kingsafe.kernel.native import i32, u16, u32, u64
from cython.cimports.kingsafe.kernel.state.native import NO_MOVE

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude


@cfunc
@inline
@nogil
@exceptval(check=False)
def slot_for(table: pointer[Table], key: u64) -> pointer[Entry]:
    """The high half of a key chooses the slot, and the low half checks it."""
    return address(table.entries[(key >> 32) * table.count >> 32])


@cfunc
@inline
@nogil
@exceptval(check=False)
def seal_of(entry: pointer[Entry]) -> u32:
    """It is mixed into the check, so an entry that two threads wrote at once is not believed."""
    scores: u32 = cast(u16, entry.score) | cast(u32, cast(u16, entry.standing)) << 16
    return scores ^ cast(u32, entry.move) ^ cast(u32, entry.depth) << 24 ^ entry.bound << 14


@cfunc
@inline
@nogil
@exceptval(check=False)
def recall(table: pointer[Table], key: u64, entry: pointer[Entry]) -> pointer[Entry]:
    """Copy what the table knows into `entry` and return that; or NULL."""
    entry[0] = slot_for(table, key)[0]
    counts: bint = entry.bound != 0 and (table.remembers or entry.generation == table.generation)
    return entry if counts and entry.check ^ seal_of(entry) == cast(u32, key) else NULL


@cfunc
@inline
@nogil
@exceptval(check=False)
def mate_shift(score: i32, ply: i32) -> i32:
    """A mate is stored as seen from its own position, and used as seen from the root."""
    if magnitude(score) < SURE_MATE:
        return 0
    return ply if score > 0 else -ply


@cfunc
@inline
@nogil
@exceptval(check=False)
def recalled_score(entry: pointer[Entry], ply: i32) -> i32:
    return entry.score - mate_shift(entry.score, ply)


@cfunc
@inline
@nogil
@exceptval(check=False)
def settles(entry: pointer[Entry], ply: i32, beta: i32) -> bint:
    """Whether an entry's bound decides a search whose window lies just below `beta`."""
    return entry.bound & (AT_LEAST if recalled_score(entry, ply) >= beta else AT_MOST) != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def remember(
    table: pointer[Table], key: u64, move: i32, score: i32, standing: i32, depth: i32, bound: i32
) -> void:
    """`score` has its `mate_shift` added. A much deeper entry is kept, until it grows old."""
    entry = declare(Entry)
    is_same: bint = recall(table, key, address(entry)) != NULL
    age: i32 = cast(u16, table.generation - entry.generation)
    counts: bint = table.remembers or age == 0
    if counts and entry.depth > depth + 3 + (0 if is_same else 4 * age) and bound != EXACT:
        return
    if move != NO_MOVE or not is_same:
        entry.move = move
    entry.score = score
    entry.standing = standing
    entry.generation = table.generation
    entry.depth = depth
    entry.bound = bound
    entry.check = cast(u32, key) ^ seal_of(address(entry))
    slot_for(table, key)[0] = entry
