"""Where a game's moves end. Blank lines and results cannot be relied on to say."""

import cython
from cython import bint, cfunc, exceptval, inline, nogil
from cython.cimports.kingsafe.kernel.native import i32, p_u8
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import (
    BLACK_WINS,
    DRAWN,
    ENDS_LINE,
    ENDS_WORD,
    FARTHEST_QUOTE,
    NO_RESULT,
    UNDECIDED,
    WHITE_WINS,
)

if not cython.compiled:
    from kingsafe.kernel.board.exports import kernel_is_san
    from kingsafe.pgn.scanning.tags import may_open_tag, opens_tag, tag_name
    from kingsafe.pgn.scanning.text import (
        breaks_before,
        byte_at,
        find_byte,
        find_kind,
        is_kind,
        is_numeral,
        is_word,
        skip_blanks,
        span,
        starts_with,
    )


@cfunc
@nogil
@exceptval(check=False)
def surely_opens_game(start: p_u8, bracket: p_u8, end: p_u8) -> bint:
    """Whether a tag starts a game even inside a comment, which must then be an unclosed one."""
    breaks = breaks_before(start, bracket)
    if breaks == 0 or not opens_tag(bracket, end):
        return False
    return breaks > 1 or not is_word(tag_name(bracket, end), b"FEN")  # which comments do quote


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_curly_quote(start: p_u8, end: p_u8) -> bint:
    """Any of U+2018 to U+201F."""
    at = find_byte(start, end, 0xE2)
    while at < end and not (byte_at(at + 1, end) == 0x80 and byte_at(at + 2, end) & 0xF8 == 0x98):
        at = find_byte(at + 1, end, 0xE2)
    return at < end


@cfunc
@nogil
@exceptval(check=False)
def likely_end(start: p_u8, end: p_u8) -> p_u8:
    """The next game's first tag, found at memchr's speed: every tag has a quote and few moves do.

    The true end is never later. It is earlier before a game with no tags or a malformed first one.
    """
    horizon = start + FARTHEST_QUOTE if end - start > FARTHEST_QUOTE else end
    quote = find_byte(start, horizon, ord('"'))
    bracket = quote
    while bracket > start and byte_at(bracket, end) not in (ord("["), ord("\n")):
        bracket -= 1
    is_plain: bint = quote < horizon and not has_curly_quote(start, quote)
    if is_plain and surely_opens_game(start, bracket, end):
        return bracket
    return exact_end(start, end)


@cfunc
@nogil
@exceptval(check=False)
def comment_end(brace: p_u8, end: p_u8) -> p_u8:
    """Just after a comment; or, if it is unclosed, at the next game."""
    at = brace + 1
    while at < end and at[0] != ord("}"):
        if at[0] == ord("[") and surely_opens_game(brace, at, end):
            return at
        at += 1
    return at + 1 if at < end else end


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_result(word: Cursor) -> bint:
    return is_word(word, b"1-0") or is_word(word, b"0-1") or is_word(word, b"1/2-1/2")


@cfunc
@inline
@nogil
@exceptval(check=False)
def result_in(word: Cursor) -> i32:
    if not is_result(word):
        return UNDECIDED if is_word(word, b"*") else NO_RESULT
    return DRAWN if word.end - word.at > 3 else WHITE_WINS if word.at[0] == ord("1") else BLACK_WINS


@cfunc
@nogil
@exceptval(check=False)
def is_first_move_number(at: p_u8, end: p_u8) -> bint:
    """Whether White's `1.` stands here, rather than Black's `1...` or the result `1 - 0`."""
    is_one: bint = starts_with(at, end, b"1.") or starts_with(at, end, b"1 ")
    after = skip_blanks(at + 2, end) if is_one else end
    if after == end or after[0] == ord(".") or starts_with(after, end, b"\xe2\x80\xa6"):
        return False
    return at[1] == ord(".") or not is_score_sign(after, end)


@cfunc
@nogil
@exceptval(check=False)
def is_dotted_move(at: p_u8, end: p_u8) -> bint:
    """Whether a word that starts with a digit is a soldier's move in WXF, such as `25.4`."""
    if end - at < 4 or not (is_numeral(at[1]) and at[2] == ord(".") and is_numeral(at[3])):
        return False
    return end - at == 4 or is_kind(at[4], ENDS_WORD) or at[4] in b"!?,#"


@cfunc
@nogil
@exceptval(check=False)
def is_score_sign(at: p_u8, end: p_u8) -> bint:
    """A colon or a dash of any length, but not the null move."""
    if at[0] == 0xE2:
        return byte_at(at + 1, end) in (0x80, 0x88)
    return at[0] in (ord("-"), ord(":")) and byte_at(at + 1, end) != ord("-")


@cfunc
@nogil
@exceptval(check=False)
def counts_anew(start: p_u8, end: p_u8) -> bint:
    """Whether a line after the first starts with `1.`, as a game without tags would."""
    at = skip_blanks(start, end)
    ending: i32 = ord("\n") if find_byte(at, end, ord("\n")) < end else ord("\r")
    while at < end:
        at = skip_blanks(find_byte(at, end, ending), end)
        if is_first_move_number(at, end):
            return True
    return False


@cfunc
@nogil
@exceptval(check=False)
def exact_end(start: p_u8, end: p_u8) -> p_u8:
    """The next tag outside a comment, or a `1.` that starts the count of moves again."""
    at = start
    depth: i32 = 0
    has_number: bint = False
    progress: i32 = 0  # 1 for each move and 2 for a result, so that 2 is past move one
    while at < end:
        byte: i32 = at[0]
        if byte == ord("{"):
            at = comment_end(at, end)
        elif byte == ord(";") or (byte == ord("%") and breaks_before(start, at)):
            at = find_kind(at, end, ENDS_LINE)
        elif opens_tag(at, end) or (may_open_tag(at, end) and breaks_before(start, at)):
            return at
        elif is_kind(byte, ENDS_WORD) or byte in (ord("."), ord("[")):
            depth = max(0, depth + (byte == ord("(")) - (byte == ord(")")))
            progress += 2 * (byte == ord("*"))
            at += 1
        elif depth == 0 and progress and is_first_move_number(at, end):
            if breaks_before(start, at) or (progress > 1 and at[1] == ord(".")):
                return at
            at += 1
        else:
            word = span(at, at)
            while word.end < end and not is_kind(word.end[0], ENDS_WORD):
                if word.end[0] in (ord("."), ord("[")):
                    break
                word.end += 1
            has_number |= is_numeral(byte)
            if depth == 0 and is_result(word):
                progress += 2
            elif depth == 0 and has_number and kernel_is_san(word):
                progress += 1
            at = word.end
    return end
