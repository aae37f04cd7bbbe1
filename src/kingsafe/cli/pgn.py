"""`kingsafe pgn`."""

from __future__ import annotations

import json
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import IO, TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.animate import animate
from kingsafe.cli.annotate import annotate
from kingsafe.cli.export import export
from kingsafe.cli.filter import filter_games
from kingsafe.cli.games import (
    FOUND_ERRORS,
    FileArgument,
    FilesArgument,
    OutputOption,
    ReadingOptions,
    located,
    opened,
    print_faults,
    records_in,
)
from kingsafe.cli.groups import with_groups
from kingsafe.cli.inputs import JsonOption
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.puzzles import puzzles
from kingsafe.cli.report import report
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.file_kinds import FileKind

if TYPE_CHECKING:
    from kingsafe.pgn import Record

app = typer.Typer(
    help="Check, rewrite, filter, review, draw and export PGN files.", rich_markup_mode=None
)


@app.command()
@with_groups
def check(
    files: FilesArgument,
    reading: ReadingOptions,
    as_json: JsonOption = False,
) -> None:
    """Check every move, and print each fault as file:line:column: message."""
    games = errors = 0
    with closing(records_in(files, reading)) as records:
        for name, record in records:
            games, errors = games + 1, errors + len(record.errors)
            for error in record.errors:
                fields = {"file": name} | asdict(error)
                print(json.dumps(fields) if as_json else located(name, error))
    print(f"{counted(games, 'game')}, {counted(errors, 'error')}.", file=sys.stderr)
    raise typer.Exit(FOUND_ERRORS if errors else 0)


@app.command("format")
@with_groups
def format_games(
    context: typer.Context,
    file: FileArgument,
    *,
    output: OutputOption = "-",
    overwrite: OverwriteOption = False,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Replace FILE, if nothing in it is lost.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Write games with errors too, their rest as a comment.")
    ] = False,
    reading: ReadingOptions,
) -> None:
    """Rewrite games in export format, as UTF-8. A file is replaced only if all goes well."""
    from kingsafe import pgn
    from kingsafe.pgn.rewriting import LossError, read_to_rewrite

    if in_place and (output != "-" or file == "-"):
        raise ChessError("--in-place needs a file to read, and no --output.")
    require_writable(context, None if in_place else output, FileKind.GAMES, overwrite)
    target = file if in_place else output

    def games_in(source: IO[bytes]) -> Iterator[Record]:
        read = partial(read_to_rewrite, file) if in_place else pgn.read
        try:
            yield from read(source, **reading)
        except LossError as error:
            raise ChessError(f"{error} Nothing was changed; -o writes a new file.") from None

    def checked() -> Generator[Record]:
        faulty = 0
        with opened(file) as source:  # closed before the end, or Windows could not replace it
            for record in games_in(source):
                faulty += bool(record.errors)
                print_faults(file, record)
                if force or not record.errors:
                    yield record
        if faulty and not force:
            fate = "left out" if target == "-" else f"so {printable(target)} was not written"
            print(f"Errors in {counted(faulty, 'game')}, {fate}. See --force.", file=sys.stderr)
            raise typer.Exit(FOUND_ERRORS)

    with closing(checked()) as records:
        pgn.write(records, target)


app.command()(export)
app.command("filter")(filter_games)
app.command()(annotate)
app.command()(report)
app.command()(puzzles)
app.command()(animate)
