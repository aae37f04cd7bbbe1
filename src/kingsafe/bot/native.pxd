# The C types of the search and the evaluation.

from libc.stdint cimport int8_t, int16_t

from kingsafe.bot.network.native cimport MOST_CHANGES, Judge
from kingsafe.kernel.endings.native cimport Ply
from kingsafe.kernel.native cimport i32, i64, p_i32, p_u64, u8, u16, u32, u64
from kingsafe.kernel.state.native cimport Squares, State
from kingsafe.syzygy.native cimport Catalogue

ctypedef int8_t i8
ctypedef int16_t i16
ctypedef i8* p_i8

cdef enum:
    MAX_PLY = 128
    LONGEST_SELF_PLAY = 400  # plies
    MATE = 32000
    TABLE_WIN = 31400  # less the plies to a position that the endgame tables call won
    SURE_MATE = 31000  # any score beyond this counts the plies to a mate, or to such a position
    REPETITION_WIN = 30500  # no mate, since it depends on the path and the table does not know that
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
    SHORT_FORCED_LINES = 32
    SINGULAR_MOVES = 64
    CHECKS_FIRST = 128
    RAZORING = 256
    PARENT_CREDIT = 512
    GAIN_CREDIT = 1024
    CHECK_EXTENSION = 2048

    # A move's rank says how soon it is tried. That of most quiet moves is their history.
    TABLE_RANK = 1 << 30
    CAPTURE_RANK = 1 << 28
    KILLER_RANK = 1 << 27
    UNRANKED = 1 << 26  # a quiet move whose history has not been looked up yet
    NEEDLESS_RANK = -(3 << 28)  # a move that declines a promotion with no drawback
    HISTORY_LIMIT = 16384

    ARRIVALS = 1024  # a piece and the square that it goes to, folded into ten bits
    FULL_PHASE = 24
    FULL_SCALE = 64
    PAWN_CACHE = 1 << 14

    # Where each group of the orthodox evaluation's terms starts. `term_groups` names them.
    MATERIAL = 0
    PLACEMENT = MATERIAL + 5
    NEAR_OWN_KING = PLACEMENT + 6 * 64
    NEAR_ENEMY_KING = NEAR_OWN_KING + 5 * 64
    KNIGHT_MOBILITY = NEAR_ENEMY_KING + 5 * 64
    BISHOP_MOBILITY = KNIGHT_MOBILITY + 9
    ROOK_MOBILITY = BISHOP_MOBILITY + 14
    QUEEN_MOBILITY = ROOK_MOBILITY + 15
    WITH_PAWNS = QUEEN_MOBILITY + 28
    PAIR = WITH_PAWNS + 4
    OUTPOST = PAIR + 4
    BEHIND_PAWN = OUTPOST + 2
    BISHOP_PAWNS = BEHIND_PAWN + 2
    OPEN_FILE = BISHOP_PAWNS + 3
    SUPPORTED = OPEN_FILE + 2
    PHALANX = SUPPORTED + 8
    ISOLATED = PHALANX + 8
    BACKWARD = ISOLATED + 2
    DOUBLED = BACKWARD + 2
    CANDIDATE = DOUBLED + 1
    PASSED = CANDIDATE + 8
    PASSED_OWN_KING = PASSED + 8
    PASSED_ENEMY_KING = PASSED_OWN_KING + 8
    PASSED_BLOCKED = PASSED_ENEMY_KING + 8
    PASSED_FREE = PASSED_BLOCKED + 8
    PASSED_CLEAR = PASSED_FREE + 8
    PASSED_ESCORTED = PASSED_CLEAR + 8
    UNSTOPPABLE = PASSED_ESCORTED + 8
    SHELTER = UNSTOPPABLE + 1
    STORM = SHELTER + 4 * 5
    KING_PRESSURE = STORM + 5 * 5
    KING_LINES = KING_PRESSURE + 32
    KING_HOLES = KING_LINES + 16
    KING_ZONE = KING_HOLES + 8
    SAFE_CHECKS = KING_ZONE + 5
    PRESSING_CHECKS = SAFE_CHECKS + 4
    UNSAFE_CHECKS = PRESSING_CHECKS + 4
    CASTLING_RIGHTS = UNSAFE_CHECKS + 1
    SPACE = CASTLING_RIGHTS + 2
    TEMPO = SPACE + 2
    # These come twice: for the side that waits, and then for the side to move.
    THREATS = TEMPO + 1
    BY_PAWN = 0
    BY_MINOR = BY_PAWN + 5
    BY_ROOK = BY_MINOR + 5
    UNGUARDED = BY_ROOK + 5
    BY_PAWN_PUSH = UNGUARDED + 5
    NEXT_ON_QUEEN = BY_PAWN_PUSH + 1
    THREAT_TERMS = NEXT_ON_QUEEN + 3
    TERMS = THREATS + 2 * THREAT_TERMS

