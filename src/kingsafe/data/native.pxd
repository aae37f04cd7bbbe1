# The C types of the array filler.

from kingsafe.kernel.native cimport u8

ctypedef struct Shape:
    Py_ssize_t planes
    Py_ssize_t rows
    Py_ssize_t cols

cdef extern from "Python.h":
    int open_buffer "PyObject_GetBuffer"(object owner, Py_buffer* view, int flags) except -1
    void close_buffer "PyBuffer_Release"(Py_buffer* view)

cdef extern from "numpy/arrayobject.h":
    """
    #define ks_new_array(shape, are_floats) PyArray_SimpleNew(3, (npy_intp*)(shape), (are_floats) ? NPY_FLOAT32 : NPY_UINT8)
    #define ks_array_bytes(array) ((uint8_t*)PyArray_DATA((PyArrayObject*)(array)))
    """
    int import_numpy "_import_array"() except -1
    object new_array "ks_new_array"(Shape* shape, bint are_floats)
    u8* array_bytes "ks_array_bytes"(object array)

ctypedef Py_buffer View

cdef enum:
    WRITABLE_IN_C_ORDER = 0x39  # PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS

# One position's part of an array of bytes or of 32-bit floats.
ctypedef struct Cells:
    u8* first
    bint are_floats
