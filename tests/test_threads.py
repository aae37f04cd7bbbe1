"""What threads may share. These bite hardest on a free-threaded Python: `make free-threaded`."""

import io
import pickle
import random
import subprocess
import sys
import sysconfig
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

import kingsafe
from kingsafe import Board, ChessError, Move, Variant, data, pgn, polyglot
from tests.support import KIWIPETE, all_at_once, board_after, random_board, random_game, ucis

THREADS = 4
free_threaded_only = pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL"
)


def on_each_thread(work):
    return all_at_once(*(partial(work, seed) for seed in range(THREADS)))


@pytest.fixture(autouse=True)
def frequent_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@free_threaded_only
def test_no_compiled_module_brings_back_the_gil():
    sources = Path(kingsafe.__file__).parent.glob("*/*.pyx")
    imports = ", ".join(f"kingsafe.{path.parent.name}.{path.stem}" for path in sources)
    code = f"import sys, {imports}; sys.exit(sys._is_gil_enabled())"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_boards_of_a_new_variant_share_their_moves():
    variant = Variant("threads", base="capahouse")

    def play(_):
        board = Board(variant=variant)
        return [(move, move.uci()) for move in random_game(board, 1, 150)]

    first, *others = on_each_thread(play)
    assert others == [first] * (THREADS - 1)


def test_copies_share_a_history_and_never_write_over_it():
    source = random_board(3, 40)
    fen, moves = source.fen(), source.move_stack

    def branch(seed):
        for turn in range(1500):
            board = source.copy().copy()
            for _ in range((seed + turn) % 4):
                board.pop()
            board.push(board.legal_moves()[seed % 2 - 1])
            assert board.move_stack[:36] == moves[:36]

    on_each_thread(branch)
    assert (source.fen(), source.move_stack, source.root()) == (fen, moves, Board())


@free_threaded_only
@pytest.mark.parametrize("variant", ["chess", "capablanca", "atomic"])
def test_one_board_shared_by_mistake_holds_a_legal_game(variant):
    board = Board(variant=variant)

    def meddle(seed):
        rng = random.Random(seed)
        acts = [
            *[lambda: board.push(rng.choice(board.legal_moves() or [Move.null()]))] * 4,
            lambda: [board.san(move) for move in board.legal_moves()[:3]],
            lambda: pickle.loads(pickle.dumps(board)),
            lambda: (board.fen(), board.key(), board.outcome(), board.turn, board.copy()),
            lambda: (data.planes(board), polyglot.key(board)),
            board.pop,
            board.pop,
        ]
        for turn in range(2000):
            with suppress(ChessError):
                rng.choice(acts)() if turn % 200 else board.reset()

    on_each_thread(meddle)
    replayed = Board(variant=variant)
    for move in board.move_stack:
        replayed.push(move)
    assert (replayed, replayed.key(), ucis(replayed)) == (board, board.key(), ucis(board))


@pytest.mark.parametrize("variant", ["chess", "nightrider"])
def test_readers_of_one_board_do_not_disturb_each_other(variant):
    board = Board(KIWIPETE, variant=variant)

    def read(_):
        return {tuple(map(board.san, board.legal_moves())) for _ in range(300)}

    assert on_each_thread(read) == [read(0)] * THREADS


def test_no_move_is_popped_twice_or_lost():
    board = board_after("Nf3 Nf6 Ng1 Ng8 " * 5000)

    def pop_all(_):
        count = 0
        with suppress(ChessError):
            while board.pop():
                count += 1
        return count

    assert (sum(on_each_thread(pop_all)), board) == (20_000, Board())


def test_tables_made_at_once_have_their_own_clocks(tmp_path):
    def clocks(seed):
        seconds = range(seed * 1000, seed * 1000 + 1500)
        times = (f"{each // 3600}:{each // 60 % 60:02}:{each % 60:02}" for each in seconds)
        text = "".join(f'[Event "?"]\n\n1. e4 {{[%clk {each}]}} *\n\n' for each in times)
        (tmp_path / f"{seed}.pgn").write_text(text)
        (part,) = data.split(tmp_path / f"{seed}.pgn", 16_000_000)
        table = data.read_part(part, columns=["clocks"])
        return table["clocks"].to_pylist() == [[each] for each in seconds]

    assert on_each_thread(clocks) == [True] * THREADS


@free_threaded_only
def test_one_open_file_shared_by_mistake_does_not_crash():
    file = io.StringIO('[Event "?"]\n\n1. e4 e5 *\n\n' * 20_000)
    records = [pgn.read(file) for _ in range(THREADS)]

    def read(seed):
        return {len(record.moves) for record in records[seed]}

    assert set().union(*on_each_thread(read)) <= {0, 2}
