import json
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest

from kingsafe import Board, ChessError, Color, pgn
from kingsafe.competition import Pairing, PairingError, Result, Tournament, pairing_process
from kingsafe.competition.pairing_process import with_next_round
from tests.competition.events import entered, eventful, play

PLAYED = ["1-0", "0-1", "1/2-1/2", "0-0"]


def test_the_dutch_system_pairs_the_halves_of_each_score_group():
    tournament = entered(9, 3)
    assert (play(tournament), tournament.byes(1)) == ("1-5 6-2 3-7 8-4", {"9": 1})
    # A bye counts as floating down, so now it is 3 who floats, and not 9 again.
    assert (play(tournament), tournament.byes(2)) == ("4-1 2-9 5-3 7-6", {"8": 1})
    assert play(entered(4, 3, first_color=Color.BLACK)) == "3-1 2-4"


@pytest.mark.parametrize("seed", range(8))
def test_a_swiss_keeps_fides_absolute_criteria(seed):
    tournament = eventful(seed, rounds=6)
    rounds = [tournament.pairings(number) for number in range(1, 7)]
    games = [each for pairings in rounds for each in pairings if each.result in PLAYED]
    assert max(Counter(frozenset((each.white, each.black)) for each in games).values()) == 1
    for name in tournament.players:
        early = [each for each in games if each.round < 6 and name in (each.white, each.black)]
        colors = "".join("w" if each.white == name else "b" for each in early)
        assert abs(colors.count("w") - colors.count("b")) <= 2
        assert "www" not in colors
        assert "bbb" not in colors
    for number, pairings in enumerate(rounds, start=1):
        names = [name for each in pairings for name in (each.white, each.black)]
        assert max(Counter([*names, *tournament.byes(number)]).values()) == 1


def test_round_robins_follow_the_berger_tables():
    six, five = entered(6, system="round_robin"), entered(5, system="round_robin")
    table = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    assert [play(six) for _ in range(six.rounds)] == table
    assert [play(five) for _ in range(five.rounds)] == [each[4:] for each in table]
    assert [each.points for each in five.standings()] == [4, 3, 2, 1, 0]
    assert (five.byes(2), six.byes(2)) == ({"4": 0}, {})


@pytest.mark.parametrize("count", range(2, 13))
def test_in_two_cycles_everyone_has_each_colour_against_everyone(count):
    tournament = entered(count, system="round_robin", cycles=2)
    games = " ".join(play(tournament) for _ in range(tournament.rounds)).split()
    pairs = combinations(range(1, count + 1), 2)
    assert sorted(games) == sorted(game for a, b in pairs for game in (f"{a}-{b}", f"{b}-{a}"))
    for name in tournament.players if count > 4 else ():
        colors = "".join("wb"[g.split("-").index(name)] for g in games if name in g.split("-"))
        assert "www" not in colors
        assert "bbb" not in colors


def test_whoever_leaves_a_round_robin_forfeits_and_nobody_joins_late():
    tournament = entered(4, system="round_robin")
    play(tournament)
    tournament.withdraw("4")
    assert [each.result for each in tournament.pair()] == [Result.WHITE_FORFEITS, None]
    with pytest.raises(ChessError, match="closed"):
        tournament.join("5")


def test_late_entries_byes_and_withdrawals():
    tournament = entered(5, 4)
    tournament.withdraw("5")
    assert (tournament.players, play(tournament)) == (["1", "2", "3", "4"], "1-3 4-2")
    tournament.join("6")
    tournament.set_bye("6", 1, 0.5)
    tournament.set_bye("1", 2, 0.5)
    tournament.set_bye("2", 2)
    tournament.set_bye("2", 2, None)
    tournament.withdraw("4")
    assert (play(tournament), tournament.byes(2)) == ("2-6", {"3": 1, "1": 0.5})
    assert [(each.name, each.points, each.is_withdrawn) for each in tournament.standings()] == [
        ("2", 2, False),
        ("1", 1.5, False),
        ("3", 1, False),
        ("6", 0.5, False),
        ("4", 0, True),
    ]
    with pytest.raises(ChessError, match="keeps their first rating"):
        tournament.join("4", 2500)
    tournament.join("4")
    assert "4" in play(tournament) + "".join(tournament.byes(3))


def test_standings_in_mid_round_and_shared_ranks():
    tournament = entered(4, 3)
    first, _ = tournament.pair()
    tournament.set_result(first, "0-1")
    tournament.set_result(first, "1/2-1/2")
    assert [(each.rank, each.name, each.performance) for each in tournament.standings()] == [
        (1, "1", 2370),
        (1, "3", 2390),
        (3, "2", None),
        (3, "4", None),
    ]


