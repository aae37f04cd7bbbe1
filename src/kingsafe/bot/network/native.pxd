# The C types of a network.

from kingsafe.kernel.native cimport i16, i32, u8, u16
from kingsafe.kernel.state.native cimport MAX_CODES, MAX_SQUARES, POCKET_CODES

ctypedef i16* p_i16
ctypedef u16* p_u16

cdef enum:
    MOST_NEURONS = 256  # for each side
    MOST_COUNTED = 16  # pieces of one kind in a hand, or points of a tally
    # A view is how one side sees the board: its colour, plus MIRRORED if left and right are swapped.
    VIEWS = 4
    MIRRORED = 2
    MOST_CHANGES = MAX_SQUARES + (POCKET_CODES + 2) * MOST_COUNTED + 1
    # What stands for 1 in the outputs, and for a hundredth of a pawn in the other weights.
    OUTPUT_UNIT = 128
    LINEAR_UNIT = 8
    SHARE_UNIT = 256
    LEAD_FOR_ODDS_OF_E = 190  # fixes the unit of every score: this lead scores 73%

cdef extern from "kingsafe/bot/network/vectors.h":
    const i32 FULL "KS_FULL"
    const i32 TILE "KS_TILE"
    bint has_vectors "ks_has_vectors"() noexcept nogil
    i32 run_neurons "ks_neurons"(bint with_vectors, i16* sums, i16* weights, i32* added, i32 added_count, i32* removed, i32 removed_count, i16* outputs, i32 width) noexcept nogil

# A network's weights, which never change. kingsafe.bot.layout numbers the inputs and the rows.
ctypedef struct Layers:
    i32 width
    i32 input_count
    bint with_vectors
    i16* hidden  # by row and neuron
    i16* linear  # by row
    i16* outputs  # by stage, then for the side to move and the other, then by neuron
    i16* offsets  # by stage
    i32 share  # of the written evaluation
    u16* rows  # by view and input. The last input is always on
    u8 stage[MAX_SQUARES + 1]  # by the number of men on the board
    u8 mirrors[MAX_SQUARES]  # by the square of a side's king: MIRRORED or 0

# The neurons' sums, and the position that they are for.
ctypedef struct Sums:
    i16 of[2][MOST_NEURONS]
    i32 lead  # of White, by the linear weights
    bint is_begun
    u8 cells[MAX_SQUARES]
    u8 counts[POCKET_CODES + 2]  # the pockets, and then the tallies

ctypedef struct Changes:
    i32 added_count
    i32 removed_count
    i32 added[MOST_CHANGES]
    i32 removed[MOST_CHANGES]

# What one search keeps in order to use a network.
ctypedef struct Judge:
    Layers* layers  # or NULL
    i32 first_input[MAX_CODES]  # of a piece's squares, which its places in the hand follow
    i32 first_count[POCKET_CODES + 2]
    Sums sums[4]  # by which sides' views are mirrored
