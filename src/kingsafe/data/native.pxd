# The C types of the array filler.

from kingsafe.kernel.native cimport u8

cdef extern from "Python.h":
    int open_buffer "PyObject_GetBuffer"(object owner, Py_buffer* view, int flags) except -1
    void close_buffer "PyBuffer_Release"(Py_buffer* view)

ctypedef Py_buffer View

cdef enum:
    WRITABLE_IN_C_ORDER = 0x39  # PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS

# One position's part of an array of bytes or of 32-bit floats.
ctypedef struct Cells:
    u8* first
    bint are_floats
