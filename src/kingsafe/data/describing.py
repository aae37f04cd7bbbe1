"""The state, legal moves, key and material of every position in a column."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
import pyarrow as pa

from kingsafe.data.checks import column_names
from kingsafe.data.columns import strings_of
from kingsafe.data.fen_columns import batch_of, batch_starts, column_of
from kingsafe.errors import ChessError, whole_number
from kingsafe.kernel.core import Board
from kingsafe.rules.variant import Variant
from kingsafe.study.analysis import state_of
from kingsafe.threads import MAX_THREADS, ThreadPool

TYPES = {
    "state": pa.string(),
    "moves": pa.list_(pa.string()),
    "move_count": pa.int32(),
    "key": pa.uint64(),
    "material": pa.string(),
    "error": pa.string(),
}
# Unless it is told this, pandas turns keys into floats, and so rounds them, if one is null.
_KEY = {"name": "key", "field_name": "key", "pandas_type": "uint64", "numpy_type": "UInt64"}
_FOR_PANDAS = {"index_columns": [], "column_indexes": [], "columns": [_KEY | {"metadata": None}]}


def describe(
    fens: Iterable[str | None] | Any,
    columns: Iterable[str] | None = None,
    *,
    variant: Variant | str = "chess",
    threads: SupportsIndex = 1,
) -> Any:
    """An Arrow table with a row for each FEN of a list, or of an Arrow, pandas or Polars column.

    The `columns` are by default all of these: `state`, as `analyse` names it; `moves`, in UCI and
    in no promised order; `move_count`; `key`; `material`, such as `KRPvKR`; and `error`. A FEN that
    `Board` would refuse has its message in `error`, and null in the others.

    >>> describe(["7k/6Q1/5K2/8/8/8/8/8 b"], ["state", "material"]).to_pylist()
    [{'state': 'checkmate', 'material': 'KQvK'}]
    """
    names = column_names(TYPES if columns is None else columns, TYPES, "a description")
    if not names:
        raise ChessError("Name at least one column.")
    most_threads = whole_number("threads", threads, 1, MAX_THREADS)
    start, column = Board(variant=variant), column_of(fens)
    calls = [(column, first, names, start) for first in batch_starts(column)]
    metadata = {"pandas": json.dumps(_FOR_PANDAS)} if "key" in names else None
    schema = pa.schema([(name, TYPES[name]) for name in names], metadata)
    if most_threads == 1 or len(calls) < 2:
        return pa.Table.from_batches([_described(*call) for call in calls], schema)
    pool = ThreadPool(min(most_threads, len(calls)))
    try:
        tasks = [pool.submit(_described, *call) for call in calls]
        return pa.Table.from_batches([task.result() for task in tasks], schema)
    finally:
        pool.break_off(lambda: None)


def _described(column: Any, first: int, names: Sequence[str], start: Board) -> Any:
    errors: dict[int, str] = {}

    def note(row: int, error: ChessError) -> None:
        errors[row - first] = str(error)

    buffers = batch_of(column, first, start, note).describe(set(names) - {"error"})
    counts = np.frombuffer(buffers["move_count"], np.int32)
    is_bad = np.zeros(len(counts), np.bool_)
    is_bad[list(errors)] = True
    nulls = is_bad if errors else None

    def made(name: str) -> Any:
        match name:
            case "state":
                codes = np.frombuffer(buffers[name], np.uint8)
                states: list[str | None] = [None] * 256
                for code in np.flatnonzero(np.bincount(codes[~is_bad])):  # one row names it for all
                    fen = column[first + int(np.argmax((codes == code) & ~is_bad))].as_py()
                    states[code] = state_of(Board(fen, variant=start.variant))
                return pa.array(states, pa.string()).take(pa.array(codes, mask=nulls))
            case "moves":
                ends = np.concatenate([[0], np.cumsum(counts)], dtype=np.int32)
                moves = strings_of(buffers["move_ends"], buffers[name])
                return pa.ListArray.from_arrays(ends, moves, mask=pa.array(is_bad))
            case "move_count":
                return pa.array(counts, mask=nulls)
            case "key":
                return pa.array(np.frombuffer(buffers[name], np.uint64), mask=nulls)
            case "material":
                texts = strings_of(buffers["material_ends"], buffers[name])
                return (
                    texts.take(pa.array(np.arange(len(counts)), mask=is_bad)) if errors else texts
                )
        places = pa.array(np.cumsum(is_bad) - 1, mask=~is_bad)
        return pa.array(errors.values(), pa.string()).take(places)

    return pa.record_batch([made(name) for name in names], list(names))
