"""From the games of a splitter to Arrow tables, a bounded batch at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kingsafe.data.checks import column_names
from kingsafe.data.columns import TYPES, USUAL_COLUMNS, Gathered, needs_of
from kingsafe.errors import ChessError, DamagedFileError, quoted, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.openings import Openings
from kingsafe.pgn.faults import Fault
from kingsafe.pgn.files import codec_of
from kingsafe.pgn.reader import Filter, conditions_of, record_at
from kingsafe.pgn.record import reading_of
from kingsafe.pgn.scanner import Columns, GameSplitter
from kingsafe.pgn.start import reading_options
from kingsafe.rules.variant import Variant
from kingsafe.selection import Selection
from kingsafe.selection.tests import Tests

Where = Filter | Selection

_BATCH_BYTES = {"games": 4 * 1024 * 1024, "positions": 512 * 1024}  # of PGN


@dataclass(frozen=True, slots=True)
class TableOptions:
    """What a table holds, and how its games are read."""

    rows: str
    columns: tuple[str, ...]
    where: Where | None
    encoding: str | None
    language: str | None
    variant: Variant | None  # of the games whose tags name none, unless that is standard chess
    variants: tuple[Variant, ...]
    notation: str | None
    openings: Openings | None

    @property
    def has_functions(self) -> bool:
        tests = self.where.values() if isinstance(self.where, Mapping) else [self.where]
        return any(map(callable, tests))

    @property
    def needs_gil(self) -> bool:
        """Whether Python has work to do for every game."""
        chooses = self.where is not None and self.where not in ({}, Selection())
        return chooses or any(
            each is not None for each in (self.language, self.variant, self.openings)
        )

    def empty_table(self) -> Any:
        return next(Tabulation(self, GameSplitter(iter([]), 1, 1), "").tables())


def table_options(
    rows: str,
    where: Where | None,
    columns: Iterable[str] | None,
    encoding: str | None,
    language: str | None,
    variant: Variant | str,
    variants: Iterable[Variant],
    notation: str | None,
    openings: Openings | None,
    has_files: bool = False,
) -> TableOptions:
    """The arguments that every maker of a table takes, checked."""
    if rows not in ("games", "positions"):
        raise ChessError(f"rows is 'games' or 'positions', not {quoted(rows)}.")
    if not isinstance(openings, Openings | None):
        raise wrong_type("Openings", openings)
    if columns is None:
        added = ["eco", "opening"] if openings is not None else []
        columns = dict.fromkeys([*USUAL_COLUMNS[rows], *added, *(["file"] if has_files else [])])
    names = column_names(columns, TYPES[rows], rows)
    if isinstance(where, Mapping):  # in an order that is the same in every process
        conditions_of(where)
        where = {
            tag: wanted if isinstance(wanted, str) or callable(wanted) else sorted(wanted)
            for tag, wanted in where.items()
        }
    codec = None if encoding is None else codec_of(encoding)
    reading = codec, *reading_options(language, variant, variants, notation)
    options = TableOptions(rows, names, where, *reading, openings)
    options.empty_table()  # which checks `where`
    return options


class Tabulation:
    """One pass over a splitter's games, which are numbered from `first`.

    `place` is added to each error, to say where its line is counted from.
    """

    def __init__(
        self,
        options: TableOptions,
        splitter: GameSplitter,
        file: str,
        first: int = 0,
        place: str = "",
    ) -> None:
        self._options, self._splitter, self._file = options, splitter, file
        self._first, self._place = first, place
        self.games = 0
        """How many have been met so far, and `kept` how many of them were wanted."""
        self.kept = 0
        self.records = 0
        """How many of them Python had to read."""
        self.faults: list[Fault] = []
        where = options.where
        selection = where if isinstance(where, Selection) else Selection()
        self._tests = Tests(selection, options.variants, options.language, options.openings)
        if isinstance(where, Selection):
            where = None if where == Selection() else self._may_be_wanted
        self._conditions = conditions_of(where)

    def tables(self) -> Iterator[Any]:
        """At least one. Damage is raised after the table of the games before it."""
        rows, names = self._options.rows, self._options.columns
        while True:
            columns = Columns(self._first + self.games, needs_of(rows, names), _BATCH_BYTES[rows])
            errors: dict[int, str] = {}
            damage = None
            try:
                self._fill(columns, errors)
            except DamagedFileError as error:
                damage = error
            self.games, self.kept = columns.games - self._first, self.kept + len(columns)
            yield Gathered(columns, errors, self._file).table(rows, names)
            if damage:
                raise damage
            if not columns.is_full:
                return

    def _may_be_wanted(self, tags: dict[str, str]) -> bool:
        tests = self._tests
        return tests.has_tags(tags) and not tests.rules_out(self._splitter, self._options.variant)

    def _fill(self, columns: Columns, errors: dict[int, str]) -> None:
        """The scanner takes the usual games itself. Any other becomes a Record first."""
        options, splitter = self._options, self._splitter
        needs_records = self._tests.needs_records or options.openings is not None or options.variant
        start = None if needs_records else Board()
        reading = options.language, options.variant, options.variants, options.notation
        while columns.add_usual_games(splitter, *self._conditions, start, options.language):
            record = record_at(splitter, splitter.tags(), *reading)
            self.records += 1
            if record is None:
                continue
            if columns.is_wanted and self._tests.has_moves(record):
                if options.openings is not None:
                    options.openings.add_tags(record)
                if record.errors:
                    errors[len(columns)] = f"{record.errors[0]}{self._place}"
                    self.faults += record.errors
                columns.add(record.tags, reading_of(record))
            columns.games += 1
