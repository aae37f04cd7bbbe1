"""How much stronger one network is than another, by a match at equal time."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from kingsafe.bot.engine import BotEngine
from kingsafe.bot.networks import Network
from kingsafe.matches.contest import Contest
from kingsafe.matches.score import Score, elo_of, wilson
from kingsafe.matches.settings import Settings
from kingsafe.rules.variant import Variant

SECONDS_A_MOVE = 0.002
_FEWEST_GAMES = 10


class Gain(NamedTuple):
    """In Elo, with the ends of its 95% interval. Any of the three may be infinite."""

    elo: float
    low: float
    high: float
    wins: int
    draws: int
    losses: int

    @staticmethod
    def of(score: Score) -> Gain:
        """The interval is Wilson's, which holds near 100% too. Repeated games do not count."""
        share, games = score.share, 2 * sum(score.pairs)
        if games < _FEWEST_GAMES:
            return Gain(elo_of(share), -math.inf, math.inf, *score.tally)
        low, high = wilson(share, games)
        return Gain(elo_of(share), elo_of(low), elo_of(high), *score.tally)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def is_sure(self) -> bool:
        return self.low > 0


def measure(
    variant: Variant,
    new: Network,
    old: Network,
    most_games: int,
    deadline: float,
    jobs: int,
    on_game: Callable[[], object],
) -> Gain:
    """The match ends with the first pair of games after the deadline."""
    players = [
        partial(BotEngine, network=each if each.width else False, table_megabytes=1)
        for each in (new, old)
    ]
    settings = Settings(
        2,
        games=most_games,
        variant=variant,
        seconds=SECONDS_A_MOVE,
        jobs=jobs,
        max_plies=400,
        resign=(1000, 3),
    )
    with (
        Contest(players, settings, keeps_records=False) as contest,
        closing(contest.play()) as games,
    ):
        score = contest.tally.scores[0, 1]
        for _ in games:
            on_game()
            if not score.games % 2 and time.monotonic() >= deadline:
                break
    return Gain.of(score)
