"""What the environments share: their arguments, starts and spaces."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kingsafe.data.boards import Boards
from kingsafe.data.filler import planes
from kingsafe.data.indexing import move_index_count
from kingsafe.data.numbering import ALPHAZERO
from kingsafe.envs.rendering import RENDER_MODES
from kingsafe.errors import ChessError, quoted, whole_number
from kingsafe.kernel.core import Board
from kingsafe.play.setup import SetupFactory
from kingsafe.rules.variant import Variant, as_variant

Observation = dict[str, NDArray[Any]]

_PLY_PLANE, _PROGRESS_PLANE = 113, 118  # AlphaZero's two that can pass 1
_FLAG_PLANES = 3  # in the basic encoding, after the pieces; the rest hold counts


class Setting:
    """An environment's arguments, checked."""

    def __init__(
        self,
        variant: Variant | str | None,
        encoding: str,
        max_plies: SupportsIndex | None,
        claim_draws: bool,
        starts: Iterable[Board | str] | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            modes = ", ".join(RENDER_MODES)
            raise ChessError(f"render_mode is None or one of {modes}, not {quoted(render_mode)}.")
        self.max_plies = None if max_plies is None else whole_number("max_plies", max_plies, 1)
        self.encoding, self.claim_draws, self.render_mode = encoding, bool(claim_draws), render_mode
        if starts is None:
            starts = _usual_starts(as_variant("chess" if variant is None else variant))
        checked = Boards.of(starts, variant=variant, encoding=encoding, claim_draws=claim_draws)
        self.starts = [checked.board(row) for row in range(len(checked))]
        self.variant = checked.variant
        self.action_count = move_index_count(self.variant, encoding=encoding)

    def arguments(self) -> dict[str, Any]:
        """Those that would make it again."""
        names = ("variant", "encoding", "max_plies", "claim_draws", "starts", "render_mode")
        return {name: getattr(self, name) for name in names}

    def start(self, rng: np.random.Generator, fen: Board | str | None) -> Board:
        """A new Board for a game: the one that `reset` was given, or one of the starts."""
        if fen is not None:
            return Boards.of([fen], variant=self.variant, claim_draws=self.claim_draws).board(0)
        return self.starts[rng.integers(len(self.starts))].copy()

    def action_space(self) -> spaces.Discrete[np.int64]:
        """A new one, since each has its own seed."""
        return spaces.Discrete(self.action_count)

    def observation_space(self) -> spaces.Space[Any]:
        """Each plane has its own bound, or libraries would take the bytes for a picture's."""
        high = np.ones_like(planes(self.starts[0], encoding=self.encoding))
        if self.encoding == ALPHAZERO:
            high[[_PLY_PLANE, _PROGRESS_PLANE]] = np.finfo(np.float32).max
        else:
            high[2 * len(self.variant.kinds) + _FLAG_PLANES :] = np.iinfo(np.uint8).max
        return spaces.Dict(
            observation=spaces.Box(np.zeros_like(high), high, dtype=high.dtype.type),
            action_mask=spaces.Box(0, 1, (self.action_count,), np.int8),
        )


def _usual_starts(variant: Variant) -> list[Board]:
    if variant == Variant.named("chess960"):
        return [SetupFactory.chess960(number) for number in range(960)]
    return [Board(variant=variant)]
