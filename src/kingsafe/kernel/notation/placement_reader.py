"""Reading the first field of a FEN: the pieces on the board, and those in the pockets."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, p_u8, u32
from cython.cimports.kingsafe.kernel.notation.native import (
    FEN_DIGIT,
    FEN_MARK,
    FEN_STEP,
    RANK_END,
    STEPS_OF_A_SLASH,
    Cursor,
    Placement,
)
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    GRID_SIDE,
    MAX_SQUARES,
    NO_SQUARE,
    PAWN,
    PLUS,
    POCKET_SIZE,
    State,
)
from cython.cimports.libc.string import memcpy, memset

if not cython.compiled:
    from kingsafe.kernel.movegen.mechanics.drops import add_to_pocket
    from kingsafe.kernel.notation.characters import (
        first_character,
        take_first,
        take_number,
    )
    from kingsafe.kernel.state.bits import with_square
    from kingsafe.kernel.state.encoding import color_of, grid_index_of, kind_of


@cfunc
@inline
@nogil
@exceptval(check=False)
def read_placement(state: pointer[State], text: pointer[Cursor], with_extras: bint) -> bint:
    """Letters, digits and slashes come in no predictable order, so all three take one path."""
    rules = state.rules
    placement = declare(Placement)
    memset(placement.cells, EMPTY, MAX_SQUARES // 2)  # in parts, as `copy_state` explains
    memset(address(placement.cells[MAX_SQUARES // 2]), EMPTY, MAX_SQUARES // 2 + GRID_SIDE)
    filled: u32 = 0
    last: u32 = 0
    repeated: u32 = 0
    at, end = text.at, text.end
    while at < end:
        meaning: u32 = rules.fen_meaning[at[0]]
        if not meaning:
            if at[0] == ord(" "):
                break
            text.at = at
            meaning = read_rare_sign(
                state, text, filled & 255, last & 255 if with_extras else EMPTY
            )
            if not meaning:
                break
            at = text.at - 1
        placement.cells[filled & 255] = meaning & 255
        filled += meaning // FEN_STEP
        repeated |= meaning & last
        last = meaning
        at += 1
    text.at = at
    expected: u32 = rules.size + STEPS_OF_A_SLASH * (rules.height - 1)
    if filled != expected or repeated & FEN_DIGIT:
        return False
    if rules.width == rules.height == 8:  # with constant sizes, a rank is one instruction
        return lay_ranks(state, address(placement.cells[0]), 8, 8)
    return lay_ranks(state, address(placement.cells[0]), rules.width, rules.height)


@cfunc
@inline
@nogil
@exceptval(check=False)
def lay_ranks(state: pointer[State], cells: p_u8, width: i32, height: i32) -> bint:
    """Return whether the slashes stand where ranks end."""
    misplaced: i32 = 0
    for rank in range(height):
        first = cells + rank * (width + 1)
        memcpy(address(state.cells[(height - 1 - rank) * width]), first, width)
        misplaced |= first[width] ^ RANK_END if rank < height - 1 else 0
    return not misplaced


@cfunc
@nogil
@exceptval(check=False)
def read_rare_sign(state: pointer[State], text: pointer[Cursor], filled: i32, markable: i32) -> u32:
    """The meaning of `+P`, `12`, or a `~` after the piece `markable`; 0 for anything else."""
    rules = state.rules
    if first_character(text) == ord("1"):
        return FEN_DIGIT | take_number(text, 2) * FEN_STEP
    if take_first(text, ord("+")):
        letter = first_character(text)
        code: i32 = rules.code_of[letter | PLUS] if letter < PLUS else EMPTY
        if code == EMPTY or kind_of(code) >= rules.first_guest:
            return 0
        text.at += 1
        return code | FEN_STEP
    if not (rules.demotes and markable & ~RANK_END and take_first(text, ord("~"))):
        return 0
    row: i32 = rules.height - 1 - (filled - 1) // (rules.width + 1)
    square: i32 = rules.square_at[grid_index_of(row, (filled - 1) % (rules.width + 1))]
    if square != NO_SQUARE and rules.role[markable] != PAWN:
        state.extras.promoted = with_square(state.extras.promoted, square)
    return FEN_MARK


@cfunc
@nogil
@exceptval(check=False)
def read_pockets(state: pointer[State], text: pointer[Cursor]) -> bint:
    if not take_first(text, ord("[")):
        return False
    while not take_first(text, ord("]")):
        code: i32 = state.rules.fen_meaning[first_character(text)] & (RANK_END - 1)
        is_full: bint = state.in_hand[color_of(code)] == POCKET_SIZE
        if is_full or not state.rules.pocket_kinds >> kind_of(code) & 1:
            return False
        add_to_pocket(state, code, 1)
        text.at += 1
    return True
