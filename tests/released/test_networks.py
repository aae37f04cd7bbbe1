"""A network in format 1 judges as it did when it was trained. Never change these numbers."""

import gzip
import json
import random

import numpy as np
import pytest

from kingsafe import Board, BotEngine, Variant
from kingsafe.bot.networks import Network
from tests.bot.support import worth_by

HEADER = {
    "format": 1,
    "variant": "mine",
    "rules": {
        "double_step_rank": None,
        "castling_king_files": None,
        "drops": True,
        "check_limit": 5,
    },
    "layout": {
        "letters": ["B", "K", "N", "P", "Q", "R"],
        "files": 5,
        "ranks": 5,
        "men": 20,
        "flips": True,
    },
    "neurons": 64,
}
WRITTEN = {
    "chess": [-46, 306, -228, 339],
    "capablanca": [-161, -28, 980, -936],
    "crazyhouse": [-239, -56, -939, 93],
    "threecheck": [-76, 336, -258, 95],
    "atomic": [337, -301, -828, 390],
    "antichess": [-130, 70, -60, -60],
    "horde": [414, -49, -419, 448],
    "racingkings": [-559, 237, -504, 169],
    "kingofthehill": [-46, 306, -153, 264],
    "xiangqi": [-89, -11, -35, 16],
    "shogi": [-13, 36, -444, 98],
    "extinction": [-70, -417, -76, -49],
}


def worths(variant, layers):
    """Along a random game."""
    board, rng = Board(variant=variant), random.Random(1)
    for ply in range(1, 61):
        board.push(rng.choice(sorted(board.legal_moves(), key=str)))
        if board.is_game_over():
            board = Board(variant=variant)
        if ply % 15 == 0:
            yield worth_by(layers, board)


def test_the_file_and_its_weights_mean_what_they_did(tmp_path):
    weights = np.random.RandomState(1).randint(-100, 100, 34_837).astype("<i2")
    content = b"Kingsafe network\n" + json.dumps(HEADER).encode() + b"\n" + weights.tobytes()
    (path := tmp_path / "old.ksnet").write_bytes(gzip.compress(content, 1))
    variant = Variant("mine", base="gardner", drops=True, check_limit=5)
    assert BotEngine(network=path, depth=1).choose_move(Board(variant=variant))
    assert list(worths(variant, Network.load(path).layers)) == [490, -67, -327, -42]


@pytest.mark.parametrize("variant", WRITTEN)
def test_the_written_evaluation_that_networks_correct_is_unchanged(variant):
    BotEngine()  # which loads its weights
    assert list(worths(variant, None)) == WRITTEN[variant]