cdef extern from *:
    """
    #if defined(__linux__)
    #include <sys/mman.h>
    static void ks_prefer_large_pages(void* memory, size_t size) {
        size_t skipped = -(size_t)memory % 65536; /* it takes whole pages, of up to this size */
        if (size > skipped) madvise((char*)memory + skipped, size - skipped, MADV_HUGEPAGE);
    }
    #else
    #define ks_prefer_large_pages(memory, size)
    #endif
    """
    void prefer_large_pages "ks_prefer_large_pages"(void* memory, size_t size)

# A weight packs a middlegame value in its low half and an endgame value in its high half.
ctypedef struct Weights:
    i64 of[TERMS]

ctypedef struct Tally:
    i64 packed
    p_i8 counts  # while weights are being fitted: how often each term applies, White less Black

ctypedef struct Attacks:
    u64 by[2][7]  # by colour and role; role 0 is all of them
    u64 twice[2]
    i32 king_pressure[2]

# What follows from the pawns and the kings alone, which most moves leave as they were.
ctypedef struct Skeleton:
    u64 pawns[2]
    u64 passed
    u8 kings[2]
    i64 packed

# What the evaluation keeps: for unusual pieces, their worth by code and square in the middlegame
# and the endgame; for orthodox chess, the pawn structures that it has seen.
ctypedef struct Estimates:
    i16 early[128][128]
    i16 late[128][128]
    i32 value[128]
    i32 stake[128]  # what taking it gains: its value, and its worth in hand if it goes there
    u8 always_promotes[128]  # its promoted form can do all that it can
    i32 opening_material
    u8 goal_steps[2][128]
    Squares nearby[128]  # the squares within two steps
    Skeleton skeletons[PAWN_CACHE]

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
    i32 ranked  # how many moves have their ranks. The rest are quiet, and may never be needed
    u64 checking[7]  # by role, where it would give check
    u64 uncovering  # the pieces whose move may uncover one
    bint knows_checks  # whether those have been found
    i32 in_check
    i32 standing  # the evaluation, without search
    i32 reversible  # plies since a position could last have been different for good
    i32 arrival  # of the move that led here
    i32 earlier_arrival  # of the move before that
    i32 last_move
    i32 last_target
    bint follows_null
    bint expects_cutoff
    bint is_improving  # the evaluation is better than on this side's last turn
    Entry known  # a copy of the table's, which another thread may change at any time
    i32 best_before  # the table's move
    i32 left_out  # that move, while the others are tested without it
    i32 extension  # of that move
    i32 killers[2]
    i32 line_length
    i32 line[MAX_PLY]

ctypedef struct History:
    i16 by_squares[2][1 << 14]
    i16 by_arrival[ARRIVALS][ARRIVALS]
    i16 by_victim[ARRIVALS][8]

# The positions of one game, for training.
ctypedef struct Packing:
    i32 plies
    i32 input_count
    i16 scores[LONGEST_SELF_PLAY]
    i16 written[LONGEST_SELF_PLAY]  # the worth by the written evaluation
    i16 counts[LONGEST_SELF_PLAY]  # of a position's inputs
    i16 inputs[LONGEST_SELF_PLAY * MOST_CHANGES]

ctypedef struct Search:
    Frame frames[MAX_PLY + 1]
    p_u64 keys  # of the game's earlier positions, and then of each ply
    Ply* plies  # the moves from those, for a variant in which a repetition can have a winner
    i32 earlier
    Table table
    History history
    Estimates estimates
    Judge judge
    void* evaluator  # the user's function, which the Searcher keeps alive; or NULL
    i32 reductions[64][64]
    i32 techniques
    Catalogue* tablebase  # or NULL
    i64 tablebase_hits
    i32 root_depth
    i32 root_score  # that of the best line so far
    i64 nodes
    i64 last_nodes  # of the last search from the root
    i64 nodes_on_best  # of those, the ones under its best move
    i64 node_limit
    double deadline
    double next_signal_poll
    double next_turn  # for other threads, while an evaluator holds the GIL
    bint is_stopped
    u64 seed
    i32 oversight  # out of 256
    i32 noise
