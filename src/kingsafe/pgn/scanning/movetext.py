"""Reading a game's moves, comments and variations, and checking every move."""

import cython
from cython import (
    NULL,
    Py_ssize_t,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    gil,
    inline,
    no_gc,
    nogil,
    pointer,
    sizeof,
    with_gil,
)
from cython.cimports.kingsafe.kernel.native import (
    UNSTATED,
    Any,
    i32,
    p_u8,
)
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import BLACK, WHITE, Played, State
from cython.cimports.kingsafe.pgn.native import (
    ENDS_LINE,
    ENDS_WORD,
    MAX_NESTING,
    NO_RESULT,
    RAISED,
    Buffer,
    Line,
    Remark,
    Watch,
)
from cython.cimports.libc.stdlib import free, malloc

from kingsafe.pgn import faults
from kingsafe.pgn.notations import NOTATIONS, MoveReader
from kingsafe.pgn.spelling import suffix_glyph

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_play_san,
        kernel_played_moves,
        kernel_timeline,
        kernel_unmake,
    )
    from kingsafe.kernel.state.signals import lack_memory
    from kingsafe.pgn.scanning.boundaries import (
        is_dotted_move,
        is_first_move_number,
        is_result,
        result_in,
    )
    from kingsafe.pgn.scanning.buffers import extend
    from kingsafe.pgn.scanning.comments import (
        hides_moves,
        mark_end,
        next_argument,
        starts_with_number,
    )
    from kingsafe.pgn.scanning.recovery import (
        note_fault,
        read_after_result,
        read_doubtful_comment,
        refuse_second_game,
        refuse_variation,
        stop_reading,
    )
    from kingsafe.pgn.scanning.text import (
        breaks_before,
        byte_at,
        find_brace,
        find_byte,
        find_kind,
        find_word_end,
        is_kind,
        is_numeral,
        skip_blanks,
        span,
        span_of,
        text_of,
    )
    from kingsafe.pgn.scanning.unusual_words import (
        read_mark,
        read_regional_word,
        read_unusual_word,
    )
    from kingsafe.pgn.scanning.watching import watch_position


MAX_VARIATION_DEPTH = MAX_NESTING
RESULT_NAMES = (None, "*", "1-0", "0-1", "1/2-1/2")  # by their numbers in native.pxd
HIGHEST_NUMBER = declare(i32, 10**8)
HIGHEST_GLYPH = declare(i32, 255)
LONGEST_BARE_NUMBER = declare(i32, 3)  # so that 5254, which is e2e4 by post, is not a move number


