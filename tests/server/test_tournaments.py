"""What an organiser can put right in a tournament, and who is withdrawn by its results."""

import threading

import pytest

from kingsafe import Color, GameService
from kingsafe.competition import Tournament
from kingsafe.server.presence import online_topic, seat_topic
from kingsafe.server.tournaments import director
from tests.competition.events import entered
from tests.server.hosted_event import BY_HAND, NAMES, HostedEvent
from tests.server.in_process import Club
from tests.support import FakeTime, eventually

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def paired_here(tournament, _):
    paired = Tournament.from_dict(tournament.to_dict())
    paired.pair()
    return paired


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def club(database, time, monkeypatch):
    monkeypatch.setattr(director, "with_next_round", paired_here)
    monkeypatch.setattr(director, "_LOOK_SECONDS", 0.02)
    with GameService(database, now=time) as service:
        club = Club(service)
        club.add("Olga", admin=True)
        club.add(*NAMES)
        yield club


def told(club, name):
    return [
        {key: each[key] for key in each.keys() - {"id", "name"}}
        for each in club.get(name, "/api/account/swiss").json()
    ]


@on_sqlite
def test_withdrawals_follow_the_results_as_they_stand(club):
    event = HostedEvent.new(club, 7)
    _, moved, _ = event.start("Ann Bob", "Cy Di", "Ed Flo", "Gus 1")
    club.service.play(moved["gameId"], "e4")
    event.settle("-/+", "-/-", "-/-")
    assert [board["result"] for board in event.boards()] == ["-/+", "0-0", "-/-"]
    assert event.absent() == {"Ann", "Ed", "Flo"}
    assert [told(club, name) for name in ("Ann", "Bob", "Gus")] == [
        [{"round": 1, "forfeited": True, "absent": True}],
        [],
        [{"round": 1, "bye": 1, "absent": False}],
    ]
    event.do("correct", round=1, board=1, result="+/-")
    assert event.absent() == {"Bob", "Ed", "Flo"}

    # What a player has said since outweighs the result.
    event.do("join", username="Ed")
    event.do("withdraw", username="Flo")
    event.do("correct", round=1, board=3, result="-/+")
    assert event.absent() == {"Bob", "Flo"}

    event.do("bye", username="Gus", round=1, cancel=True)
    assert (event.absent(), event.table()["rounds"][0]["byes"][0]["points"]) == (
        {"Bob", "Flo", "Gus"},
        0,
    )
    event.do("bye", username="Gus", round=1, points=1)
    assert event.absent() == {"Bob", "Flo"}

    # Having played since, Ann is plainly here; Ed, who had come back, misses another.
    event.start("Ann Cy", "Di Ed")
    event.settle("1-0", "+/-")
    event.do("correct", round=1, board=1, result="-/+")
    assert event.absent() == {"Ed", "Flo"}


def test_a_second_player_wins_by_forfeit_only_if_they_have_come(club, time):
    event, presence = HostedEvent.new(club, 8, noShowSeconds=60), club.context.presence
    first, *_, last = event.start("Ann Bob", "Cy Di", "Ed Flo", "Gus Hal")
    club.service.play(last["gameId"], "e4")
    for subject in (seat_topic(first["gameId"], Color.BLACK), online_topic("di")):
        presence.count(subject, 1)
    presence.flush()
    time.advance(61)
    eventually(lambda: not event.table()["nbOngoing"])
    assert [board["result"] for board in event.boards()] == ["-/+", "-/+", "-/-", "+/-"]
    assert event.absent() == {"Ann", "Cy", "Ed", "Flo", "Hal"}


@on_sqlite
def test_a_latecomer_does_not_win_a_game_that_both_have_forfeited(club, time):
    event = HostedEvent.new(club, 4, noShowSeconds=60)
    _, played = event.start("Ann Bob", "Cy Di")
    for move in ("e4", "e5"):
        club.service.play(played["gameId"], move)
    before = club.context.director.get(event.id).version
    time.advance(61)
    eventually(lambda: club.context.director.get(event.id).version > before)
    club.context.presence.count(online_topic("bob"), 1)
    club.context.presence.flush()
    event.settle("1-0")
    assert [board["result"] for board in event.boards()] == ["-/-", "1-0"]


