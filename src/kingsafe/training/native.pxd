# The C types of fitting. The structs point into the arrays of their namesakes in Python.

from kingsafe.kernel.native cimport i16, i32, i64, u8

ctypedef float f32
ctypedef f32* p_f32
ctypedef i16* p_i16

cdef enum:
    TILE = 16  # neurons that fill a line of the cache; a width is a multiple of it
    GROUP = 256  # positions
    LOOKAHEAD = 4  # positions whose inputs are being fetched from memory

# Left to themselves, compilers add the rows one float at a time, in three times as long.
cdef extern from *:
    """
    #if defined(__GNUC__)
    typedef float ks_vector __attribute__((vector_size(16), aligned(4), may_alias));
    #else
    typedef float ks_vector;
    #endif
    #define KS_FLOAT_LANES ((int)(sizeof(ks_vector) / sizeof(float)))
    """
    ctypedef float vector "ks_vector"
    const i32 LANES "KS_FLOAT_LANES"

ctypedef vector* p_vector

cdef extern from "math.h":
    f32 exponential "expf"(f32 power) noexcept nogil

cdef extern from "numpy/arrayobject.h":
    """
    #define ks_first_item(array) PyArray_DATA((PyArrayObject*)(array))
    """
    void* first_item "ks_first_item"(object array)

ctypedef struct Tile:
    f32 of[TILE]

ctypedef struct WeightArrays:
    i32 row_count
    i32 width
    f32* hidden  # by tile, row and neuron
    f32* outputs
    f32* linear
    f32* offsets
    f32* share

ctypedef struct BatchArrays:
    i32 size
    i16* inputs
    i32* rows
    i64* starts
    i16* counts
    i32* views
    u8* stages
    f32* written
    f32* targets
    f32* worths

# Each position has two views: that of the side to move, and then the other's.
ctypedef struct Group:
    i32 size
    i32 starts[2 * GROUP + 1]  # by view, in `rows`
    i32* rows
    f32* neurons  # by view and neuron
