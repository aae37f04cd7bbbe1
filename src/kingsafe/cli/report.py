"""`kingsafe pgn report`."""

from __future__ import annotations

import json
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.games import FilesArgument, ReadingOptions
from kingsafe.cli.groups import with_groups
from kingsafe.cli.inputs import JsonOption
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.reviewing import EngineOptions, Games, TheoryOptions
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, quoted
from kingsafe.file_kinds import FileKind, kind_by_name
from kingsafe.rules.color import Color

if TYPE_CHECKING:
    from kingsafe.pgn import Record
    from kingsafe.review import Mistake
    from kingsafe.review.analyst import Analyst
    from kingsafe.review.judging import JudgedMove


@with_groups
def report(
    context: typer.Context,
    files: FilesArgument,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose mistakes to sum up.")],
    *,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Also write an .html file, with diagrams."
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
    engines: EngineOptions,
    known: TheoryOptions,
    reading: ReadingOptions,
) -> None:
    """Sum up a player's mistakes by motif, phase and opening."""
    from kingsafe.replacing import replacement
    from kingsafe.review.report import Report
    from kingsafe.review.report_writing import page, text_lines
    from kingsafe.review.reviewing import examine
    from kingsafe.selection.words import as_typed

    if output is not None:
        require_writable(context, output, kind_by_name(output, FileKind.PAGE), overwrite)
    games = Games(files, reading, player, keeps_others=False)

    def work(record: Record, analyst: Analyst) -> tuple[list[JudgedMove], list[Mistake]]:
        if len(colors := games.colors_in(record)) > 1:
            both = " and ".join(quoted(record.tags.get(str(color), "")) for color in Color)
            raise ChessError(f"{quoted(player)} fits both {both}. Give more of the name.")
        return examine(record, analyst, colors, known)

    with ExitStack() as stack:
        file = None if output is None else stack.enter_context(replacement(output))
        with games.gone_over(work, engines) as results:
            summary = Report(as_typed(player), games.engine_name)
            for record, found in results:
                if found is not None and record.moves:
                    if known.openings is not None:
                        known.openings.add_tags(record, replace=True)
                    summary.add(record, games.colors_in(record).pop(), *found)
        if not summary.total.games:
            raise ChessError(f"No game of {quoted(player)} has moves that could be judged.")
        if file is not None:
            file.writelines(part.encode(errors="replace") for part in page(summary))
    lines = [json.dumps(summary.as_json())] if as_json else map(printable, text_lines(summary))
    print(*lines, sep="\n")
    raise games.exit()
