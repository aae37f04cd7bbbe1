"""Boards at the start of a game."""

from __future__ import annotations

import random

from kingsafe.errors import InvalidPositionError, quoted, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.rules.chess960 import start_pieces
from kingsafe.rules.variant import Variant, as_variant

_CHESS960_POSITIONS = 960


class SetupFactory:
    """Makes Boards at the start of a game."""

    @staticmethod
    def standard() -> Board:
        """Standard chess."""
        return Board()

    @staticmethod
    def chess960(number: int | None = None) -> Board:
        """The start with this Scharnagl number: 518 is the standard one, and None is random."""
        if number is None:
            number = random.randrange(_CHESS960_POSITIONS)
        if isinstance(number, bool) or not hasattr(number, "__index__"):
            raise wrong_type("a Chess960 number", number)
        if not 0 <= number < _CHESS960_POSITIONS:
            raise InvalidPositionError(f"Chess960 numbers run from 0 to 959, not {quoted(number)}.")
        return Board(f"{start_pieces(number)} w KQkq - 0 1", variant="chess960")

    @staticmethod
    def variant(name: Variant | str) -> Board:
        """The start of a variant."""
        return Board(variant=name)


def first_position(variant: Variant | str, fen: str | None) -> Board:
    """Chess960 with no FEN gets a random start."""
    rules = as_variant(variant)
    if fen is None and rules == Variant.named("chess960"):
        return SetupFactory.chess960()
    return Board(fen, variant=rules)
