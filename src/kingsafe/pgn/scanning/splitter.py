"""Cutting a stream of text into games, and reading their tags."""

import cython
from cython import (
    Py_ssize_t,
    address,
    bint,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    pointer,
    void,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import (
    UNSTATED,
    Any,
    check_signals,
    i32,
    is_text,
    p_u8,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import (
    ENDS_LINE,
    LONGEST_GAME,
    MAX_TAGS,
    NAME_SLOTS,
    NO_RESULT,
    KnownNames,
    Layout,
    Place,
    Tag,
)

from kingsafe.errors import DamagedFileError, quoted
from kingsafe.pgn.notations import game_named_by
from kingsafe.pgn.spelling import retyped_tag, standard_tag_name, unescaped

if not cython.compiled:
    from kingsafe.pgn.scanning.boundaries import (
        counts_anew,
        exact_end,
        likely_end,
        surely_opens_game,
    )
    from kingsafe.pgn.scanning.movetext import Movetext
    from kingsafe.pgn.scanning.names import add_name, find_name
    from kingsafe.pgn.scanning.tags import scan_tags
    from kingsafe.pgn.scanning.text import (
        breaks_before,
        bytes_of,
        find_byte,
        find_kind,
        is_word,
        place_after,
        skip_blanks,
        span,
        span_of,
        starts_with,
        text_of,
    )


MAX_GAME_BYTES = LONGEST_GAME
LOOKBACK = declare(Py_ssize_t, 64)


@final
@cclass
class GameSplitter:
    """Steps from game to game in `blocks` of UTF-8, which start at `line`, `column`."""

    blocks: Any
    buffer: bytes
    held: Cursor  # all of it
    is_exhausted: bint
    damage: Any
    layout: Layout
    place: Place  # of the game's start
    known: KnownNames
    names: list[str]  # by their slots there
    is_oversized: bint
    faults: list[tuple[int, int, str]]

    def __cinit__(self, blocks: Any, line: Py_ssize_t, column: Py_ssize_t) -> None:
        self.blocks = blocks
        self.buffer = b""
        self.layout.whole = self.held = span_of(self.buffer)
        self.layout.movetext = self.layout.whole
        self.place.line = line
        self.place.column = column
        self.names = [""] * NAME_SLOTS
        self.faults = []

    def advance(self, conditions: list[tuple[bytes, Any]] | None = None) -> bool:
        """Go to the next game that meets the conditions; False if there is none.

        Each pairs a tag's name with a test of its value, or with the value itself.
        """
        while self.find_game():
            if conditions is None or self.meets_conditions(conditions):
                return True
            check_signals()
        return False

    def tags(self) -> dict[str, str]:
        """The game's tags. What is wrong with them is then in `tag_faults`."""
        tags: dict[str, str] = {}
        if self.faults:
            self.faults = []
        for index in range(self.layout.tag_count):
            tag = address(self.layout.tags[index])
            if tag.value.at:
                name, value = self.name_of(tag), value_of(tag)
            elif retyped := retyped_tag(text_of(tag.whole)):
                name, value = retyped
            else:
                self.complain(
                    tag, f'{quoted(text_of(tag.whole))} is not a tag: write [Name "value"].'
                )
                continue
            earlier = tags.setdefault(name, value)
            if earlier is not value and earlier != value:
                self.complain(
                    tag, f"The tag {quoted(name)} is both {quoted(earlier)} and {quoted(value)}."
                )
        return tags

    def usual_reading(
        self, tags: dict[str, str], start: object, language: str | None
    ) -> Movetext | None:
        """The moves, if this is a game of standard chess from `start` with nothing amiss."""
        variant = tags.get("Variant")
        is_standard: bint = "FEN" not in tags and (
            variant is None or (variant == "Standard" and "VariantRules" not in tags)
        )
        if not is_standard or self.faults or self.is_oversized or self.layout.tag_count > MAX_TAGS:
            return None
        if self.names_regional_game():
            return None
        text = bytes_of(span(self.layout.movetext.at, self.layout.whole.end))
        reading: Movetext = Movetext(text, start, language)  # type: ignore[call-arg]  # __cinit__
        return reading if is_whole_game(reading) and reading.result == tags.get("Result") else None

    @property
    def tag_faults(self) -> list[tuple[int, int, str]]:
        """Each fault's start and end, counted in bytes of `text()`, and its message."""
        return self.faults

    @property
    def excess(self) -> str | None:
        """The limit that this game passes, in a sentence; its moves are then left out."""
        if self.layout.tag_count > MAX_TAGS:
            return f"A game has at most {MAX_TAGS:,} tags."
        return f"A game has at most {MAX_GAME_BYTES:,} bytes." if self.is_oversized else None

    @property
    def is_finished(self) -> bool:
        """Whether the last game has been given."""
        return bool(self.is_exhausted and self.layout.whole.end == self.held.end)

    @property
    def line(self) -> int:
        """The line on which the game starts."""
        return self.place.line

    def text(self) -> bytes:
        """The game as it is written."""
        return bytes_of(self.layout.whole)

    def movetext(self) -> bytes:
        """The part of `text()` after the tags."""
        return bytes_of(span(self.layout.movetext.at, self.layout.whole.end))

    def locate(self, offsets: list[int]) -> list[tuple[int, int]]:
        """The lines and columns of some bytes of `text()`, given in order."""
        places = []
        place = self.place
        passed = span(self.layout.whole.at, self.layout.whole.at)
        offset: Py_ssize_t
        for offset in offsets:
            end = self.layout.whole.at + min(offset, self.layout.whole.end - self.layout.whole.at)
            passed = span(passed.end, max(passed.end, end))
            place = place_after(place, passed)
            places.append((place.line, place.column))
        return places

    def trim(self) -> None:
        """Give back any game that the quick search took for part of this one."""
        end = exact_end(self.layout.movetext.at, self.layout.whole.end)
        if end > self.layout.whole.at:
            self.layout.whole.end = end

    def pass_over(self) -> None:
        """Leave this game unread, but not one without tags on the lines after it."""
        if counts_anew(self.layout.movetext.at, self.layout.whole.end) and not self.excess:
            self.trim()

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def find_game(self) -> i32:
        layout = address(self.layout)
        self.pass_to(layout.whole.end)
        if self.is_oversized:
            self.discard_rest()
        while True:
            end = self.held.end
            start = skip_blanks(layout.whole.at, end)
            if start < end:  # otherwise a CR might be parted from its LF
                self.pass_to(start)
            if not scan_tags(layout.whole.at, end, layout):
                layout.whole.end = self.end_of_moves(end)
            self.is_oversized = layout.whole.end - layout.whole.at > LONGEST_GAME
            if layout.whole.end < end or self.is_oversized:
                return True
            if not self.refill():
                return start < end

    @cfunc
    @nogil
    @exceptval(check=False)
    def end_of_moves(self, end: p_u8) -> p_u8:
        at = self.layout.movetext.at
        if self.layout.tag_count > MAX_TAGS:
            return self.next_sure_game(at, end)
        return likely_end(at, end) if self.layout.tag_count else exact_end(at, end)

    @cfunc
    @nogil
    @exceptval(check=False)
    def next_sure_game(self, start: p_u8, end: p_u8) -> p_u8:
        bracket = find_byte(start, end, ord("["))
        while bracket < end:
            is_first: bint = breaks_before(start, bracket) > 1 or starts_with(
                bracket, end, b"[Event "
            )
            if is_first and surely_opens_game(start, bracket, end):
                break
            bracket = find_byte(bracket + 1, end, ord("["))
        return bracket

    @cfunc
    @with_gil
    @exceptval(-1, check=False)
    def discard_rest(self) -> i32:
        """Drop what is left of an oversized game, without holding it."""
        if self.layout.whole.at < self.held.end:
            return 0
        self.rewind_to_last_line()
        while self.refill():
            end = self.held.end
            game = self.next_sure_game(self.layout.whole.at, end)
            self.pass_to(game)
            if game < end:
                return 0
            self.rewind_to_last_line()
        self.pass_to(self.held.end)
        return 0

    @cfunc
    @exceptval(check=False)
    def rewind_to_last_line(self) -> void:
        """Step back from the buffer's end, over what may be the start of the next game's tag."""
        whole = self.held
        kept = span(max(whole.at, whole.end - LOOKBACK), whole.end)
        kept.at = find_kind(kept.at, kept.end, ENDS_LINE)
        self.place.line -= place_after(self.place, kept).line - self.place.line
        self.layout.whole = span(kept.at, kept.at)

    @cfunc
    @nogil
    @exceptval(check=False)
    def pass_to(self, at: p_u8) -> void:
        self.place = place_after(self.place, span(self.layout.whole.at, at))
        self.layout.whole = span(at, at)
        self.layout.movetext = self.layout.whole
        self.layout.tag_count = 0

    @cfunc
    @with_gil
    @exceptval(-1, check=False)
    def refill(self) -> i32:
        """Add to what is unread, and return whether there was more.

        It doubles, since a long game is searched from its start each time.
        """
        parts = [bytes_of(span(self.layout.whole.at, self.held.end))]
        wanted: Py_ssize_t = max(1, min(len(parts[0]), MAX_GAME_BYTES - len(parts[0])))
        while wanted > 0 and not self.is_exhausted and self.damage is None:
            try:
                block = next(self.blocks, None)
            except DamagedFileError as error:  # it waits until the games before it are given
                self.damage = error
                break
            self.is_exhausted = block is None
            if block:
                parts.append(block)
                wanted -= len(block)
        if len(parts) == 1:
            if self.damage is not None:
                raise self.damage
            return False
        self.buffer = b"".join(parts)
        self.held = span_of(self.buffer)
        self.layout.whole.at = self.held.at
        self.pass_to(self.layout.whole.at)
        return True

    @cfunc
    @exceptval(-1, check=False)
    def meets_conditions(self, conditions: list[tuple[bytes, Any]]) -> i32:
        for name, wanted in conditions:
            value = self.value_named(span_of(name))
            if value is None or not (value == wanted if is_text(wanted) else wanted(value)):
                return False
        return True

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def names_regional_game(self) -> i32:
        """Whether a tag of xiangqi or shogi is here. Some of their moves are legal in chess too."""
        for index in range(self.layout.tag_count):
            tag = address(self.layout.tags[index])
            name = tag.name
            is_telling: bint = (
                is_word(name, b"Game") or is_word(name, b"Format") or is_word(name, b"Red")
            )
            if is_telling and tag.value.at and names_game(tag):
                return True
        return False

    @cfunc
    def value_named(self, name: Cursor) -> str | None:
        for index in range(self.layout.tag_count):
            tag = address(self.layout.tags[index])
            if are_alike_in_any_case(tag.name, name):
                return value_of(tag) if tag.value.at else self.tags().get(self.name_of(tag))
        return None

    @cfunc
    def name_of(self, tag: pointer[Tag]) -> str:
        """A tag's name as a str that is shared between games, its hash already worked out."""
        slot = find_name(address(self.known), tag.name)
        if slot == UNSTATED:
            name = standard_tag_name(text_of(tag.name))
            slot = add_name(address(self.known), tag.name)
            self.names[slot] = name
        return self.names[slot]

    @cfunc
    @exceptval(-1, check=False)
    def complain(self, tag: pointer[Tag], message: str) -> i32:
        start = self.layout.whole.at
        self.faults.append((tag.whole.at - start, tag.whole.end - start, message))
        return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_whole_game(reading: Movetext) -> bint:
    """Whether the moves run from the first to a result, with no fault."""
    return not reading.may_run_on and reading.first_number <= 1 and reading.stated != NO_RESULT


@cfunc
@inline
def value_of(tag: pointer[Tag]) -> str:
    value = text_of(tag.value)
    return unescaped(value) if tag.has_backslash else value


@cfunc
@with_gil
@exceptval(-1, check=False)
def names_game(tag: pointer[Tag]) -> i32:
    return bool(game_named_by(text_of(tag.name), value_of(tag)))


@cfunc
@inline
@nogil
@exceptval(check=False)
def are_alike_in_any_case(first: Cursor, second: Cursor) -> bint:
    if first.end - first.at != second.end - second.at:
        return False
    index: Py_ssize_t = 0
    while first.at + index < first.end and first.at[index] | 32 == second.at[index] | 32:
        index += 1
    return first.at + index == first.end
