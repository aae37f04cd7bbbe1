import json
import math
import random
import signal
import subprocess
import sys
import threading
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

from kingsafe import (
    Board,
    BotEngine,
    ChessError,
    Clock,
    Color,
    DrawRules,
    IllegalMoveError,
    Piece,
    Variant,
    pgn,
)
from kingsafe.bot.draws import takes_a_draw
from kingsafe.bot.searcher import count_terms
from kingsafe.bot.weights import WEIGHTS_FILE
from kingsafe.tactics.estimates import always_promotes, estimate
from tests.support import (
    GENERAL,
    KIWIPETE,
    FakeTime,
    board_after,
    game_after,
    random_board,
    random_game,
    squares_of,
)

BOTH_GENERATORS = pytest.mark.parametrize(
    "variant", ["chess", GENERAL], ids=["orthodox", "general"]
)


@BOTH_GENERATORS
@pytest.mark.parametrize(
    ("fen", "mate"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", 1),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", 2),  # by zugzwang
        ("k7/8/1K6/8/8/8/8/7R b", -1),
        ("2k5/8/2K5/8/8/8/8/6R1 w - - 99 90", 1),
    ],
)
def test_it_counts_the_moves_to_mate(fen, mate, variant):
    board = Board(fen, variant=variant)
    found = BotEngine(depth=2 * abs(mate) + (mate < 0)).analyse(board)
    assert found.mate == mate
    for move in found.line:
        board.push(move)
    assert board.is_checkmate()


@BOTH_GENERATORS
@pytest.mark.parametrize("piece", "QR")
def test_it_mates_a_bare_king(piece, variant):
    board, bot = Board(f"8/8/8/3k4/8/8/8/{piece}3K3 w", variant=variant), BotEngine(nodes=10_000)
    while not board.is_game_over() and not board.can_claim_fifty():
        board.push(bot.choose_move(board))
    assert board.is_checkmate()


def test_it_knows_the_games_repetitions():
    board = board_after("Kg8 Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1", "7k/8/8/8/8/8/8/KQ6 b")
    found = BotEngine(depth=4).analyse(board)
    assert (board.san(found.move), found.score) == ("Kg8", 0)
    assert BotEngine(depth=4).analyse(Board(board.fen())).score < -500


def test_it_knows_the_fifty_move_rule():
    assert BotEngine(depth=6).analyse(Board("8/8/8/3k4/8/8/8/Q3K3 w - - 98 90")).score == 0


@pytest.mark.parametrize("limit", [{"depth": 7}, {"nodes": 20_000}, {"level": 4, "seed": 1}])
def test_a_fixed_limit_gives_the_same_answer_whatever_came_before(limit):
    used, board = BotEngine(**limit), Board(KIWIPETE)
    for other in (board, Board(), Board(variant="grand")):
        used.analyse(other)
    first, second = used.analyse(board), BotEngine(**limit).analyse(board)
    assert (first.line, first.score, first.nodes) == (second.line, second.score, second.nodes)
    assert first.nodes <= limit.get("nodes", first.nodes)
    assert board == Board(KIWIPETE)


def test_level_one_sometimes_overlooks_a_guard_that_level_six_always_sees():
    def times_it_takes_the_bait(level):
        bots = (BotEngine(level=level, seed=seed, table_megabytes=1) for seed in range(40))
        board = Board("8/1pk5/4p3/3n4/8/3Q4/PP6/K7 w")
        return sum(bot.choose_move(board).uci() == "d3d5" for bot in bots)

    assert times_it_takes_the_bait(6) == 0 < times_it_takes_the_bait(1) < 20


def game_against_random_moves(variant, color, seed):
    """The last board, and the mate that the bot has promised at each of its moves."""
    board, bot = Board(variant=variant), BotEngine(nodes=3000, table_megabytes=1)
    rng, promises = random.Random(seed), []
    while not board.is_game_over() and board.fullmove_number < 80:
        if board.turn is not color:
            board.push(rng.choice(sorted(board.legal_moves(), key=str)))
            continue
        found, ahead = bot.analyse(board), board.copy()
        for move in found.line:
            ahead.push(move)
        promises.append(found.mate)
        board.push(found.move)
    return board, promises


@pytest.mark.parametrize("variant", Variant.names())
@pytest.mark.parametrize("color", Color)
def test_it_beats_random_moves_in_every_variant_as_soon_as_it_says(variant, color):
    board, promises = game_against_random_moves(variant, color, 1)
    if not board.is_game_over():  # where losing wins, about one game in twenty gets stuck
        board, promises = game_against_random_moves(variant, color, 2)
    assert board.outcome().winner is color
    assert 1 not in promises[:-1]
    assert promises[-1] == 1 or board.turn is color  # there the other side may also end the game


