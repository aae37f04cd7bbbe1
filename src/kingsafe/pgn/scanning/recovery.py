"""Noting a fault in movetext, and finding where the reading can go on."""

import cython
from cython import (
    Py_ssize_t,
    address,
    bint,
    cast,
    cfunc,
    exceptval,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import (
    Any,
    i32,
    p_u8,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import BLACK, WHITE
from cython.cimports.kingsafe.pgn.native import (
    ENDS_LINE,
    MAX_NESTING,
    RAISED,
)

from kingsafe.pgn import faults
from kingsafe.pgn.braces import confirmed_end
from kingsafe.pgn.notations import SECOND_GAME
from kingsafe.pgn.titles import is_heading

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_board,
        kernel_is_san,
    )
    from kingsafe.pgn.scanning.comments import (
        variation_end,
    )
    from kingsafe.pgn.scanning.movetext import Movetext
    from kingsafe.pgn.scanning.text import (
        breaks_before,
        bytes_of,
        find_kind,
        span,
        text_of,
    )


@cfunc
@exceptval(-1, check=False)
def note_fault(movetext: Movetext, at: p_u8, message: str) -> i32:
    if not movetext.fault_count:
        movetext.found_faults = []
    if movetext.fault_count <= faults.MAX_FAULTS:
        movetext.found_faults.append(((movetext.word or at) - movetext.text.at, message))
    movetext.fault_count += 1
    movetext.may_run_on = True
    return 0


@cfunc
def fault_of_word(movetext: Movetext, word: Cursor, is_english: bint) -> str:
    if movetext.fault_count > faults.MAX_FAULTS:
        return ""
    board = kernel_board(address(movetext.line.now))
    reader: Any = movetext.regional
    if reader is not None:
        if movetext.is_out_of_turn() and reader.is_move(text_of(word)):
            return faults.word_fault(board, text_of(word), None, True)
        return str(reader.fault(board, text_of(word)))
    is_misnumbered = bool(movetext.is_out_of_turn() and kernel_is_san(word))
    language = None if is_english else cast(str, movetext.language)
    return faults.word_fault(board, text_of(word), language, is_misnumbered)


@cfunc
def stop_reading(movetext: Movetext, at: p_u8, message: str) -> p_u8:
    note_fault(movetext, at, message)
    movetext.has_stopped = True
    movetext.tell("unread", text_of(span(at, movetext.text.end)))
    return movetext.text.end


@cfunc
def end_line(movetext: Movetext, at: p_u8) -> p_u8:
    """Give up the line that is being read. If it is a variation, go on after it."""
    end = variation_end(at, movetext.text.end) if movetext.depth else movetext.text.end
    movetext.has_stopped = end == movetext.text.end
    movetext.tell("unread", text_of(span(at, end)))
    return end


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def refuse_second_game(movetext: Movetext, start: p_u8, end: p_u8) -> p_u8:
    note_fault(movetext, start, SECOND_GAME)
    return end if movetext.word else end_line(movetext, start)


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def refuse_variation(movetext: Movetext, at: p_u8) -> p_u8:
    if movetext.line.has_moved:
        return stop_reading(movetext, at, faults.too_deep(MAX_NESTING))
    note_fault(movetext, at, faults.EARLY_VARIATION)
    closing = variation_end(at + 1, movetext.text.end)
    end = closing + 1 if closing < movetext.text.end else closing
    movetext.tell("unread", text_of(span(at, end)))
    return end


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def read_doubtful_comment(movetext: Movetext, brace: p_u8, closing: p_u8) -> p_u8:
    """Report a comment that may lack its `}`, and go on if the move numbers allow."""
    end = None
    # Each look ahead may pass all the rest, so there are no more of them than of faults.
    if closing < movetext.text.end and movetext.fault_count <= faults.MAX_FAULTS:
        rest = bytes_of(span(closing, movetext.text.end))
        end = confirmed_end(rest, 2 * number_due(movetext) + (movetext.line.now.turn == BLACK))
    if end is None:
        return stop_reading(movetext, brace, faults.UNCLOSED_COMMENT)
    further: Py_ssize_t = end
    note_fault(movetext, brace, faults.INNER_BRACE)
    movetext.keep_comment(span(brace + 1, closing + further))
    return closing + further + 1


@cfunc
def number_due(movetext: Movetext) -> int:
    """The number of the next move, as this game counts."""
    if not movetext.line.number:
        board: Any = kernel_board(address(movetext.line.now))
        return int(board.fullmove_number)
    is_new: bint = (
        movetext.line.now.turn == WHITE and movetext.line.has_moved and not movetext.open_number
    )
    return movetext.line.number + is_new


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def read_after_result(movetext: Movetext, at: p_u8, end: p_u8) -> p_u8:
    """Pass a line between games, unless it holds something that would then be lost."""
    if at[0] == ord(";"):
        return movetext.read_sign(at, end)
    rest = span(at, find_kind(at, end, ENDS_LINE))
    if movetext.word:
        return end
    if at[0] == ord("%") or is_heading(text_of(rest)):
        if not breaks_before(movetext.text.at, at):
            movetext.keep_comment(rest)  # on the result's line it is about this game
        return rest.end
    return stop_reading(movetext, at, faults.after_result(text_of(rest)))
