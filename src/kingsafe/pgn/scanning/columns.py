"""Gathering games into flat buffers, as Arrow lays them out, with no Python object for a game."""

import cython
from cython import (
    Py_ssize_t,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    pointer,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import (
    UNSTATED,
    Any,
    check_signals,
    i32,
    p_i64,
    u64,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import Played
from cython.cimports.kingsafe.pgn.native import (
    BUFFERS,
    CLOCKS,
    EVALUATIONS,
    FEN_ENDS,
    MAX_TAGS,
    MOVE_ENDS,
    MOVE_TEXT,
    NO_RESULT,
    NUMBERS,
    PLY_ENDS,
    SAN_ENDS,
    TAG_ENDS,
    TAG_NAMES,
    VALUE_ENDS,
    VALUE_TEXT,
    Buffer,
    Storage,
    Tag,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.pgn.scanning.boundaries import result_in
    from kingsafe.pgn.scanning.buffers import append_number, extend, take_contents
    from kingsafe.pgn.scanning.movetext import Movetext
    from kingsafe.pgn.scanning.names import add_name, find_name
    from kingsafe.pgn.scanning.notes import add_notes
    from kingsafe.pgn.scanning.plies import add_moves, add_positions
    from kingsafe.pgn.scanning.splitter import GameSplitter, is_whole_game
    from kingsafe.pgn.scanning.text import is_word, span, span_of

# In the order of their numbers in native.pxd.
BUFFER_NAMES = (
    *("numbers", "tag_ends", "tag_names", "value_ends", "value_text"),
    *("ply_ends", "move_ends", "move_text", "clocks", "evaluations"),
    *("fen_ends", "fen_text", "san_ends", "san_text", "keys"),
)
# The tags that decide whether a game is a usual one have the first numbers.
FIRST_NAMES = ("Result", "Variant", "FEN", "VariantRules")
RESULT_NAME = declare(i32, 0)
VARIANT_NAME = declare(i32, 1)
OTHER_START_NAMES = declare(u64, 0b1100)


@final
@cclass
class Columns:
    """The tags of games and whichever other buffers are `wanted`, by their names.

    A buffer of ends starts with 0. Clocks and evaluations are Meanings, one more than the moves.
    """

    storage: Storage
    reading: Movetext  # None if no game is usual
    wanted: i32  # a bit for each buffer
    with_notes: bint
    room: Py_ssize_t  # for the text of more games
    plies: i32

    games = declare(Py_ssize_t, visibility="public")  # the number of the next, wanted or not
    is_wanted = declare(bint, visibility="readonly")
    names = declare(dict[str, int], visibility="readonly")

    def __cinit__(self, games: Py_ssize_t, wanted: set[str], most_bytes: Py_ssize_t) -> None:
        self.games, self.room = games, most_bytes
        self.wanted = sum([1 << BUFFER_NAMES.index(name) for name in wanted])
        self.with_notes = self.wanted & (1 << CLOCKS | 1 << EVALUATIONS) != 0
        self.names = {name: number for number, name in enumerate(FIRST_NAMES)}
        ends: i32
        for ends in (TAG_ENDS, VALUE_ENDS, PLY_ENDS, MOVE_ENDS, FEN_ENDS, SAN_ENDS):
            append_number(address(self.storage.of[ends]), 0)

    def __dealloc__(self) -> None:
        for number in range(BUFFERS):
            free(self.storage.of[number].first)

    def __len__(self) -> int:
        return self.storage.of[NUMBERS].size // 8

    @property
    def is_full(self) -> bool:
        return self.room <= 0

    def take_buffers(self) -> dict[str, Any]:
        """After this, no game may be added."""
        found = {}
        for number in range(BUFFERS):
            found[BUFFER_NAMES[number]] = take_contents(address(self.storage.of[number]))
        return found

    def add_usual_games(
        self,
        splitter: GameSplitter,
        conditions: list[tuple[bytes, Any]],
        test: Any | None,
        start: object,
        language: str | None,
    ) -> bool:
        """Add the wanted games of standard chess from `start`, which may be None to add none.

        It returns True at a game that the caller must read and count, and `add` if `is_wanted`.
        """
        if start is not None and self.reading is None:
            self.reading = Movetext(b"", start, language, None, self.with_notes)
        while self.room > 0 and splitter.find_game():
            check_signals()
            self.is_wanted = splitter.meets_conditions(conditions) and (
                test is None or bool(test(splitter.tags()))
            )
            if self.is_wanted or not splitter.layout.tag_count:  # then it may be only remarks
                if not self.add_if_usual(splitter):
                    return True
            elif splitter.excess is None:
                splitter.trim()  # a game without tags may follow, and must be counted
            self.games += 1
            # Not before one usual game, or a file of others would wait for the GIL at each.
            if not conditions and test is None and language is None:
                with nogil:
                    is_unusual: bint = self.add_while_usual(splitter)
                return bool(is_unusual)
        return False

    def add(self, tags: dict[str, str], reading: Movetext | None) -> None:
        """Add a game that has been read already."""
        for name, value in tags.items():
            text: bytes = value.encode()
            self.add_tag(self.number_of(name), span_of(text))
        if reading is not None and self.with_notes and b"[%" in reading.source:
            reading = Movetext(reading.source, reading.start, reading.language, None, True)  # type: ignore[call-arg]  # __cinit__
        self.end_game(reading)

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def add_while_usual(self, splitter: GameSplitter) -> i32:
        while self.room > 0 and splitter.find_game():
            if not self.add_if_usual(splitter):
                return True
            self.games += 1
        return False

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def add_if_usual(self, splitter: GameSplitter) -> i32:
        layout = address(splitter.layout)
        self.room -= layout.whole.end - layout.whole.at
        if self.reading is None or splitter.is_oversized or not 0 < layout.tag_count <= MAX_TAGS:
            return False
        seen: u64 = 0
        result: i32 = NO_RESULT
        for index in range(layout.tag_count):
            tag = address(layout.tags[index])
            if not tag.value.at or tag.has_backslash:
                return False
            slot = find_name(address(self.storage.names), tag.name)
            if slot == UNSTATED:
                slot = self.learn_name(splitter, tag)
            number: i32 = self.storage.name_numbers[slot]
            if number >= 64 or (seen | OTHER_START_NAMES) >> number & 1:
                return False
            if number == VARIANT_NAME and not is_word(tag.value, b"Standard"):
                return False
            if number == RESULT_NAME:
                result = result_in(tag.value)
            seen |= cast(u64, 1) << number
            self.storage.numbers[index] = number
        if splitter.names_regional_game():
            return False
        self.reading.read_another(span(layout.movetext.at, layout.whole.end))
        if not is_whole_game(self.reading) or self.reading.stated != result:
            return False
        for index in range(layout.tag_count):
            self.add_tag(self.storage.numbers[index], layout.tags[index].value)
        self.end_game(self.reading)
        return True

    @cfunc
    @with_gil
    @exceptval(-1, check=False)
    def learn_name(self, splitter: GameSplitter, tag: pointer[Tag]) -> i32:
        """Return its slot."""
        number = self.number_of(splitter.name_of(tag))
        slot = add_name(address(self.storage.names), tag.name)
        self.storage.name_numbers[slot] = number
        return slot

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def number_of(self, name: str) -> i32:
        return self.names.setdefault(name, len(self.names))

    @cfunc
    @inline
    @nogil
    @exceptval(-1, check=False)
    def add_tag(self, number: i32, value: Cursor) -> i32:
        text = address(self.storage.of[VALUE_TEXT])
        memcpy(extend(text, value.end - value.at), value.at, value.end - value.at)
        append_number(address(self.storage.of[VALUE_ENDS]), text.size)
        return append_number(address(self.storage.of[TAG_NAMES]), number)

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def end_game(self, reading: Movetext | None) -> i32:
        storage = address(self.storage)
        cast(p_i64, extend(address(storage.of[NUMBERS]), 8))[0] = self.games
        append_number(address(storage.of[TAG_ENDS]), storage.of[TAG_NAMES].size // 4)
        length: Py_ssize_t = 0
        remarks = declare(Buffer)
        remarks.size = 0
        if reading is not None:
            line = cast(pointer[Played], reading.main_line.first)
            length, remarks = reading.length, reading.remarks
            if self.wanted >> MOVE_TEXT & 1:
                add_moves(storage, reading.first, line, length)
            if self.wanted >> FEN_ENDS:
                add_positions(storage, self.wanted, reading.first, line, length)
        for which in range(CLOCKS, EVALUATIONS + 1):
            if self.wanted >> which & 1:
                add_notes(address(storage.of[which]), which, remarks, length)
        self.plies += length
        return append_number(address(storage.of[PLY_ENDS]), self.plies)
