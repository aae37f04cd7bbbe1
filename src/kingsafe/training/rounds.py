"""A training run: self-play, fitting and a match, round after round."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kingsafe.bot.networks import Network, shipped_network
from kingsafe.closing import Closing
from kingsafe.rules.variant import Variant
from kingsafe.training.fitting import fit, seconds_to_fit
from kingsafe.training.folder import Folder
from kingsafe.training.gain import Gain, measure
from kingsafe.training.self_play import self_playing
from kingsafe.training.suitability import require_real_games

# Shares of the whole time. Each round lasts a share of all before it, so that early networks,
# which improve fastest, are replaced soonest.
_FIRST_ROUND, _GROWTH, _LAST_MATCH = 0.05, 0.6, 0.1
# Shares of a round.
_MATCH, _MOST_FOR_FITTING = 0.1, 0.5
_GAMES_A_ROUND, _GAMES_AT_THE_END = 200, 1000  # at most
_SHORTEST_ROUND = 30  # seconds
_FEWEST_POSITIONS = 1000
_SECONDS_BETWEEN_LOOKS = 0.5


class Round(NamedTuple):
    seconds: float
    """Since the run began."""
    positions: int
    """That its network was fitted to."""
    gain: Gain
    is_adopted: bool
    """Whether its network plays the next games, as it does unless it is clearly the weaker."""


class Training(Closing):
    """A run of so many `seconds`, in a `with` block. Every gain is over the `start`.

    That is the network in `output` if there is one, and otherwise what the bot has by default.
    `on_progress` is called often, with the seconds so far.
    """

    def __init__(
        self, variant: Variant, output: Path, seconds: float, nodes: int, jobs: int
    ) -> None:
        self._variant, self._output, self._seconds = variant, output, seconds
        self._nodes, self._jobs, self._began = nodes, jobs, time.monotonic()
        own = Network.load(output) if output.exists() else None
        self.start = own or shipped_network(variant) or Network.untrained(variant)
        self.start.check(variant)
        require_real_games(variant)
        self.folder = Folder(output.with_suffix(".training"), variant, self.start)
        self.gain: Gain | None = None
        """That of the latest network, by its latest match."""
        self.on_progress: Callable[[float], object] = lambda _: None

    def close(self) -> None:
        self.folder.close()

    def rounds(self) -> Iterator[Round]:
        """Yield each as it ends."""
        self._began = time.monotonic()
        usable = self._seconds * (1 - _LAST_MATCH)
        if self.folder.latest.weights != self.start.weights:  # or a weaker one might replace it
            self.gain = self._match(self.folder.latest, _GAMES_A_ROUND, usable * _FIRST_ROUND)
        while True:
            left = max(usable - self._elapsed(), usable * _FIRST_ROUND)
            least = max(_SHORTEST_ROUND, 4 * self._fitting_seconds())
            length = max(least, self._seconds * _FIRST_ROUND, self._elapsed() * _GROWTH)
            is_last = left < length * (2 + _GROWTH)
            if finished := self._round(left if is_last else length):
                yield finished
            if is_last:
                return

    def confirm(self) -> None:
        """Measure the latest network on new games, since the match that chose it flatters it."""
        if self.folder.latest.weights != self.start.weights:
            seconds = max(self._seconds - self._elapsed(), self._seconds * _LAST_MATCH)
            self.gain = self._match(self.folder.latest, _GAMES_AT_THE_END, seconds)

    def save_if_stronger(self) -> bool:
        """Write the latest network to the output, if its gain is beyond doubt."""
        if self.gain is None or not self.gain.is_sure:
            return False
        self.folder.publish(self._output)
        return True

    def _round(self, seconds: float) -> Round | None:
        folder, fitted_by = self.folder, self._elapsed() + seconds * (1 - _MATCH)
        most = seconds * _MOST_FOR_FITTING
        playing = partial(self_playing, self._variant, folder.latest, self._nodes, save=folder.add)
        with playing(self._jobs) as check:
            while self._elapsed() + min(self._fitting_seconds(), most) < fitted_by:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
                check()
                self._report()
        with playing(self._jobs - 1):  # the fit takes only one core
            positions = folder.positions()
            if positions is None or len(positions) < _FEWEST_POSITIONS:
                return None
            network = fit(folder.base, positions, most, self._report)
        gain = self._match(network, _GAMES_A_ROUND, seconds * _MATCH)
        is_adopted = gain.high >= (self.gain.low if self.gain else 0)
        if is_adopted:
            folder.keep(network)
            self.gain = gain
        return Round(self._elapsed(), len(positions), gain, is_adopted)

    def _match(self, network: Network, games: int, seconds: float) -> Gain:
        deadline = time.monotonic() + seconds
        return measure(
            self._variant, network, self.start, games, deadline, self._jobs, self._report
        )

    def _fitting_seconds(self) -> float:
        return seconds_to_fit(self.folder.size())

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def _report(self) -> None:
        self.on_progress(min(self._elapsed(), self._seconds))
