"""`kingsafe uci`."""

from __future__ import annotations

from typing import Annotated

import typer

from kingsafe.cli.books_and_tables import BookOption, SyzygyOption, load_book, load_tablebase
from kingsafe.cli.inputs import VariantOption, load_variant
from kingsafe.errors import ChessError
from kingsafe.players.naming import bot_arguments, is_built_in

PLAYER_HELP = (
    "FILE.py:NAME or MODULE:NAME for your own player; or bot, bot:LEVEL or bot:FILE.ksnet."
)


def uci(
    context: typer.Context,
    player: Annotated[str, typer.Argument(help=PLAYER_HELP)] = "bot",
    variant: VariantOption = "chess",
    book: BookOption = None,
    syzygy: SyzygyOption = None,
) -> None:
    """Run the bot, or your own player, as a UCI engine for a chess program to talk to."""
    from kingsafe.bot.engine import BotEngine
    from kingsafe.players.loading import load_player
    from kingsafe.players.player import CheckedPlayer
    from kingsafe.uci.serving import converse, reserved_output

    rules = load_variant(variant)
    with reserved_output() as send:  # first, since a player's file may print as it loads
        if is_built_in(player):
            bot = BotEngine(
                **bot_arguments(player),
                book=load_book(book),
                tablebase=load_tablebase(syzygy),
            )
            converse(CheckedPlayer(bot), rules, send)
            return
        for option in ("book", "syzygy"):
            if (source := context.get_parameter_source(option)) and source.name == "COMMANDLINE":
                raise ChessError(f"--{option} is for the built-in bot, not for {player}.")
        converse(load_player(player), rules, send)
