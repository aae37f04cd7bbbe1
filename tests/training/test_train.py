import json
from pathlib import Path

import pytest

from kingsafe import Board, BotEngine, NetworkError, Variant, VariantError
from kingsafe.bot.networks import Network
from kingsafe.cli import main
from kingsafe.matches.score import Score
from kingsafe.training import fitting, rounds, suitability
from kingsafe.training.folder import Folder
from kingsafe.training.gain import Gain
from kingsafe.training.self_play import SelfPlayer
from tests.bot.support import random_network

GARDNER = Variant.named("gardner")
STRONGER, UNSURE, WEAKER = (Gain(elo, elo - 50, elo + 50, 9, 2, 9) for elo in (200, 20, -200))


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    def run(*options):
        with pytest.raises(SystemExit) as ending:
            main(["train", "--variant", "gardner", "--minutes", "0.003", "--nodes", "10", *options])
        printed = capsys.readouterr()
        return ending.value.code, printed.out + printed.err

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fitting, "_FEWEST_STEPS", 5)
    monkeypatch.setattr(rounds, "_FEWEST_POSITIONS", 1)
    return run


@pytest.fixture
def matches_give(monkeypatch):
    def give(*gains):
        def measure(*_):
            gain = next(left)
            if gain is KeyboardInterrupt:
                raise gain
            return gain

        left = iter(gains)
        monkeypatch.setattr(rounds, "measure", measure)

    return give


def test_a_match_too_short_to_prove_anything_keeps_no_network(train):
    status, printed = train("--json")
    report = json.loads(printed)
    assert (status, report["saved"], report["gain"]["low"]) == (0, None, None)
    assert report["gain"]["wins"] + report["gain"]["draws"] + report["gain"]["losses"] >= 2
    assert report["rounds"][0]["positions"] > 0
    assert not Path("gardner.ksnet").exists()


def test_a_stronger_network_is_saved_and_the_next_run_goes_on_from_it(train, matches_give):
    matches_give(STRONGER, STRONGER, UNSURE, UNSURE)
    assert "+200 (+150 to +250)" in train()[1]
    saved, games = Path("gardner.ksnet").read_bytes(), set(Path().glob("*/games-*"))
    assert BotEngine(network="gardner.ksnet", depth=2).choose_move(Board(variant=GARDNER))
    printed = train()[1]
    assert "Each match is against gardner.ksnet" in printed
    assert "gardner.ksnet is left as it was" in printed
    assert Path("gardner.ksnet").read_bytes() == saved
    assert set(Path().glob("*/games-*")) > games


@pytest.mark.parametrize(
    ("gains", "status", "is_saved"),
    [
        ((STRONGER, UNSURE), 0, False),
        ((UNSURE, STRONGER), 0, True),
        ((WEAKER,), 0, False),
        ((STRONGER, KeyboardInterrupt), 130, True),
        ((KeyboardInterrupt,), 130, False),
    ],
)
def test_the_last_match_that_was_finished_decides(train, matches_give, gains, status, is_saved):
    matches_give(*gains)
    assert train()[0] == status
    assert Path("gardner.ksnet").exists() == is_saved
    assert any(Path().glob("gardner.training/games-*"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--minutes", "0"], "--minutes is above 0"),
        (["--minutes", "nan"], "--minutes is above 0"),
        (["--jobs", "0"], "--jobs is a whole number"),
        (["-o", "games.pgn"], "ends in .ksnet"),
        (["-o", "chess.ksnet"], "chess.ksnet was trained for 'chess'"),
        (["-o", "notes.ksnet"], "notes.ksnet is not a Kingsafe network"),
        (["-o", "my.ksnet"], "my.training exists, and is not a training run"),
    ],
)
def test_bad_options_change_nothing(train, options, message):
    Path("chess.ksnet").write_bytes(random_network("chess").to_bytes())
    Path("notes.ksnet").write_text("notes")
    Path("my.training").mkdir()
    Path("my.training/plan.txt").write_text("run")
    before = sorted(Path().rglob("*"))
    status, printed = train(*options)
    assert (status, message in printed, sorted(Path().rglob("*"))) == (2, True, before)


def test_a_folder_is_for_one_run_and_one_variant_and_names_a_damaged_file(tmp_path):
    start, other = Network.untrained(GARDNER), Variant("other", base=GARDNER, blast=True)
    folder = Folder(tmp_path, GARDNER, start)
    with pytest.raises(NetworkError, match="Another training run"):
        Folder(tmp_path, GARDNER, start)
    while not folder.size():
        folder.add(SelfPlayer(GARDNER, start, 10).play(0.05))
    folder.close()
    with pytest.raises(NetworkError, match="differ in blast"):
        Folder(tmp_path, other, Network.untrained(other))
    [path] = tmp_path.glob("games-*")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(NetworkError, match=f"{path.name} is damaged"):
        folder.positions()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"start": "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"}, "over at the start. Draw by stalemate"),
        ({"start": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}, "White wins by force in 1 move"),
        ({"start": "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 w - - 0 1"}, "3 ended in a draw by"),
        (
            {
                "start": "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3 w - - 0 1",
                "repetition": False,
                "move_limit": False,
            },
            "Of 2 games, 2 had not ended after 1,000 plies",
        ),
    ],
)
def test_a_variant_with_nothing_to_teach_is_refused(monkeypatch, rules, message):
    monkeypatch.setattr(suitability, "_GAMES", 3)
    monkeypatch.setattr(suitability, "_PLIES_IN_ALL", 2000)
    monkeypatch.setattr(suitability, "_NODES", 10)
    with pytest.raises(VariantError, match=f"'odd' cannot be trained.*{message}"):
        suitability.require_real_games(Variant("odd", **rules))


def test_a_better_score_never_claims_less_and_a_short_match_claims_nothing():
    def gain_of(half_points, games):
        score = Score()
        for game in range(games):
            score.add(max(0, min(half_points - 2 * game, 2)) / 2, game)
        return Gain.of(score)

    gains = [gain_of(half_points, 12) for half_points in range(25)]
    assert [each.low for each in gains] == sorted(each.low for each in gains)
    assert [each.high for each in gains] == sorted(each.high for each in gains)
    assert [each.is_sure for each in gains].index(True) == 19
    assert not gain_of(16, 8).is_sure


def test_going_on_does_not_replace_a_stronger_network_that_was_never_saved(train, matches_give):
    matches_give(STRONGER, UNSURE, STRONGER, UNSURE, STRONGER)
    train()
    latest = Path("gardner.training/latest.ksnet").read_bytes()
    assert "(set aside)" in train()[1]
    assert Path("gardner.ksnet").read_bytes() == latest


def test_a_network_from_elsewhere_becomes_what_the_folder_builds_on(tmp_path):
    Folder(tmp_path, GARDNER, Network.untrained(GARDNER)).close()
    folder = Folder(tmp_path, GARDNER, better := random_network(GARDNER))
    folder.close()
    assert folder.base.weights == folder.latest.weights == better.weights
