"""Whole jobs in one call: `describe`, stacked planes and `playouts`, against loops in Python."""

from collections.abc import Callable, Iterator

import pyarrow as pa

from benchmarks.rules import BOARDS, RANDOM_GAMES, contenders_for, random_games, samples
from benchmarks.timing import KINGSAFE, Contender, Result, on_two_threads, race
from kingsafe import Board, data

ROUNDS, COPIES, GAMES = 9, 50, 500
COUNTING = {
    "python-chess": "Board(fen).legal_moves.count()",
    "cozy-chess-py": "len(Board(fen).generate_moves())",
    "rust-chess": "len(Board(fen).generate_legal_moves())",
    "fastchess": "len(Board(fen).legal_moves_uci())",
    "nchess": "Board(fen).perft(1, no_print=True)",
    "bulletchess": "len(Board(fen).legal_moves())",
    "esca": "len(Board(fen).legal_moves())",
}
EVERYTHING = (
    "b = Board(fen); [m.uci() for m in b.legal_moves()], b.outcome(), b.is_check(), b.key()"
)
LOOP = "a loop over Board"


def counting(work: Callable[[], object]) -> Contender:
    return lambda: lambda: len(work())


def playing(threads: int, games: int = GAMES) -> int:
    return Board().playouts(games, seed=1, threads=threads).plies


def run() -> Iterator[Result]:
    cases = samples()
    fens = pa.array([case.fen for case in cases] * COPIES)
    ours = counting(lambda: data.describe(fens, ["move_count"]))
    label = "`describe`, counting moves, a row"
    yield race(label, 10, {KINGSAFE: ours} | contenders_for(COUNTING, cases), ROUNDS)
    many = pa.chunked_array([fens] * 10)
    yield on_two_threads(
        "The same on two threads",
        1.8,
        lambda threads: len(data.describe(many, ["move_count"], threads=threads)),
        ROUNDS,
    )
    loop = contenders_for({KINGSAFE: EVERYTHING}, cases)[KINGSAFE]
    contenders = {KINGSAFE: counting(lambda: data.describe(fens)), LOOP: loop}
    yield race("`describe`, every column, a row", None, contenders, ROUNDS)
    some = fens[: len(cases)]
    contenders = {
        KINGSAFE: counting(lambda: data.planes(some)),
        LOOP: counting(lambda: [data.planes(Board(case.fen)) for case in cases]),
    }
    yield race("`planes` of a column, a row", None, contenders, ROUNDS)
    peers = {name: random_games(name) for name in RANDOM_GAMES if name in BOARDS}
    yield race("`playouts`, a ply", 15, peers | {KINGSAFE: lambda: lambda: playing(1)}, ROUNDS)
    yield on_two_threads("The same on two threads", None, lambda n: playing(n, 10 * GAMES), ROUNDS)
