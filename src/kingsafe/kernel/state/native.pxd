# The C types of a position and its rules.

from kingsafe.kernel.native cimport i8, i16, i32, u8, u32, u64

cdef extern from *:
    """
    #if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
    #include <emmintrin.h>
    #define KS_HAS_SSE2 1
    #define ks_sixteen_bits(first, plane) \\
        ((uint64_t)_mm_movemask_epi8(_mm_slli_epi64(_mm_loadu_si128((__m128i*)(first)), 7 - (plane))))
    #else
    #define KS_HAS_SSE2 0
    #define ks_sixteen_bits(first, plane) 0
    #endif
    """
    const bint HAS_SSE2 "KS_HAS_SSE2"
    u64 sixteen_bits "ks_sixteen_bits"(const u8* first, i32 plane) noexcept nogil  # one from each byte

cdef enum:
    WHITE = 0
    BLACK = 1
    NOBODY = 2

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
    # A manner is a way of moving: a piece's code, plus MAX_CODES where `moves_within` holds.
    MAX_MANNERS = 256
    # It is added to the letter of a kind such as +P. As a promotion, it is the mover's such kind.
    PLUS = 128

    # A square is row * width + col. A grid index is row * 16 + col, whatever the board.
    MAX_SQUARES = 128
    NO_SQUARE = 255
    GRID_SIDE = 16
    OFF_GRID = 256

    # A castling right's index is colour * 2 + wing.
    KINGSIDE = 0
    QUEENSIDE = 1
    RIGHTS = 4

    # A move is target | source << 7 | promotion kind << 14 | dropped kind << 20 | flags.
    # Castling is king to rook, and a drop's source is its target.
    NO_MOVE = 0
    PLAIN_MOVES = 1 << 14  # every move with no promotion, drop or flag is below this
    EN_PASSANT = 1 << 25
    CASTLING = 1 << 26
    NULL_MOVE = 1 << 27
    AMBIGUOUS = 1 << 28  # not a move: SAN that fits several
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
    BOTH_WAYS = 8  # it and its opposite go without limit, with the same gait and uses

    # The mechanics, as bits.
    DROPS = 1
    BLAST = 2
    MUST_CAPTURE = 4
    CHECK_LIMIT = 8
    GOAL = 16
    EXTINCTION = 32
    NO_CHECKS = 64
    OTHER_ENDING = 128  # a king that is not royal, or a mate, stalemate or repetition with another result
    ROYAL_PIECES = 1 << 12

    POCKET_CODES = 54  # a variant has at most 26 kinds
    POCKET_SIZE = 250  # as kingsafe.rules.fen_extras has it
    BOTH_ROYAL = 3
    BOTH_SIDES = 3
    NO_LIMIT = 1 << 30  # on repetitions, or on plies without progress

    # The flags of an Undo. The first two say whether the squares landed on were marked as promoted.
    WAS_PROMOTED = 1
    WAS_ON_BITBOARDS = 4
    COUNTED_CHECK = 8
    SLANT_UNIT = 16  # times the slant plus one

    # A verdict is a result for the side to move, joined with its cause.
    GOES_ON = 0
    LOSS = 1
    DRAW = 2
    WIN = 3
    RESULTS = 3
    BY_MATE = 4
    BY_STALEMATE = 8
    BY_BLAST = 12
    BY_CHECKS = 16
    BY_GOAL = 20
    BY_EXTINCTION = 24
    BY_BARE_KING = 28
    # The endings that are not the position's verdict.
    BY_FIVEFOLD = 32
    BY_SEVENTYFIVE = 36
    BY_THREEFOLD = 40
    BY_FIFTY = 44
    BY_MATERIAL = 48
    BY_REPETITION = 52
    BY_PERPETUAL_CHECK = 56
    BY_PERPETUAL_CHASE = 60
    BY_MOVE_LIMIT = 64
    BY_COUNTING = 68
    CAUSES = 124

ctypedef struct Squares:
    u64 word[2]

ctypedef struct Ray:
    u8 direction
    u8 limit
    u8 gait
    u8 uses  # MOVES, CAPTURES, INITIAL and BOTH_WAYS

ctypedef struct Movement:
    Ray* rays
    i32 count
    i32 lines  # the rays before this index go BOTH_WAYS, and as many opposites follow them
    i32 walked  # the rays from this index up to `riders` are lame leaps, which are tabulated
    i32 riders  # the rays before this index; the rest are plain leaps, which are tabulated

ctypedef struct Leaps:
    Squares moves
    Squares captures

ctypedef struct LameLeaps:
    Squares targets
    Squares legs  # the squares that they pass

