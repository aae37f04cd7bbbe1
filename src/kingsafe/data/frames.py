"""Parts of PGN files as Arrow tables, and as a Dask DataFrame."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, SupportsIndex

import pyarrow as pa

from kingsafe.data.part_text import part_text
from kingsafe.data.parts import Part, Path, file_of, parts_of, stored_files
from kingsafe.data.tables import TableOptions, Tabulation, Where, table_options
from kingsafe.errors import ChessError, DamagedFileError, whole_number, wrong_type
from kingsafe.extras import needs_extra
from kingsafe.openings import Openings
from kingsafe.pgn.scanner import GameSplitter
from kingsafe.pgn.sources import splitter_of_blocks
from kingsafe.rules.variant import Variant

GAMES_A_PART = 2**32
# Of PGN, for a partition of some tens of megabytes.
_PARTITION_BYTES = {"games": 32 * 1024 * 1024, "positions": 4 * 1024 * 1024}


def read_part(
    part: Part,
    *,
    rows: Literal["games", "positions"] = "games",
    where: Where | None = None,
    columns: Iterable[str] | None = None,
    encoding: str | None = None,
    language: str | None = None,
    variant: Variant | str = "chess",
    variants: Iterable[Variant] = (),
    notation: str | None = None,
    openings: Openings | None = None,
) -> Any:
    """One of the parts that `split` gave, as an Arrow table with the columns of `export`.

    A part cannot know what stands before it, so `game` counts from `part.number * 2**32`, and an
    error's line from the part's first game. DamagedFileError has the games before it as `table`.
    """
    if not isinstance(part, Part):
        raise wrong_type("a Part, as `split` gives", part)
    reading = encoding, language, variant, variants, notation, openings
    return _table(part, table_options(rows, where, columns, *reading))


def to_dask(
    paths: Path | Iterable[Path],
    *,
    rows: Literal["games", "positions"] = "games",
    where: Where | None = None,
    columns: Iterable[str] | None = None,
    part_size: SupportsIndex | None = None,
    encoding: str | None = None,
    language: str | None = None,
    variant: Variant | str = "chess",
    variants: Iterable[Variant] = (),
    notation: str | None = None,
    openings: Openings | None = None,
    storage_options: Mapping[str, Any] | None = None,
) -> Any:
    """A Dask DataFrame with a partition for each `read_part`. It needs the `[dask]` extra.

    Only the columns that a query uses are made. `paths` and `part_size` are as `split` takes them.
    """
    with needs_extra("dask"):
        import dask.dataframe

    files = stored_files(paths, storage_options)
    reading = encoding, language, variant, variants, notation, openings
    options = table_options(rows, where, columns, *reading, has_files=len(files) > 1)
    size = None if part_size is None else whole_number("part_size", part_size, 1)
    parts = parts_of(files, size, _PARTITION_BYTES[rows])
    meta = _as_frame(options.empty_table())
    return dask.dataframe.from_map(_frame, parts, args=[options], meta=meta, label="read-pgn")


def _frame(part: Part, options: TableOptions, columns: list[str] | None = None) -> Any:
    """Dask gives `columns` to a function that takes it."""
    wanted = options if columns is None else replace(options, columns=tuple(columns))
    return _as_frame(_table(part, wanted))


def _as_frame(table: Any) -> Any:
    import pandas

    return table.to_pandas(types_mapper=pandas.ArrowDtype)


def _table(part: Part, options: TableOptions) -> Any:
    tables: list[Any] = []
    try:
        splitter = splitter_of_part(part, options.encoding)
        first = part.number * GAMES_A_PART
        for table in Tabulation(options, splitter, part.path, first, place_of(part)).tables():
            tables.append(table)  # those before an error are kept
    except DamagedFileError as error:
        damage = DamagedFileError(f"{part.path}: {error}")
        damage.table = _joined(tables)
        raise damage from None
    except ChessError as error:
        raise ChessError(f"{part.path}: {error}") from None
    return _joined(tables)


def _joined(tables: list[Any]) -> Any:
    """Unlike `concat_tables`, this keeps the length of a table with no column."""
    batches = [batch for table in tables for batch in table.to_batches()]
    return pa.Table.from_batches(batches, tables[0].schema)


def splitter_of_part(part: Part, encoding: str | None) -> GameSplitter:
    return splitter_of_blocks(part_text(file_of(part), part.start, part.end, encoding))


def place_of(part: Part) -> str:
    """What an error must add to its line."""
    return f" (Lines count from the first game after byte {part.start:,}.)" if part.start else ""
