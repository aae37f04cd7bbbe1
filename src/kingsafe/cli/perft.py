"""`kingsafe perft`."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from typing import Annotated

import typer
from rich.progress import track

from kingsafe.cli.inputs import FenOption, JsonOption, VariantOption, starting_board
from kingsafe.cli.terminal import make_console
from kingsafe.errors import ChessError
from kingsafe.kernel.core import MAX_PERFT_DEPTH, Board, Move

_SHOWS_PROGRESS_FROM = 6
_SECONDS_BETWEEN_LINES = 5


def perft(
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", help="The length of the paths, in plies.")
    ],
    fen: FenOption = None,
    variant: VariantOption = "chess",
    divide: Annotated[bool, typer.Option("--divide", help="Count for each first move.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Count the legal move sequences of a given length."""
    board = starting_board(fen, variant)
    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise ChessError(f"A perft depth is from 0 to {MAX_PERFT_DEPTH}, not {depth}.")
    counts = _divided(board, depth) if depth else {}
    nodes = sum(counts.values()) if depth else 1
    if as_json:
        print(json.dumps({"depth": depth, "nodes": nodes} | ({"divide": counts} if divide else {})))
        return
    if divide:
        print(*(f"{move}: {count}\n" for move, count in counts.items()), sep="")
    print(nodes)


def _divided(board: Board, depth: int) -> dict[str, int]:
    """The paths after each first move. A long count goes two plies at a time, to show progress."""
    first_moves = sorted(board.legal_moves(), key=Move.uci)
    counts = {move.uci(): 0 for move in first_moves}
    lines = [[move] for move in first_moves]
    is_long = depth >= _SHOWS_PROGRESS_FROM
    if is_long:
        lines = [[*line, reply] for line in lines for reply in _after(board, line).legal_moves()]
    for line in _with_progress(lines) if is_long else lines:
        counts[line[0].uci()] += _after(board, line).perft(depth - len(line))
    return counts


def _after(board: Board, line: list[Move]) -> Board:
    later = board.copy()
    for move in line:
        later.push(move)
    return later


def _with_progress(lines: list[list[Move]]) -> Iterator[list[Move]]:
    console = make_console(stderr=True)
    if console.is_terminal:
        yield from track(lines, "Counting", console=console, transient=True)
        return
    reported = time.monotonic()
    for done, line in enumerate(lines):
        if time.monotonic() - reported >= _SECONDS_BETWEEN_LINES:
            reported = time.monotonic()
            console.print(f"Counting: {done / len(lines):.0%}")
        yield line
