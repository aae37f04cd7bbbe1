"""The quiet positions of some games, each with the score that a network should learn for it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from kingsafe.bot.layout import MIRRORED, Layout
from kingsafe.bot.weights import LEAD_FOR_ODDS_OF_E
from kingsafe.training.games import Games

Floats = NDArray[np.float32]

_FORESIGHT = 0.92  # each ply's change of score counts this much of the one before
_GREATEST_SURPRISE = 0.25  # more is a tactic that a small search missed, and teaches little
_HIGHEST_SCORE = 3000
_UNDECIDED, _LEFT, _RIGHT = range(3)  # where a side's king is


class Batch(NamedTuple):
    inputs: NDArray[np.int16]
    """Of all the positions that it was chosen from."""
    rows: NDArray[np.int32]
    """By view and input."""
    starts: NDArray[np.int64]
    """By position, as is the rest: where its inputs begin."""
    counts: NDArray[np.int16]
    views: NDArray[np.int32]
    """Where its view begins in `rows`: for each side that is to move, and then for the others."""
    stages: NDArray[np.uint8]
    written: Floats
    """In log odds."""
    targets: Floats
    """Expected scores, from 0 to 1."""


class Positions:
    """There must be at least one, and room for all their inputs in `most_inputs`."""

    def __init__(self, layout: Layout, batches: Iterable[Games], most_inputs: int) -> None:
        self._layout, self._rows = layout, np.array(layout.rows, np.int32)
        self._inputs = np.empty(most_inputs, np.int16)  # joining the parts would double the memory
        parts, filled = [], 0
        for games in batches:
            self._inputs[filled : filled + len(games.inputs)] = games.inputs
            parts.append(_described(layout, games, filled))
            filled += len(games.inputs)
        self._table = np.concatenate(parts)

    def __len__(self) -> int:
        return len(self._table)

    def batch(self, chosen: NDArray[np.integer[Any]], rng: np.random.Generator) -> Batch:
        """Where no king says which way to mirror a position, it is seen either way at random."""
        table = self._table.take(chosen)
        coins = rng.integers(_LEFT, _RIGHT + 1, len(table))
        colors = np.stack([table["turn"], 1 - table["turn"]])
        wings = np.where(colors, table["black_king"], table["white_king"])
        views = colors + MIRRORED * (np.where(wings == _UNDECIDED, coins, wings) == _RIGHT)
        return Batch(
            self._inputs,
            self._rows,
            table["start"].astype(np.int64),
            table["count"].copy(),
            (views * self._layout.input_count).astype(np.int32),
            table["stage"].copy(),
            table["written"] / np.float32(LEAD_FOR_ODDS_OF_E),
            table["target"].copy(),
        )


def _described(layout: Layout, games: Games, offset: int) -> NDArray[np.void]:
    is_quiet = games.counts > 0
    counts = games.counts[is_quiet]
    starts = np.cumsum(counts) - counts
    firsts = np.cumsum(games.lengths) - games.lengths
    turns = np.arange(len(is_quiet)) + np.repeat(games.first_turns - firsts, games.lengths)
    men = np.add.reduceat(_are_on_the_board(layout)[games.inputs], starts, dtype=np.intp)
    columns = {
        "start": offset + starts,
        "target": hindsight(games)[is_quiet].astype(np.float32),
        "written": games.written[is_quiet],
        "count": counts,
        "turn": (turns[is_quiet] % 2).astype(np.int8),
        "stage": np.array(layout.stages, np.uint8).take(men, mode="clip"),
        "white_king": np.maximum.reduceat(_wings(layout, "K")[games.inputs], starts),
        "black_king": np.maximum.reduceat(_wings(layout, "k")[games.inputs], starts),
    }
    table = np.empty(len(counts), [(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        table[name] = column
    return np.asarray(table[np.abs(games.scores[is_quiet]) < _HIGHEST_SCORE])


def hindsight(games: Games) -> NDArray[np.float64]:
    """Each ply's expected score, corrected by how the scores went on and how the game ended."""
    expected = special.expit(games.scores / LEAD_FOR_ODDS_OF_E)
    ends = np.cumsum(games.lengths)
    later = 1 - np.roll(expected, -1)
    later[ends - 1] = np.where(np.isnan(games.points), expected[ends - 1], 1 - games.points)
    corrections = _FORESIGHT * np.clip(later - expected, -_GREATEST_SURPRISE, _GREATEST_SURPRISE)
    for back in range(2, games.lengths.max() + 1):
        plies = ends[games.lengths >= back] - back
        corrections[plies] -= _FORESIGHT * corrections[plies + 1]
    return np.asarray(np.clip(expected + corrections, 0, 1))


def _are_on_the_board(layout: Layout) -> NDArray[np.uint8]:
    inputs = np.arange(layout.input_count)
    are_squares = (inputs < layout.first_tally(0)) & (inputs % layout.span < layout.squares)
    return np.asarray(are_squares, np.uint8)


def _wings(layout: Layout, king: str) -> NDArray[np.uint8]:
    """By input. A king on the middle file decides nothing."""
    wings = np.full(layout.input_count, _UNDECIDED, np.uint8)
    is_central = 2 * (np.arange(layout.squares) % layout.files) + 1 == layout.files
    by_square = np.where(is_central, _UNDECIDED, np.where(layout.mirrors, _RIGHT, _LEFT))
    wings[layout.first_input(king) :][: layout.squares] = by_square
    return wings
