"""Why a position cannot be played from."""

from __future__ import annotations

from kingsafe.kernel.core import Board, pawns_out_of_place
from kingsafe.kernel.explain.phrases import (
    listed,
    named,
    piece_on,
    rank_for,
    role_of,
    sentence,
    with_article,
)
from kingsafe.kernel.explain.regions import facing_pair, region_faults
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import King


def king_faults(board: Board, color: Color) -> list[str]:
    """A sentence if this side does not have exactly one king."""
    if not board.variant.is_royal(color):
        return []
    kings = [pos for pos in board.positions_of(color) if role_of(board, pos) is King]
    if not kings and not (board.variant.blast and board.find_king(color.opponent)):
        return [f"{color} has no king."]
    if len(kings) > 1:
        return [f"{color} has {len(kings)} kings, on {listed(kings)}, and must have one."]
    return []


def placement_faults(board: Board) -> list[str]:
    """A sentence for each reason that `Board.validate` has to refuse this position."""
    faults = []
    for color in Color:
        faults += king_faults(board, color)
        faults += [
            f"{color} has {with_article(piece_on(board, pos).name)} on {pos}, "
            + ("its first rank." if rank_for(board, color, pos) == 1 else "where it would promote.")
            for pos in pawns_out_of_place(board, color)
        ]
    waiting = board.turn.opponent
    faults += region_faults(board)
    if board.in_check(waiting) and not facing_pair(board, waiting):
        turned = board.copy(stack=False)
        turned.turn = waiting
        checkers = named(board, *turned.checkers())
        faults.append(
            sentence(f"{waiting} is in check from {checkers}, but it is {board.turn}'s turn")
        )
    return faults


def lacks_only_kings(board: Board) -> bool:
    """Whether a king is missing, and nothing else is wrong."""
    return {f"{color} has no king." for color in Color} >= set(placement_faults(board)) != set()
