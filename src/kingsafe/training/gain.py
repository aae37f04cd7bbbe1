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
from kingsafe.matches.score import ELO_PER_LOGIT, Score
from kingsafe.matches.settings import Settings
from kingsafe.rules.variant import Variant

SECONDS_A_MOVE = 0.002
_FEWEST_PAIRS = 5
_RULE_OF_THREE = 3  # what has not happened in n tries has a chance under 3/n, at 95%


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
        pairs = sum(score.pairs)
        error = 1.0 if pairs < _FEWEST_PAIRS else score.error or _RULE_OF_THREE / pairs
        elo, low, high = (_elo(score.share + each) for each in (0, -error, error))
        return Gain(elo, low, high, *score.tally)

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


def _elo(share: float) -> float:
    if 0 < share < 1:
        return ELO_PER_LOGIT * math.log(share / (1 - share))
    return math.inf if share > 0 else -math.inf
