# The C types of the kernel. stubs/cython/cimports/kingsafe/kernel/native.pyi is made from this.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef i32* p_i32
ctypedef u8* p_u8
ctypedef u64* p_u64
ctypedef void** p_borrowed

# In a signature, Cython would take `str` and `int` to exclude their subclasses, such as NumPy's.
ctypedef object Text
ctypedef object Integer
ctypedef object Any
ctypedef object CheckedMove  # a Move, where the method gives a better error than Cython would

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __forceinline int ks_lsb(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
    static __forceinline int ks_msb(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
    #define ks_popcount(x) ((int)__popcnt64(x))
    #else
    #define ks_lsb(x) __builtin_ctzll(x)
    #define ks_msb(x) (63 - __builtin_clzll(x))
    #define ks_popcount(x) __builtin_popcountll(x)
    #endif
    static inline uint64_t ks_eight_bytes(const uint8_t* b) {
        return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24
            | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    }
    """
    i32 lsb "ks_lsb"(u64 bits) noexcept nogil
    i32 msb "ks_msb"(u64 bits) noexcept nogil
    u64 eight_bytes "ks_eight_bytes"(const u8* first) noexcept nogil  # the first is the lowest
    i32 popcount "ks_popcount"(u64 bits) noexcept nogil

    # Too wide for an enum, and as variables the C compiler could not fold them.
    const u64 FILE_A "0x0101010101010101ULL"
    const u64 FILE_B "0x0202020202020202ULL"
    const u64 FILE_H "0x8080808080808080ULL"
    const u64 RANK_1 "0x00000000000000FFULL"
    const u64 RANK_8 "0xFF00000000000000ULL"
    const u64 DIAGONAL_C2_H7 "0x0080402010080400ULL"

cdef extern from "Python.h":
    # Borrowed references are `void*`, so that they can sit in C structs.
    object new_list "PyList_New"(Py_ssize_t length)
    void** list_slots "(void**)PySequence_Fast_ITEMS"(object items)
    void add_reference "Py_INCREF"(void* borrowed)
    object new_text "PyUnicode_New"(Py_ssize_t length, u32 highest_character)
    u8* text_bytes "PyUnicode_1BYTE_DATA"(object text)
    Py_ssize_t text_length "PyUnicode_GET_LENGTH"(object text)
    bint is_text "PyUnicode_Check"(object value)
    bint is_ascii "PyUnicode_IS_ASCII"(object text)
    int check_signals "PyErr_CheckSignals"() except -1

cdef enum:
    WHITE = 0
    BLACK = 1

    # A piece's code is its kind * 2 + its colour, and an empty square is 0. Kinds 1 to 6 are the
    # letters PNBRQK, however the variant moves them. Each kind also plays one of these roles.
    EMPTY = 0
    OTHER = 0
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6
    ROLES = 7
    MAX_KINDS = 64
    MAX_CODES = 128

    # A square is row * width + col. A grid index is row * 16 + col, whatever the board.
    MAX_SQUARES = 128
    NO_SQUARE = 255
    GRID_SIDE = 16
    OFF_GRID = 256

    # A castling right's index is colour * 2 + wing.
    KINGSIDE = 0
    QUEENSIDE = 1
    RIGHTS = 4

    # A move is target | source << 7 | promotion kind << 16 | flags. Castling is king to rook.
    NO_MOVE = 0
    PLAIN_MOVES = 1 << 14  # every move with no promotion and no flag is below this
    EN_PASSANT = 1 << 24
    CASTLING = 1 << 25
    NULL_MOVE = 1 << 26
    AMBIGUOUS = 1 << 27  # not a move: SAN that fits several
    # 64 pieces with 64 squares to go to make 4,096 moves; the rest is room for promotions.
    MAX_MOVES = 8192

    # A direction is (rows + 3) * 7 + (cols + 3), so its opposite is LAST_DIRECTION minus it.
    DIRECTIONS = 49
    LAST_DIRECTION = 48
    STANDSTILL = 24

    # The values of kingsafe.rules.betza.Gait.
    SLIDE = 0
    LAME = 1
    CANNON = 2
    GRASSHOPPER = 3
    GAITS = 4

    MOVES = 1
    CAPTURES = 2
    INITIAL = 4

    FEN_SLASH = 1 << 16
    FEN_DIGIT = 1 << 17
    FEN_OTHER = 1 << 18

    # What reading a FEN can find wrong.
    MALFORMED = 1
    NEEDS_CHESS960 = 2
    TWO_ROOKS_ON_A_WING = 4

    PRIORITIES = 1024
    UNSTATED = -1
    LONGEST_TEXT = 256
    COUNTER_DIGITS = 9

ctypedef struct Squares:
    u64 word[2]

ctypedef struct Ray:
    u8 direction
    u8 limit
    u8 gait
    u8 uses  # MOVES, CAPTURES and INITIAL

ctypedef struct Movement:
    Ray* rays
    i32 count
    i32 riders  # the rays before this index; the rest are plain leaps, which are tabulated

ctypedef struct Leaps:
    Squares moves
    Squares captures

# Everything about a variant that the generators read. It never changes once built.
ctypedef struct RuleTable:
    i32 width
    i32 height
    i32 size
    void* owner  # the Ruleset that holds this table
    bint orthodox
    bint chess960
    bint pawns_only_advance
    bint has_scripted
    bint has_guests
    i32 first_guest  # kinds from here on are not the variant's own: a user brought them
    u8 role[MAX_CODES]
    u8 letter[MAX_CODES]
    u8 code_of[256]  # by letter
    u32 fen_meaning[256]  # by character: its code, the squares it fills << 8, and the FEN_ flags
    u8 scripted[MAX_CODES]
    u8 moves_as[MAX_CODES]  # the orthodox role with the same Betza, else OTHER
    u8 row[MAX_SQUARES]
    u8 col[MAX_SQUARES]
    u8 square_at[OFF_GRID + 1]
    u8 double_steps[2][MAX_SQUARES]
    Squares promotion_zone[2]
    u8 last_row[2]
    Squares barred_to_pawns[2]
    u8 promotions[2][MAX_KINDS]
    i32 promotion_count[2]
    u8 promotion_limit[MAX_KINDS]
    bint castles
    u8 castling_row[2]
    u8 king_start[2]
    u8 rook_start[RIGHTS]
    u8 partner[RIGHTS]  # the code of the piece that the king castles with
    u8 king_end[RIGHTS]
    u8 rook_end[RIGHTS]
    Movement movement[MAX_KINDS]
    i32 stride[DIRECTIONS]
    u8 room[MAX_SQUARES][DIRECTIONS]  # steps to the edge
    Squares span[MAX_SQUARES][DIRECTIONS]  # the squares of those steps
    Leaps* leaps  # by code * size + square
    Squares leap_sources[2][MAX_SQUARES]  # from where any kind could leap to capture here
    # The directions of each side's other captures, and how far each code goes in each gait.
    i32 line_count[2]
    u8 lines[2][DIRECTIONS]
    u8 hops[2][DIRECTIONS]
    u8 reach[DIRECTIONS][MAX_CODES][GAITS]

ctypedef struct Bitboards:
    u64 sides[2]
    u64 roles[ROLES]

# One position. Both generators read it. What every orthodox question needs comes first and
# together, since on a board not touched lately the time goes on fetching cache lines.
ctypedef struct State:
    RuleTable* rules
    u8 orthodox  # which generator answers
    u8 turn
    u8 en_passant  # the square that a double step passed, whether or not it can be taken
    u8 rights
    u32 halfmove_clock
    Bitboards words[2]  # squares 0 to 63, and 64 to 127
    u64 key  # of the pieces alone, and relative: only keys of one history can be compared
    i32* callbacks  # how many pieces written in Python are being asked about this board now
    u64 homes  # king_home and rook_home as bits, modulo 64: most moves touch none of them
    u32 fullmove_number
    u8 king_home[2]
    u8 rook_home[RIGHTS]
    u8 cells[MAX_SQUARES]

ctypedef struct Undo:
    i32 move
    u32 halfmove_clock
    u8 moved
    u8 captured
    u8 turn
    u8 en_passant
    u8 rights
    u8 orthodox

ctypedef struct Ply:
    Undo undo
    u64 key  # of the position before the move
    void* shown  # the Move object, which the Ruleset keeps alive

# A position and how it came about.
ctypedef struct Timeline:
    i32 known_check  # whether the side to move is in check, or UNSTATED
    i32 callbacks
    State now
    Ply* plies
    Py_ssize_t length
    Py_ssize_t capacity
    State* unedited  # while the board is edited: the position to which the history leads
    Ply first_ply  # where `plies` points at first, so that trying one move allocates nothing

ctypedef struct MoveList:
    i32 moves[MAX_MOVES]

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
    u8 promotion
    u8 mark  # '+' or '#'
    bint capture
    bint null
    bint is_uci  # two squares, perhaps a promotion letter, and nothing else

ctypedef struct Outlook:
    u64 pawn[2]
    u64 knight
    u64 king
    u64 straight  # a rook's reach on an empty board
    u64 diagonal
    u64 rising  # the diagonal parallel to a1-h8
    u64 falling

ctypedef struct AttackTables:
    Outlook at[64]
    u64 across[8][64]  # by file and the six inner blockers: the reach along a rank, on every rank
    u64 upward[8][64]  # by rank and the six inner blockers: the reach along the a-file
    u64 reach[2 * ROLES][64]  # by code: where a piece could go on some board
    u64 diagonals_near[64]  # from where a bishop could attack a neighbour of this square
    u64 straights_near[64]
    u64 between[64][64]
    u64 line[64][64]

ctypedef struct RankPatterns:
    u8 text[256][8]  # by occupancy: a rank of FEN with its digits, and room left for the letters
    u8 length[256]
    u8 slot[256][8]  # where in that text each file's letter goes

ctypedef struct Zobrist:
    u64 piece[MAX_CODES][MAX_SQUARES]
    u64 en_passant[MAX_SQUARES]
    u64 rights[16]
    u64 turn[2]

ctypedef struct Legs:
    u8 of[DIRECTIONS][2]  # the directions of the squares that a lame leap passes, or STANDSTILL

# A FEN's placement as written: the top rank first, in a ring that no index can leave.
ctypedef struct Placement:
    u8 cells[256]
    i32 rank_ends[256]

ctypedef struct Cursor:
    u8* at
    u8* end

ctypedef struct Regions:
    u64 of[64]  # by the square on which a piece stands now
    u64 fixed  # pieces that never move and are never taken
    u64 mortal  # pieces that might be taken
    u64 strays  # pawns that might leave their file
    u64 prey[2]  # where a side might have something to take
    u64 threats[2]  # where a side might capture
    u64 guarded[2]  # what a side's fixed pieces attack for ever

ctypedef struct Node:
    u64 key
    i32 next_in_queue
    u16 arrival  # the piece that moved last and its square, as an index into `visits`
    u8 turn
    u8 en_passant
    u8 rights
    u8 is_new_structure  # a pawn has just moved, or a piece been taken

ctypedef struct Frontier:
    u8* nodes
    i32* slots  # an open-addressed set of node numbers, twice `capacity` long
    i32 node_size
    i32 count
    i32 capacity
    i32 lowest
    i32 queues[PRIORITIES]
    u32 visits[16 * MAX_SQUARES]
