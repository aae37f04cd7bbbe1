"""Finding the tag pairs at the head of a game."""

import cython
from cython import NULL, address, bint, cast, cfunc, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.kernel.native import i32, p_u8, u32
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import ENDS_LINE, ENDS_NAME, TOO_MANY_TAGS, Layout, Tag

if not cython.compiled:
    from kingsafe.pgn.scanning.boundaries import comment_end
    from kingsafe.pgn.scanning.text import (
        are_alike,
        breaks_before,
        byte_at,
        find_byte,
        find_kind,
        is_word,
        skip_blanks,
        skip_plain_value,
        skip_spaces,
        span,
        starts_with,
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def tag_name(bracket: p_u8, end: p_u8) -> Cursor:
    start = skip_spaces(bracket + 1, end)
    return span(start, find_kind(start, end, ENDS_NAME))


@cfunc
@inline
@nogil
@exceptval(check=False)
def opens_tag(at: p_u8, end: p_u8) -> bint:
    """Whether `[Name "` stands here."""
    if byte_at(at, end) != ord("["):
        return False
    name = tag_name(at, end)
    return name.end > name.at and byte_at(skip_spaces(name.end, end), end) == ord('"')


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_open_tag(at: p_u8, end: p_u8) -> bint:
    """Whether a tag stands here, well-formed or not. `[%clk` and `[#]` are not tags."""
    if byte_at(at, end) != ord("["):
        return False
    first = byte_at(skip_spaces(at + 1, end), end)
    return cast(u32, (first | 32) - ord("a")) < 26 or opens_tag(at, end)


@cfunc
@inline
@nogil
@exceptval(check=False)
def closing_quote(at: p_u8, end: p_u8) -> p_u8:
    """The quote that ends a tag's value: the first on its line before a `]`; or NULL.

    Real files have bare quotes inside values, and values that end in a bare backslash.
    """
    escaped: p_u8 = NULL
    while at < end and at[0] != ord("\n") and at[0] != ord("\r"):
        if at[0] == ord('"') and byte_at(skip_spaces(at + 1, end), end) == ord("]"):
            return at
        if at[0] == ord("]") and opens_tag(skip_spaces(at + 1, end), end):
            break  # the next tag: this one has lost its quote
        if at[0] == ord("\\") and byte_at(at + 1, end) in (ord("\\"), ord('"')):
            at += 1
            if at[0] == ord('"') and byte_at(at + 1, end) == ord("]"):
                escaped = at
        at += 1
    return escaped


@cfunc
@inline
@nogil
@exceptval(check=False)
def scan_tag(bracket: p_u8, end: p_u8, tag: pointer[Tag]) -> void:
    """A malformed tag takes the rest of its line."""
    tag.name = tag_name(bracket, end)
    opening = skip_spaces(tag.name.end, end)
    unsure = skip_plain_value(opening + 1, end) if byte_at(opening, end) == ord('"') else NULL
    closing = closing_quote(unsure, end) if unsure else NULL
    if closing:
        tag.has_backslash = unsure < closing and find_byte(unsure, closing, ord("\\")) < closing
        tag.value = span(opening + 1, closing)
        tag.whole = span(bracket, skip_spaces(closing + 1, end) + 1)
    else:
        tag.value, tag.has_backslash = span(NULL, NULL), False
        tag.whole = span(bracket, find_kind(bracket, end, ENDS_LINE))


@cfunc
@nogil
@exceptval(check=False)
def skip_remarks(at: p_u8, end: p_u8) -> p_u8:
    """Pass white space of any kind, `%` lines and comments."""
    while True:
        at = skip_blanks(at, end)
        if byte_at(at, end) in (ord("%"), ord(";")):
            at = find_kind(at, end, ENDS_LINE)
        elif byte_at(at, end) == ord("{") and (comment_end(at, end) - 1)[0] == ord("}"):
            at = comment_end(at, end)
        elif starts_with(at, end, b"\xc2\xa0"):
            at += 2
        elif (
            end - at >= 3
            and starts_with(at, end, b"\xe2\x80")
            and (at[2] <= 0x8F or at[2] in (0xA8, 0xA9, 0xAF))
        ):
            at += 3  # the spaces and line separators of typography
        else:
            return at


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_set_apart(layout: pointer[Layout], index: i32) -> bint:
    """Whether a blank line stands before a tag that is not the first."""
    gap = span(layout.tags[index - 1].whole.end, layout.tags[index].whole.at)
    return gap.end - gap.at > 1 and breaks_before(gap.at, gap.end) > 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def end_tags_only(layout: pointer[Layout]) -> void:
    """End a game at the tag that has just repeated, or at the last blank line before that."""
    for index in range(layout.tag_count, 0, -1):
        if is_set_apart(layout, index):
            layout.tag_count = index
            break
    layout.movetext.at = layout.tags[layout.tag_count - 1].whole.end
    layout.whole.end = layout.tags[layout.tag_count].whole.at


@cfunc
@inline
@nogil
@exceptval(check=False)
def earlier_twin(layout: pointer[Layout], tag: pointer[Tag]) -> i32:
    """The index of this game's tag of the same name, or -1."""
    for index in range(layout.tag_count):
        if are_alike(tag.name, layout.tags[index].name):
            return index
    return -1


@cfunc
@nogil
@exceptval(check=False)
def describes_another_game(layout: pointer[Layout], first: pointer[Tag], end: p_u8) -> bint:
    """Whether the tags from a repeated one on repeat more, and say something else in them."""
    tag: Tag = first[0]
    repeats: i32 = 0
    for index in range(1, layout.tag_count):
        repeats |= is_set_apart(layout, index)  # a blank line says as much as one repeat
    differs: bint = False
    for _ in range(TOO_MANY_TAGS):
        twin = earlier_twin(layout, address(tag))
        if twin >= 0 and tag.value.at:
            repeats += 1
            differs |= not are_alike(tag.value, layout.tags[twin].value)
        at = skip_blanks(tag.whole.end, end)
        if (repeats > 1 and differs) or not may_open_tag(at, end):
            break
        scan_tag(at, end, address(tag))
        if are_alike(tag.name, first.name):
            break
    return repeats > 1 and differs


@cfunc
@inline
@nogil
@exceptval(check=False)
def belongs_to_next_game(layout: pointer[Layout], tag: pointer[Tag], end: p_u8) -> bint:
    """Whether a tag starts another game, so that this one has tags only."""
    if layout.tag_count == 0:
        return False
    if is_set_apart(layout, layout.tag_count):
        return earlier_twin(layout, tag) >= 0
    may_lead: bint = are_alike(tag.name, layout.tags[0].name) or is_word(tag.name, b"Event")
    return may_lead and earlier_twin(layout, tag) >= 0 and describes_another_game(layout, tag, end)


@cfunc
@nogil
@exceptval(check=False)
def scan_tags(at: p_u8, end: p_u8, layout: pointer[Layout]) -> bint:
    """Note a game's tags and where its moves start. Return whether its end is known too."""
    layout.tag_count = 0
    layout.whole.at = at
    layout.movetext.at = at
    while layout.tag_count < TOO_MANY_TAGS:
        at = skip_blanks(at, end)
        if byte_at(at, end) != ord("["):
            at = skip_remarks(at, end)
        if not may_open_tag(at, end):
            return False
        tag = address(layout.tags[layout.tag_count])
        scan_tag(at, end, tag)
        if belongs_to_next_game(layout, tag, end):
            end_tags_only(layout)
            return True
        layout.tag_count += 1
        at = tag.whole.end
        layout.movetext.at = at
    return False
