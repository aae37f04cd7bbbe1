# The C types of the PGN scanner.

from kingsafe.kernel.native cimport i32, p_u8, u8
from kingsafe.kernel.notation.native cimport Cursor
from kingsafe.kernel.state.native cimport MAX_CODES, MAX_SQUARES, State, Undo

cdef extern from "Python.h":
    object decoded "PyUnicode_DecodeUTF8"(const char* first, Py_ssize_t length, const char* errors)
    u8* bytes_start "(uint8_t*)PyBytes_AS_STRING"(object data)
    int lend_bytes "PyBuffer_FillInfo"(Py_buffer* view, object owner, void* first, Py_ssize_t size, int is_fixed, int flags) except -1

ctypedef Py_buffer View

cdef extern from *:
    const p_u8 RAISED "NULL"  # for `exceptval`, which does not know NULL

cdef enum:
    MAX_TAGS = 1000
    TOO_MANY_TAGS = MAX_TAGS + 1
    LONGEST_GAME = 16 * 1024 * 1024  # in bytes
    MAX_NESTING = 200
    NAME_SLOTS = 256
    LONGEST_KNOWN_NAME = 31
    FARTHEST_QUOTE = 32768  # so that games without one do not each search all the rest

    # A game's result, or NO_RESULT.
    NO_RESULT = 0
    UNDECIDED = 1
    WHITE_WINS = 2
    BLACK_WINS = 3
    DRAWN = 4

    # The buffers of a table's columns.
    NUMBERS = 0
    TAG_ENDS = 1
    TAG_NAMES = 2
    VALUE_ENDS = 3
    VALUE_TEXT = 4
    PLY_ENDS = 5
    MOVE_ENDS = 6
    MOVE_TEXT = 7
    CLOCKS = 8
    EVALUATIONS = 9
    FEN_ENDS = 10
    FEN_TEXT = 11
    SAN_ENDS = 12
    SAN_TEXT = 13
    KEYS = 14
    BUFFERS = 15

    # What a byte can be.
    BLANK = 1
    ENDS_LINE = 2
    ENDS_WORD = 4
    ENDS_NAME = 8
    IN_MARK = 16  # of one in parentheses, such as (=)

    # A goal is met by any of its views, a view by all of its choices, a choice by any of its clauses.
    CHOICE = 1
    VIEW = 2
    # The flags of a Clause.
    WHOLE_BOARD = 1  # the board has no kind of piece but those that are counted
    WHOLE_POCKETS = 2  # the same of the pockets, which are then what is counted
    TWO_ROYALS = 4  # it applies only where both kings are royal

# One tag pair. A malformed one has no `value.at`.
ctypedef struct Tag:
    Cursor whole
    Cursor name
    Cursor value
    bint has_backslash

# Where the parts of one game lie.
ctypedef struct Layout:
    Cursor whole
    Cursor movetext
    i32 tag_count
    Tag tags[TOO_MANY_TAGS]

ctypedef struct Place:
    Py_ssize_t line
    Py_ssize_t column

# The main line, or a variation, as far as it has been read.
ctypedef struct Line:
    State now
    Undo last
    bint has_moved
    i32 number  # the last move number that was written

ctypedef struct ByteKinds:
    u8 of[256]

# Memory that grows as it is written.
ctypedef struct Buffer:
    u8* first
    Py_ssize_t size
    Py_ssize_t capacity

# A comment in the main line, and how many moves stand before it.
ctypedef struct Remark:
    Cursor text
    Py_ssize_t ply

ctypedef struct KnownName:
    u8 length
    u8 text[LONGEST_KNOWN_NAME]

# The names of tags that have been met lately, by a hash of their bytes.
ctypedef struct KnownNames:
    KnownName at[NAME_SLOTS]

ctypedef struct Storage:
    Buffer of[BUFFERS]
    KnownNames names
    i32 name_numbers[NAME_SLOTS]
    i32 numbers[MAX_TAGS]  # of the names of the present game's tags

# What a command means: seconds or pawns, or else moves to mate. What it lacks is NaN.
ctypedef struct Meaning:
    double amount
    double mate

# One thing that a position may be asked to have. selection/goal.py writes these as bytes.
# Pieces are given by their letters, so that one clause serves every variant.
ctypedef struct Clause:
    u8 closes  # CHOICE and VIEW, if it is the last of one
    u8 width  # 0 for a board of any size
    u8 height
    u8 turn  # or NOBODY
    u8 fewest_men  # on the board, of both sides
    u8 most_men
    u8 flags
    u8 needed_men[2]
    u8 needed_pawns[2]
    u8 unmoved_pawns[2]  # a bit for each file
    u8 placed_count
    u8 counted_count
    u8 placed[MAX_SQUARES][2]  # a square and a letter
    u8 counted[MAX_CODES][3]  # a letter, the fewest and the most

# How far one game has got towards a goal.
ctypedef struct Watch:
    Clause* clauses
    i32 count
    i32 for_plies
    i32 most_men  # that any clause allows
    i32 ply
    i32 held[2]  # for how many plies in a row each view has matched
    i32 found  # the ply at which the match starts, or UNSTATED
