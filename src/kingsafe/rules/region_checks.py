"""Checks on the fields that tie a piece's moves to parts of the board."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError
from kingsafe.rules.betza import parse_betza
from kingsafe.rules.color import Color
from kingsafe.rules.field_checks import WINGS, by_letter, flag, refuse, require_defined
from kingsafe.rules.mechanic_checks import SIDES, squares
from kingsafe.rules.pieces import is_scripted
from kingsafe.rules.placement import FILES, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kingsafe.rules.variant import Variant

    BySide = Mapping[str, tuple[str, ...]]


def _squares_by_side(field: str, value: object, variant: Variant) -> BySide:
    """A list serves both sides, and a table may leave one out."""
    given = value if isinstance(value, Mapping) else dict.fromkeys(SIDES, value)
    if not given or given.keys() - {*SIDES}:
        raise refuse(field, "a list of squares, or a table of them for white and black", value)
    return MappingProxyType(
        {side: squares(field, given[side], variant) for side in SIDES if side in given}
    )


def _squares_for_both(field: str, value: object, variant: Variant) -> BySide:
    """The same, where a side that is left out has no squares."""
    return MappingProxyType({**dict.fromkeys(SIDES, ()), **_squares_by_side(field, value, variant)})


def regions(field: str, value: object, variant: Variant) -> Mapping[str, BySide]:
    table = {}
    for letter, region in by_letter(field, value).items():
        require_defined(field, letter, variant.kinds)
        table[letter] = _squares_by_side(f"{field}.{letter}", region, variant)
    for color in Color:
        for letter, square in _castling_landings(variant, color):
            if square not in table.get(letter, {}).get(color.value, [square]):
                raise VariantError(
                    f"Castling would take {color}'s {variant.kinds[letter].name} to {square}, "
                    "outside its region. Widen the region, or set castling_king_files to false."
                )
    return MappingProxyType(table)


def _castling_landings(variant: Variant, color: Color) -> list[tuple[str, str]]:
    """The letter of each piece that may castle, with the square on which it would land."""
    king_files, rook_files = variant.castling_king_files, variant.castling_rook_files
    if king_files is None or rook_files is None:
        return []
    row, _ = variant._start.king_square(color)
    landings = []
    for wing, inward in zip(WINGS, (-1, 1), strict=True):
        col = FILES.index(king_files[wing])
        partner = "R" if variant.chess960 else variant._start.partner(color, rook_files[wing])
        if partner and 0 <= col + inward < variant.width:
            landings += [("K", square_name(row, col)), (partner, square_name(row, col + inward))]
    return landings


def moves_within(field: str, value: object, variant: Variant) -> Mapping[str, Mapping[str, Any]]:
    table = {}
    for letter, entry in by_letter(field, value).items():
        require_defined(field, letter, variant.kinds)
        name = f"{field}.{letter}"
        if not isinstance(entry, Mapping) or set(entry) != {"betza", "squares"}:
            raise refuse(name, "a table with betza and squares", entry)
        if is_scripted(variant.kinds[letter]):
            raise VariantError(f"{name} cannot change a piece that is written in Python.")
        if not isinstance(entry["betza"], str):
            raise refuse(f"{name}.betza", "a Betza string", entry["betza"])
        try:
            parse_betza(entry["betza"])
        except VariantError as error:
            raise VariantError(f"{name}: {error}") from None
        where = _squares_for_both(f"{name}.squares", entry["squares"], variant)
        table[letter] = MappingProxyType({"betza": entry["betza"], "squares": where})
    return MappingProxyType(table)


def double_step_zone(field: str, value: object, variant: Variant) -> BySide:
    if variant.double_step_rank not in (2, None):
        raise VariantError(
            "Give double_step_zone or double_step_rank, not both. "
            "To drop the base's double_step_rank, set it to false."
        )
    return _squares_for_both(field, value, variant)


def facing_kings(field: str, value: object, variant: Variant) -> bool:
    if value is False and not all(map(variant.is_royal, Color)):
        raise VariantError("facing_kings = false needs a royal king on each side.")
    if value is False and variant.blast:
        raise VariantError("facing_kings = false cannot be combined with blast.")
    return flag(field, value, variant)
