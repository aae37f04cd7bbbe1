"""The options that choose an engine and limit its searches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.errors import ChessError
from kingsafe.players.naming import bot_arguments, command_words, is_built_in, is_player_name

if TYPE_CHECKING:
    from kingsafe.engines.engine import Engine
    from kingsafe.engines.pool import Maker
    from kingsafe.matches.entries import Entry
    from kingsafe.syzygy import Tablebase

ENGINE_HELP = "A UCI engine's command; or bot, bot:LEVEL or bot:FILE.ksnet, for the built-in one."
_BOTS_OPTIONS = {"threads": "threads", "hash": "table_megabytes"}

EngineOption = Annotated[str | None, typer.Option("--engine", metavar="CMD", help=ENGINE_HELP)]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set a UCI option, such as Threads=2."),
]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        metavar="S", help="How late an engine or a player may be with an answer; 10 by default."
    ),
]
DepthOption = Annotated[int | None, typer.Option(metavar="N", help="Search this many plies.")]
NodesOption = Annotated[int | None, typer.Option(metavar="N", help="Search this many nodes.")]


def engine_maker(
    command: str | None,
    settings: Iterable[str] | None,
    timeout: float | None,
    tablebase: Tablebase | None = None,
) -> Maker:
    """A function that starts the engine which these options describe.

    The engine searches with the tables, if it can and the settings give it no others.
    """
    from kingsafe.bot.engine import BotEngine
    from kingsafe.engines.engine import DEFAULT_TIMEOUT, Engine

    options = dict(map(_name_and_value, settings or ()))
    if command is None or is_built_in(command):
        if timeout is not None or not {*map(str.lower, options)} <= _BOTS_OPTIONS.keys():
            raise ChessError(
                "The built-in bot takes no timeout, and no UCI options but Threads and Hash: "
                "name an engine."
            )
        arguments = bot_arguments(command) | dict(starmap(_bots_argument, options.items()))
        return partial(BotEngine, **arguments, tablebase=tablebase)
    if is_player_name(command) and not os.path.isfile(command):
        raise ChessError(
            f"{command} is a player, which gives no analysis. Name a UCI engine, or the bot."
        )
    seconds = DEFAULT_TIMEOUT if timeout is None else timeout
    start = partial(Engine, command_words(command), options=options, timeout=seconds)
    if tablebase is None or "syzygypath" in map(str.lower, options):
        return start
    return partial(_started_with_tables, start, tablebase)


def player_maker(source: str, settings: Iterable[str] | None, timeout: float | None) -> Entry:
    """As `engine_maker`, for a PLAYER argument, which may also name a player in Python."""
    from kingsafe.matches.player_process import PlayerProcess

    if is_built_in(source) or not is_player_name(source):
        return engine_maker(source, settings, timeout)
    if settings:
        raise ChessError(f"{source} takes no UCI options: they are for an engine.")
    return partial(PlayerProcess, source, timeout)


def takes_setting(source: str, setting: str) -> bool:
    """Whether a PLAYER can be given a UCI option. An engine is yet to say which it has."""
    if not is_built_in(source):
        return not is_player_name(source)
    name = _name_and_value(setting)[0].lower()
    return name in _BOTS_OPTIONS and not (name == "threads" and bot_arguments(source)["level"])


def _name_and_value(setting: str) -> tuple[str, str | None]:
    name, sign, value = setting.partition("=")
    return name.strip(), value.strip() if sign else None


def _bots_argument(name: str, text: str | None) -> tuple[str, Any]:
    """Checked here, so that an error has the option's name and not the argument's."""
    from kingsafe.bot.team import MAX_THREADS
    from kingsafe.bot.thinker import MAX_MEGABYTES
    from kingsafe.players.limits import require_whole

    argument = _BOTS_OPTIONS[name.lower()]
    value: Any = int(text) if text and text.isdecimal() else text
    most = MAX_THREADS if argument == "threads" else MAX_MEGABYTES
    require_whole(f"The built-in bot's {name.capitalize()}", value, most)
    return argument, value


def _started_with_tables(start: Callable[[], Engine], tablebase: Tablebase) -> Engine:
    engine = start()
    if "SyzygyPath" in engine.options:
        try:
            engine.configure({"SyzygyPath": os.pathsep.join(map(str, tablebase.folders))})
        except BaseException:
            engine.close()
            raise
    return engine
