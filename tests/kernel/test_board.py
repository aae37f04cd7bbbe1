import pickle
import subprocess
import sys

import pytest

from kingsafe import (
    Board,
    ChessError,
    Color,
    EmptyHistoryError,
    IllegalMoveError,
    InvalidPositionError,
    King,
    Move,
    Pawn,
    Position,
    Queen,
    Rook,
)
from tests.support import board_after, names

pytestmark = pytest.mark.memory

WHITE, BLACK = Color


def test_looking_at_squares():
    board = Board()
    assert board.get("e1") == board.grid[0][4] == King(WHITE)
    assert board.get(Position(3, 4)) is None
    assert board.find_king(BLACK) == Position.parse("e8")
    assert board.pieces(WHITE)[0] == (Position(0, 0), Rook(WHITE))
    assert [board.in_bounds(row, 0) for row in (-1, 0, 7, 8)] == [False, True, True, False]
    assert board.is_path_clear("a2", "a7")
    assert not board.is_path_clear("a1", "a7")
    assert Board.empty().find_king(WHITE) is None


def test_a_pawn_attacks_its_empty_diagonals_and_not_the_square_ahead():
    board = Board("k7/8/8/8/4P3/8/8/K7 w")
    assert [board.is_attacked(pos, WHITE) for pos in ("d5", "e5", "f5")] == [True, False, True]


def test_moves_carry_what_they_capture():
    assert board_after("e4 a6 e5 d5 exd6").peek().captured == Pawn(BLACK)
    board = Board("4k3/8/8/8/8/8/8/4K2R w K")
    board.push(Move("e1", "h1", captured=Queen(BLACK)))
    assert (board.peek().uci(), board.peek().captured) == ("e1g1", None)


def test_an_edit_drops_history_and_rights_until_it_is_put_back():
    board = board_after("e4 e5")
    fen, rook = board.fen(), board.remove("h1")
    assert (board.move_stack, names(board.castling_rooks)) == ([], ["a1", "a8", "h8"])
    board.place("h1", rook)
    assert (board.fen(), len(board.move_stack)) == (fen, 2)


def test_a_push_makes_an_edit_final():
    board = board_after("e4 e5")
    board.remove("h1")
    board.push_san("d4")
    board.pop()
    board.place("h1", "R")
    assert (board.move_stack, names(board.castling_rooks)) == ([], ["a1", "a8", "h8"])


def test_apply_ignores_turn_and_safety_but_not_geometry():
    board = Board("4k3/8/8/8/1b6/2N5/8/4K3 b")
    fen = board.fen()
    board.apply("c3", "d5")
    assert board.in_check(WHITE)
    board.pop()
    with pytest.raises(IllegalMoveError):
        board.apply("c3", "c4")
    assert board.fen() == fen


def test_a_null_move_is_taken_except_in_check():
    board = Board()
    board.push(Move.null())
    assert board.turn is BLACK
    with pytest.raises(IllegalMoveError):
        board_after("e4 f5 Qh5+").push(Move.null())


def test_a_very_long_game_copies_and_pickles():
    board = board_after("Nc3 Nc6 Nb1 Nb8 " * 2500)
    assert pickle.loads(pickle.dumps(board)).repetitions() == board.copy().repetitions() == 2501


def test_counters_stay_readable_at_their_limit():
    board = board_after("Kd8 Kd1", "4k3/8/8/8/8/8/8/R3K3 b - - 999999999 999999999")
    assert Board(board.fen()).fullmove_number == 999_999_999


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda board: board.pop(), EmptyHistoryError),
        (lambda board: board.peek(), EmptyHistoryError),
        (lambda board: board.get(Position(-1, 0)), InvalidPositionError),
        (lambda board: board.get("a10"), InvalidPositionError),
        (lambda board: board.get("i1"), InvalidPositionError),
        (lambda board: board.get(1.5), TypeError),
        (lambda board: board.get(None), TypeError),
        (lambda board: board.place("e4", "X"), InvalidPositionError),
        (lambda board: board.place("e4", Queen), TypeError),
        (lambda board: board.place(Position(8, 8), "Q"), InvalidPositionError),
        (lambda board: board.push("e2e4"), TypeError),
        (lambda board: board.push(None), TypeError),
        (lambda board: board.push(Move("e2", "e5")), IllegalMoveError),
        (lambda board: board.push(Move("e2", "p16")), IllegalMoveError),
        (lambda board: board.push(Move(Position(-1, -1), "e4")), IllegalMoveError),
        (lambda board: board.push(Move(Position(2**31 - 1, 4), "e4")), ChessError),
        (lambda board: board.san(Move("e2", "e5")), IllegalMoveError),
        (lambda board: board.push_san(None), TypeError),
        (lambda board: board.push_uci(b"e2e4"), TypeError),
        (lambda board: board.in_check(True), TypeError),
        (lambda board: board.attackers("e4", None), TypeError),
        (lambda board: setattr(board, "turn", False), TypeError),
        (lambda board: board.perft(-1), ChessError),
        (lambda board: board.perft(10**30), ChessError),
        (lambda board: board.perft(1.5), TypeError),
        (lambda board: board.fen(en_passant="always"), ChessError),
        (lambda board: board.apply("e2", "e4", "k"), ChessError),
        (lambda board: board.__init__("nonsense"), InvalidPositionError),
        (lambda board: board.__init__(42), TypeError),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, error):
    board = Board()
    with pytest.raises(error):
        call(board)
    assert (board.fen(), board.move_stack) == (Board().fen(), [])


def test_a_board_that_was_never_initialised_is_harmless():
    assert Board.__new__(Board).legal_moves() == []


def test_a_repetition_is_seen_after_an_odd_number_of_applied_moves():
    board = Board("4k3/8/8/8/8/8/8/4K3 b")
    for frm, to in [("e1", "d1"), ("d1", "d2"), ("d2", "e1")] * 2:
        board.apply(frm, to)
    assert board.repetitions() == 3


def test_importing_loads_no_dependency():
    code = "import sys, kingsafe; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich", "typer", "dataclasses", "re", "typing", "kingsafe.play"} & {*loaded}


@pytest.mark.parametrize(
    "question", ["is_legal", "explain", "is_capture", "is_castling", "is_en_passant"]
)
def test_a_question_about_a_move_says_how_to_make_one(question):
    with pytest.raises(TypeError, match="parse_san"):
        getattr(Board(), question)("e4")
