"""How well the bot plays. These take many minutes, and use every core."""

import argparse
import csv
import os
import shlex
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice

from benchmarks.games import corpus
from benchmarks.matches import KINGSAFE_UCI, book, bot, match, sequential_test, uci_engine
from benchmarks.perft import find_engine
from benchmarks.variants import VARIANTS as LICHESS_VARIANTS
from kingsafe import Board, BotEngine, Move, Variant, epd
from kingsafe.bot.levels import LEVELS
from kingsafe.bot.networks import shipped_network
from kingsafe.bot.searcher import TECHNIQUES
from kingsafe.threads import core_count

Rows = Iterator[tuple[str, str, str]]
MOST_PUZZLES = 1000
SECONDS, PAIRS = 0.05, 100
ADJUDICATION = {"max_plies": 400, "resign": (800, 3), "draw": (10, 8, 40)}
AGAINST_FAIRY = {"capablanca": 50, "crazyhouse": 65, "threecheck": 65, "xiangqi": 40, "shogi": 40}
WITH_NETWORKS = ["chess", "capablanca", *LICHESS_VARIANTS, "xiangqi", "shogi"]


def engines(options: argparse.Namespace) -> Rows:
    """Each at full strength."""
    rivals = [
        ("Stockfish without its network", "stockfish", {"Use NNUE": False}, "chess", 40),
        ("Ethereal", "ethereal-chess", {}, "chess", 75),
        *[("Fairy-Stockfish", "fairy-stockfish", {}, *each) for each in AGAINST_FAIRY.items()],
    ]
    for title, program, settings, variant, target in rivals:
        if options.only in (label := f"{variant} against {title}"):
            rival = uci_engine(find_engine(program), **settings)
            yield label, timed(KINGSAFE_UCI, rival, variant, options), f"{target}%"


def release(options: argparse.Namespace) -> Rows:
    if not options.release:
        raise SystemExit("This trial needs --release, with the command of a released kingsafe-uci.")
    rival = uci_engine(*shlex.split(options.release), **{"Move Overhead": 0})
    yield "chess against the release", timed(KINGSAFE_UCI, rival, "chess", options), "+150 Elo"


def threads(options: argparse.Namespace) -> Rows:
    jobs = max(1, core_count() // 2)
    score = timed(bot(threads=2), bot(), "chess", options, jobs=jobs)
    yield "Two threads against one", score, "+40 Elo"


def trained(options: argparse.Namespace) -> Rows:
    """For the files that `kingsafe train` has written here."""
    for name in Variant.names():
        if options.only in name and os.path.exists(path := f"{name}.ksnet"):
            score = timed(bot(network=path), bot(network=False), name, options)
            yield f"{path} against the untrained bot", score, "+100 Elo"


def timed(
    ours: object, theirs: object, variant: str, options: argparse.Namespace, **more: int
) -> str:
    starts = book() if variant == "chess" else None
    settings = {"seconds": SECONDS, "variant": variant, "starts": starts, **ADJUDICATION}
    return match(ours, theirs, options.pairs or PAIRS, **settings, **more)


def networks(options: argparse.Namespace) -> Rows:
    for name in WITH_NETWORKS:
        if options.only in name and shipped_network(Variant.named(name)):
            score = sequential_test(bot(), bot(network=False), variant=name, seconds=0.01)
            yield f"{name} with its network against without, 0.01 s", score, "passes"


def techniques(options: argparse.Namespace) -> Rows:
    """A limit in seconds, though never reached, lets the bot remember its earlier searches."""
    limits = {"nodes": options.nodes, "seconds": 10, "table_megabytes": 2}
    for name, (flag, variant) in TECHNIQUES.items():
        if options.only in name:
            score = sequential_test(bot(**limits), bot(without=flag, **limits), variant=variant)
            yield f"{name}, in {variant} at {options.nodes:,} nodes", score, "passes"


def solves(seconds: float, board: Board, answers: list[Move]) -> bool:
    move = BotEngine(seconds=seconds).choose_move(board)
    board.push(move)
    return move in answers or board.is_checkmate()


def solved(seconds: float, problems: list[tuple[Board, list[Move]]]) -> str:
    with ProcessPoolExecutor(core_count()) as pool:
        count = sum(pool.map(partial(solves, seconds), *zip(*problems, strict=True)))
    return f"{count} of {len(problems)}"


def tactics(_: argparse.Namespace) -> Rows:
    suite = epd.read(corpus() / "bot" / "wacnew.epd")
    problems = [(board, operations["bm"]) for board, operations in suite]
    yield "Win At Chess, 1 s each", solved(1, problems), "285"


def puzzles(_: argparse.Namespace) -> Rows:
    """A Lichess puzzle starts one move before the one that is to be found."""
    path, problems = corpus() / "bot" / "puzzles.csv", []
    if not path.exists():
        yield "Lichess puzzles", "no bot/puzzles.csv in the test data", "95%"
        return
    with path.open(newline="") as file:
        for row in islice(csv.DictReader(file), MOST_PUZZLES):
            board, (blunder, answer, *_) = Board(row["FEN"]), row["Moves"].split()
            board.push_uci(blunder)
            problems.append((board, [board.parse_uci(answer)]))
    yield "Lichess puzzles, first move, 0.2 s each", solved(0.2, problems), "95%"


def levels(options: argparse.Namespace) -> Rows:
    for level in list(LEVELS)[1:]:
        pairs = options.pairs or (50 if level < len(LEVELS) else 15)
        score = match(bot(level=level), bot(level=level - 1), pairs, starts=book())
        yield f"Level {level} against level {level - 1}", score, "65%"


TRIALS = {
    trial.__name__: trial
    for trial in (
        engines,
        release,
        threads,
        trained,
        networks,
        techniques,
        tactics,
        puzzles,
        levels,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("trials", nargs="+", choices=TRIALS)
    parser.add_argument("--release", metavar="COMMAND", help="that runs a released bot by UCI")
    parser.add_argument("--pairs", type=int, help="of games in each match")
    parser.add_argument("--nodes", type=int, default=3000, help="a move, for techniques")
    parser.add_argument("--only", default="", help="part of the name of one row")
    chosen = parser.parse_args()
    print("| Trial | Result | Target |\n|---|---|---|")
    for name in chosen.trials:
        for row in TRIALS[name](chosen):
            print(f"| {' | '.join(row)} |", flush=True)
