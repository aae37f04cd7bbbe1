"""From what a user gives for a player to a function that starts it, once for each job."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from kingsafe.bot.engine import BotEngine
from kingsafe.engines.engine import Engine
from kingsafe.errors import ChessError
from kingsafe.matches.contestants import Contestant, contestant_for
from kingsafe.matches.player_process import PlayerProcess
from kingsafe.players.naming import bot_arguments, command_words, is_built_in, is_player_name
from kingsafe.players.player import AnyPlayer, name_of

Entry = AnyPlayer | Callable[..., AnyPlayer | Contestant] | str | os.PathLike[str]


def maker_for(entry: Entry, jobs: int) -> Callable[[], Contestant]:
    """What has a starter is started for each job. A function is shared."""
    if (start := starter_of(entry, PlayerProcess)) is not None:
        return partial(_made, start)
    player: Any = entry
    if jobs > 1 and not inspect.isfunction(_unwrapped(player)):
        raise ChessError(
            f"{name_of(player)} can play only one game at a time. With jobs, give its class or a "
            "functools.partial of that, or text such as 'bot:3', 'stockfish' or 'FILE.py:NAME'."
        )
    return partial(contestant_for, player, owned=False)


def starter_of(entry: Entry, load: Callable[[str], object]) -> Callable[[], Any] | None:
    """What makes a new player for text, a class or a `partial` of a class; None for a player.

    `load` is for `FILE.py:NAME` and `MODULE:NAME`.
    """
    if isinstance(entry, os.PathLike):
        return partial(Engine, entry)
    if not isinstance(entry, str):
        return entry if callable(entry) and isinstance(_unwrapped(entry), type) else None
    if is_built_in(entry):
        return partial(BotEngine, **bot_arguments(entry))
    if is_player_name(entry):
        return partial(load, entry)
    return partial(Engine, command_words(entry))


def _unwrapped(entry: object) -> object:
    return entry.func if isinstance(entry, partial) else entry


def _made(make: Callable[[], Any]) -> Contestant:
    made = make()
    return made if isinstance(made, Contestant) else contestant_for(made, owned=True)
