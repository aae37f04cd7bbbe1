"""One search on several threads. They share the table, and the first thread's answer counts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import SupportsFloat

from kingsafe.bot.searcher import Searcher
from kingsafe.kernel.core import Board
from kingsafe.threads import ThreadPool

MAX_THREADS = 512
_FEWEST_NODES = 5000  # for each thread


class Team:
    """The helpers search the leader's position, and what they leave in the table speeds it up."""

    def __init__(
        self, threads: int, megabytes: int, evaluate: Callable[[Board], SupportsFloat] | None
    ) -> None:
        self.leader = Searcher(megabytes, evaluate)
        self._helpers = [Searcher(0) for _ in range(threads - 1)]
        self._wanted: list[Searcher] = []
        self._started: list[Searcher] = []

    @property
    def nodes(self) -> int:
        return sum(each.nodes for each in (self.leader, *self._started))

    @property
    def tablebase_hits(self) -> int:
        return sum(each.tablebase_hits for each in (self.leader, *self._started))

    def limit(self, nodes: int, deadline: float) -> None:
        """For a search that the leader has begun. Its threads get equal shares of the nodes."""
        self._wanted, self._started = self._helpers[: max(nodes // _FEWEST_NODES - 1, 0)], []
        self.leader.limit(nodes // (len(self._wanted) + 1), deadline)

    @contextmanager
    def helping(self, deepest: int) -> Iterator[None]:
        """Enter it between two of the leader's depths. A helper's error is raised at the end."""
        helpers = self._wanted
        if not helpers:
            yield
            return
        for helper in helpers:
            helper.follow(self.leader)
        self._started = helpers
        pool = ThreadPool(len(helpers), "search")  # one that was kept would not survive a fork
        try:
            results = pool.results(_help, [(helper, deepest) for helper in helpers])
            yield
        finally:
            pool.close()
            for helper in helpers:
                helper.stop()
            pool.join(lambda: None)
        list(results)


def _help(helper: Searcher, deepest: int) -> None:
    try:
        for depth in range(1, deepest + 1):
            if helper.search(depth) is None:
                return
    finally:
        helper.consult(None)
