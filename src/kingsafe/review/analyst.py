"""An engine with its limits, and going over many games with a pool of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import count
from typing import TypeVar

from kingsafe.bot.engine import BotEngine, settings_of
from kingsafe.engines.pool import AnyEngine, Pool, start_afresh
from kingsafe.errors import ChessError, EngineError, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.pgn import Record
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import MAX_DEPTH, MAX_NODES, Limits

# Nodes make a review repeat. Only pieces written in Python are slow enough to need the seconds.
BOTS_LIMITS = Limits(nodes=200_000, seconds=2.0)
_CLOSER_LOOK, _CLOSER_PLIES = 4, 2
_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Analyst:
    """Searches within `limits`, or the engine's own if there are none."""

    engine: AnyEngine
    limits: Limits
    before_search: Callable[[], object] = lambda: None

    def analyse(self, board: Board) -> Analysis:
        self.before_search()
        return self.engine.analyse(board, **asdict(self.limits))

    def best_two(self, board: Board, *, closely: bool) -> list[Analysis]:
        self.before_search()
        limits = _raised(self.limits) if closely else self.limits
        return self.engine.lines(board, 2, **asdict(limits))


def analyst_for(engine: AnyEngine | None, limits: Limits) -> Analyst:
    """For the arguments of a public function."""
    limits.require_an_end()
    if engine is None:
        return Analyst(BotEngine(), limits or BOTS_LIMITS)
    if isinstance(engine, type) or not hasattr(engine, "analyse"):
        raise wrong_type("an Engine or a BotEngine", engine)
    if isinstance(engine, BotEngine) and settings_of(engine).level is not None:
        raise ChessError("A bot with a level misjudges moves on purpose. Give one with no level.")
    return Analyst(engine, limits)


def each_game(
    pool: Pool,
    limits: Limits,
    work: Callable[[Record, Analyst], _Found],
    records: Iterable[Record],
    report: Callable[[float], object],
) -> Iterator[tuple[Record, _Found | ChessError]]:
    """Each game with what `work` makes of it. `report` is told how many games have been done.

    An engine that fails before it has done a game raises. Later it costs only the game in hand.
    """
    finished = count(1)

    def run(team: list[AnyEngine], record: Record) -> tuple[Record, _Found | ChessError, bool]:
        (engine,) = team
        has_searched = False  # the games of other players need no search

        def before_search() -> None:
            nonlocal has_searched
            pool.check()
            if not has_searched:
                has_searched = True
                start_afresh(engine)

        found: _Found | ChessError
        try:
            found = work(record, Analyst(engine, limits, before_search))
        except ChessError as error:
            found = error
        report(next(finished))
        return record, found, has_searched

    has_worked = False
    for record, found, has_searched in pool.map(run, records):
        if isinstance(found, EngineError) and not has_worked:
            raise found
        has_worked = has_worked or (has_searched and not isinstance(found, ChessError))
        yield record, found


def _raised(limits: Limits) -> Limits:
    return Limits(
        limits.depth and min(limits.depth + _CLOSER_PLIES, MAX_DEPTH),
        limits.seconds and limits.seconds * _CLOSER_LOOK,
        limits.nodes and min(limits.nodes * _CLOSER_LOOK, MAX_NODES),
    )
