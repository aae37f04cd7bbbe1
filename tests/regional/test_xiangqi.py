"""Single moves in ICCS, WXF and Chinese notation, and xiangqi's FENs."""

# ruff: noqa: RUF001

import random

import pytest

from kingsafe import (
    AmbiguousMoveError,
    Board,
    ChessError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    Move,
    Variant,
    VariantError,
)
from kingsafe.regional.xiangqi import parse_move, write_move
from tests.fairy_games import pyffish
from tests.support import random_board

NOTATIONS = ("iccs", "wxf", "chinese")
START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
BLACK = f"{START} b"
PAIRS = "3k5/9/2P6/2P6/9/2B6/9/3A4N/9/2BA1K2N"
THREE = "3k5/4P4/4P4/4P4/9/9/9/9/9/5K3"
FIVE = "3k1a3/9/9/9/9/2p6/2p6/2p6/2p6/2p1K4 b"
TWO_FILES = "3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/5K3"


def board_of(fen=START):
    return Board(fen, variant="xiangqi")


@pytest.mark.parametrize(
    ("fen", "uci", "written"),
    [
        (START, "h3e3", "h2e2 C2=5 炮二平五"),
        (START, "b3b10", "b2b9 C8+7 炮八进七"),
        (START, "c1e3", "c0e2 E7+5 相七进五"),
        (BLACK, "h10g8", "h9g7 H8+7 马８进７"),
        (BLACK, "b8b9", "b7b8 C2-1 炮２退１"),
        (BLACK, "e10e9", "e9e8 K5+1 将５进１"),
        (PAIRS, "i3h1", "i2h0 H+-2 前马退二"),
        (PAIRS, "i1g2", "i0g1 H-+3 后马进三"),
        (PAIRS, "c7b7", "c6b6 P-=8 后兵平八"),
        (PAIRS, "d3e2", "d2e1 A6-5 仕六退五"),
        (PAIRS, "c1e3", "c0e2 E7+5 相七进五"),
        (THREE, "e8f8", "e7f7 25=4 中兵平四"),
        (FIVE, "c1b1", "c0b0 13=2 前卒平２"),
        (FIVE, "c4d4", "c3d3 43=4 四卒平４"),
        (TWO_FILES, "c7b7", "c6b6 27=8 后七平八"),
        (TWO_FILES, "g6f6", "g5f5 33=4 后三平四"),
    ],
)
def test_a_move_is_written_and_read_back(fen, uci, written):
    board, move = board_of(fen), Move.from_uci(uci)
    for notation, text in zip(NOTATIONS, written.split(), strict=True):
        assert write_move(board, move, notation) == text
        assert parse_move(board, text, notation) == move


@pytest.mark.parametrize(
    ("fen", "uci", "notation", "texts"),
    [
        (START, "h3e3", "iccs", "H2-E2|H2E2| h2 e2 |h2\u2013e2!"),
        (START, "h3e3", "wxf", "C2.5|c2=5|C25|Ｃ２＝５|C2=5+"),
        (START, "h1g3", "wxf", "N2+3|h2+3"),
        (START, "h3e3", "chinese", "砲二平五|包二平五|炮2平5|炮２平５|炮 二 平 五|炮二平五！"),
        (START, "h1g3", "chinese", "傌二進三|馬二進三|马二上三"),
        (START, "f1e2", "chinese", "士四进五"),
        (START, "e1e2", "chinese", "帥五進一|帅进一"),
        (BLACK, "h10g8", "chinese", "馬8進7|马八进七"),
        (PAIRS, "i3g4", "chinese", "前馬進三|马前进三"),
        (PAIRS, "i3h1", "chinese", "马一退二"),
        (PAIRS, "i1g2", "wxf", "-H+3"),
        (PAIRS, "d1e2", "chinese", "後仕進五"),
        (THREE, "e8f8", "chinese", "二兵平四|中五平四"),
        (THREE, "e8f8", "wxf", "P5.4|Pb.4|25.4"),
        (THREE, "e7f7", "wxf", "P-.4|-P=4"),
        (FIVE, "c1b1", "wxf", "++.2|Pa.2"),
        (FIVE, "c2b2", "wxf", "P+.2"),
        (FIVE, "c5b5", "wxf", "--.2"),
        (FIVE, "c5b5", "chinese", "五卒平2|后卒平2|5卒平2"),
        (TWO_FILES, "c8b8", "chinese", "前兵七平八|四兵平八|前兵平八"),
        (TWO_FILES, "c8b8", "wxf", "7+.8|+7.8|P+.8|Pd.8"),
    ],
)
def test_moves_as_people_type_them(fen, uci, notation, texts):
    for text in texts.split("|"):
        assert parse_move(board_of(fen), text, notation).uci() == uci, text


