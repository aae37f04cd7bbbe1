"""Whether a command may write to a path. Every command that writes a file asks here first."""

from __future__ import annotations

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from kingsafe.cli.inputs import ini_variant
from kingsafe.errors import ChessError
from kingsafe.file_kinds import FileKind, holds_another_kind, require_suitable_name
from kingsafe.players.naming import command_words, is_player_name

OverwriteOption = Annotated[
    bool,
    typer.Option("--overwrite", help="Let the output replace a file, whatever that holds."),
]

# The parameters, of any command, that can name a file to read.
_PATHS = (
    "file",
    "files",
    "position",
    "subject",
    "variant",
    "starts",
    "resume",
    "book",
    "openings",
    "players",
)
_ENGINES = ("engine", "first", "second", "others", "against")
_ENGINE_SETTINGS = ("option", "first_option", "second_option")


def require_writable(
    context: typer.Context, target: str | Path | None, kind: FileKind, overwrite: bool
) -> None:
    """Refuse an output that would lose something. `-` is standard output.

    A name of another kind of file, and a file that the command reads, are always refused. Games,
    HTML, CSV and files of another kind are replaced only with `overwrite`. A picture, a book or a
    table may replace an older one.
    """
    if target is None or (target == "-" and kind in (FileKind.GAMES, FileKind.CSV)):
        if target and _is_read(_status(sys.stdout), context.params):  # as after `>> FILE`
            raise ChessError("Standard output is a file that this command reads.")
        return
    if str(target) == "-":
        raise ChessError(f"Name a file for {kind.content}: standard output cannot take it.")
    existing = _status(target)
    if _is_read(existing, context.params):
        advice = ", or --in-place" if "in_place" in context.params else ""
        raise ChessError(
            f"{target} is an input too, and would be replaced. Give another name{advice}."
        )
    require_suitable_name(target, kind)
    if overwrite or existing is None or not existing.st_size:
        return
    if kind in (FileKind.GAMES, FileKind.PAGE, FileKind.CSV):
        advice = "Go on with it by --resume" if "resume" in context.params else "Give another name"
        raise ChessError(f"{target} exists. {advice}, or add --overwrite to replace it.")
    if holds_another_kind(target, kind):
        raise ChessError(
            f"{target} exists, and is not {kind.content}. "
            "Give another name, or add --overwrite to replace it."
        )


def _status(file: str | Path | IO[Any]) -> os.stat_result | None:
    """Of a regular file, by which it is known under any name; None for anything else."""
    with suppress(OSError, ValueError, AttributeError):  # no such path, or no real stream
        found = os.stat(file if isinstance(file, str | Path) else file.fileno())
        return found if stat.S_ISREG(found.st_mode) else None
    return None


def _is_read(output: os.stat_result | None, parameters: Mapping[str, Any]) -> bool:
    return output is not None and any(
        found and os.path.samestat(found, output) for found in map(_status, _inputs(parameters))
    )


def _inputs(parameters: Mapping[str, Any]) -> Iterator[str | IO[Any]]:
    """All that may be a file which the command, or an engine of it, reads."""

    def given(names: tuple[str, ...]) -> Iterator[str]:
        for value in filter(None, map(parameters.get, names)):
            yield from map(str, value if isinstance(value, list | tuple) else [value])

    yield from (sys.stdin if path == "-" else path for path in given(_PATHS))
    yield from (ini[0] for ini in map(ini_variant, given(("variant",))) if ini)
    yield from (setting.partition("=")[2].strip() for setting in given(_ENGINE_SETTINGS))
    for command in given(_ENGINES):
        if is_player_name(command):
            yield command.rpartition(":")[0]
            continue
        for word in command_words(command):
            yield shutil.which(word) or word.rpartition("=")[2]
