"""Positions as NumPy arrays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import cycle
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

from kingsafe.data.columns import RATING
from kingsafe.data.filler import fill_mask, fill_planes, planes_shape
from kingsafe.data.indexing import index_for
from kingsafe.data.numbering import is_alphazero, later_indexes, numbering_of
from kingsafe.data.plane_types import converted, plane_type
from kingsafe.data.shuffling import Rows, shuffled
from kingsafe.data.stacks import stacked_masks
from kingsafe.errors import ChessError, VariantError, whole_number, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.old_pickles import restore_fields
from kingsafe.pgn.record import Record, all_evaluations
from kingsafe.rules.color import Color
from kingsafe.rules.variant import STANDARD, Variant

_SCORES = {"1-0": 1.0, "1/2-1/2": 0.0, "0-1": -1.0, "*": np.nan}


@dataclass(frozen=True, eq=False)
class Batch:
    """A row for the position before each move of some games. What is unknown is NaN."""

    planes: NDArray[Any]
    """The positions, indexed `[position, plane, row, col]`."""
    masks: NDArray[np.bool_] | None
    """Which moves are legal, if they were asked for."""
    moves: NDArray[np.int32]
    """The index of the move that was played; -1 for a null move."""
    results: NDArray[np.float32]
    """1 if White won the game, -1 if Black did, 0 for a draw and NaN for no result."""
    games: NDArray[np.int64]
    """Which of the records the row comes from, counted from 0."""
    ratings: NDArray[np.float32] | None = None
    """White's and Black's ratings, if they were asked for."""
    evals: NDArray[np.float32] | None = None
    """With `evaluations`, the verdict on the row's own position, in pawns from White's side."""
    mates: NDArray[np.float32] | None = None
    """With `evaluations`, the moves to mate from the row's position; negative if Black mates."""
    clocks: NDArray[np.float32] | None = None
    """White's and Black's seconds after their last moves, if they were asked for."""
    skipped: int = 0
    """How many faulty games `skip_faulty` has left out of this batch."""

    def __len__(self) -> int:
        return len(self.moves)

    def __getstate__(self) -> list[object]:
        return [getattr(self, field.name) for field in fields(self)]

    __setstate__ = restore_fields


def legal_mask(
    board: Board | str | Iterable[Board | str] | Any,
    *,
    encoding: str = "basic",
    variant: Variant | str | None = None,
) -> NDArray[np.bool_]:
    """For each move index, whether that move is legal. It takes what `planes` takes."""
    if variant is not None or not isinstance(board, Board):
        return stacked_masks(board, encoding, variant)
    numbering = numbering_of(board.variant, encoding)
    mask = np.empty(numbering.size, np.bool_)
    fill_mask(board, mask, 0, numbering)
    return mask


def batch(
    records: Record | Iterable[Record],
    *,
    masks: bool = False,
    dtype: DTypeLike | None = None,
    encoding: str = "basic",
    ratings: bool = False,
    evaluations: bool = False,
    clocks: bool = False,
    skip_faulty: bool = False,
) -> Batch:
    """One Batch for a game, or for all of `pgn.read(path)`.

    A game with errors is refused or, with `skip_faulty`, left out and counted.
    """
    wanted = _Wanted(masks, plane_type(dtype, encoding), encoding, ratings, evaluations, clocks)
    return _batch(list(_games(records, skip_faulty, encoding)), wanted)


def batches(
    records: Iterable[Record],
    size: SupportsIndex,
    *,
    masks: bool = False,
    dtype: DTypeLike | None = None,
    encoding: str = "basic",
    ratings: bool = False,
    evaluations: bool = False,
    clocks: bool = False,
    skip_faulty: bool = False,
    shuffle: SupportsIndex = 0,
    seed: SupportsIndex | None = None,
) -> Iterator[Batch]:
    """Batches of whole games, each closed as soon as it has `size` rows, in bounded memory.

    With `shuffle`, rows are mixed through a buffer of that many, and each batch but the last has
    exactly `size`. A `seed` makes their order repeat.
    """
    least = whole_number("A batch's size", size, 1)
    wanted = _Wanted(masks, plane_type(dtype, encoding), encoding, ratings, evaluations, clocks)
    held = whole_number("shuffle, the rows in the buffer,", shuffle, 0)
    if seed is not None and not held:
        raise ChessError("A seed orders shuffled rows: give shuffle= too.")
    number = None if seed is None else whole_number("seed", seed, 0)
    whole = _whole_games(records, least, wanted, skip_faulty)
    yield from _mixed(whole, least, held, number) if held else whole


def _mixed(whole: Iterable[Batch], size: int, held: int, seed: int | None) -> Iterator[Batch]:
    """A batch's `skipped` counts the games that were left out since the one before."""
    skipped = 0

    def chunks() -> Iterator[Rows]:
        nonlocal skipped
        for each in whole:
            skipped += each.skipped
            yield {name: rows for name, rows in vars(each).items() if isinstance(rows, np.ndarray)}

    for rows in shuffled(chunks(), size, held, seed):
        yield Batch(masks=rows.pop("masks", None), **rows, skipped=skipped)
        skipped = 0


