"""Random games in the kernel, against the same games played on a Board."""

import pytest

from kingsafe import Board, ChessError, Color, Piece, Playouts, Variant
from tests.support import board_after

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15


def split_mix(seed):
    while True:
        seed = (seed + GOLDEN) % WORD
        mixed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % WORD
        yield mixed ^ mixed >> 31


def played_in_python(start, count, seed, max_plies):
    endings, plies = [], 0
    for game in range(count):
        board, chances = start.copy(), split_mix(next(split_mix(seed * GOLDEN + game)))
        for _ in range(max_plies):
            if board.outcome():
                break
            moves = board.legal_moves()
            board.push(moves[(next(chances) >> 32) * len(moves) >> 32])
            plies += 1
        endings.append(board.result())
    return Playouts(*map(endings.count, ("1-0", "1/2-1/2", "0-1", "*")), plies)


@pytest.mark.parametrize(
    "variant",
    ["chess", "crazyhouse", "atomic", "antichess", "racingkings", "xiangqi", "shogi", "makruk"],
)
def test_the_games_are_those_that_a_board_would_play(variant):
    board = Board(variant=variant)
    assert board.playouts(12, seed=5, max_plies=450) == played_in_python(board, 12, 5, 450)


def test_the_history_counts_towards_repetition_and_is_left_as_it_was():
    # Each side has one move, so the fifth time comes four plies after the fourth.
    fen = "5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w"
    board = board_after("Kb1 Kg8 Ka1 Kh8 " * 3, fen)
    before = board.fen(), board.move_stack
    assert board.playouts(7) == Playouts(0, 7, 0, 0, 7 * 4)
    assert Board(fen).playouts(7) == Playouts(0, 7, 0, 0, 7 * 16)
    assert (board.fen(), board.move_stack) == before
    board.place("a8", "r")
    board.remove("a8")
    assert board.playouts(1).plies == 4


def test_an_edited_board_has_no_history():
    board = board_after("e4 e5")
    board.remove("d8")
    assert board.playouts(20, seed=1) == Board(board.fen()).playouts(20, seed=1)


def test_every_move_is_as_likely():
    board = Board("6k1/8/6K1/8/8/8/8/R7 w")
    mates = board.playouts(19_000, seed=1, max_plies=1).white
    assert board.legal_move_count() == 19
    assert 900 < mates < 1100


def test_a_seed_repeats_on_any_number_of_threads():
    results = {Board().playouts(700, seed=3, threads=threads) for threads in (1, 2, 7)}
    assert len(results) == 1
    assert sum(results.pop()[:4]) == 700
    assert Board().playouts(20, seed=3) != Board().playouts(20, seed=4)
    assert len({Board().playouts(20) for _ in range(3)}) > 1


def test_games_that_are_over_or_cannot_go_on():
    assert board_after("f3 e5 g4 Qh4").playouts(3) == Playouts(0, 0, 3, 0, 0)
    assert Board().playouts(3, max_plies=0) == Playouts(0, 0, 0, 3, 0)
    assert Board().playouts(0, threads=2) == Playouts(0, 0, 0, 0, 0)
    assert Board.empty().playouts(2) == Playouts(0, 0, 0, 2, 0)


def test_a_game_without_end_is_unfinished():
    endless = Variant("endless", repetition=False, move_limit=False)
    board = Board("5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w", variant=endless)
    assert board.playouts(2) == Playouts(0, 0, 0, 2, 200_000)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_error_of_a_piece_in_python_is_raised(threads):
    class Broken(Piece):
        symbol = "X"

        def pseudo_legal_moves(self, board, pos):
            raise KeyError("broken")

    board = Board()
    board.place("a3", Broken(Color.WHITE))
    with pytest.raises(KeyError, match="broken"):
        board.playouts(4, threads=threads)


@pytest.mark.parametrize(
    "options",
    [{"count": -1}, {"count": 1.5}, {"seed": "a"}, {"max_plies": 100_001}, {"threads": 0}],
)
def test_a_bad_number_is_named(options):
    with pytest.raises(ChessError, match=f"^{next(iter(options))} is a whole number"):
        Board().playouts(**{"count": 1} | options)