@pytest.mark.parametrize("pair", [Tournament.pair, with_next_round])
def test_a_round_that_cannot_be_paired_changes_nothing(pair):
    tournament = entered(2, 3)
    play(tournament)
    with pytest.raises(PairingError, match="Round 2 has no legal pairing"):
        pair(tournament)
    tournament.rounds = 1
    assert tournament.is_finished


@pytest.mark.parametrize("count", range(2, 10))
def test_the_most_rounds_that_are_suggested_can_be_paired(count):
    for seed in range(5):
        chance, tournament = random.Random(seed), entered(count, 1)
        tournament.rounds = tournament.suggested_rounds[-1]
        while not tournament.is_finished:
            play(tournament, chance.choices(PLAYED, k=count))
    assert [entered(n, 1).suggested_rounds for n in (0, 6, 20)] == [
        range(1, 2),
        range(3, 4),
        range(5, 11),
    ]


def test_a_round_is_paired_by_hand_and_the_dutch_system_goes_on_from_it():
    tournament = entered(6, 4)
    assert play(tournament) == "1-4 5-2 3-6"
    for each in tournament.pair_by_hand([("4", "1"), ("2", "3")], bye="5"):
        tournament.set_result(each, "1-0")
    assert (tournament.byes(2), tournament.odd_player(2)) == ({"5": 1}, "5")
    points = {each.name: each.points for each in tournament.standings()}
    assert points == {"1": 1, "2": 2, "3": 1, "4": 1, "5": 1, "6": 0}
    assert len(play(tournament).split()) == 3


@pytest.mark.parametrize("seed", range(4))
def test_forbidden_pairs_never_meet(seed):
    chance, tournament = random.Random(seed), entered(10, 4)
    tournament.forbidden_pairs = [("1", "6"), ("6", "1"), *combinations("234", 2)]
    games = " ".join(play(tournament, chance.choices(PLAYED, k=5)) for _ in range(4)).split()
    met = {frozenset(game.split("-")) for game in games}
    assert len(tournament.forbidden_pairs) == 4
    assert met.isdisjoint(map(frozenset, tournament.forbidden_pairs))


def test_a_pair_stays_forbidden_when_one_of_them_leaves_and_comes_back():
    tournament = entered(2, 1)
    tournament.forbidden_pairs = [("1", "2")]
    tournament.withdraw("2")
    tournament = Tournament.from_dict(tournament.to_dict())
    assert "XXP" not in tournament.to_trf()
    tournament.join("2")
    with pytest.raises(PairingError):
        tournament.pair()
    with pytest.raises(ChessError, match="must not meet"):
        tournament.pair_by_hand([("2", "1")])


def test_the_byes_points_are_chosen_and_it_can_be_taken_back_and_given_again():
    tournament = entered(5, 3, bye_points=0.5)
    play(tournament)
    assert tournament.byes(1) == {"5": 0.5}
    report = tournament.to_trf()
    tournament.set_bye("5", 1, None)
    assert (tournament.byes(1), tournament.standings()[-1].points) == ({"5": 0}, 0)
    assert tournament.to_trf().endswith("0000 - Z\n")
    tournament.set_bye("5", 1, 0.5)
    assert tournament.to_trf() == report
    tournament.bye_points = 1
    assert tournament.byes(1) == {"5": 1}


def test_pairing_in_another_process_stops_when_it_is_not_wanted(monkeypatch):
    monkeypatch.setattr(pairing_process, "_LOOK_SECONDS", 0.001)
    assert with_next_round(entered(200, 9), lambda: False) is None


def test_the_pairing_process_ends_when_its_parents_pipe_breaks():
    """With its input left open, it would otherwise wait for ever."""
    command = [sys.executable, "-m", pairing_process.__name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr.read(1) == b" "
        process.stderr.close()
        assert process.wait(30) == 1


def test_another_process_pairs_alike():
    tournament = entered(7, 3)
    play(tournament)
    assert with_next_round(tournament).pairings() == tournament.pair()


def test_it_is_saved_and_taken_up_again():
    tournament = eventful(1, rounds=4)
    again = Tournament.from_dict(json.loads(json.dumps(tournament.to_dict())))
    tournament.rounds = again.rounds = 5
    assert (again.pair(), again.to_trf()) == (tournament.pair(), tournament.to_trf())


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("rounds", 1, "2 rounds are paired, of 1"),
        ("seeding", "12", "seeding"),
        ("players 0 2", "no", "true or false"),
        ("players 0 3", [[3, 7]], "worth"),
        ("players 0 3", [["3", 1]], "round"),
        ("players 0 3", [[3, 1], [3, 0]], "two byes"),
        ("players 0 3", [[1, 1]], "in round 1 twice"),
        ("paired 0 0 0 1", "1", "in round 1 twice"),
        ("paired 0 0 0 1", "Ann", "not in the tournament"),
        ("paired 0 0 0 2", None, "lacks a result"),
        ("paired 1 0 0 2", "", "to_dict"),
        ("paired 0 0", [], "no games"),
        ("paired 0 1", "2", "in round 1 twice"),
    ],
)
def test_saved_data_that_contradicts_itself_is_refused(place, value, message):
    tournament = entered(4, 3)
    play(tournament)
    play(tournament)
    part = data = tournament.to_dict()
    *path, last = (int(key) if key.isdigit() else key for key in place.split())
    for key in path:
        part = part[key]
    part[last] = value
    with pytest.raises(ChessError, match=message):
        Tournament.from_dict(data)


