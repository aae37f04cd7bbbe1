"""The planes or the masks of many positions, stacked in one array."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from kingsafe.data.fen_columns import batch_of, batch_starts, column_of, is_column
from kingsafe.data.filler import Fens, fill_mask, fill_planes, planes_shape
from kingsafe.data.numbering import numbering_of
from kingsafe.data.plane_types import converted, plane_type
from kingsafe.errors import ChessError, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.rules.variant import Variant, as_variant


def stacked_planes(
    given: object, dtype: DTypeLike | None, encoding: str, variant: Variant | str | None
) -> NDArray[Any]:
    positions, wanted = _Positions(given, variant), plane_type(dtype, encoding)
    array = positions.filled(
        planes_shape(positions.start, encoding),
        np.float32 if wanted.kind == "f" else np.uint8,
        lambda fens, array: fens.planes(array, encoding),
        lambda board, array, row: fill_planes(board, array, row, encoding),
    )
    return converted(array, wanted)


def stacked_masks(given: object, encoding: str, variant: Variant | str | None) -> NDArray[np.bool_]:
    positions = _Positions(given, variant)
    numbering = numbering_of(positions.start.variant, encoding)
    return positions.filled(
        (numbering.size,),
        np.bool_,
        lambda fens, array: fens.masks(array, numbering),
        lambda board, array, row: fill_mask(board, array, row, numbering),
    )


def variant_of(rows: Iterable[object], variant: Variant | str | None) -> Variant:
    """By default that of the first Board, or chess."""
    if variant is None:
        variant = next((each.variant for each in rows if isinstance(each, Board)), "chess")
    return as_variant(variant)


def board_in(row: int, given: object, variant: Variant) -> Board:
    """A row's Board, or one for its FEN."""
    if not isinstance(given, Board | str):
        raise wrong_type(f"a Board or a FEN in row {row}", given)
    try:
        board = Board(given, variant=variant) if isinstance(given, str) else given
    except ChessError as error:
        refuse_row(row, error)
    own = board.variant
    if own is not variant and (own != variant or list(own.kinds) != list(variant.kinds)):
        raise ChessError(f"Row {row} plays {own.name}, not {variant.name}.")
    return board


def refuse_row(row: int, error: ChessError) -> NoReturn:
    raise type(error)(f"Row {row}: {error}") from None


class _Positions:
    """A Board or a FEN, or many. Without a Board among them, they are read in compiled code."""

    def __init__(self, given: Any, variant: Variant | str | None) -> None:
        self._is_one = isinstance(given, Board | str)
        is_list = isinstance(given, Iterable) and not isinstance(given, bytes | Mapping)
        if not (self._is_one or is_list or is_column(given)):
            raise wrong_type("a Board or a FEN, or a list or a column of them", given)
        rows = [given] if self._is_one else [] if is_column(given) else list(given)
        has_boards = any(issubclass(kind, Board) for kind in set(map(type, rows)))
        self._boards = rows if has_boards else []
        self._fens = column_of([] if has_boards else given if is_column(given) else rows)
        self.start = Board(variant=variant_of(self._boards, variant))

    def filled(
        self,
        shape: tuple[int, ...],
        dtype: DTypeLike,
        of_fens: Callable[[Fens, NDArray[Any]], None],
        of_board: Callable[[Board, NDArray[Any], int], None],
    ) -> NDArray[Any]:
        array = np.empty((len(self._boards) + len(self._fens), *shape), dtype)
        for row, each in enumerate(self._boards):
            of_board(board_in(row, each, self.start.variant), array, row)
        for first in batch_starts(self._fens):
            of_fens(batch_of(self._fens, first, self.start, refuse_row), array[first:])
        return array[0] if self._is_one else array
