"""Whether a variant is fair, judged by the bot's games against itself."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Generator
from itertools import islice
from statistics import median_low
from typing import Any

from kingsafe.engines.pool import Teams
from kingsafe.matches.adjudication import Adjudication
from kingsafe.matches.entries import maker_for
from kingsafe.matches.openings import random_openings
from kingsafe.matches.playing import Fixture, PlayedGame, Referee
from kingsafe.matches.results import listed_endings
from kingsafe.matches.score import wilson
from kingsafe.players.limits import Limits
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Termination
from kingsafe.rules.variant import Variant

MOST_PLIES = 600


def self_play(
    variant: Variant, games: int, limits: Limits, seed: int | None, jobs: int
) -> Generator[PlayedGame, None, None]:
    """Each game has an opening of its own, so a variant with few of them gets fewer games."""
    openings = islice(random_openings(variant, random.Random(seed)), games)
    fixtures = (Fixture(number, 0, 0, board, (0, 0)) for number, board in enumerate(openings))
    with Teams([maker_for("bot", jobs)], jobs, lambda bot: bot.close()) as teams:
        referee = Referee(["bot"], limits, None, Adjudication(MOST_PLIES), {}, teams.check)
        yield from teams.map(referee.play, fixtures)


class Balance:
    """The figures of some games, with 95% intervals."""

    def __init__(self) -> None:
        self._winners, self._endings = Counter[Color | None](), Counter[Termination]()
        self._lengths: list[int] = []
        self._choices = 0

    @property
    def games(self) -> int:
        return len(self._lengths)

    def add(self, played: PlayedGame) -> None:
        """Count a game."""
        board, moves = played.board.root(), played.board.move_stack
        for move in moves:
            self._choices += board.legal_move_count()
            board.push(move)
        self._winners[played.outcome.winner] += 1
        self._endings[played.outcome.termination] += 1
        self._lengths.append(len(moves))

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints them."""
        games, lengths = self.games, sorted(self._lengths)
        counts = {
            "white": self._winners[Color.WHITE],
            "draws": self._winners[None],
            "black": self._winners[Color.BLACK],
        }
        return {
            "games": games,
            **counts,
            "intervals": {name: wilson(count / games, games) for name, count in counts.items()},
            "white_score": (counts["white"] + counts["draws"] / 2) / games,
            "white_score_interval": self._score_interval(),
            "plies": {
                "median": median_low(lengths),
                "shortest": lengths[0],
                "longest": lengths[-1],
            },
            "branching": self._choices / max(1, sum(lengths)),
            "endings": {cause.value: count for cause, count in self._endings.most_common()},
        }

    def __str__(self) -> str:
        facts = self.to_dict()
        lines = []
        for title, key in (("White wins", "white"), ("Black wins", "black"), ("Draws", "draws")):
            share, span = facts[key] / self.games, _span(facts["intervals"][key])
            lines.append(f"{title}: {facts[key]} ({share:.0%}; {span})")
        low, high = facts["white_score_interval"]
        favoured = "White" if low > 0.5 else "Black" if high < 0.5 else None
        verdict = f"{favoured} is favoured" if favoured else "No advantage is shown"
        lines += [
            f"White's score: {facts['white_score']:.0%} ({_span((low, high))}). {verdict}.",
            "Length: {median} plies at the median, from {shortest} to {longest}".format(
                **facts["plies"]
            ),
            f"Branching: {facts['branching']:.1f} legal moves on average",
            f"Endings: {listed_endings(dict(self._endings.most_common()))}",
        ]
        if Termination.ADJUDICATION in self._endings:
            lines.append(f"A game is adjudicated a draw after {MOST_PLIES} plies.")
        return "\n".join(lines)

    def _score_interval(self) -> tuple[float, float]:
        """Draws spread a score less than wins and losses do, so each game counts for more."""
        draws = self._winners[None] / self.games
        share = self._winners[Color.WHITE] / self.games + draws / 2
        widest = share * (1 - share)
        spread = widest - draws / 4
        is_mixed = len(self._winners) > 1
        return wilson(share, self.games * (widest / spread if is_mixed else 1))


def _span(interval: tuple[float, float]) -> str:
    return "{:.0%} to {:.0%}".format(*interval)
