"""Gymnasium's vector environment, in which one agent plays both sides of many games."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from kingsafe.data.boards import MAX_BOARDS, MAX_THREADS
from kingsafe.data.episodes import Episodes
from kingsafe.envs.rendering import FRAMES_A_SECOND, RENDER_MODES, rendered
from kingsafe.envs.setting import Observation, Setting
from kingsafe.errors import ChessError, quoted, whole_number
from kingsafe.kernel.core import Board

Array = NDArray[Any]


class SelfPlayEnv(VectorEnv[Observation, Any, Array]):
    """A game that has ended starts again at the next step, which ignores its action."""

    def __init__(self, setting: Setting, n: SupportsIndex, threads: SupportsIndex) -> None:
        self.num_envs = whole_number("n", n, 1, MAX_BOARDS)
        self.metadata = {
            "render_modes": [*RENDER_MODES],
            "render_fps": FRAMES_A_SECOND,
            "autoreset_mode": AutoresetMode.NEXT_STEP,
        }
        self.render_mode = setting.render_mode
        self.single_observation_space = setting.observation_space()
        self.single_action_space = setting.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._setting, self._threads = setting, whole_number("threads", threads, 1, MAX_THREADS)
        self._games: Episodes | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Each row draws one of the starts, and keeps it until the next reset."""
        if options:
            raise ChessError(f"This reset takes no options, but was given {quoted(options)}.")
        super().reset(seed=seed)
        setting = self._setting
        drawn = self.np_random.integers(len(setting.starts), size=self.num_envs)
        self._games = Episodes.of(
            [setting.starts[number] for number in drawn],
            encoding=setting.encoding,
            max_plies=setting.max_plies,
            threads=self._threads,
            claim_draws=setting.claim_draws,
        )
        return self._observation(self._games), self._info(self._games.turn)

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        games = self._current()
        step = games.step_or_forfeit(actions)
        observation, info = self._observation(games), self._info(step.turn)
        # Any action will do there, and a policy cannot draw one from an empty mask.
        observation["action_mask"][step.terminated] = 1
        if step.illegal.any():
            info |= {"illegal_action": step.illegal, "_illegal_action": step.illegal.copy()}
        return observation, step.rewards, step.terminated, step.truncated, info

    def random_actions(self) -> NDArray[np.int32]:
        """A legal action for each game, all equally likely, by the seed of `reset`."""
        return np.maximum(self._current().random_actions(self.np_random), 0)

    def board(self, i: SupportsIndex) -> Board:
        """A new Board with game `i` as the last observation shows it, and its history."""
        games = self._current()
        return games.final(i) or games.board(i)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        frames = [rendered(self.board(row), self.render_mode) for row in range(self.num_envs)]
        return None if self.render_mode == "human" else tuple(frames)

    def _current(self) -> Episodes:
        if self._games is None:
            raise ResetNeeded("Call reset() first.")
        return self._games

    def _observation(self, games: Episodes) -> Observation:
        if self.render_mode == "human":
            self.render()
        return {"observation": games.planes(), "action_mask": games.masks().view(np.int8)}

    def _info(self, turn: Array) -> dict[str, Any]:
        return {"turn": turn, "_turn": np.ones(self.num_envs, np.bool_)}
