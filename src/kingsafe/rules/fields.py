"""What a row of Variant's table of fields says, and the ways in which a field is inherited."""

from __future__ import annotations

from enum import Enum

from kingsafe.errors import VariantError
from kingsafe.rules.field_checks import by_letter, files_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from kingsafe.rules.variant import Variant

    # A field's name, its value, and the variant whose other fields are settled but not checked.
    Check = Callable[[str, Any, Variant], object]
    # A field's name, the arguments given, the base's fields, and the variant as far as it is made.
    Inherit = Callable[[str, Mapping[str, Any], Mapping[str, Any], Variant], object]


class _Inherited(Enum):
    FROM_BASE = "inherited"

    def __repr__(self) -> str:
        return "<inherited>"


INHERITED = _Inherited.FROM_BASE


def whole(name: str, given: Mapping[str, Any], base: Mapping[str, Any], _: Variant) -> object:
    return given.get(name, base[name])


def never(name: str, given: Mapping[str, Any], base: Mapping[str, Any], _: Variant) -> object:
    return given.get(name, "")


def merged(name: str, given: Mapping[str, Any], base: Mapping[str, Any], _: Variant) -> object:
    """Letter by letter. A piece that is declared anew keeps nothing of the base's."""
    declared = by_letter("pieces", given.get("pieces")) if name != "pieces" else {}
    kept = {letter: value for letter, value in base[name].items() if letter not in declared}
    return kept | by_letter(name, given.get(name))


def if_as_large(
    name: str, given: Mapping[str, Any], base: Mapping[str, Any], variant: Variant
) -> object:
    """Squares of the base's board, which mean something else on a board of another size."""
    if _is_resized(base, variant) and base[name] and name not in given:
        raise VariantError(f"Give {name} again: the base's is for a board of another size.")
    return whole(name, given, base, variant)


def merged_if_as_large(
    name: str, given: Mapping[str, Any], base: Mapping[str, Any], variant: Variant
) -> object:
    """Squares by letter. False or None takes away one letter's entry, or in its place them all."""
    value = given.get(name, {})
    if value is None or value is False:
        return {}
    if _is_resized(base, variant):
        value = if_as_large(name, given, base, variant)
    entries = ({} if _is_resized(base, variant) else base[name]) | by_letter(name, value)
    return {letter: entry for letter, entry in entries.items() if entry not in (None, False)}


def _is_resized(base: Mapping[str, Any], variant: Variant) -> bool:
    theirs = base.get("_start")
    return bool(theirs and (theirs.width, theirs.height) != (variant.width, variant.height))


def if_region_fits(
    name: str, given: Mapping[str, Any], base: Mapping[str, Any], variant: Variant
) -> object:
    """A table of options, which suits a board of another size unless it has a region."""
    has_region = isinstance(base[name], dict) and "region" in base[name]
    return (if_as_large if has_region else whole)(name, given, base, variant)


def if_as_wide(*usual: int) -> Inherit:
    """Castling's files: the base's if they fit, else the usual columns, from either edge."""

    def inherit(
        name: str, given: Mapping[str, Any], base: Mapping[str, Any], variant: Variant
    ) -> object:
        if name in given or not variant._start.has_castling_rights:
            return given.get(name)
        theirs = base.get("_start")
        if theirs and theirs.has_castling_rights and base[name] is None:
            return None  # the base has turned castling off
        fits = theirs and theirs.width == variant.width and base[name]
        return fits or files_at(usual, variant.width)

    return inherit


class Field:
    """One field of a Variant.

    `check` returns the value to keep, or raises. `default` is what standard chess has, and any
    other value makes the rules non-standard unless `is_standard` allows it. Such rules are
    played by the general generator unless `fits_bitboards` allows them. `unset` stands for the
    field in the constructor's signature. With `can_be_off`, False means None.
    """

    def __init__(
        self,
        default: object,
        check: Check,
        *,
        inherit: Inherit = whole,
        is_standard: Callable[[Variant], bool] | None = None,
        fits_bitboards: Callable[[Variant], bool] | None = None,
        unset: object = INHERITED,
        can_be_off: bool = False,
    ) -> None:
        self.default, self.check, self.inherit = default, check, inherit
        self.fits_bitboards = fits_bitboards or is_standard
        self.is_standard, self.unset, self.can_be_off = is_standard, unset, can_be_off

    def __repr__(self) -> str:
        return "<from the start>" if self.default is INHERITED else repr(self.default)


def optional(check: Check, **options: Any) -> Any:
    """A rule that standard chess does not have. None turns it off, and is not checked."""

    def check_if_on(name: str, value: object, variant: Variant) -> object:
        return None if value is None else check(name, value, variant)

    return Field(None, check_if_on, can_be_off=True, **options)


field: Callable[..., Any] = Field  # so that each row can be annotated with its value's type
