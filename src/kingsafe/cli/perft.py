"""`kingsafe perft`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from kingsafe.cli.inputs import FenOption, JsonOption, VariantOption, starting_board
from kingsafe.cli.progress import progress
from kingsafe.kernel.core import MAX_PERFT_DEPTH, Board, Move

_LONG_DEPTH = 6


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
    is_divisible = 0 < depth <= MAX_PERFT_DEPTH
    counts = _divided(board, depth) if is_divisible else {}
    nodes = sum(counts.values()) if is_divisible else board.perft(depth)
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
    if depth >= _LONG_DEPTH:
        lines = [[*line, reply] for line in lines for reply in _after(board, line).legal_moves()]
    with progress("Counting", len(lines)) as report:
        for done, line in enumerate(lines):
            report(done)
            counts[line[0].uci()] += _after(board, line).perft(depth - len(line))
    return counts


def _after(board: Board, line: list[Move]) -> Board:
    later = board.copy()
    for move in line:
        later.push(move)
    return later
