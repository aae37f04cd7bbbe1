import pytest

from kingsafe import AmbiguousMoveError, Board, IllegalMoveError, InvalidMoveError, Move
from tests.support import KIWIPETE, board_after

pytestmark = pytest.mark.memory

PINNED_KNIGHT = "k3r3/8/8/8/8/1N6/4N3/4K3 w"
PROMOTION = "8/6P1/8/8/8/8/k7/7K w"


@pytest.mark.parametrize(
    ("fen", "uci", "san"),
    [
        ("k7/8/8/8/3Pp3/8/8/6K1 b - d3", "e4d3", "exd3"),
        (PINNED_KNIGHT, "b3d4", "Nd4"),
        ("8/7k/8/8/1Q6/8/1Q1Q4/K7 w", "b2c3", "Qb2c3"),
        ("8/7k/8/8/1Q6/8/1Q1Q4/K7 w", "b4c3", "Q4c3"),
        ("8/7k/8/8/1Q6/8/1Q1Q4/K7 w", "d2c3", "Qdc3"),
        ("4k3/8/8/8/8/8/8/R3K3 w Q", "e1a1", "O-O-O"),
        ("5k2/8/8/8/8/8/8/4K2R w K", "e1g1", "O-O+"),
        ("k2r4/4P3/1K6/8/8/8/8/8 w", "e7d8q", "exd8=Q#"),
        (None, "0000", "--"),
    ],
)
def test_writing_san(fen, uci, san):
    board = Board(fen)
    assert board.san(board.parse_uci(uci)) == san


@pytest.mark.parametrize(
    ("fen", "text", "uci"),
    [
        *((KIWIPETE, text, "e1g1") for text in ("O-O", "0-0", "o-o", "e1g1", "e1h1")),
        *((None, text, "g1f3") for text in ("Ng1-f3", "Ngf3", "♘f3", "♞f3", "Nf3!?", " Nf3\n")),
        *((PROMOTION, text, "g7g8n") for text in ("g8N", "g8=N", "g7g8n", "g8=n")),
        (PINNED_KNIGHT, "Nbd4", "b3d4"),
        (None, "Nxc3#", "b1c3"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w", "bxc3", "b2c3"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w", "Bxc3", "d2c3"),
    ],
)
def test_lenient_reading(fen, text, uci):
    assert Board(fen).parse_san(text).uci() == uci


@pytest.mark.parametrize("text", ["Nxc3", "Nc3+", "Nc3#"])
def test_strict_reading_demands_true_marks(text):
    with pytest.raises(InvalidMoveError):
        Board().parse_san(text, strict=True)


@pytest.mark.parametrize(
    "text",
    ["", "Sf3", "e", "hello", "e4e5e6", "N" * 1_000_000, "e4\0", "e٤"],
    ids=lambda text: ascii(text[:9]),
)
def test_what_is_not_a_move(text):
    for parse in (Board().parse_san, Board().parse_uci):
        with pytest.raises(InvalidMoveError):
            parse(text)


def test_an_ambiguous_move_lists_the_choices():
    with pytest.raises(AmbiguousMoveError, match=r"Nbd2.*Nfd2"):
        board_after("d4 d5 Nf3 Nf6").parse_san("Nd2")


def test_a_pawn_capture_needs_its_file():
    with pytest.raises(IllegalMoveError):
        board_after("e4 d5").parse_san("d5")


def test_a_promotion_needs_its_piece():
    with pytest.raises(IllegalMoveError) as raised:
        Board(PROMOTION).parse_san("g8")
    assert raised.value.reason == "bad_promotion"


def test_chess960_castling():
    assert Board("k7/8/8/8/8/8/8/5KR1 w G", variant="chess960").parse_san("O-O").uci() == "f1g1"
    with pytest.raises(IllegalMoveError):
        Board("1k6/8/8/8/8/8/8/3RR1K1 w D", variant="chess960").parse_san("O-O-O")


def test_rank_ten_is_not_rank_one():
    board = Board("9k/10/10/10/10/R9/10/10/10/4K5 w", variant="grand")
    assert board.parse_san("Ra10") == board.parse_uci("a5a10") == Move("a5", "a10")
    assert board.san(Move("a5", "a10")) == "Ra10+"
    assert board.parse_san("Ra1") == Move("a5", "a1")


def test_a_pawn_move_is_refused_where_a_drop_could_land():
    board = Board("4k3/8/8/8/8/8/4P3/4K3[N] w", variant="crazyhouse")
    with pytest.raises(IllegalMoveError, match="pawn on e2"):
        board.parse_san("e5")
