"""What several test files need."""

import os
import random
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from kingsafe import Board, Color, Game, Move, Player, Position, Variant
from tests.forking import CAN_FORK, PIPE_BYTES, run_forked

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ANN, BOB = Player("Ann", Color.WHITE), Player("Bob", Color.BLACK)

# Redeclaring a piece, even as itself, sends a game through the general generator.
GENERAL = Variant("general", pieces={"N": "fNbNsN"})
GENERAL_960 = Variant("general960", base="chess960", pieces={"N": "fNbNsN"})
CANNONS = Variant("cannons", pieces={"C": "mRcpR"})

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals or files")


def more_in_soak(name, usual, thorough):
    """Give a test one value in every run, and in a soak another that takes longer."""
    return pytest.mark.parametrize(name, [usual, pytest.param(thorough, marks=pytest.mark.soak)])


def board_after(moves, fen=None, variant="chess"):
    board = Board(fen, variant=variant)
    for san in moves.split():
        board.push_san(san)
    return board


def game_after(moves="", fen=None, **options):
    game = Game(ANN, BOB, board=Board(fen), **options)
    for san in moves.split():
        game.play(san)
    return game


def ucis(board):
    return sorted(map(Move.uci, board.legal_moves()))


def names(squares):
    return sorted(map(str, squares))


def squares_of(board):
    return [Position(row, col) for row in range(board.height) for col in range(board.width)]


def random_game(board, seed, plies):
    """Yield each move of a seeded random game, just before it is made on `board`."""
    rng = random.Random(seed)
    for _ in range(plies):
        moves = sorted(board.legal_moves(), key=Move.uci)
        if not moves:
            return
        move = rng.choice(moves)
        yield move
        board.push(move)


def random_board(seed, plies, variant="chess"):
    board = Board(variant=variant)
    for _ in random_game(board, seed, plies):
        pass
    return board


class FakeTime:
    """A time source that moves only when told to."""

    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds

    def advance(self, seconds):
        self.seconds += seconds


def kingsafe(*arguments, stdin="", **options):
    """Run the command line in a process of its own."""
    words = [*map(str, arguments)]
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    if CAN_FORK and len(data) <= PIPE_BYTES and set(options) <= {"cwd"}:
        done = run_forked(words, data, seconds=120, **options)  # which saves half a second
    else:
        command = [sys.executable, "-m", "kingsafe", *words]
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=120, check=False, **options
        )
    done.stdout, done.stderr = (
        output.decode().replace(os.linesep, "\n") for output in (done.stdout, done.stderr)
    )
    return done


def refusal(done):
    """The one line with which a command has refused its input."""
    assert done.returncode == 2
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1
    return done.stderr


def eventually(look, seconds=30):
    """Wait for something to become true, and return it."""
    start = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - start
        assert waited < seconds, "it never happened"
        time.sleep(0.005 + min(waited / 5, 0.1))  # looking may cost a request
    return found


def all_at_once(*calls):
    """The results of some calls, each made on its own thread at the same moment."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
