import math
import pickle
import threading
import time

import numpy as np
import pytest

from kingsafe import Board, BotEngine, ChessError, Color, Variant

pytestmark = pytest.mark.memory


def white_king_on_b1(board):
    worth = 555 * (str(board.find_king(Color.WHITE)) == "b1")
    return worth if board.turn is Color.WHITE else -worth


def test_the_search_follows_it_and_reports_its_score_unchanged():
    bot = BotEngine(evaluate=white_king_on_b1, depth=9)
    bot.new_game()
    found = bot.analyse(Board("7k/p7/8/8/8/8/7P/4K3 w - - 40 60"))
    assert (found.move.to.col, found.score) == (3, 555)
    assert bot.name.endswith(" with white_king_on_b1")


def test_mates_are_still_the_searchs_own():
    board = Board("6k1/5ppp/8/8/8/8/8/R3K3 w")
    assert BotEngine(evaluate=lambda board: -math.inf, depth=3).analyse(board).mate == 1


@pytest.mark.parametrize("variant", Variant.names())
def test_it_gets_sound_boards_that_it_may_keep_or_change(variant):
    kept = []

    def evaluate(board):
        kept.append((board.copy(), board.fen(), board.key()))
        for move in board.legal_moves()[:1]:
            board.push(move)
        return len(kept) % 7

    start = Board(variant=variant)
    assert start.is_legal(BotEngine(evaluate=evaluate, nodes=200).choose_move(start))
    assert len(kept) > 20
    for board, fen, key in kept:
        assert (board.fen(), Board(fen, variant=variant, validate=False).key()) == (fen, key)


@pytest.mark.parametrize(
    ("answer", "score"), [(2.6, 3), (np.float32(-2.6), -3), (np.int64(9), 9), (1e30, 25_000)]
)
def test_any_number_will_do(answer, score):
    assert BotEngine(evaluate=lambda board: answer, depth=1).analyse(Board()).score == -score


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (lambda: None, TypeError, "a number from evaluate, not None"),
        (lambda: "3", TypeError, "a number from evaluate"),
        (lambda: math.nan, ChessError, "NaN for r"),
        (lambda: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_failure_deep_in_the_search_is_raised_and_the_bot_recovers(answer, error, message):
    calls = iter(range(10**6))
    bot = BotEngine(evaluate=lambda board: answer() if next(calls) == 150 else 0, depth=5)
    with pytest.raises(error, match=message):
        bot.choose_move(Board())
    assert bot.analyse(Board()).depth == 5


def test_it_must_be_a_function():
    with pytest.raises(TypeError, match="a function of a Board"):
        BotEngine(evaluate=3)


def test_a_slow_one_is_not_called_past_the_time():
    calls = []
    bot = BotEngine(evaluate=lambda board: calls.append(time.sleep(0.02)) or 0, seconds=0.05)
    assert Board().is_legal(bot.choose_move(Board()))
    assert len(calls) <= 4


def test_a_compiled_one_lets_another_thread_stop_it():
    bot = BotEngine(evaluate=Board.legal_move_count, seconds=30)
    found = []
    thread = threading.Thread(target=lambda: found.append(bot.analyse(Board())))
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
        bot.stop()
    assert found[0].seconds < 10


def test_a_pickled_bot_plays_alike():
    bot = BotEngine(evaluate=white_king_on_b1, level=2, seed=5, nodes=300, table_megabytes=1)
    twin = pickle.loads(pickle.dumps(bot))
    first, second = bot.analyse(Board()), twin.analyse(Board())
    assert (twin.name, second.line, second.nodes) == (bot.name, first.line, first.nodes)
