import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import special

from kingsafe import Board, NetworkError, Variant
from kingsafe.bot.networks import Network
from kingsafe.bot.searcher import Searcher
from kingsafe.bot.weights import LEAD_FOR_ODDS_OF_E, load_weights
from kingsafe.training import fitting
from kingsafe.training.fitting import fit
from kingsafe.training.games import Games
from kingsafe.training.model import Model, Weights
from kingsafe.training.positions import Positions, hindsight
from tests.bot.support import random_network, worth_by


def played(network, boards, nodes=30):
    load_weights()
    games = []
    for board in boards:
        searcher = Searcher(1)
        searcher.begin(board, None, network.layers, True)
        searcher.limit(10**9, math.inf)
        games.append((board.turn.value == "black", *searcher.play_out(nodes)))
    return Games.packed(games)


def positions_of(network, games):
    return Positions(network.layout, [games], len(games.inputs))


def all_of(positions):
    return positions.batch(np.arange(len(positions)), np.random.default_rng(0))


@pytest.mark.memory
@pytest.mark.parametrize(
    ("variant", "fen", "points", "plies"),
    [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", 0, 1),
        ("chess", "7k/8/8/8/8/8/8/KQ6 b - - 99 90", 0.5, 1),
        ("chess", "7k/8/8/8/8/8/r7/K7 w", 0.5, 1),
        ("antichess", "8/8/8/8/8/8/r7/R7 w", 1, 1),
        ("kingofthehill", "7k/8/8/8/8/8/3K4/8 w", 0, 3),
    ],
)
def test_a_game_ends_by_the_rules(variant, fen, points, plies):
    games = played(Network.untrained(Variant.named(variant)), [Board(fen, variant=variant)], 300)
    assert (games.points[0], games.lengths[0]) == (points, plies)


@pytest.mark.memory
@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("chess", "r1bq1rk1/pp2bppp/2n1pn2/3p4/8/1P1BPN2/PB3PPP/RN1QK2R b KQ - 0 1"),
        ("crazyhouse", "2kr3r/ppp2ppp/8/8/8/8/PPP2PPP/R4RK1[NNPPPbp] w - - 0 1"),
        ("threecheck", "2kr3r/ppp2ppp/8/8/8/8/PPP2PPP/R4RK1 b - - 2+3 0 1"),
        ("racingkings", "8/8/8/8/8/1k6/1rbnNBRK/qrbnNBRQ w - - 0 1"),
        ("minishogi", "1bsgk/4p/5/P4/KGSB1[Rr] b - - 0 1"),
    ],
)
def test_fitting_sees_a_position_as_the_search_does(variant, fen):
    board, network = Board(fen, variant=variant), random_network(variant)
    weights = Weights.of(network)
    network = replace(network, weights=weights._replace(share=np.array([0.5])).packed())
    games = played(Network.untrained(board.variant), [board], nodes=1)
    assert games.counts[0]
    model = Model(network, 64, np.random.default_rng(0))
    worth = model.worths(all_of(positions_of(network, games)))[0] * LEAD_FOR_ODDS_OF_E
    assert worth == pytest.approx(worth_by(network.layers, board), abs=3)
    assert model.network().weights == network.weights


def test_hindsight_passes_a_result_back_and_not_into_another_game():
    def game(points, plies):
        return 0, points, *[bytes(2 * plies)] * 3, b""

    lost, unfinished, won = np.split(
        hindsight(Games.packed([game(0.0, 3), game(None, 2), game(1.0, 1)])), [3, 5]
    )
    assert lost[2] > lost[0] > 0.5 > lost[1]
    assert list(unfinished) == [0.5, 0.5]
    assert won[0] == pytest.approx(1 - lost[2])


@pytest.fixture(scope="module")
def gardner():
    start, boards = Network.untrained(Variant.named("gardner")), []
    for first in Board(variant="gardner").legal_moves():
        board = Board(variant="gardner")
        board.push(first)
        for second in board.legal_moves():
            boards.append(board.copy())
            boards[-1].push(second)
    return start, positions_of(start, played(start, boards))


def error_of(model, batch):
    worths = model.worths(batch).astype(float)
    return np.mean(np.logaddexp(0, worths) - batch.targets * worths)


@pytest.mark.memory
def test_the_slopes_are_those_of_the_error(gardner):
    start, positions = gardner
    model, batch = Model(start, 64, np.random.default_rng(0)), all_of(positions)
    parameters = [model.factors, model.outputs, model.others]
    for each, slope in zip(parameters, model.slopes(batch), strict=True):
        size = np.linalg.norm(slope)
        each[:] += 0.002 * slope / size
        higher = error_of(model, batch)
        each[:] -= 0.004 * slope / size
        assert (higher - error_of(model, batch)) / 0.004 == pytest.approx(size, rel=0.02)
        each[:] += 0.002 * slope / size


def test_a_fit_comes_nearer_to_its_targets(gardner):
    def miss(network):
        worths = Model(network, 64, np.random.default_rng(0)).worths(batch)
        return np.mean((special.expit(worths) - batch.targets) ** 2)

    start, positions = gardner
    batch = all_of(positions)
    untrained = np.mean((special.expit(batch.written) - batch.targets) ** 2)
    assert miss(fit(start, positions, math.inf, lambda: None)) < 0.8 * untrained


@pytest.mark.parametrize(
    "change",
    [
        {"counts": np.int16([2, -1])},
        {"lengths": np.int16([3, -1])},
        {"inputs": np.int16([-1])},
        {"inputs": np.int16([[3]])},
        {"counts": np.int64([1, 0])},
    ],
)
def test_games_whose_arrays_do_not_fit_are_refused(tmp_path, change):
    layout, path = Network.untrained(Variant.named("gardner")).layout, tmp_path / "games.npz"
    zero, one, three = (np.int16(number).tobytes() for number in (0, 1, 3))
    games = Games.packed([(0, 0.5, zero, zero, one, three), (0, 0.5, zero, zero, zero, b"")])
    games.save(path)
    assert list(Games.load(path, layout).inputs) == [3]
    games._replace(**change).save(path)
    with pytest.raises(NetworkError, match="is damaged"):
        Games.load(path, layout)


def test_many_games_widen_a_network_and_keep_what_it_knows(gardner, monkeypatch):
    _, positions = gardner
    start, batch = random_network("gardner"), all_of(positions)
    narrow, wide = (Model(start, width, np.random.default_rng(0)) for width in (64, 128))
    wide.outputs[..., 64:] = 0
    assert wide.worths(batch) == pytest.approx(narrow.worths(batch), abs=1e-4)
    monkeypatch.setattr(fitting, "_MANY", len(positions))
    assert fit(start, positions, 0.01, lambda: None).width == 128
