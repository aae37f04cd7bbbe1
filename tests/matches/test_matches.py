import json
import random
from functools import partial
from itertools import islice

import pytest

from kingsafe import Board, BotEngine, ChessError, Color, Engine, Termination, Variant, pgn
from kingsafe.matches import match, round_robin
from kingsafe.matches.balance import Balance, self_play
from kingsafe.matches.openings import random_openings
from kingsafe.players.limits import Limits
from tests.engines.support import installed
from tests.matches.players import Scoring, anything, first, last, raises

MATES_IN_ONE = [f"6k1/5ppp/8/8/8/8/8/{rank} w - -" for rank in ("R3K3", "1R2K3", "2R1K3")]


def games_of(records):
    return [(record.tags["White"], record.moves, record.result) for record in records]


def test_a_lopsided_start_shows_by_colour_and_in_distinct_games():
    result = match(BotEngine(depth=2), BotEngine(depth=2), games=12, starts=MATES_IN_ONE)
    assert (result.score, result.distinct_games, result.pairs) == (0.5, 3, (0, 0, 3, 0, 0))
    assert result.by_color == {Color.WHITE: 12, Color.BLACK: 0}
    assert "White won 12, Black won 0, drawn 0 (White 100.0%)\nDistinct games: 3 of 12" in str(
        result
    )
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


@pytest.mark.parametrize("name", ["chess", "gardner", "chess960"])
def test_random_openings_do_not_run_out(name):
    boards = list(islice(random_openings(Variant.named(name), random.Random(1)), 600))
    assert (len({board.fen() for board in boards}), len(boards[0].move_stack)) == (600, 2)


@pytest.mark.parametrize("name", Variant.names())
def test_every_variant_can_be_played_and_read_back(name):
    result = match(first, anything, games=2, variant=name, max_plies=30, seed=1)
    assert (result.distinct_games, any(result.failures.values())) == (2, False)
    assert games_of(pgn.parse("\n".join(map(str, result.records)))) == games_of(result.records)


def test_the_sequential_test_stops_the_match():
    better, worse = match(first, raises, sprt=(0, 50)), match(raises, first, sprt=(0, 50))
    # Each won pair adds log(2 * 0.5715), and the bound is log(19).
    assert (better.sprt, better.games, worse.sprt, worse.games) == (True, 46, False, 40)
    short = match(first, raises, sprt=(0, 50), games=10)
    assert (short.sprt, short.games, "no verdict" in str(short)) == (None, 10, True)


def test_the_sequential_test_is_not_convinced_by_repeats(caplog):
    result = match(first, raises, sprt=(0, 50), starts=[Board()])
    assert (result.sprt, result.pairs, result.games) == (None, (0, 0, 0, 0, 1), 202)
    assert "needs more openings" in caplog.text


@pytest.mark.parametrize(
    ("leads", "options", "result", "plies"),
    [
        ((700, 600), {"resign": 600}, "1-0", 6),
        ((-700, -700), {"resign": (600, 2)}, "0-1", 4),
        ((700, 599), {"resign": 600}, "1/2-1/2", 20),
        ((700, -700), {"resign": 600}, "1/2-1/2", 20),
        ((10, -10), {"draw": (10, 2, 1)}, "1/2-1/2", 4),
        ((10, -10), {"draw": (10, 2, 6)}, "1/2-1/2", 10),
        ((0, 11), {"draw": (10, 2, 1)}, "1/2-1/2", 20),
    ],
)
def test_adjudication(leads, options, result, plies):
    played = match(*map(Scoring, leads), games=2, starts=[Board()], max_plies=20, seed=1, **options)
    assert played.endings == {Termination.ADJUDICATION: 2}
    assert {(record.result, len(record.moves)) for record in played.records} == {(result, plies)}


def test_the_bot_and_engines_give_scores_and_outlive_the_match():
    with Engine(installed("stockfish"), depth=2, options={"Use NNUE": False}) as engine:
        starts = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 b kq -"]
        result = match(engine, BotEngine(depth=2), games=2, starts=starts, resign=(500, 1))
        assert [(each.result, len(each.moves)) for each in result.records] == [("0-1", 2)] * 2
        engine.choose_move(Board(MATES_IN_ONE[0]))
        assert engine.last_score > 30_000


def test_a_round_robin_and_a_gauntlet():
    players = {"none": raises, "bot": BotEngine(depth=2), "random": anything}
    table = round_robin(players, games=4, seed=1)
    assert [row[::3] for row in table.standings] == [("bot", 8), ("random", 4), ("none", 0)]
    assert table.standings[1].against == {"none": 4, "bot": 0}
    assert str(table).splitlines()[2] == "2  random    +0    ?     4.0      8  0.0    .  4.0"
    assert len({tuple(record.moves[:2]) for record in table.records}) == 2
    with pytest.raises(TypeError, match="keys are the names"):
        round_robin(players, names=[*"abc"])
    gauntlet = round_robin([first, raises, raises], gauntlet=True, games=3)
    assert gauntlet.failures == {"first": 0, "raises (2)": 3, "raises (3)": 3}


