import os
import subprocess
import sys
import time
from functools import partial

import pytest

from kingsafe import Board, BotEngine, ChessError, Move, Termination
from kingsafe.engines import request
from kingsafe.matches import match
from kingsafe.matches.player_process import PlayerProcess
from kingsafe.players.loading import load_player
from kingsafe.players.naming import is_player_name
from kingsafe.players.player import CheckedPlayer
from tests.engines.support import Mock
from tests.matches import players
from tests.matches.players import anything, first
from tests.support import posix_only

FILE = players.__file__
START = [Board()]


def comment(record):
    return record.root.end().comment


@pytest.fixture(autouse=True)
def _own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (players.raises, "raises raised KeyError: 'best'."),
        (lambda board: sys.exit(1), "raised SystemExit: 1."),
        (lambda board: "Ke3", "answered 'Ke3'. The king on"),
        (lambda board: Move.from_uci("a1a8"), "answered 'a1a8'."),
        (lambda board: "I resign}", "answered 'I resign"),
        (lambda board: None, "Expected a Move"),
        (lambda board: Move.null(), "cannot pass"),
        (lambda board: "--", "cannot pass"),
        (lambda board: board.push(first(board)), "changed the board"),
        (lambda board: (board.remove("a1"), "Nf3")[1], "changed the board"),
    ],
)
def test_a_failure_forfeits_that_game_and_the_match_goes_on(player, reason):
    result = match(player, anything, games=2, starts=START)
    assert (result.losses, [*result.failures.values()]) == (2, [2, 0])
    assert result.endings == {Termination.RULES_INFRACTION: 2}
    assert all(reason in comment(record) for record in result.records)
    assert "Failed: " in str(result).splitlines()[1]


def test_only_the_first_traceback_is_shown(caplog):
    match(players.raises, anything, games=4)
    assert caplog.text.count('return {}["best"]') == 1


def test_a_failure_to_begin_a_game_is_its_own():
    class Forgetful(players.Scoring):
        def new_game(self):
            raise MemoryError

    result = match(first, Forgetful, games=2)
    assert (result.wins, result.failures) == (2, {"first": 0, "Forgetful": 2})


def test_a_player_gets_what_it_asks_for():
    heard = []

    def timed(board, time_left, increment, moves_to_go, depth=7, *, nodes):
        heard.append((time_left, increment, moves_to_go, depth, nodes))
        return first(board)

    def by_the_move(board, seconds):
        heard.append(seconds)
        return first(board)

    match(timed, by_the_move, games=1, clock=("40/60+2", "22"), nodes=5, max_plies=2)
    match(timed, by_the_move, games=1, max_plies=2)
    assert heard == [(60, 2, 40, 7, 5), pytest.approx(0.7), (None, None, None, 7, None), None]


def test_an_engine_keeps_its_own_limits_on_a_clock():
    games = [
        match(BotEngine(depth=2), first, games=1, max_plies=6, seed=1, clock=clock).records[0]
        for clock in (None, "1000")
    ]
    assert games[0].moves == games[1].moves
    assert games[1].clocks[-2] > 995


def test_time_odds_follow_the_player_and_a_late_move_loses():
    def slow(board):
        time.sleep(0.05)
        return first(board)

    result = match(slow, first, games=2, clock=["0.02", "60"], starts=START)
    assert (result.losses, result.time_forfeits) == (2, {"slow": 2, "first": 0})
    assert [record.tags["WhiteTimeControl"] for record in result.records] == ["0.02", "60"]
    assert comment(result.records[0]).endswith("with 0.020 s left.")
    assert str(result).splitlines()[1] == "Lost on time: slow in 2 of the games"


def test_an_engine_is_not_charged_for_the_referees_delay(tmp_path, monkeypatch):
    command = request.position_command
    monkeypatch.setattr(
        request, "position_command", lambda board: time.sleep(0.5) or command(board)
    )
    engine = Mock(tmp_path).command_line()
    result = match(engine, first, games=1, clock="0.45", starts=START, max_plies=1)
    assert result.endings == {Termination.ADJUDICATION: 1}
    assert result.records[0].clocks[0] < 0.45


@posix_only
@pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="only Linux counts waits")
def test_waiting_for_a_core_does_not_lose_on_time():
    def busy(board):
        end = time.thread_time() + 0.1
        while time.thread_time() < end:
            pass
        return first(board)

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rival = subprocess.Popen(["sh", "-c", "while :; do :; done"])  # it takes half of that core
    try:
        ends = [match(busy, first, games=1, clock=clock, max_plies=1) for clock in ("0.15", "0.09")]
    finally:
        rival.kill()
        rival.wait()
        os.sched_setaffinity(0, cores)
    assert [result.time_forfeits["busy"] for result in ends] == [0, 1]


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (3, "Expected a function of a Board"),
        (lambda: None, "cannot be called as a player"),
        (lambda board, timeleft: None, "'timeleft'.*may also take time_left"),
        (players.Scoring, "is a class"),
    ],
)
def test_what_is_no_player_is_refused_at_once(player, cause):
    with pytest.raises((ChessError, TypeError), match=cause):
        CheckedPlayer(player)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.py:first", "no file missing.py"),
        ("no_such_package.inner:first", "no module 'no_such_package'"),
        (f"{FILE}:frist", "nothing called 'frist'. Did you mean first?"),
        (f"{FILE}:NOT_A_PLAYER", "is 3. A player is"),
        (f"{FILE}:", "names no player"),
        (FILE, "names no player"),
        ("broken.py:first", "Loading broken.py raised SyntaxError"),
        ("needy:first", "Loading needy raised ModuleNotFoundError: No module named 'not_here'"),
        ("kingsafe:Engine", r"Engine\(\) raised TypeError"),
    ],
)
def test_a_name_that_cannot_be_loaded_says_which_part_is_wrong(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("def first(:")
    (tmp_path / "needy.py").write_text("import not_here")
    assert is_player_name(name)
    with pytest.raises(ChessError, match=cause):
        load_player(name)


def test_a_file_does_not_displace_a_module_of_its_name(tmp_path):
    (tmp_path / "random.py").write_text("import random\nplay = lambda b: random.choice(['e4'])")
    player = load_player(f"{tmp_path / 'random.py'}:play")
    assert (player.name, player.move(Board()).uci()) == ("play", "e2e4")


def test_commands_are_not_taken_for_names():
    commands = ["stockfish", r"C:\engines\sf.exe", f"{sys.executable} -m kingsafe uci mine.py:play"]
    assert not any(map(is_player_name, commands))
    assert is_player_name(r"C:\my players\mine.py:play")


@pytest.mark.slow
def test_a_named_player_may_print_and_its_chance_repeats(capfd):
    options = {"games": 2, "seed": 1, "max_plies": 6, "variant": "capablanca"}
    results = [match(f"{FILE}:chatty", first, jobs=jobs, **options) for jobs in (1, 2)]
    one, other = ([record.moves for record in result.records] for result in results)
    assert (one == other, results[0].draws) == (True, 2)
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("thinking ''")) == ("", 12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reason"),
    [("hangs_as_white", "did not give a move within"), ("dies_as_white", "exited with status 3")],
)
def test_a_named_player_that_hangs_or_dies_starts_again(name, reason):
    player = partial(PlayerProcess, f"tests.matches.players:{name}", 1)
    result = match(player, first, games=2, max_plies=4)
    assert (result.losses, result.draws) == (1, 1)
    assert f"The player '{name}' {reason}" in comment(result.records[0])