# How many plies a side has to mate a bare king, if it has so many pieces of these kinds.
ctypedef struct BareCount:
    u64 kinds
    i32 pieces
    i32 plies

# The targets of a piece's moves, by whether it arrives as it is or in its promoted form.
ctypedef struct Arrivals:
    Squares unchanged
    Squares promoted

# Asks a piece written in Python, given a State. It needs a Board, which is far above this room.
ctypedef i32 (*AskPiece)(void* state, i32 source, Squares* targets) except -1 nogil

# Everything about a variant that the generators read. It never changes once built.
ctypedef struct RuleTable:
    i32 width
    i32 height
    i32 size
    void* owner  # the Ruleset that holds this table
    AskPiece ask_piece
    bint has_standard_rules  # as kingsafe.rules.variant judges them
    bint fits_bitboards
    bint is_plain_eight_by_eight  # its FEN has only letters and digits
    bint has_fen_extras
    i32 mechanics
    bint chess960
    bint clock_bounds_repeats  # no position from before the halfmove clock was 0 can return
    i32 repetition_limit[2]  # by kind of draw. Without claims the two are equal
    u32 idle_limit[2]  # the same for the plies without progress
    u8 retreats[MAX_KINDS]  # whether a kind can step towards its own side
    bint has_scripted
    bint has_guests
    bint roles_name_kinds  # the roles from 1 to 6 are played by those kinds, and by no other
    bint has_arrival_rules  # some kind has a promoted form, or a dead end
    i32 first_promoted  # kinds from here up to the guests are promoted forms, such as +P
    i32 first_guest  # kinds from here on are not the variant's own: a user brought them
    u8 role[MAX_CODES]
    u8 letter[MAX_CODES]
    u8 code_of[256]  # by letter
    u32 fen_meaning[256]  # by character, as notation/native.pxd says
    u8 scripted[MAX_CODES]
    u8 moves_as[MAX_CODES]  # the orthodox role with the same Betza, else OTHER
    u8 row[MAX_SQUARES]
    u8 col[MAX_SQUARES]
    u8 square_at[OFF_GRID + 1]
    u8 double_steps[2][MAX_SQUARES]
    Squares double_steppers[2]  # the same as sets
    Squares first_file
    Squares last_file
    bint has_unusual_pawns  # whether any kind with a pawn's role moves otherwise
    u8 passes[2][MAX_SQUARES]  # whether a double step from here can be taken en passant
    u8 forces_promotion[MAX_CODES][MAX_SQUARES]  # whether a pawn must take one of `promotions`
    Squares promotion_zone[2]  # where it may
    u8 last_row[2]
    Squares barred_to_pawns[2]
    u8 promotions[2][MAX_KINDS]
    i32 promotion_count[2]
    u8 promotion_limit[MAX_KINDS]
    u8 promoted_kind[MAX_KINDS]  # +P for P, or 0
    u8 unpromoted_kind[MAX_KINDS]  # P for +P, and otherwise the kind itself
    u8 first_pawn  # the kind that a captured piece was before it promoted; 0 if there are no pawns
    Squares piece_zone[2]  # the zone as declared, whatever promotes there
    Squares promoting_targets[2][2]  # by side, and by whether the move starts in the zone
    bint forces_piece_promotion
    bint promotes_only_by_capture
    Squares dead_ends[MAX_CODES]  # where it may not arrive unchanged, the promotion_zone aside
    bint castles
    u8 castling_row[2]
    u8 king_start[2]
    u8 rook_start[RIGHTS]
    u8 partner[RIGHTS]  # the code of the piece that the king castles with
    u8 king_end[RIGHTS]
    u8 rook_end[RIGHTS]
    u8 manner[MAX_CODES][MAX_SQUARES]
    Movement movement[MAX_MANNERS]
    Squares region[MAX_CODES]  # where it may land, and so attack
    Squares standing_room[MAX_CODES]  # where it could be found in a game
    bint has_regions  # some piece's moves depend on where it stands or lands
    bint bans_facing_kings
    u8 chaser_rank[MAX_KINDS]  # higher for a stronger kind; 0 for one that may chase for ever
    i32 stride[DIRECTIONS]
    u8 room[MAX_SQUARES][DIRECTIONS]  # steps to the edge
    Squares span[MAX_SQUARES][DIRECTIONS]  # the squares of those steps
    Leaps* leaps  # by code * size + square
    LameLeaps* lame_leaps  # the same
    Squares behind_leg[MAX_SQUARES][DIRECTIONS]  # the lame leaps' targets that a piece there blocks
    Squares leap_sources[2][MAX_SQUARES]  # from where any kind could leap to capture here
    Squares* sights  # by code * size + square: where its other captures could land, on some board
    Squares line_sources[2][MAX_SQUARES]  # from where any kind has this square in its sights
    # The directions of each side's other captures, and how far each manner goes in each gait.
    i32 line_count[2]
    u8 lines[2][DIRECTIONS]
    u8 hops[2][DIRECTIONS]
    u8 reach[DIRECTIONS][MAX_MANNERS][GAITS]
    # What the mechanics read. A set of kinds has a bit for each.
    u8 royal  # a bit for each side
    u8 stalemate  # its result
    u8 tally_limit  # 0 unless a mechanic keeps a tally
    bint has_hoppers
    bint pawns_slant  # a double step may be diagonal
    bint pawns_step_straight  # or straight
    bint promotes_to_king[2]
    bint demotes
    bint has_last_reply
    Squares floor  # all but the walls
    bint pockets_captures
    bint drops_reset_clock
    bint drops_may_check
    u64 pocket_kinds  # those that any pocket may hold
    u64 wary_drops  # the kinds whose drop may not check, or may not mate
    u8 most_on_file[MAX_KINDS]  # 0 for any number
    Squares drop_zone[POCKET_CODES]
    Squares files[GRID_SIDE]
    Squares beside[MAX_SQUARES]
    Squares goal[2]
    u64 goal_kinds[2]
    i32 goal_count
    bint goal_must_be_safe
    u64 endangered[26]
    i32 endangered_count
    i32 fewest_alive
    u8 extinction  # its result
    u8 extinction_cause
    i32 opponent_has
    bint has_reply_to_extinction
    u8 checkmate  # its result
    bint stalemate_counts_pieces  # then its result is for the side with fewer
    bint wins_without_moves  # a side that cannot move may have won
    u64 royal_kinds
    i32 most_royals
    bint has_duple_check
    u8 repetition_result[2]  # for the side to move
    bint repetition_decides  # either of those is no draw
    bint bans_perpetual_check
    bint bans_perpetual_chase
    bint repetition_may_decide  # any of these three
    u8 zeroes[MAX_CODES]  # whether its advance resets the halfmove clock
    bint has_unusual_zeroing
    bint counts_moves
    bint counts_from_pieces
    i32 count_without_pawns  # in plies
    BareCount bare_counts[16]
    i32 bare_count_entries