@pytest.mark.memory
@pytest.mark.parametrize("variant", ["antichess", "atomic", "capahouse", "gustav3", "racingkings"])
def test_its_move_is_legal_under_each_mechanic(variant):
    board, bot = Board(variant=variant), BotEngine(nodes=500, table_megabytes=1)
    for _ in random_game(board, 1, 40):
        assert board.is_game_over() or board.is_legal(bot.choose_move(board))


@pytest.mark.memory
@pytest.mark.parametrize("variant", ["chess", "shako"])
def test_no_placement_breaks_it(variant):
    rng, bot, searched = random.Random(1), BotEngine(nodes=1500, table_megabytes=1), 0
    for _ in range(150):
        board = Board(variant=variant)
        letters = [
            *rng.sample("PNBRQpnbrq", 4),
            *[None] * rng.choice([0, 5, 40]),
            *rng.choice(["", "", "Kk"]),
        ]
        for pos in rng.sample(squares_of(board), 60):
            if str(board.get(pos)) not in ("K", "k"):
                board.place(pos, rng.choice(letters))
        if board.legal_move_count() and not board.is_game_over():
            searched += 1
            assert board.is_legal(bot.choose_move(board))
    assert searched > 50


class Sniper(Piece):
    """Takes anything but a king on its file, and never moves otherwise."""

    is_jammed = False

    def pseudo_legal_moves(self, board, pos):
        if self.is_jammed and board.get("a3"):
            raise RuntimeError("jammed")
        prey = board.pieces(self.color.opponent)
        return [square for square, piece in prey if square.col == pos.col and piece.symbol != "K"]


@pytest.mark.memory
def test_it_plays_a_piece_written_in_python_and_survives_its_failure(monkeypatch):
    board, bot = Board("3q3k/3p4/8/8/8/8/P7/K7 w"), BotEngine(depth=2)
    board.place("d1", Sniper(Color.WHITE))
    assert bot.choose_move(board).uci() == "d1d8"
    monkeypatch.setattr(Sniper, "is_jammed", True)
    with pytest.raises(RuntimeError, match="jammed"):
        bot.choose_move(board)
    assert bot.choose_move(Board("6k1/5ppp/8/8/8/8/8/R3K3 w")).uci() == "a1a8"


def test_only_a_promotion_that_loses_no_move_is_always_taken():
    shogi = Variant.named("shogi")
    sure = {each for each, kind in shogi.kinds.items() if always_promotes(shogi, kind(Color.BLACK))}
    assert sure == {"P", "B", "R"}


def test_it_does_not_decline_a_promotion_with_no_drawback():
    fen = "l1kn3+Rl/1glg3s1/1p6p/p2s5/3N5/3P2bP1/1PPG1P2P/2K6/4+b1SRL[GSNPPPPPPnppp] b - - 0 44"
    board = Board(fen, variant="shogi")
    assert BotEngine(nodes=6000).choose_move(board).uci() != "g4f3"


@pytest.mark.parametrize(
    "fen",
    [
        "ln1gk2nl/1s1rgs3/1p1p1p1pp/p1p2b3/6p1P/P3RP1P1/1PPP2P2/1BS6/LNKG1GSNL[Pp] b",
        "l1s1kg1nl/5s1b1/p1n2ppp1/2gpp3p/9/1Br5P/PPNPPPPP1/3G2GRL/L1S1K1SN1[Ppp] w",
    ],
)
@pytest.mark.parametrize("depth", [2, 3, 4])
def test_a_shallow_search_does_not_give_up_a_rook_that_can_be_kept(fen, depth):
    assert abs(BotEngine(depth=depth).analyse(Board(fen, variant="shogi")).score) < 400


def test_values_follow_from_movement():
    variant = Variant.named("capablanca")
    values = [estimate(variant, variant.kinds[letter](Color.BLACK))[0] for letter in "PNRACQ"]
    assert values == sorted(values)


def test_the_evaluation_treats_the_sides_alike():
    board = Board(KIWIPETE)
    for _ in random_game(board, 1, 100):
        placement, turn, rights = board.fen().split()[:3]
        mirrored = "/".join(placement.swapcase().split("/")[::-1]) + (" b" if turn == "w" else " w")
        ours, theirs = count_terms(board), count_terms(Board(f"{mirrored} {rights.swapcase()}"))
        if ours and theirs:
            assert not (np.frombuffer(ours[0], np.int8) + np.frombuffer(theirs[0], np.int8)).any()
            checked = True
    assert checked


