"""Seeded random games of every variant, and of randomly composed pieces."""

import random

import pyffish
import pytest

from kingsafe import Board, Variant
from tests.support import random_game, ucis

FAIRY = [name for name in Variant.names() if name not in ("chess", "chess960")]
# pyffish has no moves for DD, AA, CC, nH or nC, so test_pieces.py covers those.
TERMS = [
    *["W", "F", "D", "N", "A", "H", "G", "C", "L", "Z", "J", "K", "R", "B", "Q"],
    *["NN", "WW", "FF", "R2", "B3", "Q2", "nN", "nA", "nD"],
]
# pyffish mixes a hopper up with a rider or a lame leap of the same piece.
HOPPERS = ["pR", "pB", "gQ", "gR", "gB", "gW0"]
DIRECTIONS = ["", "", "", "f", "b", "l", "r", "v", "s"]
COMPOSED_START = "rxbqkbxr/pppppppp/8/8/8/8/PPPPPPPP/RXBQKBXR w KQkq - 0 1"


def compare(board, name, seed, plies):
    fen = board.fen()
    for move in random_game(board, seed, plies):
        assert ucis(board) == sorted(pyffish.legal_moves(name, fen, [])), fen
        fen = pyffish.get_fen(name, fen, [move.uci()])
        after = board.copy()
        after.push(move)
        assert after.fen().split()[:3] == fen.split()[:3]


@pytest.mark.parametrize("name", FAIRY)
def test_built_in_variants(name):
    compare(Board(variant=name), name, seed=1, plies=100)


@pytest.mark.parametrize("seed", range(40))
def test_composed_pieces(seed):
    rng = random.Random(seed)
    terms = rng.sample(TERMS, rng.randint(1, 2))
    if seed % 3 == 0:
        terms = [rng.choice(HOPPERS), rng.choice("WFDNK")]
    betza = "".join(rng.choice(["", "", "m", "c"]) + rng.choice(DIRECTIONS) + t for t in terms)
    name = f"composed{seed}"
    pyffish.load_variant_config(
        f"[{name}:chess]\ncustomPiece1 = x:{betza}\nstartFen = {COMPOSED_START}\n"
    )
    board = Board(variant=Variant(name, start=COMPOSED_START, pieces={"X": betza}))
    compare(board, name, seed, plies=40)
