"""Stepping through UTF-8: blanks, words, lines and places."""

from cython import Py_ssize_t, bint, cast, cfunc, declare, exceptval, inline, nogil, p_char
from cython.cimports.kingsafe.kernel.native import (
    FILE_A,
    FILE_H,
    eight_bytes,
    i32,
    lsb,
    p_u8,
    u8,
    u32,
    u64,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import (
    BLANK,
    ENDS_LINE,
    ENDS_NAME,
    ENDS_WORD,
    IN_MARK,
    ByteKinds,
    Place,
    bytes_start,
    decoded,
)
from cython.cimports.libc.string import memchr, memcmp, strlen

BYTE_KINDS = declare(ByteKinds)


@cfunc
@exceptval(-1, check=False)
def mark_bytes(members: bytes, kind: i32) -> i32:
    for member in members:
        BYTE_KINDS.of[member] |= kind
    return 0


mark_bytes(b" \t\v\f\x1a\r\n", BLANK | ENDS_WORD | ENDS_NAME)  # DOS ended its files with 1A
mark_bytes(b"=+-/~.!?DN" + bytes(range(128, 256)), IN_MARK)
mark_bytes(b"\r\n", ENDS_LINE)
mark_bytes(b"{}();$*", ENDS_WORD)
mark_bytes(b'[]"{}%\\' + bytes(range(ord(" "))), ENDS_NAME)


@cfunc
@inline
@nogil
@exceptval(check=False)
def span(at: p_u8, end: p_u8) -> Cursor:
    text = declare(Cursor)
    text.at = at
    text.end = end
    return text


@cfunc
@inline
def span_of(data: bytes) -> Cursor:
    return span(bytes_start(data), bytes_start(data) + len(data))


@cfunc
@inline
def text_of(text: Cursor) -> str:
    return cast(str, decoded(cast(p_char, text.at), text.end - text.at, b"replace"))


@cfunc
@inline
def bytes_of(text: Cursor) -> bytes:
    return cast(bytes, cast(p_char, text.at)[: text.end - text.at])


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_kind(byte: i32, kind: i32) -> bint:
    return BYTE_KINDS.of[byte] & kind != 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_numeral(byte: i32) -> bint:
    return cast(u32, byte - ord("0")) < 10


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_lower(byte: i32) -> bint:
    return cast(u32, byte - ord("a")) < 26


@cfunc
@inline
@nogil
@exceptval(check=False)
def byte_at(at: p_u8, end: p_u8) -> i32:
    """The byte there, or 0 at the end."""
    return at[0] if at < end else 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def starts_with(at: p_u8, end: p_u8, prefix: p_char) -> bint:
    length: Py_ssize_t = strlen(prefix)
    return end - at >= length and memcmp(at, prefix, length) == 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_word(word: Cursor, spelling: p_char) -> bint:
    length: Py_ssize_t = strlen(spelling)
    return word.end - word.at == length and memcmp(word.at, spelling, length) == 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def are_alike(first: Cursor, second: Cursor) -> bint:
    length = first.end - first.at
    if length != second.end - second.at:
        return False
    return length == 0 or memcmp(first.at, second.at, length) == 0  # empty text may be NULL


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_byte(at: p_u8, end: p_u8, byte: i32) -> p_u8:
    """Where a byte next stands, or `end`."""
    found = cast(p_u8, memchr(at, byte, end - at))
    return found or end


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_kind(at: p_u8, end: p_u8, kind: i32) -> p_u8:
    while at < end and not is_kind(at[0], kind):
        at += 1
    return at


@cfunc
@inline
@nogil
@exceptval(check=False)
def bytes_below(eight: u64, limit: i32) -> u64:
    """Marks in the top bits. The lowest mark, among the bytes that are ASCII, is a true one."""
    return eight - FILE_A * limit


@cfunc
@inline
@nogil
@exceptval(check=False)
def bytes_equal(eight: u64, byte: i32) -> u64:
    return bytes_below(eight ^ FILE_A * byte, 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_word_end(at: p_u8, end: p_u8) -> p_u8:
    """Eight bytes are tested at once, since a word's length cannot be predicted."""
    if end - at >= 8:
        eight = eight_bytes(at)
        marks = bytes_below(eight, ord("+")) | bytes_equal(eight, ord(";"))
        marks |= eight + FILE_A * (128 - ord("{"))
        at += lsb(marks & FILE_H | FILE_H << 56) >> 3
    return find_kind(at, end, ENDS_WORD)


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_brace(at: p_u8, end: p_u8) -> p_u8:
    """The next of either kind, or `end`. Comments are too short for two calls of `memchr`."""
    while end - at >= 8:
        eight = eight_bytes(at)
        marks = (bytes_equal(eight, ord("{")) | bytes_equal(eight, ord("}"))) & ~eight & FILE_H
        if marks:
            return at + (lsb(marks) >> 3)
        at += 8
    while at < end and at[0] not in (ord("{"), ord("}")):
        at += 1
    return at


@cfunc
@inline
@nogil
@exceptval(check=False)
def skip_plain_value(at: p_u8, end: p_u8) -> p_u8:
    """Pass bytes of a tag's value, but no quote, backslash, `]` or line break."""
    while end - at >= 8:
        eight = eight_bytes(at)
        marks = bytes_below(eight, ord("\r") + 1) | bytes_equal(eight, ord('"'))
        marks = (marks | bytes_equal(eight | FILE_A, ord("]"))) & ~eight & FILE_H
        if marks:
            return at + (lsb(marks) >> 3)
        at += 8
    return at


@cfunc
@inline
@nogil
@exceptval(check=False)
def skip_spaces(at: p_u8, end: p_u8) -> p_u8:
    """Pass white space within a line."""
    while at < end and BYTE_KINDS.of[at[0]] & (BLANK | ENDS_LINE) == BLANK:
        at += 1
    return at


@cfunc
@inline
@nogil
@exceptval(check=False)
def skip_blanks(at: p_u8, end: p_u8) -> p_u8:
    while at < end and is_kind(at[0], BLANK):
        at += 1
    return at


@cfunc
@nogil
@exceptval(check=False)
def breaks_before(start: p_u8, at: p_u8) -> i32:
    """The line breaks in the white space before `at`: 1 at a line's start, 2 after a blank one."""
    returns: i32 = 0
    feeds: i32 = 0
    while at > start and is_kind((at - 1)[0], BLANK) and returns < 2 and feeds < 2:
        at -= 1
        returns += at[0] == ord("\r")
        feeds += at[0] == ord("\n")
    return max(returns, feeds)


@cfunc
@nogil
@exceptval(check=False)
def place_after(place: Place, passed: Cursor) -> Place:
    """The line and column just after some text that starts at `place`."""
    last_line = passed.end
    characters: Py_ssize_t = 0
    while last_line > passed.at and not is_kind((last_line - 1)[0], ENDS_LINE):
        last_line -= 1
        characters += last_line[0] & 0xC0 != 0x80  # the rest of a character is not a new one
    if last_line > passed.at:
        place.column = 1
        place.line += 1 + count_breaks(passed.at, last_line - 1 - passed.at)
    place.column += characters
    return place


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_breaks(text: p_u8, length: Py_ssize_t) -> Py_ssize_t:
    """The line breaks that end within `length` bytes. It looks at one byte more."""
    total: Py_ssize_t = 0
    start: Py_ssize_t
    for start in range(0, length, 240):
        # A count that fits a byte lets the compiler test 16 bytes at once.
        breaks: u8 = 0
        for index in range(start, min(length, start + 240)):
            lone_return: u8 = (text[index] == ord("\r")) & (text[index + 1] != ord("\n"))
            breaks += lone_return | (text[index] == ord("\n"))
        total += breaks
    return total
