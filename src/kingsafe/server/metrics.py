"""What Prometheus can read of one worker."""

from __future__ import annotations

from collections.abc import Sized

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5)


class Metrics:
    def __init__(self, streams: Sized, games: Sized) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.moves = Histogram(
            "kingsafe_move_seconds",
            "From a move's request to its commit.",
            registry=registry,
            buckets=_BUCKETS,
        )
        self.refusals = Counter(
            "kingsafe_refusals", "Refused requests.", ["code"], registry=registry
        )
        open_streams = Gauge("kingsafe_streams", "Open streams.", registry=registry)
        open_streams.set_function(lambda: len(streams))
        held_games = Gauge("kingsafe_games", "Games in memory.", registry=registry)
        held_games.set_function(lambda: len(games))
