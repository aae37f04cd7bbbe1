"""Reading PGN against the fastest peer, skipping by tag, planes, and memory on large files."""

import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import chess.pgn
import fastchess
from rust_pgn_reader_python_binding import parse_games_from_strings

from benchmarks.games import corpus
from benchmarks.rules import samples
from benchmarks.timing import KINGSAFE, Contender, Result, race
from kingsafe import Board, data, pgn

ROUNDS = 25
RUST = "rust-pgn-reader"
FILES = {
    "with clocks": "cup.pgn",
    "with clocks and evaluations": "big.pgn",
    "without comments": "twic-01-232games.pgn",
}
SMALLEST_FILE = 2_000_000
PEAK_MEMORY = """
import sys
from kingsafe import pgn
sum(len(record.moves) for record in pgn.read(sys.argv[1]))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def reading(path: Path, count: int, where: dict[str, str] | None = None) -> Contender:
    def work() -> int:
        for record in pgn.read(path, where=where):
            record.tags, record.moves  # noqa: B018
        return count

    return lambda: work


def races(label: str, text: str, path: Path) -> Iterator[Result]:
    """Kingsafe reads a file. The peers are handed text, and the Rust one its games ready split."""
    path.write_text(text, encoding="utf-8")
    games = re.split(r"\n(?=\[Event )", text)

    def rust() -> int:
        return parse_games_from_strings(games, num_threads=1).num_games

    def python_chess() -> int:
        for game in games[:20]:
            chess.pgn.read_game(io.StringIO(game))
        return 20

    ours = reading(path, len(games))
    contenders = {KINGSAFE: ours, RUST: lambda: rust, "python-chess": lambda: python_chess}
    yield race(f"Read a game {label}", 3, contenders, ROUNDS)
    skipping = reading(path, len(games), {"White": "Nobody"})
    yield race(f"Skip a game {label}", 3, {KINGSAFE: skipping, "reading it": ours}, ROUNDS)


def planes() -> Result:
    fens = [sample.fen for sample in samples()]

    def ours() -> Callable[[], int]:
        boards = [Board(fen) for fen in fens]
        return lambda: sum(1 for board in boards if data.planes(board, "float32") is not None)

    def theirs() -> Callable[[], int]:
        boards = [fastchess.Board(fen) for fen in fens]
        return lambda: sum(1 for board in boards if board.to_tensor() is not None)

    return race("A position's planes, as float32", 1, {KINGSAFE: ours, "fastchess": theirs}, ROUNDS)


def peak_megabytes(path: Path, size: int) -> float:
    games = (corpus() / "pgn" / "big.pgn").read_bytes()
    with path.open("wb") as file:
        file.writelines([games] * (size // len(games) + 1))
    return int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])) / 1024


def run() -> Iterator[Result | str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        for label, name in FILES.items():
            text = (corpus() / "pgn" / name).read_text(encoding="utf-8").strip() + "\n\n"
            text *= SMALLEST_FILE // len(text) + 1
            yield from races(label, text, path)
        yield from races("with an accent in each", text.replace('[Site "', '[Site "é'), path)
        yield planes()
        small, large = (peak_megabytes(path, size) for size in (10**8, 10**9))
        yield (
            f"| Peak memory, reading PGN | {small:.0f} MB for 100 MB, {large:.0f} MB for 1 GB "
            "| | | | the same, under 100 MB | |"
        )
