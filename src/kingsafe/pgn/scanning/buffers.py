"""Memory that grows as it is written. The array filler includes this file too."""

import cython
from cython import (
    NULL,
    Py_ssize_t,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    p_void,
    pointer,
)
from cython.cimports.kingsafe.kernel.native import i32, p_i32, p_u8
from cython.cimports.kingsafe.pgn.native import RAISED, Buffer, View, lend_bytes
from cython.cimports.libc.stdlib import free, realloc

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


@final
@cclass
class Contents:
    """Memory that has left its Buffer, for NumPy and Arrow to take without a copy."""

    first: p_void
    size: Py_ssize_t

    def __getbuffer__(self, view: pointer[View], flags: i32) -> None:
        lend_bytes(view, self, self.first, self.size, True, flags)

    def __dealloc__(self) -> None:
        free(self.first)


@cfunc
def take_contents(buffer: pointer[Buffer]) -> object:
    """All that has been written, as a memoryview. The buffer is left empty."""
    contents: Contents = Contents()
    contents.first, contents.size = realloc(buffer.first, buffer.size + 1), buffer.size
    if not contents.first:
        raise MemoryError
    buffer.first, buffer.size, buffer.capacity = NULL, 0, 0
    return memoryview(contents)  # type: ignore[arg-type]  # __getbuffer__
