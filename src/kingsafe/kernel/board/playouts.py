"""Random games on several threads. It is plain Python, loaded when first asked for."""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from kingsafe.errors import whole_number
from kingsafe.kernel.core import Board, count_random_games
from kingsafe.threads import MAX_THREADS, ThreadPool

MAX_GAMES, MAX_PLIES = 10**12, 100_000
_SEEDS = 2**64
_SPREAD = 0x9E3779B97F4A7C15  # so that the games of neighbouring seeds do not overlap


class Playouts(NamedTuple):
    """How the games of `Board.playouts` have ended."""

    white: int
    """How many White has won."""
    draws: int
    """How many were drawn."""
    black: int
    """How many Black has won."""
    unfinished: int
    """How many had not ended after `max_plies`."""
    plies: int
    """How many moves were made in all of them together."""


def played_out(
    board: Board, count: int, seed: int | None, max_plies: int | None, threads: int
) -> Playouts:
    games = whole_number("count", count, 0, MAX_GAMES)
    plies = MAX_PLIES if max_plies is None else whole_number("max_plies", max_plies, 0, MAX_PLIES)
    shares = min(games, whole_number("threads", threads, 1, MAX_THREADS))
    number = random.getrandbits(64) if seed is None else whole_number("seed", seed, 0, _SEEDS - 1)
    first = number * _SPREAD
    if shares < 2:
        return Playouts(*_play(board.copy(), first, first + games, plies, lambda: None))
    edges = [first + games * share // shares for share in range(shares + 1)]
    pool = ThreadPool(shares)
    try:
        calls = [(board.copy(), *seeds, plies, pool.check) for seeds in pairwise(edges)]
        return Playouts(*map(sum, zip(*pool.results(_play, calls), strict=True)))
    finally:
        pool.break_off(lambda: None)  # Ctrl-C reaches only this thread


def _play(board: Board, seed: int, end: int, plies: int, check: Callable[[], None]) -> list[int]:
    """A game for each seed up to `end`."""
    totals = [0] * len(Playouts._fields)
    while seed < end:
        check()
        counts = count_random_games(board, seed % _SEEDS, end - seed, plies)
        seed += sum(counts[:-1])
        totals = [*map(sum, zip(totals, counts, strict=True))]
    return totals
