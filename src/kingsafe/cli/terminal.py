"""Drawing on a terminal, or plain text when the output is a pipe."""

from __future__ import annotations

import sys
from collections.abc import Collection

from rich.console import Console

from kingsafe.kernel.core import Board, Position
from kingsafe.kernel.explain.diagram import diagram, extras
from kingsafe.rules.color import Color


def make_console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is: no markup, no highlighting, no wrapping."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it stays one harmless line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def show_trace(trace: str | None) -> None:
    """Print a player's traceback, if there is one."""
    for line in (trace or "").splitlines():
        print(printable(line), file=sys.stderr)


def last_move(board: Board) -> str:
    """With its number: `3... Nf6`."""
    before = board.copy()
    move = before.pop()
    dots = "." if before.turn is Color.WHITE else "..."
    return f"{before.fullmove_number}{dots} {before.san(move)}"


def draw_board(
    console: Console, board: Board, *, flipped: bool = False, marks: Collection[Position] = ()
) -> None:
    """Draw the board, in colour with the last move, check and `marks` where the console has it."""
    if console.color_system is None or console.no_color:
        console.print(diagram(board, flipped=flipped))
        return
    from kingsafe.cli.terminal_board import TerminalBoard  # most commands draw no board

    for line in TerminalBoard(console, board, flipped, marks).lines():
        console.print(line)
    for text in extras(board):
        console.print(text)
