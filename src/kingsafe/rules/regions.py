"""Where each kind of piece may go and how it moves there, and which regions have a name."""

from __future__ import annotations

from collections.abc import Collection

from kingsafe.rules.color import Color
from kingsafe.rules.mechanic_checks import for_side
from kingsafe.rules.pieces import Piece
from kingsafe.rules.placement import FILES, square_name
from kingsafe.rules.variant import Variant


def _own_letter(variant: Variant, kind: type[Piece]) -> str:
    """Nothing for a guest, whatever letter it goes by."""
    return next((letter for letter, own in variant.kinds.items() if own is kind), "")


def region_of(variant: Variant, piece: Piece) -> tuple[str, ...] | None:
    """The squares to which a piece is confined, or None if it is free."""
    region = variant.regions.get(_own_letter(variant, type(piece)))
    return region and region.get(piece.color.value)


def other_moves(variant: Variant, piece: Piece) -> tuple[str, tuple[str, ...]] | None:
    """A piece's second Betza string and the squares on which that holds, if it has one."""
    entry = variant.moves_within.get(_own_letter(variant, type(piece)))
    return entry and (entry["betza"], for_side(entry["squares"], piece.color))


def betza_on(variant: Variant, piece: Piece, square: str) -> str:
    """How a piece moves from a square."""
    other = other_moves(variant, piece)
    return other[0] if other and square in other[1] else piece.betza or ""


def standing_room(variant: Variant, piece: Piece) -> set[str] | None:
    """Where a piece could stand in a game: in its region, or where it starts. None is anywhere."""
    region, letter = region_of(variant, piece), _own_letter(variant, type(piece))
    if letter in [*variant.unused]:
        return set()
    if region is None or letter.startswith("+") or letter in variant.promotions_for(piece.color):
        return None  # a promotion may leave it anywhere
    cells = enumerate(cell for rank in variant._start.ranks for cell in rank)
    shown = variant.letter_of(piece)
    return {*region, *(square_name(*divmod(at, variant.width)) for at, c in cells if c == shown)}


def corners(squares: Collection[str]) -> tuple[str, str] | None:
    """The lowest and the highest of some squares, if they fill a rectangle."""
    rows = {int(name[1:]) - 1 for name in squares}
    cols = {FILES.index(name[0]) for name in squares}
    if not squares or len(squares) != (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1):
        return None
    return square_name(min(rows), min(cols)), square_name(max(rows), max(cols))


def is_palace(variant: Variant, squares: Collection[str]) -> bool:
    """Whether they fill a rectangle that is both narrower and shorter than the board."""
    files, ranks = {name[0] for name in squares}, {name[1:] for name in squares}
    return bool(corners(squares)) and len(files) < variant.width and len(ranks) < variant.height


def is_half(variant: Variant, squares: Collection[str], color: Color) -> bool:
    """Whether they are exactly this side's half of the board, whose far edge is the river."""
    half, odd = divmod(variant.height, 2)
    first = 0 if color is Color.WHITE else half
    own = square_name(first, 0), square_name(first + half - 1, variant.width - 1)
    return not odd and corners(squares) == own


def palaces(variant: Variant) -> list[tuple[str, str]]:
    """The corners of each palace."""
    regions = [squares for region in variant.regions.values() for squares in region.values()]
    found = (corners(squares) for squares in regions if is_palace(variant, squares))
    return [*dict.fromkeys(filter(None, found))]


def has_river(variant: Variant) -> bool:
    """Whether a piece stops at the middle of the board, or moves otherwise beyond it."""
    regions = [*variant.regions.values(), *(it["squares"] for it in variant.moves_within.values())]
    return any(
        is_half(variant, squares, color)
        for region in regions
        for squares in region.values()
        for color in Color
    )


def described(squares: Collection[str]) -> str:
    """`d1 to f3`, or each of the squares."""
    ends = corners(squares)
    return " to ".join(ends) if ends and len(squares) > 2 else ", ".join(squares) or "no square"
