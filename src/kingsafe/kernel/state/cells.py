"""From a board's cells to its bitboards, many cells at a time."""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer, sizeof, void
from cython.cimports.kingsafe.kernel.native import FILE_A, eight_bytes, i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BISHOP,
    BLACK,
    EMPTY,
    HAS_SSE2,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboards,
    State,
    sixteen_bits,
)
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.kernel.state.making import toggle_piece


@cfunc
@inline
@nogil
@exceptval(check=False)
def gather_sets(state: pointer[State]) -> void:
    """Work out the sets of squares from the cells. The key is left meaningless."""
    rules = state.rules
    if rules.first_guest > KING + 1 or not rules.roles_name_kinds:
        memset(state.words, 0, 2 * sizeof(Bitboards))
        for square in range(rules.size):
            if state.cells[square] != EMPTY:
                toggle_piece(state, square, state.cells[square])
        return
    for word in range((rules.size + 63) // 64):
        black = cell_bits(state, word, 0)
        # With only kinds 1 to 6, three planes of bits spell out each cell's role.
        ones = cell_bits(state, word, 1)
        twos = cell_bits(state, word, 2)
        fours = cell_bits(state, word, 3)
        state.words[word].sides[WHITE] = (ones | twos | fours) & ~black
        state.words[word].sides[BLACK] = black
        state.words[word].roles[PAWN] = ones & ~twos & ~fours
        state.words[word].roles[KNIGHT] = twos & ~ones & ~fours
        state.words[word].roles[BISHOP] = ones & twos
        state.words[word].roles[ROOK] = fours & ~ones & ~twos
        state.words[word].roles[QUEEN] = fours & ones
        state.words[word].roles[KING] = fours & twos


@cfunc
@inline
@nogil
@exceptval(check=False)
def cell_bits(state: pointer[State], word: i32, plane: i32) -> u64:
    """One bit of the code in each of 64 cells."""
    bits: u64 = 0
    if HAS_SSE2:
        for group in range(4):
            bits |= sixteen_bits(address(state.cells[word * 64 + group * 16]), plane) << group * 16
        return bits
    for group in range(8):
        cells = eight_bytes(address(state.cells[word * 64 + group * 8]))
        # The multiplication brings the lowest bit of each byte together in the top byte.
        gathered = (cells >> plane & FILE_A) * cast(u64, 0x0102040810204080)
        bits |= gathered >> 56 << group * 8
    return bits
