"""Writing into arrays of bytes or of floats."""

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
    p_float,
    p_void,
    void,
)
from cython.cimports.kingsafe.data.native import IN_C_ORDER, Cells, close_buffer, open_buffer
from cython.cimports.kingsafe.kernel.native import Any, i32, p_u8, u8
from cython.cimports.kingsafe.pgn.native import View
from cython.cimports.libc.string import memset


@cfunc
def items_of(array: Any, count: Py_ssize_t, item_size: Py_ssize_t) -> p_void:
    """The memory of an array with at least `count` items. The caller keeps the array alive."""
    view = declare(View)
    open_buffer(array, address(view), IN_C_ORDER)
    first: p_void = view.buf
    fits: bint = view.itemsize == item_size and 0 <= count <= view.len // item_size
    close_buffer(address(view))
    if not fits:
        raise ValueError("The array has no room for these positions.")
    return first


@cfunc
def cells_of(array: Any, rows: Py_ssize_t, length: Py_ssize_t) -> Cells:
    """The start of an array that has room for `rows` runs of `length` items."""
    cells = declare(Cells)
    cells.are_floats = array.itemsize == 4
    cells.first = cast(p_u8, items_of(array, rows * length, 4 if cells.are_floats else 1))
    return cells


@cfunc
@inline
@nogil
@exceptval(check=False)
def cleared_row(cells: Cells, row: Py_ssize_t, length: Py_ssize_t) -> Cells:
    size: Py_ssize_t = 4 * length if cells.are_floats else length
    cells.first += row * size
    memset(cells.first, 0, size)
    return cells


@cfunc
@inline
@nogil
@exceptval(check=False)
def put(cells: Cells, index: i32, value: u8) -> void:
    if cells.are_floats:
        cast(p_float, cells.first)[index] = value
    else:
        cells.first[index] = value


@cfunc
@inline
@nogil
@exceptval(check=False)
def put_all(cells: Cells, start: i32, count: i32, value: u8) -> void:
    if cells.are_floats:
        floats = cast(p_float, cells.first) + start
        for index in range(count):
            floats[index] = value
    else:
        memset(cells.first + start, value, count)
