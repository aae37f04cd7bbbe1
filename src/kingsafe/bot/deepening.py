"""Iterative deepening: searching one ply deeper each time, until a limit is reached."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass

from kingsafe.bot.searcher import MATE_SCORE, Searcher
from kingsafe.kernel.core import Move

_LONGEST_MATE = 1000
_FIRST_WINDOW = 20
_WINDOWS_FROM_DEPTH = 5


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search has found, from the side to move's point of view."""

    line: tuple[Move, ...]
    """The best moves for both sides."""
    score: int
    """In hundredths of a pawn. A mate counts over 30,000."""
    depth: int
    """The last depth that was searched to its end, in plies."""
    nodes: int
    seconds: float

    @property
    def move(self) -> Move:
        """The best move."""
        return self.line[0]

    @property
    def mate(self) -> int | None:
        """The moves until mate, negative if the side to move is the one mated; or None."""
        plies = MATE_SCORE - abs(self.score)
        if plies > _LONGEST_MATE:
            return None
        return (plies + 1) // 2 if self.score > 0 else -(plies // 2)


def deepen(searcher: Searcher, depth: int, began: float) -> Iterator[Analysis]:
    """Yield the finding of each depth; and if it is stopped, what it has by then."""
    line: tuple[Move, ...] = ()
    score = 0
    for reached in range(1, depth + 1):
        found = _aspire(searcher, reached, score)
        newest = tuple(searcher.line())
        if found is not None or newest[:1] != line[:1]:  # half a depth only counts for a new move
            line, score = newest, searcher.line_score
        done = reached - (found is None)
        yield Analysis(line, score, done, searcher.nodes, time.monotonic() - began)
        if found is None:
            return


def _aspire(searcher: Searcher, depth: int, expected: int) -> int | None:
    """A narrow window around the last score is quicker, and is widened whenever it proves wrong."""
    below = above = _FIRST_WINDOW if depth >= _WINDOWS_FROM_DEPTH else 2 * MATE_SCORE
    while True:
        alpha, beta = max(expected - below, -MATE_SCORE), min(expected + above, MATE_SCORE)
        score = searcher.search(depth, alpha, beta)
        if score is None or alpha < score < beta:
            return score
        if score <= alpha:
            below = 2 * (expected - score) + _FIRST_WINDOW
        else:
            above = 2 * (score - expected) + _FIRST_WINDOW
