"""A CSV, Parquet or EPD file of positions, as Arrow tables of a bounded size."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kingsafe.epd import position_and_rest
from kingsafe.errors import ChessError, counted, quoted
from kingsafe.file_kinds import plain_suffix
from kingsafe.pgn.files import text_blocks

_ROWS = 65_536
_LONGEST_LINE = 1024 * 1024
_USUAL_NAMES = ("fen", "epd")
_LIKE_A_FEN = re.compile(r"\s*(?:[\w+~*]+/){3,}\S+\s+[wbr](?:\s|$)|\s*(?:[\w+~*]+/){7,}\S+\s*$")


def position_tables(path: Path, fen_column: str | None) -> Iterator[tuple[Any, int]]:
    """At least one table, each with the index of its FENs' column. A CSV's cells stay text."""
    suffix = plain_suffix(path)
    try:
        if suffix == ".parquet":
            tables = _parquet_tables(path)
        else:
            tables = (
                _csv_tables(path, fen_column) if suffix in (".csv", ".tsv") else _epd_tables(path)
            )
        first = next(tables)
        index = _fen_index(first, fen_column)
        for table in chain([first], tables):
            yield table.rename_columns(distinct_names(table.column_names)), index
    except (ChessError, csv.Error, pa.ArrowException) as error:
        raise ChessError(f"{path}: {error}") from None


def distinct_names(names: Iterable[str]) -> list[str]:
    """A name that repeats gets a number, as in `key_2`."""
    found: dict[str, None] = {}
    for name in names:
        new, number = name, 1
        while new in found:
            number += 1
            new = f"{name}_{number}"
        found[new] = None
    return list(found)


def _fen_index(table: Any, wanted: str | None) -> int:
    names = [name.strip().casefold() for name in table.column_names]
    found = [wanted.strip().casefold()] if wanted is not None else _USUAL_NAMES
    indexes = next(
        ([i for i, each in enumerate(names) if each == name] for name in found if name in names), []
    )
    if wanted is None and not indexes and len(table):
        indexes = [i for i, column in enumerate(table.columns) if _is_like_a_fen(column[0].as_py())]
    if wanted in table.column_names:
        indexes = [table.column_names.index(wanted)]
    known = ", ".join(map(quoted, table.column_names))
    if len(indexes) != 1:
        cause = (
            "It is not clear which column has the FENs"
            if wanted is None
            else f"No one column is called {quoted(wanted)}"
        )
        raise ChessError(f"{cause}. Give --fen-column one of these: {known}.")
    return indexes[0]


def _is_like_a_fen(cell: object) -> bool:
    return isinstance(cell, str) and bool(_LIKE_A_FEN.match(cell))


def _parquet_tables(path: Path) -> Iterator[Any]:
    with path.open("rb") as stored, pq.ParquetFile(stored) as file:
        if not file.metadata.num_rows:
            yield file.schema_arrow.empty_table()
        for batch in file.iter_batches(_ROWS, use_threads=False):
            yield pa.Table.from_batches([batch])


def _epd_tables(path: Path) -> Iterator[Any]:
    lines = enumerate((line.strip() for line in _lines(path)), start=1)
    parts = (
        (number, *position_and_rest(line)) for number, line in lines if line and line[0] != "#"
    )
    schema = pa.schema({"line": pa.int64(), "fen": pa.string(), "operations": pa.string()})
    return _tables(((number, fen, rest.strip()) for number, fen, rest in parts), schema)


def _csv_tables(path: Path, fen_column: str | None) -> Iterator[Any]:
    lines = _lines(path)
    blanks = 0
    for first in lines:
        if first.strip():
            break
        blanks += 1
    else:
        raise ChessError("It is empty.")
    reader = csv.reader(chain([first], lines), delimiter=_delimiter(first, fen_column), strict=True)
    heading = next(reader)
    has_names = not any(map(_is_like_a_fen, heading))
    names = heading if has_names else [f"column_{number + 1}" for number in range(len(heading))]

    def rows() -> Iterator[list[str]]:
        for row in chain([] if has_names else [heading], reader):
            if len(row) == len(names):
                yield row
            elif any(map(str.strip, row[len(names) :])):
                raise ChessError(
                    f"Line {blanks + reader.line_num} has {len(row)} cells, "
                    f"and the first has {counted(len(names), 'cell')}."
                )
            elif any(map(str.strip, row)):
                yield (row + [""] * len(names))[: len(names)]

    return _tables(rows(), pa.schema([(name, pa.string()) for name in names]))


def _delimiter(line: str, fen_column: str | None) -> str:
    """The one that sets the FENs' column apart, or else the commonest."""
    wanted = (*_USUAL_NAMES, (fen_column or "fen").strip().casefold())

    def fitness(delimiter: str) -> tuple[bool, int]:
        cells = next(csv.reader([line], delimiter=delimiter))
        return any(cell.strip().casefold() in wanted for cell in cells), len(cells)

    return max(",;\t", key=fitness)


def _tables(rows: Iterator[Sequence[object]], schema: Any) -> Iterator[Any]:
    yield _table(list(islice(rows, _ROWS)), schema)
    while some := list(islice(rows, _ROWS)):
        yield _table(some, schema)


def _table(rows: list[Sequence[object]], schema: Any) -> Any:
    columns = [
        pa.array([row[index] for row in rows], kind) for index, kind in enumerate(schema.types)
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def _lines(path: Path) -> Iterator[str]:
    """With their endings, whatever the compression and the encoding."""
    held = ""
    for block in text_blocks(path, None):
        *lines, held = io.StringIO(
            held + block.decode().replace("\ufeff", ""), newline=""
        ).readlines() or [""]
        yield from lines
        if len(held) > _LONGEST_LINE:
            raise ChessError(f"A line has at most {_LONGEST_LINE:,} characters.")
    yield held
