import json

import pytest

from tests.support import kingsafe, refusal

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
