"""Shogi and minishogi, from their notations to the rest of the library."""

import pickle

import numpy as np
import pytest

from kingsafe import (
    Board,
    BotEngine,
    Color,
    Game,
    GameService,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    Move,
    Variant,
    VariantError,
    data,
    pgn,
    problems,
    tactics,
)
from kingsafe.collection import Collection
from kingsafe.regional.shogi import parse_sfen, parse_usi, sfen, usi
from tests.fairy_games import compare_game, compare_line
from tests.support import ANN, BOB, random_board, random_game

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
HORSE = "position startpos moves 7g7f 3c3d 8h2b+"


@pytest.mark.parametrize(
    ("variant", "depth", "count"), [("shogi", 4, 719_731), ("minishogi", 5, 533_203)]
)
def test_perft_from_the_start(variant, depth, count):
    assert Board(variant=variant).perft(depth) == count


@pytest.mark.parametrize("variant", ["shogi", "minishogi"])
def test_published_counts(corpus, variant):
    rows = (corpus / f"regional/{variant}-perft.tsv").read_text().splitlines()[1:]
    assert len(rows) > 100
    for text, depth, count in (row.split("\t") for row in rows):
        board = parse_sfen(text, variant)
        assert board.perft(int(depth)) == int(count), text
        assert sfen(board).split()[:3] == text.split()[:3]


def test_real_games(corpus):
    lines = (corpus / "regional/shogi-games.usi").read_text().splitlines()
    assert len(lines) == 250
    for line in lines:
        board = parse_sfen(f"startpos moves {line}")
        assert [usi(board, move) for move in board.move_stack] == line.split()


@pytest.mark.parametrize("games", [2, pytest.param(60, marks=pytest.mark.soak)])
@pytest.mark.parametrize("variant", ["shogi", "minishogi"])
def test_games_against_pyffish(variant, games):
    for seed in range(games):
        compare_game(variant, variant, seed, 400, seed % 2 * 0.9, every=25 if games == 2 else 1)


@pytest.mark.parametrize("variant", ["shogi", "minishogi"])
def test_notations_round_trip(variant):
    board = Board(variant=variant)
    for move in random_game(board, 5, 150):
        assert parse_usi(board, usi(board, move)) == move
        read = parse_sfen(sfen(board), variant)
        assert (read.key(), read.ply()) == (board.key(), board.ply())


def test_the_first_player_is_white():
    board = parse_sfen(START)
    assert (board, board.turn, sfen(board)) == (Board(variant="shogi"), Color.WHITE, START)
    assert parse_sfen(f" position sfen {START}\r\n") == board
    assert sfen(parse_sfen(HORSE + " 3a2b")).endswith(" b Bb 5")
    assert sfen(parse_sfen("4k4/9/9/9/9/9/9/9/9 b 2GR17p", validate=False)).endswith(" R2G17p 1")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", InvalidPositionError, "not an SFEN"),
        (START.replace(" b ", " x "), InvalidPositionError, "'b' or 'w'"),
        (START.replace(" - ", " P2 "), InvalidPositionError, "in hand"),
        (START.replace(" - ", " X "), InvalidPositionError, "Unknown piece 'X'"),
        (Board(variant="shogi").fen(), InvalidPositionError, "is a FEN"),
        ("startpos moves 7g7f c7c6", InvalidMoveError, "Move 2: 'c7c6' is not a USI move"),
        ("startpos moves 7j7f", InvalidMoveError, "no square 7j: the board runs from 1a to 9i"),
        ("startpos moves 7g7e", IllegalMoveError, "7g7e is c3c5. The pawn on c3 cannot move"),
    ],
)
def test_bad_text_says_why(text, error, cause):
    with pytest.raises(error, match=cause):
        parse_sfen(text)


def test_what_the_notations_cannot_hold_is_refused():
    with pytest.raises(VariantError, match="cannot describe crazyhouse"):
        sfen(Board(variant="crazyhouse"))
    for move in (Move.null(), Move.from_uci("a7a8q"), Move.from_uci("a9a10")):
        with pytest.raises(InvalidMoveError):
            usi(Board(variant="shogi"), move)


def test_pgn_and_collections(tmp_path):
    boards = [parse_sfen(HORSE), random_board(1, 200, "shogi"), random_board(2, 90, "minishogi")]
    texts = [str(pgn.Record.from_board(board)) for board in boards]
    assert "2. Bxh8=+B" in texts[0]
    assert " +" in texts[1]
    (tmp_path / "games.pgn").write_text("\n".join(texts))
    games = Collection.build(tmp_path / "games.pgn", tmp_path / "games", jobs=1)
    for number, board in enumerate(boards):
        assert games[number].moves == pgn.parse(texts[number])[0].moves == board.move_stack
        assert [hit.game for hit in games.find(position=board.fen())] == [number]
    assert [hit.game for hit in games.find(pattern="9/7+B1/9/9/9/9/9/9/9")] == [0]
    horse = "KR(+B)G2S2N2L2P9vKRG2S2N2L2P9"
    assert [hit.game for hit in games.find(material=horse)] == [0]


def test_each_legal_move_has_an_index_of_its_own():
    board = Board(variant="shogi")
    for _ in random_game(board, 3, 120):
        assert data.legal_mask(board).sum() == board.legal_move_count()
    for move in parse_sfen(HORSE.removesuffix(" 8h2b+")).legal_moves():
        assert data.move_at(data.move_index(move, "shogi"), "shogi") == move


