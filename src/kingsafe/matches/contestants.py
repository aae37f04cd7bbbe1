"""Players as a referee sees them: each says what it plays, and how long that took it."""

from __future__ import annotations

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from kingsafe.bot.engine import BotEngine, settings_of
from kingsafe.engines.engine import Engine, pid_of, seconds_searched
from kingsafe.kernel.core import Board, Move
from kingsafe.play.game import Game
from kingsafe.players.limits import Limits, own_limits
from kingsafe.players.player import AnyPlayer, CheckedPlayer, PlayerError, raised_by
from kingsafe.players.timing import time_left

_TRIAL = Limits(depth=1, seconds=0.1)


class Contestant(ABC):
    """Its calls raise EngineError or PlayerError if the player fails."""

    name: str
    asks: Collection[str] = ("seconds", "depth", "nodes")
    """The limits that it takes, among other things."""
    gives_scores = True
    shares_python = False
    """Whether it thinks in this interpreter, and so waits while other games use that."""
    seconds = 0.0
    """Its own time for the latest move, even if that failed."""

    @property
    def pid(self) -> int | None:
        """Its process, if it has one of its own."""
        return None

    @property
    @abstractmethod
    def score(self) -> float | None:
        """Its advantage when it chose its latest move, in hundredths of a pawn."""

    @abstractmethod
    def new_game(self, seed: int) -> None:
        """Make its play independent of the games that it has had."""

    @abstractmethod
    def move(self, game: Game, limits: Limits) -> Move:
        """A legal move."""

    def try_out(self, board: Board) -> None:  # noqa: B027
        """Get ready for a variant. One that cannot play it at all raises."""

    def close(self) -> None:  # noqa: B027
        """Break off any search, and end what the match has started. Any thread may call it."""


def contestant_for(player: AnyPlayer, name: str | None = None, *, owned: bool) -> Contestant:
    """An engine that is `owned` ends with the match. One with its own `choose_move` is a player."""
    choose = getattr(type(player), "choose_move", None)
    if isinstance(player, Engine) and choose is Engine.choose_move:
        return _UciEngine(player, owned)
    if isinstance(player, BotEngine) and choose is BotEngine.choose_move:
        return _Bot(CheckedPlayer(player, name), owned)
    return _PythonPlayer(CheckedPlayer(player, name), owned)


class _UciEngine(Contestant):
    def __init__(self, engine: Engine, owned: bool) -> None:
        self._engine, self._owned, self.name = engine, owned, engine.name

    @property
    def pid(self) -> int:
        return pid_of(self._engine)

    @property
    def score(self) -> float | None:
        return self._engine.last_score

    def new_game(self, seed: int) -> None:
        self._engine.new_game()

    def move(self, game: Game, limits: Limits) -> Move:
        try:
            return self._engine.choose_move(game, **asdict(limits))
        finally:
            self.seconds = seconds_searched(self._engine)

    def try_out(self, board: Board) -> None:
        self._engine.choose_move(board, **asdict(_TRIAL))

    def close(self) -> None:
        if self._owned:
            self._engine.close()
        else:
            self._engine.stop()  # it may be pondering


class _PythonPlayer(Contestant):
    def __init__(self, checked: CheckedPlayer, owned: bool) -> None:
        self._checked, self._owned = checked, owned
        self.name, self.asks = checked.name, checked.asks
        self._player: Any = checked.player
        self.gives_scores, self.shares_python = hasattr(self._player, "last_score"), True

    @property
    def score(self) -> float | None:
        score = getattr(self._player, "last_score", None)
        try:
            return None if score is None else float(score)
        except (TypeError, ValueError):
            raise PlayerError(f"The last_score of {self.name} is not a number.") from None

    def new_game(self, seed: int) -> None:
        self._checked.new_game(seed)

    def move(self, game: Game, limits: Limits) -> Move:
        clock = game.clock
        if clock is None:
            return self._checked.move(game.board, limits)
        left, began = time_left(clock, game.current), time.perf_counter()
        try:
            return self._checked.move(game.board, limits, left)
        finally:
            self.seconds = time.perf_counter() - began

    def close(self) -> None:
        if self._owned and isinstance(self._player, Engine):
            self._player.close()
        elif isinstance(self._player, BotEngine):
            self._player.stop()


class _Bot(_PythonPlayer):
    """It is given the Game, so that it shares out its time as it sees fit."""

    def __init__(self, checked: CheckedPlayer, owned: bool) -> None:
        super().__init__(checked, owned)
        self.shares_python = settings_of(self._player).evaluate is not None

    def move(self, game: Game, limits: Limits) -> Move:
        if game.clock is not None:  # with no limit in seconds, it would not look at the clock
            limits = limits or own_limits(self._player)
            limits = replace(limits, seconds=limits.seconds or math.inf)
        return self._search(game, asdict(limits))

    def try_out(self, board: Board) -> None:
        if network := settings_of(self._player).network:
            network.check(board.variant)
        with suppress(PlayerError):  # a user's evaluation forfeits games instead
            self._search(board, asdict(_TRIAL))  # it works out the values of new pieces

    def _search(self, subject: Game | Board, limits: dict[str, Any]) -> Move:
        began = time.perf_counter()
        try:
            move: Move = self._player.choose_move(subject, **limits)
        except (Exception, SystemExit) as error:
            raise raised_by(self.name, error) from error
        finally:
            self.seconds = time.perf_counter() - began
        return move
