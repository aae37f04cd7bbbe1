"""The public key of a position. Users store it, so its values must never change."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer, with_gil
from cython.cimports.kingsafe.kernel.endings.native import Timeline
from cython.cimports.kingsafe.kernel.native import Any, i32, p_u64, u64
from cython.cimports.kingsafe.kernel.state.native import EMPTY, KING, MAX_KINDS, RIGHTS, State

if not cython.compiled:
    from kingsafe.kernel.movegen.repetition_key import find_key_offset, find_repetition_key
    from kingsafe.kernel.state.bits import all_if, any_square, pop_square
    from kingsafe.kernel.state.encoding import alphabetic_code, has_right, kind_of, occupied_squares
    from kingsafe.kernel.state.making import ZOBRIST
    from kingsafe.kernel.values.ruleset import ruleset_of


@cfunc
@inline
def position_key(line: pointer[Timeline]) -> u64:
    if line.key_offset == 0:
        line.key_offset = find_key_offset(address(line.now))
    key = declare(u64)
    find_public_key(address(line.now), line.key_offset, address(key))
    return key


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def find_public_key(state: pointer[State], offset: u64, found: p_u64) -> i32:
    key = declare(u64)
    find_repetition_key(state, address(key))
    if state.rules.has_guests or state.rules.first_guest > KING + 1:
        key ^= keys_by_letter(state)
    if state.rules.chess960:  # a right may be that of either of two rooks
        for right in range(RIGHTS):
            key ^= ZOBRIST.piece[EMPTY][state.rook_home[right]] & all_if(has_right(state, right))
    found[0] = key ^ offset
    return 0


@cfunc
@nogil
def keys_by_letter(state: pointer[State]) -> u64:
    """What rekeys the unorthodox pieces, whose codes follow the order of their declaration."""
    key: u64 = 0
    pieces = occupied_squares(state)
    while any_square(pieces):
        square = pop_square(address(pieces))
        code: i32 = state.cells[square]
        if kind_of(code) <= KING:
            continue
        key ^= ZOBRIST.piece[code][square]
        if kind_of(code) < state.rules.first_guest:
            word: u64 = ZOBRIST.piece[MAX_KINDS + alphabetic_code(state.rules, code)][square]
            is_promoted: bint = kind_of(code) >= state.rules.first_promoted
            key ^= word * (ZOBRIST.promoted[square] | 1) if is_promoted else word
        else:
            key ^= guest_key(state, square)
    return key


@cfunc
@with_gil
def guest_key(state: pointer[State], square: i32) -> u64:
    """A guest's code depends on when it came, so its key comes from what it is."""
    from hashlib import blake2b

    piece: Any = ruleset_of(state).pieces[state.cells[square]]
    name = f"{piece.name} {piece} {piece.color} {piece.betza} {square}"
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest())
