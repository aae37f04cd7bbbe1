"""`kingsafe play`."""

from __future__ import annotations

from typing import Annotated

import typer

from kingsafe.cli.inputs import FenOption, VariantOption, starting_board
from kingsafe.cli.table import Table
from kingsafe.play.game import Game
from kingsafe.play.player import Player
from kingsafe.play.setup import SetupFactory
from kingsafe.play.time_control import TimeControl
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant

_SUSPICIOUSLY_FEW_SECONDS = 60


def play(
    clock: Annotated[
        str | None,
        typer.Option(metavar="TC", help="A time control: 300+2 (seconds), 5m+2s, 300d5, 3d/move."),
    ] = None,
    variant: VariantOption = "chess",
    fen: FenOption = None,
) -> None:
    """Play a game for two in the terminal."""
    board = starting_board(fen, variant)
    if fen is None and board.variant == Variant.named("chess960"):
        board = SetupFactory.chess960()
    if clock is not None:
        control = TimeControl.parse(clock)
        print(f"Clock: each side has {control.describe()}.{_unit_hint(clock, control)}")
    white, black = (Player(str(color), color) for color in Color)
    Table(Game(white, black, board=board, clock=clock)).run()


def _unit_hint(written: str, control: TimeControl) -> str:
    """Players write 5+3 for five minutes, where PGN means five seconds."""
    base, plus, increment = "".join(written.split()).partition("+")
    if not base.isdigit() or not 0 < control.stages[0].seconds <= _SUSPICIOUSLY_FEW_SECONDS:
        return ""
    unit = "s" if increment.isdigit() else ""
    return f" A bare number is seconds: for minutes, write {base}m{plus}{increment}{unit}."
