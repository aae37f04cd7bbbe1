"""One game of a batch: its position, its history and its legal moves. None of it needs the GIL."""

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
from cython.cimports.kingsafe.data.native import Choice, IndexTable, Row
from cython.cimports.kingsafe.kernel.endings.native import MAX_PLIES, Ply, Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32, i64, p_u8, prefetch
from cython.cimports.kingsafe.kernel.state.native import NO_MOVE, PLAIN_MOVES
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.data.filling.positions import index_of, layer_of
    from kingsafe.kernel.board.exports import kernel_key, kernel_list_moves, kernel_make
    from kingsafe.kernel.state.encoding import source_of, target_of
    from kingsafe.kernel.state.signals import lack_memory

USUAL_CHOICES = declare(i32, 48)
USUAL_PLIES = declare(Py_ssize_t, 16)


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def fit_plies(line: pointer[Timeline], count: Py_ssize_t) -> i32:
    if count > line.capacity or not line.plies:
        wanted = USUAL_PLIES + count + count // 2
        grown: p_void = realloc(line.plies, wanted * sizeof(Ply)) if count < MAX_PLIES else NULL
        if not grown:
            return lack_memory()
        line.plies, line.capacity = cast(pointer[Ply], grown), wanted
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def fit_choices(row: pointer[Row], count: i32) -> i32:
    if count > row.choice_room or not row.choices:
        wanted = max(USUAL_CHOICES, count + count // 2)
        grown: p_void = realloc(row.choices, wanted * sizeof(Choice))
        if not grown:
            return lack_memory()
        row.choices, row.choice_room = cast(pointer[Choice], grown), wanted
    return 0


@cfunc
@nogil
@exceptval(-1, check=False)
def take_line(row: pointer[Row], line: pointer[Timeline]) -> i32:
    length: Py_ssize_t = 0 if line.unedited else line.length
    fit_plies(address(row.line), length)
    memcpy(row.line.plies, line.plies, length * sizeof(Ply))
    row.line.length = length
    row.line.now = line.now
    row.line.now.callbacks = address(row.line.callbacks)
    row.line.unedited = NULL
    return 0


@cfunc
@nogil
@exceptval(-1, check=False)
def copy_row(source: pointer[Row], copy: pointer[Row]) -> i32:
    take_line(copy, address(source.line))
    fit_choices(copy, source.choice_count)
    memcpy(copy.choices, source.choices, source.choice_count * sizeof(Choice))
    copy.choice_count = source.choice_count
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def list_choices(row: pointer[Row], table: IndexTable) -> i32:
    """The list serves the mask, the check of an action, and the choice of a random one."""
    moves = declare(MoveList)
    state = address(row.line.now)
    count = kernel_list_moves(state, address(moves))
    fit_choices(row, count)
    choices, size = row.choices, state.rules.size
    of_plain_moves = layer_of(table, state, 0)
    for number in range(count):
        move = moves.moves[number]
        choices[number].move = move
        if move < PLAIN_MOVES:
            choices[number].index = of_plain_moves[source_of(move) * size + target_of(move)]
        else:
            choices[number].index = index_of(table, state, move)
    row.choice_count = count
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def move_with_index(row: pointer[Row], index: i64) -> i32:
    for number in range(row.choice_count):
        if row.choices[number].index == index and index >= 0:
            return row.choices[number].move
    return NO_MOVE


@cfunc
@inline
@nogil
@exceptval(check=False)
def fetch_early(row: pointer[Row]) -> void:
    """A batch does not fit the cache, so ask for what will be needed of this game and the next."""
    for offset in range(0, 256, 64):
        prefetch(cast(p_u8, row.choices) + offset)
        prefetch(cast(p_u8, address(row[1])) + offset)
    prefetch(address(row.line.plies[row.line.length]))


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def make_ply(line: pointer[Timeline], move: i32) -> i32:
    fit_plies(line, line.length + 1)
    ply = address(line.plies[line.length])
    kernel_key(address(line.now), address(ply.key))
    kernel_make(address(line.now), move, address(ply.undo))
    line.length += 1
    return 0
