"""Columns of FENs: `describe`, and stacked planes and masks."""

import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from kingsafe import Board, ChessError, Color, InvalidPositionError, Variant, data
from kingsafe.study.analysis import state_of
from tests.support import KIWIPETE, board_after, random_game

pytestmark = pytest.mark.memory

START, MATE = Board().fen(), "7k/6Q1/5K2/8/8/8/8/8 b - - 0 1"
WALLED = Variant("walled", walls=["d4", "e5"])
VARIANTS = [
    *("chess", "chess960", "crazyhouse", "threecheck", "atomic", "antichess", "horde"),
    *("capablanca", "grand", "shogi", "xiangqi", "makruk", WALLED),
]


def fens_of(variant, games=2):
    fens = []
    for seed in range(games):
        board = Board(variant=variant)
        fens += [board.fen(en_passant="fen") for _ in random_game(board, seed, 200)][seed::3]
        fens.append(board.fen())
    return fens


def material_of(board):
    letters = dict.fromkeys(["K", *reversed(board.variant.kinds)])
    written = {letter: letter if len(letter) == 1 else f"({letter})" for letter in letters}
    sides = ("".join(written[x] * board.count(x, color) for x in letters) for color in Color)
    return "v".join(sides)


def by_a_board(fen, variant):
    try:
        board = Board(fen, variant=variant)
    except InvalidPositionError as error:
        return dict.fromkeys(["state", "moves", "move_count", "key", "material"]) | {
            "error": str(error)
        }
    return {
        "state": state_of(board),
        "moves": [move.uci() for move in board.legal_moves()],
        "move_count": board.legal_move_count(),
        "key": board.key(),
        "material": material_of(board),
        "error": None,
    }


