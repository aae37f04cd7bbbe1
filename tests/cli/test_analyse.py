import json
import os

import pytest
import typer
from typer.testing import CliRunner

from kingsafe import Board, InvalidPositionError
from kingsafe.cli import app, main
from kingsafe.cli.inputs import starting_board
from tests.engines.support import OPTIONS, Mock
from tests.support import board_after, kingsafe, refusal

PIN = "4k3/8/8/8/1b6/2N5/8/4K3 w"
MATE = '{"H8": "k", "g7": "Q", "f6": "K"}'


def test_it_draws_the_board_and_explains():
    out = kingsafe("analyse", PIN, "--why", "Nd5").stdout
    assert "a b c d e f g h" in out
    assert "5 legal moves" in out
    assert "The knight on c3 is pinned to the king by the bishop on b4." in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_in_and_out(encoding):
    done = kingsafe("analyse", "-", "--black", "--json", stdin=f"{MATE}\r\n".encode(encoding))
    report = json.loads(done.stdout)
    assert (report["state"], report["moves"], report["checkers"]) == ("checkmate", [], ["g7"])


def test_a_dead_position_is_reported():
    assert "Dead position" in kingsafe("analyse", "3k4/8/8/1p2p2p/1P2P2P/8/8/3K4 w").stdout


def test_a_variant_comes_from_a_name_or_a_file(tmp_path):
    path = tmp_path / "tiny.toml"
    path.write_text('start = "k3/4/4/K3 w"')
    for variant, count in (("capablanca", 28), (path, 3)):
        report = json.loads(kingsafe("analyse", "startpos", "--variant", variant, "--json").stdout)
        assert len(report["moves"]) == count


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["8/8 w"], "ranks"),
        (['{"e1": "K", "e1": "k"}'], "twice"),
        (['{"e1": '], "JSON"),
        ([PIN, "--black"], "--black"),
        (["startpos", "--why", "\x1b[2J"], r"\x1b"),
        (["startpos", "--variant", "missing.toml"], "missing.toml"),
        (["startpos", "--nonsense"], "--nonsense"),
        ([], "POSITION"),
        (["missing.pgn"], "missing.pgn: " if os.name == "nt" else "missing.pgn: No such file"),
        ([f"{PIN} - - id 1;\n{PIN} - - id 2;"], "2 positions"),
        (["startpos", "--game", "1"], "--game"),
        (["startpos", "--lines", "0"], "lines"),
        (["startpos", "--option", "Ponder=true"], "name an engine"),
        (["startpos", "--engine", "no-such-engine"], "not found"),
    ],
)
def test_bad_input_is_one_line(arguments, cause):
    assert cause in refusal(kingsafe("analyse", *arguments))


def test_the_best_line():
    out = kingsafe("analyse", "6k1/5ppp/8/8/8/8/8/R3K3 w", "--best").stdout
    assert "Best: Ra8# (White mates in 1;" in out
    assert (
        json.loads(kingsafe("analyse", MATE, "--black", "--best", "--json").stdout)["best"] is None
    )


def analysed(*arguments, **options):
    return json.loads(kingsafe("analyse", *arguments, "--json", **options).stdout)


@pytest.mark.parametrize(
    ("given", "fen"),
    [
        ("4k4/9/9/9/9/9/9/9/4K4 b 2Pr 1", "4k4/9/9/9/9/9/9/9/4K4[PPr] w - - 0 1"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 w -", "4k4/9/9/9/9/9/9/9/4K4[] b - - 0 1"),
        ("position sfen k8/9/9/9/9/9/9/9/K8 b - moves 9i9h", "k8/9/9/9/9/9/9/K8/9[] b - - 1 1"),
    ],
)
def test_an_sfen_is_a_position_of_shogi(given, fen, capsys):
    with pytest.raises(SystemExit):
        main(["analyse", given, "--variant", "shogi", "--json"])
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["fen"], printed.err) == (fen, "")
    assert starting_board(given, "shogi").fen() == fen