def test_the_report_has_fides_columns_and_names_stay_text():
    tournament = Tournament('001 "Cup" \\', 1)
    tournament.join('Zoë "Z" ] Østergaard-Featherstonehaugh', 1850)
    tournament.join("Bob")
    (pairing,) = tournament.pair()
    tournament.set_result(pairing, "1-0")
    title, *_, zoe, bob = tournament.to_trf().splitlines()
    with pytest.raises(TypeError, match="date"):
        tournament.to_trf(date="2026-09-01")
    assert title == '012 001 "Cup" \\'
    assert [zoe[4:8], zoe[14:47], zoe[48:52], zoe[80:84], zoe[85:89], zoe[91:]] == [
        "   1",
        'Zoë "Z" ] Østergaard-Featherstone',
        "1850",
        " 1.0",
        "   1",
        "   2 w 1",
    ]
    assert (bob[48:52], bob[91:]) == ("    ", "   1 b 0")
    record = pgn.Record.from_board(Board())
    record.tags |= tournament.tags(pairing)
    (read,) = pgn.parse(str(record))
    assert [read.tags[tag] for tag in ("Event", "Round", "White", "WhiteElo")] == [
        tournament.name,
        "1.1",
        pairing.white,
        "1850",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: Tournament("A\n001 forged", 3), "one line"),
        (lambda _: Tournament("Open"), "rounds is from 1 to 99, not None"),
        (lambda _: Tournament("Open", 3, system="arena"), "system"),
        (lambda _: Tournament("Open", 3, system="round_robin"), "follow from"),
        (lambda _: Tournament("Open", 3, cycles=2), "cycles"),
        (lambda _: Tournament("Open", 3).pair(), "two players"),
        (lambda _: Tournament.from_dict({"name": "Open"}), "to_dict"),
        (lambda _: Tournament("Open", 3, bye_points=2), "worth"),
        (lambda _: Tournament("Open", system="round_robin", bye_points=1), "scores nothing"),
        (lambda _: Tournament("Open", system="round_robin", tie_breaks=["BH"]), "round robin"),
        (lambda _: entered(2, system="round_robin").pair_by_hand([("1", "2")]), "tables"),
        (lambda _: entered(4, 3).pair_by_hand([("1", "2")], bye="1"), "twice"),
        (lambda _: entered(4, 3).pair_by_hand([("1", "9")]), "not in"),
        (lambda _: entered(4, 3).pair_by_hand([]), "one game"),
        (lambda open_: open_.pair_by_hand([("1", "2")]), "no result"),
        (lambda open_: setattr(open_, "tie_breaks", ["Luck"]), "Those are: Direct"),
        (lambda open_: setattr(open_, "tie_breaks", ["SB", "sonneborn-berger"]), "twice"),
        (lambda open_: setattr(open_, "forbidden_pairs", [("1", "Ann")]), "not in"),
        (lambda open_: setattr(open_, "forbidden_pairs", [("1", "1")]), "two players"),
        (lambda open_: open_.join("1"), "already"),
        (lambda open_: open_.join("A\u2028B"), "one line"),
        (lambda open_: open_.join("Ann", 12345), "rating"),
        (lambda open_: open_.join("Ann", 1662.3), "whole number"),
        (lambda open_: open_.join("Ann", "1662"), "whole number"),
        (lambda open_: open_.tags(Pairing(1, 1, "1", "2")), "no such"),
        (lambda open_: open_.withdraw("Ann"), "not in"),
        (lambda open_: open_.pair(), "2 games with no result"),
        (lambda open_: open_.set_bye("1", 1), "has been paired"),
        (lambda open_: open_.set_bye("1", 4), "from 1 to 3"),
        (lambda open_: open_.set_bye("1", 2, 2), "worth"),
        (lambda open_: open_.set_result(open_.pairings()[0], "*"), "one of"),
        (lambda open_: open_.set_result(Pairing(1, 1, "1", "2"), "1-0"), "no such"),
        (lambda open_: open_.pairings(2), "not been paired"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, message):
    tournament = entered(4, 3)
    tournament.pair()
    before = tournament.to_dict()
    with pytest.raises(ChessError, match=message):
        call(tournament)
    assert tournament.to_dict() == before
