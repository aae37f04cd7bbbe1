"""The columns that the scanner makes by itself, against what Python makes of the same games."""

import random

import pytest

from kingsafe import Board, Move, data, pgn
from tests.support import random_board

pytestmark = pytest.mark.memory


def table_of(tmp_path, text, **options):
    (tmp_path / "a.pgn").write_text(text, encoding="utf-8")
    (part,) = data.split(tmp_path / "a.pgn", 10**9)
    return data.read_part(part, **options)


def test_rows_of_positions_in_any_variant(tmp_path):
    variants = [
        "chess",
        "chess",
        "chess960",
        "crazyhouse",
        "threecheck",
        "grand",
        "shogi",
        "makruk",
    ]
    boards = [random_board(seed, 250, variant) for seed, variant in enumerate(variants)]
    boards.append(Board())
    boards[-1].push(Move.null())
    expected = []
    for played in boards:
        board = played.root()
        for move in played.move_stack:
            expected.append(
                {"fen": board.fen(), "key": board.key(), "san": board.san(move), "move": move.uci()}
            )
            board.push(move)
    text = "\n".join(str(pgn.Record.from_board(board)) for board in boards)
    assert table_of(tmp_path, text, rows="positions", columns=expected[0]).to_pylist() == expected
    for name in expected[0]:
        alone = table_of(tmp_path, text, rows="positions", columns=name)
        assert alone.to_pylist() == [{name: row[name]} for row in expected]


def test_clocks_and_evaluations_in_every_form(tmp_path):
    rng = random.Random(1)

    def number():
        return "".join(rng.choices("0123456789", k=rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 6, 7])))

    def filled(*forms):
        return rng.choice(forms).format(*(number() for _ in range(4)))

    clocks = "{}:{}:{}", "{}:{}:{}.{}", "{}:{}", " {}:{}:{},{}"
    evaluations = "{}.{}", "-{}.{}", "#{}", "#-{}", "{}.{},{}", "#{},{}", "{},{}", "+{}"
    comments = (f"[%clk {filled(*clocks)}] [%eval {filled(*evaluations)}]" for _ in range(3000))
    text = "".join(f'[Result "*"]\n\n1. e4 {{{comment}}} *\n\n' for comment in comments)
    records = pgn.parse(text)
    verdicts = [record.evaluations[0] for record in records]
    assert table_of(tmp_path, text, columns=["clocks", "evals", "mates"]).to_pydict() == {
        "clocks": [record.clocks for record in records],
        "evals": [[each and each.pawns] for each in verdicts],
        "mates": [[each and each.mate] for each in verdicts],
    }


def test_many_and_long_names_of_tags(tmp_path):
    names = [f"{'T' * (number % 40)}a{number}" for number in range(400)]
    games = [
        {names[(7 * game + at) % 400]: str(at) for at in range(9)} | {"Result": "*"}
        for game in range(150)
    ]
    text = "".join(
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. e4 *\n\n"
        for tags in games
    )
    assert [record.tags for record in pgn.parse(text)] == games
    assert [*map(dict, table_of(tmp_path, text)["tags"].to_pylist())] == games