def test_what_could_be_an_sfen_or_a_fen_is_refused():
    with pytest.raises(InvalidPositionError, match="looks like an SFEN"):
        starting_board("4k4/9/9/9/9/9/9/9/4K4 b -", "shogi")


def test_several_lines_from_the_bot():
    fen = "6k1/5ppp/8/8/8/8/8/RR2K3 w"
    report = analysed(fen, "--lines", 3, "--depth", 3)
    assert [line["mate"] == 1 for line in report["lines"]] == [True, True, False]
    assert report["best"] == report["lines"][0]
    assert kingsafe("analyse", fen, "--lines", 2).stdout.count("8# (White mates in 1") == 2


def test_an_engine_with_options(tmp_path):
    go = ["info depth 7 score cp 31 lowerbound pv e2e4 e7e5", "bestmove e2e4"]
    mock = Mock(tmp_path, go=go, uci=["id name Mock\x1b[2J", *OPTIONS, "uciok"])
    options = ["--option", "own book=true", "--option", "Clear Hash", "--depth", 7]
    out = kingsafe("analyse", "startpos", "--engine", mock.command_line(), *options).stdout
    assert out.endswith(
        "Best: e4 (at least +0.31 for White; depth 7, 0 nodes)\nLine: e4 e5\nEngine: Mock\\x1b[2J\n"
    )
    assert mock.heard("setoption")[0] == "setoption name Own Book value true"
    assert (mock.heard("go"), mock.is_gone()) == (["go depth 7"], True)


@pytest.mark.slow
def test_a_games_last_position(tmp_path):
    path = tmp_path / "games.PGN"
    path.write_text('[White "a"]\n1. e4 e5 *\n')
    after = board_after("e4 e5").fen()
    assert analysed(path)["fen"] == analysed("-", stdin=path.read_text())["fen"] == after
    assert analysed("1. e4 e5")["notes"] == ["The game's last position, after 1... e5."]
    path.write_text('[White "a"]\n1. d4 *\n\n[White "b"]\n1. e4 e5 *\n\n[White "c"]\n1. e5 *')
    assert "--game N" in refusal(kingsafe("analyse", path))
    assert analysed(path, "--game", 2)["fen"] == after
    assert ":8:4: 1. e5" in refusal(kingsafe("analyse", path, "--game", 3))
    assert "only 3 games" in refusal(kingsafe("analyse", path, "--game", 4))


def test_a_position_in_a_file(tmp_path):
    (tmp_path / "pin.fen").write_text(PIN, encoding="utf-16")
    assert analysed(tmp_path / "pin.fen")["fen"].startswith(PIN)
    assert analysed(f"{PIN} - - bm Kd2; hmvc 3;")["fen"] == f"{PIN} - - 3 1"


def test_every_command_takes_h():
    def commands(command, *path):
        yield path
        for name, child in getattr(command, "commands", {}).items():
            yield from commands(child, *path, name)

    for path in commands(typer.main.get_command(app)):
        result = CliRunner().invoke(app, [*path, "-h"], prog_name="kingsafe")
        assert (result.exit_code, result.output.split(" [")[0]) == (
            0,
            " ".join(["Usage: kingsafe", *path]),
        )


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("koth", "8/8/8/3K4/8/8/8/k7 b"),
        ("atomic", "8/8/8/3K4/8/8/8/8 b"),
        ("antichess", "8/8/8/8/8/p7/P7/8 w"),
        ("horde", "8/8/8/3k4/8/8/8/8 w"),
        ("threecheck", "8/8/8/3K4/8/8/8/k6R b - - 0+3"),
    ],
)
def test_an_ending_by_a_variants_rule(variant, fen):
    result = CliRunner().invoke(app, ["analyse", fen, "--variant", variant], catch_exceptions=False)
    assert f"{Board(fen, variant=variant).outcome()}." in result.stdout


def test_the_bot_takes_threads_and_a_hash_as_options():
    done = kingsafe("analyse", "startpos", "--depth", "2", "--option", "Hash=1")
    assert "depth 2" in done.stdout
    assert "Threads is a" in refusal(kingsafe("analyse", "startpos", "--option", "Threads=0"))
