from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from kingsafe import Analysis, Color, pgn
from kingsafe.review import review
from kingsafe.review.judging import accuracy, judge
from tests.engines.support import Mock, installed
from tests.support import board_after, kingsafe, refusal

GAME = """[White "<Ann> & \uffff"]
[Annotator "Cy"]

{A short one} 1. e4 {[%clk 0:01:00] mine} e5 (1... c5 {the Sicilian}) 2. Qh5 Nc6 3. Bc4 Nf6 {oh}
4. Qxf7# 1-0

"""


def annotated(text, *arguments):
    return kingsafe("pgn", "annotate", "-", "--depth", 8, *arguments, stdin=text)


@pytest.mark.parametrize("engine", ["bot", "stockfish"])
def test_it_marks_a_blunder_and_keeps_the_notes(engine):
    done = annotated(GAME, "--engine", engine if engine == "bot" else installed(engine))
    (record,) = pgn.parse(done.stdout)
    first, second, *_, blunder, mate = record.root.mainline()
    assert (record.root.comment, first.comment, first.clock) == ("A short one", "mine", 60)
    assert first.variations[1].comment == "the Sicilian"
    assert abs(second.evaluation.pawns) < 1
    assert (blunder.evaluation.mate, blunder.nags, mate.evaluation, mate.nags) == (1, [4], None, [])
    better = blunder.parent.variations[1].san()
    assert blunder.comment.endswith(f"oh Blunder. Nf6 allows mate: Qxf7#. {better} was best.")
    assert blunder.arrows[0] == ("h5", "f7", "red")
    assert float(record.tags["WhiteAccuracy"]) > 75 > float(record.tags["BlackAccuracy"])
    assert record.tags["Annotator"].startswith(("Cy, Kingsafe", "Cy, Stockfish"))
    assert (done.returncode, "Blunder: 3... Nf6??" in done.stderr) == (0, True)


@pytest.mark.slow
def test_doing_it_again_or_with_more_jobs_changes_nothing():
    games = GAME + "1. f3 e5 2. g4!? Qh4# 0-1\n\n" + '[White "no moves"]\n\n' + GAME
    once = annotated(games).stdout
    assert "2. g4 $5 {[%eval #-1" in " ".join(once.split())
    assert annotated(games, "--jobs", 3).stdout == once == annotated(once).stdout


def test_the_graph(tmp_path):
    annotated(GAME * 2, "--svg", tmp_path / "a.svg")
    panel, _ = ElementTree.parse(tmp_path / "a.svg").findall("{*}g")
    assert panel.find("{*}text").text.startswith("<Ann> &")
    assert panel.find("{*}circle[@class='blunder']/{*}title").text == "3... Nf6?? #1"
    heights = [float(dot.get("cy")) for dot in panel.findall("{*}circle")]
    assert (len(heights), heights[-2:]) == (7, [0, 0])
    assert 60 < heights[0] < 100


def test_grades_and_accuracy_follow_the_winning_chances():
    for_white = [0, 0, 50, -10, 110, -70, 900]

    def analyse(board):
        score = for_white[len(board.move_stack)] * (1 if board.turn is Color.WHITE else -1)
        best = board.parse_san(["h3", "h6", "h3", "h6", "h3", "f6", "h3"][len(board.move_stack)])
        return Analysis((best,), score, 1, 1, 0.0, turn=board.turn)

    moves = judge(board_after("a3 a6 b3 b6 c3 f6"), analyse)
    assert [*map(str, moves)] == ["1. a3", "1... a6", "2. b3?!", "2... b6?", "3. c3??", "3... f6"]
    assert accuracy(moves[:1], Color.WHITE) == pytest.approx(100, abs=0.001)
    assert accuracy(moves[:1], Color.BLACK) is None
    assert accuracy(moves, Color.WHITE) == pytest.approx(72.0, abs=0.5)


def test_odd_games_are_annotated_as_far_as_they_go():
    games = [
        '[Round "1"] 1. e4 -- 2. d4 e5 3. Ke3 *',
        '[Round "2"] [FEN "k7/8/8/8/8/8/1r6/K7 w - - 0 1"] 1. Kxb2 Kb7 2. Kb3 *',
        '[Round "3"] [Variant "unheard of"] 1. e4 *',
    ]
    done = annotated("\n\n".join(games))
    null, dead, unknown = pgn.parse(done.stdout)
    assert None not in null.evaluations
    assert "Not read: Ke3 *" in null.root.end().comment
    assert ([each.pawns for each in dead.evaluations], unknown.tags["Round"]) == ([0, 0, 0], "3")
    assert (done.returncode, "3. Ke3" in done.stderr, "unheard of" in done.stderr) == (
        1,
        True,
        True,
    )


