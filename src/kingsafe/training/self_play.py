"""Quick games of the bot against itself, on several threads."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import Searcher
from kingsafe.bot.weights import load_weights
from kingsafe.kernel.core import Board
from kingsafe.players.limits import MAX_NODES
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant
from kingsafe.threads import ThreadPool
from kingsafe.training.games import Games

_RANDOM_PLIES = 2, 12
_SECONDS_BETWEEN_SAVES = 30


class SelfPlayer:
    """It plays on one thread, and has the GIL only between games."""

    def __init__(self, variant: Variant, network: Network, nodes: int) -> None:
        load_weights()
        self._variant, self._layers, self._nodes = variant, network.layers, nodes
        self._rng, self._searcher = random.Random(), Searcher(1)
        self.is_stopped = False

    def play(self, seconds: float) -> Games:
        """The last game is cut short when the time is up."""
        games, searcher, deadline = [], self._searcher, time.monotonic() + seconds
        while time.monotonic() < deadline and not self.is_stopped:
            board = random_opening(self._variant, self._rng)
            searcher.begin(board, None, self._layers, True)
            searcher.limit(MAX_NODES, deadline)
            game = searcher.play_out(self._nodes)
            if game[1]:
                games.append((board.turn is Color.BLACK, *game))
        return Games.packed(games)

    def stop(self) -> None:
        """From another thread, which must call it until `play` has returned."""
        self.is_stopped = True
        self._searcher.limit(0, 0.0)


def random_opening(variant: Variant, rng: random.Random) -> Board:
    """Random moves, short of any that ends the game."""
    board = Board(variant=variant)
    for _ in range(rng.randint(*_RANDOM_PLIES)):
        board.push(rng.choice(board.legal_moves()))
        if board.is_game_over():
            board.pop()
            break
    return board


@contextmanager
def self_playing(
    variant: Variant,
    network: Network,
    nodes: int,
    jobs: int,
    save: Callable[[Games], object],
) -> Iterator[Callable[[], None]]:
    """Threads play while the block runs, and `save` their games now and then, and at its end.

    It gives a function that raises a thread's error, such as that the disk is full.
    """
    players = [SelfPlayer(variant, network, nodes) for _ in range(jobs)]
    errors: list[Exception] = []

    def keep_playing(player: SelfPlayer) -> None:
        try:
            while not player.is_stopped:
                save(player.play(_SECONDS_BETWEEN_SAVES))
        except Exception as error:
            errors.append(error)

    def check() -> None:
        if errors:
            raise errors[0]

    def stop() -> None:
        for player in players:
            player.stop()

    pool = ThreadPool(jobs, "self-play")
    try:
        for player in players:
            pool.submit(keep_playing, player)
        yield check
    finally:
        pool.break_off(stop)
    check()
