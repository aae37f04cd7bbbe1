# The C types of histories, verdicts and the search for a helpmate.

from kingsafe.kernel.native cimport i8, i16, i32, i64, u8, u16, u32, u64
from kingsafe.kernel.state.native cimport MAX_SQUARES, State, Undo

cdef enum:
    PRIORITIES = 1024
    MAX_PLIES = 1 << 29

    # The kinds of draw: one that comes by itself, and one that a player may claim.
    UNCLAIMED = 0
    CLAIMED = 1

    UNFINISHED = 3  # in place of a winner or NOBODY

    # The flags of a Timeline.
    OWNS_STORE = 1  # it alone may add to its PlyStore, and use that store's index
    HAS_SET_CLOCK = 2  # its halfmove clock does not tell when a move was last irreversible

ctypedef struct Ply:
    Undo undo
    u64 key  # of the position before the move
    void* shown  # the Move object, which the Ruleset keeps alive

# The head of an array of plies, which a Board and its copies share.
ctypedef struct PlyStore:
    Py_ssize_t users
    Py_ssize_t capacity
    # An index of the first `indexed` plies by key, which only long histories need. It is a hash
    # table of `capacity` chains, newest ply first. A link is a ply's number plus one.
    Py_ssize_t indexed
    i32* newest  # by chain; or NULL
    i32* earlier  # by ply

# A position and how it came about. With it a Board takes 496 bytes. Above 512 Python allocates more
# slowly, and at exactly 512 many boards crowd into a few of the cache's sets.
ctypedef struct Timeline:
    i8 known_check  # whether the side to move is in check, or UNSTATED
    u8 flags
    i16 callbacks
    i32 length
    i32 shared  # the plies below this may be another Board's too, or indexed
    i32 capacity
    Ply* plies  # `first_ply`, or those that follow a PlyStore
    State* unedited  # while the board is edited: the position to which the history leads
    u64 key_offset  # what makes `now.key` absolute; 0 until it is asked for
    Ply first_ply  # so that trying one move allocates nothing
    State now

ctypedef struct GameCounts:
    i64 won_by[UNFINISHED + 1]
    i64 plies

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
    u8 slant  # plus one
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
