"""Finding where a game meets the conditions on its positions, while its moves are read."""

import cython
from cython import address, bint, cclass, cfunc, exceptval, final, nogil
from cython.cimports.kingsafe.kernel.native import UNSTATED, i32
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.pgn.native import BLANK, MAX_TAGS, Watch, bytes_start

if not cython.compiled:
    from kingsafe.kernel.board.exports import kernel_timeline
    from kingsafe.pgn.scanning.boundaries import is_result
    from kingsafe.pgn.scanning.movetext import Movetext
    from kingsafe.pgn.scanning.splitter import GameSplitter, are_alike_in_any_case
    from kingsafe.pgn.scanning.text import find_byte, is_kind, is_word, span, span_of
    from kingsafe.pgn.scanning.watching import begin_watch, watch_position


@final
@cclass
class PositionFinder:
    """Looks for one goal in game after game. `usual_start` is that of standard chess."""

    goal: bytes
    usual_start: object
    reading: Movetext
    watch: Watch

    def __cinit__(self, goal: bytes, usual_start: object, language: str | None) -> None:
        self.goal, self.usual_start = goal, usual_start
        self.reading = Movetext(b"", usual_start, language)  # type: ignore[call-arg]  # __cinit__
        self.reading.watch = address(self.watch)

    def first_ply(self, reading: Movetext) -> int | None:
        """Where the main line of an earlier reading first meets the goal."""
        language, self.reading.language = self.reading.language, reading.language
        self.search(span_of(reading.source), reading.start)
        self.reading.language = language
        return None if self.watch.found == UNSTATED else self.watch.found

    def rules_out(self, splitter: GameSplitter) -> bool:
        """Whether the present game is one of standard chess that surely never meets the goal.

        If so, it is passed over. A game with a fault in the part that was read is not ruled out.
        """
        if not has_usual_start(splitter) or splitter.names_regional_game():
            return False
        text = span(splitter.layout.movetext.at, splitter.layout.whole.end)
        self.search(text, self.usual_start)
        if self.watch.found != UNSTATED or self.reading.may_run_on or self.reading.first_number > 1:
            return False
        if not self.reading.stated and has_one_result(text):
            splitter.pass_over()
        elif not self.reading.stated:
            splitter.trim()
        return True

    @cfunc
    @exceptval(-1, check=False)
    def search(self, text: Cursor, start: object) -> i32:
        begin_watch(address(self.watch), bytes_start(self.goal))
        is_settled = watch_position(address(self.watch), address(kernel_timeline(start).now))
        return self.reading.read_anew(span(text.at, text.at) if is_settled else text, start)


@cfunc
@exceptval(check=False)
def has_usual_start(splitter: GameSplitter) -> bint:
    """Whether a game has tags, all well formed, and none that gives another position or rules."""
    if splitter.is_oversized or not 0 < splitter.layout.tag_count <= MAX_TAGS:
        return False
    fen, variant, rules = span_of(b"FEN"), span_of(b"Variant"), span_of(b"VariantRules")
    for index in range(splitter.layout.tag_count):
        tag = address(splitter.layout.tags[index])
        if (
            not tag.value.at
            or are_alike_in_any_case(tag.name, fen)
            or are_alike_in_any_case(tag.name, rules)
            or (are_alike_in_any_case(tag.name, variant) and not is_word(tag.value, b"Standard"))
        ):
            return False
    return True


@cfunc
@nogil
@exceptval(check=False)
def has_one_result(text: Cursor) -> bint:
    """Whether the last word is a result and no other can be, so that no second game hides here."""
    last = span(text.end, text.end)
    while last.end > text.at and is_kind((last.end - 1)[0], BLANK):
        last.end -= 1
    last.at = last.end
    while last.at > text.at and not is_kind((last.at - 1)[0], BLANK):
        last.at -= 1
    dash = find_byte(text.at, last.at, ord("-"))
    while dash < last.at and dash[1] not in (ord("0"), ord("1")):
        dash = find_byte(dash + 1, last.at, ord("-"))
    has_earlier: bint = dash < last.at or find_byte(text.at, last.at, ord("*")) < last.at
    return is_result(last) and not has_earlier
