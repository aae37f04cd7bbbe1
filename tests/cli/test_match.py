import json
import signal
import subprocess
import sys
import zipfile

import pytest

from kingsafe import ChessError, Variant, pgn
from kingsafe.cli.match import _entries
from kingsafe.matches.openings import given_openings
from tests.engines.support import Mock, installed
from tests.matches import players
from tests.support import eventually, kingsafe, posix_only, refusal

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
HANGS_AFTER_ITS_TRIAL = ["!'depth 1' in heard or hang()", "bestmove e2e4"]


@pytest.fixture
def from_the_start(tmp_path):
    (tmp_path / "start.pgn").write_text('[Event "start"] *')
    return "--starts", tmp_path / "start.pgn"


@pytest.mark.slow
def test_a_seeded_match_is_the_same_with_any_jobs(tmp_path):
    def play(jobs):
        path = tmp_path / f"{jobs}.pgn.gz"
        options = ["--games", 6, "--nodes", 2000, "--seed", 1, "--jobs", jobs, "-o", path]
        summary = json.loads(kingsafe("match", "bot:5", "bot:1", "--json", *options).stdout)
        return summary, [(record.tags["White"], record.moves) for record in pgn.read(path)]

    summary, games = play(1)
    assert (summary, games) == play(3)
    assert (summary["wins"], summary["elo"], summary["endings"]) == (6, None, {"checkmate": 6})
    assert [white for white, _ in games] == ["Kingsafe level 5", "Kingsafe level 1"] * 3
    starts = [tuple(moves[:2]) for _, moves in games]
    assert (starts[::2] == starts[1::2], len(set(starts))) == (True, 3)


def test_openings_from_epd_on_the_clock(tmp_path):
    path = tmp_path / "book.epd"
    path.write_text(f"{MATE_IN_ONE} id 1;\nr3k3/8/8/8/8/8/5PPP/6K1 b - -\n")
    options = ["--games", 5, "--starts", path, "--clock", "60+1", "--depth", 2, "-o", "-"]
    done = kingsafe("match", installed("stockfish"), "bot", "--option", "Hash=1", *options)
    records = pgn.parse(done.stdout)
    assert [record.result for record in records] == ["1-0", "1-0", "0-1", "0-1", "1-0"]
    assert all(50 < record.clocks[0] <= 61 for record in records)
    assert "only 2 openings" in done.stderr
    assert "+3 =0 -2 (60.0%)\nElo difference: +70, with no error" in done.stderr
    assert "Distinct games: 2 of 5" in done.stderr


def test_openings_from_a_zip_archive(tmp_path):
    chess = Variant.named("chess")
    with zipfile.ZipFile(tmp_path / "book.zip", "w") as archive:
        archive.writestr("open.pgn", "1. e4 e5 *")
        archive.writestr("closed.pgn", "1. d4 d5 *")
    boards = given_openings(tmp_path / "book.zip", chess, 5, None)
    assert [str(board.move_stack[-1]) for board in boards] == ["e7e5", "d7d5"]
    with pytest.raises(ChessError, match="Unpack it first"):
        given_openings(tmp_path / "book.epd.zip", chess, 5, None)


def test_openings_from_pgn_in_a_variant(tmp_path):
    path = tmp_path / "book.pgn"
    path.write_text('[Variant "gardner"] 1. a3 bxa3 *')
    done = kingsafe("match", "bot", "bot", "--games", 2, "--depth", 1, "--starts", path, "-o", "-")
    for record in pgn.parse(done.stdout):
        assert [*map(str, record.moves[:2])] == ["a2a3", "b4a3"]
    assert done.stdout.count('(2)"]') == 2


def test_each_engine_gets_its_own_options_and_forfeits_by_its_own_faults(tmp_path, from_the_start):
    mock = Mock(tmp_path)  # it answers e2e4 to everything
    options = ["--games", 2, "--depth", 2, "--option", "Hash=2", "--second-option", "Hash=3"]
    done = kingsafe("match", "bot", mock.command_line(), *from_the_start, *options, "-o", "-")
    first, second = pgn.parse(done.stdout)
    assert (first.result, second.result, second.tags["Termination"]) == ("1-0", "0-1", "abandoned")
    assert "illegal move 'e2e4'" in second.root.end().comment
    assert set(mock.heard("setoption")) == {"setoption name Hash value 3"}
    assert mock.is_gone()


