import itertools
import random
import signal
import threading
from pathlib import Path

import pytest

from kingsafe import Board, ChessError, Color, Move, Piece, SetupFactory, Variant
from tests.support import GENERAL, GENERAL_960, KIWIPETE, random_game, squares_of, ucis

WELL_KNOWN = [
    (None, 5, 4_865_609),
    (KIWIPETE, 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218),
]
VARIANT_PERFTS = [
    line.split(" | ")
    for line in Path(__file__).with_name("variant_perfts.txt").read_text().splitlines()[1:]
]


@pytest.mark.parametrize("variant", ["chess", GENERAL], ids=["orthodox", "general"])
@pytest.mark.parametrize(("fen", "depth", "nodes"), WELL_KNOWN)
def test_well_known_positions(fen, depth, nodes, variant):
    assert Board(fen, variant=variant).perft(depth) == nodes


@pytest.mark.memory
@pytest.mark.parametrize(("variant", "depth", "nodes", "fen"), VARIANT_PERFTS)
def test_published_counts_of_variants(variant, depth, nodes, fen):
    assert Board(fen, variant=variant).perft(int(depth)) == int(nodes)


@pytest.mark.parametrize(
    ("suite", "variant", "budget"),
    [
        ("tricky", "chess960", 20_000_000),
        ("random", "chess", 200_000),
        ("chess960", "chess960", 1_000_000),
        ("tricky", GENERAL_960, 1_000_000),
        ("random", GENERAL, 20_000),
        ("chess960", GENERAL_960, 50_000),
    ],
)
@pytest.mark.slow
def test_suites(corpus, suite, variant, budget):
    checked = 0
    for line in (corpus / "perft" / f"{suite}.perft").read_text().splitlines():
        word, _, rest = line.partition(" ")
        if word == "epd":
            board = Board(rest, variant=variant)
        elif word == "perft":
            depth, nodes = map(int, rest.split())
            if nodes <= budget:
                assert board.perft(depth) == nodes, board.fen()
                checked += 1
    assert checked > 50


def replies(board):
    total = 0
    for move in board.legal_moves():
        board.push(move)
        total += len(board.legal_moves())
        board.pop()
    return total


@pytest.mark.memory
@pytest.mark.parametrize("seed", range(4))
def test_replies_that_are_counted_without_making_the_move_are_all_there(seed):
    rng = random.Random(seed)
    for game in range(12):
        board = SetupFactory.chess960(rng.randrange(960)) if game % 2 else Board()
        # With fewer pieces there are more castlings, pins and open lines.
        for square in rng.sample(list(board.squares()), game * 2):
            if str(board.get(square)) not in "KkRr":
                board.remove(square)
        for _ in random_game(board, seed, 100):
            assert board.perft(2) == replies(board), board.fen()


@pytest.mark.memory
def moves_one_by_one(board):
    """`is_legal` tests a move by itself, without the generator."""
    squares = squares_of(board)
    tried = (Move(frm, to) for frm in board.positions_of(board.turn) for to in squares)
    return sorted(move.uci() for move in tried if board.is_legal(move))


@pytest.mark.memory
@pytest.mark.parametrize(
    "variant",
    [
        "horde",
        Board(variant="horde").mirror().variant,
        "extinction",
        Variant("kingless", royal=False),
        Variant(
            "first rank",
            start="1p2kp1p/8/P1P1P1P1/8/8/p1p1p1p1/8/1P2KP1P w",
            double_step_rank=[1, 2],
        ),
    ],
)
def test_the_same_holds_in_variants(variant):
    for seed in range(3):
        board = Board(variant=variant)
        for _ in random_game(board, seed, 150):
            assert board.perft(2) == replies(board), board.fen()


@pytest.mark.memory
def test_moves_that_give_no_check_are_listed_as_each_is_judged():
    for seed in range(4):
        board = Board(variant="racingkings")
        for _ in random_game(board, seed, 60):
            assert ucis(board) == moves_one_by_one(board), board.fen()
            assert board.legal_move_count() == len(board.legal_moves())


@pytest.mark.parametrize(("threads", "megabytes"), [(1, 1), (3, 0), (3, 1)])
@pytest.mark.parametrize(
    ("fen", "variant", "depth"),
    [
        (KIWIPETE, "chess", 4),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", "threecheck", 6),
        ("4k3/1P6/8/8/8/8/6p1/4K3[n] w", "crazyhouse", 5),
        (KIWIPETE, "chess", 0),
    ],
)
def test_threads_and_a_hash_table_change_no_count(fen, variant, depth, threads, megabytes):
    board = Board(fen, variant=variant)
    assert board.perft(depth, threads=threads, hash_megabytes=megabytes) == board.perft(depth)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_count_that_would_overflow_is_refused(threads):
    kings = Board("4k3/8/8/8/8/8/8/4K3 w")
    with pytest.raises(ChessError, match="too many paths"):
        kings.perft(27, threads=threads, hash_megabytes=16)


@pytest.mark.parametrize("blast", [False, True])
def test_a_pawn_may_step_where_it_may_not_take_en_passant(blast):
    variant = Variant("sergeants", pieces={"P": "fWfFifmnD"}, blast=blast)
    board = Board("8/2p5/8/K2P3r/8/8/8/7k b", variant=variant)
    assert board.perft(5, hash_megabytes=1) == board.perft(5)
    board.push_uci("c7c5")
    assert board.legal_moves() == Board(board.fen(), variant=variant).legal_moves()
    board.push_uci("d5c6")
    assert board.board_fen() == "8/8/2P5/K1p4r/8/8/8/7k"


def test_the_hash_table_knows_that_a_python_piece_may_read_the_clock():
    class Tired(Piece):
        def pseudo_legal_moves(self, board, pos):
            free = [square for square in ("c4", "c3", "d3") if board.get(square) is None]
            return free if board.halfmove_clock < 2 else []

    board = Board("7k/7p/8/8/8/8/7P/7K w")
    board.place("c3", Tired(Color.WHITE))
    assert board.perft(6, hash_megabytes=1) == board.perft(6)


def test_an_error_on_one_thread_stops_the_others():
    calls = itertools.count()

    class Failing(Piece):
        def pseudo_legal_moves(self, board, pos):
            if next(calls) == 500:
                raise KeyError
            return []

    board = Board()
    board.place("a4", Failing(Color.WHITE))
    with pytest.raises(KeyError):
        board.perft(5, threads=2)
    assert next(calls) < 20_000


@pytest.mark.parametrize("options", [{"threads": 0}, {"threads": True}, {"hash_megabytes": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(ChessError, match=next(iter(options))):
        Board().perft(1, **options)


def test_depth_zero_counts_the_position_itself():
    assert Board().perft(0) == 1


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_count_and_leaves_the_board_alone(threads):
    board = Board()
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        board.perft(12, threads=threads)
    assert board == Board()
