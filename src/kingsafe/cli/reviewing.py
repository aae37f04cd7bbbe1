"""What `pgn annotate`, `pgn report` and `pgn puzzles` share: an engine goes over each game."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kingsafe.cli.books_and_tables import (
    BookOption,
    OpeningsOption,
    SyzygyOption,
    load_book,
    load_openings,
    load_tablebase,
)
from kingsafe.cli.engines import (
    DepthOption,
    EngineOption,
    NodesOption,
    SettingsOption,
    TimeoutOption,
    engine_maker,
)
from kingsafe.cli.games import FOUND_ERRORS, located, records_in, require_files
from kingsafe.cli.groups import Group
from kingsafe.cli.progress import progress
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, quoted
from kingsafe.players.naming import bot_arguments
from kingsafe.rules.color import Color

if TYPE_CHECKING:
    from kingsafe.pgn import Record
    from kingsafe.review.analyst import Analyst
    from kingsafe.review.reviewing import Theory

_DEFAULT_SECONDS = 0.2
_READ_AHEAD = 200  # games, so that a file of a usual size has a total, and fails before any work
_Found = TypeVar("_Found")


class Engines:
    """The engine that the options name, with its limits, and how many of it to run."""

    def __init__(
        self,
        engine: EngineOption = None,
        option: SettingsOption = None,
        seconds: Annotated[
            float | None,
            typer.Option(metavar="S", help="For each position; 0.2 if there is no other limit."),
        ] = None,
        depth: DepthOption = None,
        nodes: NodesOption = None,
        timeout: TimeoutOption = None,
        jobs: Annotated[int, typer.Option(metavar="N", help="How many games to do at once.")] = 1,
        syzygy: SyzygyOption = None,
    ) -> None:
        from kingsafe.players.limits import Limits

        self.limits = Limits(depth, seconds, nodes) or Limits(seconds=_DEFAULT_SECONDS)
        self.limits.require_an_end()
        self.make, self.jobs = engine_maker(engine, option, timeout, load_tablebase(syzygy)), jobs
        if bot_arguments(engine)["level"]:
            print(f"{engine} misjudges moves on purpose: leave out its level.", file=sys.stderr)


def _theory(book: BookOption = None, openings: OpeningsOption = None) -> Theory:
    from kingsafe.review.reviewing import Theory

    return Theory(load_book(book), load_openings(openings))


EngineOptions = Annotated[Engines, Group(Engines)]
TheoryOptions = Annotated["Theory", Group(_theory)]


class Games:
    """The games of some files, as they are needed. It reports their faults, and remembers any.

    With a `player`, the games of others are left out, unless it `keeps_others`.
    """

    def __init__(
        self, files: list[str], options: dict[str, Any], player: str | None, *, keeps_others: bool
    ) -> None:
        from kingsafe.selection.tags import with_any_player

        require_files(files)
        self._player, self._has_faults = player, False
        self._sides = {c: with_any_player([player], str(c)) for c in Color if player is not None}
        self._files: dict[Record, str] = {}  # of the games that are in hand
        self._rest = self._read(files, options, keeps_others)
        self._first = [*islice(self._rest, _READ_AHEAD)]
        self.count = len(self._first) if len(self._first) < _READ_AHEAD else None
        """None if there are many."""
        is_absent = self.count is not None and not any(map(self.colors_in, self._first))
        if player is not None and is_absent:
            raise ChessError(f"No game has a player named {quoted(player)}.")

    def colors_in(self, record: Record) -> set[Color]:
        """The sides to judge. If the name fits both, one that has no other words is meant."""
        from kingsafe.selection.words import words_of

        if self._player is None:
            return set(Color)
        sides = {color for color, test in self._sides.items() if test.is_met_by(record.tags)}
        wanted = words_of(self._player)
        return {c for c in sides if words_of(record.tags.get(str(c), "")) == wanted} or sides

    @contextmanager
    def gone_over(
        self, work: Callable[[Record, Analyst], _Found], engines: Engines
    ) -> Iterator[Iterator[tuple[Record, _Found | None]]]:
        """Each game, in order, with what `work` makes of it; or None, if that has failed."""
        from kingsafe.engines.pool import Pool
        from kingsafe.review.analyst import each_game

        with ExitStack() as stack:
            stack.enter_context(closing(self._rest))
            pool = stack.enter_context(Pool([engines.make], engines.jobs))
            self.engine_name = pool.first_team[0].name
            report = stack.enter_context(progress("Analysing", self.count, unit="games"))
            records = chain(self._first_games(), self._later_games())
            yield map(self._checked, each_game(pool, engines.limits, work, records, report))

    def exit(self) -> typer.Exit:
        return typer.Exit(FOUND_ERRORS if self._has_faults else 0)

    def _read(
        self, files: list[str], options: dict[str, Any], keeps_others: bool
    ) -> Generator[Record]:
        for name, record in records_in(files, options, shows_progress=False):
            if keeps_others or self.colors_in(record):
                self._files[record] = name
                yield record

    def _first_games(self) -> Iterator[Record]:
        """Empty the list on the way, since a game takes far more memory once it has its notes."""
        while self._first:
            yield self._first.pop(0)

    def _later_games(self) -> Iterator[Record]:
        """Damage far into a file does not cost the work that has been done before it."""
        try:
            yield from self._rest
        except ChessError as error:
            self._complain(printable(f"{error} The rest was not read."))

    def _checked(self, done: tuple[Record, _Found | ChessError]) -> tuple[Record, _Found | None]:
        record, found = done
        name = self._files.pop(record)
        for error in record.errors:
            self._complain(located(name, error))
        if isinstance(found, ChessError):
            self._complain(printable(f"{name}:{record.line}: Not analysed. {found}"))
            return record, None
        return record, found

    def _complain(self, line: str) -> None:
        self._has_faults = True
        print(line, file=sys.stderr)
