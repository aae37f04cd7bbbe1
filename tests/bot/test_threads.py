import math
import threading

import pytest

from kingsafe import Board, BotEngine, ChessError
from kingsafe.bot.searcher import Searcher
from tests.support import KIWIPETE
from tests.uci.support import Talk

pytestmark = pytest.mark.memory


def helpers():
    return [each for each in threading.enumerate() if each.name == "kingsafe-search"]


@pytest.mark.parametrize("variant", ["chess", "crazyhouse", "xiangqi"])
def test_threads_share_the_nodes_and_give_a_legal_line(variant):
    board, running = Board(variant=variant), []
    bot = BotEngine(threads=4, nodes=40_000, table_megabytes=1)
    found = bot.analyse(board, on_progress=lambda _: running.append(len(helpers())))
    assert 10_000 <= found.nodes <= 40_000
    assert (max(running), helpers()) == (3, [])
    for move in found.line:
        board.push(move)


def test_a_few_nodes_are_not_shared_out():
    alone, many = (BotEngine(threads=each, nodes=3000).analyse(Board()) for each in (1, 8))
    assert (alone.line, alone.nodes) == (many.line, many.nodes)


def test_what_a_helper_has_searched_spares_the_leader():
    def leaders_nodes(is_helped):
        leader, helper = Searcher(4), Searcher(0)
        leader.begin(Board(KIWIPETE), None, None, False)
        leader.limit(10**9, math.inf)
        helper.follow(leader)
        for searcher in (helper, leader) if is_helped else (leader,):
            for depth in range(1, 8):
                searcher.search(depth)
        return leader.nodes

    BotEngine()  # which loads the weights
    assert leaders_nodes(True) < leaders_nodes(False) / 2


def test_threads_keep_to_the_root_moves_and_find_several_lines():
    board, bot = Board("6k1/5ppp/8/8/8/8/8/R3K3 w"), BotEngine(threads=3, depth=7)
    assert [found.mate for found in bot.lines(board, 2)] == [1, None]
    assert board.san(bot.choose_move(board, root_moves=["Ra7", "Ra6"])) in ("Ra7", "Ra6")


def test_no_thread_searches_on_after_an_error():
    with pytest.raises(ZeroDivisionError) as caught:
        BotEngine(threads=3, seconds=math.inf).analyse(
            Board(), on_progress=lambda _: 1 / (not helpers())
        )
    assert caught.traceback
    assert not helpers()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threads": 0}, "threads is a whole number from 1 to 512"),
        ({"threads": 2, "level": 3}, "A level runs on one thread"),
        ({"threads": 2, "evaluate": len}, "evaluate runs on one thread"),
    ],
)
def test_threads_that_could_not_be_used_are_refused(options, message):
    with pytest.raises(ChessError, match=message):
        BotEngine(**options)


def test_uci_stops_every_thread_even_if_stop_comes_at_once():
    talk = Talk("setoption name Threads value 4")
    for _ in range(10):
        talk.tell("go infinite", "stop")
        assert talk.said[-1].startswith("bestmove")
        assert not helpers()
    talk.tell("setoption name Level value 2")
    assert "uses only one thread" in talk.said[-1]
