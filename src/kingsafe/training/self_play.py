"""Quick games of the bot against itself, on several threads."""

from __future__ import annotations

import random
import time

from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import Searcher
from kingsafe.bot.weights import load_weights
from kingsafe.kernel.core import Board
from kingsafe.players.limits import MAX_NODES
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant
from kingsafe.training.games import Games

_RANDOM_PLIES = 2, 12


class SelfPlayer:
    """It plays on one thread, and has the GIL only between games."""

    def __init__(self, variant: Variant, nodes: int) -> None:
        load_weights()
        self._variant, self._nodes = variant, nodes
        self._rng, self._searcher = random.Random(), Searcher(1)
        self._deadline = 0.0

    def play(self, network: Network, deadline: float) -> Games:
        """Play until a time on `time.monotonic`. The last game is cut short there."""
        games, searcher, self._deadline = [], self._searcher, deadline
        while time.monotonic() < self._deadline:
            board = self._opening()
            searcher.begin(board, None, network.layers, True)
            searcher.limit(MAX_NODES, self._deadline)
            points, *arrays = searcher.play_out(self._nodes)
            if arrays[0]:
                games.append((board.turn is Color.BLACK, points, *arrays))
        return Games.packed(games)

    def stop(self) -> None:
        """From another thread."""
        self._deadline = 0.0
        self._searcher.limit(0, 0.0)

    def _opening(self) -> Board:
        """Random moves, short of any that ends the game."""
        board = Board(variant=self._variant)
        for _ in range(self._rng.randint(*_RANDOM_PLIES)):
            board.push(self._rng.choice(board.legal_moves()))
            if board.is_game_over():
                board.pop()
                break
        return board
