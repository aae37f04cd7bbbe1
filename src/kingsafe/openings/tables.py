"""Reading tables of openings."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kingsafe import pgn
from kingsafe.errors import ChessError, quoted
from kingsafe.kernel.core import Board
from kingsafe.rules.text import decode
from kingsafe.rules.variant import STANDARD
from kingsafe.tsv import with_cells_quoted

MAX_TABLE_BYTES = 64 * 1024 * 1024
_COLUMNS = ("eco", "name", "pgn")
_SEPARATORS = "\t,;"
_ECO = re.compile(r"[A-E][0-9]{2}[a-z]?[0-9]?")  # Scid adds a letter and a digit
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\s*[.…]+")


class Opening(NamedTuple):
    """An opening's code in the Encyclopaedia of Chess Openings, and its name."""

    eco: str
    name: str

    def __str__(self) -> str:
        return f"{self.eco} {self.name}"


_Named = tuple[Board, Opening]


def openings_in(path: Path) -> Iterator[_Named]:
    """Each named position of a file, or of a folder's `.tsv` files. None at all is an error."""
    try:
        if path.is_dir():
            tables = sorted(each for each in path.iterdir() if _is_table(each))
            if not tables:
                raise ChessError(f"There is no table of openings, such as a.tsv, in {path}.")
            for table in tables:
                yield from openings_in(table)
            return
        is_empty = True
        for named in _games(path) if ".pgn" in map(str.lower, path.suffixes) else _rows(path):
            is_empty = False
            yield named
    except OSError as error:
        raise ChessError(f"The openings in {path} cannot be read: {error.strerror}.") from error
    if is_empty:
        raise ChessError(f"{path} has no openings.")


def _is_table(path: Path) -> bool:
    return path.suffix.lower() == ".tsv" and not path.name.startswith(".") and path.is_file()


def _rows(path: Path) -> Iterator[_Named]:
    lines = list(io.StringIO(_text_of(path), newline=None))
    header_line, separator, header = _header(path, lines)
    if separator == "\t":
        lines = list(map(with_cells_quoted, lines))
    rows = csv.reader(lines[header_line:], delimiter=separator, skipinitialspace=True, strict=True)
    places = [header.index(column) for column in _COLUMNS]
    try:
        for row in rows:
            if not "".join(row).strip():
                continue
            if len(row) <= max(places) or "".join(row[len(header) :]).strip():
                raise ChessError(f"The header has {len(header)} columns, and this row {len(row)}.")
            eco, name, moves = (row[place] for place in places)
            yield _board_after(moves), _opening(eco, name)
    except (ChessError, csv.Error) as error:
        raise ChessError(f"{path}, line {header_line + rows.line_num}: {error}") from None


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MAX_TABLE_BYTES + 1)
    if len(raw) > MAX_TABLE_BYTES:
        raise ChessError(f"{path}: a table of openings has at most {MAX_TABLE_BYTES:,} bytes.")
    try:
        return decode(raw)
    except ChessError as error:
        raise ChessError(f"{path}: {error}") from None


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line from 1, its separator and its names. A spreadsheet may have put a title above it."""
    for number, line in enumerate(lines[:20], start=1):
        for separator in _SEPARATORS:
            names = [name.strip().strip('"').strip().lower() for name in line.split(separator)]
            if set(_COLUMNS) <= set(names):
                return number, separator, names
    raise ChessError(
        f"{path} has no header with the columns eco, name and pgn. If it is PGN, name it .pgn."
    )


def _board_after(moves: str) -> Board:
    board, words = Board(), _MOVE_NUMBER.sub(" ", moves).split()
    if not words:
        raise ChessError("The row has no moves.")
    for word in words:
        board.push_san(word)
    return board


def _games(path: Path) -> Iterator[_Named]:
    start: Opening | None = None  # lists of codes may begin with a name for the first position
    has_lines = False
    for record in _records(path):
        tags = record.tags
        if record.errors:
            raise ChessError(f"{path}:{record.errors[0]}")
        if not record.moves and "ECO" not in tags:  # a comment at the head of the file
            continue
        lines = ", ".join(filter(None, map(tags.get, ("Variation", "SubVariation"))))
        name = ": ".join(filter(None, (tags.get("Opening"), lines)))
        try:
            board = record.end()
            if board.variant != STANDARD:
                raise ChessError(
                    f"Only standard chess has named openings, not {board.variant.name}."
                )
            opening = _opening(tags.get("ECO", ""), name)
            if record.moves or board.epd() != Board().epd():
                has_lines = True
                yield board, opening
            elif start is None and opening.eco.startswith("A00"):
                start = opening
            else:
                raise ChessError(f"{quoted(opening.name)} has no moves, so it names no position.")
        except ChessError as error:
            raise ChessError(f"{path}, line {record.line}: {error}") from None
    if start is not None and has_lines:
        yield Board(), start


def _records(path: Path) -> Iterator[pgn.Record]:
    try:
        yield from pgn.read(path)
    except ChessError as error:
        raise ChessError(f"{path}: {error}") from None


def _opening(eco: str, name: str) -> Opening:
    code = eco.strip().capitalize()
    if not _ECO.fullmatch(code):
        raise ChessError(f"An ECO code is like B90, not {quoted(eco)}.")
    if not name.strip():
        raise ChessError("The opening has no name.")
    return Opening(code, " ".join(name.split()))
