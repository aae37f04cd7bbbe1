# The C types of FEN and SAN.

from kingsafe.kernel.native cimport i32, u8

cdef enum:
    # A character of a placement means a code, these flags, and so many steps. A rare one means 0.
    FEN_DIGIT = 1 << 8
    FEN_MARK = 1 << 9
    FEN_STEP = 1 << 16
    # A slash takes a cell of its own, with this code. Its steps go round the ring, which counts it.
    RANK_END = 128
    STEPS_OF_A_SLASH = 257

    # What reading a FEN can find wrong.
    MALFORMED = 1
    NEEDS_CHESS960 = 2
    TWO_ROOKS_ON_A_WING = 4

    LONGEST_TEXT = 1000
    LONGEST_UCI = 7  # p15p16q
    COUNTER_DIGITS = 9

ctypedef struct Cursor:
    u8* at
    u8* end

ctypedef struct Characters:
    i32 length
    u8 at[LONGEST_TEXT]

# What a SAN token says. Its letters are upper case, and what it omits is 0 or UNSTATED.
ctypedef struct San:
    i32 wing
    i32 source_row
    i32 source_col
    i32 target_row
    i32 target_col
    u8 letter
    u8 promotion  # it is PLUS alone for the `+` of UCI
    u8 mark  # '+' or '#'
    bint capture
    bint null
    bint is_drop
    bint is_uci  # two squares, perhaps a promotion letter, and nothing else

ctypedef struct RankPatterns:
    u8 text[256][8]  # by occupancy: a rank of FEN with its digits, and room left for the letters
    u8 length[256]
    u8 slot[256][8]  # where in that text each file's letter goes

# A FEN's placement as written: the top rank first, in a ring that no index can leave.
ctypedef struct Placement:
    u8 cells[256]
