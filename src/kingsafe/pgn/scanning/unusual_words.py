"""Words of movetext that are not the standard's: other spellings, languages and notations."""

import cython
from cython import (
    NULL,
    Py_ssize_t,
    address,
    bint,
    cast,
    cfunc,
    declare,
    exceptval,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import (
    Any,
    i32,
    p_u8,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import BLACK, WHITE, Played
from cython.cimports.kingsafe.pgn.native import (
    ENDS_WORD,
    RAISED,
    Line,
)

from kingsafe.pgn import faults
from kingsafe.pgn.spelling import RESULTS, respelled, spaced_score, standard_result
from kingsafe.pgn.symbols import IDEA_GLYPHS, SQUARE_GLYPHS, Nag

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_board,
        kernel_is_in_check,
        kernel_is_san,
        kernel_play_san,
    )
    from kingsafe.pgn.scanning.movetext import RESULT_NAMES, Movetext
    from kingsafe.pgn.scanning.recovery import (
        end_line,
        fault_of_word,
        note_fault,
    )
    from kingsafe.pgn.scanning.text import (
        byte_at,
        bytes_of,
        find_byte,
        find_kind,
        is_lower,
        is_numeral,
        is_word,
        skip_blanks,
        span,
        span_of,
        text_of,
    )


LONGEST_SCORE = declare(i32, 40)  # in bytes, with its spaces
EQUAL, SLIGHT_EDGE = int(Nag.DRAWISH_POSITION), int(Nag.WHITE_SLIGHT_ADVANTAGE)
UNCLEAR_GLYPHS = tuple(
    b"$%d" % glyph for glyph in (*IDEA_GLYPHS, *SQUARE_GLYPHS, Nag.NOVELTY, Nag.DIAGRAM)
)


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def read_regional_word(movetext: Movetext, word: Cursor, end: p_u8) -> p_u8:
    if byte_at(word.end, end) == ord("*") and is_numeral(byte_at(word.end + 1, end)):
        word.end = find_kind(word.end + 1, end, ENDS_WORD)  # a drop in USI, such as P*5e
    # If Black starts, some programs number the moves in pairs from there.
    is_second_pair: bint = (
        movetext.length == 2 and movetext.line.number == movetext.first_number + 1
    )
    if (
        is_second_pair
        and not movetext.depth
        and movetext.line.now.turn == BLACK
        and movetext.is_out_of_turn()
    ):
        movetext.leader = movetext.expected_side = BLACK
    if movetext.is_out_of_turn():
        return read_unusual_word(movetext, word, end, False)
    reader: Any = movetext.regional
    plain: bytes = reader.standard(kernel_board(address(movetext.line.now)), text_of(word))
    played = declare(Played)
    if not plain or not kernel_play_san(
        address(movetext.line.now), span_of(plain), address(movetext.line.last), address(played)
    ):
        return read_unusual_word(movetext, word, end, False)
    return movetext.keep_move(word, played)


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def read_unusual_word(movetext: Movetext, word: Cursor, end: p_u8, is_english: bint) -> p_u8:
    if not movetext.word and (after := read_spaced_result(movetext, word.at)):
        return after
    if is_english and read_move_pair(movetext, word, end):
        return word.end
    if movetext.word and is_word(word, b"+="):
        movetext.tell(
            "glyph", EQUAL if kernel_is_in_check(address(movetext.line.now)) else SLIGHT_EDGE
        )
        return word.end
    plain: bytes | None = None
    if not movetext.word:
        plain = respelled(bytes_of(word), movetext.language, movetext.line.now.rules.height)
    if plain is None or (is_english and plain == bytes_of(word)):
        note_fault(movetext, word.at, fault_of_word(movetext, word, is_english))
    elif plain.startswith(UNCLEAR_GLYPHS) and (doubt := doubt_about(movetext, word)):
        note_fault(movetext, word.at, doubt)
    else:
        movetext.word = word.at
        movetext.has_commas |= find_byte(word.at, word.end, ord(",")) < word.end
        earlier_faults = movetext.fault_count
        movetext.read(span_of(plain))
        movetext.word = NULL
        if movetext.fault_count == earlier_faults:
            return word.end
    return end if movetext.word else end_line(movetext, word.at)


@cfunc
@exceptval(-1, check=False)
def read_move_pair(movetext: Movetext, word: Cursor, end: p_u8) -> i32:
    """Read `1.e4e5` as two moves, where they fill a number and are not the one move e4-e5."""
    following = skip_blanks(word.end, end)
    if not movetext.open_number or movetext.line.now.turn != WHITE or movetext.is_out_of_turn():
        return False
    if kernel_is_san(span(following, find_kind(following, end, ENDS_WORD))):
        return False
    second = word.at + 1
    while second < word.end and not is_numeral((second - 1)[0]):
        second += 1
    trial: Line = movetext.line
    played = declare(Played)
    for half in range(2):
        move = span(second, word.end) if half else span(word.at, second)
        if not is_lower(byte_at(second, word.end)) or not kernel_play_san(
            address(trial.now), move, address(trial.last), address(played)
        ):
            return False
    movetext.read_word(word.at, second)
    movetext.read_word(second, word.end)
    return True


@cfunc
def doubt_about(movetext: Movetext, mark: Cursor) -> str | None:
    """Why a mark that looks like a piece, or announces an idea, cannot be read here."""
    start = skip_blanks(mark.end, movetext.text.end)
    following = text_of(span(start, find_kind(start, movetext.text.end, ENDS_WORD)))
    board = kernel_board(address(movetext.line.now))
    language = cast(str | None, movetext.language)
    is_numbered = bool(movetext.open_number or not movetext.line.has_moved)
    return faults.unclear_mark(board, text_of(mark), following, language, is_numbered)


@cfunc
def read_spaced_result(movetext: Movetext, at: p_u8) -> p_u8:
    """Just after a result such as `1 - 0`; NULL if none stands here."""
    if movetext.open_number and skip_blanks(movetext.open_number + 1, at) == at:
        at = movetext.open_number  # its first half has been taken for a move number
    if at[0] not in (ord("0"), ord("1"), 0xC2):  # the last starts a ½
        return cast(p_u8, NULL)
    score = spaced_score(text_of(span(at, at + min(LONGEST_SCORE, movetext.text.end - at))))
    if score is None:
        return cast(p_u8, NULL)
    result = standard_result(score.rstrip("."))
    if result not in RESULTS:
        note_fault(movetext, at, faults.no_result(score))
        return end_line(movetext, at)
    if movetext.depth == 0:
        movetext.stated, movetext.result_offset = RESULT_NAMES.index(result), at - movetext.text.at
    length: Py_ssize_t = len(score.encode())
    return at + length


@cfunc
@with_gil
@exceptval(RAISED, check=False)
def read_mark(movetext: Movetext, mark: Cursor, end: p_u8) -> p_u8:
    """One such as `(=)`, unless it is a variation after all."""
    if respelled(bytes_of(mark), None, movetext.line.now.rules.height):
        return read_unusual_word(movetext, mark, end, False)
    return movetext.open_variation(mark.at)
