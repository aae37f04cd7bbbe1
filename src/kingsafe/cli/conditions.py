"""The options for a Selection's conditions, which every command that chooses games shares."""

from __future__ import annotations

from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.groups import Group
from kingsafe.errors import ChessError
from kingsafe.rules.text import decode

if TYPE_CHECKING:
    from kingsafe.selection import Selection

_TEXTS, _TEXT, _NUMBER = list[str] | None, str | None, int | None
# Each but `players` is a field of Selection.
_OPTIONS: dict[str, tuple[object, str | None, str]] = {
    "player": (_TEXTS, "NAME", "Words of either player's name. Twice for their games together."),
    "players": (_TEXTS, "FILE", "A file with a name on each line, of whom at least one plays."),
    "white": (_TEXTS, "NAME", "Words of White's name."),
    "black": (_TEXTS, "NAME", "Words of Black's name."),
    "result": (_TEXTS, "R", "1-0, 0-1, 1/2-1/2 or *."),
    "min_elo": (_NUMBER, "N", "Both players are rated at least this."),
    "max_elo": (_NUMBER, "N", "Both players are rated at most this."),
    "eco": (_TEXTS, "CODES", "Such as B90, B9 or B20-B99,C00."),
    "opening": (_TEXTS, "WORDS", "Words in the opening's name."),
    "tag": (_TEXTS, "NAME=VALUE", "A tag's value; or NAME~PART for a part of it."),
    "since": (_TEXT, "DATE", "In or after 2020, 2020-03 or 2020-03-15."),
    "until": (_TEXT, "DATE", "In or before that year, month or day."),
    "speed": (_TEXTS, "NAME", "ultrabullet, bullet, blitz, rapid, classical or correspondence."),
    "min_plies": (_NUMBER, "N", "At least this many moves, counting both sides'."),
    "max_plies": (_NUMBER, "N", "At most this many moves, counting both sides'."),
    "ending": (_TEXTS, "NAME", "Such as checkmate, stalemate, resignation or timeout."),
    "position": (_TEXTS, "FEN_OR_MOVES", "A position that the main line reaches."),
    "material": (_TEXTS, "PIECES", "Exactly these, White's first: KRPvKR, or KRP1-3vKR."),
    "pawns": (_TEXTS, "FEN", "Exactly these pawns, whatever else is on the board."),
    "pattern": (_TEXTS, "FEN", "At least these pieces, on these squares."),
    "for_plies": (_NUMBER, "N", "The material, pawns and pattern hold for this long."),
    "either_color": (bool, None, "Or the position's mirror image, with the colours swapped."),
}


def _selection(players: list[str] | None, **conditions: Any) -> Selection:
    from kingsafe.selection import Selection

    names = [name for path in players or () for name in _names_in(path)]
    return Selection(**conditions, any_player=tuple(names))


def _option(name: str) -> Parameter:
    kind, metavar, description = _OPTIONS[name]
    option = typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=description)
    default = False if kind is bool else None
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


def _names_in(path: str) -> list[str]:
    text = decode(Path(path).read_bytes())
    names = [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]
    if not names:
        raise ChessError(f"{path} names no players. Write one name on each line.")
    return names


ConditionOptions = Annotated["Selection", Group(_selection, [*map(_option, _OPTIONS)])]