def test_it_can_be_stopped_from_another_thread():
    bot, depths = BotEngine(depth=100), []

    def stop_soon(analysis):
        depths.append(analysis.depth)
        if len(depths) == 5:
            threading.Timer(0.05, bot.stop).start()

    assert Board().is_legal(bot.analyse(Board(), on_progress=stop_soon).move)
    assert depths[:5] == [1, 2, 3, 4, 5]


def test_ctrl_c_ends_a_search():
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        BotEngine(depth=100).choose_move(Board())


def test_it_moves_at_once_when_its_clock_is_nearly_out():
    time = FakeTime()
    game = game_after(clock=Clock("60", now=time))
    time.advance(59.999)
    assert BotEngine(seconds=1000).analyse(game).nodes < 100_000


def test_a_finished_game_is_an_error_but_a_games_own_rules_count():
    resigned = game_after()
    resigned.resign(Color.WHITE)
    for finished in (board_after("f3 e5 g4 Qh4"), resigned, Board.empty()):
        with pytest.raises(IllegalMoveError, match="over"):
            BotEngine().choose_move(finished)
    assert BotEngine(depth=1).choose_move(
        game_after(fen="k7/8/8/8/8/8/8/K7 w", rules=DrawRules.NONE)
    )


@pytest.mark.parametrize(
    "arguments",
    [
        {"level": 0},
        {"level": 9},
        {"depth": 0},
        {"depth": 1.5},
        {"nodes": -1},
        {"seconds": float("nan")},
        {"table_megabytes": 0},
    ],
)
def test_bad_limits(arguments):
    with pytest.raises(ChessError, match=next(iter(arguments))):
        BotEngine(**arguments)


def game_with_evaluations(seed):
    board, bot = random_board(seed, plies=6), BotEngine(nodes=200, table_megabytes=1, network=False)
    board, leads = Board(board.fen()), [0]
    while not board.is_game_over() and abs(leads[-1]) < 1000 and len(leads) < 200:
        found = bot.analyse(board)
        leads.append(found.score if board.turn is Color.WHITE else -found.score)
        board.push(found.move)
    record = pgn.Record.from_board(board)
    record.tags["Result"] = (
        "1/2-1/2" if abs(leads[-1]) < 1000 else "1-0" if leads[-1] > 0 else "0-1"
    )
    for node, lead in zip(record.root.mainline(), leads[2:], strict=False):
        node.evaluation = pgn.Evaluation(lead / 100)
    return record


