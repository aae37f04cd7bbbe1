import copy
import pickle
import random
import re

import pytest

from kingsafe import Board, ChessError, Color, IllegalMoveError, Move, SetupFactory, Variant, pgn
from tests.support import GENERAL, KIWIPETE, more_in_soak, random_game, squares_of, ucis

pytestmark = pytest.mark.memory

STARTS = {
    **{name: lambda name=name: Board(variant=name) for name in Variant.names()},
    "kiwipete": lambda: Board(KIWIPETE),
    "chess960": lambda: SetupFactory.chess960(77),
    "promotions": lambda: Board("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"),
}


def everything(board):
    return (
        board.fen(en_passant="fen"),
        board.grid,
        board.move_stack,
        board.repetitions(),
        ucis(board),
    )


@pytest.mark.parametrize("start", STARTS)
def test_pop_restores_everything(start):
    board = STARTS[start]()
    seen = [(everything(board), move) for move in random_game(board, 1, 200)]
    for before, move in reversed(seen):
        assert board.pop() == move
        assert everything(board) == before


@pytest.mark.parametrize("start", STARTS)
def test_notations_round_trip(start):
    board = STARTS[start]()
    for _ in random_game(board, 2, 150):
        assert Board(board.fen(), variant=board.variant) == board
        assert Board(board.fen(shredder=True), variant=board.variant) == board
        for move in board.legal_moves():
            assert board.parse_san(board.san(move), strict=True) == move
            assert board.parse_uci(move.uci()) == move
            assert board.parse_san(move.uci()) == move


@pytest.mark.parametrize("start", STARTS)
def test_copies_keep_the_history_and_go_their_own_way(start):
    board = STARTS[start]()
    played = list(random_game(board, 3, 60))
    before = everything(board)
    for twin in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert everything(twin) == before
        for _ in played:
            twin.pop()
        assert twin == board.root() == STARTS[start]()
    assert everything(board) == before


def test_boards_that_share_a_history_never_change_each_other():
    rng = random.Random(9)
    boards = [(Board(), [])]
    for _ in range(6000):
        board, played = rng.choice(boards)
        action = rng.random()
        if action < 0.1:
            boards = [*rng.sample(boards, min(len(boards), 5)), (board.copy(), played[:])]
        elif action < 0.35 and played:
            assert board.pop() == played.pop()
        elif action < 0.355:
            board.__init__()
            played.clear()
        elif moves := board.legal_moves():
            played.append(rng.choice(moves))
            board.push(played[-1])
        assert all(each.move_stack == history for each, history in boards)


@pytest.mark.slow
@more_in_soak("plies", (10, 50), range(0, 100, 10))
@pytest.mark.parametrize(
    "start", ["kiwipete", "chess960", "promotions", "grasshopper", "nightrider", "shako", "grand"]
)
def test_every_pair_of_squares_is_judged_alike_by_every_method(start, plies):
    board = STARTS[start]()
    for ply, _ in enumerate(random_game(board, 4, 100)):
        if ply not in plies:
            continue
        legal, before = set(board.legal_moves()), everything(board)
        for frm in squares_of(board):
            for to in squares_of(board):
                for promotion in (None, "q") if board.get(frm) else (None,):
                    assert_judged_alike(board, Move(frm, to, promotion=promotion), legal)
        assert everything(board) == before


def assert_judged_alike(board, move, legal):
    error = board.explain(move)
    assert board.is_legal(move) == (error is None)
    if error is None:
        assert move in legal or board.is_castling(move)  # king to rook is taken, but not listed
        board.push(move)
        assert board.pop() in legal
        return
    assert move not in legal
    assert str(error)[0].isupper()
    assert str(error).endswith(".")
    with pytest.raises(IllegalMoveError) as raised:
        board.push(move)
    assert (raised.value.reason, raised.value.squares) == (error.reason, error.squares)


@pytest.mark.parametrize("seed", range(6))
def test_both_generators_agree_on_moves_and_on_reasons(seed):
    orthodox, general = Board(KIWIPETE), Board(KIWIPETE, variant=GENERAL)
    for move in random_game(orthodox, seed, 150):
        assert general.fen() == orthodox.fen()
        assert ucis(general) == ucis(orthodox)
        for frm in orthodox.positions_of(orthodox.turn)[::5]:
            for to in squares_of(orthodox)[seed::6]:
                ours, theirs = (board.explain(Move(frm, to)) for board in (orthodox, general))
                assert (ours and (ours.reason, ours.squares)) == (
                    theirs and (theirs.reason, theirs.squares)
                )
        general.push(move)


