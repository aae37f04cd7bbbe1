"""Sharing out a clock's time among the moves."""

from __future__ import annotations

from typing import NamedTuple

_MOVES_TO_PLAN_FOR = 24


class Allowance(NamedTuple):
    """No new depth is begun after `usual` seconds, and the search ends at `most`."""

    usual: float
    most: float


def allowance(remaining: float, bonus: float, moves_to_go: int | None = None) -> Allowance:
    """The time for one move, with `remaining` seconds on the clock and a `bonus` for each move."""
    moves = min(moves_to_go or _MOVES_TO_PLAN_FOR, _MOVES_TO_PLAN_FOR)
    share = remaining / moves + 0.8 * bonus
    most = max(0.0, min(3 * share, 0.6 * remaining))
    return Allowance(min(0.6 * share, most), most)
