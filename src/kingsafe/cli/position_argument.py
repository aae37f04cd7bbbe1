"""The POSITION of `analyse`: a position itself, or a game whose last position is meant."""

from __future__ import annotations

import io
import os
import re
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.inputs import MAX_INPUT_BYTES, is_sfen, position_text, read_position
from kingsafe.cli.terminal import last_move
from kingsafe.errors import ChessError, InvalidPositionError, counted
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.rules.text import decode
from kingsafe.rules.variant import STANDARD, Variant

if TYPE_CHECKING:
    from kingsafe.pgn import Record

_PGN_TEXT = re.compile(r'^\s*(?:\[\s*\w+\s*["“]|1\s*\.)', re.MULTILINE)
_PGN_NAME = re.compile(r"\.(pgn(\.\w+)?|zip)$", re.IGNORECASE)

PositionArgument = Annotated[
    str, typer.Argument(metavar="POSITION", help='As for analyse, such as "1. e4 c5".')
]


def read_subject(
    argument: str,
    variant: Variant,
    black: bool,
    game: int | None,
    notation: str | None,
    encoding: str | None = None,
) -> tuple[Board, list[str]]:
    """The board, and notes on how the argument was understood."""
    variant = variant_in(notation, variant)
    if _PGN_NAME.search(argument):
        return _last_position(argument, argument, variant, black, game, notation, encoding)
    if encoding is not None:
        raise ChessError("--encoding is for a .pgn file, or for a file of many positions.")
    is_file = argument not in ("-", "startpos") and os.path.isfile(argument)
    text = _text_of(Path(argument)) if is_file else position_text(argument)
    if _PGN_TEXT.search(text):
        name = argument if is_file else "The PGN"
        return _last_position(io.StringIO(text), name, variant, black, game, notation)
    if game is not None:
        raise ChessError("--game chooses among the games of a PGN file, and this is a position.")
    if ";" in text and not text.startswith(("{", "[")):
        text = _fen_in_epd(text, variant)
    board = read_position(text, variant, black)
    return board, _dropped_rights(board, text)


def variant_in(notation: str | None, variant: Variant) -> Variant:
    """As for `pgn.read`, a notation implies its game, and must suit a variant that is named."""
    if notation is None:
        return variant
    from kingsafe.pgn.start import reading_options

    return reading_options(None, variant, (), notation)[1] or variant


def chosen_game(
    records: Iterable[Record], name: str, game: int | None, otherwise: str = ""
) -> Record:
    """The game that `--game` chooses, or the only one. It has no errors."""
    if game is not None and game < 1:
        raise ChessError(f"--game counts from 1, not {game}.")
    last = deque(zip(range(1, (game or 2) + 1), records, strict=False), maxlen=1)
    seen, record = last[0] if last else (0, None)
    if game is None and seen > 1:
        raise ChessError(f"{name} has several games. Choose one with --game N{otherwise}.")
    if record is None or seen < (game or 1):
        raise ChessError(
            f"{name} has only {counted(seen, 'game')}." if seen else f"{name} has no game."
        )
    if record.errors:
        raise ChessError(f"{name}:{record.errors[0]}")
    return record


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MAX_INPUT_BYTES + 1)
    if len(raw) > MAX_INPUT_BYTES:
        raise ChessError(f"{path} is too long for a position. If it holds games, name it .pgn.")
    return decode(raw).strip()


def _fen_in_epd(text: str, variant: Variant) -> str:
    from kingsafe import epd

    boards = [board for board, _ in epd.read(io.StringIO(text), variant=variant)]
    if len(boards) != 1:
        raise ChessError(f"That EPD has {counted(len(boards), 'position')}: give one line of it.")
    return boards[0].fen()


def _last_position(
    source: str | io.StringIO,
    name: str,
    variant: Variant,
    black: bool,
    game: int | None,
    notation: str | None,
    encoding: str | None = None,
) -> tuple[Board, list[str]]:
    from kingsafe import pgn

    otherwise = ", or go over them all with `kingsafe pgn annotate`"
    board = chosen_game(
        pgn.read(source, variant=variant, notation=notation, encoding=encoding),
        name,
        game,
        otherwise,
    ).end()
    if variant is not STANDARD and board.variant != variant:
        raise ChessError(f"The game is in {board.variant.name}, but --variant says {variant.name}.")
    if black and board.turn is Color.WHITE:
        raise InvalidPositionError("The game gives White the move, but --black gives it to Black.")
    if not board.move_stack:
        return board, []
    return board, [f"The game's last position, after {last_move(board)}."]


def _dropped_rights(board: Board, text: str) -> list[str]:
    fields = text.split()
    if text.startswith("{") or len(fields) < 3 or is_sfen(text, board.variant):
        return []
    given, kept = fields[2], board.fen().split()[2]
    if sum(map(str.isalpha, set(given))) <= len(board.castling_rooks):
        return []
    return [f"The castling rights {given} do not all fit the position, and were read as {kept}."]
