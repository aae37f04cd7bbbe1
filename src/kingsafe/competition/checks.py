"""A tournament's limits, and checks of what it is given."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kingsafe.competition.results import BYES
from kingsafe.errors import ChessError, quoted, wrong_type

MAX_PLAYERS, MAX_ROUNDS, MAX_RATING = 500, 99, 9999
_LONGEST = 200
_NOT_IN_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def require_line(label: str, text: object) -> str:
    """Text that can stand in a line of a report or in a PGN tag."""
    if not isinstance(text, str):
        raise wrong_type(f"text for {label[0].lower()}{label[1:]}", text)
    if not text.strip() or len(text) > _LONGEST or _NOT_IN_A_LINE.search(text):
        raise ChessError(
            f"{label} is one line of 1 to {_LONGEST} characters, which {quoted(text)} is not."
        )
    return text


def require_whole(label: str, number: object, least: int, most: int) -> int:
    if type(number) is not int or not least <= number <= most:
        kind = "" if number is None or type(number) is int else "a whole number "
        raise ChessError(f"{label} is {kind}from {least} to {most:,}, not {quoted(number)}.")
    return number


def require_bye_points(points: float) -> float:
    if isinstance(points, bool) or points not in tuple(BYES):
        raise ChessError(f"A bye is worth 0, 0.5 or 1, not {quoted(points)}.")
    return float(points)


def require_pairs(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    checked = []
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong_type("a pair of names", pair)
        first, second = (require_line("A player's name", name) for name in pair)
        if first == second:
            raise ChessError(f"A pair is two players, not {quoted(first)} twice.")
        checked.append((first, second))
    return checked