def _whole_games(
    records: Iterable[Record], least: int, wanted: _Wanted, skip_faulty: bool
) -> Iterator[Batch]:
    held: list[_Game | None] = []
    rows = 0
    for game in _games(records, skip_faulty, wanted.encoding):
        # A full batch waits for a game with moves, or a file's last faults would have no batch.
        if rows >= least and game is not None and game.moves:
            yield _batch(held, wanted)
            held, rows = [], 0
        held.append(game)
        rows += len(game.moves) if game else 0
        if rows >= least and not skip_faulty:
            yield _batch(held, wanted)
            held, rows = [], 0
    if rows or None in held:
        yield _batch(held, wanted)


class _Wanted(NamedTuple):
    masks: bool
    dtype: np.dtype[Any]
    encoding: str
    ratings: bool
    evaluations: bool
    clocks: bool


class _Game(NamedTuple):
    number: int
    record: Record
    board: Board
    moves: list[Move]


def _games(
    records: Record | Iterable[Record], skip_faulty: bool, encoding: str
) -> Iterator[_Game | None]:
    """None stands for a game that is skipped."""
    first: Variant | None = None
    for number, record in enumerate([records] if isinstance(records, Record) else records):
        if not isinstance(record, Record):
            raise wrong_type("Records, such as pgn.read(path) gives", record)
        if record.errors and not skip_faulty:
            raise ChessError(f"A game has errors; see `skip_faulty`. At {record.errors[0]}")
        if record.errors:
            yield None
            continue
        board = record.start()
        first = first or board.variant
        if board.variant is not first and _layout(board.variant) != _layout(first):
            raise ChessError(f"One batch cannot hold both {first.name} and {board.variant.name}.")
        try:
            is_alphazero(encoding, board.variant)
        except VariantError as error:
            raise VariantError(f"Game {number}, at line {record.line}: {error}") from None
        yield _Game(number, record, board, record.moves)


def _layout(variant: Variant) -> tuple[object, ...]:
    return (
        variant.width,
        variant.height,
        list(variant.kinds),
        later_indexes(variant),
        bool(variant._tally_limit),
    )


def _batch(held: list[_Game | None], wanted: _Wanted) -> Batch:
    games = [game for game in held if game is not None]
    variant = games[0].board.variant if games else STANDARD
    numbering = numbering_of(variant, wanted.encoding)
    lengths = [len(game.moves) for game in games]
    shape = sum(lengths), *planes_shape(Board(variant=variant), wanted.encoding)
    array = np.empty(shape, np.float32 if wanted.dtype.kind == "f" else np.uint8)
    masks = np.empty((len(array), numbering.size), np.bool_) if wanted.masks else None
    played: list[tuple[Move, Color]] = []
    clocks: list[tuple[float | None, float | None]] = []
    for _, record, board, moves in games:
        first = board.turn
        for row, move in enumerate(moves, start=len(played)):
            fill_planes(board, array, row, wanted.encoding)
            if masks is not None:
                fill_mask(board, masks, row, numbering)
            board.push(move)
        played += zip(moves, cycle((first, first.opponent)))
        clocks += _clocks_before(record, first) if wanted.clocks else ()
    indexes = {
        (move, mover): index_for(move, mover, variant, wanted.encoding) if move else -1
        for move, mover in set(played)
    }
    ratings = [_ratings(game.record) for game in games if wanted.ratings]
    verdicts = [
        each for game in games if wanted.evaluations for each in all_evaluations(game.record)[:-1]
    ]
    return Batch(
        converted(array, wanted.dtype),
        masks,
        np.array([indexes[each] for each in played], np.int32),
        np.array([_SCORES[game.record.result] for game in games], np.float32).repeat(lengths),
        np.array([game.number for game in games], np.int64).repeat(lengths),
        _floats(ratings).reshape(-1, 2).repeat(lengths, 0) if wanted.ratings else None,
        _floats([each and each.pawns for each in verdicts]) if wanted.evaluations else None,
        _floats([each and each.mate for each in verdicts]) if wanted.evaluations else None,
        _floats(clocks).reshape(-1, 2) if wanted.clocks else None,
        len(held) - len(games),
    )


def _floats(values: list[Any]) -> NDArray[np.float32]:
    return np.array(values, np.float32)  # None becomes NaN


def _ratings(record: Record) -> list[int | None]:
    found = (re.search(RATING, record.tags.get(tag, "")) for tag in ("WhiteElo", "BlackElo"))
    return [int(each["rating"]) if each else None for each in found]


def _clocks_before(record: Record, first: Color) -> Iterator[tuple[float | None, float | None]]:
    known: list[float | None] = [None, None]
    for ply, clock in enumerate(record.clocks, start=int(first is Color.BLACK)):
        yield known[0], known[1]
        known[ply % 2] = clock
