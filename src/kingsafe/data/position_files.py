"""A CSV, Parquet or EPD file of positions, as Arrow tables of a bounded size."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kingsafe.epd import position_and_rest
from kingsafe.errors import ChessError, counted, quoted
from kingsafe.file_kinds import plain_suffix
from kingsafe.pgn.files import text_blocks
from kingsafe.tsv import with_cells_quoted

_ROWS = 65_536
_LONGEST_LINE = 1024 * 1024
_TOP_ROWS = 20  # in which to look for the names, and for the column of FENs
_DELIMITERS = ",;\t"
_USUAL_NAMES = ("fen", "epd")
_LIKE_A_FEN = re.compile(r"\s*(?:[\w+~*]+/){3,}\S+\s+[wbr](?:\s|$)|\s*(?:[\w+~*]+/){7,}\S+\s*$")
_FAULTY_FEN = re.compile(r"^\s*$|/\w*[\d/]")  # but not a name such as FEN/EPD


def position_tables(
    path: Path, fen_column: str | None, encoding: str | None = None
) -> Iterator[tuple[Any, int]]:
    """At least one table, each with the index of its FENs' column. A CSV's cells stay text."""
    suffix = plain_suffix(path)
    try:
        if suffix == ".parquet" or path.is_dir():
            if encoding is not None:
                raise ChessError("--encoding is for text, and Parquet is always UTF-8.")
            tables = _parquet_tables(path)
        elif suffix in (".csv", ".tsv"):
            tables = _csv_tables(_lines(path, encoding), fen_column)
        else:
            tables = _epd_tables(_lines(path, encoding))
        first = next(tables)
        index = _fen_index(first, fen_column)
        for table in chain([first], tables):
            yield table.rename_columns(distinct_names(table.column_names)), index
    except (ChessError, csv.Error, pa.ArrowException) as error:
        raise ChessError(f"{path}: {error}") from None


def fens_in(table: Any, index: int) -> Any:
    """A column called `epd` may have operations after its positions."""
    column = table.column(index)
    if table.column_names[index].strip().casefold() != "epd":
        return column
    return [
        position_and_rest(x.strip())[0] if isinstance(x, str) else x for x in column.to_pylist()
    ]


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
    if wanted is None and not indexes:
        tops = (column[:_TOP_ROWS].to_pylist() for column in table.columns)
        indexes = [i for i, cells in enumerate(tops) if any(map(_is_like_a_fen, cells))]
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
    """Of a file, or of a folder such as `export` writes."""
    parts = _parts_in(path) if path.is_dir() else [path]
    schema: Any = None
    for part in parts:
        with part.open("rb") as stored, pq.ParquetFile(stored) as file:
            schema = schema or file.schema_arrow
            if file.schema_arrow != schema:
                raise ChessError(f"{part.name} has other columns than {parts[0].name}.")
            for batch in file.iter_batches(_ROWS, use_threads=False):
                yield pa.Table.from_batches([batch])
    yield schema.empty_table()  # in case there were no rows


def _parts_in(folder: Path) -> list[Path]:
    """By their numbers, which Dask does not pad. macOS leaves a hidden `._` file beside each."""
    parts = [part for part in folder.glob("*.parquet") if not part.name.startswith(".")]
    if not parts:
        raise ChessError("The folder has no Parquet files, and folders within it are not read.")
    return sorted(parts, key=lambda part: re.sub("[0-9]+", lambda n: n[0].zfill(20), part.name))


def _epd_tables(text: Iterator[str]) -> Iterator[Any]:
    lines = enumerate((line.strip() for line in text), start=1)
    parts = (
        (number, *position_and_rest(line)) for number, line in lines if line and line[0] != "#"
    )
    schema = pa.schema({"line": pa.int64(), "fen": pa.string(), "operations": pa.string()})
    return _tables(((number, fen, rest.strip()) for number, fen, rest in parts), schema)


def _csv_tables(lines: Iterator[str], fen_column: str | None) -> Iterator[Any]:
    rows = _csv_rows(lines, {*_USUAL_NAMES, (fen_column or "fen").strip().casefold()})
    top = list(islice(rows, _TOP_ROWS))
    if not top:
        raise ChessError("It is empty.")
    heading = top[0][1]
    has_names = not any(_is_position(heading, cells) for _, cells in top)
    names = heading if has_names else [f"column_{number + 1}" for number in range(len(heading))]

    def fitted(line: int, cells: list[str]) -> list[str]:
        if len(cells) == len(names):
            return cells
        if any(map(str.strip, cells[len(names) :])):
            first = counted(len(names), "cell")
            raise ChessError(f"Line {line} has {len(cells)} cells, and the first has {first}.")
        return (cells + [""] * len(names))[: len(names)]

    schema = pa.schema([(name, pa.string()) for name in names])
    return _tables(starmap(fitted, chain(top[has_names:], rows)), schema)


def _is_position(row: list[str], other: list[str]) -> bool:
    """Whether a row has a FEN, even a faulty or a missing one, where the other has a FEN."""
    pairs = zip(row, other, strict=False)
    return any(_is_like_a_fen(fen) and _FAULTY_FEN.search(own) for own, fen in pairs)


def _csv_rows(lines: Iterator[str], fen_names: set[str]) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank, with their lines' numbers. A title above the names is left out."""
    top = list(islice(lines, _TOP_ROWS))
    start, delimiter = _layout(top, fen_names)
    lines = chain(top[start:], lines)
    if delimiter == "\t":
        lines = map(with_cells_quoted, lines)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield start + reader.line_num, cells
    except csv.Error as error:
        raise ChessError(f"Line {start + reader.line_num} is not CSV: {error}.") from None


def _layout(top: list[str], fen_names: set[str]) -> tuple[int, str]:
    """The line at which the table starts, and the delimiter that sets its FENs apart."""
    for number, line in enumerate(top):
        ways = {each: next(csv.reader([line], delimiter=each), []) for each in _DELIMITERS}
        for delimiter, cells in ways.items():
            if any(_is_like_a_fen(cell) and ways.keys().isdisjoint(cell) for cell in cells):
                return 0, delimiter
        for delimiter in sorted(ways, key=lambda each: -len(ways[each])):
            if any(cell.strip().casefold() in fen_names for cell in ways[delimiter]):
                return number, delimiter
    return 0, max(_DELIMITERS, key="".join(top).count)


def _tables(rows: Iterator[Sequence[object]], schema: Any) -> Iterator[Any]:
    yield _table(list(islice(rows, _ROWS)), schema)
    while some := list(islice(rows, _ROWS)):
        yield _table(some, schema)


def _table(rows: list[Sequence[object]], schema: Any) -> Any:
    columns = [
        pa.array([row[index] for row in rows], kind) for index, kind in enumerate(schema.types)
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    """With their endings, whatever the compression and the encoding."""
    held = ""
    for block in text_blocks(path, encoding):
        *lines, held = io.StringIO(
            held + block.decode().replace("\ufeff", ""), newline=""
        ).readlines() or [""]
        yield from lines
        if len(held) > _LONGEST_LINE:
            raise ChessError(f"A line has at most {_LONGEST_LINE:,} characters.")
    yield held
