"""Seeded random games, compared ply by ply."""

import chess
import pytest

from kingsafe import Board, Color, SetupFactory
from tests.support import GENERAL, GENERAL_960, KIWIPETE, names, random_game, squares_of, ucis


def their_names(squares):
    return sorted(map(chess.square_name, squares))


def assert_same_position(ours, theirs):
    assert ours.fen() == theirs.fen()
    assert ours.fen(en_passant="fen", shredder=True) == theirs.fen(en_passant="fen", shredder=True)
    assert ucis(ours) == sorted(move.uci() for move in theirs.legal_moves)
    assert ours.legal_move_count() == theirs.legal_moves.count()
    assert names(ours.checkers()) == their_names(theirs.checkers())
    assert ours.is_checkmate() == theirs.is_checkmate()
    assert ours.is_stalemate() == theirs.is_stalemate()
    assert theirs.is_repetition(ours.repetitions())
    assert not theirs.is_repetition(ours.repetitions() + 1)
    assert ours.can_claim_fifty() == theirs.can_claim_fifty_moves()


def play_both(ours, theirs, seed, plies):
    for move in random_game(ours, seed, plies):
        assert_same_position(ours, theirs)
        twin = theirs.parse_uci(move.uci())
        assert ours.san(move) == theirs.san(twin)
        assert ours.is_capture(move) == theirs.is_capture(twin)
        assert ours.is_castling(move) == theirs.is_castling(twin)
        assert ours.is_en_passant(move) == theirs.is_en_passant(twin)
        yield
        theirs.push(twin)
    assert_same_position(ours, theirs)


@pytest.mark.parametrize("seed", range(30))
def test_standard_games(seed):
    fen = KIWIPETE if seed % 2 else chess.STARTING_FEN
    ours, theirs = Board(fen), chess.Board(fen)
    for _ in play_both(ours, theirs, seed, 400):
        pass
    assert ours.is_insufficient_material() == theirs.is_insufficient_material()
    assert ours.is_game_over() == theirs.is_game_over()


@pytest.mark.parametrize("variant", ["chess960", GENERAL_960], ids=["orthodox", "general"])
@pytest.mark.parametrize("number", range(0, 960, 16))
def test_chess960_games_with_room_to_castle(number, variant):
    theirs = chess.Board.from_chess960_pos(number)
    for square, piece in theirs.piece_map().items():
        if piece.piece_type in (chess.KNIGHT, chess.BISHOP, chess.QUEEN):
            theirs.remove_piece_at(square)
    ours = Board(theirs.fen(), variant=variant)
    for _ in play_both(ours, theirs, number, 40):
        for move in ours.legal_moves():
            if ours.is_castling(move):
                ours.push(move)
                theirs.push_uci(move.uci())
                assert ours.fen() == theirs.fen()
                ours.pop()
                theirs.pop()


def test_scharnagl_numbers():
    for number in range(960):
        assert SetupFactory.chess960(number).fen() == chess.Board.from_chess960_pos(number).fen()


@pytest.mark.parametrize("variant", ["chess", GENERAL], ids=["orthodox", "general"])
@pytest.mark.parametrize("seed", range(4))
def test_attackers_pins_and_every_san(seed, variant):
    ours = Board(KIWIPETE, variant=variant)
    for _ in random_game(ours, seed, 60):
        theirs = chess.Board(ours.fen())
        sans = sorted(map(theirs.san, theirs.legal_moves))
        assert sorted(map(ours.san, ours.legal_moves())) == sans
        for color, side in ((Color.WHITE, chess.WHITE), (Color.BLACK, chess.BLACK)):
            for square, pos in enumerate(squares_of(ours)):
                expected = their_names(theirs.attackers(side, square))
                assert names(ours.attackers(pos, color)) == expected
                assert ours.is_attacked(pos, color) == bool(expected)
            own = chess.SquareSet(theirs.occupied_co[side])
            pinned = [square for square in own if theirs.is_pinned(side, square)]
            assert names(pos for pos, _ in ours.pins(color)) == their_names(pinned)


@pytest.mark.parametrize("seed", range(8))
def test_claims_in_shuffling_endgames(seed):
    fen = "k7/p7/P7/8/8/7p/7P/7K w - - 80 60"
    ours, theirs = Board(fen), chess.Board(fen)
    for _ in play_both(ours, theirs, seed, 60):
        assert ours.can_claim_threefold() == theirs.can_claim_threefold_repetition()
