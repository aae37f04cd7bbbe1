"""Iterative deepening: searching one ply deeper each time, until a limit is reached."""

from __future__ import annotations

import time
from collections.abc import Generator
from contextlib import ExitStack

from kingsafe.bot.searcher import TABLE_WIN_SCORE
from kingsafe.bot.team import Team
from kingsafe.kernel.core import Move
from kingsafe.players.analysis import TABLEBASE_WIN, Analysis
from kingsafe.rules.color import Color

_MOST_PLIES = 400
_HELPED_FROM_DEPTH = 5  # the depths before it take less time than starting threads


def deepen(team: Team, turn: Color, depth: int, began: float) -> Generator[Analysis]:
    """Yield the finding of each depth; and if it is stopped, what it has by then."""
    searcher, score = team.leader, 0
    line: tuple[Move, ...] = ()
    with ExitStack() as stack:
        for reached in range(1, depth + 1):
            if reached == _HELPED_FROM_DEPTH:
                stack.enter_context(team.helping(depth))
            found = searcher.search(reached)
            newest = tuple(searcher.line())
            if found is not None or newest[:1] != line[:1]:  # half a depth counts for a new move
                line, score = newest, searcher.line_score
            done = reached - (found is None)
            seconds = time.monotonic() - began
            yield Analysis(line, _reported(score), done, team.nodes, seconds, turn=turn)
            if found is None:
                return


def _reported(score: int) -> int:
    """The search ranks a win in the endgame tables just below a mate, but it is not one."""
    plies = TABLE_WIN_SCORE - abs(score)
    if not 0 <= plies < _MOST_PLIES:
        return score
    return TABLEBASE_WIN - plies if score > 0 else plies - TABLEBASE_WIN
