import pytest

from kingsafe import Board, Color, Move, Outcome, Termination, Variant
from tests.support import board_after

SHUFFLE = "Nc3 Nc6 Nb1 Nb8 "
AFTER_D4 = "d4 Nh6 Kh1 Ng8 Kg1 Nh6 Kh1 Ng8 Kg1"


def test_mate_and_stalemate():
    assert board_after("f3 e5 g4 Qh4#").outcome() == Outcome(Termination.CHECKMATE, Color.BLACK)
    assert Board("k7/8/1Q6/8/8/8/8/2K5 b").outcome() == Outcome(Termination.STALEMATE)


def test_en_passant_can_answer_a_check():
    assert board_after("d4+", "8/8/8/2k5/4p3/8/3P4/6K1 w").is_legal(Move("e4", "d3"))


def test_en_passant_tells_positions_apart_only_when_legal():
    assert board_after(AFTER_D4, "4k1n1/8/8/8/4p3/8/3P4/4R1K1 w").repetitions() == 3
    assert board_after(AFTER_D4, "4k1n1/8/8/8/4p3/8/3P4/R5K1 w").repetitions() == 2


def test_castling_rights_tell_positions_apart():
    assert board_after("Rh2 Ke7 Rh1 Ke8", "4k3/8/8/8/8/8/8/4K2R w K").repetitions() == 1


def test_a_claim_comes_before_the_fact():
    board = board_after(SHUFFLE + "Nc3 Nc6 Nb1")
    assert (board.can_claim_threefold(), board.repetitions(), board.outcome()) == (True, 2, None)
    board = Board("8/8/3k4/8/8/3K4/8/7R w - - 99 80")
    assert (board.can_claim_fifty(), board.outcome()) == (True, None)


def test_automatic_draws_do_not_stop_a_board():
    board = board_after(SHUFFLE * 4)
    assert board.outcome().termination == "fivefold_repetition"
    board.push_san("e4")
    assert board.outcome() is None
    assert Board("8/8/3k4/8/8/3K4/8/7R w - - 150 99").outcome().termination == "seventyfive_moves"


@pytest.mark.parametrize("clock", [99, 149])
def test_mate_outranks_the_counter(clock):
    board = board_after("Rg8#", f"2k5/8/2K5/8/8/8/8/6R1 w - - {clock} 90")
    assert (board.outcome().result(), board.can_claim_fifty()) == ("1-0", False)


@pytest.mark.parametrize(
    ("fen", "drawn"),
    [
        ("4k3/8/8/8/8/8/8/4K3", True),
        ("4k3/8/8/8/8/8/8/N3K3", True),
        ("1b2k3/8/8/8/8/8/8/B1B1K3", True),
        ("b3k3/8/8/8/8/8/8/B3K3", False),
        ("n3k3/8/8/8/8/8/8/N3K3", False),
        ("4k3/8/8/8/8/8/8/NN2K3", False),
        ("4k3/8/8/8/8/8/P7/4K3", False),
    ],
)
def test_insufficient_material(fen, drawn):
    assert Board(fen).is_insufficient_material() == drawn


@pytest.mark.parametrize(
    ("fen", "variant"),
    [
        ("4k3/8/8/8/8/8/8/N3K3", Variant("strong knight", pieces={"N": "QN"})),
        ("4k3/8/8/8/8/8/8/B3K3", "knightmate"),
        ("4k5/10/10/10/10/10/10/A3K5", "capablanca"),
    ],
)
def test_unusual_pieces_play_on(fen, variant):
    assert Board(fen, variant=variant).outcome() is None