@pytest.mark.parametrize("variant", ["chess", "chess960", "grasshopper", "opulent", "gardner"])
def test_no_placement_breaks_the_board(variant):
    rng = random.Random(5)
    for _ in range(120):
        board = Board(variant=variant)
        letters = [*board.variant.kinds, *map(str.lower, board.variant.kinds)]
        choices = rng.sample(letters, rng.randint(1, 6)) + [None] * rng.choice([0, 3, 30])
        for pos in rng.sample(squares_of(board), rng.randint(1, board.width * board.height)):
            board.place(pos, rng.choice(choices))
        board.turn = rng.choice(list(Color))
        start = board.fen()
        assert board.perft(1) == len(board.legal_moves()) == len(set(board.legal_moves()))
        for move in random_game(board, 6, 8):
            assert board.parse_san(board.san(move)) == move
            kings = [pos for pos, piece in board.pieces(board.turn) if str(piece).upper() == "K"]
            checkers = {
                pos
                for pos, piece in board.pieces(board.turn.opponent)
                if set(piece.pseudo_legal_moves(board, pos)) & set(kings)
            }
            assert (set(board.checkers()), board.is_check()) == (checkers, bool(checkers))
            assert (board.is_checkmate(), board.is_stalemate()) == (False, False)
        while board.move_stack:
            board.pop()
        assert board.fen() == start


def mutated(rng, text, alphabet):
    chars = list(text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(chars))
        chars[at : at + rng.randint(0, 2)] = rng.choices(alphabet, k=rng.randint(0, 2))
    return "".join(chars)


@pytest.mark.parametrize("variant", ["chess", "chess960", "grand"])
def test_a_damaged_fen_is_refused_or_read_consistently(variant):
    rng = random.Random(7)
    fen = KIWIPETE if variant != "grand" else Board(variant=variant).fen()
    accepted = 0
    for _ in range(4000):
        text = mutated(rng, fen, "kKqQpPrRaAhH0123456789/ -wbe\0é♞")
        try:
            board = Board(text, variant=variant, validate=rng.random() < 0.5)
        except ChessError:
            continue
        accepted += 1
        assert Board(board.fen(), variant=variant, validate=False) == board
        assert board.perft(1) == len(board.legal_moves())
    assert accepted > 20


def test_a_damaged_move_is_refused_or_legal():
    rng = random.Random(8)
    board = Board(KIWIPETE)
    sans = [*map(board.san, board.legal_moves()), *ucis(board)]
    accepted = 0
    for _ in range(10_000):
        text = mutated(rng, rng.choice(sans), "KQNOo0abehp1289x-=+#!? \0é♞")
        for parse in (board.parse_san, board.parse_uci):
            try:
                move = parse(text)
            except ChessError:
                continue
            accepted += 1
            assert board.is_legal(move)
    assert accepted > 100


@more_in_soak("plies", 35, 150)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_short_cut_reads_san_as_the_full_reader_does(seed, plies):
    rng = random.Random(seed)
    board = Board(KIWIPETE)
    for _ in random_game(board, seed, plies):
        sans = [board.san(move) for move in board.legal_moves()]
        squares = [str(pos) for pos in rng.sample(squares_of(board), 4)]
        words = sans + [mutated(rng, san, "KQRBNPabcdefgh18x+") for san in sans]
        words += [
            start + to for start in ("", "x", "ex", "e", "N", "Kx", "Ra", "P") for to in squares
        ]
        words = [word for word in words if re.search("[a-h][1-8]", word)]
        records = pgn.parse("".join(f'[FEN "{board.fen()}"]\n{word} *\n\n' for word in words))
        for word, record in zip(words, records, strict=True):
            try:
                meant = board.parse_san(word + "!")  # the short cut takes no such mark
            except ChessError:
                with pytest.raises(ChessError):
                    board.parse_san(word)
                is_several_tokens = re.search(r"\+|\d(N|RR|ch)$|\d.*\d", word)
                assert record.moves == [] or is_several_tokens, word
            else:
                assert record.moves == [board.parse_san(word)] == [meant]
