"""Networks with random weights."""

from dataclasses import replace

import numpy as np

from kingsafe.bot.layout import STAGES, VIEWS
from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import Searcher
from kingsafe.rules.variant import as_variant


def random_network(variant, width=64, spread=60, are_views_alike=False):
    """It has no share of the written evaluation."""
    untrained, rng = Network.untrained(as_variant(variant)), np.random.RandomState(0)
    rows = untrained.layout.row_count
    hidden, linear = rng.randint(-spread, spread, (rows, width)), rng.randint(-400, 400, rows)
    if are_views_alike:
        hidden[-VIEWS:], linear[-VIEWS:] = hidden[-1], linear[-1]
    outputs, offsets = rng.randint(-127, 128, STAGES * 2 * width), rng.randint(-99, 99, STAGES)
    weights = np.concatenate([hidden.ravel(), outputs, linear, offsets, [0]])
    return replace(untrained, width=width, weights=weights.astype("<i2").tobytes())


def worth_by(layers, board):
    """Without search, and with nothing kept from another position."""
    searcher = Searcher(0)
    searcher.begin(board, None, layers, False)
    return searcher.line_score
