"""`kingsafe analyse` for a file of many positions."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

import typer

from kingsafe.cli.inputs import MAX_INPUT_BYTES
from kingsafe.cli.outputs import require_writable
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.file_kinds import FileKind, compression_of, kind_by_name, plain_suffix
from kingsafe.replacing import replacement
from kingsafe.rules.text import decode
from kingsafe.rules.variant import Variant
from kingsafe.threads import core_count

_FOR_FILES = ("output", "columns", "fen_column")
_FOR_BOTH = ("position", "variant", "encoding", "overwrite", "as_json")


def is_many(context: typer.Context, argument: str) -> bool:
    """Whether the argument is a file of positions. An option that does not suit it is refused."""
    given = {
        str(each.name): each.opts[0]
        for each in context.command.params
        if getattr(context.get_parameter_source(str(each.name)), "name", "") == "COMMANDLINE"
    }
    is_asked = any(name in given for name in _FOR_FILES)
    suffix = plain_suffix(argument)
    is_list = suffix in (".epd", ".fen") and (is_asked or _has_several_positions(argument))
    found = is_list or suffix in (".csv", ".tsv", ".parquet") or _is_folder_of_tables(argument)
    for name, option in given.items():
        if found and name not in (*_FOR_FILES, *_FOR_BOTH):
            raise ChessError(f"{option} is for one position, and {argument} is a file of many.")
        if not found and name in _FOR_FILES:
            raise ChessError(f"{option} is for a file of positions: .csv, .parquet or .epd.")
    return found


def _is_folder_of_tables(path: str) -> bool:
    return os.path.isdir(path) and any(Path(path).glob("*.parquet"))


def _has_several_positions(path: str) -> bool:
    if compression_of(path) or os.path.getsize(path) > MAX_INPUT_BYTES:
        return True
    lines = map(str.strip, decode(Path(path).read_bytes()).splitlines())
    # One FEN may be broken over two lines, so only those that start with ranks count.
    return sum("/" in line.split()[0] for line in lines if line and line[0] != "#") > 1


def describe_file(
    context: typer.Context,
    path: Path,
    variant: Variant,
    output: str | None,
    columns: list[str] | None,
    fen_column: str | None,
    encoding: str | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    target = None if output == "-" else output
    kind = FileKind.CSV if target is None else kind_by_name(target, FileKind.CSV, FileKind.TABLE)
    if as_json and target is not None:
        raise ChessError("--json writes to standard output: give it or --output, not both.")
    require_writable(context, target or "-", kind, overwrite)
    counts = {"position": 0, "error": 0}
    tables = _described(path, variant, columns, fen_column, encoding, counts)
    if target is None and as_json:
        for table in tables:
            sys.stdout.writelines(f"{_as_json(row)}\n" for row in table.to_pylist())
    elif target is None:
        for text in _as_csv(tables):
            if sys.stdout.isatty():
                sys.stdout.write("\n".join(map(printable, text.decode().split("\n"))))
            else:
                sys.stdout.buffer.write(text)
    else:
        with replacement(target) as file:
            if kind is FileKind.CSV:
                file.writelines(_as_csv(tables))
            else:
                _write_parquet(tables, file)
    sys.stdout.flush()
    print(", ".join(counted(count, noun) for noun, count in counts.items()) + ".", file=sys.stderr)


def _described(
    path: Path,
    variant: Variant,
    columns: list[str] | None,
    fen_column: str | None,
    encoding: str | None,
    counts: dict[str, int],
) -> Iterator[Any]:
    """The file's tables with the new columns. It adds to the `counts`."""
    from kingsafe import data
    from kingsafe.data.describing import TYPES
    from kingsafe.data.position_files import distinct_names, fens_in, position_tables

    names = list(TYPES) if columns is None else columns
    asked = names if "error" in names else [*names, "error"]
    for table, index in position_tables(path, fen_column, encoding):
        try:
            found = data.describe(
                fens_in(table, index), asked, variant=variant, threads=core_count()
            )
        except TypeError:
            raise ChessError(
                f"{path}: The column {table.column_names[index]!r} does not hold text."
            ) from None
        counts["position"] += len(found)
        counts["error"] += len(found) - found["error"].null_count
        joined = [*table.columns, *found.select(names).columns]
        yield table.from_arrays(joined, distinct_names([*table.column_names, *names]))


def _as_json(row: dict[str, Any]) -> str:
    try:
        return json.dumps(row, default=str, allow_nan=False)
    except ValueError:  # JSON has neither NaN nor infinity
        return json.dumps(json.loads(json.dumps(row, default=str), parse_constant=lambda _: None))


def _as_csv(tables: Iterator[Any]) -> Iterator[bytes]:
    first = next(tables)  # which says so if the extra is missing
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import csv

    def flat(column: Any, name: str) -> Any:
        kind = column.type
        if pa.types.is_integer(kind) or pa.types.is_floating(kind):
            return column  # which is then not quoted
        if kind in (pa.list_(pa.string()), pa.large_list(pa.large_string())):
            return pc.binary_join(column.cast(pa.list_(pa.string())), " ")
        try:
            return column.cast(pa.string())
        except pa.ArrowException:
            raise ChessError(
                f"CSV cannot hold the column {name!r}: use --json, or Parquet."
            ) from None

    for table in chain([first], tables):
        cells = [flat(table[name], name) for name in table.column_names]
        text, options = pa.BufferOutputStream(), csv.WriteOptions(include_header=table is first)
        csv.write_csv(pa.table(cells, table.column_names), text, options)
        yield text.getvalue().to_pybytes()


def _write_parquet(tables: Iterator[Any], file: IO[bytes]) -> None:
    first = next(tables)
    import pyarrow.parquet as pq

    with pq.ParquetWriter(file, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)
