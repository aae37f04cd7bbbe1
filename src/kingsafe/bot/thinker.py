"""The bot's choice of a move, for callers that have checked their own arguments."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, SupportsFloat

from kingsafe.bot.deepening import deepen
from kingsafe.bot.levels import AGAINST_A_BARE_KING, LEVELS, Level
from kingsafe.bot.networks import Network, shipped_network
from kingsafe.bot.searcher import NetworkLayers
from kingsafe.bot.short_wins import ShortWins, is_settled
from kingsafe.bot.tablebases import RootAdvice
from kingsafe.bot.team import Team
from kingsafe.bot.weights import load_weights
from kingsafe.errors import NetworkError, quoted
from kingsafe.kernel.core import Board, Move
from kingsafe.play.game import Game
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import DEFAULT_SECONDS, MAX_DEPTH, MAX_NODES, Limits
from kingsafe.players.timing import Allowance, allowance, time_left
from kingsafe.polyglot.book import Book, weighted_choice
from kingsafe.polyglot.finder import is_standard
from kingsafe.syzygy import Tablebase

DEFAULT_MEGABYTES, MAX_MEGABYTES = 16, 16_384
_MOST_SECONDS_FOR_A_LEVEL = 5.0  # only pieces written in Python are slow enough to need it
_FULL_STRENGTH = Level(None, MAX_NODES)


class Thinker:
    """Runs one search at a time, on any board that has a legal move, even if the game is over."""

    def __init__(
        self,
        level: int | None,
        megabytes: int,
        seed: int | None = None,
        book: Book | None = None,
        tablebase: Tablebase | None = None,
        evaluate: Callable[[Board], SupportsFloat] | None = None,
        network: Network | Literal[False] | None = None,
        threads: int = 1,
    ) -> None:
        load_weights()
        self._network = False if evaluate else network
        self.book, self.tablebase = book, tablebase
        self.without = 0  # techniques that a match has switched off
        self._level = _FULL_STRENGTH if level is None else LEVELS[level]
        self._seed = random.getrandbits(64) if seed is None else seed
        self._is_seeded = seed is not None  # if not, each game may open differently
        self._new_team = partial(Team, threads, megabytes, evaluate)
        self._team = self._new_team()
        self._wins: ShortWins | None = None  # while a search at full strength runs
        self._is_stopped = False

    @property
    def tablebase_hits(self) -> int:
        """How often the latest search has found its position in the endgame tables."""
        return self._team.tablebase_hits

    def stop(self) -> None:
        """From another thread: end the search, with its best so far."""
        self._is_stopped = True
        self._team.leader.stop()
        if wins := self._wins:
            wins.stop()

    def start_afresh(self, seed: int | None) -> None:
        """Forget earlier searches. With another seed, a level makes other mistakes."""
        self._team = self._new_team()
        if seed is not None:
            self._seed, self._is_seeded = seed, True

    def book_move(self, board: Board, moves: Collection[Move] | None) -> Move | None:
        """None in a position that has stood before, or a book could lead round it into a draw."""
        if self.book is None or not is_standard(board) or board.repetitions() > 1:
            return None
        entries = [each for each in self.book.entries(board) if not moves or each.move in moves]
        rng = random.Random(f"{self._seed} {board.fen()}") if self._is_seeded else None
        return weighted_choice(entries, rng)

    def best(self, board: Board, nodes: int | None, time_allowed: Allowance | None) -> Analysis:
        """The last finding of a search."""
        *_, found = self.think(board, None, nodes, time_allowed)
        return found[0]

    def time_for(self, subject: Game | Board, limits: Limits) -> Allowance | None:
        """The time that the limits, the level and a game's clock allow, if any of them sets one."""
        is_a_level = self._level is not _FULL_STRENGTH
        if limits and limits.seconds is None and not is_a_level:
            return None
        seconds = limits.seconds or (_MOST_SECONDS_FOR_A_LEVEL if is_a_level else DEFAULT_SECONDS)
        if not isinstance(subject, Game) or subject.clock is None:
            return Allowance(seconds, seconds)
        usual, most = allowance(*time_left(subject.clock, subject.current))
        return Allowance(min(usual, seconds), min(most, seconds))

    def think(
        self,
        board: Board,
        depth: int | None,
        nodes: int | None,
        time_allowed: Allowance | None,
        moves: Collection[Move] | None = None,
        count: int = 1,
        *,
        is_endless: bool = False,
        mate: int | None = None,
    ) -> Generator[list[Analysis]]:
        """Yield the best lines at least once. Only a timed search at full strength remembers.

        A search for a `mate` in so many moves is at full strength, and ends with its answer.
        """
        began, self._is_stopped = time.monotonic(), False
        level = self._level if mate is None else _FULL_STRENGTH
        if level.noise and len(board.positions_of(board.turn.opponent)) == 1:
            level = AGAINST_A_BARE_KING
        allowed = time_allowed or Allowance(math.inf, math.inf)
        remembers = (time_allowed is not None or is_endless) and level is _FULL_STRENGTH
        if count > 1 and not remembers:
            self._team = self._new_team()  # the lines share it, from empty
        team, searcher = self._team, self._team.leader
        advice = RootAdvice(self.tablebase, board, moves)
        layers = self._layers_for(board, level)
        searcher.begin(board, advice.best_among(moves), layers, remembers)
        if isinstance(self._network, Network) and not searcher.has_network:
            raise NetworkError(
                f"{self._network.source} knows only the pieces of {quoted(board.variant.name)}, "
                "and this board has had others."
            )
        budget = min(nodes or MAX_NODES, level.nodes), began + allowed.most
        team.limit(*budget)
        seed = random.Random(f"{self._seed} {board.fullmove_number}").getrandbits(64)
        searcher.handicap(seed, level.oversight, level.noise, self.without)
        deepest = min(depth or MAX_DEPTH, level.depth or MAX_DEPTH)
        if level is _FULL_STRENGTH:
            self._wins = ShortWins(board, deepest, *budget, mate)
        depths = deepen(team, board.turn, deepest, began)
        findings = (
            ([self._with_wins(advice.scored(found), moves)] for found in depths)
            if count == 1
            else self._deepen_lines(board, moves, advice, layers, count, deepest, began, *budget)
        )
        searcher.consult(advice.inside)
        try:
            yield from self._until_enough(
                findings, allowed, stops_at_mate=not is_endless and bool(mate or not depth)
            )
        finally:
            depths.close()  # which stops the other threads
            searcher.consult(None)  # or closing the Tablebase would leave its files mapped
            self._wins = None

    def _layers_for(self, board: Board, level: Level) -> NetworkLayers | None:
        network = self._network
        if isinstance(network, Network):
            network.check(board.variant)
            return network.layers
        if network is False or level is not _FULL_STRENGTH:
            return None
        shipped = shipped_network(board.variant)
        return None if shipped is None else shipped.layers

    def _with_wins(self, found: Analysis, moves: Collection[Move] | None) -> Analysis:
        return found if self._wins is None else self._wins.improved(found, moves)

    def _until_enough(
        self, findings: Iterable[list[Analysis]], allowed: Allowance, *, stops_at_mate: bool
    ) -> Iterator[list[Analysis]]:
        favourite, favoured_since = None, 0
        for found in findings:
            yield found
            best = found[0]
            if best.move != favourite:
                favourite, favoured_since = best.move, best.depth
            if self._is_stopped or allowed.is_spent(
                best.seconds, best.depth - favoured_since, self._team.leader.share_on_best
            ):
                return
            wins = self._wins
            if stops_at_mate and (wins.is_answer(found) if wins else all(map(is_settled, found))):
                return

    def _deepen_lines(
        self,
        board: Board,
        moves: Collection[Move] | None,
        advice: RootAdvice,
        layers: NetworkLayers | None,
        count: int,
        deepest: int,
        began: float,
        nodes: int,
        deadline: float,
    ) -> Iterator[list[Analysis]]:
        """At each depth, find the best move, then the best of the rest, and so on.

        Lines of different depths cannot be ranked, so only whole depths count. The first is
        searched whatever the limits are.
        """
        team, spent = self._team, 0
        for depth in range(1, deepest + 1):
            rest, found = list(moves or board.legal_moves()), list[Analysis]()
            while rest and len(found) < count:
                team.leader.begin(board, advice.best_among(rest), layers, True)
                if depth == 1:
                    team.limit(MAX_NODES, math.inf)
                else:
                    team.limit(0 if self._is_stopped else nodes - spent, deadline)
                # The earlier depths come out of the table, and put the moves in order.
                *_, analysis = deepen(team, board.turn, depth, began)
                if depth > 1 and analysis.depth < depth:
                    return
                spent += analysis.nodes
                analysis = self._with_wins(replace(advice.scored(analysis), nodes=spent), rest)
                rest.remove(analysis.move)
                found.append(analysis)
            found.sort(key=lambda each: -each.score)
            yield [replace(each, nodes=spent, seconds=analysis.seconds) for each in found]
