"""The positions from which a match's games start."""

from __future__ import annotations

import heapq
import os
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from kingsafe import epd, pgn
from kingsafe.errors import ChessError, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.play.setup import SetupFactory
from kingsafe.players.limits import is_over
from kingsafe.rules.variant import STANDARD, Variant

_OF_POSITIONS = {".epd", ".fen"}
_RANDOM_PLIES = range(2, 22, 2)
_TRIES = 10  # for a new opening of one length


def random_openings(variant: Variant, rng: random.Random) -> Iterator[Board]:
    """Different ones: a random move by each side, and more moves as those run out.

    In Chess960 each has a random start. A tiny variant may have few, or only its start.
    """
    seen: set[int] = set()
    is_chess960 = variant == Variant.named("chess960")
    for plies in _RANDOM_PLIES:
        failures = 0
        while failures < _TRIES:
            board = (
                SetupFactory.chess960(rng.randrange(960)) if is_chess960 else Board(variant=variant)
            )
            for _ in range(plies):
                if not is_over(board):
                    board.push(rng.choice(sorted(board.legal_moves(), key=Move.uci)))
            failures += 1
            if not is_over(board) and board.key() not in seen:
                seen.add(board.key())
                failures = 0
                yield board
    if not seen:
        yield Board(variant=variant)


def given_openings(
    starts: str | os.PathLike[str] | Iterable[Board | str],
    variant: Variant,
    count: int,
    rng: random.Random | None,
    notation: str | None = None,
) -> list[Board]:
    """The first `count` in a PGN or EPD file or a list; or, with `rng`, as many from anywhere.

    A larger count only adds to them, so a match can go on for longer than was planned.
    """
    if isinstance(starts, str | os.PathLike):
        source, boards = os.fspath(starts), _boards(Path(starts), variant, notation)
    elif isinstance(starts, Iterable):
        source, boards = "starts", (_board(each, variant) for each in starts)
    else:
        raise wrong_type("a file of openings, or a list of Boards or FENs", starts)
    boards = _unfinished(boards, source)
    if rng is None:
        chosen = list(islice(boards, count))
    else:
        chosen = heapq.nsmallest(count, boards, key=lambda _: rng.random())
    if not chosen:
        raise ChessError(f"{source} has no openings.")
    return chosen


def _unfinished(boards: Iterator[Board], source: str) -> Iterator[Board]:
    for number, board in enumerate(boards, start=1):
        if is_over(board):
            raise ChessError(f"{source}: opening {number} is a finished game.")
        yield board if all(board.move_stack) else board.copy(stack=False)


def _board(start: Board | str, variant: Variant) -> Board:
    if isinstance(start, str):
        return Board(start, variant=variant)
    if not isinstance(start, Board):
        raise wrong_type("a Board or a FEN in starts", start)
    if variant is not STANDARD and start.variant != variant:
        raise ChessError(f"A board in starts is in {start.variant.name}, not {variant.name}.")
    return pgn.Record.from_board(start).end()  # which refuses one that could not be saved


def _boards(path: Path, variant: Variant, notation: str | None) -> Iterator[Board]:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if path.suffix.lower() in _OF_POSITIONS:
        yield from epd.starts_in(path, variant)
        return
    if ".pgn" not in suffixes and not _OF_POSITIONS.isdisjoint(suffixes):
        raise ChessError(f"{path}: positions are read only from a plain file. Unpack it first.")
    if ".pgn" not in suffixes and path.suffix.lower() != ".zip":
        raise ChessError(
            f"{path}: the name of a file of openings ends in .pgn, .zip, .epd or .fen."
        )
    for record in pgn.read(path, variant=variant, notation=notation):
        if record.errors:
            raise ChessError(f"{path}:{record.errors[0]}")
        board = record.end()
        if variant is not STANDARD and board.variant != variant:
            raise ChessError(
                f"{path}:{record.line}: The game is in {board.variant.name}, not {variant.name}."
            )
        yield board
