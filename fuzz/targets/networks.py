"""A network's file, inside its compression. Whatever it holds, the bot's move is legal."""

import gzip
from collections.abc import Iterator
from dataclasses import replace

from kingsafe import Board, BotEngine, Variant
from kingsafe.bot.layout import STAGES
from kingsafe.bot.networks import Network

TINY = Variant("tiny", start="rk/2/2/2/KN[] w - - 0 1", promotions="", drops=True, check_limit=3)


def seeds() -> Iterator[bytes]:
    untrained = Network.untrained(TINY)
    yield gzip.decompress(untrained.to_bytes())
    neurons = b"\x07\x00" * 64 * (untrained.layout.row_count + 2 * STAGES)
    trained = replace(untrained, width=64, weights=neurons + untrained.weights)
    yield gzip.decompress(trained.to_bytes())


def run(data: bytes) -> None:
    network = Network.from_bytes(gzip.compress(data, 0), "fuzz")
    board = Board(variant=TINY)
    bot = BotEngine(network=network, nodes=200, table_megabytes=1)
    assert bot.choose_move(board) in board.legal_moves()
