"""The bot in its seat. It thinks on a copy, outside the game's lock, on a few threads."""

from __future__ import annotations

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from kingsafe.bot.engine import BotEngine
from kingsafe.bot.timing import allowance
from kingsafe.errors import StoreError
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.service.referee import Referee
from kingsafe.service.state import GameState

_TABLE_MEGABYTES = 4
_SECONDS = (0.002, 5.0)  # the least and the most for a move


class Bots:
    def __init__(self, referee: Referee, threads: int) -> None:
        self._referee = referee
        self._pool = ThreadPoolExecutor(threads, "kingsafe-bot")
        self._summoned: dict[str, bool] = {}  # by game: whether there is more to do
        self._engines: set[BotEngine] = set()
        self._lock = threading.Lock()

    def summon(self, game_id: str) -> None:
        with self._lock, suppress(RuntimeError):  # which means that it is shutting down
            if game_id not in self._summoned:
                self._pool.submit(self._attend, game_id)
            self._summoned[game_id] = True

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for engine in list(self._engines):
            engine.stop()
        self._pool.shutdown()

    def _attend(self, game_id: str) -> None:
        with self._lock:
            self._summoned[game_id] = False
        try:
            self._move(game_id)
        except StoreError:
            pass  # the game's alarm summons it again
        except Exception:
            logging.getLogger("kingsafe").exception("The bot failed in the game %s", game_id)
        with self._lock:
            is_wanted_again = self._summoned.pop(game_id)
        if is_wanted_again:
            self.summon(game_id)

    def _move(self, game_id: str) -> None:
        task = self._referee.perform(game_id, _answer_and_look)
        if task is None:
            return
        board, engine = task
        self._engines.add(engine)
        try:
            found = engine._conclude_on(board)
        finally:
            self._engines.discard(engine)

        def play(state: GameState) -> None:
            game = state.game
            if game.outcome is None and game.history == board.move_stack:
                takes_draw = found.score < 0 and (
                    game.claim_draw() or game.accept_draw(game.current)
                )
                if not takes_draw:
                    game.play(found.move)

        self._referee.perform(game_id, play)


def _answer_and_look(state: GameState) -> tuple[Board, BotEngine] | None:
    """Grant any takeback. Then, if a bot is to move, the position and an engine for it."""
    game = state.game
    for color in Color:
        if state.terms.bot_level(color) and state.accept_takeback(color):
            break
    level = state.terms.bot_level(game.current)
    if level is None or game.outcome is not None:
        return None
    least, seconds = _SECONDS
    if game.clock is not None:
        bonus = game.clock.control(game.current).stages[0].bonus
        seconds = max(
            least, min(seconds, allowance(game.clock.remaining(game.current), bonus).usual)
        )
    return game.board.copy(), BotEngine(
        level=level, seconds=seconds, table_megabytes=_TABLE_MEGABYTES
    )
