"""Invented pieces, declared in Betza or written in Python."""

import pickle
import random
from dataclasses import dataclass

import pytest

from kingsafe import (
    Board,
    ChessError,
    Color,
    IllegalMoveError,
    InvalidPositionError,
    Knight,
    Move,
    Piece,
    Position,
    Queen,
    Variant,
    VariantError,
    can_win,
)
from tests.support import CANNONS, board_after, more_in_soak, names, squares_of, ucis

pytestmark = pytest.mark.memory

WHITE, BLACK = Color


class Camel(Piece):
    symbol, betza = "L", "C"


class Lance(Piece):
    """Takes or moves to any square on its file, whatever stands between."""

    def pseudo_legal_moves(self, board, pos):
        file = [Position(row, pos.col) for row in range(board.height)]
        return [to for to in file if board.get(to) is None or board.get(to).color != self.color]


def images(long, short):
    return {
        (r * a, c * b) for a, b in ((long, short), (short, long)) for r in (1, -1) for c in (1, -1)
    }


def line(board, pos, step):
    pos = pos.offset(*step)
    while board.in_bounds(pos.row, pos.col):
        yield pos
        pos = pos.offset(*step)


def until_first_piece(board, squares):
    for pos in squares:
        yield pos
        if board.get(pos):
            return


def ride(steps, reach=99):
    return lambda board, pos, up: [
        to
        for rows, cols in steps
        for to in [*until_first_piece(board, line(board, pos, (rows * up, cols * up)))][:reach]
    ]


def hop(steps, reach):
    def targets(board, pos, up):
        for step in steps:
            squares = line(board, pos, step)
            list(until_first_piece(board, squares))
            yield from [*until_first_piece(board, squares)][:reach]

    return targets


def lame(steps, legs):
    return lambda board, pos, up: [
        to
        for step in steps
        for to in [*line(board, pos, step)][:1]
        if not any(board.get(pos.offset(*leg)) for leg in legs(*step))
    ]


def move_and_capture(moving, capturing):
    return lambda board, pos, up: [
        *(to for to in moving(board, pos, up) if not board.get(to)),
        *(to for to in capturing(board, pos, up) if board.get(to)),
    ]


