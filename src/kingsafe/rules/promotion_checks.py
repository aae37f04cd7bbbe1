"""Checks on the fields that say which pieces promote, to what, and when."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError
from kingsafe.rules.color import Color
from kingsafe.rules.field_checks import flag, one_of, refuse, require_defined
from kingsafe.rules.mechanic_checks import option_table
from kingsafe.rules.pieces import PROMOTED, is_letter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kingsafe.rules.variant import Variant

OCCASIONS = ("entering", "within", "leaving")
_USUAL_PIECE_PROMOTION = {"forced": False, "when": OCCASIONS, "captures_only": False}


def _plain_letters(field: str, value: object, variant: Variant, expected: str) -> str:
    if not isinstance(value, str) or not all(map(is_letter, value)):
        raise refuse(field, expected, value)
    letters = "".join(dict.fromkeys(value.upper()))
    for letter in letters:
        require_defined(field, letter, variant.kinds)
    return letters


def pawns(field: str, value: object, variant: Variant) -> str:
    """The letters of the kinds that are pawns."""
    letters = _plain_letters(field, "" if value is None else value, variant, "letters such as 'P'")
    if "K" in letters:
        raise VariantError("pawns cannot hold K, which is the king.")
    return letters


def _lets_pawns_choose(variant: Variant) -> bool:
    letters = pawns("pawns", variant.pawns, variant)
    return bool(letters) and not any(PROMOTED + letter in variant.kinds for letter in letters)


def if_pawns_choose(
    name: str, given: Mapping[str, Any], base: Mapping[str, Any], variant: Variant
) -> object:
    """The base's promotions, unless there are no pawns or they have a promoted form."""
    return given.get(name, base[name] if _lets_pawns_choose(variant) else "")


def promotions(field: str, value: object, variant: Variant) -> str | Mapping[str, str]:
    """Letters for both sides, or a table of them for `white` and `black`."""
    sides = {color.value: not variant.is_royal(color) for color in Color}
    if isinstance(value, Mapping) and set(value) == set(sides):
        return MappingProxyType(
            {side: _promotion_letters(value[side], variant, sides[side]) for side in sides}
        )
    return _promotion_letters("" if value is None else value, variant, all(sides.values()))


def _promotion_letters(value: object, variant: Variant, allows_king: bool) -> str:
    expected = "letters such as 'QRBN', or those for white and black"
    letters = _plain_letters("promotions", value, variant, expected)
    if letters and not _lets_pawns_choose(variant):
        why = "a pawn has a promoted form such as +P" if variant.pawns else "no piece is a pawn"
        raise VariantError(f"promotions must be empty where {why}.")
    for letter in letters:
        if letter in "P" + variant.pawns or (letter == "K" and not allows_king):
            raise VariantError(
                f"promotions cannot hold {letter}: no pawn becomes a pawn or a royal king."
            )
    return letters


def pawn_promotion(field: str, value: object, _: Variant) -> object:
    return one_of(field, value, "forced", "optional")


def piece_promotion(field: str, value: object, variant: Variant) -> object:
    """When a piece takes its promoted form. None stands for the usual rules."""
    if "+K" in variant.kinds and any(map(variant.is_royal, Color)):
        raise VariantError("A royal king cannot promote: leave out +K, or set royal = false.")
    if value is None:
        return None
    options = option_table(field, value, **_USUAL_PIECE_PROMOTION)
    for key in ("forced", "captures_only"):
        flag(f"{field}.{key}", options[key], variant)
    when = options["when"]
    if not (isinstance(when, list | tuple) and when and all(each in OCCASIONS for each in when)):
        raise refuse(f"{field}.when", f"a list of some of {', '.join(OCCASIONS)}", when)
    if not promoted_letters(variant):
        raise VariantError(f"{field} needs a promoted form in pieces, such as +N.")
    options["when"] = tuple(each for each in OCCASIONS if each in when)
    return None if options == _USUAL_PIECE_PROMOTION else MappingProxyType(options)


def piece_promotion_rules(variant: Variant) -> Mapping[str, Any]:
    """Every option of `piece_promotion`."""
    return variant.piece_promotion or _USUAL_PIECE_PROMOTION


def promoted_letters(variant: Variant) -> list[str]:
    """Those such as `+P`."""
    return [letter for letter in variant.kinds if letter.startswith(PROMOTED)]
