"""One call on each of some fresh boards, with nothing in the cache from an earlier pass."""

from collections.abc import Iterator
from itertools import islice

from benchmarks.rules import OPERATIONS, ROUNDS, contenders_for, random_lines, samples_of
from benchmarks.timing import Result, race

POSITIONS = 1000
TARGETS = 6, 1.5, 2  # of the first operations


def run() -> Iterator[Result]:
    cases = list(islice(samples_of(random_lines()), POSITIONS))
    for (operation, _, statements), target in zip(OPERATIONS, TARGETS, strict=False):
        contenders = contenders_for(statements, cases)
        yield race(f"Cold: {operation}", target, contenders, ROUNDS, is_cold=True)
