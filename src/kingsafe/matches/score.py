"""One player's score against another, and what it says of their strength."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable

ERRORS_IN_95_PERCENT = 1.96
PAIR_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
ELO_PER_LOGIT = 400 / math.log(10)
_SERIES_FOR_T = (ERRORS_IN_95_PERCENT, 2.372, 2.823, 2.556, 1.590)  # Cornish and Fisher's


def expected_share(elo: float) -> float:
    """Of the points, for a player who is that much stronger."""
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))


def elo_of(share: float) -> float:
    """How much stronger a player is who scores that share. It is infinite at 0 and at 1."""
    if 0 < round(share, 9) < 1:
        return ELO_PER_LOGIT * math.log(share / (1 - share))
    return math.inf if share > 0.5 else -math.inf


def errors_in_95_percent(freedom: int) -> float:
    """Student's t: a spread that is estimated from few pairs needs a wider interval."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    return sum(term / freedom**power for power, term in enumerate(_SERIES_FOR_T))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's interval, which stays sound near 0 and 1."""
    weight = ERRORS_IN_95_PERCENT**2 / trials
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    middle = share + weight / 2
    return max(0.0, (middle - half) / (1 + weight)), min(1.0, (middle + half) / (1 + weight))


class Score:
    """The first player's results. Each two games in a row are a pair, which shares an opening."""

    def __init__(self) -> None:
        self._results = Counter[float]()
        self.games, self.points = 0, 0.0
        self.pairs = [0] * len(PAIR_SHARES)
        """How many have scored 0, ½, 1, 1½ and 2. One that repeats an earlier game is left out."""
        self.repeats_in_a_row = 0
        self._seen: set[tuple[int, Hashable]] = set()
        self._first_half = (0.0, False)

    def add(self, points: float, key: Hashable) -> None:
        """Count a game. Those with the same moves have the same `key`."""
        half = self.games % 2
        is_new = (half, key) not in self._seen
        self._seen.add((half, key))
        self._results[points] += 1
        self.games += 1
        self.points += points
        if not half:
            self._first_half = points, is_new
        elif is_new and self._first_half[1]:
            self.pairs[round(2 * (points + self._first_half[0]))] += 1
            self.repeats_in_a_row = 0
        else:
            self.repeats_in_a_row += 1

    @property
    def tally(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        return self._results[1], self._results[0.5], self._results[0]

    @property
    def share(self) -> float:
        """Of the points, from 0 to 1."""
        return self.points / self.games if self.games else 0.5

    @property
    def variance(self) -> float | None:
        """That of the share; None if no two pairs differ, which proves no precision.

        The two games of a pair are not independent, so it comes from the spread of the pairs.
        """
        total, shares = sum(self.pairs), [*zip(self.pairs, PAIR_SHARES, strict=True)]
        if max(self.pairs) == total:
            return None
        mean = sum(count * share for count, share in shares) / total
        squares = sum(count * (share - mean) ** 2 for count, share in shares)
        return squares / (total - 1) / total

    @property
    def error(self) -> float | None:
        """Half of the share's 95% interval, or None."""
        variance = self.variance
        return variance and errors_in_95_percent(sum(self.pairs) - 1) * math.sqrt(variance)

    @property
    def elo(self) -> float | None:
        """How much stronger the first player is; None if one has all the points."""
        return elo_of(self.share) if 0 < self.share < 1 else None

    @property
    def elo_error(self) -> float | None:
        """`error` in Elo, by the slope of the curve at the share."""
        share, error = self.share, self.error
        return error and error * ELO_PER_LOGIT / (share * (1 - share))

    def __str__(self) -> str:
        return "+{} ={} -{}".format(*self.tally)
