"""How a network numbers its inputs, and what each side sees of them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from kingsafe.bot.searcher import NETWORK_NUMBERS
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.rules.placement import MAX_SQUARES
from kingsafe.rules.variant import Variant

MOST_COUNTED = NETWORK_NUMBERS["most_counted"]
STAGES = 4
MIRRORED = NETWORK_NUMBERS["mirrored"]
"""A view is a colour, 0 for White or 1 for Black, plus this if left and right are swapped."""
VIEWS = NETWORK_NUMBERS["views"]


@dataclass(frozen=True)
class Layout:
    """Each piece has an input for each square, and then for each place in a hand.

    The kinds come in the order of their letters, with White's piece before Black's. The two sides'
    tallies follow, and then one input that is always on.

    Both sides use the same rows of weights. Each sees its own pieces as White's, and its king on
    the left. The input that is always on has a row for each view, so that a network can learn
    rules that favour a colour or a wing.
    """

    letters: tuple[str, ...]
    files: int
    ranks: int
    men: int
    """How many there are on the board at the start."""
    flips: bool
    """Whether Black sees the board from the other end."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "letters", tuple(self.letters))
        numbers = (len(self.letters), self.files, self.ranks, self.squares, self.men or 1)
        if not all(isinstance(each, int) and 0 < each <= MAX_SQUARES for each in numbers):
            raise ValueError("no board has its shape")

    @staticmethod
    def of(variant: Variant) -> Layout:
        board = Board(variant=variant)
        white, black = ([pos.row for pos in board.positions_of(color)] for color in Color)
        are_side_by_side = sorted(white) == sorted(black)  # as in Racing Kings
        letters, men = tuple(sorted(variant.kinds)), len(white) + len(black)
        return Layout(letters, variant.width, variant.height, men, not are_side_by_side)

    @property
    def squares(self) -> int:
        return self.files * self.ranks

    @property
    def span(self) -> int:
        """The inputs of one piece."""
        return self.squares + MOST_COUNTED

    @property
    def input_count(self) -> int:
        return self.first_tally(2) + 1

    @property
    def row_count(self) -> int:
        return self.first_tally(2) + VIEWS

    def first_input(self, letter: str) -> int:
        """That of a piece, whose letter is in lower case for Black."""
        return (2 * self.letters.index(letter.upper()) + letter.islower()) * self.span

    def first_tally(self, color: int) -> int:
        return 2 * len(self.letters) * self.span + color * MOST_COUNTED

    @cached_property
    def rows(self) -> list[int]:
        """The row of each input, for each view in turn."""
        rows: list[int] = []
        for view in range(VIEWS):
            color, places = view % 2, self._places(view)
            for piece in range(2 * len(self.letters)):
                rows += [(piece ^ color) * self.span + place for place in places]
            for side in (color, 1 - color):
                rows += range(self.first_tally(side), self.first_tally(side + 1))
            rows.append(self.first_tally(2) + view)
        return rows

    @property
    def stages(self) -> list[int]:
        """Which output weights are used, by the number of men on the board."""
        return [min(men * STAGES // (self.men + 1), STAGES - 1) for men in range(MAX_SQUARES + 1)]

    @property
    def mirrors(self) -> list[int]:
        """What a side's view has added to it, by the square of its first king."""
        return [MIRRORED * (2 * (at % self.files) >= self.files) for at in range(self.squares)]

    def _places(self, view: int) -> list[int]:
        ranks = range(self.ranks)[:: -1 if view % 2 and self.flips else 1]
        files = range(self.files)[:: -1 if view & MIRRORED else 1]
        squares = [rank * self.files + file for rank in ranks for file in files]
        return [*squares, *range(self.squares, self.span)]
