"""`kingsafe db`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.conditions import ConditionOptions
from kingsafe.cli.explorer import move_rows, print_moves
from kingsafe.cli.games import (
    MinGamesOption,
    NotationOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
)
from kingsafe.cli.groups import with_groups
from kingsafe.cli.inputs import JsonOption, VariantOption, load_variant
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.position_argument import PositionArgument, read_subject
from kingsafe.cli.progress import reading_progress
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.file_kinds import FileKind

if TYPE_CHECKING:
    from kingsafe.collection import Collection
    from kingsafe.kernel.core import Board

app = typer.Typer(help="Build, search and explore collections of games.", rich_markup_mode=None)

FolderArgument = Annotated[Path, typer.Argument(metavar="FOLDER", help="The collection.")]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", help="How many processes to use; by default, every core.")
]


@app.command()
@with_groups
def build(
    files: SourcesArgument,
    folder: FolderArgument,
    *,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a collection that is there.")
    ] = False,
    jobs: JobsOption = None,
    reading: ReadingOptions,
    as_json: JsonOption = False,
) -> None:
    """Make a collection from games, in a new or empty folder."""
    from kingsafe.collection import Collection
    from kingsafe.collection.manifest import MANIFEST

    if not overwrite and (folder / MANIFEST).exists():
        raise ChessError(
            f"{folder} is a collection already. Use `db add`, or add --overwrite to replace it."
        )
    faults: list[object] = []
    with _reporting(faults) as reports:
        games = len(Collection.build(files, folder, jobs=jobs, **reading, **reports))
    _print_summary(games, games, len(faults), as_json)


@app.command()
@with_groups
def add(
    files: SourcesArgument,
    folder: FolderArgument,
    *,
    jobs: JobsOption = None,
    reading: ReadingOptions,
    as_json: JsonOption = False,
) -> None:
    """Add games to a collection. If it is stopped, none is added."""
    collection = _opened(folder)
    faults: list[object] = []
    with _reporting(faults) as reports:
        added = collection.add(files, jobs=jobs, **reading, **reports)
    _print_summary(added, len(collection), len(faults), as_json)


@app.command()
@with_groups
def find(
    context: typer.Context,
    folder: FolderArgument,
    selection: ConditionOptions,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the games; - is standard output."
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the games that meet every condition. The conditions are those of `pgn filter`."""
    from kingsafe import pgn

    _require_output(context, folder, output, overwrite, as_json)
    collection = _opened(folder)
    hits = collection.find(**vars(selection))
    if output is not None:
        pgn.write((collection[hit.game] for hit in hits), output)
    if as_json:
        print(json.dumps([hit._asdict() | {"tags": collection.tags(hit.game)} for hit in hits]))
    elif output is None:
        for hit in hits:
            print(
                _game_line(collection, hit.game) + ("" if hit.ply is None else f"  ply {hit.ply}")
            )
    print(f"Found {len(hits):,} of {counted(len(collection), 'game')}.", file=sys.stderr)


@app.command()
@with_groups
def moves(
    folder: FolderArgument,
    selection: ConditionOptions,
    subject: PositionArgument = "startpos",
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the moves of a position, and how they scored, in the games that meet the conditions."""
    collection = _opened(folder)
    board, _ = read_subject(subject, load_variant(variant), False, None, notation)
    rows = move_rows(board, collection.moves(board, **vars(selection)))
    if as_json:
        print(json.dumps(rows))
    elif rows:
        print_moves(rows)
    else:
        print(f"No game has a move here.{_variant_hint(collection, board)}", file=sys.stderr)


@app.command()
@with_groups
def tree(
    context: typer.Context,
    folder: FolderArgument,
    selection: ConditionOptions,
    subject: PositionArgument = "startpos",
    plies: Annotated[int, typer.Option(metavar="N", help="How deep to go.")] = 20,
    min_games: MinGamesOption = 2,
    output: OutputOption = "-",
    overwrite: OverwriteOption = False,
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a repertoire as PGN, from the games that meet the conditions."""
    from kingsafe import pgn

    _require_output(context, folder, output, overwrite, False)
    collection = _opened(folder)
    board, _ = read_subject(subject, load_variant(variant), False, None, notation)
    record = collection.tree(plies=plies, min_games=min_games, board=board, **vars(selection))
    if not record.moves and (hint := _variant_hint(collection, board)):
        print(f"The tree is empty.{hint}", file=sys.stderr)
    if as_json:
        print(json.dumps({"pgn": str(record)}))
    if output != "-" or not as_json:
        pgn.write(record, output)


@app.command()
def duplicates(
    context: typer.Context,
    folder: FolderArgument,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write every game, but only its best copy."
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the games that are there more than once, the best copy first. Nothing is deleted."""
    from kingsafe import pgn

    _require_output(context, folder, output, overwrite, as_json)
    collection = _opened(folder)
    groups = collection.duplicates()
    spare = {number for group in groups for number in group[1:]}
    if output is not None:
        pgn.write((collection[n] for n in range(len(collection)) if n not in spare), output)
    if as_json:
        print(json.dumps(groups))
    elif output is None:
        for group in groups:
            print(*(_game_line(collection, number) for number in group), "", sep="\n")
    print(
        f"{counted(len(spare), 'duplicate')} among {counted(len(collection), 'game')}.",
        file=sys.stderr,
    )


def _variant_hint(collection: Collection, board: Board) -> str:
    """For a collection of another game, in which no position of this one can be found."""
    first = next(iter(collection), None)
    if first is None or first.errors or (theirs := first.start().variant) == board.variant:
        return ""
    return printable(
        f" This is a position of {board.variant.name}, and the first game is of {theirs.name}: "
        "choose with --variant."
    )


def _opened(folder: Path) -> Collection:
    from kingsafe.collection import Collection

    return Collection(folder)


@contextmanager
def _reporting(faults: list[object]) -> Iterator[dict[str, Any]]:
    """The arguments that show a reading's progress, and show and gather its faults."""

    def on_error(fault: object) -> None:
        faults.append(fault)
        print(printable(str(fault)), file=sys.stderr)

    with reading_progress() as report:
        yield {"on_error": on_error, "on_progress": report}


def _print_summary(added: int, games: int, errors: int, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"added": added, "games": games, "errors": errors}))
    else:
        whole = "" if added == games else f" The collection has {games:,}."
        print(f"{counted(added, 'game')}, {counted(errors, 'error')}.{whole}", file=sys.stderr)


def _require_output(
    context: typer.Context, folder: Path, output: str | None, overwrite: bool, as_json: bool
) -> None:
    if output == "-" and as_json:
        raise ChessError("Standard output cannot take both JSON and the games: name a file for -o.")
    if output not in (None, "-") and Path(output or "").resolve().parent == folder.resolve():
        raise ChessError(f"{output} is inside the collection. Write it somewhere else.")
    require_writable(context, output, FileKind.GAMES, overwrite)


def _game_line(collection: Collection, number: int) -> str:
    tags = collection.tags(number)
    white, black, result, event, date = (
        tags.get(name, "?") for name in ("White", "Black", "Result", "Event", "Date")
    )
    return printable(f"{number:>7}  {white} - {black}  {result}  {event}, {date}")
