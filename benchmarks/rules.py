"""The operations on one position, against the fastest library for each."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

import chess
import cozy_chess
import fastchess
import nchess
import rust_chess
import spooky_chess

import kingsafe
from benchmarks.games import real_games
from benchmarks.timing import KINGSAFE, Contender, Result, race, shown

POSITIONS = 2000
GAMES = 20
PLIES = 120
ROUNDS = 15

# The calls are compiled into these loops, since a lambda around each would cost more than most do.
LOOP = """
def run(rows, Board=Board, read_san=read_san, CHECK=CHECK):
    for board, move, fen, san in rows:
        {}
    return len(rows)
"""
GAME_LOOP = """
def run(chance):
    played = 0
    for _ in range({games}):
        board = Board(START)
        for _ in range({plies}):
            moves = {}
            if not moves:
                break
            {}(moves[int(chance() * len(moves))])
            played += 1
    return played
"""

BOARDS: dict[str, Callable[[str], Any]] = {
    KINGSAFE: kingsafe.Board,
    "python-chess": chess.Board,
    "cozy-chess-py": cozy_chess.Board.from_fen,
    "rust-chess": rust_chess.Board,
    "spooky-chess": lambda fen: spooky_chess.Game(8, 8, fen, True),
    "fastchess": fastchess.Board,
    "nchess": nchess.Board,
}
MOVES: dict[str, Callable[[Any, str], Any]] = {
    KINGSAFE: lambda board, uci: board.parse_uci(uci),
    "python-chess": lambda board, uci: board.parse_uci(uci),
    "cozy-chess-py": lambda _, uci: cozy_chess.Move.from_str(uci),
    "rust-chess": lambda _, uci: rust_chess.Move(uci),
    "spooky-chess": lambda board, uci: board.move_from_lan(uci),
}

NAMES: dict[str, Any] = dict.fromkeys(["read_san", "CHECK"])  # that bulletchess's statements need

if sys.version_info[:2] == (3, 13):  # these two have no builds for earlier versions
    import bulletchess
    import esca

    BOARDS |= {"bulletchess": bulletchess.Board.from_fen, "esca": esca.Position.from_fen}
    MOVES["bulletchess"] = lambda _, uci: bulletchess.Move.from_uci(uci)
    MOVES["esca"] = lambda board, uci: board.parse_uci(uci)
    NAMES = {"read_san": bulletchess.Move.from_san, "CHECK": bulletchess.CHECK}


@dataclass(frozen=True)
class Sample:
    fen: str
    uci: str
    san: str


def random_lines() -> Iterator[list[chess.Move]]:
    """Games without end, each from its own seed."""
    for seed in count():
        rng, board = random.Random(seed), chess.Board()
        while len(board.move_stack) < PLIES and not board.is_game_over():
            board.push(rng.choice(sorted(board.legal_moves, key=chess.Move.uci)))
        yield board.move_stack


def samples_of(games: Iterable[list[chess.Move]]) -> Iterator[Sample]:
    """Every third position, if every peer spells its move alike."""
    for moves in games:
        board = chess.Board()
        for ply, move in enumerate(moves):
            # rust-chess aborts on a halfmove clock of 8, and cannot read `=`.
            special = move.promotion or board.is_castling(move) or board.is_en_passant(move)
            if ply % 3 == 0 and board.halfmove_clock < 8 and move and not special:
                yield Sample(board.fen(), move.uci(), board.san(move))
            board.push(move)


def samples() -> list[Sample]:
    """Half are from real games, and half from random ones."""
    halves = (islice(samples_of(games), POSITIONS // 2) for games in (real_games(), random_lines()))
    found = list(chain(*halves))
    random.Random(1).shuffle(found)
    return found


def each_position(library: str, statement: str, cases: list[Sample]) -> Contender:
    """Time a statement in a bare loop, on boards of which nothing has been asked yet."""
    scope: dict[str, Any] = {"Board": BOARDS[library], **NAMES}
    exec(LOOP.format(statement), scope)

    def prepare() -> Callable[[], int]:
        make = BOARDS[library]
        read = MOVES.get(library, lambda board, uci: None)
        rows = [
            (make(case.fen), read(make(case.fen), case.uci), case.fen, case.san) for case in cases
        ]
        return lambda: scope["run"](rows)

    return prepare


# Each library's loop plays until it has no move or PLIES is reached, and chooses alike.
RANDOM_GAMES = {
    KINGSAFE: ("board.legal_moves()", "board.push"),
    "python-chess": ("list(board.legal_moves)", "board.push"),
    "cozy-chess-py": ("board.generate_moves()", "board.play_unchecked"),
    "rust-chess": ("list(board.generate_legal_moves())", "board.make_move"),
    "spooky-chess": ("board.legal_moves()", "board.make_move_unchecked"),
    "bulletchess": ("board.legal_moves()", "board.apply"),
}


def random_games(library: str) -> Contender:
    scope: dict[str, Any] = {"Board": BOARDS[library], "START": chess.STARTING_FEN}
    exec(GAME_LOOP.format(*RANDOM_GAMES[library], games=GAMES, plies=PLIES), scope)

    def prepare() -> Callable[[], int]:
        chance = random.Random(2).random
        return lambda: scope["run"](chance)

    return prepare


OPERATIONS: list[tuple[str, float, dict[str, str]]] = [
    (
        "`legal_moves()`",
        6,
        {
            KINGSAFE: "board.legal_moves()",
            "python-chess": "list(board.legal_moves)",
            "cozy-chess-py": "board.generate_moves()",
            "rust-chess": "list(board.generate_legal_moves())",
            "spooky-chess": "board.legal_moves()",
            "bulletchess": "board.legal_moves()",
            "esca": "board.legal_moves()",
        },
    ),
    (
        "`push` and `pop` (the peers' are unchecked)",
        1.6,
        {
            KINGSAFE: "board.push(move); board.pop()",
            "python-chess": "board.push(move); board.pop()",
            "cozy-chess-py": "board.__copy__().play_unchecked(move)",
            "rust-chess": "board.make_move_new(move, False)",
            "spooky-chess": "board.make_move_unchecked(move); board.unmake_move()",
            "bulletchess": "board.apply(move); board.undo()",
            "esca": "board.play(move)",
        },
    ),
    (
        "Read FEN",
        1.2,
        dict.fromkeys(
            [
                KINGSAFE,
                "python-chess",
                "cozy-chess-py",
                "rust-chess",
                "fastchess",
                "nchess",
                "bulletchess",
                "esca",
            ],
            "Board(fen)",
        ),
    ),
    (
        "Write FEN",
        2,
        dict.fromkeys(
            [KINGSAFE, "python-chess", "cozy-chess-py", "fastchess", "nchess", "bulletchess"],
            "board.fen()",
        )
        | {"esca": "board.fen"},
    ),
    (
        "Read SAN",
        3,
        {
            KINGSAFE: "board.parse_san(san)",
            "python-chess": "board.parse_san(san)",
            "rust-chess": "board.get_move_from_san(san)",
            "spooky-chess": "board.move_from_san(san)",
            "bulletchess": "read_san(san, board)",
            "esca": "board.parse_san(san)",
        },
    ),
    (
        "Write SAN",
        3,
        {
            KINGSAFE: "board.san(move)",
            "python-chess": "board.san(move)",
            "spooky-chess": "board.move_to_san(move)",
            "bulletchess": "move.san(board)",
            "esca": "board.san(move)",
        },
    ),
    (
        "`is_check()`",
        0.9,
        dict.fromkeys(
            [KINGSAFE, "python-chess", "rust-chess", "spooky-chess", "fastchess"],
            "board.is_check()",
        )
        | {"nchess": "board.is_check", "bulletchess": "board in CHECK", "esca": "board.in_check"},
    ),
    (
        "`outcome()`",
        1.5,
        {
            KINGSAFE: "board.outcome()",
            "python-chess": "board.outcome()",
            "rust-chess": "board.get_status()",
            "spooky-chess": "board.outcome()",
            "esca": "board.outcome()",
        },
    ),
]


def against_lists(cases: list[Sample]) -> Iterator[str]:
    """The limits: what Python itself takes to do no more than hand over the answer."""

    def on_lists(statement: str) -> Contender:
        scope: dict[str, Any] = {"Board": None, **NAMES}
        exec(LOOP.format(statement), scope)

        def prepare() -> Callable[[], int]:
            lists = [kingsafe.Board(case.fen).legal_moves() for case in cases]
            rows = [(moves, moves.pop(), None, None) for moves in lists]
            for moves, move, *_ in rows:  # which leaves room for one more
                moves.append(move)
            return lambda: scope["run"](rows)

        return prepare

    limits = {
        "copying its list": "board.copy()",
        "`append` and `pop`": "board.append(move); board.pop()",
    }
    for (operation, _, statements), (name, limit) in zip(OPERATIONS, limits.items(), strict=False):
        contenders = {
            KINGSAFE: each_position(KINGSAFE, statements[KINGSAFE], cases),
            name: on_lists(limit),
        }
        ours, least = race(operation, None, contenders, ROUNDS).nanoseconds.values()
        cells = operation, shown(ours), name, shown(least), f"{ours / least:.2f} times as long"
        yield f"| {' | '.join(cells)} | | |"


def contenders_for(statements: dict[str, str], cases: list[Sample]) -> dict[str, Contender]:
    known = statements.keys() & BOARDS.keys()
    return {
        name: each_position(name, code, cases) for name, code in statements.items() if name in known
    }


def run() -> Iterator[Result | str]:
    cases = samples()
    yield from against_lists(cases)
    for operation, target, statements in OPERATIONS:
        yield race(operation, target, contenders_for(statements, cases), ROUNDS)
    players = {name: random_games(name) for name in RANDOM_GAMES if name in BOARDS}
    yield race("Random games, a ply", 4, players, ROUNDS)
