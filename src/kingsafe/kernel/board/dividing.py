"""Perft by first move, on several threads. It is plain Python, loaded when first asked for."""

from __future__ import annotations

from collections.abc import Callable

from kingsafe.errors import whole_number
from kingsafe.kernel.core import Board, Move, count_paths, path_counter, perft_depth
from kingsafe.threads import MAX_THREADS, ThreadPool

_LONG_DEPTH = 6


def divided(
    board: Board,
    depth: int,
    threads: int,
    hash_megabytes: int,
    report: Callable[[float], None] = lambda share: None,
) -> dict[Move, int]:
    """The paths after each first move; none at depth 0. `report` hears what share is done."""
    threads = whole_number("threads", threads, 1, MAX_THREADS)
    depth, counter = perft_depth(depth), path_counter(hash_megabytes)
    counts = dict.fromkeys(sorted(board.legal_moves() if depth else (), key=Move.uci), 0)
    lines = [[move] for move in counts]
    if depth >= _LONG_DEPTH:  # smaller jobs share out better, and show progress
        lines = [[*line, reply] for line in lines for reply in _after(board, line).legal_moves()]

    def count(line: list[Move]) -> tuple[Move, int]:
        if counter.is_stopped:
            return line[0], 0
        try:
            return line[0], count_paths(counter, _after(board, line), depth - len(line))
        except BaseException:
            counter.is_stopped = True  # the pool raises only when every job has ended
            raise

    pool = ThreadPool(min(threads, len(lines)))
    try:
        for done, (move, paths) in enumerate(pool.results(count, [(line,) for line in lines]), 1):
            counts[move] += paths
            report(done / len(lines))
    finally:
        counter.is_stopped = True  # Ctrl-C reaches only this thread
        pool.close()
    return counts


def _after(board: Board, line: list[Move]) -> Board:
    later = board.copy(stack=False)
    for move in line:
        later.push(move)
    return later
