# What the kernel lends to the other compiled modules. board/exports.py defines these.

from kingsafe.kernel.endings.native cimport Ply, Timeline
from kingsafe.kernel.movegen.native cimport MoveList
from kingsafe.kernel.native cimport i32, p_u64, u64
from kingsafe.kernel.notation.native cimport Characters, Cursor, San
from kingsafe.kernel.state.native cimport Played, RuleTable, Squares, State, Undo

cdef Timeline* kernel_timeline(object board) except? NULL
cdef object kernel_board(State* state)
cdef object kernel_move(State* state, i32 move)
cdef i32 kernel_list_moves(State* state, MoveList* moves) except -1 nogil
cdef i32 kernel_can_take_en_passant(State* state) except -1 nogil
cdef void kernel_unmake(State* state, Undo* undo) noexcept nogil
cdef bint kernel_is_san(Cursor word) noexcept nogil
cdef i32 kernel_play_san(State* state, Cursor word, Undo* undo, Played* played) except -1 nogil
cdef object kernel_played_moves(State* state, Played* played, Py_ssize_t count)
cdef i32 kernel_read_fen(State* state, RuleTable* rules, Cursor fen) except -1 nogil
cdef i32 kernel_write_fen(Characters* out, State* state) except -1 nogil
cdef i32 kernel_public_key(State* state, u64 offset, p_u64 key) except -1 nogil
cdef object kernel_piece(State* state, i32 code)
cdef i32 kernel_is_in_check(State* state) except -1 nogil
cdef i32 kernel_is_attacked(State* state, i32 square, i32 by) except -1 nogil
cdef i32 kernel_key(State* state, p_u64 key) except -1 nogil
cdef u64 kernel_key_offset(State* state) noexcept nogil
cdef bint kernel_lacks_material(State* state) noexcept nogil
cdef i32 kernel_verdict(State* state) except -1 nogil
cdef void kernel_make(State* state, i32 move, Undo* undo) noexcept nogil
cdef i32 kernel_rule_verdict(State* state) except -1 nogil
cdef i32 kernel_ending(Timeline* line, bint has_moves, bint with_claims) except -1 nogil
cdef i32 kernel_repetition_verdict(State* state, Ply* after_last, i32 span) except -1 nogil
cdef i32 kernel_castling_target(State* state, i32 move) except -1 nogil

# For a board that may hold any position. board/unchecked_exports.py defines these.
cdef void kernel_settle(State* state, u64 rooks, u64 kings, i32 passed, bint chess960) noexcept nogil
cdef void kernel_make_any(State* state, i32 move) noexcept nogil
cdef i32 kernel_legal_form(State* state, i32 move) except -1 nogil
cdef i32 kernel_pseudo_legal_form(State* state, i32 move) except -1 nogil
cdef i32 kernel_list_pseudo_legal(State* state, MoveList* moves) except -1 nogil
cdef i32 kernel_count_moves(State* state) except -1 nogil
cdef i32 kernel_has_move(State* state) except -1 nogil
cdef i32 kernel_checkers(State* state, i32 color, Squares* found) except -1 nogil
cdef i32 kernel_safe_drops(State* state, Squares* safe) except -1 nogil
cdef bint kernel_side_lacks_material(State* state, i32 color) noexcept nogil
cdef i32 kernel_common_san(State* state, Cursor word) noexcept nogil
cdef i32 kernel_match_san(State* state, San* san) except -1 nogil
cdef i32 kernel_write_san(Characters* out, State* state, i32 move, State* after) except -1 nogil
cdef void kernel_write_placement(Characters* out, State* state) noexcept nogil
cdef void kernel_write_pockets(Characters* out, State* state) noexcept nogil
cdef void kernel_write_rights(Characters* out, State* state, bint shredder, bint chess960) noexcept nogil
