"""The two questions that need no Board: what can be played here, and is this king in check?"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from kingsafe.errors import InvalidPositionError, counted, quoted, wrong_type
from kingsafe.kernel.core import Board, Move, Position, board_with, game_outcome, king_count
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant

_SIDE = 8


def _side(white: object) -> Color:
    if isinstance(white, bool):
        return Color.WHITE if white else Color.BLACK
    if isinstance(white, Color):
        return white
    raise wrong_type("True, False or a Color for `white`", white)


def placed_board(
    placement: Iterable[tuple[object, object]], turn: Color, variant: Variant | str = "chess"
) -> Board:
    """A board with these letters on these squares. The side to move needs one king."""
    board = board_with(placement, turn, variant)
    if board.variant.is_royal(turn) and king_count(board, turn) != 1:
        from kingsafe.kernel.explain import king_faults

        raise InvalidPositionError(*king_faults(board, turn))
    return board


def state_of(board: Board) -> str:
    """`check`, `play`, or how the position has ended, such as `checkmate`."""
    outcome = game_outcome(board, False, False)
    return outcome.termination.value if outcome else "check" if board.is_check() else "play"


def analyse(
    position: Mapping[str, str] | Mapping[Position, str], white: bool | Color
) -> tuple[str, list[str]]:
    """The state (`play`, `check`, `checkmate` or `stalemate`) and the sorted legal moves in UCI.

    `position` maps squares to letters, upper case for White, and `white` says who is to move.
    There is no castling, en passant or draw by material. The mover needs exactly one king; the
    other king may be absent, or attacked, and then its capture is listed like any other.

    >>> analyse({"h8": "k", "g7": "Q", "f6": "K"}, white=False)
    ('checkmate', [])
    """
    if not isinstance(position, dict | Mapping):
        raise wrong_type("a dict of squares and letters, such as {'e1': 'K'}", position)
    board = placed_board(position.items(), _side(white))
    moves = sorted(map(Move.uci, board.legal_moves()))
    return state_of(board), moves


def is_in_check(grid: Sequence[Sequence[str]], white: bool | Color = True) -> bool:
    """Whether the one `K` on a grid is attacked; every `Q R B N P` is its enemy.

    `grid` is 8 rows of 8 one-character strings, the top rank first, with `" "` or `"."` for an
    empty square. `white` is the king's colour, so by default a pawn checks from the row above.

    >>> is_in_check(["K......R"] + ["........"] * 7)
    True
    """
    color = _side(white)
    placement = []
    for row, cells in enumerate(_eight(grid, "The grid", "row")):
        for col, cell in enumerate(_eight(cells, f"Row {row + 1} of the grid", "square")):
            if not isinstance(cell, str) or len(cell) != 1 or cell not in " .KQRBNP":
                raise InvalidPositionError(
                    f"Row {row + 1} of the grid holds {quoted(cell)}: "
                    "a square is one of K Q R B N P, a space or a dot."
                )
            if cell not in " .":
                is_white = (cell == "K") == (color is Color.WHITE)
                letter = cell if is_white else cell.lower()
                placement.append((Position(_SIDE - 1 - row, col), letter))
    return placed_board(placement, color).is_check()


def _eight(items: object, subject: str, noun: str) -> list[object]:
    """The items of a sequence of eight. Duck typing lets NumPy arrays in."""
    if isinstance(items, Mapping) or not (
        hasattr(items, "__len__") and hasattr(items, "__getitem__")
    ):
        raise InvalidPositionError(
            f"{subject} must be a sequence of 8 {noun}s, not {quoted(items)}."
        )
    if len(items) != _SIDE:
        raise InvalidPositionError(f"{subject} has {counted(len(items), noun)}, not {_SIDE}.")
    return [items[index] for index in range(_SIDE)]