def test_an_option_for_all_reaches_each_player_that_takes_it():
    shared = ["Hash=2", "threads=2", "Skill Level=3"]
    full, weak, engine, own = _entries(
        ["bot", "bot:1", "stockfish", "mine.py:play"], [None] * 4, shared, None
    )
    assert (full.keywords["table_megabytes"], full.keywords["threads"]) == (2, 2)
    assert (weak.keywords["table_megabytes"], "threads" in weak.keywords) == (2, False)
    assert (len(engine.keywords["options"]), own.args[0]) == (3, "mine.py:play")
    bot, _ = _entries(["bot", "mine.py:play"], [None] * 2, ["Hash=2"], None)
    assert bot.keywords["table_megabytes"] == 2


def test_a_late_move_loses_on_time(tmp_path, from_the_start):
    mock = Mock(tmp_path, go=["!time.sleep(0.2)", "bestmove e2e4"])
    options = ["--games", 1, "--clock", "0.1", "--json"]
    summary = json.loads(
        kingsafe("match", mock.command_line(), "bot", *from_the_start, *options).stdout
    )
    assert (summary["losses"], summary["endings"]) == (1, {"timeout": 1})


@posix_only
def test_ctrl_c_ends_every_engine(tmp_path, from_the_start):
    mock = Mock(tmp_path, go=HANGS_AFTER_ITS_TRIAL)
    arguments = [mock.command_line(), "bot", "--depth", 99, "--jobs", 2, *from_the_start]
    command = [sys.executable, "-m", "kingsafe", "match", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        eventually(lambda: mock.heard("go depth 99") and len(mock.pids()) == 2)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    assert (process.returncode, mock.is_gone()) == (130, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-engine"], "not found"),
        (["bot:9"], "level"),
        (["bot", "--seconds", "inf"], "infinite"),
        (["bot", "--games", 0], "games"),
        (["bot", "--clock", "soon"], "time control"),
        (["bot", "--option", "Ponder=true"], "built-in"),
        (["bot", "--option", "hash=lots"], "bot's Hash is a whole number"),
        (["bot", "--starts", "over.pgn"], "opening 2 is a finished game"),
        (["bot", "--starts", "bad.epd"], "bad.epd, line 1"),
        (["bot", "--starts", "over.pgn", "--variant", "grand"], "not grand"),
        (["bot", "--starts", "out.pgn"], "replace"),
        (["bot", "--sprt", "0..5"], "commas"),
        (["bot", "bot", "--sprt", "0,5"], "two players"),
        (["missing.py:play"], "no file missing.py"),
        (["mine.py:play", "--second-option", "Hash=1"], "no UCI options"),
    ],
)
def test_bad_input_changes_nothing(tmp_path, arguments, cause):
    (tmp_path / "over.pgn").write_text('[Variant "Standard"] 1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1')
    (tmp_path / "bad.epd").write_text("8/8 w - -")
    (tmp_path / "out.pgn").write_text("old")
    done = kingsafe("match", "bot", *arguments, "-o", "out.pgn", "--overwrite", cwd=tmp_path)
    assert cause in refusal(done)
    assert (tmp_path / "out.pgn").read_text() == "old"


def test_games_on_a_clock_do_not_outnumber_the_cores():
    done = kingsafe(
        "match", "bot:1", "bot:1", "--games", 1, "--nodes", 20, "--clock", 99, "--jobs", 256
    )
    assert (done.returncode, "--jobs is lowered to" in done.stderr) == (0, True)


@pytest.mark.slow
def test_a_gauntlet_of_named_players_stopped_and_resumed(tmp_path):
    names = [f"{players.__file__}:{name}" for name in ("shallow_bot", "raises")]
    options = ["bot:1", "--gauntlet", "--max-plies", 4, "-o", tmp_path / "games.pgn"]
    done = kingsafe("match", *names, *options, "--games", 2)
    assert done.stderr.count('return {}["best"]') == 1
    assert "Failed: raises in 2 of the games" in done.stdout
    done = kingsafe("match", *names, *options, "--games", 3, "--resume", "--json")
    best = json.loads(done.stdout)["standings"][0]
    assert (best["points"], best["games"], done.stderr.count("Game ")) == (4.5, 6, 2)
