import pickle

import pytest

from kingsafe import Board, BotEngine, ChessError, Color, Variant, pgn, polyglot
from kingsafe.openings import Openings
from kingsafe.review import puzzles, review
from tests.review.games import FORK, HANGING, SCHOLAR, game

WHITE, BLACK = Color


def marked(text, **options):
    return [each.label for each in review(game(text), depth=6, **options).mistakes]


def test_a_mistake_has_its_reason_and_the_game_is_left_alone():
    record = game(HANGING)
    before, found = str(record), review(record, BotEngine(depth=6))
    mistake = found.mistakes[-1]
    assert (record.moves[mistake.ply], mistake.label) == (mistake.move, "5. Bg5??")
    assert (mistake.reason.name, mistake.refutation[0].uci()) == ("hangingPiece", "d8g5")
    assert (mistake.color, mistake.is_missed, "Qxg5" in mistake.sentence) == (WHITE, False, True)
    assert Board(mistake.fen).is_legal(mistake.best)
    assert found.accuracy[WHITE] < found.accuracy[BLACK]
    assert found.chances[mistake.ply] - found.chances[mistake.ply + 1] == mistake.loss
    node = found.record.root.mainline()[mistake.ply]
    assert mistake.sentence in node.comment
    assert (node.arrows[0], node.arrows[-1].color) == (("d8", "g5", "red"), "green")
    assert (str(record), pickle.loads(pickle.dumps(found)).mistakes) == (before, found.mistakes)


def test_a_second_review_adds_nothing_and_keeps_the_games_own_arrows():
    once = review(game(SCHOLAR.replace("Nf6", "Nf6 {[%cal Bf6h5] mine}")), depth=6).record
    assert once.root.mainline()[5].arrows[0] == ("f6", "h5", "blue")
    assert str(review(game(str(once)), depth=6).record) == str(once)


def test_one_side_is_judged():
    found = review(game(SCHOLAR), color=WHITE, depth=6)
    assert ([each for each in found.mistakes if each.color is BLACK], found.accuracy[BLACK]) == (
        [],
        None,
    )
    assert {"WhiteAccuracy", "BlackAccuracy"} & found.record.tags.keys() == {"WhiteAccuracy"}
    assert marked(SCHOLAR, color=BLACK)[-1] == "3... Nf6??"


@pytest.mark.parametrize(
    ("fen", "move", "sentence"),
    [
        ("7k/8/6K1/8/8/8/8/1Q6 w - - 0 1", "Qb7", "Qb7 misses"),
        ("6k1/5ppp/8/8/8/1N6/1PP5/1KRR4 w - - 0 1", "Na5", "Na5 misses a back-rank mate: Rd8#."),
    ],
)
def test_a_missed_mate_is_named_though_the_game_is_still_won(fen, move, sentence):
    (mistake,) = review(game(f'[FEN "{fen}"] 1. {move} *'), depth=6).mistakes
    assert (mistake.sentence.startswith(sentence), mistake.is_missed) == (True, True)
    assert mistake.judgement == "inaccuracy"


def test_either_of_two_mates_is_no_mistake():
    for move in ("Ra8#", "Rb8#"):
        assert marked(f'[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"] 1. {move} 1-0') == []


def test_a_book_spares_its_moves_but_a_name_spares_no_blunder(tmp_path):
    fools = "1. e4 f5 2. exf5 g5 3. Qh5# 1-0"
    polyglot.build(pgn.parse("1. e4 f5 2. exf5 g5 0-1"), tmp_path / "book.bin")
    (tmp_path / "names.tsv").write_text(
        "eco\tname\tpgn\nB00\tA Mate\t1. e4 f5 2. exf5 g5 3. Qh5#\n"
    )
    assert marked(fools) == ["1... f5?!", "2... g5??"]
    assert marked(fools, book=tmp_path / "book.bin") == []
    assert marked(fools, openings=Openings(tmp_path / "names.tsv")) == ["2... g5??"]


def test_a_game_without_moves_has_an_empty_review():
    found = review(pgn.Record())
    assert (found.mistakes, found.accuracy) == ([], {WHITE: None, BLACK: None})


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: review(SCHOLAR), TypeError, "a Record"),
        (lambda: review(game(SCHOLAR), "stockfish"), TypeError, "an Engine"),
        (lambda: review(game(SCHOLAR), BotEngine(level=3)), ChessError, "on purpose"),
        (lambda: review(game(SCHOLAR), color="white"), TypeError, "Color.WHITE"),
        (lambda: review(game(SCHOLAR), depth=0), ChessError, "depth"),
        (lambda: review(game('[Variant "unheard of"] 1. e4 *')), ChessError, "unheard of"),
        (lambda: puzzles("games.pgn"), TypeError, "pgn.read"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_puzzles_are_found_once_with_their_themes_and_source():
    records = [*pgn.parse(SCHOLAR + HANGING + SCHOLAR + FORK)]
    mate, capture, fork = puzzles(records, depth=5)
    assert (mate.source, mate.ply, mate.was_found) == (records[0], 6, True)
    assert mate.themes == ("mate", "mateIn1", "oneMove", "opening")
    assert ([*map(str, capture.line)], "hangingPiece" in capture.themes) == (["d8g5"], True)
    assert (Board(fork.fen).san(fork.line[0]), len(fork.line)) == ("Nf7+", 3)
    assert ("fork" in fork.themes, fork.was_found) == (True, False)
    assert puzzles(records[1], color=WHITE, depth=5) == []


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"] *',  # anything wins
        '[FEN "3qk3/pp6/8/8/8/8/PP4PP/1N1QK1N1 b - - 0 1"] 1... Qxd1+ *',  # a forced recapture
        '[FEN "3qk3/pp6/8/8/8/2N5/PP2K1PP/6N1 b - - 0 1"] 1... Kf7 *',  # nothing wins
    ],
)
def test_these_are_no_puzzles(text):
    assert puzzles(game(text), color=WHITE, depth=5) == []


def test_a_puzzle_tells_its_mate_once():
    (puzzle,) = puzzles(game('[FEN "6rk/6pp/8/6N1/8/8/8/4K3 w - - 0 1"] *'), depth=3)
    assert puzzle.sentence.count("Nf7#") == puzzle.sentence.count("smothered") == 1


def test_an_invented_piece_is_named_in_a_review():
    start = "1q1k4/7p/8/8/8/8/3L3P/R3K3 b - - 0 1"
    board = Board(
        variant=Variant("camels", pieces={"L": "C"}, piece_names={"L": "camel"}, start=start)
    )
    board.push_san("h6")
    (mistake,) = review(pgn.Record.from_board(board), depth=5).mistakes
    assert mistake.sentence.endswith("Lc5+ forks the king on d8 and the queen on b8.")
