"""The bot in its seat. It thinks on a copy, outside the game's lock, on a few threads."""

from __future__ import annotations

import logging
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from kingsafe.bot.draws import takes_a_draw
from kingsafe.bot.engine import BotEngine
from kingsafe.bot.timing import Allowance
from kingsafe.errors import StoreError
from kingsafe.kernel.core import Board
from kingsafe.rules.color import Color
from kingsafe.service.referee import Referee
from kingsafe.service.state import GameState

_TABLE_MEGABYTES = 4


class Bots:
    def __init__(self, referee: Referee, threads: int) -> None:
        self._referee = referee
        self._pool = ThreadPoolExecutor(threads, "kingsafe-bot")
        self._summoned: dict[str, bool] = {}  # by game: whether there is more to do
        self._queues: dict[str, deque[str]] = {}  # by opponent, who are taken in turn
        self._engines: set[BotEngine] = set()
        self._lock = threading.Lock()

    def summon(self, game_id: str) -> None:
        with self._lock, suppress(RuntimeError):  # which means that it is shutting down
            if game_id not in self._summoned:
                self._pool.submit(self._attend)
                self._queues.setdefault(self._opponent_in(game_id), deque()).append(game_id)
            self._summoned[game_id] = True

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for engine in list(self._engines):
            engine.stop()
        self._pool.shutdown()

    def _opponent_in(self, game_id: str) -> str:
        terms = self._referee.known_terms(game_id)
        return "" if terms is None else (terms.black if terms.white_bot else terms.white).name

    def _attend(self) -> None:
        with self._lock:
            opponent = next(iter(self._queues))
            queue = self._queues.pop(opponent)
            game_id = queue.popleft()
            if queue:
                self._queues[opponent] = queue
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
        board, engine, allowed = task
        self._engines.add(engine)
        try:
            found = engine._conclude_on(board, allowed)
        finally:
            self._engines.discard(engine)

        def play(state: GameState) -> None:
            game = state.game
            if game.outcome is None and game.history == board.move_stack and not takes_a_draw(game):
                game.play(found.move)

        self._referee.perform(game_id, play)


def _answer_and_look(state: GameState) -> tuple[Board, BotEngine, Allowance | None] | None:
    """Grant any takeback. Then, if a bot is to move, the position, an engine and its time."""
    game = state.game
    for color in Color:
        if state.terms.bot_level(color) and state.accept_takeback(color):
            break
    level = state.terms.bot_level(game.current)
    if level is None or game.outcome is not None:
        return None
    engine = BotEngine(level=level, table_megabytes=_TABLE_MEGABYTES)
    return game.board.copy(), engine, engine._allowance(game)
