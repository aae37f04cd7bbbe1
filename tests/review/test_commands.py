import csv
import gzip
import io
import json
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from kingsafe import Board, pgn
from tests.review.games import FORK, HANGING, MARKUP, SCHOLAR
from tests.support import refusal


@pytest.fixture
def run(kingsafe):
    def run(command, text, *arguments):
        Path("games.pgn").write_text(text, encoding="utf-8")
        return kingsafe("pgn", command, "games.pgn", "--depth", 5, *arguments)

    return run


def page(name):
    return BeautifulSoup(Path(name).read_text(encoding="utf-8"), "html.parser")


def test_annotate_judges_one_player_and_leaves_the_games_of_others(run):
    first, second = pgn.parse(run("annotate", SCHOLAR + HANGING, "--player", "ann").stdout)
    assert ("WhiteAccuracy" in first.tags, first.root.mainline()[5].nags) == (True, [])
    assert not any(second.evaluations)


def test_an_engine_that_cannot_judge_is_pointed_out(run):
    assert (
        "bot:1 misjudges moves on purpose" in run("annotate", SCHOLAR, "--engine", "bot:1").stderr
    )
    assert "gives no analysis" in refusal(run("annotate", SCHOLAR, "--engine", "mine.py:greedy"))


def test_annotate_writes_before_it_has_read_everything(kingsafe, monkeypatch):
    text = ("{" + "long " * 200 + "} *\n\n").encode()
    source, read_by_then = io.BytesIO(b'[Round "1"]\n\n'.join([b"", *[text] * 1000])), []
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
    monkeypatch.setattr(
        pgn, "write", lambda games, _: read_by_then.extend(source.tell() for _ in games)
    )
    assert kingsafe("pgn", "annotate", "-").returncode == 0
    assert (len(read_by_then), read_by_then[0] < read_by_then[-1] / 2) == (1000, True)


def test_damage_far_into_a_file_keeps_the_games_before_it(kingsafe):
    games = "".join(f'[Round "{number}"]\n\n{{{"long " * 200}}} *\n\n' for number in range(400))
    Path("a.pgn.gz").write_bytes(gzip.compress(games.encode())[:-4])
    done = kingsafe("pgn", "annotate", "a.pgn.gz", "-o", "b.pgn")
    assert (done.returncode, "cut short" in done.stderr) == (1, True)
    assert len([*pgn.read("b.pgn")]) > 300


def test_a_report_counts_by_motif_phase_and_opening(run):
    games = SCHOLAR + HANGING + SCHOLAR + SCHOLAR.replace("Bob", "Di")
    found = json.loads(run("report", games, "--player", "BOB", "--json").stdout)
    assert (found["games"], found["losses"], found["moves"], found["blunders"]) == (3, 3, 11, 3)
    motifs = [(each["name"], each["allowed"]) for each in found["motifs"] if each["name"]]
    assert motifs == [("mate", 2), ("hangingPiece", 1)]
    assert [each["moves"] for each in found["phases"]] == [11, 0, 0]
    openings = [(each["name"], each["color"], each["games"]) for each in found["openings"]]
    assert openings == [("1. e4 e5", "black", 2), ("Sicilian Defense", "white", 1)]
    assert (2, "3... Nf6??") in [(each["games"], each["label"]) for each in found["repeated"]]


def test_names_stay_text_in_a_report_and_a_sheet(run):
    quoted = MARKUP.replace('"', '\\"')
    games = f'[Opening "{quoted}"] [Event "\x1b[2J"] ' + SCHOLAR.replace("Bob", quoted)
    done = run("report", games, "--player", MARKUP, "-o", "report.html")
    assert (MARKUP in done.stdout, "\x1b" in done.stdout) == (True, False)
    run("puzzles", games, "-o", "sheet.html")
    for written in map(page, ("report.html", "sheet.html")):
        assert (MARKUP in written.text, written.img, len(written("svg"))) == (True, None, 1)


def test_a_name_that_fits_both_players_means_the_one_with_no_other_words(run):
    games = SCHOLAR.replace("Ann", "Bob Lee")
    assert json.loads(run("report", games, "--player", "Bob", "--json").stdout)["losses"] == 1
    done = run("report", games + games.replace('"Bob"', '"Bob Day"'), "--player", "Bob")
    assert done.returncode == 1
    assert "games.pgn:3: Not analysed. 'Bob' fits both 'Bob Lee' and 'Bob Day'." in done.stderr


def test_puzzles_as_pgn(run):
    mate, fork = pgn.parse(run("puzzles", SCHOLAR + FORK).stdout)
    assert (mate.root.comment, mate.end().is_checkmate()) == ("White to play and mate in 1.", True)
    assert (mate.tags["White"], "fork" in fork.tags["Themes"].split()) == ("Ann", True)
    (missed,) = pgn.parse(run("puzzles", SCHOLAR + FORK, "--missed").stdout)
    assert missed.moves == fork.moves


def test_puzzles_as_csv_begin_with_the_opponents_move(run):
    done = run("puzzles", HANGING + FORK, "-o", "a.csv")
    (row,) = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert (Board(row["FEN"]).fullmove_number, row["Moves"]) == (5, "c1g5 d8g5")
    assert row["GameUrl"] == "https://example.org/1,2"
    assert row["OpeningTags"] == "Sicilian_Defense Sicilian_Defense_Kan_Variation"
    assert "1 puzzle from 2 games. Left out 1 more" in done.stderr


def test_puzzles_are_not_written_as_pgn_under_the_name_of_a_page(run):
    assert "ends in .pgn or .html or .csv" in refusal(run("puzzles", SCHOLAR, "-o", "a.htm"))


def test_a_report_is_headed_by_the_name_that_the_games_have(run):
    run("report", SCHOLAR, "--player", "bob", "-o", "a.html")
    assert page("a.html").h1.text == "The mistakes of Bob"


def test_a_sheet_keeps_its_solutions_for_the_end(run):
    run("puzzles", SCHOLAR + HANGING, "--player", "cy", "-o", "a.html")
    (figure,), (solution,) = page("a.html")("figure"), page("a.html").select(".solutions li")
    assert figure.figcaption.text.split() == ["1)", "Black", "to", "play", "and", "win"]
    assert solution.b.text == "5...Qxg5"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "--player", "Zed"], "No game has a player named 'Zed'"),
        (["annotate", "--player", "Zed"], "No game has"),
        (["puzzles", "--player", ""], "has a word in it"),
        (["report", "--player", "Bob", "-o", "a.txt"], "ends in .html"),
        (["report", "--player", "Bob", "-o", "mine.html"], "--overwrite"),
        (["puzzles", "-o", "mine.html"], "--overwrite"),
        (["puzzles", "-o", "a.pdf"], "another kind of file"),
        (["puzzles", "-o", "games.pgn", "--overwrite"], "an input too"),
    ],
)
def test_refusals_change_nothing(run, arguments, cause):
    Path("mine.html").write_text("mine")
    assert cause in refusal(run(arguments[0], SCHOLAR, *arguments[1:]))
    assert sorted(map(str, Path().iterdir())) == ["games.pgn", "mine.html"]
    assert Path("mine.html").read_text() == "mine"
