"""A column of FENs, which has no NUL after each. `describe` must say what a Board says."""

from collections.abc import Iterator

from fuzz.common import variant_and_text
from fuzz.targets import fen
from kingsafe import Board, InvalidPositionError
from kingsafe.data import describe


def seeds() -> Iterator[bytes]:
    return fen.seeds()


def run(data: bytes) -> None:
    variant, text = variant_and_text(data)
    fens = text.split("\n")
    for each, row in zip(fens, describe(fens, variant=variant).to_pylist(), strict=True):
        try:
            board = Board(f"\t{each}", variant=variant)  # which Python must tidy first
        except InvalidPositionError:
            assert row["error"] or len(each) >= 1000
        else:
            assert (row["key"], row["moves"]) == (board.key(), [*map(str, board.legal_moves())])
