"""The eight levels of play."""

from __future__ import annotations

from typing import NamedTuple


class Level(NamedTuple):
    """How far a level looks, what share of moves it overlooks, and how much it misjudges by."""

    depth: int | None
    nodes: int
    oversight: float = 0.0
    noise: int = 0  # in hundredths of a pawn


# They count nodes, not seconds, so that a level plays alike on every machine.
LEVELS = {
    1: Level(1, 2_000, 0.6, 160),
    2: Level(2, 2_000, 0.35, 110),
    3: Level(3, 4_000, 0.2, 80),
    4: Level(4, 6_000, 0.1, 55),
    5: Level(5, 10_000, 0.04, 35),
    6: Level(7, 15_000, 0.0, 25),
    7: Level(None, 50_000, 0.0, 8),
    8: Level(None, 400_000, 0.0, 3),
}
AGAINST_A_BARE_KING = Level(None, 10_000)  # nobody enjoys waiting fifty moves to be mated
BOT_NAME = "Kingsafe level {}"  # its space keeps it apart from every account's name
