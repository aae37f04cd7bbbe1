"""Turn a PGN file into a DataFrame, and score each first move. It needs `[data]` and pandas."""

import sys
from pathlib import Path

import pandas as pd

from kingsafe import data

SAMPLE = """
1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
1. e4 c5 1/2-1/2
1. f3 e5 2. g4 Qh4# 0-1
"""

source = Path(sys.argv[1] if len(sys.argv) > 1 else "sample.pgn")
if len(sys.argv) == 1:
    source.write_text(SAMPLE)
data.export(source, "positions.parquet", rows="positions")
positions = pd.read_parquet("positions.parquet")
first_moves = positions[(positions["ply"] == 0) & positions["error"].isna()]
scores = first_moves["result"].map({"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}).astype(float)
print(scores.groupby(first_moves["san"]).agg(["size", "mean"]))