@on_sqlite
def test_one_that_is_ended_in_mid_round_finishes_with_its_games_and_can_be_given_more(club):
    event = HostedEvent.new(club, 4, roundInterval=0)
    event.start()
    event.do("terminate")
    assert [event.table().get(key) for key in ("status", "ending")] == ["started", True]
    assert "over" in event.refusal("join", username="Ed")
    assert "games in play" in event.refusal("delete")
    event.settle("1-0", "0-1")
    assert [event.table().get(key) for key in ("status", "ending")] == ["finished", None]
    assert event.do("edit", name="Cup")["status"] == "finished"
    assert "nextRound" not in event.do("edit", nbRounds=2)
    assert len(event.start()) == 2


@on_sqlite
def test_a_round_with_no_pairing_waits_for_a_way_on(club):
    event = HostedEvent.new(club, 2, roundInterval=0)
    assert event.table()["suggestedRounds"] == {"min": 1, "max": 1}
    event.start()
    event.settle("1-0")
    assert "by hand" in eventually(lambda: event.table().get("notice"))
    club.context.accounts.rename(club.context.accounts.named("Cy"), "Smith, Cy")
    for lines, why in [
        ("Ann Cy", "Smith, Cy is not in the tournament."),
        ("Ann Bob\nBob 1", "Bob is in round 2 twice."),
        ("Ann Bob Cy", "manualPairings: A line holds two usernames"),
        ("Ann Zed", "manualPairings: There is no account"),
    ]:
        assert why in event.refusal("schedule-next-round", manualPairings=lines)
    assert event.start(" bob  ann\r\n")[0]["white"] == "Bob"
    event.settle("1-0")
    eventually(lambda: event.table().get("notice"))
    assert (event.do("edit", nbRounds=2)["status"], "notice" in event.table()) == (
        "finished",
        False,
    )


@on_sqlite
def test_pairs_are_kept_apart_and_closed_accounts_left_out(club):
    form = {"forbiddenPairings": "Ann Cy\nann di", "tieBreaks": "DE, wins", "byePoints": 0.5}
    event = HostedEvent.new(club, 6, **form)
    club.context.accounts.close(club.context.accounts.named("Flo"))
    assert {frozenset((board["white"], board["black"])) for board in event.start()} == {
        frozenset(("Ann", "Ed")),
        frozenset(("Bob", "Cy")),
    }
    table = event.table()
    assert table["rounds"][0]["byes"] == [{"username": "Di", "points": 0.5, "allocated": True}]
    assert table["tieBreaks"] == ["Direct encounter", "Wins"]
    assert table["forbiddenPairings"] == [["Ann", "Cy"], ["Ann", "Di"]]
    event.do("edit", forbiddenPairings="none", tieBreaks="none")
    assert [event.table()[key] for key in ("forbiddenPairings", "tieBreaks")] == [[], []]


@on_sqlite
def test_one_that_is_made_by_mistake_waits_and_is_changed_or_deleted(club):
    event = HostedEvent.new(club, 5, roundInterval=60, startByHand=True, byePoints=0.5)
    assert "nextRound" not in event.table()
    assert event.do("edit", system="roundRobin", cycles=2)["nbRounds"] == 10
    assert event.table()["tieBreaks"] == ["Sonneborn-Berger", "Wins"]
    for form in ({"forbiddenPairings": "Ann Bob"}, {"byePoints": 1}, {"tieBreaks": "BH"}):
        assert event.refusal("edit", **form).startswith(f"{next(iter(form))}: ")
    assert event.do("edit", system="swiss")["nbRounds"] == 3
    event.start()
    assert event.refusal("edit", system="roundRobin").startswith("system: ")
    event.settle("1-0", "1-0")
    game = event.boards()[0]["gameId"]
    assert club.post("Ann", f"{event.path}/delete").status_code == 403
    event.do("delete")
    assert club.get(None, event.path).status_code == 404
    assert club.get(None, "/api/team/club/swiss").text == ""
    assert club.get(None, f"/api/game/{game}").is_success


@on_sqlite
def test_a_request_that_is_sent_again_makes_no_second_one(club):
    first = HostedEvent.new(club, 2, requestId="a")
    assert HostedEvent.new(club, requestId="a").table()["nbPlayers"] == 2
    others = ({}, {}, {"requestId": "b"}, {"requestId": "a", "nbRounds": 4})
    assert len({first.id, *(HostedEvent.new(club, **form).id for form in others)}) == 5

    first.start()
    first.settle("1-0")
    first.do("delete")
    form = {"clock": "300+2", "roundInterval": BY_HAND, "nbRounds": 3, "requestId": "a"}
    assert "has been deleted" in club.post("Olga", "/api/swiss/new/club", **form).json()["error"]


