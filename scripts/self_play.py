"""Let the bot play itself from random openings, and save the games with its evaluations."""

import argparse
import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from kingsafe import Board, BotEngine, Color, SetupFactory, pgn

DECIDED, LONGEST_GAME, GAMES_A_TASK = 1000, 300, 25
CHESS960_SHARE = 0.1


def random_opening(rng: random.Random) -> Board:
    is_shuffled = rng.random() < CHESS960_SHARE
    board = SetupFactory.chess960(rng.randrange(960)) if is_shuffled else Board()
    for _ in range(rng.randint(4, 9)):
        if moves := board.legal_moves():
            board.push(rng.choice(moves))
    return Board(board.fen(), variant=board.variant)


def play(bot: BotEngine, board: Board) -> pgn.Record:
    """A game is given up once it is decided, and drawn once it goes nowhere."""
    leads, result = [], "1/2-1/2"
    while len(leads) < LONGEST_GAME and not board.is_game_over():
        if board.repetitions() > 1 or board.halfmove_clock > 40:
            break
        found = bot.analyse(board)
        leads.append(found.score if board.turn is Color.WHITE else -found.score)
        board.push(found.move)
        if abs(found.score) >= DECIDED:
            result = "1-0" if leads[-1] > 0 else "0-1"
            break
    record = pgn.Record.from_board(board)
    record.tags["Result"] = result
    # A comment judges the position after its move, which is what the next search did.
    for node, lead in zip(record.root.mainline(), leads[1:], strict=False):
        node.evaluation = pgn.Evaluation(lead / 100)
    return record


def play_some(nodes: int, seed: int, games: int) -> str:
    rng, bot = random.Random(seed), BotEngine(nodes=nodes, table_megabytes=1)
    return "".join(f"{play(bot, random_opening(rng))}\n" for _ in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", metavar="PGN", help="a file that does not exist yet")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--nodes", type=int, default=2500, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    sizes = [min(GAMES_A_TASK, left) for left in range(options.games, 0, -GAMES_A_TASK)]
    seeds = [rng.getrandbits(64) for _ in sizes]
    with (
        open(options.output, "x", encoding="utf-8") as file,
        ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool,
    ):
        for games in pool.map(partial(play_some, options.nodes), seeds, sizes):
            print(games, end="", file=file, flush=True)


if __name__ == "__main__":
    main()
