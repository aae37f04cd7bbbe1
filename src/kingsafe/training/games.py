"""Games that the bot has played against itself, packed into arrays."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kingsafe.bot.layout import Layout
from kingsafe.errors import NetworkError
from kingsafe.replacing import replacement

_FORMAT = 1
_TYPES = np.int16, np.int8, np.float32, np.int16, np.int16, np.int16, np.int16


class Games(NamedTuple):
    """Scores and points are for the side to move. Only quiet positions have inputs."""

    lengths: NDArray[np.int16]
    """By game, as are the next two."""
    first_turns: NDArray[np.int8]
    points: NDArray[np.float32]
    """After the last move; NaN if the game was given up unfinished."""
    scores: NDArray[np.int16]
    """By ply, as are the next two."""
    written: NDArray[np.int16]
    counts: NDArray[np.int16]
    inputs: NDArray[np.int16]

    @staticmethod
    def packed(games: Sequence[tuple[int, float | None, bytes, bytes, bytes, bytes]]) -> Games:
        """From each game's first turn, and what `Searcher.play_out` gave for it."""
        turns, points, *arrays = zip(*games, strict=True) if games else [()] * 6
        return Games(
            np.array([len(scores) // 2 for scores in arrays[0]], np.int16),
            np.array(turns, np.int8),
            np.array(points, np.float32),
            *(np.frombuffer(b"".join(parts), np.int16) for parts in arrays),
        )

    @staticmethod
    def load(path: Path, layout: Layout) -> Games:
        stored = io.BytesIO(path.read_bytes())
        try:
            with np.load(stored) as arrays:
                if arrays["format"] > _FORMAT:
                    raise NetworkError(f"{path} needs a later Kingsafe.")
                games = Games(*(arrays[name] for name in Games._fields))
            if games._is_sound(layout):
                return games
        except (NetworkError, MemoryError):
            raise
        except Exception:  # NumPy and zipfile raise many kinds for a changed bit
            pass
        raise NetworkError(f"{path} is damaged. Delete it, and train again.")

    def _is_sound(self, layout: Layout) -> bool:
        return bool(
            [(each.dtype, each.ndim) for each in self] == [(np.dtype(kind), 1) for kind in _TYPES]
            and len(self.lengths) == len(self.first_turns) == len(self.points)
            and self.lengths.sum() == len(self.scores) == len(self.written) == len(self.counts)
            and self.counts.sum() == len(self.inputs)
            and min(self.counts.min(), self.lengths.min() - 1) >= 0
            and 0 <= self.inputs.min() <= self.inputs.max() < layout.input_count
        )

    def save(self, path: Path) -> None:
        with replacement(path) as file:
            np.savez(file, format=_FORMAT, **self._asdict())