def mistyped(fen, rng):
    at = rng.randrange(len(fen))
    return (
        fen[:at]
        + rng.choice(["", *"018/~+[]- KQpké\0", fen[at] * 2])
        + fen[at + rng.randrange(2) :]
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_row_says_what_a_board_would(variant):
    rng, fens = random.Random(1), fens_of(variant)
    fens += [mistyped(fen, rng) for fen in fens]
    expected = [by_a_board(fen, variant) for fen in fens]
    assert data.describe(fens, variant=variant).to_pylist() == expected
    for name in expected[0]:
        alone = data.describe(fens[::5], name, variant=variant)
        assert alone.to_pylist() == [{name: row[name]} for row in expected[::5]]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_tidy_fen_is_read_as_it_is_when_pasted_with_a_space(variant):
    """The space sends it to the code in Python, so the two readers test each other."""
    rng = random.Random(2)
    fens = [mistyped(fen, rng) for fen in fens_of(variant) * 2]
    tidy, pasted = (
        data.describe(each, variant=variant) for each in (fens, [f" {fen}" for fen in fens])
    )
    assert tidy.to_pylist() == pasted.to_pylist()


def test_the_names_of_states_and_material():
    fens = [START, MATE, "7k/8/6Q1/8/8/8/8/K7 b", "7k/8/8/8/8/8/8/K6R b", None]
    table = data.describe(fens, ["material", "state", "error"])
    assert table.to_pydict() == {
        "material": ["KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPPP", "KQvK", "KQvK", "KRvK", None],
        "state": ["play", "checkmate", "stalemate", "check", None],
        "error": [None] * 4 + ["The FEN is empty."],
    }


class Foreign:
    """A column of another library, such as Polars, whose strings are views."""

    def __init__(self, fens):
        self._column = pa.chunked_array([fens], pa.string_view())

    def __arrow_c_stream__(self, requested_schema=None):
        return self._column.__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize(
    "column",
    [
        tuple,
        iter,
        Foreign,
        pa.array,
        lambda fens: np.array(fens, object),
        lambda fens: pa.array(["x", *fens])[1:],
        lambda fens: pa.chunked_array([fens[:1], [], fens[1:]], pa.string()),
        lambda fens: pa.array(fens).dictionary_encode(),
        lambda fens: pd.Series(fens, index=[7, 5, 3, 1]),
        lambda fens: pd.Series(fens, dtype=object),
        lambda fens: pd.Series(fens, dtype="category"),
    ],
)
def test_every_kind_of_column(column):
    fens = [START, None, KIWIPETE, MATE]
    assert data.describe(column(fens))["move_count"].to_pylist() == [20, None, 48, 0]


def test_batches_and_threads_keep_the_rows_in_order():
    fens = [START, MATE, KIWIPETE] * 12_000 + ["x"]
    table = data.describe(fens, threads=3)
    table.validate(full=True)
    assert table["move_count"].to_pylist() == [20, 0, 48] * 12_000 + [None]
    assert table["error"].null_count == len(fens) - 1
    assert table.equals(data.describe(fens))


def test_pandas_keeps_the_keys_exact_beside_a_bad_row():
    assert int(data.describe([START, "8/8"]).to_pandas()["key"][0]) == Board().key()


def test_a_column_of_objects_is_taken_as_a_list():
    boards = [Board(), Board(MATE)]
    assert np.array_equal(data.planes(pd.Series(boards)), data.planes(boards))
    with pytest.raises(TypeError, match="a FEN in row 2, not int 3"):
        data.describe(pd.Series([START, pd.NA, 3]))
    with pytest.raises(TypeError, match="a FEN in row 1, not bytes"):
        data.describe([START, b"\xff"])


def test_no_rows_still_have_the_types():
    assert data.describe([]).schema == data.describe([START]).schema == data.describe(["x"]).schema
    assert data.describe(pa.array([None]))["state"].to_pylist() == [None]
    assert data.planes([]).shape == (0, 16, 8, 8)


@pytest.mark.parametrize(
    ("fens", "words"),
    [
        (START, "a list or a column of FENs"),
        (pa.table({"fen": [START]}), "not a whole table"),
        (pd.DataFrame({"fen": [START]}), "not a whole table"),
        (pa.array([1]), "not a column of int64"),
        ([START, None, Board()], "a FEN in row 2"),
    ],
)
def test_what_is_no_column_of_fens_is_refused(fens, words):
    with pytest.raises(TypeError, match=words):
        data.describe(fens)


@pytest.mark.parametrize(("columns", "words"), [(["fen"], "is no column"), ([], "at least one")])
def test_bad_columns_are_refused(columns, words):
    with pytest.raises(ChessError, match=words):
        data.describe([START], columns)


@pytest.mark.parametrize("variant", ["chess", "crazyhouse", "threecheck", "shogi", WALLED])
@pytest.mark.parametrize("make", [data.planes, data.legal_mask])
def test_a_stack_is_the_arrays_of_its_boards(make, variant):
    fens = fens_of(variant, 1)
    boards = [Board(fen, variant=variant) for fen in fens]
    expected = np.stack([make(board) for board in boards])
    for stack in (
        make(pa.array(fens), variant=variant),
        make(boards),
        make([*fens[:-1], boards[-1]]),
    ):
        assert stack.dtype == expected.dtype
        assert np.array_equal(stack, expected)
    assert np.array_equal(make(fens[5], variant=variant), expected[5])


def test_a_stack_takes_the_options_and_a_boards_history():
    board = board_after("e4 e5 Nf3")
    stack = data.planes([board, board.fen()], "float16", encoding="alphazero")
    alone = [
        data.planes(each, "float16", encoding="alphazero") for each in (board, Board(board.fen()))
    ]
    assert np.array_equal(stack, alone)
    assert np.array_equal(data.planes([board.fen()], "float16", encoding="alphazero"), alone[1:])
    assert not np.array_equal(*alone)


def test_a_stack_names_the_row_that_it_refuses():
    with pytest.raises(InvalidPositionError, match=r"^Row 20000: 'x' is not a FEN"):
        data.planes([START] * 20_000 + ["x"])
    with pytest.raises(ChessError, match="Row 1 plays atomic, not chess"):
        data.legal_mask([Board(), Board(variant="atomic")])
    with pytest.raises(ChessError, match="Row 0 plays chess, not atomic"):
        data.planes(Board(), variant="atomic")