ROOK, BISHOP, KNIGHT = images(1, 0), images(1, 1), images(2, 1)
IN_PYTHON = {
    **{
        atom: ride(images(*leap), 1)
        for atom, leap in zip(
            "WFDNAHGCLZJ",
            [
                (1, 0),
                (1, 1),
                (2, 0),
                (2, 1),
                (2, 2),
                (3, 0),
                (3, 3),
                (3, 1),
                (3, 1),
                (3, 2),
                (3, 2),
            ],
            strict=True,
        )
    },
    "K": ride(ROOK | BISHOP, 1),
    "Q": ride(ROOK | BISHOP),
    "NN": ride(KNIGHT),
    "DD": ride(images(2, 0)),
    "AA": ride(images(2, 2)),
    "CC": ride(images(3, 1)),
    "R3": ride(ROOK, 3),
    "N2": ride(KNIGHT, 2),
    "fR": ride([(1, 0)]),
    "bB": ride([(-1, 1), (-1, -1)]),
    "lR": ride([(0, -1)]),
    "vRsD": lambda *view: ride([(1, 0), (-1, 0)])(*view) + ride([(0, 2), (0, -2)], 1)(*view),
    "fhN": ride([(2, 1), (2, -1), (1, 2), (1, -2)], 1),
    "ffN": ride([(2, 1), (2, -1)], 1),
    "mBcR": move_and_capture(ride(BISHOP), ride(ROOK)),
    "pB": hop(BISHOP, 99),
    "mRcpR": move_and_capture(ride(ROOK), hop(ROOK, 99)),
    "gQ": hop(ROOK | BISHOP, 1),
    "nN": lame(KNIGHT, lambda rows, cols: [(int(rows / 2), int(cols / 2))]),
    "nA": lame(images(2, 2), lambda rows, cols: [(rows // 2, cols // 2)]),
    "nH": lame(images(3, 0), lambda rows, cols: [(rows * n // 3, cols * n // 3) for n in (1, 2)]),
}


@more_in_soak("placements", 20, 200)
@pytest.mark.parametrize("betza", IN_PYTHON)
@pytest.mark.slow
def test_a_betza_piece_plays_as_the_same_piece_in_python(betza, placements):
    class Written(Piece):
        symbol = "X"

        def pseudo_legal_moves(self, board, pos):
            targets = IN_PYTHON[betza](board, pos, 1 if self.color is WHITE else -1)
            return [to for to in targets if not board.get(to) or board.get(to).color != self.color]

    start = "k8/9/9/9/9/9/8K w - - 0 1"
    variants = [Variant("twin", start=start, pieces={"X": piece}) for piece in (betza, Written)]
    rng = random.Random(betza)
    for _ in range(placements):
        declared, written = boards = [Board.empty(variant=variant) for variant in variants]
        for pos, letter in zip(rng.sample(squares_of(declared), 14), "KkXXxxxxxRRNNn", strict=True):
            for board in boards:
                board.place(pos, letter)
        assert ucis(declared) == ucis(written), declared.fen()
        assert declared.checkers() == written.checkers()
        assert declared.pins(WHITE) == written.pins(WHITE)


def test_a_screen_that_has_just_arrived_gives_check():
    board = Board("4k3/8/8/8/8/3N4/4C3/K7 w", variant=CANNONS)
    assert board.san(Move("d3", "e5")) == "Ne5+"


def test_either_of_two_screens_is_pinned():
    board = Board("k3c3/8/8/8/4N3/4B3/8/4K3 w", variant=CANNONS)
    assert names(pos for pos, _ in board.pins(WHITE)) == ["e3", "e4"]
    assert {move.frm for move in board.legal_moves()} == {Position.parse("e1")}


def test_a_nightrider_pins_off_the_queens_lines():
    board = Board("k7/8/8/2n5/8/3R4/8/4K3 w", variant="nightrider")
    assert board.explain(Move("d3", "d8")).reason == "pinned"


def test_a_declared_piece_needs_no_registration():
    board = Board("7k/8/8/8/8/8/8/K7 b")
    board.place("g5", Camel(WHITE))
    assert names(board.checkers()) == ["g5"]
    board.push_san("Kh7")
    assert board.san(Move("g5", "d4")) == "Ld4"
    assert pickle.loads(pickle.dumps(board)) == board


def test_a_python_piece_checks_and_stops_castling():
    board = Board("k7/8/8/8/8/8/4PP2/4K2R w K")
    board.place("f8", Lance(BLACK))
    assert board.explain(Move("e1", "g1")).reason == "castling_through_check"
    board.place("e8", Lance(BLACK))
    assert names(board.checkers()) == ["e8"]
    assert "?" in str(board)
    with pytest.raises(VariantError, match="symbol"):
        board.fen()


def test_a_pawn_promotes_to_a_python_piece():
    variant = Variant("lances", pieces={"L": Lance}, promotions="QL")
    board = board_after("a8=L+", "8/P7/8/p7/8/8/8/k6K w", variant)
    assert (board.get("a8"), board.is_check()) == (Lance(WHITE), True)


def test_an_override_beats_an_inherited_betza():
    class Statue(Knight):
        def pseudo_legal_moves(self, board, pos):
            return []

    board = Board()
    board.place("g1", Statue(WHITE))
    assert board.legal_move_count() == 18


@pytest.mark.parametrize(
    ("behaviour", "error"),
    [
        (lambda board, pos: 1 / 0, ZeroDivisionError),
        (lambda board, pos: None, (TypeError, ChessError)),
        (lambda board, pos: [4.2], (TypeError, ChessError)),
        (lambda board, pos: [Position(-1, 99)], ChessError),
        (lambda board, pos: iter(lambda: Position(3, 3), None), ChessError),
        (lambda board, pos: board.legal_moves(), ChessError),
    ],
)
def test_a_piece_that_misbehaves_leaves_the_board_unchanged(behaviour, error):
    class Rogue(Piece):
        symbol = "X"

        def pseudo_legal_moves(self, board, pos):
            return behaviour(board, pos)

    board = Board()
    board.place("d4", Rogue(WHITE))
    fen = board.fen()
    for call in (board.legal_moves, lambda: board.push(Move("d4", "d5")), lambda: board.perft(2)):
        with pytest.raises(error):
            call()
        assert board.fen() == fen


def test_a_piece_sees_only_a_scratch_board():
    class Vandal(Piece):
        symbol = "X"

        def pseudo_legal_moves(self, board, pos):
            board.remove("d1")
            return []

    board = Board()
    board.place("h4", Vandal(WHITE))
    fen = board.fen()
    board.legal_moves()
    assert board.fen() == fen


def test_a_mixin_may_supply_the_moves():
    class Still:
        def pseudo_legal_moves(self, board, pos):
            return []

    class Statue(Still, Knight):
        pass

    board = Board()
    board.place("g1", Statue(WHITE))
    assert board.legal_move_count() == 18


def test_a_piece_with_state_is_refused_rather_than_reset():
    @dataclass(frozen=True)
    class Runner(Piece):
        betza = "fW"
        color: Color
        stride: int = 1

    Board().place("d4", Runner(WHITE))
    with pytest.raises(VariantError, match="subclass"):
        Board().place("d4", Runner(WHITE, 3))


def test_promotion_to_a_guest_round_trips_or_is_refused():
    class Amazon(Queen):
        betza = "QN"

    board = Board("7k/P7/8/8/8/8/8/K7 w")
    move = Move("a7", "a8", promotion=Camel)
    board.push(move)
    board.pop()  # the board knows the piece from now on
    assert board.parse_san(board.san(move)) == board.parse_uci("a7a8l") == move
    with pytest.raises(VariantError, match="symbol"):
        board.san(Move("a7", "a8", promotion=Amazon))


def test_asking_about_a_python_piece_does_not_change_later_answers():
    board = Board(variant="capablanca")
    assert not board.is_legal(Move("b2", "b3", promotion=Lance))
    assert can_win(board, WHITE)


def test_a_question_about_an_unknown_promotion_changes_nothing():
    board = Board("4k3/P7/8/8/8/8/8/4K3 w")
    for number in range(70):
        dragon = type(f"Dragon{number}", (Piece,), {"symbol": "D", "betza": "RF"})
        move, illegal = Move("a7", "a8", None, dragon), Move("a7", "b8", None, dragon)
        assert (board.is_legal(move), board.explain(move), board.san(move)) == (True, None, "a8=D+")
        with pytest.raises(IllegalMoveError):
            board.push(illegal)
    with pytest.raises(InvalidPositionError, match="Unknown piece"):
        board.place("a1", "D")
    board.push(move)
    assert (type(board.get("a8")), board.is_check()) == (dragon, True)