ctypedef struct Bitboards:
    u64 sides[2]
    u64 roles[ROLES]

# What only the mechanics keep of a position.
ctypedef struct Extras:
    Squares promoted  # it may also have squares that are empty now
    u8 pocket[POCKET_CODES]
    u8 tally[2]  # a count for each side, such as of checks. It is in the key, the FEN and the planes

# One position. Both generators read it. What every orthodox question needs comes first and
# together, since on a board not touched lately the time goes on fetching cache lines.
ctypedef struct State:
    RuleTable* rules
    u8 is_standard  # the standard rules, no guest, and a king each: every short cut holds
    u8 turn
    u8 en_passant  # the square that a double step passed, whether or not it can be taken
    u8 rights
    u32 halfmove_clock
    Bitboards words[2]  # squares 0 to 63, and 64 to 127
    u64 key  # of the pieces alone, and relative: only keys of one history can be compared
    i16* callbacks  # how many pieces written in Python are being asked about this board now
    u32 fullmove_number
    u8 king_home[2]
    u8 rook_home[RIGHTS]  # `lose_rights` reads it together with king_home
    u8 on_bitboards  # the orthodox generator can list its moves
    u8 royal  # a bit for each side whose king must be kept safe
    u8 in_hand[2]  # the sums of the pockets
    i8 slant  # the files that the pawn to be taken en passant went at each of its two steps
    u8 count_limit  # 0, or the plies that a count allows. The halfmove clock then holds the count
    u8 cells[MAX_SQUARES]
    Extras extras  # not kept up in a standard position

ctypedef struct Undo:
    i32 move
    u32 halfmove_clock
    u8 moved
    u8 captured
    u8 turn  # `apply` may move either side
    u8 en_passant
    u8 rights
    u8 is_standard
    # Only when it was not standard:
    u8 flags
    u8 pocketed
    u8 blasted[8]  # where moves are counted instead, the first is the earlier `count_limit`

# A move that has been made, with what it takes to show it once its position has gone.
ctypedef struct Played:
    i32 move
    i32 shown
    i32 victim

ctypedef struct Zobrist:
    u64 piece[MAX_CODES][MAX_SQUARES]
    u64 en_passant[MAX_SQUARES]
    u64 rights[16]
    u64 turn[2]
    u64 pocket[56]  # users store keys, so no later word may shift
    u64 promoted[MAX_SQUARES]
    u64 tally[2]
    u64 slant
