"""Doing many jobs at once, each on engines of its own.

Threads are enough: an Engine thinks in another process, and the bot without the GIL.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from queue import SimpleQueue
from typing import Generic, TypeVar

from kingsafe.bot.engine import BotEngine
from kingsafe.closing import Closing
from kingsafe.engines.engine import Engine
from kingsafe.players.limits import require_whole
from kingsafe.threads import Task, ThreadPool

AnyEngine = Engine | BotEngine
Maker = Callable[[], AnyEngine]

MAX_JOBS = 256
_AHEAD = 8  # items to each thread, so that one long job does not leave the others idle
_Item = TypeVar("_Item")
_Member = TypeVar("_Member")
_Result = TypeVar("_Result")


class Teams(Closing, Generic[_Member]):
    """Up to `jobs` teams, each with a member from every maker. The first team starts at once.

    `end` breaks off what a member is doing, and may be called more than once.
    """

    def __init__(
        self, makers: Sequence[Callable[[], _Member]], jobs: int, end: Callable[[_Member], object]
    ) -> None:
        require_whole("jobs", jobs, MAX_JOBS)
        self._makers, self._jobs, self._end = makers, jobs, end
        self._members: list[_Member] = []
        self._idle: SimpleQueue[list[_Member] | None] = SimpleQueue()
        self._threads = ThreadPool(jobs)
        try:
            self.first_team = self._new_team()
        except BaseException:
            self.close()
            raise
        for team in (self.first_team, *[None] * (jobs - 1)):
            self._idle.put(team)

    def map(
        self, work: Callable[[list[_Member], _Item], _Result], items: Iterable[_Item]
    ) -> Iterator[_Result]:
        """The results, in order. `work` should call `check` between its searches."""

        def run(item: _Item) -> _Result:
            team = self._idle.get()
            try:
                team = team or self._new_team()
                return work(team, item)
            finally:
                self._idle.put(team)

        pending: deque[Task[_Result]] = deque()
        for item in items:
            pending.append(self._threads.submit(run, item))
            while pending and (pending[0].is_done() or len(pending) > _AHEAD * self._jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def check(self) -> None:
        """Raise if the pool is closing, so that the work ends."""
        self._threads.check()

    def close(self) -> None:
        """Break off the work, and end every member."""
        self._threads.break_off(self._end_members)

    def _end_members(self) -> None:
        for member in self._members.copy():
            self._end(member)

    def _new_team(self) -> list[_Member]:
        team = []
        for make in self._makers:
            self.check()
            team.append(make())
            self._members.append(team[-1])
        return team


class Pool(Teams[AnyEngine]):
    """Teams of engines."""

    def __init__(self, makers: Sequence[Maker], jobs: int) -> None:
        super().__init__(makers, jobs, _end_engine)


def _end_engine(engine: AnyEngine) -> None:
    if isinstance(engine, Engine):
        engine.close()
    else:
        engine.stop()


def start_afresh(engine: AnyEngine, seed: int = 0) -> None:
    """Make what an engine finds next independent of the jobs that it has had."""
    if isinstance(engine, Engine):
        engine.new_game()
    else:
        engine.new_game(seed=seed)
