"""Fit the weights of the bot's evaluation to the games in PGN files, and write weights.json.

The evaluation of each quiet position is made to predict how the game went on: its result, or in a
game with `[%eval]` comments, an average of those that follow. Those teach far more.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize, sparse, special

from kingsafe import pgn
from kingsafe.bot.searcher import count_terms, term_groups
from kingsafe.bot.weights import LEAD_FOR_ODDS_OF_E, WEIGHTS_FILE

GROUPS = term_groups()
TERMS = max(group.stop for group in GROUPS.values())
FORESIGHT = 0.92  # each ply counts this much of the one before: the result alone is a noisy guide
SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
HELD_OUT = 20  # one game in so many is kept back, to measure the fit on
BATCH, BATCHES_FOR_CURVATURE, STEPS = 20_000, 6, 30


class Samples(NamedTuple):
    counts: sparse.csr_array  # by position and term
    shares: np.ndarray  # by position: of the middlegame weights and of the endgame ones
    targets: np.ndarray  # White's expected score

    def log_odds(self, weights: np.ndarray) -> np.ndarray:
        by_phase = self.counts @ weights.reshape(2, TERMS).T.astype(np.float32)
        return (by_phase * self.shares).sum(axis=1) / LEAD_FOR_ODDS_OF_E


def targets_of(record: pgn.Record) -> list[float]:
    """White's expected score in each position, by hindsight."""
    targets = [SCORES[record.result]]
    for evaluation in reversed([None, *record.evaluations][:-1]):
        target = targets[-1]
        if evaluation and evaluation.pawns is not None:
            expected = special.expit(100 * evaluation.pawns / LEAD_FOR_ODDS_OF_E)
            target = FORESIGHT * target + (1 - FORESIGHT) * expected
        targets.append(target)
    return targets[::-1]


def quiet_positions(record: pgn.Record) -> Iterator[tuple[bytes, float, float, float]]:
    board = record.start()
    for move, target in zip(record.moves, targets_of(record), strict=False):
        is_quiet = not (board.is_check() or move.captured or move.promotion)
        if is_quiet and (terms := count_terms(board)):
            yield *terms, target
        board.push(move)


def batches_of(records: Iterable[pgn.Record]) -> Iterator[Samples]:
    positions = (position for record in records for position in quiet_positions(record))
    while rows := list(islice(positions, BATCH)):
        counts = np.frombuffer(b"".join(row[0] for row in rows), np.int8).reshape(-1, TERMS)
        numbers = np.array([row[1:] for row in rows], np.float32)
        yield Samples(sparse.csr_array(counts).astype(np.float32), numbers[:, :2], numbers[:, 2])


def plain_weights() -> np.ndarray:
    """The textbook values of the pieces, and a liking for moves; for each phase in turn."""
    weights = np.zeros(TERMS)
    weights[GROUPS["material"]] = [100, 300, 300, 500, 900]
    for name, group in GROUPS.items():
        if name.endswith("mobility"):
            weights[group] = 3 * (np.arange(len(group)) - len(group) / 2)
    return np.tile(weights, 2)


def neighbours(name: str) -> list[tuple[int, int]]:
    """The pairs of a group's terms that should be alike."""
    group = GROUPS[name]
    if len(group) == 64:
        along_ranks = [(term, term + 1) for term in group if (term - group.start) % 8 < 7]
        return along_ranks + list(zip(group, group[8:], strict=False))
    is_a_scale = name.endswith(("mobility", "pressure", "lines", "holes"))
    return list(pairwise(group)) if is_a_scale else []


def penalty() -> np.ndarray:
    """Keeps rare terms near their plain values and their neighbours. Spreads are in centipawns."""
    matrix = np.zeros((TERMS, TERMS))
    for name, group in GROUPS.items():
        spread = 1000 if name == "material" else 200 if neighbours(name) else 60
        matrix[group, group] += 1 / spread**2
        step = 20 if name.endswith("placement") else 12
        for pair in neighbours(name):
            matrix[np.ix_(pair, pair)] += np.array([[1, -1], [-1, 1]]) / step**2
    return np.kron(np.eye(2), matrix)


def curvature(batches: list[Samples]) -> np.ndarray:
    """Roughly that of the loss, from a few of the batches."""
    chosen = batches[:: max(1, len(batches) // BATCHES_FOR_CURVATURE)]
    total = np.zeros((2 * TERMS, 2 * TERMS))
    for counts, shares, targets in chosen:
        dense = counts.toarray() * np.sqrt(0.02 + targets * (1 - targets))[:, None]
        rows = np.hstack([dense * shares[:, :1], dense * shares[:, 1:]])
        total += rows.T @ rows
    return total * len(batches) / len(chosen) / LEAD_FOR_ODDS_OF_E**2


def loss_and_slope(batches: list[Samples], weights: np.ndarray) -> tuple[float, np.ndarray]:
    loss, slope = 0.0, np.zeros((TERMS, 2))
    for batch in batches:
        odds = batch.log_odds(weights)
        loss += (np.logaddexp(0, odds) - batch.targets * odds).sum(dtype=float)
        slope += batch.counts.T @ (batch.shares * (special.expit(odds) - batch.targets)[:, None])
    return loss, slope.T.ravel() / LEAD_FOR_ODDS_OF_E


def fit(batches: list[Samples]) -> np.ndarray:
    """Logistic regression, in coordinates in which the loss curves alike in every direction."""
    prior, plain = penalty(), plain_weights()
    root = linalg.cholesky(prior + curvature(batches))

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        change = linalg.solve_triangular(root, point)
        loss, slope = loss_and_slope(batches, plain + change)
        pull = prior @ change
        return loss + change @ pull / 2, linalg.solve_triangular(root, slope + pull, trans="T")

    start, limits = np.zeros(2 * TERMS), {"maxiter": STEPS}
    found = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=limits)
    return plain + linalg.solve_triangular(root, found.x)


def error_of(batches: list[Samples], weights: np.ndarray) -> float:
    misses = [special.expit(batch.log_odds(weights)) - batch.targets for batch in batches]
    return float(np.sqrt(np.mean(np.concatenate(misses) ** 2)))


def as_json(weights: np.ndarray) -> str:
    early, late = weights.reshape(2, TERMS).round().astype(int)
    lines = [
        f"  {json.dumps(name)}: {{\n"
        f'    "early": {early[group].tolist()},\n    "late": {late[group].tolist()}\n  }}'
        for name, group in GROUPS.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="PGN")
    parser.add_argument("--output", default=WEIGHTS_FILE)
    options = parser.parse_args()
    records = [
        record
        for path in options.files
        for record in pgn.read(path, where={"Result": SCORES})
        if not record.errors
    ]
    if len(records) < HELD_OUT:
        parser.error(f"fitting needs at least {HELD_OUT} faultless games that have a result")
    held_out = list(batches_of(records[::HELD_OUT]))
    del records[::HELD_OUT]
    batches = list(batches_of(records))
    weights = fit(batches)
    with open(options.output, "w", encoding="utf-8") as file:
        file.write(as_json(weights))
    print(f"Fitted to {sum(len(batch.targets) for batch in batches):,} positions.")
    print(f"Error in the expected score: {error_of(batches, weights):.4f} on those games,")
    print(f"and {error_of(held_out, weights):.4f} on games that were kept back.")


if __name__ == "__main__":
    main()
