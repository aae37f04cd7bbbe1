"""Reading the Parquet file of a segment, which may have been written by anyone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kingsafe.collection.manifest import Listing
from kingsafe.collection.packing import GAMES_A_GROUP
from kingsafe.collection.replayer import CheckedFile
from kingsafe.errors import CollectionError

_TYPES = {
    "tags": pa.map_(pa.string(), pa.string()),
    "result": pa.string(),
    "pgn": pa.string(),
    "line": pa.int64(),
    "error": pa.string(),
    "moves": pa.binary(),
}
_OPTIONAL = ("pgn", "error")


class Table:
    """`damage` is the message for a file that is not as a collection writes it."""

    def __init__(self, file: CheckedFile, listing: Listing, damage: str) -> None:
        self._file, self._listing, self._damage = file, listing, damage

    def read(self, names: Sequence[str], group: int | None = None) -> list[Any]:
        """An Arrow array for each of these columns: of every game, or of one row group."""
        rows = self._listing.games
        try:
            file = pq.ParquetFile(pa.BufferReader(self._bytes), metadata=self._metadata)
            if group is None:
                table = file.read(names)
            else:
                rows = min(GAMES_A_GROUP, rows - group * GAMES_A_GROUP)
                table = file.read_row_group(group, names, use_threads=False)
            table.validate(full=True)
            columns = [table[name].combine_chunks() for name in names]
        except MemoryError:
            raise
        except (pa.ArrowException, OSError, KeyError, UnicodeError) as error:
            raise CollectionError(self._damage) from error
        if len(table) != rows or not all(map(_is_sound, names, columns)):
            raise CollectionError(self._damage)
        return columns

    @cached_property
    def _bytes(self) -> memoryview:
        return self._file.read(0, self._listing.table_bytes)

    @cached_property
    def _metadata(self) -> Any:
        return pq.read_metadata(pa.BufferReader(self._bytes))


def _is_sound(name: str, column: Any) -> bool:
    if column.type != _TYPES[name] or (name == "tags" and column.items.null_count):
        return False
    return name in _OPTIONAL or not column.null_count
