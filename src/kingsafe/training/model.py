"""A network in floating point, with the slope of its error."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kingsafe.bot.layout import STAGES, VIEWS, Layout
from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import NETWORK_NUMBERS
from kingsafe.training.fitter import propagate
from kingsafe.training.positions import Batch, Floats

_NEIGHBOURS_SHARE = 0.3
_MOST = np.iinfo(np.int16).max
_OUTPUT_UNIT, _SHARE_UNIT = NETWORK_NUMBERS["output_unit"], NETWORK_NUMBERS["share_unit"]
_LINEAR_UNIT = NETWORK_NUMBERS["linear_unit"] * NETWORK_NUMBERS["lead_for_odds_of_e"]
_UNITS = NETWORK_NUMBERS["full"], _OUTPUT_UNIT, _LINEAR_UNIT, _LINEAR_UNIT, _SHARE_UNIT


class Weights(NamedTuple):
    """In the order of a network's file. A neuron is full at 1, and a worth is in log odds."""

    hidden: Floats
    outputs: Floats
    linear: Floats
    offsets: Floats
    share: Floats

    @staticmethod
    def of(network: Network) -> Weights:
        rows, width = network.layout.row_count, network.width
        shapes = [(rows, width), (STAGES, 2, width), (rows,), (STAGES,), (1,)]
        ends = np.cumsum([np.prod(shape) for shape in shapes])
        parts = np.split(np.frombuffer(network.weights, "<i2"), ends[:-1])
        each = zip(parts, shapes, _UNITS, strict=True)
        return Weights(*(part.reshape(shape) / np.float32(unit) for part, shape, unit in each))

    def packed(self) -> bytes:
        most = 1 - 1 / _OUTPUT_UNIT
        parts = self._replace(outputs=np.clip(self.outputs, -most, most))
        whole = (np.round(part * unit) for part, unit in zip(parts, _UNITS, strict=True))
        return b"".join(np.clip(part, -_MOST, _MOST).astype("<i2").tobytes() for part in whole)


class Model:
    """It learns a change to the `start`. One with fewer neurons than `width` gains some.

    A row's change is its own, plus those that it shares with the rows of its piece, rank, file and
    neighbourhood. With few games that teaches far more than learning each square alone.
    """

    def __init__(self, start: Network, width: int, rng: np.random.Generator) -> None:
        self._start, base = start, Weights.of(start)
        self._width = width = max(start.width, width)
        close, wide = _sharing(start.layout)
        self._sharing = sparse.hstack([close, wide], format="csr", dtype=np.float32)
        self._gathering = self._sharing.T.tocsr()
        # The linear weights are the last column. The last outputs are shared by all stages.
        self.factors = np.zeros((self._sharing.shape[1], width + 1), np.float32)
        self.outputs = np.zeros((STAGES + 1, 2, width), np.float32)
        self.others = np.zeros(STAGES + 1, np.float32)  # the offsets and the share
        self.is_close = np.arange(len(self.factors))[:, None] < close.shape[1]
        """Which factors are for few squares, and so have few positions to learn from."""
        if new := width - start.width:
            self.factors[:, start.width : width] = rng.normal(0, 0.03, (len(self.factors), new))
            self.factors[-1, start.width : width] = 0.3  # a neuron that starts at 0 may never learn
            self.outputs[-1, :, start.width :] = np.outer([1, -1], rng.normal(0, 0.05, new))
        self._rows = np.column_stack([np.pad(base.hidden, [(0, 0), (0, new)]), base.linear])
        self._outputs = np.pad(base.outputs, [(0, 0), (0, 0), (0, new)])
        self._others = np.concatenate([base.offsets, base.share])

    def network(self) -> Network:
        return replace(self._start, width=self._width, weights=self._totals().packed())

    def worths(self, batch: Batch) -> Floats:
        """In log odds, as the search would have them."""
        return propagate(batch, self._totals())[0]

    def slopes(self, batch: Batch) -> list[Floats]:
        """Of the mean cross-entropy, along the `factors`, the `outputs` and the `others`."""
        _, slopes = propagate(batch, self._totals())
        return [
            self._gathering @ np.column_stack([slopes.hidden, slopes.linear]),
            np.concatenate([slopes.outputs, slopes.outputs.sum(axis=0, keepdims=True)]),
            np.concatenate([slopes.offsets, slopes.share]),
        ]

    def _totals(self) -> Weights:
        rows, others = self._rows + self._sharing @ self.factors, self._others + self.others
        outputs = np.clip(self._outputs + self.outputs[:-1] + self.outputs[-1], -1, 1)
        return Weights(rows[:, :-1].copy(), outputs, rows[:, -1].copy(), others[:-1], others[-1:])


def _sharing(layout: Layout) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Which factors each row has: those for a square or its neighbourhood, and the wider ones."""
    files, ranks, places = layout.files, layout.ranks, layout.span - layout.squares

    def beside(count: int) -> sparse.dia_array:
        return sparse.diags_array([1.0] * 3, offsets=[-1, 0, 1], shape=(count, count))

    def for_each_piece(on_board: object, in_hand: object) -> sparse.csr_array:
        piece = sparse.block_diag([sparse.coo_array(on_board), sparse.coo_array(in_hand)])
        pieces = sparse.csr_array(sparse.block_diag([piece] * (2 * len(layout.letters))))
        pieces.resize((layout.row_count, pieces.shape[1]))
        return pieces

    near = _NEIGHBOURS_SHARE * sparse.kron(beside(ranks), beside(files))
    lines = [
        np.ones((layout.squares, 1)),
        np.kron(np.eye(ranks), np.ones((files, 1))),
        np.kron(np.ones((ranks, 1)), np.eye(files)),
    ]
    always = np.arange(layout.row_count)[:, None] >= layout.row_count - VIEWS
    close = [sparse.eye_array(layout.row_count), for_each_piece(near, np.ones((places, 0)))]
    wide = [for_each_piece(np.hstack(lines), np.ones((places, 1))), sparse.csr_array(always)]
    return sparse.hstack(close), sparse.hstack(wide)
