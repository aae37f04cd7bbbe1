"""Tables of games: reading a part, exporting positions, and Dask.

To compare an export with an earlier release, set RELEASE_PYTHON to a Python that has that release.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from distributed import Client, LocalCluster
from rust_pgn_reader_python_binding import parse_games_from_strings

from benchmarks.distinct_games import distinct_games
from benchmarks.games import corpus
from benchmarks.pgn import FILES, RUST
from benchmarks.timing import KINGSAFE, Result, on_two_threads, race
from kingsafe import data

ROUNDS, EXPORTED_GAMES = 5, 10_000
PART_BYTES, PARTITION_BYTES = 16_000_000, 32 * 1024 * 1024
GAME_COLUMNS = ["game", "result", "white_elo", "black_elo", "tags", "moves", "error"]
EXPORT = """
import io, sys, time
from kingsafe import data
source, target = sys.argv[1:]
options = {"rows": "positions", "columns": ["game", "ply", "fen", "key"]}
data.export(io.StringIO("1. e4 *"), target.replace("positions", "first"), **options)  # to import
start = time.process_time_ns()
rows = data.export(source, target, **options).rows
print((time.process_time_ns() - start) / rows)
"""


def write_copies(path: Path, name: str, size: int) -> str:
    text = (corpus() / "pgn" / name).read_text(encoding="utf-8").strip() + "\n\n"
    with path.open("w", encoding="utf-8") as file:
        file.writelines([text] * (size // len(text) + 1))
    return text


def tables(path: Path) -> Iterator[Result]:
    for label, name in FILES.items():
        write_copies(path, name, PART_BYTES)
        games = re.split(r"\n(?=\[Event )", path.read_text(encoding="utf-8"))
        (part,) = data.split(path, 10**9)

        def ours(part: data.Part = part) -> int:
            return len(data.read_part(part, columns=GAME_COLUMNS))

        def rust(games: list[str] = games) -> int:
            return parse_games_from_strings(games, num_threads=1).num_games

        contenders = {KINGSAFE: lambda f=ours: f, RUST: lambda f=rust: f}
        yield race(f"`read_part`, a game {label}", 3, contenders, ROUNDS)


def parts_on_threads(path: Path) -> Result:
    write_copies(path, FILES["with clocks"], 8 * PART_BYTES)
    parts = data.split(path, PART_BYTES)

    def work(threads: int) -> int:
        with ThreadPoolExecutor(threads) as pool:
            return sum(
                pool.map(lambda part: len(data.read_part(part, columns=GAME_COLUMNS)), parts)
            )

    return on_two_threads("`read_part` on two threads, a game", 1.8, work, ROUNDS)


def exports(release: str) -> Iterator[Result]:
    path = distinct_games(EXPORTED_GAMES)  # copies would compress too well
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pythons = {KINGSAFE: (sys.executable, os.environ), "the release": (release, plain)}
    for kind, target in {"file": "positions.parquet", "folder": "positions/"}.items():
        result = Result(f"Exporting `fen` and `key` to a {kind}, a position", 5)
        for name, (python, environment) in [*pythons.items()] * 3:
            with tempfile.TemporaryDirectory() as folder:
                command = [python, "-c", EXPORT, path, f"{folder}/{target}"]
                result.record(name, float(subprocess.check_output(command, env=environment)))
        yield result


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def query(paths: list[Path], workers: int, rounds: int) -> tuple[float, float]:
    """Nanoseconds for a game, with all its columns made; and the largest worker's megabytes."""
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        data.to_dask(paths).partitions[:workers].map_partitions(len).compute()  # for the imports
        best = float("inf")
        for number in range(rounds):
            # Another size makes other tasks, or Dask would still have the last round's answers.
            size = PARTITION_BYTES // (6 if paths[0].suffix == ".zst" else 1) + number + 1
            start = time.perf_counter()
            count = data.to_dask(paths, part_size=size).map_partitions(len).compute().sum()
            best = min(best, (time.perf_counter() - start) * 1e9 / count)
        return best, max(client.run(peak_megabytes).values())


def on_dask(path: Path) -> Iterator[Result | str]:
    write_copies(path, FILES["with clocks"], 10**9)
    (one, _), (two, small) = (query([path], workers, 2) for workers in (1, 2))
    yield Result("Two Dask workers on 1 GB, a game", 1.7, {KINGSAFE: two, "one worker": one})
    large = query([path] * 10, 2, 1)[1]
    yield (
        f"| A worker's peak memory | {small:.0f} MB for 1 GB, {large:.0f} MB for 10 GB "
        "| | | | the same, under 500 MB | |"
    )
    if shutil.which("pzstd"):
        subprocess.run(["pzstd", "-q", path], check=True)
        packed = query([path.with_name(f"{path.name}.zst")], 2, 2)[0]
        yield Result("The same from pzstd, a game", None, {KINGSAFE: packed, "plain": two})


def run() -> Iterator[Result | str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        yield from tables(path)
        yield parts_on_threads(path)
        if release := os.environ.get("RELEASE_PYTHON"):
            yield from exports(release)
        yield from on_dask(path)
