"""`kingsafe pgn filter`."""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import closing
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.books_and_tables import OpeningsOption, load_openings
from kingsafe.cli.conditions import ConditionOptions
from kingsafe.cli.games import (
    FilesArgument,
    OutputOption,
    ReadingOptions,
    opened,
    print_faults,
    require_files,
)
from kingsafe.cli.groups import with_groups
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.errors import counted
from kingsafe.file_kinds import FileKind

if TYPE_CHECKING:
    from kingsafe.pgn import Record


@with_groups
def filter_games(
    context: typer.Context,
    *,
    file: FilesArgument,
    output: OutputOption = "-",
    overwrite: OverwriteOption = False,
    selection: ConditionOptions,
    drop_duplicates: Annotated[
        bool, typer.Option("--drop-duplicates", help="Keep only the best copy of each game.")
    ] = False,
    strip_comments: Annotated[
        bool, typer.Option("--strip-comments", help="Leave out comments, clocks and evaluations.")
    ] = False,
    strip_glyphs: Annotated[
        bool, typer.Option("--strip-glyphs", help="Leave out marks such as ! and $14.")
    ] = False,
    strip_variations: Annotated[
        bool, typer.Option("--strip-variations", help="Leave out all but the main line.")
    ] = False,
    cut_at: Annotated[
        int | None, typer.Option(metavar="PLY", help="Leave out the moves after this many plies.")
    ] = None,
    openings: OpeningsOption = None,
    reading: ReadingOptions,
) -> None:
    """Keep the games that meet every condition. Case and accents do not matter.

    A condition that is given twice may match either way, except for --player. Those on the
    position must hold together, at one ply.
    """
    from kingsafe.pgn.files import write_text
    from kingsafe.pgn.sources import splitter_of
    from kingsafe.pgn.start import reading_options
    from kingsafe.selection.tests import Tests
    from kingsafe.selection.trimming import Trimming
    from kingsafe.selection.unique import UniqueGames

    require_writable(context, output, FileKind.GAMES, overwrite)
    require_files(file)
    encoding = reading.pop("encoding")
    code, assumed, own, notation = reading_options(**reading)
    names = load_openings(openings)
    tests = Tests(selection, own, code, names)
    trimming = Trimming(
        comments=strip_comments,
        glyphs=strip_glyphs,
        variations=strip_variations,
        after_plies=cut_at,
    )
    found = 0

    def chosen() -> Generator[Record]:
        nonlocal found
        for name in file:
            with opened(name) as source:
                for record in tests.records_in(splitter_of(source, encoding), assumed, notation):
                    print_faults(name, record)
                    if tests.has_moves(record):
                        found += 1
                        yield record

    def text_of(record: Record) -> str:
        if names is not None:
            names.add_tags(record)
        trimming.apply(record)
        return f"{record}\n"

    with closing(chosen()) as records:
        if drop_duplicates:
            with TemporaryFile() as scratch:
                unique = UniqueGames(scratch)
                write_text(unique.texts(records, text_of), output)
            kept, more = found - unique.dropped, f" Dropped {counted(unique.dropped, 'duplicate')}."
        else:
            write_text(map(text_of, records), output)
            kept, more = found, ""
    print(f"Kept {kept:,} of {counted(tests.games, 'game')}.{more}", file=sys.stderr)
