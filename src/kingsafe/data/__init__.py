"""Positions and games as NumPy arrays and Parquet tables. It needs the `[data]` extra."""

from kingsafe.extras import needs_extra

with needs_extra("data"):
    from kingsafe.data.arrays import Batch, batch, batches, legal_mask
    from kingsafe.data.filler import planes
    from kingsafe.data.indexing import move_at, move_index, move_index_count
    from kingsafe.data.parquet import ExportSummary, export

__all__ = [
    "Batch",
    "ExportSummary",
    "batch",
    "batches",
    "export",
    "legal_mask",
    "move_at",
    "move_index",
    "move_index_count",
    "planes",
]