@pytest.mark.parametrize(
    ("fen", "text", "notation", "kind", "message"),
    [
        (START, "h10g8", "iccs", InvalidMoveError, "not a move in ICCS"),
        (START, "炮二平五", "wxf", InvalidMoveError, "not a move in WXF"),
        (START, "", "chinese", InvalidMoveError, "not a move in Chinese"),
        (START, "炮三平五", "chinese", IllegalMoveError, "Red has no cannon"),
        (START, "前炮平五", "chinese", IllegalMoveError, "Red has no cannon"),
        (START, "H2=3", "wxf", IllegalMoveError, "no point that the horse"),
        (START, "R1-1", "wxf", IllegalMoveError, "no point that the chariot"),
        (START, "C2=2", "wxf", IllegalMoveError, "no point that the cannon"),
        (START, "卒7进1", "chinese", IllegalMoveError, "Black's, but it is Red's turn"),
        (PAIRS, "相七进五|", "chinese", InvalidMoveError, "not a move"),
        (PAIRS, "前相进五", "chinese", IllegalMoveError, "c5e7 in UCI.*river"),
        (PAIRS, "马一进二", "chinese", AmbiguousMoveError, "i3h5 or i1h3"),
        (THREE, "兵五平四", "chinese", AmbiguousMoveError, "which soldier"),
        (TWO_FILES, "前兵进一", "chinese", AmbiguousMoveError, "g8g9 or c8c9"),
        (TWO_FILES, "33.4", "wxf", AmbiguousMoveError, "g6f6 or g7f7"),
        (START, "h2e2", "ICCS ", ChessError, "The notation is"),
    ],
)
def test_a_refusal_says_why(fen, text, notation, kind, message):
    with pytest.raises(kind, match=message):
        parse_move(board_of(fen), text, notation)


def test_what_cannot_be_written():
    with pytest.raises(VariantError, match="cannot describe chess"):
        write_move(Board(), Move.from_uci("e2e4"), "iccs")
    with pytest.raises(IllegalMoveError):
        write_move(board_of(), Move.from_uci("a1a9"), "wxf")
    with pytest.raises(InvalidMoveError, match="null move"):
        write_move(board_of(), Move.null(), "chinese")
    camels = Board(variant=Variant("camels", base="xiangqi", pieces={"N": "C"}))
    assert write_move(camels, Move.from_uci("b1e2"), "iccs") == "b0e1"
    with pytest.raises(InvalidMoveError, match="Only ICCS"):
        write_move(camels, Move.from_uci("b1e2"), "wxf")


def crowded_boards(count):
    """Soldiers on few files, of either side."""
    rng = random.Random(0)
    for _ in range(count):
        rows = [["1"] * 9 for _ in range(10)]
        rows[0][3], rows[9][5] = "k", "K"
        points = [(row, col) for row in range(5) for col in rng.choice([[6], [0, 6], [6, 7, 8]])]
        for row, col in rng.sample(sorted(set(points)), rng.randint(3, 5)):
            rows[row][col] = "P"
        fen = "/".join("".join(row) for row in rows)
        for length in range(9, 1, -1):
            fen = fen.replace("1" * length, str(length))
        yield board_of(fen)
        yield board_of(f"{fen[::-1].swapcase()} b")


def test_every_legal_move_comes_back():
    played = [
        random_board(seed, 9 * seed, name)
        for seed in range(12)
        for name in ("xiangqi", "minixiangqi")
    ]
    for board in (*played, *crowded_boards(60)):
        for move in board.legal_moves():
            for notation in NOTATIONS:
                assert parse_move(board, write_move(board, move, notation), notation) == move


def test_what_fairy_stockfish_writes_is_read():
    for board in (board_of(PAIRS), board_of(TWO_FILES), board_of(FIVE), *crowded_boards(2)):
        for move in board.legal_moves()[::3]:
            text = pyffish.get_san(
                "xiangqi", board.fen(), move.uci(), False, pyffish.NOTATION_XIANGQI_WXF
            )
            assert parse_move(board, text, "wxf") == move


@pytest.mark.parametrize("turn", ["w", "r", "R"])
def test_a_fen_may_have_the_letters_of_wxf(turn):
    other = START.translate(str.maketrans("NBnb", "HEhe"))
    assert board_of(f"{other} {turn} - - 0 1").fen() == board_of().fen()
    assert board_of(f"{other} b").fen() == board_of(BLACK).fen()


def test_chess_has_no_red():
    with pytest.raises(InvalidPositionError, match="side to move"):
        Board("4k3/8/8/8/8/8/8/4K3 r - - 0 1")
