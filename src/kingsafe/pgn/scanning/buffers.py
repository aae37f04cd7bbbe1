"""Memory that grows as it is written. The array filler includes this file too."""

import cython
from cython import NULL, Py_ssize_t, cast, cfunc, declare, exceptval, inline, nogil, p_char, pointer
from cython.cimports.kingsafe.kernel.native import i32, p_i32, p_u8
from cython.cimports.kingsafe.pgn.native import RAISED, Buffer
from cython.cimports.libc.stdlib import realloc

if not cython.compiled:
    from kingsafe.kernel.state.signals import lack_memory

MOST_BYTES = declare(Py_ssize_t, 0x7FFFFFFF)  # Arrow's offsets go no further


@cfunc
@nogil
@exceptval(-1, check=False)
def grow(buffer: pointer[Buffer], size: Py_ssize_t) -> i32:
    wanted: Py_ssize_t = 2 * size + 256
    grown = cast(p_u8, realloc(buffer.first, wanted) if size < MOST_BYTES else NULL)
    if not grown:
        return lack_memory()
    buffer.first, buffer.capacity = grown, min(wanted, MOST_BYTES)
    return 0


@cfunc
@inline
@nogil
@exceptval(RAISED, check=False)
def room_for(buffer: pointer[Buffer], size: Py_ssize_t) -> p_u8:
    """The buffer's end, after which `size` bytes may be written."""
    if buffer.size + size >= buffer.capacity:
        grow(buffer, buffer.size + size)
    return buffer.first + buffer.size


@cfunc
@inline
@nogil
@exceptval(RAISED, check=False)
def extend(buffer: pointer[Buffer], size: Py_ssize_t) -> p_u8:
    """Add `size` bytes to the end, and return them for the caller to write."""
    added = room_for(buffer, size)
    buffer.size += size
    return added


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def append_number(buffer: pointer[Buffer], number: i32) -> i32:
    cast(p_i32, extend(buffer, 4))[0] = number
    return 0


@cfunc
def contents(buffer: pointer[Buffer]) -> bytes:
    return cast(bytes, cast(p_char, buffer.first)[: buffer.size]) if buffer.size else b""
