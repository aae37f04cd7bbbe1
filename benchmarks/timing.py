"""Timing contenders fairly: CPU time, short interleaved rounds, and the best of each."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field

KINGSAFE = "kingsafe"

# Builds fresh inputs, untimed, and returns the work to time, which returns its operation count.
Contender = Callable[[], Callable[[], int]]


@dataclass
class Result:
    """Nanoseconds for one operation, by contender."""

    operation: str
    target: float | None
    nanoseconds: dict[str, float] = field(default_factory=dict)
    against: str | None = None  # the peer that the target names; by default the fastest

    def record(self, name: str, cost: float) -> None:
        self.nanoseconds[name] = min(cost, self.nanoseconds.get(name, cost))

    def __str__(self) -> str:
        peers = {name: cost for name, cost in self.nanoseconds.items() if name != KINGSAFE}
        rival = self.against or min(peers, key=peers.__getitem__)
        ours = self.nanoseconds[KINGSAFE]
        ratio = peers[rival] / ours
        target = "" if self.target is None else f"{self.target:,g}x"
        if self.target is not None and ratio < self.target:
            target += " (missed)"
        reference = f"{peers['python-chess'] / ours:,.0f}x" if "python-chess" in peers else ""
        cells = [self.operation, shown(ours), rival, shown(peers[rival]), f"{ratio:,.2f}x"]
        return "| " + " | ".join([*cells, target, reference]) + " |"


HEADER = (
    "| Operation | Kingsafe | Peer | Its time | Ratio | Target | Against python-chess |\n"
    "|---|---|---|---|---|---|---|"
)


def shown(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{nanoseconds / size:.3g} {unit}"
    return f"{nanoseconds:.3g} ns"


def nanoseconds_each(prepare: Contender) -> float:
    # The inputs are freed on return, before they could flush the next contender's from the cache.
    work = prepare()
    gc.disable()  # as timeit does: a collection would be charged to whoever it fell on
    start = time.process_time_ns()
    count = work()
    elapsed = time.process_time_ns() - start
    gc.enable()
    return elapsed / count


def race(
    operation: str,
    target: float | None,
    contenders: dict[str, Contender],
    rounds: int,
    is_cold: bool = False,
) -> Result:
    """Each turn is two runs on fresh inputs, since the first pays to reload code and tables.

    A cold race has only that first run.
    """
    result = Result(operation, target)
    for _ in range(rounds):
        for name, prepare in contenders.items():
            for _ in range(1 if is_cold else 2):
                result.record(name, nanoseconds_each(prepare))
    return result


def on_two_threads(
    operation: str, target: float | None, work: Callable[[int], int], rounds: int
) -> Result:
    """By the wall clock. `work` is given the number of threads, and returns its operation count."""
    result = Result(operation, target)
    for _ in range(rounds):
        for name, threads in {KINGSAFE: 2, "one thread": 1}.items():
            start = time.perf_counter_ns()
            count = work(threads)
            result.record(name, (time.perf_counter_ns() - start) / count)
    return result
