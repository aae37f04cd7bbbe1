import io
import json
import sys

import pytest

from kingsafe import pgn
from kingsafe.cli import main

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"
TWO_ROOKS = "7k/8/8/8/8/8/R7/1R2K3"
SUITE = f"""\
# Every verdict
{MORPHY} w - - dm 2; bm Ra6; id "Morphy\x1b[2J";
{TWO_ROOKS} w - - stip "#2";
{TWO_ROOKS} w - - stip #2; bm Ra7 Rb7;
{MORPHY} w - - bm #3;

{MORPHY} w - - dm 1;
kbK5/pp6/RP6/8/8/8/8/8 b - - dm -1;
{MORPHY} w - - dm 2; bm Ra5;
{MORPHY} w - -
k7/8/8/8/8/8/8/R3K3 w - - dm 1;
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - stip "h#2";
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - dm 20;
"""
VERDICTS = {
    2: "sound",
    3: "cooked",
    4: "sound",
    5: "short",
    7: "no solution",
    8: "sound",
    9: "wrong key",
    10: "unreadable",
    11: "unreadable",
    12: "sound",
    13: "unfinished",
}


@pytest.fixture
def solve(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main(["solve", *map(str, arguments)])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def suite(tmp_path):
    (path := tmp_path / "suite.epd").write_text(SUITE)
    return path


@pytest.mark.parametrize(
    "arguments",
    [
        [MORPHY, "#2"],
        [f"{MORPHY} w - - 0 1", "#2"],
        [f"{MORPHY} w - - dm 2;"],
        [f"{MORPHY} w - - dm 2"],
        [f'{MORPHY} w - - stip "#2"; id "a";'],
        [f"{MORPHY} w - - dm 5;", "#2"],
        ["-", "#2"],
    ],
)
def test_it_prints_the_solution(solve, arguments):
    status, out, err = solve(*arguments, stdin=f"{MORPHY}\r\n".encode("utf-16"))
    assert (status, err) == (0, "")
    assert out.startswith("#2, White begins.\n")
    assert "1.Ra6! (zugzwang)\n   1...bxa6 2.b7#\n" in out


def test_pgn_and_json(solve):
    (record,) = pgn.parse(solve(MORPHY, "#2", "--pgn")[1])
    assert record.end().is_checkmate()
    found = json.loads(solve(MORPHY, "#2", "--json")[1])
    assert (found["keys"], found["tries"]) == (["a1a6"], {"a1a5": "a7a6", "a1a7": "b8a7"})


def test_black_begins_a_helpmate_unless_the_position_says(solve):
    assert solve(MORPHY, "h#1")[1].startswith("h#1, Black begins.\n\n1.Bc7 Rxa7#")
    assert solve(MORPHY, "h#1.5")[1].startswith("h#1.5, White begins.")
    assert solve(f"{MORPHY} w", "h#1")[1].startswith("h#1, White begins.")


def test_a_games_last_position_and_a_variant(solve):
    assert "Qh4#" in solve("1. f3 e5 2. g4", "#1")[1]
    assert "1.Kf6!" in solve("1r6/5p2/7P/1P3K1P/6k1/8/8/8", "#2", "--variant", "kinglet")[1]


def test_the_status_is_1_without_a_whole_solution(solve, monkeypatch):
    assert solve(MORPHY, "#1") == (1, "#1, White begins.\n\nNo solution.\n", "")
    status, out, _ = solve("startpos", "#9", "--seconds", 0.01)
    assert (status, "cut short" in out, "No solution" in out) == (1, True, False)
    monkeypatch.setattr("kingsafe.problems.variations.MOST_DEFENCES", 1)
    status, out, err = solve(MORPHY, "#2", "--pgn")
    assert (status, out) == (1, "")
    assert err.startswith("The keys are known (Ra6), but not the variations.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([MORPHY], "Put quotes around it"),
        ([MORPHY, "2"], "not a stipulation"),
        ([MORPHY, "r#2"], "reflexmates"),
        ([MORPHY, "#2", "--pgn", "--json"], "Choose one"),
        ([MORPHY, "#2", "--seconds", "-1"], "seconds"),
        ([f"{MORPHY} w - - dm 2;", "--black"], "gives White the move"),
        (["k7/8/8/8/8/8/8/R3K3 w", "#1"], "Black is in check"),
        (["missing.epd"], "No such file"),
        (["missing.txt"], "missing.txt"),
        ([f"{MORPHY} #2"], "not '#2'"),
    ],
)
def test_bad_input(solve, arguments, cause):
    status, out, err = solve(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_it_checks_a_file(solve, suite):
    status, out, err = solve(suite, "--nodes", 20_000)
    assert status == 1
    assert [line.split(": ")[1] for line in out.splitlines()] == list(VERDICTS.values())
    assert "Line 3: cooked: #2 Ra7 Rb7\n" in out
    assert "\x1b" not in out
    assert err.startswith("11 problems: 4 sound, 1 cooked, 1 short,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_json_from_standard_input(solve, encoding):
    text = SUITE.replace("\n", "\r\n").encode(encoding)
    rows = map(json.loads, solve("-", "--json", "--nodes", 20_000, stdin=text)[1].splitlines())
    assert {row["line"]: row["verdict"] for row in rows} == VERDICTS


@pytest.mark.skipif(sys.platform == "win32", reason="there, all output is in UTF-8")
def test_a_name_is_printed_in_an_ascii_locale_too(solve, monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert solve("-", stdin=f'# One\n{MORPHY} w - - dm 2; id "Benkő";'.encode())[0] == 0
    assert out.buffer.getvalue().startswith(b"Line 2 (Benk\\u0151): sound: #2 Ra6")


def test_a_file_as_pgn(solve, suite):
    _, out, err = solve(suite, "--pgn", "--nodes", 20_000)
    records = list(pgn.parse(out))
    assert [record.errors for record in records] == [[]] * 8
    assert "Line 10: unreadable" in err
    assert "Line 9: wrong key" in err
    assert "Line 4:" not in err


def test_a_wrong_key_is_reported_however_the_problem_is_given(solve, tmp_path):
    line = f"{MORPHY} w - - dm 2; bm Ra5;\n"
    assert solve(line)[::2] == (1, "Wrong key: it is not solved by Ra5.\n")
    assert solve(line.replace("Ra5", "Ra6"))[::2] == (0, "")
    (path := tmp_path / "one.txt").write_text(line)
    assert solve(path)[:2] == (1, "Line 1: wrong key: #2 Ra6\n")
    assert solve("-", stdin=f"# Morphy\n{line}".encode())[:2] == (1, "Line 2: wrong key: #2 Ra6\n")


def test_a_diagram_that_looks_ready_to_castle_gets_a_note(solve):
    diagram = "8/8/8/8/8/8/7R/k3K2R"
    for position in (diagram, f"{diagram} w", '{"e1": "K", "h1": "R", "h2": "R", "a1": "k"}'):
        status, out, err = solve(position, "#1")
        assert (status, "No solution" in out) == (1, True)
        assert err.endswith(f"To allow it: '{diagram} w K'\n")
    assert "1.O-O#!" in solve(f"{diagram} w K", "#1")[1]
    assert solve(f"{diagram} w -", "#1")[2] == ""


def test_a_stipulation_replaces_a_files_own_and_an_empty_file_is_refused(solve, suite):
    suite.write_text(f"{MORPHY} w - - dm 1;\n{MORPHY} w - -\n")
    assert solve(suite, "#2")[::2] == (0, "2 problems: 2 sound.\n")
    suite.write_text("")
    assert solve(suite) == (2, "", "kingsafe: The file has no problem in it.\n")