@pytest.mark.slow
def test_weights_can_be_fitted_to_its_own_games(tmp_path):
    pgn.write(map(game_with_evaluations, range(25)), tmp_path / "games.pgn")
    script = Path(__file__).parents[2] / "scripts" / "fit_evaluation.py"
    command = [sys.executable, script, "games.pgn", "--output", "weights.json"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    fitted, stored = (
        json.loads(path.read_text()) for path in (tmp_path / "weights.json", WEIGHTS_FILE)
    )
    assert list(fitted) == list(stored)
    pawn, knight, _, rook, queen = fitted["material"]["late"]
    assert pawn < knight < queen > rook
    assert any(fitted["king_placement"]["late"])


def mates_within(board, moves):
    def forces_mate(move):
        board.push(move)
        replies = board.legal_moves() if moves > 1 else []
        is_forced = board.is_checkmate() or (bool(replies) and all(map(still_loses, replies)))
        board.pop()
        return is_forced

    def still_loses(reply):
        board.push(reply)
        is_lost = mates_within(board, moves - 1)
        board.pop()
        return is_lost

    return any(map(forces_mate, board.legal_moves()))


@pytest.mark.parametrize("variant", ["chess", "capablanca", "grasshopper"])
def test_it_finds_the_short_mates_that_brute_force_does(variant):
    bot, boards = (
        BotEngine(depth=8, table_megabytes=1),
        (random_board(seed, 70, variant) for seed in count()),
    )
    for board in islice((each for each in boards if mates_within(each, 2)), 8):
        assert bot.analyse(board).mate == (1 if mates_within(board, 1) else 2), board.fen()


def test_a_limit_never_makes_a_level_stronger():
    assert BotEngine(level=1, depth=10).analyse(Board()).depth == 1
    assert BotEngine(level=7, nodes=10**6).analyse(Board()).nodes == 50_000


def test_a_search_that_is_cut_short_gives_the_score_of_its_move():
    board = Board("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w")
    findings = [BotEngine(nodes=n, table_megabytes=1).analyse(board) for n in range(1, 9000, 150)]
    scores = [found.score for found in findings if found.move.uci() == "g3g6"]
    assert min(scores) > findings[0].score != 0


def test_the_lowest_level_mates_a_bare_king():
    board, bot = Board("8/8/8/3k4/8/8/8/R3K3 w"), BotEngine(level=1, seed=1)
    while not board.is_game_over() and not board.can_claim_fifty():
        board.push(bot.choose_move(board))
    assert board.is_checkmate()


@pytest.mark.parametrize(("moves", "takes"), [("e4", False), ("e4 d5 Qg4 Bxg4", True)])
def test_it_takes_a_draw_only_when_it_stands_worse(moves, takes):
    game = game_after(moves)
    game.offer_draw(game.current.opponent)
    assert takes_a_draw(game) is takes is (game.outcome is not None)


def test_it_cannot_be_asked_from_its_own_progress():
    bot = BotEngine(depth=2)
    with pytest.raises(ChessError, match="on_progress"):
        bot.analyse(Board(), on_progress=lambda _: bot.analyse(Board()))


@pytest.mark.memory
def test_a_board_full_of_queens_is_a_win_for_their_side():
    board = Board("kr6/rr6/PPPQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK b", validate=False)
    assert BotEngine(nodes=1).analyse(board).score < -20_000


def test_limits_given_to_a_call_replace_its_own():
    bot = BotEngine(depth=2, nodes=10)
    assert bot.analyse(Board(), depth=5).depth == 5
    assert bot.analyse(Board(), nodes=3000).nodes == 3000
    assert bot.analyse(Board()).nodes == 10
    with pytest.raises(ChessError, match="seconds"):
        bot.choose_move(Board(), seconds=0)


def test_root_moves():
    bot, board = BotEngine(depth=4), Board("6k1/5ppp/8/8/8/8/8/R3K3 w")
    assert bot.choose_move(board, root_moves=["Kd1"]).uci() == "e1d1"
    assert {str(each.move) for each in bot.lines(board, 3, root_moves=["Ra7", "a1a7", "Ra2"])} == {
        "a1a7",
        "a1a2",
    }
    for bad, error in [
        ([], ChessError),
        (["--"], ChessError),
        (["Ke3"], IllegalMoveError),
        ("Ra7", TypeError),
    ]:
        with pytest.raises(error):
            bot.analyse(board, root_moves=bad)


@BOTH_GENERATORS
def test_lines_find_every_mate_in_one_and_then_the_rest(variant):
    board = Board("6k1/5ppp/8/8/8/8/8/RR2K3 w", variant=variant)
    lines = BotEngine(depth=4).lines(board, 100)
    assert {each.move for each in lines} == set(board.legal_moves())
    assert {str(each.move) for each in lines if each.mate == 1} == {"a1a8", "b1b8"}
    assert [each.score for each in lines] == sorted((each.score for each in lines), reverse=True)


@pytest.mark.parametrize("limit", [{"depth": 6}, {"nodes": 1}, {"nodes": 20_000}])
def test_lines_are_of_one_depth_and_the_same_whatever_came_before(limit):
    def lines(bot):
        return [(each.line, each.score, each.depth) for each in bot.lines(Board(KIWIPETE), 3)]

    used = BotEngine(**limit)
    used.analyse(Board(KIWIPETE), depth=8)
    assert lines(used) == lines(BotEngine(**limit))
    assert [depth for *_, depth in lines(used)] == [used.lines(Board(KIWIPETE), 3)[0].depth] * 3


def test_lines_stop_when_told():
    bot = BotEngine(seconds=math.inf)
    lines = bot.lines(Board(), 2, on_progress=lambda found: found[0].depth == 3 and bot.stop())
    assert [each.depth for each in lines] == [3, 3]


@pytest.mark.parametrize("depth", range(2, 7))
def test_an_attacked_queen_may_retreat(depth):
    board = Board("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq")
    assert abs(BotEngine(depth=depth).analyse(board).score) < 100


def test_a_new_game_with_a_seed_plays_as_a_new_bot_does():
    bot = BotEngine(level=1, seed=99)
    moves = []
    for seed in range(8):
        bot.new_game(seed=seed)
        moves.append(bot.choose_move(Board()))
    assert moves == [BotEngine(level=1, seed=seed).choose_move(Board()) for seed in range(8)]
    assert len(set(moves)) > 1
    assert bot.name == "Kingsafe level 1"
