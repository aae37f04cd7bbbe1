"""`kingsafe pgn export`."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from kingsafe.cli.books_and_tables import OpeningsOption, load_openings
from kingsafe.cli.conditions import ConditionOptions
from kingsafe.cli.games import ReadingOptions, SourcesArgument
from kingsafe.cli.groups import with_groups
from kingsafe.cli.inputs import ColumnsOption, listed_columns
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.progress import reading_progress
from kingsafe.cli.terminal import printable
from kingsafe.errors import counted
from kingsafe.file_kinds import FileKind


@with_groups
def export(
    context: typer.Context,
    *,
    file: SourcesArgument,
    output: Annotated[
        str,
        typer.Argument(
            metavar="OUTPUT", help="The Parquet file to write; or, ending in /, a folder of them."
        ),
    ],
    overwrite: OverwriteOption = False,
    positions: Annotated[
        bool, typer.Option("--positions", help="A row for each position, not each game.")
    ] = False,
    columns: ColumnsOption = None,
    jobs: Annotated[int, typer.Option(metavar="N", help="How many cores to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use a running Dask cluster.")
    ] = None,
    selection: ConditionOptions,
    openings: OpeningsOption = None,
    reading: ReadingOptions,
) -> None:
    """Turn games into a Parquet table. The conditions are those of `pgn filter`.

    If it is stopped, the same command goes on from the parts that it had finished.
    """
    from kingsafe import data

    require_writable(context, output, FileKind.TABLE, overwrite)
    with reading_progress() as report:
        summary = data.export(
            file,
            output,
            rows="positions" if positions else "games",
            where=selection,
            columns=listed_columns(columns),
            jobs=jobs,
            scheduler=scheduler,
            openings=load_openings(openings),
            on_error=lambda error: print(printable(str(error)), file=sys.stderr),
            on_progress=report,
            overwrite=overwrite,
            **reading,
        )
    counts = map(counted, (summary.games, summary.rows, summary.errors), ("game", "row", "error"))
    print(f"{', '.join(counts)}.", file=sys.stderr)
