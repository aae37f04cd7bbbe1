"""From FENs in a list, or in a column of Arrow, pandas or Polars, to what the filler reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from kingsafe.data.filler import Fens
from kingsafe.errors import ChessError, InvalidPositionError, wrong_type
from kingsafe.kernel.core import Board

_ROWS_A_BATCH = 16_384  # few enough to share among threads, and for Ctrl-C to be heard
_COLUMN = "a list or a column of FENs"


def is_column(given: object) -> bool:
    """Whether Arrow can take it as it stands, which it cannot if it holds Python's objects."""
    if str(getattr(given, "dtype", "")).lower() == "object":
        return False
    return hasattr(given, "__arrow_c_stream__") or hasattr(given, "__arrow_c_array__")


def column_of(fens: Any) -> Any:
    """An Arrow ChunkedArray of text."""
    if isinstance(fens, pa.Table | pa.RecordBatch) or hasattr(fens, "columns"):
        raise TypeError(f"Expected {_COLUMN}, not a whole table: give one such as table['fen'].")
    if isinstance(fens, str | bytes | Mapping) or not (
        is_column(fens) or isinstance(fens, Iterable)
    ):
        raise wrong_type(_COLUMN, fens)
    if isinstance(fens, pa.ChunkedArray):
        column = fens
    elif not is_column(fens):
        column = pa.chunked_array([_texts(list(fens))])
    else:
        column = pa.chunked_array(fens if hasattr(fens, "__arrow_c_stream__") else [pa.array(fens)])
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if kind in (pa.string(), pa.large_string(), pa.string_view()):
        if kind == column.type:
            return column
        # Arrow cannot look up views, so a dictionary is cast here, once for all the batches.
        return column.cast(pa.dictionary(column.type.index_type, pa.large_string()))
    if column.null_count < len(column):
        raise TypeError(f"Expected {_COLUMN}, not a column of {column.type}.")
    return pa.chunked_array([pa.nulls(len(column), pa.large_string())])


def _texts(fens: list[Any]) -> Any:
    try:
        return pa.array(fens, pa.large_string(), from_pandas=True)
    except (pa.ArrowTypeError, pa.ArrowInvalid):
        row = next(row for row, fen in enumerate(fens) if not _is_text_or_null(fen))
        raise wrong_type(f"a FEN in row {row}", fens[row]) from None
    except UnicodeError as error:
        raise InvalidPositionError(f"A FEN is not text: {error}.") from None


def _is_text_or_null(cell: object) -> bool:
    """Arrow decides, since it knows the nulls of pandas."""
    try:
        return isinstance(cell, str) or bool(pa.array([cell], pa.string(), from_pandas=True))
    except (pa.ArrowTypeError, pa.ArrowInvalid):
        return False


def batch_starts(column: Any) -> range:
    return range(0, len(column), _ROWS_A_BATCH)


def batch_of(
    column: Any, first: int, start: Board, on_error: Callable[[int, ChessError], None]
) -> Fens:
    """The batch that begins at a row. `on_error` is given each row that has no position."""
    chunks = column.slice(first, _ROWS_A_BATCH).chunks
    texts = [chunk.cast(pa.large_string()) for chunk in chunks]
    batch = texts[0] if len(texts) == 1 else pa.concat_arrays(texts)
    batch = batch.fill_null("") if batch.null_count else batch
    _, ends, text = batch.buffers()

    def read_with_care(row: int) -> Board | None:
        try:
            return Board(batch[row].as_py(), variant=start.variant)
        except InvalidPositionError as error:
            on_error(first + row, error)
            return None

    own_ends = np.frombuffer(ends, np.int64, len(batch) + 1, 8 * batch.offset)
    return Fens(own_ends, np.frombuffer(text or b"", np.uint8), start, read_with_care)
