from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from kingsafe.kernel.core import Board, Move

__all__ = ["fill_mask", "fill_planes", "planes_shape"]

def planes_shape(board: Board) -> tuple[int, int, int]: ...
def fill_planes(board: Board, array: NDArray[Any], row: int) -> None: ...
def fill_mask(
    board: Board, array: NDArray[Any], row: int, promotions: Mapping[Move, int]
) -> None: ...
