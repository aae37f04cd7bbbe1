# The C types of the search and the evaluation.

from libc.stdint cimport int8_t, int16_t

from kingsafe.kernel.native cimport State, i32, i64, p_i32, p_u64, u8, u16, u32, u64

ctypedef int8_t i8
ctypedef int16_t i16
ctypedef i8* p_i8

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #define ks_prefetch(x)
    #else
    #define ks_prefetch(x) __builtin_prefetch(x)
    #endif
    """
    void prefetch "ks_prefetch"(void* memory) noexcept nogil

cdef enum:
    MAX_PLY = 128
    MATE = 32000
    SURE_MATE = 31000  # any score beyond this counts the plies to a mate
    INFINITE = 32500
    NO_SCORE = 32600

    AT_MOST = 1
    AT_LEAST = 2
    EXACT = 3

    # The techniques that a match can switch off, to see what each is worth.
    STANDING_PAT = 1
    NULL_MOVES = 2
    LATE_MOVE_REDUCTIONS = 4
    QUIET_MOVE_PRUNING = 8
    EXCHANGE_PRUNING = 16

    ARRIVALS = 1024  # a piece and the square that it goes to, folded into ten bits
    FULL_PHASE = 24
    FULL_SCALE = 64

    # Where each group of the orthodox evaluation's terms starts. `term_groups` names them.
    MATERIAL = 0
    PLACEMENT = MATERIAL + 5
    KNIGHT_MOBILITY = PLACEMENT + 6 * 32
    BISHOP_MOBILITY = KNIGHT_MOBILITY + 9
    ROOK_MOBILITY = BISHOP_MOBILITY + 14
    QUEEN_MOBILITY = ROOK_MOBILITY + 15
    PASSED = QUEEN_MOBILITY + 28
    PASSED_FREE = PASSED + 8
    PASSED_OWN_KING = PASSED_FREE + 8
    PASSED_ENEMY_KING = PASSED_OWN_KING + 8
    SUPPORTED = PASSED_ENEMY_KING + 8
    PHALANX = SUPPORTED + 8
    SHELTER = PHALANX + 8
    STORM = SHELTER + 5
    KING_PRESSURE = STORM + 5
    KING_LINES = KING_PRESSURE + 32
    SAFE_CHECKS = KING_LINES + 16
    THREAT_BY_PAWN = SAFE_CHECKS + 4
    THREAT_BY_MINOR = THREAT_BY_PAWN + 5
    THREAT_BY_ROOK = THREAT_BY_MINOR + 5
    HANGING = THREAT_BY_ROOK + 5
    PUSH_THREAT = HANGING + 1
    ISOLATED = PUSH_THREAT + 1
    DOUBLED = ISOLATED + 1
    UNSTOPPABLE = DOUBLED + 1
    BISHOP_PAIR = UNSTOPPABLE + 1
    BISHOP_PAWNS = BISHOP_PAIR + 1
    OUTPOST = BISHOP_PAWNS + 1
    OPEN_FILE = OUTPOST + 2
    TEMPO = OPEN_FILE + 2
    TERMS = TEMPO + 1

# A weight packs a middlegame value in its low half and an endgame value in its high half.
ctypedef struct Weights:
    i32 of[TERMS]

ctypedef struct Tally:
    i32 packed
    p_i8 counts  # while weights are being fitted: how often each term applies, White less Black

ctypedef struct Attacks:
    u64 by[2][7]  # by side and role; role 0 is all of them
    i32 king_pressure[2]

# What is known of unusual pieces, by code and square, for the middlegame and the endgame.
ctypedef struct Estimates:
    i16 early[128][128]
    i16 late[128][128]
    i32 value[128]
    i32 opening_material

ctypedef struct Entry:
    u32 check
    i32 move
    i16 score
    i16 standing
    u16 generation
    u8 depth
    u8 bound

ctypedef struct Table:
    Entry* entries
    u64 count
    u16 generation
    bint remembers  # whether entries of earlier searches count

ctypedef struct Frame:
    State now
    p_i32 moves
    p_i32 ranks
    i32 count
    i32 in_check
    i32 standing  # the evaluation, without search
    i32 reversible  # plies since a position could last have been different for good
    i32 arrival  # of the move that led here
    i32 last_target
    bint follows_null
    i32 killers[2]
    i32 line_length
    i32 line[MAX_PLY]

ctypedef struct History:
    i16 by_squares[2][1 << 14]
    i16 by_arrival[ARRIVALS][ARRIVALS]

ctypedef struct Search:
    Frame frames[MAX_PLY + 1]
    p_u64 keys  # of the game's earlier positions, and then of each ply
    i32 earlier
    Table table
    History history
    Estimates estimates
    i32 reductions[64][64]
    i32 techniques
    i64 nodes
    i64 node_limit
    double deadline
    double next_signal_poll
    bint is_stopped
    u64 seed
    i32 oversight  # out of 256
    i32 noise
