"""Positions and games as NumPy arrays, and as Arrow, Parquet or Dask tables.

It needs the `[data]` extra.
"""

from kingsafe.extras import needs_extra
from kingsafe.selection import Selection

with needs_extra("data"):
    from kingsafe.data.arrays import Batch, batch, batches, legal_mask
    from kingsafe.data.boards import Boards
    from kingsafe.data.describing import describe
    from kingsafe.data.filler import planes
    from kingsafe.data.frames import read_part, to_dask
    from kingsafe.data.indexing import move_at, move_index, move_index_count
    from kingsafe.data.parquet import ExportSummary, export
    from kingsafe.data.parts import Part, split

__all__ = [
    "Batch",
    "Boards",
    "ExportSummary",
    "Part",
    "Selection",
    "batch",
    "batches",
    "describe",
    "export",
    "legal_mask",
    "move_at",
    "move_index",
    "move_index_count",
    "planes",
    "read_part",
    "split",
    "to_dask",
]
