"""Fitting a network to positions, by Adam with weight decay."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from kingsafe.bot.networks import Network
from kingsafe.training.model import Model
from kingsafe.training.positions import Batch, Floats, Positions

_BATCH, _PASSES, _FEWEST_STEPS = 2048, 3, 200
_RATE, _STEPS_TO_WARM_UP = 3e-3, 50
_MEMORY_OF_SLOPE, _MEMORY_OF_SIZE = 0.9, 0.999
# With a million positions. They fall with the square root of that number.
_DECAY_IF_CLOSE, _DECAY_IF_WIDE = 4.0, 0.6
_NEURONS = 64  # 128 played worse after ten million positions, and takes twice as long to fit


def fit(
    start: Network, positions: Positions, seconds: float, on_step: Callable[[], object]
) -> Network:
    """The rate falls to nothing over a few passes, or over `seconds` if those end first."""
    rng, began = np.random.default_rng(), time.monotonic()
    model = Model(start, _NEURONS, rng)
    steps_a_pass = max(len(positions) / _BATCH, _FEWEST_STEPS / _PASSES)
    doubt = (1e6 / max(len(positions), 1e5)) ** 0.5
    of_factors = np.where(model.is_close, _DECAY_IF_CLOSE, _DECAY_IF_WIDE).astype(np.float32)
    optimisers = [
        _Adam(model.factors, of_factors * doubt),
        _Adam(model.outputs, _DECAY_IF_WIDE * doubt),
        _Adam(model.others, 0),
    ]
    for step, batch in zip(count(1), _batches(positions, rng)):
        done = max(step / (_PASSES * steps_a_pass), (time.monotonic() - began) / seconds)
        if done >= 1:
            break
        rate = _RATE * min(step / _STEPS_TO_WARM_UP, 1) * (1 - done)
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


def _batches(positions: Positions, rng: np.random.Generator) -> Iterator[Batch]:
    while True:
        order = rng.permutation(len(positions))
        for chosen in np.array_split(order, -(-len(order) // _BATCH)):
            yield positions.batch(chosen, rng)
