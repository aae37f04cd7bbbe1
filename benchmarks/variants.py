"""The Lichess variants: moves and games against python-chess, and perft against Fairy-Stockfish."""

import random
import sys
from collections.abc import Callable, Iterator
from typing import Any

import chess.variant

from benchmarks.fairy import random_fens
from benchmarks.perft import compare, find_engine
from benchmarks.timing import KINGSAFE, Contender, Result, race
from kingsafe import Board, Engine

ROUNDS, GAMES, PLIES = 7, 10, 120
# Each variant's name in the peers, and a depth at which perft takes Fairy-Stockfish a second or so.
VARIANTS = {
    "crazyhouse": ("crazyhouse", 5),
    "atomic": ("atomic", 5),
    "antichess": ("antichess", 6),
    "horde": ("horde", 7),
    "kingofthehill": ("kingofthehill", 5),
    "threecheck": ("3check", 5),
    "racingkings": ("racingkings", 5),
}


def fairy_plays(name: str) -> bool:
    """Debian's build is from before Fairy-Stockfish had atomic."""
    with Engine(find_engine("fairy-stockfish")) as engine:
        if VARIANTS[name][0] in engine.options["UCI_Variant"].var:
            return True
        print(f"Left out: {engine.name} lacks {name}. Put a newer on the PATH.", file=sys.stderr)
        return False


def listing(name: str, theirs: Any) -> Result:
    fens = random_fens(name)

    def ours() -> Callable[[], int]:
        boards = [Board(fen, variant=name) for fen in fens]
        return lambda: sum(1 for board in boards if board.legal_moves() is not None)

    def peer() -> Callable[[], int]:
        boards = [theirs(fen) for fen in fens[::3]]
        return lambda: sum(1 for board in boards if list(board.legal_moves) is not None)

    return race(f"`legal_moves()` in {name}", 60, {KINGSAFE: ours, "python-chess": peer}, ROUNDS)


def random_games(make: Callable[[], Any], legal_moves: Callable[[Any], list[Any]]) -> Contender:
    def work() -> int:
        chance, played = random.Random(2).random, 0
        for _ in range(GAMES):
            board = make()
            for _ in range(PLIES):
                if not (moves := legal_moves(board)):
                    break
                board.push(moves[int(chance() * len(moves))])
                played += 1
        return played

    return lambda: work


def run() -> Iterator[Result]:
    for name, (their_name, depth) in VARIANTS.items():
        theirs = chess.variant.find_variant(their_name)
        yield listing(name, theirs)
        players = {
            KINGSAFE: random_games(Board(variant=name).copy, Board.legal_moves),
            "python-chess": random_games(theirs, lambda board: list(board.legal_moves)),
        }
        yield race(f"Random games of {name}, a ply", 50, players, ROUNDS)
        if fairy_plays(name):
            label, fen = f"`perft({depth})` of {name}", Board(variant=name).fen()
            yield compare(label, 15, "fairy-stockfish", their_name, fen, depth)
