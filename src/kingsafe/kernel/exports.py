"""What the kernel lends to the other compiled modules, through core.pxd.

A call between modules cannot be inlined, so each of these does a whole job.
"""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, nogil, pointer, void
from cython.cimports.kingsafe.kernel.native import (
    AMBIGUOUS,
    NO_MOVE,
    Cursor,
    MoveList,
    San,
    State,
    Timeline,
    Undo,
    i32,
    p_borrowed,
)

from kingsafe.errors import wrong_type

if not cython.compiled:
    from kingsafe.kernel.board import Board
    from kingsafe.kernel.conversion import board_showing
    from kingsafe.kernel.legality import can_take_en_passant
    from kingsafe.kernel.making import make_move, unmake_move
    from kingsafe.kernel.orthodox.san import common_san_move
    from kingsafe.kernel.ruleset import Ruleset, lent_move, shown_move
    from kingsafe.kernel.san_reader import match_san, scan_san
    from kingsafe.kernel.seam import list_moves


@cfunc
def kernel_timeline(board: object) -> pointer[Timeline]:
    """A Board's insides, which are valid for as long as the caller keeps the Board."""
    if not isinstance(board, Board):
        raise wrong_type("a Board", board)
    owner: Board = board
    return address(owner.line)


@cfunc
def kernel_board(state: pointer[State]) -> object:
    return board_showing(state)


@cfunc
def kernel_move(state: pointer[State], move: i32) -> object:
    return shown_move(state, move)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_list_moves(state: pointer[State], moves: pointer[MoveList]) -> i32:
    return list_moves(state, moves)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_can_take_en_passant(state: pointer[State]) -> i32:
    return can_take_en_passant(state)


@cfunc
@nogil
@exceptval(check=False)
def kernel_unmake(state: pointer[State], undo: pointer[Undo]) -> void:
    unmake_move(state, undo)


@cfunc
@nogil
@exceptval(check=False)
def kernel_is_san(word: Cursor) -> bint:
    """Whether a word has the shape of a move."""
    san = declare(San)
    return scan_san(word, address(san))


@cfunc
@exceptval(-1, check=False)
def kernel_play_san(
    state: pointer[State], word: Cursor, undo: pointer[Undo], shown: p_borrowed
) -> i32:
    """Make the one legal move that a word names and lend its Move; or return False."""
    san = declare(San)
    move = common_san_move(state, word)
    if move == NO_MOVE and scan_san(word, address(san)):
        move = match_san(state, address(san))
    if move in (NO_MOVE, AMBIGUOUS):
        return False
    shown[0] = lent_move(state, move, cast(Ruleset, state.rules.owner).plain_moves)
    make_move(state, move, undo)
    return True
