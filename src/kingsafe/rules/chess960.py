"""The starts of Chess960, by Scharnagl's numbers."""

from functools import cache
from itertools import combinations

_KNIGHTS = list(combinations(range(5), 2))


def start_pieces(number: int) -> str:
    """The first field of a start's FEN."""
    if not 0 <= number < 960:
        raise ValueError(f"A Chess960 position's number is from 0 to 959, not {number!r}.")
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    # Built from the inside out: each piece is inserted among those that are placed after it.
    rank = list("rkr")
    for place in _KNIGHTS[knights]:
        rank.insert(place, "n")
    rank.insert(queen, "q")
    for place in sorted((2 * light + 1, 2 * dark)):
        rank.insert(place, "b")
    black = "".join(rank)
    return f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{black.upper()}"


@cache
def start_numbers() -> dict[str, int]:
    return {start_pieces(number): number for number in range(960)}
