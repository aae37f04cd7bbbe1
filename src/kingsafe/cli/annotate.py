"""`kingsafe pgn annotate`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.games import FileArgument, OutputOption, ReadingOptions
from kingsafe.cli.groups import with_groups
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.reviewing import EngineOptions, Games, TheoryOptions
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.file_kinds import FileKind
from kingsafe.rules.color import Color

if TYPE_CHECKING:
    from kingsafe.openings import Opening
    from kingsafe.pgn import Record
    from kingsafe.review.analyst import Analyst
    from kingsafe.review.judging import JudgedMove

    _Notes = tuple[list[JudgedMove], int]  # and how many of the game's own evaluations are kept


@with_groups
def annotate(
    context: typer.Context,
    file: FileArgument,
    *,
    output: OutputOption = "-",
    overwrite: OverwriteOption = False,
    engines: EngineOptions,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Judge only this player's moves.")
    ] = None,
    replace_evals: Annotated[
        bool,
        typer.Option("--replace-evals", help="Replace evaluations and accuracies that are there."),
    ] = False,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw each game's evaluation graph.")
    ] = None,
    known: TheoryOptions,
    reading: ReadingOptions,
) -> None:
    """Add evaluations, accuracy, and each mistake with why it is one. Existing notes are kept."""
    from kingsafe import pgn
    from kingsafe.replacing import replacement
    from kingsafe.review.graph import MAX_GAMES, graph
    from kingsafe.review.notes import add_notes
    from kingsafe.review.reviewing import examine

    require_writable(context, output, FileKind.GAMES, overwrite)
    require_writable(context, svg, FileKind.PICTURE, overwrite)
    games = Games([file], reading, player, keeps_others=True)
    if svg is not None and (games.count is None or games.count > MAX_GAMES):
        raise ChessError(f"--svg draws at most {MAX_GAMES} games, and {file} has more.")
    panels: list[tuple[str, list[JudgedMove]]] = []

    def work(record: Record, analyst: Analyst) -> _Notes:
        colors = games.colors_in(record)
        moves, mistakes = examine(record, analyst, colors, known) if colors else ([], [])
        return moves, add_notes(record, moves, mistakes, analyst.engine.name, replace_evals)

    def reported(results: Iterator[tuple[Record, _Notes | None]]) -> Iterator[Record]:
        for record, notes in results:
            moves, kept = notes or ([], 0)
            opening = None if known.openings is None else known.openings.add_tags(record)
            if moves:
                print(_summary(record, opening, moves, kept), file=sys.stderr)
            if svg is not None and moves:
                panels.append((_heading(record), moves))
            yield record
            sys.stdout.flush()  # whoever reads a pipe has each game as soon as it is done

    with ExitStack() as stack:
        picture = None if svg is None else stack.enter_context(replacement(svg))
        results = stack.enter_context(games.gone_over(work, engines))
        pgn.write(reported(results), output)
        if picture is not None:
            picture.write(graph(panels).encode())
    raise games.exit()


def _heading(record: Record) -> str:
    white, black = (
        f"{record.tags.get(str(color), '?')}"
        + (f" ({percent}%)" if (percent := record.tags.get(f"{color}Accuracy")) else "")
        for color in Color
    )
    return f"{white} against {black}, {record.result}"


def _summary(record: Record, opening: Opening | None, moves: list[JudgedMove], kept: int) -> str:
    from kingsafe.review.judging import GRADES

    lines = [printable(_heading(record))]
    if opening is not None:
        lines.append(printable(f"  Opening: {opening}"))
    for grade in GRADES:
        if errors := [str(each) for each in moves if each.grade is grade]:
            name = grade.plural if len(errors) > 1 else grade.name
            lines.append(f"  {name.capitalize()}: {', '.join(errors)}")
    if kept:
        lines.append(f"  Kept {counted(kept, 'earlier evaluation')}: see --replace-evals.")
    return "\n".join(lines)
