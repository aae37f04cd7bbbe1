"""Fit the weights of the bot's evaluation to games, and write them to weights.json.

Each round the bot plays itself from random openings. The weights are then fitted so that the
evaluation of the quiet positions predicts a blend of each game's result and the search's score.
With PGN files, it fits once, to the results of those games.
"""

import argparse
import json
import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

from kingsafe import Board, BotEngine, Color, Move, SetupFactory, pgn
from kingsafe.bot.deepening import WEIGHTS_FILE
from kingsafe.bot.searcher import count_terms, set_weights, term_groups

GROUPS = term_groups()
TERMS = max(group.stop for group in GROUPS.values())
LEAD_FOR_ODDS_OF_E = 190  # fixes the unit: this lead scores 73%
RESULT_SHARE = 0.25  # all the positions of a game share its result, which makes it a noisy guide
DECIDED, LONGEST_GAME, GAMES_A_TASK = 1200, 300, 25
SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


class Samples(NamedTuple):
    counts: np.ndarray  # by position and term
    shares: np.ndarray  # by position: of the middlegame weights and of the endgame ones
    targets: np.ndarray  # White's expected score


def expected_score(lead: np.ndarray | float) -> np.ndarray:
    return 1 / (1 + np.exp(np.clip(-lead / LEAD_FOR_ODDS_OF_E, -30, 30)))


def plain_weights() -> np.ndarray:
    """The textbook values of the pieces, and a liking for moves: [early or late, term]."""
    weights = np.zeros((2, TERMS))
    weights[:, GROUPS["material"]] = [100, 300, 300, 500, 900]
    for name, group in GROUPS.items():
        if name.endswith("mobility"):
            weights[:, group] = 3 * (np.arange(len(group)) - len(group) / 2)
    return weights


def stored_weights() -> np.ndarray:
    groups = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.hstack([[groups[name]["early"], groups[name]["late"]] for name in GROUPS]).astype(
        float
    )


def store(weights: np.ndarray) -> None:
    early, late = weights.round().astype(int)
    lines = [
        f'  "{name}": {{\n    "early": {early[group].tolist()},\n'
        f'    "late": {late[group].tolist()}\n  }}'
        for name, group in GROUPS.items()
    ]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def quiet_terms(board: Board, move: Move) -> tuple[bytes, float, float] | None:
    is_quiet = not (board.is_check() or move.captured or move.promotion)
    return count_terms(board) if is_quiet else None


def samples_of(rows: list[tuple[tuple[bytes, float, float], float]]) -> Samples:
    counts = np.frombuffer(b"".join(terms[0] for terms, _ in rows), np.int8).reshape(-1, TERMS)
    shares = np.array([terms[1:] for terms, _ in rows], np.float32).reshape(-1, 2)
    return Samples(counts, shares, np.array([target for _, target in rows], np.float32))


def joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def self_play(weights: np.ndarray, nodes: int, seed: int) -> Samples:
    set_weights(weights.round().astype(int).T.tolist())
    rng, bot, rows = random.Random(seed), BotEngine(nodes=nodes, table_megabytes=1), []
    for _ in range(GAMES_A_TASK):
        board = SetupFactory.chess960(rng.randrange(960)) if rng.random() < 0.15 else Board()
        for _ in range(rng.randint(4, 9)):
            if moves := board.legal_moves():
                board.push(rng.choice(moves))
        seen, lead = [], 0
        while abs(lead) < DECIDED and len(seen) < LONGEST_GAME and not board.is_game_over():
            if board.repetitions() > 1 or board.halfmove_clock > 40:
                lead = 0
                break
            analysis = bot.analyse(board)
            lead = analysis.score if board.turn is Color.WHITE else -analysis.score
            seen.append((quiet_terms(board, analysis.move) if abs(lead) < DECIDED else None, lead))
            board.push(analysis.move)
        result = 0.5 if abs(lead) < DECIDED else float(lead > 0)
        rows += [
            (terms, RESULT_SHARE * result + (1 - RESULT_SHARE) * float(expected_score(lead)))
            for terms, lead in seen
            if terms
        ]
    return samples_of(rows)


def given_games(path: str) -> Samples:
    rows = []
    for record in pgn.read(path, where={"Result": SCORES}):
        if not record.errors:
            board = record.start()
            for move in record.moves:
                if terms := quiet_terms(board, move):
                    rows.append((terms, SCORES[record.result]))
                board.push(move)
    return samples_of(rows)


def neighbours(name: str) -> list[tuple[int, int]]:
    """The pairs of a group's terms that should be alike."""
    group = GROUPS[name]
    if name.endswith("placement"):  # eight ranks of four squares
        along_ranks = [(term, term + 1) for term in group if (term - group.start) % 4 < 3]
        return along_ranks + list(zip(group, group[4:], strict=False))
    return list(pairwise(group)) if name.endswith(("mobility", "pressure", "lines")) else []


def penalty() -> np.ndarray:
    """Keeps rare terms near their plain values and their neighbours. Spreads are in centipawns."""
    matrix = np.zeros((TERMS, TERMS))
    for name, group in GROUPS.items():
        spread = 200 if name == "material" else 40 if neighbours(name) else 15
        matrix[group, group] += 1 / spread**2
        step = 8 if name.endswith("placement") else 3
        for pair in neighbours(name):
            matrix[np.ix_(pair, pair)] += np.array([[1, -1], [-1, 1]]) / step**2
    return np.kron(np.eye(2), matrix)


def fit(samples: Samples, weights: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method, in pieces so that the matrix fits in memory."""
    prior, plain, flat = penalty(), plain_weights().ravel(), weights.ravel()
    for _ in range(3):
        slope, curvature = prior @ (flat - plain), prior.copy()
        for start in range(0, len(samples.targets), 20_000):
            counts, shares, targets = (part[start : start + 20_000] for part in samples)
            rows = np.hstack([counts * shares[:, :1], counts * shares[:, 1:]])
            predicted = expected_score(rows @ flat.astype(np.float32))
            slope += (predicted - targets) @ rows / LEAD_FOR_ODDS_OF_E
            rows *= np.sqrt(predicted * (1 - predicted))[:, None]
            curvature += rows.T @ rows / LEAD_FOR_ODDS_OF_E**2
        flat = flat - np.linalg.solve(curvature, slope)
    return flat.reshape(2, TERMS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="PGN")
    parser.add_argument("--games", type=int, nargs="+", default=[3000], help="for each round")
    parser.add_argument("--nodes", type=int, default=3000, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true", help="start from the textbook values")
    options = parser.parse_args()
    weights = plain_weights() if options.afresh else stored_weights()
    if options.files:
        store(fit(joined(list(map(given_games, options.files))), weights))
        return
    rng, rounds = random.Random(options.seed), []
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        for games in options.games:
            seeds = [rng.getrandbits(64) for _ in range(games // GAMES_A_TASK)]
            rounds.append(joined(list(pool.map(partial(self_play, weights, options.nodes), seeds))))
            recent = joined(rounds[-2:])
            weights = fit(recent, weights)
            store(weights)
            print(f"{games} more games; fitted to {len(recent.targets):,} positions", flush=True)


if __name__ == "__main__":
    main()
