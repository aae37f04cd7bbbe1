"""What was stored in format 1 opens whole, on both databases."""

import json

import pytest

from kingsafe import Color, IllegalMoveError
from kingsafe.server import create_app
from tests.service.released import HERE, asker, cut_to, games_in, restore

SHOWN = json.loads((HERE / "released.json").read_text(encoding="utf-8"))  # by that release
TOKENS = SHOWN["tokens"]

pytestmark = pytest.mark.no_tables


@pytest.fixture
def service(database, open_service, time):
    restore(database, "released.sql", "1")
    time.seconds = SHOWN["now"]
    return open_service()


@pytest.fixture
def ask(service):
    return asker(create_app(service), TOKENS)


def test_every_game_is_as_it_was(service):
    found = games_in(service)
    assert len(found) == 4 + 2 * 14
    assert found == {key: SHOWN[key] for key in found}


def test_running_games_go_on(service):
    assert service.accept_takeback("running", Color.WHITE)
    assert service.snapshot("running").moves == ("e2e4",)
    with pytest.raises(IllegalMoveError, match="camel on c4, which is guarded by the zebra"):
        service.play("own-variant", "Kxc4")


@pytest.mark.parametrize("name", TOKENS)
def test_accounts_tokens_and_challenges_are_as_they_were(ask, name):
    account = ask(name, "GET", "/api/account")
    assert [account.get(key) for key in ("id", "username", "title")] == SHOWN[f"account {name}"]
    for way, released in SHOWN[f"challenges {name}"].items():
        listed = ask(name, "GET", "/api/challenge")[way]
        for now, then in zip(listed, released, strict=True):
            assert now["perf"]["name"] in (then["perf"]["name"], then["variant"]["name"])
            assert cut_to(then, now | {"perf": then["perf"]}) == then


def test_challenges_and_seeks_can_be_taken_up(service, ask):
    direct, opened = (
        each["id"] for each in SHOWN["challenges Robo"]["in"] + SHOWN["challenges Robo"]["out"]
    )
    assert ask("Robo", "POST", f"/api/challenge/{direct}/accept") == {"ok": True}
    assert ask("Ann", "POST", f"/api/challenge/{opened}/accept") == {"ok": True}
    with pytest.raises(json.JSONDecodeError):  # a seek's answer is a blank line
        ask("Ann", "POST", "/api/board/seek", clock="600+5")
    made = [service.terms(game.id) for game in service.games("Ann", limit=3)]
    assert [(each.black.name, each.variant.name, str(each.clock)) for each in made] == [
        ("Bob", "chess", "600+5"),
        ("Robo", "chess", "172800/move"),
        ("Ann", "capablanca", "300+2"),
    ]


def test_an_offer_that_was_stored_too_early_waits_until_each_side_has_moved(service):
    assert not service.accept_draw("early-offer", Color.WHITE)
    assert service.play("early-offer", "e4", offer_draw=True).uci() == "e2e4"
    assert service.snapshot("early-offer").outcome is None
