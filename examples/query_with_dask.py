"""White's score by rating, on a Dask cluster of this machine's cores. It needs `[dask]`."""

import sys
from pathlib import Path

from dask.distributed import Client, LocalCluster

from kingsafe import data

GAME = '[Event "Sample"]\n[WhiteElo "{0}"]\n[Result "{1}"]\n\n1. e4 e5 {1}\n\n'
SAMPLE = GAME.format(1850, "1-0") + GAME.format(1820, "1/2-1/2") + GAME.format(1410, "0-1")

if __name__ == "__main__":
    paths = sys.argv[1:] or ["sample.pgn"]
    if len(sys.argv) == 1:
        Path("sample.pgn").write_text(SAMPLE * 100)
    # With `where`, reading holds the GIL, so give each core a process rather than a thread.
    cluster = LocalCluster(threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster):
        games = data.to_dask(paths, where={"Result": {"1-0", "1/2-1/2", "0-1"}})
        games = games[["white_elo", "result"]]
        score = games["result"].map({"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}, meta=("score", float))
        print(score.groupby(games["white_elo"] // 200 * 200).agg(["size", "mean"]).compute())
