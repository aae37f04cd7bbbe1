"""A short cut for the SAN that makes up nearly all of real games: `e4`, `exd5`, `Nf3`, `Raxd1+`.

Which piece moves next cannot be predicted, so masks take the place of most branches.
"""

import cython
from cython import Py_ssize_t, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import FILE_A, RANK_1, RANK_8, i32, lsb, u32, u64
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import KING, NO_MOVE, PAWN, WHITE, State

if not cython.compiled:
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        bishop_attacks,
        occupied_bits,
        pawn_steps,
        role_bits,
        rook_attacks,
        side_bits,
        third_rank,
    )
    from kingsafe.kernel.movegen.orthodox.safety import orthodox_is_safe
    from kingsafe.kernel.notation.characters import is_upper
    from kingsafe.kernel.state.bits import all_if, bit, without_lowest
    from kingsafe.kernel.state.encoding import kind_of, piece_code, plain_move


@cfunc
@inline
@nogil
@exceptval(check=False)
def pawn_sources(state: pointer[State], word: Cursor, target: i32) -> u64:
    """For `e4` or `exd5`; `word` is what stands before the target."""
    us: i32 = state.turn
    occupied = occupied_bits(state)
    if word.at == word.end:
        behind = pawn_steps(bit(target) & ~(occupied | RANK_1 | RANK_8), us ^ 1)
        return behind | pawn_steps(behind & ~occupied & third_rank(us), us ^ 1)
    col: u32 = word.at[0] - ord("a")
    if word.end - word.at != 2 or word.at[1] != ord("x") or col > 7:
        return 0
    takes = all_if(bit(target) & occupied & ~(RANK_1 | RANK_8) != 0)
    return TABLES.at[target].pawn[us ^ 1] & FILE_A << col & takes


@cfunc
@inline
@nogil
@exceptval(check=False)
def piece_sources(state: pointer[State], word: Cursor, kind: i32, target: i32) -> u64:
    """For `Nf3`, `Rxd1` or `Raxd1`."""
    hints: Py_ssize_t = word.end - word.at - 1 - ((word.end - 1)[0] == ord("x"))
    col: u32 = word.at[1] - ord("a")
    if (hints > 1) | (hints == 1) & (col > 7):
        return 0
    occupied = occupied_bits(state)
    unblocked = bishop_attacks(target, occupied) | rook_attacks(target, occupied)
    sources = TABLES.reach[piece_code(kind, WHITE)][target] & (unblocked | TABLES.at[target].knight)
    return sources & (FILE_A << (col & 7) | all_if(hints == 0))


@cfunc
@inline
@nogil
@exceptval(check=False)
def common_san_move(state: pointer[State], word: Cursor) -> i32:
    """The legal move that a word names; NO_MOVE means only that the full reader must decide."""
    length: Py_ssize_t = word.end - word.at
    if not state.is_standard or length < 2:
        return NO_MOVE
    word.end -= 2 + ((word.at[length - 1] == ord("+")) & (length > 2))
    col: u32 = word.end[0] - ord("a")
    row: u32 = word.end[1] - ord("1")
    if (col | row) > 7:
        return NO_MOVE
    target: i32 = row * 8 + col
    ours = side_bits(state, state.turn)
    if is_upper(word.at[0]):
        kind = kind_of(state.rules.code_of[word.at[0]])
        if not PAWN < kind <= KING:
            return NO_MOVE
        sources = piece_sources(state, word, kind, target) & role_bits(state, kind) & ours
    else:
        sources = pawn_sources(state, word, target) & role_bits(state, PAWN) & ours
    if not sources or without_lowest(sources) | ours & bit(target):
        return NO_MOVE
    move = plain_move(lsb(sources), target)
    return move if orthodox_is_safe(state, move) else NO_MOVE
