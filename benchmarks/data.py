"""Batched boards against a Python loop, OpenSpiel and pgx."""

import statistics
import time
from collections.abc import Callable, Iterator

import numpy as np
import pyspiel

from benchmarks.timing import KINGSAFE, Contender, Result, race
from kingsafe import Board, data

GAMES, PLIES, ROUNDS = 1024, 200, 5


def spread(count: int, **options: object) -> data.Boards:
    """Games that have had time to end and start again, so that they are at every stage."""
    boards, rng = data.Boards(count, **options), np.random.default_rng(0)
    for _ in range(500):
        boards.step(boards.random_actions(rng))
    return boards


def batched(encoding: str, dtype: str) -> Contender:
    boards, rng = spread(GAMES, encoding=encoding), np.random.default_rng(1)
    planes, masks = boards.planes(dtype=dtype), boards.masks()

    def work() -> int:
        for _ in range(20):
            boards.step(boards.random_actions(rng))
            boards.planes(planes)
            boards.masks(masks)
        return 20 * GAMES

    return lambda: work


def looped() -> Contender:
    many, rng = spread(GAMES), np.random.default_rng(1)
    boards, planes, masks = [many.board(row) for row in range(GAMES)], many.planes(), many.masks()

    def work() -> int:
        for _ in range(4):
            for row, chance in enumerate(rng.random(GAMES).tolist()):
                board = boards[row]
                moves = board.legal_moves()
                board.push(moves[int(chance * len(moves))])
                if board.outcome():
                    board = boards[row] = Board()
                planes[row], masks[row] = data.planes(board), data.legal_mask(board)
        return 4 * GAMES

    return lambda: work


def open_spiel() -> Contender:
    """Its 20 planes have no history."""
    game, rng = pyspiel.load_game("chess"), np.random.default_rng(1)
    states = [game.new_initial_state() for _ in range(GAMES)]
    from open_spiel.python.observation import make_observation

    observation = make_observation(game)  # which fills an array, and not a list
    planes = np.empty((GAMES, len(observation.tensor)), np.float32)
    masks = np.empty((GAMES, game.num_distinct_actions()), np.bool_)

    def step(row: int, chance: float) -> None:
        actions = states[row].legal_actions()
        states[row].apply_action(actions[int(chance * len(actions))])
        if states[row].is_terminal():
            states[row] = game.new_initial_state()

    def work() -> int:
        masks.fill(False)
        for row, chance in enumerate(rng.random(GAMES).tolist()):
            step(row, chance)
            observation.set_from(states[row], 0)
            planes[row] = observation.tensor
            masks[row, states[row].legal_actions()] = True
        return GAMES

    for row in range(GAMES):
        for chance in rng.random(row % PLIES).tolist():
            step(row, chance)
    return lambda: work


def pgx_on_the_cpu() -> Contender:
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make("chess")
    step = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def advance(state: object, key: object) -> object:
        key, choice, resets = jax.random.split(key, 3)
        actions = act_randomly(choice, state.legal_action_mask)
        return step(state, actions, jax.random.split(resets, GAMES)), key

    key = jax.random.PRNGKey(0)
    now = [advance(jax.vmap(env.init)(jax.random.split(key, GAMES)), key)]

    def work() -> int:
        now[0] = jax.block_until_ready(advance(*now[0]))
        return GAMES

    return lambda: work


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def two_threads(count: int) -> Result:
    """By the wall clock."""
    result = Result(f"Stepping {count:,} games on two threads", 1.7)
    batches = {KINGSAFE: spread(count, threads=2), "one thread": spread(count)}
    for _ in range(ROUNDS):
        for name, boards in batches.items():
            times = []
            for seed in range(40):
                actions = boards.random_actions(seed)
                times.append(seconds(lambda: boards.step(actions)))  # noqa: B023
            result.record(name, statistics.median(times) * 1e9 / count)
    return result


def run() -> Iterator[Result | str]:
    basic, spiel = batched("basic", "uint8"), open_spiel()
    label = f"A step of {GAMES:,} games with planes and masks, a game"
    yield race(label, 10, {KINGSAFE: basic, "a loop over Board": looped()}, ROUNDS)
    yield race(label, 10, {KINGSAFE: basic, "OpenSpiel": spiel}, ROUNDS)
    zero, label = batched("alphazero", "float32"), "The same in AlphaZero's encoding, as float32"
    yield race(label, 5, {KINGSAFE: zero, "OpenSpiel": spiel}, ROUNDS)
    yield from map(two_threads, (GAMES, 16 * GAMES))
    # Last, since JAX keeps threads of its own.
    yield race(label, 100, {KINGSAFE: zero, "pgx": pgx_on_the_cpu()}, ROUNDS)
