"""What was played in a position, and the tree of it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kingsafe.collection.replayer import Tally, placement_key
from kingsafe.collection.search import Search
from kingsafe.collection.segment import Segment
from kingsafe.errors import counted
from kingsafe.kernel.core import Board, Move
from kingsafe.pgn import Node, Record


class PlayedMove(NamedTuple):
    """A move, and how the games went in which it was played."""

    move: Move
    white: int
    """The games that White won."""
    draws: int
    black: int
    games: int
    """All of them, with those that have no result."""
    rating: int | None
    """The mean rating of those who played it, or None if none was rated."""


def moves_at(board: Board, segments: Sequence[Segment], search: Search | None) -> list[PlayedMove]:
    """The board must be the caller's own. Moves with as many games come in the order first met."""
    key = placement_key(board)
    tallies: dict[int, Tally] = {}
    for segment in segments:
        if games := segment.games.with_key(key):
            chosen = search.among(segment, games)[0] if search else games
            segment.games.count_moves(chosen, board, tallies)
    played = (PlayedMove(tally.move, *tally.figures()) for tally in tallies.values())
    return sorted(played, key=lambda each: -each.games)


def repertoire(
    board: Board, moves: Callable[[Board], list[PlayedMove]], plies: int, min_games: int
) -> Record:
    """It goes on from each position once, where that is first reached: a ply at a time."""
    record = Record.from_board(board)
    record.tags |= {"Event": "Repertoire", "Result": "*"}
    top = record.root.end()
    first_reached = {board.key(): top}
    waiting = deque([(top, board, 0)])
    while waiting and plies:
        parent, before, depth = waiting.popleft()
        for played in moves(before):
            if played.games < min_games:
                break
            node, after = Node(parent, played.move), before.copy()
            node.comment = _figures(played)
            after.push(played.move)
            earlier = first_reached.setdefault(after.key(), node)
            if earlier is not node:
                node.comment += f". Transposes to {_line_to(earlier)}"
            elif depth + 1 < plies:
                waiting.append((node, after, depth + 1))
    return record


def _figures(played: PlayedMove) -> str:
    rating = "" if played.rating is None else f", rated {played.rating}"
    return (
        f"{counted(played.games, 'game')}: +{played.white} ={played.draws} -{played.black}{rating}"
    )


def _line_to(node: Node) -> str:
    end = node.board()
    return end.root().variation_san(end.move_stack).replace("...", "... ") or "the start"
