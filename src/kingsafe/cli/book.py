"""`kingsafe book`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.books_and_tables import OpeningsOption, load_openings
from kingsafe.cli.games import (
    EncodingOption,
    FilesArgument,
    LanguageOption,
    MinGamesOption,
    NotationOption,
    print_faults,
    records_in,
    require_files,
)
from kingsafe.cli.inputs import JsonOption, VariantOption, load_variant
from kingsafe.cli.lookups import book_moves
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.position_argument import PositionArgument, read_subject
from kingsafe.cli.terminal import printable
from kingsafe.errors import counted
from kingsafe.file_kinds import FileKind

if TYPE_CHECKING:
    from kingsafe.pgn import Record

app = typer.Typer(help="Build and read Polyglot opening books.", rich_markup_mode=None)


@app.command()
def build(
    context: typer.Context,
    files: FilesArgument,
    output: Annotated[Path, typer.Argument(metavar="BOOK", help="The .bin file to write.")],
    plies: Annotated[int, typer.Option(metavar="N", help="How much of each game to take.")] = 20,
    min_games: MinGamesOption = 1,
    overwrite: OverwriteOption = False,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    notation: NotationOption = None,
) -> None:
    """Make a book from games. A move weighs 2 for each win with it, and 1 for each draw."""
    from kingsafe import polyglot

    require_writable(context, output, FileKind.BOOK, overwrite)
    require_files(files)
    reading = {"encoding": encoding, "language": language, "notation": notation}

    def records() -> Iterator[Record]:
        for name, record in records_in(files, reading):
            print_faults(name, record)
            yield record

    games, skipped, entries = polyglot.build(
        records(), output, plies=plies, min_games=min_games, overwrite=overwrite
    )
    summary = f"{counted(entries, 'move')} from {counted(games, 'game')}."
    if skipped:
        summary += f" Skipped {skipped:,} in a variant or without moves."
    print(summary, file=sys.stderr)


@app.command()
def show(
    file: Annotated[Path, typer.Argument(metavar="BOOK", help="A Polyglot book.")],
    position: PositionArgument = "startpos",
    openings: OpeningsOption = None,
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    as_json: JsonOption = False,
) -> None:
    """List a book's moves in a position, heaviest first."""
    from kingsafe.polyglot import Book

    board, _ = read_subject(position, load_variant(variant), False, None, notation)
    moves, names = book_moves(Book(file), board), load_openings(openings)
    for each in moves if names is not None else ():
        board.push_uci(each["move"])
        opening = names and names.name(board)
        each["opening"] = opening and opening._asdict()
        board.pop()
    if as_json:
        print(json.dumps(moves))
        return
    for each in moves:
        name = " ".join((each.get("opening") or {}).values())
        row = f"{each['san']:<7} {each['share']:>6.1%} {each['weight']:>6}  {name}"
        print(printable(row.rstrip()))
    if not moves:
        print("The book has no move here.", file=sys.stderr)