@final
@no_gc
@cclass
class Movetext:
    """One reading of the UTF-8 after a game's tags, from the position on `start`.

    `language` is that of the pieces' letters, or a regional game's notation. Given a list as
    `events`, it adds a (kind, value) pair for everything that it reads. With `keeps_remarks`, it
    notes where the main line's comments are. The standard's own tokens are read without the GIL.
    """

    text: Cursor
    first: pointer[State]  # that of `start`
    main_line: Buffer  # of Played
    length: Py_ssize_t
    line: Line
    outer_lines: pointer[Line]
    depth: i32
    outermost_opening: p_u8
    word: p_u8  # while a word's respelling is read: where the word is
    has_stopped: bint
    has_commas: bint  # as in a sentence, where `;` may be punctuation too
    expected_side: i32  # whose move the last number announces, or UNSTATED
    leader: i32  # the side whose moves have the numbers
    open_number: p_u8  # a number whose move has not come yet
    events: list[tuple[str, Any]] | None
    keeps_remarks: bint
    remarks: Buffer
    found_faults: list[Any]
    fault_count: Py_ssize_t
    stated: i32  # the result
    watch: pointer[Watch]  # if set, the reading stops as soon as this is settled

    source = declare(bytes, visibility="readonly")
    start = declare(object, visibility="readonly")
    language = declare(object, visibility="readonly")
    regional = declare(object, visibility="readonly")  # a MoveReader, if `language` is a notation
    result_offset = declare(Py_ssize_t, visibility="readonly")
    first_number = declare(i32, visibility="readonly")
    may_run_on = declare(bint, visibility="readonly")

    def __cinit__(
        self,
        text: bytes,
        start: object,
        language: str | None,
        events: list[tuple[str, Any]] | None = None,
        keeps_remarks: bint = False,
    ) -> None:
        self.source = text
        self.language = language
        self.events = events
        self.keeps_remarks = keeps_remarks
        self.read_anew(span_of(text), start)

    @cfunc
    @exceptval(-1, check=False)
    def read_anew(self, text: Cursor, start: object) -> i32:
        """Forget any earlier reading, but keep its memory. The caller keeps the text alive."""
        self.first, self.start = address(kernel_timeline(start).now), start
        is_regional: bint = self.language is not None and self.language in NOTATIONS
        self.regional = MoveReader(cast(str, self.language)) if is_regional else None
        return self.read_another(text)

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def read_another(self, text: Cursor) -> i32:
        """The same, from the same start."""
        self.text = text
        self.line.now = self.first[0]
        self.line.has_moved = self.has_stopped = self.has_commas = self.may_run_on = False
        self.length = self.main_line.size = self.remarks.size = 0
        self.fault_count = self.result_offset = 0
        self.line.number = self.first_number = self.depth = 0
        self.word = self.open_number = NULL
        self.stated, self.expected_side, self.leader = NO_RESULT, UNSTATED, WHITE
        self.read(self.text)
        if self.depth and not self.has_stopped:
            with gil:
                note_fault(self, self.outermost_opening, faults.UNCLOSED_VARIATION)
        elif self.open_number and not self.stated and not self.has_stopped:
            with gil:
                note_fault(self, self.open_number, faults.CUT_SHORT)
        free(self.outer_lines)
        self.outer_lines = NULL
        return 0

    def __dealloc__(self) -> None:
        free(self.remarks.first)
        free(self.outer_lines)
        free(self.main_line.first)

    def __reduce__(self) -> tuple[object, ...]:
        return Movetext, (self.source, self.start, self.language)

    @property
    def result(self) -> str | None:
        return RESULT_NAMES[self.stated]

    @property
    def faults(self) -> list[Any] | None:
        return self.found_faults if self.fault_count else None

    def moves(self) -> list[Any]:
        """The main line, as a new list."""
        played = cast(pointer[Played], self.main_line.first)
        return cast(list[Any], kernel_played_moves(self.first, played, self.length))

    def values(self, command: bytes, reader: Any) -> list[Any]:
        """What `reader` makes of a command like `b"[%clk"`, at the start and after each move."""
        values: list[Any] = [None] * (self.length + 1)
        for index in range(self.remarks.size // sizeof(Remark)):
            remark = cast(pointer[Remark], self.remarks.first)[index]
            argument = next_argument(remark.text, span_of(command))
            while argument.at:
                value = reader(text_of(argument))
                if value is not None:
                    values[remark.ply] = value
                argument = next_argument(span(argument.end, remark.text.end), span_of(command))
        return values

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def read(self, text: Cursor) -> i32:
        at = skip_blanks(text.at, text.end)
        while at < text.end and not self.has_stopped:
            byte: i32 = at[0]
            if byte == ord("{"):
                at = self.read_comment(at)
            elif self.stated:
                at = read_after_result(self, at, text.end)
            elif ord("1") <= byte <= ord("9") or byte == ord("."):
                at = self.read_number(at, text.end)
            elif is_kind(byte, ENDS_WORD) or byte == ord("%"):
                at = self.read_sign(at, text.end)
            else:
                at = self.read_word(at, text.end)
            at = skip_blanks(at, text.end)
        return 0

    @cfunc
    @inline
    @nogil
    @exceptval(RAISED, check=False)
    def read_number(self, start: p_u8, end: p_u8) -> p_u8:
        """Pass a move number. Files count from anywhere, so it says only whose turn it is."""
        at = start
        number: i32 = 0
        while at < end and is_numeral(at[0]):
            number = min(number, HIGHEST_NUMBER) * 10 + at[0] - ord("0")
            at += 1
        dots = at
        while at < end and at[0] == ord("."):
            at += 1
        if at == dots and (
            at - start > LONGEST_BARE_NUMBER
            or not is_kind(at[0] if at < end else ord(" "), ENDS_WORD)
        ):
            return self.read_word(start, end)
        if self.regional is not None and is_dotted_move(start, end):
            return self.read_word(start, end)
        if number == 1 and self.length and self.depth == 0:
            self.may_run_on |= is_first_move_number(start, end)
            # The splitter does not know these moves, so it has not seen the count start again.
            if self.regional is not None and self.length > 1 and is_first_move_number(start, end):
                return refuse_second_game(self, start, end)
        if at - dots > 2:
            self.expected_side = BLACK
        elif at - dots < 2 and 0 < self.line.number < number:
            self.expected_side = self.leader
        else:
            self.expected_side = UNSTATED
        if number:
            self.first_number = self.first_number or (1 if self.length else number)
            self.line.number = number
            self.open_number = self.word or start
        return at

    @cfunc
    @inline
    @nogil
    @exceptval(RAISED, check=False)
    def read_word(self, start: p_u8, end: p_u8) -> p_u8:
        word = span(start, find_word_end(start + 1, end))
        if byte_at(word.end, end) == ord("(") and byte_at(word.end + 2, end) == ord(")"):
            word.end = find_kind(word.end + 3, end, ENDS_WORD)  # e8(Q)
        played = declare(Played)
        is_english: bint = self.language is None or (self.word != NULL and self.regional is None)
        if (
            not is_english
            or self.is_out_of_turn()
            or not kernel_play_san(
                address(self.line.now), word, address(self.line.last), address(played)
            )
        ):
            if is_result(word):
                return self.read_result(word)
            if self.regional is not None:
                return read_regional_word(self, word, end)
            return read_unusual_word(self, word, end, is_english)
        return self.keep_move(word, played)

    @cfunc
    @inline
    @nogil
    @exceptval(RAISED, check=False)
    def keep_move(self, word: Cursor, played: Played) -> p_u8:
        self.line.has_moved = True
        self.expected_side = UNSTATED
        self.open_number = NULL
        if self.depth == 0:
            cast(pointer[Played], extend(address(self.main_line), sizeof(Played)))[0] = played
            self.length += 1
            if self.watch and not self.has_stopped:
                self.has_stopped = watch_position(self.watch, address(self.line.now))
        if self.events is not None:
            self.tell_move(word, played)
        return word.end

    @cfunc
    @with_gil
    @exceptval(-1, check=False)
    def tell_move(self, word: Cursor, played: Played) -> i32:
        self.tell("move", cast(list[Any], kernel_played_moves(self.first, address(played), 1))[0])
        if (word.end - 1)[0] in (ord("!"), ord("?")):
            self.tell("glyph", suffix_glyph(text_of(word)))
        return 0

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def is_out_of_turn(self) -> bint:
        return self.expected_side == self.line.now.turn ^ 1

    @cfunc
    @nogil
    @exceptval(RAISED, check=False)
    def read_result(self, word: Cursor) -> p_u8:
        if self.depth == 0:
            self.stated = result_in(word)
            self.result_offset = (self.word or word.at) - self.text.at
        return word.end

    @cfunc
    @nogil
    @exceptval(RAISED, check=False)
    def read_sign(self, at: p_u8, end: p_u8) -> p_u8:
        byte: i32 = at[0]
        if byte == ord("("):
            after = mark_end(at, end)
            return read_mark(self, span(at, after), end) if after else self.open_variation(at)
        if byte == ord(")") and self.depth:
            return self.close_variation(at)
        if byte == ord("$"):
            return self.read_glyph(at, end)
        if byte == ord("*"):
            return self.read_result(span(at, at + 1))
        if byte in (ord("}"), ord(")")):
            with gil:
                note_fault(
                    self, at, faults.STRAY_BRACE if byte == ord("}") else faults.STRAY_PARENTHESIS
                )
            return at + 1
        line_end = find_kind(at, end, ENDS_LINE)
        if byte == ord(";"):
            if self.has_commas and not self.stated and starts_with_number(span(at + 1, line_end)):
                with gil:
                    return stop_reading(self, at, faults.HIDDEN_MOVES)
            self.keep_comment(span(at + 1, line_end))
        elif at > self.text.at and not breaks_before(self.text.at, at):
            return self.read_word(at, end)  # `%` hides only a whole line
        return line_end

    @cfunc
    @nogil
    @exceptval(RAISED, check=False)
    def read_glyph(self, dollar: p_u8, end: p_u8) -> p_u8:
        at = dollar + 1
        glyph: i32 = 0
        while at < end and is_numeral(at[0]) and glyph <= HIGHEST_GLYPH:
            glyph = glyph * 10 + at[0] - ord("0")
            at += 1
        if at == dollar + 1 or glyph > HIGHEST_GLYPH:
            at = find_kind(dollar + 1, end, ENDS_WORD)
            with gil:
                note_fault(self, dollar, faults.BAD_GLYPH)
                self.tell("unread", text_of(span(dollar, at)))
        elif self.events is not None:
            with gil:
                self.tell("glyph", glyph)
        return at

    @cfunc
    @inline
    @nogil
    @exceptval(RAISED, check=False)
    def read_comment(self, brace: p_u8) -> p_u8:
        comment = span(brace + 1, find_brace(brace + 1, self.text.end))
        if byte_at(comment.end, self.text.end) != ord("}"):
            comment.end = find_byte(comment.end, self.text.end, ord("}"))
            if comment.end == self.text.end or hides_moves(comment, self.text.end):
                return read_doubtful_comment(self, brace, comment.end)
        self.keep_comment(comment)
        return comment.end + 1

    @cfunc
    @inline
    @nogil
    @exceptval(-1, check=False)
    def keep_comment(self, comment: Cursor) -> i32:
        if self.events is not None:
            with gil:
                self.tell("comment", text_of(comment))
        if self.keeps_remarks and self.depth == 0 and not self.word:
            remark = cast(pointer[Remark], extend(address(self.remarks), sizeof(Remark)))
            remark.text, remark.ply = comment, self.length
        return 0

    @cfunc
    @nogil
    @exceptval(RAISED, check=False)
    def open_variation(self, at: p_u8) -> p_u8:
        if not self.line.has_moved or self.depth == MAX_NESTING:
            return refuse_variation(self, at)
        if not self.outer_lines:
            self.outer_lines = cast(pointer[Line], malloc(MAX_NESTING * sizeof(Line)))
            if not self.outer_lines:
                lack_memory()
        if self.depth == 0:
            self.outermost_opening = at
        self.outer_lines[self.depth] = self.line
        self.depth += 1
        kernel_unmake(address(self.line.now), address(self.line.last))
        self.line.has_moved = False
        self.expected_side = UNSTATED
        self.open_number = NULL
        if self.events is not None:
            with gil:
                self.tell("open", None)
        return at + 1

    @cfunc
    @nogil
    @exceptval(RAISED, check=False)
    def close_variation(self, at: p_u8) -> p_u8:
        self.depth -= 1
        self.line = self.outer_lines[self.depth]
        self.expected_side = UNSTATED
        self.open_number = NULL
        if self.events is not None:
            with gil:
                self.tell("close", None)
        return at + 1

    @cfunc
    @inline
    @exceptval(-1, check=False)
    def tell(self, kind: str, value: object) -> i32:
        if self.events is not None:
            self.events.append((kind, value))
        return 0