def test_the_bot_mates_by_a_drop():
    bot = BotEngine()
    board = parse_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G")
    assert usi(board, bot.choose_move(board, depth=2)) == "G*5b"


CHECKS = "k8/9/9/9/9/9/9/9/1R6K b - 1 moves 8i9i 9a8a 9i8i 8a9a"


@pytest.mark.parametrize(
    ("variant", "cycle", "ending"),
    [
        ("shogi", "startpos moves 2h3h 8b7b 3h2h 7b8b", (None, "repetition")),
        ("shogi", CHECKS, (Color.BLACK, "perpetual_check")),
        ("shogi", "k8/9/9/9/9/9/9/9/2R5K b - 1 moves 7i9i 9a8a 9i7i 8a9a", (None, "repetition")),
        ("minishogi", "startpos moves 1e1d 5a5b 1d1e 5b5a", (Color.BLACK, "repetition")),
        (
            "minishogi",
            "1r2k/5/5/5/K4 w - 2 moves 4a5a 5e4e 5a4a 4e5e",
            (Color.WHITE, "perpetual_check"),
        ),
    ],
)
def test_the_fourth_occurrence_ends_a_game(variant, cycle, ending):
    line = parse_sfen(cycle, variant)
    game = Game(ANN, BOB, board=line.root())
    for move in line.move_stack * 3:
        assert game.outcome is None
        game.play(move)
    assert (game.outcome.winner, game.outcome.termination.value) == ending
    compare_line(game.board, variant, every=99)
    assert pgn.parse(str(pgn.Record.from_game(game)))[0].end().outcome() == game.outcome


def test_a_game_is_pickled_and_taken_back():
    board, seen = Board(variant="shogi"), []
    for _ in random_game(board, 4, 200):
        seen.append((board.fen(), board.key()))
    board = pickle.loads(pickle.dumps(board))
    assert any(move.promotion for move in board.move_stack)
    for before in reversed(seen):
        board.pop()
        assert (board.fen(), board.key()) == before


@pytest.mark.parametrize("variant", ["shogi", "minishogi"])
def test_batched_boards_step_as_a_board_does(variant):
    boards, own = data.Boards(1, variant=variant), Board(variant=variant)
    for seed in range(200):
        assert np.array_equal(boards.planes()[0], data.planes(own))
        assert np.array_equal(boards.masks()[0], data.legal_mask(own))
        actions = boards.random_actions(seed)
        own.push(data.move_at(actions[0], variant))
        assert boards.step(actions)[1][0] == (own.outcome() is not None)
        own = Board(variant=variant) if own.outcome() else own


def test_the_solver_knows_promotions_and_drops():
    tsume = Variant("tsume", base="shogi", royal={"white": False, "black": "K"})
    board = parse_sfen("3sks3/9/4S4/9/9/8B/9/9/9 b S", tsume)
    assert [usi(board, key) for key in problems.solve(board, "#2").keys] == ["1f5b+"]
    cornered = "7lk/7p1/7G1/9/9/9/9/9/4K4 b "
    assert [len(problems.solve(parse_sfen(cornered + held), "#1").keys) for held in "PS"] == [0, 1]


def test_tactics_count_what_a_piece_may_become():
    board = parse_sfen("k8/9/9/4s4/4g4/9/9/1B7/8K b -")
    assert tactics.exchange(board, parse_usi(board, "8h5e")) < 0
    board = parse_sfen(HORSE.removesuffix(" 8h2b+"))
    found = map(str, tactics.motifs(board, [parse_usi(board, "8h2b+")]))
    assert "Bxh8=+B promotes the bishop to a horse." in found


def test_a_stored_game_keeps_promotions_and_drops(tmp_path):
    url, end = f"sqlite:///{tmp_path / 'games.db'}", parse_sfen(HORSE + " 3a2b B*4e 2b3c 4e6c+")
    with GameService(url) as service:
        game = service.create(ANN, BOB, variant="shogi")
        for move in end.move_stack[:2]:
            service.play(game, move)
        assert service.make_move(game, "b2", "h8", "+")
        for move in end.move_stack[3:]:
            service.play(game, Move.from_uci(move.uci()))
    with GameService(url) as service:
        assert service.snapshot(game).fen == end.fen()


@pytest.mark.parametrize("text", ["7g7f", "3c4d", "8h2b+", "P*5e"])
def test_usi_given_as_san_is_called_usi(text):
    with pytest.raises(InvalidMoveError, match=r"is USI\. Moves here look like Pc4"):
        Board(variant="shogi").parse_san(text)


def test_the_fullest_hand_reads_back():
    board = Board(f"4k4/9/9/9/9/9/9/9/4K4[{'B' * 250}] w", variant="shogi")
    assert sfen(board) == "4k4/9/9/9/9/9/9/9/4K4 b 250B 1"
    assert parse_sfen(sfen(board)) == board


def test_every_listed_drop_is_legal_though_the_other_king_was_set_up_mated():
    board = parse_sfen("k8/G8/1K7/9/9/9/9/9/9 b P", validate=False)
    assert board.is_legal(Move.from_uci("P@e5"))
    assert all(map(board.is_legal, board.legal_moves()))