def test_a_report_file_is_taken_up_with_accounts_for_its_new_names(club):
    source = entered(180, 3, bye_points=0.5)
    for each in source.pair_by_hand([(str(n), str(n + 90)) for n in range(1, 91)]):
        source.set_result(each, "1-0")
    source.withdraw("2")
    names = dict.fromkeys(source.players, "") | {"1": "ann", "2": "Smith, José"}
    report = source.to_trf(names={key: name or f"Player {key}" for key, name in names.items()})
    for bad, why in [
        ({"clock": ""}, "clock"),
        ({"trf": report.replace("b 0", "b 1")}, "trf: Line"),
    ]:
        form = {"clock": "60", "trf": report} | bad
        assert why in club.post("Olga", "/api/swiss/new/club", **form).json()["error"]
    assert club.context.accounts.called("Smith, José") is None
    assert len(report) > club.context.limits.body_bytes
    assert club.post("Olga", "/api/swiss/new/club", trf=report * 100).status_code == 413

    event = HostedEvent.new(club, trf=report, nbRounds="", roundInterval=0)
    table = event.table()
    assert [table.get(key) for key in ("name", "round", "byePoints", "nextRound")] == [
        "Open",
        1,
        0.5,
        None,
    ]
    assert [each["displayName"] for each in table["standings"] if each.get("absent")] == [
        "Smith, José"
    ]
    again = Tournament.from_trf(club.get(None, f"/swiss/{event.id}.trf").text)
    assert again.players[:3] == ["Ann", "Smith, José", "Player 3"]
    assert event.start(f"Ann {club.context.accounts.called('Player 3').name}")[0]["gameId"]


def test_a_name_that_a_report_file_cuts_short_keeps_its_account(club):
    names = ["González de la Fuente, María del Carmen", "Wolfeschlegelsteinhausen-Bergerdorff, H."]
    club.add(*names)
    first = HostedEvent.new(club)
    for name in names:
        first.do("join", username=name)
    report = club.get(None, f"/swiss/{first.id}.trf").text
    again = HostedEvent.new(club, trf=report)
    assert [each["displayName"] for each in again.table()["standings"]] == names

    club.add("González de la Fuente, María del Pilar")
    answer = club.post("Olga", "/api/swiss/new/club", clock="60", trf=report)
    assert "Several accounts' names begin with" in answer.json()["error"]


@on_sqlite
def test_large_fields_hold_up_no_small_one(club, monkeypatch):
    begun, over = threading.Semaphore(0), threading.Event()

    def slowly_if_large(tournament, is_wanted):
        if len(tournament.players) == 2:
            return paired_here(tournament, is_wanted)
        begun.release()
        eventually(lambda: not is_wanted())
        over.set()
        return None

    monkeypatch.setattr(director, "with_next_round", slowly_if_large)
    monkeypatch.setattr(director, "_SMALL_FIELD", 2)
    large = [HostedEvent.new(club, 4) for _ in range(2)]
    for event in large:
        event.do("schedule-next-round")
        assert begun.acquire(timeout=30)
    assert HostedEvent.new(club, 2).start()
    assert not over.is_set()
    large[0].do("delete")
    assert over.wait(30)


@on_sqlite
def test_the_wait_for_a_first_move_follows_the_clock_unless_it_was_chosen(club):
    event = HostedEvent.new(club)
    assert event.do("edit", clock="3d/move")["noShowSeconds"] == 3 * 24 * 3600
    assert event.do("edit", clock="60")["noShowSeconds"] == 300
    event.do("edit", noShowSeconds=90)
    assert event.do("edit", clock="3d/move")["noShowSeconds"] == 90


@on_sqlite
@pytest.mark.parametrize("clock", ["40/5400+30:1800+30", "300d5", "86400/move", "*180"])
def test_half_a_clock_does_not_replace_one_that_has_more(club, clock):
    event = HostedEvent.new(club, clock=clock)
    assert "whole" in event.refusal("edit", **{"clock.limit": 600})
    assert event.table()["clock"]["control"] == clock
