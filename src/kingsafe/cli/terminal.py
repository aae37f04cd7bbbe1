"""Drawing on a terminal, or plain text when the output is a pipe."""

from __future__ import annotations

from collections.abc import Collection

from rich.console import Console
from rich.text import Text

from kingsafe.kernel.core import Board, Position
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import ORTHODOX
from kingsafe.rules.placement import FILES

# The solid figurines for both sides, coloured by ink: the hollow ones vanish on a light square.
_FIGURINES = dict(zip(ORTHODOX.values(), ["♟\ufe0e", *"♞♝♜♛♚"], strict=True))
_INK = {Color.WHITE: "bold #ffffff", Color.BLACK: "bold #000000"}
_PLAIN = ("#5f87af", "#87afd7")  # dark and light; all are exact in a 256-colour palette
_LAST_MOVE = ("#87875f", "#afaf5f")
_MARKED = ("#5f875f", "#5faf5f")
_CHECK = ("#d75f5f", "#d75f5f")


def make_console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is: no markup, no highlighting, no wrapping."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it stays one harmless line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def draw_board(
    console: Console, board: Board, *, flipped: bool = False, marks: Collection[Position] = ()
) -> None:
    """Draw the board, in colour with the last move, check and `marks` where the console has it."""
    if console.color_system is None or console.no_color:
        console.print(str(board))
        return
    shades = dict.fromkeys(marks, _MARKED)
    if board.move_stack:
        shades = dict.fromkeys((board.peek().frm, board.peek().to), _LAST_MOVE) | shades
    if board.is_check() and (king := board.find_king(board.turn)):
        shades[king] = _CHECK
    figurines = _FIGURINES if console.encoding.startswith("utf") else {}
    cols = range(board.width)[:: -1 if flipped else 1]
    for row in range(board.height)[:: 1 if flipped else -1]:
        line = Text.assemble((f"{row + 1:>2} ", "dim"))
        for col in cols:
            piece = board.get(Position(row, col))
            style = f"on {shades.get(Position(row, col), _PLAIN)[(row + col) % 2]}"
            if piece is None:
                line.append("   ", style)
            else:
                sign = figurines.get(type(piece)) or board.variant.letter_of(piece)
                line.append(f" {sign} ", f"{_INK[piece.color]} {style}")
        console.print(line)
    console.print("   " + "".join(f" {FILES[col]} " for col in cols), style="dim")
