"""The positions and variants that commands take."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from kingsafe.errors import InvalidPositionError
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.rules.text import decode
from kingsafe.rules.variant import Variant
from kingsafe.study.analysis import placed_board

MAX_INPUT_BYTES = 64 * 1024
# Without its move number or a word before it, an SFEN could be a FEN with the other side to move.
_SFEN = re.compile(r"(?:position|sfen)\s.*|[^\s[]+\s+[bw]\s+\w*[A-Za-z-]\s+\d+", re.DOTALL)

VariantOption = Annotated[
    str,
    typer.Option(
        "--variant",
        metavar="NAME_OR_FILE",
        help="A name from `kingsafe variants`, a TOML file, or FILE.ini:NAME.",
    ),
]
FenOption = Annotated[
    str | None, typer.Option("--fen", metavar="FEN", help="The position to start from.")
]
BlackOption = Annotated[
    bool, typer.Option("--black", help="Black is to move, where the position does not say.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ColumnsOption = Annotated[
    list[str] | None, typer.Option(metavar="NAMES", help="Only these columns, with commas between.")
]


def listed_columns(columns: list[str] | None) -> list[str] | None:
    return [name.strip() for each in columns for name in each.split(",")] if columns else None


def load_variant(name_or_file: str) -> Variant:
    """A built-in variant by name, or one from a file."""
    if ini := ini_variant(name_or_file):
        return Variant.from_ini(*ini)
    return (Variant.load if is_variant_file(name_or_file) else Variant.named)(name_or_file)


def ini_variant(argument: str) -> tuple[str, str | None] | None:
    """The path and the name in `FILE.ini:NAME` or `FILE.ini`; None for any other argument."""
    found = re.fullmatch(r"(.*\.ini)(?::([^:]*))?", argument, re.IGNORECASE)
    return (found[1], found[2] or None) if found else None


def is_variant_file(name_or_file: str) -> bool:
    """Whether a `--variant` is a path, and not a name."""
    path = Path(name_or_file)
    is_path = bool(path.suffix) or len(path.parts) > 1
    return is_path or (name_or_file not in Variant.names() and path.is_file())


def starting_board(fen: str | None, variant: str) -> Board:
    """The board for `--fen` and `--variant`."""
    rules = load_variant(variant)
    return Board(variant=rules) if fen is None or fen.lower() == "startpos" else _board(fen, rules)


def is_sfen(text: str, variant: Variant) -> bool:
    return bool(variant.drops and not variant.pawns and _SFEN.fullmatch(text.strip()))


def _board(text: str, variant: Variant) -> Board:
    if not is_sfen(text, variant):
        return Board(text, variant=variant)
    from kingsafe.regional.shogi import parse_sfen

    return parse_sfen(text, variant)


def position_text(argument: str) -> str:
    """A POSITION argument's text, without quotes around it; `-` reads standard input."""
    if argument == "-":
        raw = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
        if len(raw) > MAX_INPUT_BYTES:
            raise InvalidPositionError(f"A position has at most {MAX_INPUT_BYTES:,} bytes.")
        argument = decode(raw)
    return argument.strip().strip("'\"").strip()


def read_position(text: str, variant: Variant, black: bool) -> Board:
    """A board from a FEN, an SFEN, a JSON object of squares, or `startpos`."""
    turn = Color.BLACK if black else Color.WHITE
    if text.startswith(("{", "[")):
        return placed_board(_json_squares(text), turn, variant)
    if text.lower() == "startpos":
        board = Board(variant=variant)
        board.turn = turn if black else board.turn
        return board
    says_whose_turn = len(text.split()) > 1
    board = _board(f"{text} b" if black and text and not says_whose_turn else text, variant)
    if black and board.turn is Color.WHITE:
        raise InvalidPositionError("The FEN gives White the move, but --black gives it to Black.")
    return board


def _json_squares(text: str) -> tuple[tuple[object, object], ...]:
    try:
        # Pairs rather than a dict, in which a square given twice would vanish.
        squares: object = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise InvalidPositionError(f"The position is not valid JSON: {error}.") from None
    if not isinstance(squares, tuple):
        raise InvalidPositionError('A JSON position is an object, such as {"e1": "K", "e8": "k"}.')
    return squares
