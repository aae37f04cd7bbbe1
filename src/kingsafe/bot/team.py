"""One search on several threads. They share the table, and the first thread's answer counts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import SupportsFloat

from kingsafe.bot.searcher import Searcher
from kingsafe.kernel.core import Board
from kingsafe.threads import ThreadPool

MAX_THREADS = 512


class Team:
    """The helpers search the leader's position, and what they leave in the table speeds it up."""

    def __init__(
        self, threads: int, megabytes: int, evaluate: Callable[[Board], SupportsFloat] | None
    ) -> None:
        self.leader = Searcher(megabytes, evaluate)
        self._helpers = [Searcher(0) for _ in range(threads - 1)]

    @property
    def nodes(self) -> int:
        return sum(each.nodes for each in (self.leader, *self._helpers))

    @property
    def tablebase_hits(self) -> int:
        return sum(each.tablebase_hits for each in (self.leader, *self._helpers))

    def limit(self, nodes: int, deadline: float) -> None:
        """Each thread gets an equal share of the nodes."""
        self.leader.limit(nodes // (len(self._helpers) + 1), deadline)

    @contextmanager
    def helping(self, deepest: int) -> Iterator[None]:
        """The leader has begun. A helper's error is raised at the end."""
        if not self._helpers:
            yield
            return
        for helper in self._helpers:
            helper.follow(self.leader)
        pool = ThreadPool(
            len(self._helpers), "search"
        )  # one that was kept would not survive a fork
        try:
            results = pool.results(_help, [(helper, deepest) for helper in self._helpers])
            yield
        finally:
            pool.close()
            for helper in self._helpers:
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
