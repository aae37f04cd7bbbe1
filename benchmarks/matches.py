"""Matches on paired openings, with Kingsafe's Game as the referee."""

import math
import os
import random
import sys
import zipfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean, stdev
from typing import Any

import chess
import chess.engine

from benchmarks.games import corpus
from kingsafe import Board, BotEngine, Color, DrawRules, Game, Move, Player, pgn

Chooser = Callable[[Game], Move | str]


@dataclass(frozen=True)
class Bot:
    """A BotEngine with these arguments, in the referee's process."""

    arguments: dict[str, Any]
    without: int = 0

    def seat(self, _: ExitStack, seed: int) -> Chooser:
        bot = BotEngine(seed=seed, **self.arguments)
        bot._without = self.without
        return bot.choose_move


@dataclass(frozen=True)
class Engine:
    """A UCI engine in a process of its own. It needs a clock."""

    command: list[str]
    options: dict[str, Any] = field(default_factory=dict)

    def seat(self, stack: ExitStack, _: int) -> Chooser:
        engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(self.command))
        engine.configure({"Threads": 1, "Hash": 16, **self.options})
        engine.ping()
        board = chess.Board()

        def choose(game: Game) -> str:
            for move in game.history[len(board.move_stack) :]:
                board.push_uci(move.uci())
            white, black = (game.clock.remaining(color) for color in Color)
            bonus = game.clock.control().stages[0].increment
            limit = chess.engine.Limit(
                white_clock=white, black_clock=black, white_inc=bonus, black_inc=bonus
            )
            return engine.play(board, limit).move.uci()

        return choose


KINGSAFE_UCI = Engine([sys.executable, "-m", "kingsafe", "uci"])


def book_openings(count: int) -> list[Board]:
    with zipfile.ZipFile(corpus() / "bot" / "8moves_v3.pgn.zip").open("8moves_v3.pgn") as file:
        return [record.end() for record in random.Random(1).sample(list(pgn.read(file)), count)]


def random_openings(variant: str, count: int) -> list[Board]:
    rng, boards = random.Random(1), [Board(variant=variant) for _ in range(count)]
    for board in boards * 2:
        board.push(rng.choice(sorted(board.legal_moves(), key=Move.uci)))
    return boards


def play_pair(
    ours: Bot | Engine, theirs: Bot | Engine, clock: str | None, seed: int, opening: Board
) -> list[tuple[float, bool]]:
    """Our score with each colour, and whether our flag fell. An illegal move raises."""
    results = []
    for color in Color:
        with ExitStack() as stack:
            choose = {color: ours.seat(stack, seed), color.opponent: theirs.seat(stack, ~seed)}
            players = (Player(str(side), side) for side in Color)
            game = Game(*players, board=opening.copy(), clock=clock, rules=DrawRules.ONLINE)
            while game.outcome is None:
                move = choose[game.current](game)
                if not game.check_flag():
                    game.play(move)
        score = {color: 1.0, None: 0.5}.get(game.outcome.winner, 0.0)
        results.append((score, game.check_flag() and game.current is color))
    return results


def match(
    ours: Bot | Engine, theirs: Bot | Engine, openings: list[Board], clock: str | None = None
) -> str:
    """One game at a time on each core. The error is a 95% interval, from the pairs' spread."""
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        play = partial(play_pair, ours, theirs, clock)
        pairs = list(pool.map(play, range(len(openings)), openings))
    means = [fmean(score for score, _ in pair) for pair in pairs]
    error = 1.96 * stdev(means) / math.sqrt(len(means))
    tally = Counter(score for pair in pairs for score, _ in pair)
    flags = f", {sum(flag for pair in pairs for _, flag in pair)} lost on time" if clock else ""
    return f"{fmean(means):.1%} ± {error:.1%} (+{tally[1]} ={tally[0.5]} -{tally[0]}{flags})"