@pytest.mark.parametrize("name", ["games.pgn", "games.pgn.gz"])
@pytest.mark.parametrize("options", [{}, {"seed": 5, "starts": MATES_IN_ONE * 3, "clock": "99"}])
def test_a_stopped_match_goes_on_as_if_it_had_not_stopped(tmp_path, name, options):
    def interrupt(record):
        if record.tags["Round"] == "3":
            raise KeyboardInterrupt

    play, path = partial(match, anything, last, max_plies=20), tmp_path / name
    with pytest.raises(KeyboardInterrupt):
        play(games=4, output=path, on_game=interrupt, **options)
    resumed = play(games=8, output=path, resume=True, **options)
    whole = play(games=8, **options | {"seed": int(resumed.records[0].tags["MatchSeed"])})
    assert games_of(pgn.read(path)) == games_of(resumed.records) == games_of(whole.records)
    assert resumed.to_dict() == whole.to_dict()


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_a_file_that_an_editor_has_trimmed_goes_on_after_a_blank_line(tmp_path, ending):
    path = tmp_path / "games.pgn"
    play = partial(match, first, last, max_plies=2, output=path)
    play(games=1)
    path.write_bytes(path.read_bytes().rstrip() + ending.encode())
    play(games=3, resume=True)
    assert path.read_text().count("\n\n[Event ") == 2


def test_forfeits_and_a_verdict_are_read_back(tmp_path):
    play = partial(match, raises, first, sprt=(0, 200), output=tmp_path / "games.pgn")
    assert play().to_dict() == play(resume=True).to_dict()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"resume": False}, "exists"),
        ({"overwrite": True}, "without overwrite"),
        ({"names": ["last", "first"]}, "White is 'first', not 'last'"),
        ({"max_plies": 5}, "'max_plies=4', not 'max_plies=5'"),
        ({"clock": "60"}, "clock was 'none'"),
        ({"seed": 2}, "MatchSeed"),
        ({"variant": "atomic"}, "other rules"),
        ({"starts": MATES_IN_ONE}, "another opening"),
        ({"games": 1}, "more games already"),
        ({"cut": 20}, "cut short"),
    ],
)
def test_another_match_is_not_resumed(tmp_path, options, cause):
    path, options = tmp_path / "games.pgn", options.copy()
    play = partial(match, first, last, games=2, max_plies=4, seed=1, output=path)
    play()
    path.write_bytes(saved := path.read_bytes()[: -options.pop("cut", 1)])
    with pytest.raises(ChessError, match=cause):
        play(**{"resume": True} | options)
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sprt": (5, 0)}, "below the second"),
        ({"sprt": 5}, "two differences"),
        ({"sprt": (0, 5, 5, 5)}, "chances"),
        ({"depth": 3}, "No player takes depth"),
        ({"resign": 500}, "first has no last_score"),
        ({"draw": (1, 2, 3, 4)}, "whole numbers"),
        ({"clock": ["1", "2", "3"]}, "one for each"),
        ({"names": ["one"]}, "1 name"),
        ({"starts": []}, "no openings"),
        ({"jobs": 2}, "Scoring can play only one game at a time"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, cause):
    with pytest.raises(ChessError, match=cause):
        match(first, Scoring(), output=tmp_path / "games.pgn", **options)
    assert not any(tmp_path.iterdir())


class OwnBot(BotEngine):
    def choose_move(self, board):
        return first(board)


@pytest.mark.parametrize("player", [first, OwnBot, partial(BotEngine, evaluate=Board.count)])
def test_games_at_once_may_not_share_python_on_a_clock(player):
    with pytest.raises(ChessError, match="would be charged"):
        match("bot", player, jobs=2, clock="10", games=2, max_plies=1)


def test_balance_finds_a_handicap():
    odds = Variant("odds", base="gardner", start="4k/ppppp/5/PPPPP/RNBQK w - - 0 1")
    balance, games = Balance(), list(self_play(odds, 12, Limits(nodes=300), 1, 2))
    for game in games:
        balance.add(game)
    facts = balance.to_dict()
    assert (facts["white"], facts["endings"]) == (12, {"checkmate": 12})
    assert len({game.key for game in games}) == 12
    assert facts["intervals"]["white"] == pytest.approx((0.7575, 1), abs=1e-4)
    assert 2 < facts["branching"] < 20
    assert "White is favoured" in str(balance)


def test_names_with_no_order_and_unknown_options_are_refused():
    with pytest.raises(TypeError, match="a list with a name"):
        match(first, first, names={"Old", "New"})
    with pytest.raises(TypeError, match=r"round_robin.*'gmes'"):
        round_robin([first, first], gmes=2)
