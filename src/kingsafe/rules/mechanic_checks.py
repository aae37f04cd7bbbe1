"""Checks on the fields that change how a game is played or won, alone and together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError, quoted
from kingsafe.rules.color import Color
from kingsafe.rules.field_checks import by_letter, flag, refuse, require_defined, whole_number
from kingsafe.rules.pieces import PROMOTED, Piece, is_scripted, split_letters
from kingsafe.rules.placement import FILES, square_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kingsafe.rules.variant import Variant

ALL_PIECES = "*"
MAX_CHECKS = 99
_USUAL_DROPS: dict[str, Any] = {
    "keep_promoted": False,
    "first_rank": False,
    "promotion_zone": False,
    "captures": True,
    "region": None,
    "per_file": {},
    "checks": True,
    "no_mate": "",
    "resets_clock": False,
}
SIDES = [color.value for color in Color]


def for_side(value: Any, color: Color) -> Any:
    """One side's share of a value that may be a table for `white` and `black`."""
    return value[color.value] if isinstance(value, Mapping) else value


def each_side(field: str, value: object, check: Callable[[object], object]) -> object:
    if not isinstance(value, Mapping):
        return check(value)
    if set(value) != set(SIDES):
        raise refuse(field, "one value, or a table with white and black", value)
    return MappingProxyType({side: check(value[side]) for side in SIDES})


def option_table(field: str, value: object, **defaults: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise refuse(field, f"a table with {', '.join(defaults)}", value)
    for key in value.keys() - defaults.keys():
        raise VariantError(f"{field} has no {quoted(key)}: it has {', '.join(defaults)}.")
    return defaults | dict(value)


def piece_letters(field: str, value: object, variant: Variant) -> str:
    if value == ALL_PIECES:
        return ALL_PIECES
    if not isinstance(value, str) or not value:
        raise refuse(field, f"letters such as 'K', or '{ALL_PIECES}' for every piece", value)
    for letter in split_letters(value.upper()):
        require_defined(field, letter, variant.kinds)
    return value.upper()


def squares(field: str, value: object, variant: Variant) -> tuple[str, ...]:
    """Names of squares, in order. `*8` is a whole rank, `a*` a file and `d1:f3` a rectangle."""
    if not isinstance(value, list | tuple):
        raise refuse(field, "a list of squares, such as ['d4', 'e4'] or ['*8']", value)
    names = {
        square_name(row, col): (f"*{row + 1}", f"{FILES[col]}*")
        for row in range(variant.height)
        for col in range(variant.width)
    }
    chosen = set()
    for each in value:
        word = "" if isinstance(each, int | list | dict) else str(each).lower()  # `str` may fail
        found = {name for name, lines in names.items() if word == name or word in lines}
        first, _, last = word.partition(":")
        if first in names and last in names:
            found = _rectangle(first, last)
        if not found:
            raise VariantError(f"{field} has {quoted(each)}, which is not on the board.")
        chosen |= found
    return tuple(name for name in names if name in chosen)


def _rectangle(*corners: str) -> set[str]:
    bottom, top = sorted(int(name[1:]) - 1 for name in corners)
    left, right = sorted(FILES.index(name[0]) for name in corners)
    return {
        square_name(row, col) for row in range(bottom, top + 1) for col in range(left, right + 1)
    }


def side_regions(field: str, value: object, variant: Variant) -> object:
    region = each_side(field, value, lambda each: squares(field, each, variant))
    if not any(set(for_side(region, color)) - set(variant.walls) for color in Color):
        raise VariantError(f"{field} needs a square that is not a wall.")
    return region


def walls(field: str, value: object, variant: Variant) -> tuple[str, ...]:
    """Those that the field lists, and those that the start shows."""
    listed = squares(field, value, variant)
    for name in set(listed) & set(variant._start.occupied):
        raise VariantError(f"The start position has a piece on {name}, which is a wall.")
    return squares(field, [*listed, *variant._start.walls], variant)


def promotion_zone(field: str, value: object, variant: Variant) -> object:
    if variant.promotion_ranks != 1:
        raise VariantError(
            "Give promotion_zone or promotion_ranks, not both. "
            "To drop the base's promotion_ranks, set it to 1."
        )
    return side_regions(field, value, variant)


def drops(field: str, value: object, variant: Variant) -> object:
    if isinstance(value, bool):
        return value
    options = option_table(field, value, **_USUAL_DROPS)
    for key, usual in _USUAL_DROPS.items():
        if isinstance(usual, bool):
            flag(key, options[key], variant)
    if options["keep_promoted"] and any(letter.startswith(PROMOTED) for letter in variant.kinds):
        raise VariantError("keep_promoted cannot be combined with promoted pieces such as +P.")
    if options["region"] is not None:
        options["region"] = side_regions("drops.region", options["region"], variant)
    if options["no_mate"] != "":
        options["no_mate"] = piece_letters("drops.no_mate", options["no_mate"], variant)
    options["per_file"] = MappingProxyType(by_letter("drops.per_file", options["per_file"]))
    for letter, most in options["per_file"].items():
        require_defined("drops.per_file", letter, variant.kinds)
        if type(most) is not int or not 0 <= most <= variant.height:
            expected = f"a whole number from 0 to {variant.height}"
            raise refuse(f"drops.per_file.{letter}", expected, most)
    if PROMOTED in "".join([options["no_mate"], *options["per_file"]]):
        raise VariantError("drops cannot limit a piece such as +P, which is never in a pocket.")
    # Stored variants spell out these two options alone, and must stay equal to themselves.
    always = ("keep_promoted", "first_rank")
    return MappingProxyType(
        {key: each for key, each in options.items() if key in always or each != _USUAL_DROPS[key]}
    )


def drop_rules(variant: Variant) -> dict[str, Any]:
    """Every option of `drops`."""
    return _USUAL_DROPS | ({} if isinstance(variant.drops, bool) else dict(variant.drops))


def check_limit(field: str, value: object, variant: Variant) -> int:
    if not any(map(variant.is_royal, Color)) or not variant.checks:
        raise VariantError("check_limit needs a royal king, and checks that are legal.")
    limit = whole_number(field, value, MAX_CHECKS)
    require_playable_with(variant, variant.kinds.values())
    return limit


def require_playable_with(variant: Variant, kinds: Iterable[type[Piece]]) -> None:
    """Refuse pieces, the variant's own or a board's guests, that its mechanics cannot work with."""
    if variant.check_limit and any(map(is_scripted, kinds)):
        raise VariantError("check_limit cannot be combined with pieces written in Python.")


def royal(field: str, value: object, _: Variant) -> object:
    def one_side(each: object) -> object:
        if each is not False and each != "K":
            raise refuse(field, "'K' or false (for another royal piece, give K its moves)", each)
        return each

    return each_side(field, value, one_side)


def checks(field: str, value: object, variant: Variant) -> bool:
    if value is False and not any(map(variant.is_royal, Color)):
        raise VariantError("checks = false needs a royal king: without one there is no check.")
    return flag(field, value, variant)
