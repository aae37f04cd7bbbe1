"""`kingsafe pgn puzzles`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.books_and_tables import OpeningsOption, load_openings
from kingsafe.cli.games import FilesArgument, ReadingOptions
from kingsafe.cli.groups import with_groups
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.reviewing import EngineOptions, Games
from kingsafe.errors import counted
from kingsafe.file_kinds import FileKind, require_suitable_name

if TYPE_CHECKING:
    from kingsafe.pgn import Record
    from kingsafe.review import Puzzle
    from kingsafe.review.analyst import Analyst

_KINDS = {kind.suffix: kind for kind in (FileKind.PAGE, FileKind.CSV)}


@with_groups
def puzzles(
    context: typer.Context,
    files: FilesArgument,
    *,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="An .html sheet to print, Lichess's .csv, or .pgn; by default PGN is printed.",
        ),
    ] = "-",
    overwrite: OverwriteOption = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only where this player is to move.")
    ] = None,
    missed: Annotated[
        bool, typer.Option("--missed", help="Only those whose move was not played in the game.")
    ] = False,
    engines: EngineOptions,
    openings: OpeningsOption = None,
    reading: ReadingOptions,
) -> None:
    """Find the positions in which one move alone wins."""
    from kingsafe import pgn
    from kingsafe.replacing import replacement
    from kingsafe.review.puzzle_files import as_record, csv_lines, fits_csv, sheet
    from kingsafe.review.puzzle_finding import distinct, puzzles_in

    kind = _KINDS.get(Path(output).suffix.lower(), FileKind.GAMES)
    require_suitable_name(output, kind, *_KINDS.values())
    require_writable(context, output, kind, overwrite)
    names = load_openings(openings)
    games = Games(files, reading, player, keeps_others=False)
    counts = Counter[str]()

    def work(record: Record, analyst: Analyst) -> list[Puzzle]:
        return puzzles_in(record, analyst, games.colors_in(record))

    def wanted(results: Iterable[tuple[Record, list[Puzzle] | None]]) -> Iterator[Puzzle]:
        for record, found in results:
            counts["games"] += 1
            if names is not None:
                names.add_tags(record)
            yield from (each for each in found or () if not (missed and each.was_found))

    def written(found: Iterable[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in found:
            fits = kind is not FileKind.CSV or fits_csv(puzzle)
            counts["written" if fits else "left out"] += 1
            if fits:
                yield puzzle

    with games.gone_over(work, engines) as results:
        chosen = written(distinct(wanted(results)))
        if kind is FileKind.GAMES:
            pgn.write(map(as_record, chosen), output)
        else:
            with replacement(output) as file:
                parts = (sheet if kind is FileKind.PAGE else csv_lines)(chosen)
                file.writelines(part.encode(errors="replace") for part in parts)
    summary = f"{counted(counts['written'], 'puzzle')} from {counted(counts['games'], 'game')}."
    if counts["left out"]:
        summary += (
            f" Left out {counts['left out']:,} more, since CSV takes only standard chess, "
            "with a move before the puzzle. PGN takes them all."
        )
    print(summary, file=sys.stderr)
    raise games.exit()
