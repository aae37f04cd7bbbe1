"""The columns that have a value for each ply of a main line: its move, and its position."""

import cython
from cython import Py_ssize_t, address, cast, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, p_i32, p_u64
from cython.cimports.kingsafe.kernel.notation.native import LONGEST_UCI, Characters
from cython.cimports.kingsafe.kernel.state.native import NULL_MOVE, Played, State, Undo
from cython.cimports.kingsafe.pgn.native import (
    FEN_ENDS,
    FEN_TEXT,
    KEYS,
    MOVE_ENDS,
    MOVE_TEXT,
    SAN_ENDS,
    SAN_TEXT,
    Storage,
)
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_key_offset,
        kernel_make,
        kernel_public_key,
        kernel_write_fen,
    )
    from kingsafe.kernel.board.unchecked_exports import kernel_write_san
    from kingsafe.kernel.notation.characters import write
    from kingsafe.kernel.notation.uci_writer import put_uci
    from kingsafe.pgn.scanning.buffers import append_number, extend, room_for


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def add_moves(
    storage: pointer[Storage], first: pointer[State], line: pointer[Played], length: Py_ssize_t
) -> i32:
    ends = cast(p_i32, extend(address(storage.of[MOVE_ENDS]), 4 * length))
    text, rules = address(storage.of[MOVE_TEXT]), first.rules
    at = room_for(text, LONGEST_UCI * length)
    start = text.first
    for ply in range(length):
        at = put_uci(at, rules, line[ply].shown)
        ends[ply] = at - start
    text.size = at - start
    return 0


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def add_text(storage: pointer[Storage], ends: i32, text: i32, out: pointer[Characters]) -> i32:
    memcpy(extend(address(storage.of[text]), out.length), out.at, out.length)
    return append_number(address(storage.of[ends]), storage.of[text].size)


@cfunc
@nogil
@exceptval(-1, check=False)
def add_positions(
    storage: pointer[Storage],
    wanted: i32,
    first: pointer[State],
    line: pointer[Played],
    length: Py_ssize_t,
) -> i32:
    """`wanted` has a bit for each buffer. One replay serves the FENs, the keys and the SAN."""
    state: State = first[0]
    before = declare(State)
    undo = declare(Undo)
    out = declare(Characters)
    offset = kernel_key_offset(first)
    for ply in range(length):
        if wanted >> FEN_TEXT & 1:
            kernel_write_fen(address(out), address(state))
            add_text(storage, FEN_ENDS, FEN_TEXT, address(out))
        if wanted >> KEYS & 1:
            key = cast(p_u64, extend(address(storage.of[KEYS]), 8))
            kernel_public_key(address(state), offset, key)
        if wanted >> SAN_TEXT & 1:
            before = state
        kernel_make(address(state), line[ply].move, address(undo))
        if wanted >> SAN_TEXT & 1:
            out.length = 0
            if line[ply].move & NULL_MOVE:
                write(address(out), ord("-"))
                write(address(out), ord("-"))
            else:
                kernel_write_san(address(out), address(before), line[ply].move, address(state))
            add_text(storage, SAN_ENDS, SAN_TEXT, address(out))
    return 0
