"""Legal moves in variants, against pyffish."""

import random
from collections.abc import Callable, Iterator

import pyffish

from benchmarks.timing import KINGSAFE, Result, race
from kingsafe import Board

VARIANTS = ["capablanca", "shako", "grasshopper"]
POSITIONS = 1000
PYFFISH_SHARE = 25  # it is given every 25th position, since it takes milliseconds for each
PLIES = 100
ROUNDS = 5


def random_fens(variant: str) -> list[str]:
    rng = random.Random(1)
    fens: list[str] = []
    while len(fens) < POSITIONS:
        board = Board(variant=variant)
        while len(board.move_stack) < PLIES and (moves := board.legal_moves()):
            board.push(rng.choice(sorted(moves, key=str)))
            fens.append(board.fen())
    return fens[:POSITIONS]


def compare(variant: str) -> Result:
    fens = random_fens(variant)

    def ours() -> Callable[[], int]:
        boards = [Board(fen, variant=variant) for fen in fens]
        return lambda: sum(board.legal_moves() is not None for board in boards)

    def theirs() -> Callable[[], int]:
        some = fens[::PYFFISH_SHARE]
        return lambda: len([pyffish.legal_moves(variant, fen, []) for fen in some])

    return race(f"`legal_moves()` in {variant}", 1000, {KINGSAFE: ours, "pyffish": theirs}, ROUNDS)


def run() -> Iterator[Result]:
    return map(compare, VARIANTS)