def test_an_engine_that_fails_at_once_changes_no_file(tmp_path):
    mock, target = Mock(tmp_path, go=["!os._exit(3)"]), tmp_path / "out.pgn"
    target.write_text("old")
    done = annotated(
        GAME,
        "--engine",
        mock.command_line(),
        "-o",
        target,
        "--overwrite",
        "--svg",
        tmp_path / "a.svg",
    )
    assert "status 3" in refusal(done)
    assert (target.read_text(), list(tmp_path.glob("*.svg")), mock.is_gone()) == ("old", [], True)


def test_a_later_failure_costs_one_game():
    games = GAME + '[Variant "capablanca"]\n1. e4 *\n\n' + GAME
    done = annotated(games, "--engine", installed("stockfish"))
    assert [any(record.evaluations) for record in pgn.parse(done.stdout)] == [True, False, True]
    assert (done.returncode, "-:7: Not analysed. The engine" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("games", "arguments", "cause"),
    [
        (1, ["--jobs", 0], "jobs"),
        (1, ["--svg", "a.pgn", "-o", "a.pgn"], "ends in .svg"),
        (101, ["--svg", "a.svg"], "at most 100"),
    ],
)
def test_bad_options(tmp_path, monkeypatch, games, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(annotated(GAME * games, *arguments))
    assert not list(tmp_path.iterdir())


def test_evaluations_that_are_there_stay_unless_it_is_told_to_replace_them():
    game = '[WhiteAccuracy "12.5"] {[%eval 0.2,50]} 1. f3 {[%eval -0.71,40]} e5 2. g4 Qh4# '
    game += "{[%eval #-1]} 0-1"
    done = annotated(game)
    (kept,), (new,) = map(pgn.parse, (done.stdout, annotated(game, "--replace-evals").stdout))
    assert [each.depth for each in (kept.root.evaluation, *kept.evaluations)] == [
        50,
        40,
        8,
        8,
        None,
    ]
    assert (kept.tags["WhiteAccuracy"], "Kept 3 earlier" in done.stderr) == ("12.5", True)
    assert (new.root.evaluation.depth, new.evaluations[0].depth, new.evaluations[3]) == (8, 8, None)
    assert new.tags["WhiteAccuracy"] != "12.5"


def blind_to_draws(board, **limits):
    """White is always winning, and the first move in the alphabet is the best."""
    score = 900 if board.turn is Color.WHITE else -900
    return Analysis((min(board.legal_moves(), key=board.san),), score, 1, 1, 0.0, turn=board.turn)


SHUFFLE = "7k/8/8/8/8/8/8/KQ6"


@pytest.mark.parametrize(
    ("fen", "moves", "result", "remarks"),
    [
        # White makes the third repetition; or lets Black make it.
        (f"{SHUFFLE} b", "Kg8 Qc1 Kh8 Qb1 " * 2, "1/2-1/2", {8: "Qb1 lets Black claim a draw."}),
        (f"{SHUFFLE} w", "Qc1 Kg8 Qb1 Kh8 " * 2, "1/2-1/2", {7: "Qb1 lets Black claim a draw."}),
        (
            f"{SHUFFLE} w",
            "Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1 Kf8",
            "1-0",
            {7: "Qb1 lets Black claim a draw.", 8: "Kf8 plays on, but a draw could be claimed."},
        ),
        (f"{SHUFFLE} w - - 99 80", "Ka2", "*", {1: "Ka2 lets Black claim a draw."}),
        (
            f"{SHUFFLE} w",
            "Qg6",
            "1/2-1/2",
            {1: "Qg6 ends the game. Draw by stalemate. Ka2 was best."},
        ),
        (f"{SHUFFLE} w", "Qc1 Kg8 Qb1 Kh8", "1/2-1/2", {}),
    ],
)
def test_a_win_thrown_away_by_a_draw(fen, moves, result, remarks):
    (record,) = pgn.parse(f'[FEN "{board_after("", fen).fen()}"] {moves} {result}')
    mistakes = review(record, SimpleNamespace(name="Nobody", analyse=blind_to_draws)).mistakes
    assert {each.ply + 1: each.sentence for each in mistakes} == remarks
    assert all(each.judgement == "blunder" for each in mistakes)
