import io
import pickle
import random

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingsafe import (
    Board,
    ChessError,
    Clock,
    Color,
    DrawRules,
    IllegalMoveError,
    Move,
    Variant,
    pgn,
)
from kingsafe.pgn import Record
from tests.support import FakeTime, game_after, random_board

AWKWARD = st.lists(
    st.sampled_from([*'{}()[]";%\\$*é♞ \n\r', "1-0", "1.", "e4", '[Event "x"]', "\n\n", "w" * 70]),
    max_size=12,
).map("".join)


def movetext(record):
    return str(record).split("\n\n")[1].strip()


def shape(record):
    return [
        (
            node.move,
            len(node.variations),
            node.nags,
            node.clock,
            node.comment.split(),
            node.starting_comment.split(),
        )
        for node in record.root._walk()
    ]


def test_export_format():
    tags = {"Annotator": "x", "FEN": "4k3/8/8/8/8/8/8/R3K3 b - - 0 31", "Event": 'Club "B"\nnight'}
    assert str(Record(tags, ["Kd7", Move("a1", "a7")])) == (
        '[Event "Club \\"B\\" night"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n'
        '[Black "?"]\n[Result "*"]\n[Annotator "x"]\n[SetUp "1"]\n'
        '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 31"]\n\n31... Kd7 32. Ra7+ *\n'
    )


def test_editing():
    (record,) = pgn.parse("1. e4 e5 2. Nf3 *")
    first = record.root.variations[0]
    first.comment = "Best by test"
    sicilian = first.add_variation("c5", "Nf3", comment="open").parent
    assert movetext(record) == "1. e4 {Best by test} 1... e5 (1... c5 2. Nf3 {open}) 2. Nf3 *"
    with pytest.raises(IllegalMoveError):
        first.add_variation("d5", "Ke3")
    sicilian.promote()
    first.variations[1].remove()
    assert [move.uci() for move in record.moves] == ["e2e4", "c7c5", "g1f3"]
    assert "(" not in movetext(record)


def test_a_tag_name_cannot_smuggle_text():
    with pytest.raises(ChessError, match="tag"):
        str(Record({'A "x"]\n[B': "y"}))


def test_what_could_not_be_read_is_kept_as_a_comment():
    (record,) = pgn.parse("1. d4 d5 2. Ke3 Nf6 *")
    assert movetext(record) == "1. d4 d5 {Not read: Ke3 Nf6 *} *"


@pytest.mark.memory
@settings(max_examples=150)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["chess", "chess960", "grand"]),
    st.lists(AWKWARD, min_size=1, max_size=8),
)
def test_what_is_written_reads_back(seed, variant, texts):
    rng = random.Random(seed)
    record = Record.from_board(random_board(seed, rng.randint(0, 30), variant))
    record.tags["White"] = texts[0]
    for text in texts:
        node = rng.choice(list(record.root._walk()))
        node.comment = text
        if moves := node.board().legal_moves():
            added = node.add_variation(rng.choice(moves))
            added.nags, added.clock = [rng.randrange(256)], rng.randrange(10**7) / 1000
            added.starting_comment = text if len(node.variations) > 1 else ""
    file = io.StringIO()
    pgn.write([record, record], file)
    first, second = pgn.parse(file.getvalue())
    assert first.errors == second.errors == []
    assert shape(first) == shape(second) == shape(record)
    assert first.tags["White"].split() == texts[0].split()
    if variant == "chess":
        theirs = chess.pgn.read_game(io.StringIO(file.getvalue()))
        assert [*map(str, theirs.mainline_moves())] == [*map(str, record.moves)]


def test_a_very_long_game_is_written_and_pickled():
    (record,) = pgn.parse(" ".join(["Nc3 Nc6 Nb1 Nb8"] * 2500))
    record.root.end().comment = "at last"
    assert str(pickle.loads(pickle.dumps(record))) == str(record)
    assert max(map(len, str(record).splitlines())) < 80
    assert len(pgn.parse(str(record))[0].moves) == 10_000


def test_a_timed_game_is_saved_and_resumed():
    time = FakeTime()
    game = game_after(clock=Clock("2/60+1:30", black="90", now=time), rules=DrawRules.ONLINE)
    for seconds, san in ((5, "e4"), (7.5, "e5"), (3, "Nf3")):
        time.advance(seconds)
        game.play(san)
    (record,) = pgn.parse(str(Record.from_game(game)))
    assert record.clocks == [56, 82.5, 84]
    resumed = record.to_game(now=time)
    assert (resumed.white, resumed.history, resumed.rules) == (game.white, game.history, game.rules)
    for each in (game, resumed):
        each.play("Nc6")
        assert [each.clock.remaining(color) for color in Color] == [84, 82.5]
        assert each.undo()
        assert each.undo()
        assert each.clock.remaining(Color.WHITE) == 56


@pytest.mark.parametrize(
    ("ending", "termination"),
    [
        (lambda game, time: game.play("Qh4"), "normal"),
        (lambda game, time: game.resign(Color.BLACK), "normal"),
        (lambda game, time: game.abort(), "abandoned"),
        (lambda game, time: (time.advance(99), game.check_flag()), "time forfeit"),
        (lambda game, time: None, "unterminated"),
    ],
)
def test_the_ending_survives(ending, termination):
    time = FakeTime()
    game = game_after("f3 e5 g4", clock=Clock("60", now=time))
    ending(game, time)
    (record,) = pgn.parse(str(Record.from_game(game)))
    assert (record.tags["Termination"], record.to_game().outcome) == (termination, game.outcome)


def test_another_programs_result_is_taken_as_final():
    assert str(pgn.parse("1. e4 0-1")[0].to_game().outcome) == "Black wins by resignation"
    with pytest.raises(ChessError, match="errors"):
        pgn.parse("1. e5")[0].to_game()


def test_a_variant_of_ones_own():
    variant = Variant("tiny", start="k3/4/4/K2R w")
    board = Board(variant=variant)
    board.push_san("Rd3")
    assert pgn.parse(str(Record.from_board(board)), variants=[variant])[0].end() == board
