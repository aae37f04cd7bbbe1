"""One game, played by moves' indexes."""

from __future__ import annotations

from typing import Any

import numpy as np

from kingsafe.data.filler import fill_mask, planes
from kingsafe.data.indexing import move_at, move_for
from kingsafe.data.numbering import numbering_of
from kingsafe.envs.setting import Observation, Setting
from kingsafe.errors import ChessError, whole_number
from kingsafe.kernel.core import Board, Move
from kingsafe.rules.color import Color


class Episode:
    """It ends as a game in `Boards` does, or with an illegal action, which is not played."""

    def __init__(self, setting: Setting, board: Board) -> None:
        self.board, self._setting, self._plies = board, setting, 0
        self.is_terminated = self.is_truncated = False
        self.rewards = dict.fromkeys(Color, 0.0)
        self.info: dict[str, Any] = {}
        self._numbering = numbering_of(board.variant, setting.encoding)
        self._mask = np.empty(self._numbering.size, np.int8)
        fill_mask(board, self._mask.view(np.bool_), 0, self._numbering)

    @property
    def is_over(self) -> bool:
        return self.is_terminated or self.is_truncated

    def observation(self, *, may_act: bool = True) -> Observation:
        """New arrays. A truncated game keeps its mask, for the value of what would follow."""
        has_moves = may_act and not self.is_terminated
        return {
            "observation": planes(self.board, encoding=self._setting.encoding),
            "action_mask": self._mask.copy() if has_moves else np.zeros_like(self._mask),
        }

    def act(self, action: object) -> bool:
        """Return whether it was legal. One that is not even in the action space raises."""
        index = whole_number("An action", action, 0, len(self._mask) - 1)
        if not self._mask[index]:
            self.is_terminated, self.rewards[self.board.turn] = True, -1.0
            self.info = {"illegal_action": True, "reason": self._refusal(index)}
            return False
        self.play(move_for(index, self.board.variant, self._numbering, self.board))
        return True

    def play(self, move: Move) -> None:
        """Make a legal move."""
        board, setting = self.board, self._setting
        board.push(move)
        self._plies += 1
        fill_mask(board, self._mask.view(np.bool_), 0, self._numbering)
        outcome = board.outcome(setting.claim_draws)
        self.is_terminated = outcome is not None or not board.legal_move_count()
        self.is_truncated = not self.is_terminated and self._plies == setting.max_plies
        if outcome is not None:
            self.info = {"result": outcome.result(), "reason": f"{outcome}."}
            if outcome.winner is not None:
                self.rewards = {outcome.winner: 1.0, outcome.winner.opponent: -1.0}

    def _refusal(self, index: int) -> str:
        try:
            move = move_at(index, encoding=self._setting.encoding, board=self.board)
        except ChessError as error:
            return str(error)
        why = self.board.explain(move) or "That move has another index here."
        return f"Action {index} is {move}. {why}"
