"""`kingsafe pgn animate`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from kingsafe.cli.games import FileArgument, ReadingOptions, records_in
from kingsafe.cli.groups import with_groups
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.position_argument import chosen_game
from kingsafe.file_kinds import FileKind, kind_by_name


@with_groups
def animate(
    context: typer.Context,
    file: FileArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .gif or an .svg file.")
    ],
    *,
    overwrite: OverwriteOption = False,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="Which of several games, from 1.")
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="For each position.")] = 1.0,
    size: Annotated[int | None, typer.Option(metavar="N", help="The width in pixels.")] = None,
    flipped: Annotated[bool, typer.Option("--flipped", help="Put Black at the bottom.")] = False,
    no_arrows: Annotated[
        bool, typer.Option("--no-arrows", help="Leave out the arrows of the game's comments.")
    ] = False,
    reading: ReadingOptions,
) -> None:
    """Draw a game as a picture that moves."""
    from kingsafe.pgn.animation import save_animation

    kind = kind_by_name(output, FileKind.GIF, FileKind.PICTURE)
    require_writable(context, output, kind, overwrite)
    with closing(records_in([file], reading)) as games:
        record = chosen_game((each for _, each in games), file, game)
    save_animation(
        record, output, seconds=seconds, size=size, flipped=flipped, arrows=not no_arrows
    )
