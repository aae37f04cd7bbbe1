"""Fitting a network to positions, by Adam with weight decay."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from kingsafe.bot.networks import Network
from kingsafe.training.model import Model
from kingsafe.training.positions import Batch, Floats, Positions

_FEWEST_STEPS, _STEPS_TO_WARM_UP = 200, 50
_MEMORY_OF_SLOPE, _MEMORY_OF_SIZE = 0.9, 0.999
# With a million positions. They fall with the square root of that number.
_DECAY_IF_CLOSE, _DECAY_IF_WIDE = 4.0, 0.6


class _Plan(NamedTuple):
    neurons: int
    passes: int
    batch: int
    rate: float
    positions_a_second: float
    """Roughly, over the whole fit on a slow core."""


# The larger network played worse with ten million positions, and better with thirty.
_FOR_FEW, _FOR_MANY = _Plan(64, 3, 2048, 3e-3, 110_000), _Plan(128, 8, 8192, 5e-3, 40_000)
_MANY, _BYTES_A_POSITION = 20_000_000, 45


def seconds_to_fit(size: int) -> float:
    """For games of so many bytes."""
    positions = size / _BYTES_A_POSITION
    return positions / _plan_for(positions).positions_a_second


def _plan_for(positions: float) -> _Plan:
    return _FOR_MANY if positions >= _MANY else _FOR_FEW


def fit(
    start: Network, positions: Positions, seconds: float, on_step: Callable[[], object]
) -> Network:
    """The rate falls to nothing over a few passes, or over `seconds` if those end first."""
    rng, began = np.random.default_rng(), time.monotonic()
    plan = _plan_for(len(positions))
    model = Model(start, plan.neurons, rng)
    steps = max(plan.passes * len(positions) / plan.batch, _FEWEST_STEPS)
    doubt = (1e6 / max(len(positions), 1e5)) ** 0.5
    of_factors = np.where(model.is_close, _DECAY_IF_CLOSE, _DECAY_IF_WIDE).astype(np.float32)
    optimisers = [
        _Adam(model.factors, of_factors * doubt),
        _Adam(model.outputs, _DECAY_IF_WIDE * doubt),
        _Adam(model.others, 0),
    ]
    for step, batch in zip(count(1), _batches(positions, plan.batch, rng)):
        done = max(step / steps, (time.monotonic() - began) / seconds)
        if done >= 1:
            break
        rate = plan.rate * min(step / _STEPS_TO_WARM_UP, 1) * (1 - done)
        for optimiser, slope in zip(optimisers, model.slopes(batch), strict=True):
            optimiser.descend(slope, rate, step)
        on_step()
    return model.network()


class _Adam:
    """It changes the `weights` in place."""

    def __init__(self, weights: Floats, decay: Floats | float) -> None:
        self._weights, self._decay = weights, decay
        self._mean, self._size = np.zeros_like(weights), np.zeros_like(weights)

    def descend(self, slope: Floats, rate: float, step: int) -> None:
        self._mean += (1 - _MEMORY_OF_SLOPE) * (slope - self._mean)
        self._size += (1 - _MEMORY_OF_SIZE) * (slope * slope - self._size)
        unbiased = rate * (1 - _MEMORY_OF_SIZE**step) ** 0.5 / (1 - _MEMORY_OF_SLOPE**step)
        self._weights *= 1 - rate * self._decay
        self._weights -= unbiased * self._mean / (np.sqrt(self._size) + 1e-7)


def _batches(positions: Positions, size: int, rng: np.random.Generator) -> Iterator[Batch]:
    while True:
        order = rng.permutation(len(positions))
        for chosen in np.array_split(order, -(-len(order) // size)):
            yield positions.batch(chosen, rng)
