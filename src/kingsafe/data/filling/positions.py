"""The planes and the mask of one position, in either encoding."""

import cython
import numpy as np
from cython import (
    Py_ssize_t,
    address,
    bint,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    pointer,
)
from cython.cimports.kingsafe.data.native import (
    ALPHAZERO_PLANES,
    Cells,
    IndexTable,
    Shape,
    array_bytes,
    import_numpy,
    new_array,
)
from cython.cimports.kingsafe.kernel.endings.native import Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import Any, i32, p_i32
from cython.cimports.kingsafe.kernel.state.native import CASTLING, State

from kingsafe.data.numbering import BASIC, is_alphazero
from kingsafe.data.plane_types import converted, plane_type
from kingsafe.kernel.core import Board

if not cython.compiled:
    from kingsafe.data.filling.alphazero import put_alphazero
    from kingsafe.data.filling.basic import kind_count, plane_count, put_basic
    from kingsafe.data.filling.cells import cells_of, cleared_row, items_of, put
    from kingsafe.kernel.board.exports import (
        kernel_castling_target,
        kernel_list_moves,
        kernel_timeline,
    )
    from kingsafe.kernel.state.encoding import dropped_kind, promotion_of, source_of, target_of


import_numpy()
BOARD = declare(type, Board)
BYTE = declare(object, np.dtype(np.uint8))
FLOAT = declare(object, np.dtype(np.float32))
# Any other dtype is filled as one of these, and then converted.
FILLED_DIRECTLY = declare(
    dict[Any, Any],
    {
        name: each
        for each in map(np.dtype, ("uint8", "float32"))
        for name in (each, each.name, each.type)
    },
)


@cfunc
@inline
@exceptval(-1, check=False)
def has_history(board: Any, encoding: Any) -> i32:
    """Whether the encoding is AlphaZero's. One that does not fit the board raises."""
    return encoding is not BASIC and is_alphazero(encoding, board.variant)


@cfunc
@inline
@nogil
@exceptval(check=False)
def cell_count(state: pointer[State], with_history: bint) -> Py_ssize_t:
    return (ALPHAZERO_PLANES if with_history else plane_count(state)) * state.rules.size


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def put_planes(line: pointer[Timeline], with_history: bint, cells: Cells, row: Py_ssize_t) -> i32:
    cells = cleared_row(cells, row, cell_count(address(line.now), with_history))
    return put_alphazero(line, cells) if with_history else put_basic(address(line.now), cells)


def planes_shape(board: object, encoding: object) -> tuple[int, int, int]:
    state = address(kernel_timeline(board).now)
    count = cell_count(state, has_history(board, encoding)) // state.rules.size
    return count, state.rules.height, state.rules.width


def planes(
    board: object, dtype: Any = None, *, encoding: object = "basic", variant: Any = None
) -> object:
    """The position as `[plane, row, col]`, in the encoding `"basic"` or `"alphazero"`.

    `dtype` is by default uint8 for the first, and float32 for the second. `board` is a Board or a
    FEN, or a list or a column of them, whose planes are then stacked. `variant` is that of FENs.
    """
    if variant is not None or not isinstance(board, BOARD):
        from kingsafe.data.stacks import stacked_planes

        return stacked_planes(board, dtype, cast(str, encoding), variant)
    line = kernel_timeline(board)
    with_history = has_history(board, encoding)
    direct = (FLOAT if with_history else BYTE) if dtype is None else FILLED_DIRECTLY.get(dtype)
    is_direct: bint = direct is FLOAT or (direct is BYTE and not with_history)
    wanted: Any = direct if is_direct else plane_type(dtype, encoding)
    cells = declare(Cells)
    cells.are_floats = direct is FLOAT if is_direct else wanted.kind == "f"
    shape = declare(Shape)
    shape.planes = ALPHAZERO_PLANES if with_history else plane_count(address(line.now))
    shape.rows, shape.cols = line.now.rules.height, line.now.rules.width
    array: Any = new_array(address(shape), cells.are_floats)
    cells.first = array_bytes(array)
    put_planes(line, with_history, cells, 0)
    return array if is_direct else converted(array, wanted)


def fill_planes(board: object, array: object, row: Py_ssize_t, encoding: object) -> None:
    line = kernel_timeline(board)
    with_history = has_history(board, encoding)
    cells = cells_of(array, row + 1, cell_count(address(line.now), with_history))
    put_planes(line, with_history, cells, row)


@cfunc
def table_of(numbering: Any, state: pointer[State]) -> IndexTable:
    """The caller keeps the Numbering alive."""
    table = declare(IndexTable)
    length: Py_ssize_t = 2 * (kind_count(state) + 1) * state.rules.size * state.rules.size
    table.indexes = cast(p_i32, items_of(numbering.table, length, 4))
    table.count = numbering.size
    return table


@cfunc
@inline
@nogil
@exceptval(check=False)
def layer_of(table: IndexTable, state: pointer[State], kind: i32) -> p_i32:
    """By source and target, the indexes of the mover's promotions to a kind or drops of it."""
    layer: i32 = state.turn * (kind_count(state) + 1) + kind
    return table.indexes + layer * state.rules.size * state.rules.size


@cfunc
@inline
@nogil
@exceptval(-2, check=False)
def index_of(table: IndexTable, state: pointer[State], move: i32) -> i32:
    """A legal move's index, or -1 if it has none."""
    kind = promotion_of(move) | dropped_kind(move)
    if kind > kind_count(state):
        return -1
    target = kernel_castling_target(state, move) if move & CASTLING else target_of(move)
    return layer_of(table, state, kind)[source_of(move) * state.rules.size + target]


def fill_mask(board: object, array: object, row: Py_ssize_t, numbering: object) -> None:
    state = address(kernel_timeline(board).now)
    table = table_of(numbering, state)
    put_mask(state, table, cells_of(array, row + 1, table.count), row)


@cfunc
@nogil
@exceptval(-1, check=False)
def put_mask(state: pointer[State], table: IndexTable, cells: Cells, row: Py_ssize_t) -> i32:
    cells = cleared_row(cells, row, table.count)
    moves = declare(MoveList)
    for number in range(kernel_list_moves(state, address(moves))):
        index = index_of(table, state, moves.moves[number])
        if index >= 0:
            put(cells, index, 1)
    return 0
