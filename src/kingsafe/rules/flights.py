"""Where a piece's rays go from a square, whatever stands on the way."""

from __future__ import annotations

from functools import lru_cache

from kingsafe.rules.betza import parse_betza
from kingsafe.rules.color import Color
from kingsafe.rules.regions import betza_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from kingsafe.kernel.core import Position
    from kingsafe.rules.betza import Ray
    from kingsafe.rules.pieces import Piece
    from kingsafe.rules.variant import Variant


def flights(variant: Variant, piece: Piece, frm: Position) -> Mapping[Ray, list[Position]]:
    """The squares along each ray that it may use there, nearest first. Some are off the board."""
    sign = 1 if piece.color is Color.WHITE else -1
    steps_twice = variant._steps_twice_from(piece.color, frm.row, frm.col)
    return _flights(betza_on(variant, piece, str(frm)), frm, sign, steps_twice)


@lru_cache(maxsize=64)  # a refused SAN asks about each piece that it could mean
def _flights(
    betza: str, frm: Position, sign: int, steps_twice: bool
) -> Mapping[Ray, list[Position]]:
    return {
        ray: [frm.offset(ray.rows * sign * n, ray.cols * sign * n) for n in range(1, ray.limit + 1)]
        for ray in parse_betza(betza)
        if not ray.initial or steps_twice
    }
