"""Running a match, a round robin or a gauntlet: who plays when, and when it is over."""

from __future__ import annotations

import random
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import combinations, cycle
from typing import Self

from kingsafe.engines.pool import Teams
from kingsafe.errors import ChessError, counted
from kingsafe.kernel.core import Board
from kingsafe.matches.contestants import Contestant
from kingsafe.matches.entries import Entry, maker_for
from kingsafe.matches.openings import given_openings, random_openings
from kingsafe.matches.playing import Fixture, PlayedGame, Referee
from kingsafe.matches.resuming import CONDITIONS_TAG, SEED_TAG, saved_games, saved_seed
from kingsafe.matches.settings import MAX_GAMES, Settings
from kingsafe.matches.tally import Tally
from kingsafe.pgn.writer import appending
from kingsafe.rules.variant import has_standard_rules
from kingsafe.threads import core_count

_MOST_REPEATS = 100  # pairs in a row, after which a sequential test can expect nothing new


class Contest:
    """Each pairing plays each opening twice, with the colours swapped. Use it in a `with` block.

    In a `gauntlet` the first player meets the others, who do not meet. `setup` stands for whatever
    else must be the same when the match is resumed.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        settings: Settings,
        *,
        gauntlet: bool = False,
        keeps_records: bool = True,
        setup: str = "",
    ) -> None:
        self._settings, self._keeps_records = settings, keeps_records
        self.remarks: list[str] = []
        """What the user should know, for the caller to show and remove."""
        self._pairings = [
            pairing
            for pairing in combinations(range(len(entries)), 2)
            if not (gauntlet and pairing[0])
        ]
        self.games = settings.games * len(self._pairings)
        self.is_open_ended = settings.test is not None and settings.games == MAX_GAMES
        makers = [maker_for(entry, settings.jobs) for entry in entries]
        self._seed = self._chosen_seed()
        openings, samples = self._openings()
        self.uses_tables = any(has_standard_rules(board.variant) for board in samples)
        self._fixtures = self._schedule(openings)
        with ExitStack() as stack:
            self._teams = stack.enter_context(Teams(makers, self._jobs(), _close))
            self._check_players(samples)
            self._referee = self._new_referee(setup)
            self.tally = Tally(self._referee.names, self._pairings, settings.test)
            self._save = None
            if (output := settings.output) is not None:
                variants = [board.variant for board in samples]
                if settings.resume:
                    for played in saved_games(output, variants, self._referee, self._fixtures):
                        self._count(played)
                self._save = stack.enter_context(appending(output, settings.overwrite))
            self._stack = stack.pop_all()

    def play(self) -> Generator[PlayedGame]:
        """Yield each game in order, once it is saved and counted."""
        if self._is_decided():
            return
        teams, play = self._teams, self._referee.play
        if self._settings.jobs == 1:  # on the caller's thread, which Ctrl-C reaches
            games: Iterator[PlayedGame] = (play(teams.first_team, each) for each in self._fixtures)
        else:
            games = teams.map(play, self._fixtures)
        for played in games:
            if self._save is not None:
                self._save(played.record())
            self._count(played)
            yield played
            if self._is_decided():
                return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _count(self, played: PlayedGame) -> None:
        self.tally.add(played)
        if self._keeps_records:
            self.tally.records.append(played.record)

    def _is_decided(self) -> bool:
        if self.tally.test is None:
            return False
        if self.tally.scores[0, 1].repeats_in_a_row >= _MOST_REPEATS:
            self.remarks.append("The games only repeat, so the test needs more openings to go on.")
            return True
        return self.tally.verdict is not None

    def _chosen_seed(self) -> int:
        seed, output = self._settings.seed, self._settings.output
        saved = saved_seed(output) if output and self._settings.resume else None
        if seed is not None:
            return seed
        return random.SystemRandom().getrandbits(32) if saved is None else saved

    def _openings(self) -> tuple[Iterator[Board], list[Board]]:
        """With one board for each variant among them."""
        settings, rng = self._settings, random.Random(self._seed)
        if settings.starts is None:
            return cycle(random_openings(settings.variant, rng)), [Board(variant=settings.variant)]
        pairs = (settings.games + 1) // 2
        shuffler = None if settings.seed is None else rng
        boards = given_openings(
            settings.starts, settings.variant, pairs, shuffler, settings.notation
        )
        if len(boards) < pairs and settings.test is None:
            self.remarks.append(f"With only {counted(len(boards), 'opening')}, games may repeat.")
        return cycle(boards), [*{board.variant: board for board in boards}.values()]

    def _schedule(self, openings: Iterator[Board]) -> Iterator[Fixture]:
        """Every pairing has an opening before any has the next, so a stopped contest is fair."""
        rng, number = random.Random(f"{self._seed} players"), 0
        for left, opening in zip(range(self._settings.games, 0, -2), openings, strict=False):
            for one, other in self._pairings:
                seeds = rng.getrandbits(32), rng.getrandbits(32)
                both = [(one, other, opening, seeds), (other, one, opening, seeds[::-1])]
                for game in both[:left]:
                    yield Fixture(number, *game)
                    number += 1

    def _jobs(self) -> int:
        """Engines that wait for a core lose on time, and the score then says nothing of them."""
        cores = core_count()
        if self._settings.clocks and self._settings.jobs > cores:
            self.remarks.append(
                f"On a clock each game needs a core, so --jobs is lowered to {cores}."
            )
            return cores
        return self._settings.jobs

    def _check_players(self, samples: list[Board]) -> None:
        """A player that cannot play at all is an error now, not a string of forfeits."""
        team, settings = self._teams.first_team, self._settings
        for limit in ("seconds", "depth", "nodes"):
            if getattr(settings.limits, limit) and not any(limit in each.asks for each in team):
                raise ChessError(
                    f"No player takes {limit}. Give one a parameter of that name, or use a clock."
                )
        for contestant in team:
            if settings.clocks and settings.jobs > 1 and contestant.shares_python:
                raise ChessError(
                    f"On a clock, {contestant.name} would be charged for the other games' use of "
                    "Python. Give it as 'FILE.py:NAME', which runs in its own process, or leave "
                    "jobs out."
                )
            if settings.adjudication.needs_scores and not contestant.gives_scores:
                raise ChessError(
                    f"resign and draw need both players' scores, and {contestant.name} has no "
                    "last_score. Use max_plies instead."
                )
            for board in samples:
                contestant.try_out(board)
        if settings.adjudication.tablebase is not None and not self.uses_tables:
            self.remarks.append("The endgame tables are for chess, and adjudicate nothing here.")

    def _new_referee(self, setup: str) -> Referee:
        settings = self._settings
        names = settings.names or [each.name for each in self._teams.first_team]
        while len(set(names)) < len(names):
            names = [
                f"{name} ({place})" if names.count(name) > 1 else name
                for place, name in enumerate(names, start=1)
            ]
        tags = {"Event": "Engine match", SEED_TAG: str(self._seed)}
        if conditions := f"{settings.conditions()} {setup}".strip():
            tags[CONDITIONS_TAG] = conditions
        judge, check = settings.adjudication, self._teams.check
        return Referee(names, settings.limits, settings.clocks, judge, tags, check)


def _close(contestant: Contestant) -> None:
    contestant.close()
