"""The texts that stand for players: the bot, a Python name, or an engine's command."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from typing import Any

from kingsafe.errors import ChessError, quoted

_BOT = re.compile(r"bot(?::(?:([0-9]{1,9})|(.+\.(?i:ksnet|nnue))))?")
_DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_PLAYER_NAME = re.compile(rf".+\.py:[^\s/\\]*|{_DOTTED}:(?:{_DOTTED})?", re.IGNORECASE)


def is_built_in(command: str | None) -> bool:
    """Whether an ENGINE argument stands for the bot."""
    return command is None or _BOT.fullmatch(command) is not None


def bot_arguments(command: str | None) -> dict[str, Any]:
    """Those of BotEngine for `bot`, `bot:LEVEL` or `bot:FILE.ksnet`."""
    found = _BOT.fullmatch(command or "bot")
    level, network = found.groups() if found else (None, None)
    return {"level": level and int(level), "network": network and os.path.expanduser(network)}


def is_player_name(text: str) -> bool:
    """Whether text has the form of `FILE.py:NAME` or `MODULE:NAME`, and is not a program's path."""
    if text.lower().endswith(".py") and os.path.isfile(text):
        return not shutil.which(os.path.abspath(text))  # it cannot be run, so its NAME is missing
    if _PLAYER_NAME.fullmatch(text) is None or os.path.exists(text):
        return False
    # `kingsafe uci FILE.py:NAME` is a command, while a file's path may have spaces in it.
    source, (program, *arguments) = text.rpartition(":")[0], text.split()
    return os.path.exists(source) or not (arguments and shutil.which(program))


def command_words(command: str) -> list[str]:
    """A path may have spaces in it. Anything else is split as a shell would, but not run by one."""
    if os.path.exists(command) or shutil.which(command):
        return [command]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # `\` is for Windows
    try:
        return list(lexer)
    except ValueError:
        raise ChessError(f"The engine's command {quoted(command)} has an open quote.") from None
