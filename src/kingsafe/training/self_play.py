"""Quick games of the bot against itself, as material for training."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import Searcher
from kingsafe.bot.weights import load_weights
from kingsafe.kernel.core import Board
from kingsafe.rules.variant import Variant

LONGEST_GAME = 400  # plies
_RANDOM_PLIES = 4, 10
_DECIDED, _PLIES_TO_BE_SURE = 1500, 4
_LEVEL, _PLIES_TO_BE_LEVEL, _DRAWS_FROM = 20, 20, 80
_MOST_NODES_FOR_EACH = 4  # a depth is finished, unless it takes this many times too long


class Sample(NamedTuple):
    """What a search made of one position. Scores are for the side to move."""

    move: object
    score: int
    written: int
    is_quiet: bool
    inputs: bytes


class PlayedGame(NamedTuple):
    samples: list[Sample]
    is_black_first: bool
    points: float | None
    """For the side that would move next; None if the game was given up as too long."""


class SelfPlayer:
    """It plays on one thread, which has the GIL for only a few microseconds of each move."""

    def __init__(self, variant: Variant, network: Network, nodes: int, seed: int) -> None:
        load_weights()
        self._variant, self._layers, self._nodes = variant, network.layers, nodes
        self._rng, self._searcher = random.Random(seed), Searcher(1)

    def game(self, must_stop: Callable[[], bool]) -> PlayedGame:
        board, samples = self._opening(), list[Sample]()
        mover, searcher = board.turn, self._searcher
        is_black_first, points = mover.value == "black", None
        decided = level = 0
        while (outcome := board.outcome()) is None and board.repetitions() < 3:
            if len(samples) == LONGEST_GAME or must_stop():
                break
            searcher.begin(board, None, self._layers, True)
            searcher.limit(_MOST_NODES_FOR_EACH * self._nodes, time.monotonic() + 1)
            sample = Sample(*searcher.sample(self._nodes))
            agrees = bool(samples) and sample.score * samples[-1].score < 0
            decided = decided + 1 if abs(sample.score) >= _DECIDED and agrees else 0
            level = level + 1 if abs(sample.score) <= _LEVEL else 0
            samples.append(sample)
            board.push(sample.move)
            if decided == _PLIES_TO_BE_SURE:
                points = float(sample.score < 0)
                break
            if level >= _PLIES_TO_BE_LEVEL and len(samples) >= _DRAWS_FROM:
                points = 0.5
                break
        else:
            outcome = outcome or board.outcome(claim_draw=True)
            points = None if outcome is None else outcome.score(board.turn)
        return PlayedGame(samples, is_black_first, points)

    def _opening(self) -> Board:
        board = Board(variant=self._variant)
        for _ in range(self._rng.randint(*_RANDOM_PLIES)):
            if not board.is_game_over():
                board.push(self._rng.choice(board.legal_moves()))
        return board
