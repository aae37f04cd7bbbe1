"""What the kernel lends to the other compiled modules, through core.pxd.

A call between modules cannot be inlined, so each of these does a whole job.
"""

import cython
from cython import Py_ssize_t, address, bint, cfunc, declare, exceptval, nogil, pointer, void
from cython.cimports.kingsafe.kernel.endings.native import Ply, Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32, p_u64, u64
from cython.cimports.kingsafe.kernel.notation.native import Characters, Cursor, San
from cython.cimports.kingsafe.kernel.state.native import (
    AMBIGUOUS,
    NO_MOVE,
    Played,
    RuleTable,
    Squares,
    State,
    Undo,
)

from kingsafe.errors import wrong_type

if not cython.compiled:
    from kingsafe.kernel.board.board import Board
    from kingsafe.kernel.board.keys import find_public_key
    from kingsafe.kernel.board.loading import board_showing
    from kingsafe.kernel.endings.material import lacks_mating_material
    from kingsafe.kernel.endings.outcomes import (
        automatic_ending,
        claimable_ending,
        ending_despite_moves,
    )
    from kingsafe.kernel.endings.perpetual import repetition_verdict
    from kingsafe.kernel.endings.verdict import verdict
    from kingsafe.kernel.movegen.attackers import find_attackers
    from kingsafe.kernel.movegen.dispatch import list_moves, play_move, take_back
    from kingsafe.kernel.movegen.legality import (
        can_take_en_passant,
        castling_shown_target,
        is_in_check,
        shown_form,
    )
    from kingsafe.kernel.movegen.repetition_key import find_key_offset, find_repetition_key
    from kingsafe.kernel.movegen.validity import is_playable
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.notation.common_san import common_san_move
    from kingsafe.kernel.notation.fen_reader import read_fields
    from kingsafe.kernel.notation.fen_writer import write_fen
    from kingsafe.kernel.notation.san_reader import match_san, scan_san
    from kingsafe.kernel.values.ruleset import (
        played_move_list,
        ruleset_of,
        shown_move,
    )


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
    take_back(state, undo)


@cfunc
@nogil
@exceptval(check=False)
def kernel_is_san(word: Cursor) -> bint:
    """Whether a word has the shape of a move."""
    san = declare(San)
    return scan_san(word, address(san))


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_play_san(
    state: pointer[State], word: Cursor, undo: pointer[Undo], played: pointer[Played]
) -> i32:
    """Make the one legal move that a word names; or return False."""
    san = declare(San)
    move = common_san_move(state, word)
    if move == NO_MOVE and scan_san(word, address(san)):
        move = match_san(state, address(san))
    if move in (NO_MOVE, AMBIGUOUS):
        return False
    played.move, played.shown = move, shown_form(state, move)
    play_move(state, move, undo)
    played.victim = undo.captured
    return True


@cfunc
def kernel_played_moves(
    state: pointer[State], played: pointer[Played], count: Py_ssize_t
) -> object:
    return played_move_list(state, played, count)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_read_fen(state: pointer[State], rules: pointer[RuleTable], fen: Cursor) -> i32:
    """False means only that a Board must decide: the FEN is untidy, or has a fault."""
    return not read_fields(state, rules, fen, True) and is_playable(state)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_write_fen(out: pointer[Characters], state: pointer[State]) -> i32:
    return write_fen(out, state, False, False)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_public_key(state: pointer[State], offset: u64, key: p_u64) -> i32:
    """`Board.key`, given the `kernel_key_offset` of any position in the same line."""
    return find_public_key(state, offset, key)


@cfunc
def kernel_piece(state: pointer[State], code: i32) -> object:
    """The Piece with a code, or None if these rules have no such code."""
    pieces = ruleset_of(state).pieces
    return pieces[code] if code < len(pieces) else None


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_is_in_check(state: pointer[State]) -> i32:
    return is_in_check(state, state.turn)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_is_attacked(state: pointer[State], square: i32, by: i32) -> i32:
    attackers = declare(Squares)
    return find_attackers(state, square, by, address(attackers))


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_key(state: pointer[State], key: p_u64) -> i32:
    return find_repetition_key(state, key)


@cfunc
@nogil
@exceptval(check=False)
def kernel_key_offset(state: pointer[State]) -> u64:
    return find_key_offset(state)


@cfunc
@nogil
@exceptval(check=False)
def kernel_lacks_material(state: pointer[State]) -> bint:
    return lacks_mating_material(state)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_verdict(state: pointer[State]) -> i32:
    return verdict(state)


@cfunc
@nogil
@exceptval(check=False)
def kernel_make(state: pointer[State], move: i32, undo: pointer[Undo]) -> void:
    play_move(state, move, undo)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_rule_verdict(state: pointer[State]) -> i32:
    return rule_verdict(state)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_ending(line: pointer[Timeline], has_moves: bint, with_claims: bint) -> i32:
    """How a game with this history ends, as a verdict. With claims, a player makes any it may."""
    ending = ending_despite_moves(line) if has_moves else automatic_ending(line)
    return claimable_ending(line) if with_claims and not ending else ending


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_repetition_verdict(state: pointer[State], after_last: pointer[Ply], span: i32) -> i32:
    return repetition_verdict(state, after_last, span)


@cfunc
@nogil
@exceptval(-1, check=False)
def kernel_castling_target(state: pointer[State], move: i32) -> i32:
    return castling_shown_target(state, move)
