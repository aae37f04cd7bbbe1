"""Variant files. What is accepted must be playable, and must survive being stored."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fuzz.common import never_refused, random_game, saved, use_board
from kingsafe import Board, ChessError, Variant
from kingsafe.rules import builtin

RARER_FIELDS = b"""
start = "1k3/ppppp/5/5/PPPPP/RK2X w - - 0 1"
pieces = { X = "WN" }
piece_names = { X = "wizard" }
promotions = { white = "XR", black = "Q" }
promotion_limits = { X = 2 }
promotion_zone = { white = ["a6", "e5"], black = ["a1"] }
double_step_rank = [1, 2]
walls = ["c3"]
royal = { white = "K", black = false }
"""


def seeds() -> Iterator[bytes]:
    for path in sorted(builtin.paths().values()):
        yield Path(path).read_bytes()
    yield RARER_FIELDS


def is_toml(data: bytes) -> bool:
    try:
        tomllib.loads(data.decode())
    except (ValueError, RecursionError):
        return False
    return True


def run(data: bytes) -> None:
    # Most changes spoil the TOML, so the lines that are still sound are tried too.
    if not is_toml(data):
        with suppress(ChessError):
            Variant.load(saved("variant.toml", data))
        sound = {line.partition(b"=")[0]: line for line in data.split(b"\n") if is_toml(line)}
        data = b"\n".join(sound.values())
    variant = Variant.load(saved("variant.toml", data))
    Board(variant=variant)  # which alone can tell whether the start is legal
    with never_refused():
        assert Variant(**variant.to_dict()) == variant
        board = random_game(variant, 24)
        assert Board(board.fen(), variant=variant).fen() == board.fen()
    use_board(board)
