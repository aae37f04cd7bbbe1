import asyncio
import math
import threading

import chess
import chess.engine
import pytest

from kingsafe import Board, Color, Engine, EngineError, Game, SetupFactory, Variant, pgn
from tests.engines.support import KINGSAFE_UCI, installed
from tests.support import ANN, BOB, KIWIPETE, board_after, random_board


@pytest.fixture(scope="module", params=["stockfish", "fairy-stockfish", "kingsafe"])
def engine(request):
    command = KINGSAFE_UCI if request.param == "kingsafe" else installed(request.param)
    with Engine(command, options={"hash": 2}, depth=6, timeout=60) as running:
        yield running


@pytest.mark.parametrize(
    ("fen", "mate", "for_white"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", 1, 1),
        ("r3k3/8/8/8/8/8/5PPP/6K1 b", 1, -1),
        ("k7/8/1K6/8/8/8/8/7R b", -1, 1),
    ],
)
def test_mates(engine, fen, mate, for_white):
    found = engine.analyse(Board(fen))
    assert (found.mate, found.evaluation) == (mate, pgn.Evaluation(None, for_white, found.depth))
    assert found.score_for(Color.WHITE) * for_white > 30_000


def test_lines_are_different_moves_best_first(engine):
    board = Board("4k3/8/8/3q1r2/4P3/8/8/3RK3 w")
    first, second, third = engine.lines(board, 3)
    assert first.score >= second.score >= third.score
    assert len({first.move, second.move, third.move}) == 3
    assert {str(first.move), str(second.move)} == {"e4d5", "d1d5"}
    assert len(engine.lines(Board("7k/8/8/8/8/8/r7/K7 w"), 5)) == 2
    assert engine.analyse(board, root_moves=["Rd2"]).move.uci() == "d1d2"


def test_it_sees_the_games_repetitions(engine):
    board = board_after("Kg8 Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1", "7k/8/8/8/8/8/8/KQ6 b")
    found = engine.analyse(board)
    assert (board.san(found.move), abs(found.score) < 5) == ("Kg8", True)
    assert engine.analyse(Board(board.fen())).score < -300


def test_castling_follows_the_variant_back_and_forth(engine):
    for _ in range(2):
        board = Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", variant="chess960")
        assert engine.choose_move(board).uci() == "b1a1"
        assert engine.choose_move(Board("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q"), root_moves=["O-O-O"])


@pytest.mark.parametrize("start", [Board(), SetupFactory.chess960(3)], ids=["chess", "960"])
def test_a_game_on_the_clock(engine, start):
    game = Game(ANN, BOB, board=start.copy(), clock="600+1")
    for _ in range(30):
        game.play(engine.choose_move(game, nodes=5000))  # with far fewer, one side is soon mated
    assert len(game.history) == 30


def test_an_endless_search_reports_until_it_is_stopped(engine):
    depths = []

    def hear(found):
        depths.append(found[0].depth)
        assert len(found) == 2
        if found[0].depth == 4:
            threading.Thread(target=engine.stop).start()

    assert engine.lines(Board(KIWIPETE), 2, seconds=math.inf, on_progress=hear)[0].depth >= 3
    assert depths[:4] == [1, 2, 3, 4]
    assert engine.analyse(Board()).depth == 6


def test_tasks_share_an_engine(engine):
    boards = [random_board(seed, 12) for seed in range(6)]

    async def ask():
        return await asyncio.gather(*map(engine.choose_move_async, boards))

    assert all(map(Board.is_legal, boards, asyncio.run(ask())))


@pytest.mark.parametrize("name", ["fairy-stockfish", "kingsafe"])
def test_variants(name):
    with Engine(KINGSAFE_UCI if name == "kingsafe" else installed(name), depth=3) as engine:
        for variant in ("capablanca", "grand", "losalamos", "threecheck", "crazyhouse", "chess"):
            board = random_board(1, 6, variant)
            assert board.is_legal(engine.analyse(board).move)
        board = Board("4k4/9/9/4P4/9/9/9/9/4K4[G] w", variant="shogi")
        board.push_uci("e6e7+")
        board.push_uci("e9d9")
        assert engine.choose_move(board).uci() == "G@d8"
        shuffled = Variant("capablanca", base="capablanca", chess960=True)
        board = Board("2rkr5/2p1p5/10/10/10/10/10/RK8 w A - 0 1", variant=shuffled)
        assert engine.choose_move(board).uci() == "b1a1"
        with pytest.raises(EngineError, match="does not play the variant 'mine'"):
            engine.analyse(Board(variant=Variant("mine", promotions="N")))


def test_fairy_stockfish_plays_the_variants_of_a_file(tmp_path):
    (tmp_path / "own.ini").write_text("[mine:chess]\npromotionPieceTypes = n\n")
    options = {"VariantPath": tmp_path / "own.ini"}
    board = Board("8/P7/8/8/8/7p/7P/k6K w", variant=Variant("mine", promotions="N"))
    with Engine(installed("fairy-stockfish"), options=options, depth=3) as engine:
        assert {str(found.move) for found in engine.lines(board, 2)} == {"a7a8n", "h1g1"}


def test_it_reads_stockfish_as_python_chess_does():
    path = installed("stockfish")
    with Engine(path) as ours, chess.engine.SimpleEngine.popen_uci(path) as theirs:
        assert (ours.name, ours.author) == (theirs.id["name"], theirs.id["author"])
        assert [(each.name, each.type, each.min, each.max) for each in ours.options.values()] == [
            (each.name, each.type, each.min, each.max) for each in theirs.options.values()
        ]
        for seed in range(8):
            board = Board(random_board(seed, 30).fen())
            ours.new_game()
            infos = theirs.analyse(
                chess.Board(board.fen()),
                chess.engine.Limit(depth=6),
                multipv=2,
                game=seed,
                options={"UCI_ShowWDL": True},
            )
            for found, info in zip(ours.lines(board, 2, depth=6), infos, strict=True):
                score, wdl = info["score"].relative, info["wdl"].relative
                assert [*map(str, found.line)] == [*map(str, info["pv"])]
                assert (found.mate, found.nodes) == (score.mate(), info["nodes"])
                assert found.mate or found.score == score.score()
                assert found.wdl == (wdl.wins, wdl.draws, wdl.losses)
                assert found.wdl.expectation() == pytest.approx(wdl.expectation())
