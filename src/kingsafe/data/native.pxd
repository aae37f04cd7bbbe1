# The C types of the array filler.

from kingsafe.kernel.endings.native cimport Timeline
from kingsafe.kernel.native cimport i32, u8
from kingsafe.kernel.state.native cimport MAX_CODES
from kingsafe.pgn.native cimport Buffer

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

cdef enum:
    IN_C_ORDER = 0x38  # PyBUF_C_CONTIGUOUS

    # AlphaZero's planes: fourteen for each of the last eight positions, and then seven.
    SHOWN_POSITIONS = 8
    PLANES_A_POSITION = 14
    NEW_PLANE = 12
    REPEATED_PLANE = 13
    COLOR_PLANE = 112
    PLY_PLANE = 113
    RIGHTS_PLANE = 114
    PROGRESS_PLANE = 118
    ALPHAZERO_PLANES = 119

    # A description's buffers. Its states are verdicts, or IN_CHECK.
    STATES = 0
    MOVE_COUNTS = 1
    POSITION_KEYS = 2
    UCI_ENDS = 3
    UCI_TEXT = 4
    MATERIAL_ENDS = 5
    MATERIAL_TEXT = 6
    DESCRIPTION_BUFFERS = 7
    IN_CHECK = 128

    # How far a game in a batch has got. In all but PLAYING, its start is what the caller sees.
    FRESH = 0
    PLAYING = 1
    ENDED = 2
    TRUNCATED = 3

ctypedef struct KindCounts:
    u8 of[MAX_CODES]

ctypedef struct Description:
    i32 wanted  # a bit for each buffer
    Buffer of[DESCRIPTION_BUFFERS]

# One position's part of an array of bytes or of 32-bit floats.
ctypedef struct Cells:
    u8* first
    bint are_floats

# The index of each move, by side, by the kind promoted to or dropped, and by its two squares.
ctypedef struct IndexTable:
    i32* indexes
    i32 count

# A legal move, and its index.
ctypedef struct Choice:
    i32 move
    i32 index

# One game of a batch. It owns its plies, and shares them with nobody.
ctypedef struct Row:
    Choice* choices
    i32 choice_count
    i32 choice_room
    i32 chosen  # the move that the next step makes, or NO_MOVE
    i32 stage
    Timeline line
