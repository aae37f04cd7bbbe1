"""The variants that a server offers, and the protocol's keys for them and for ratings."""

from __future__ import annotations

from collections.abc import Iterable

from kingsafe.errors import VariantError, quoted, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.play.speeds import SPEEDS
from kingsafe.rules.builtin import plain_name
from kingsafe.rules.variant import STANDARD, Variant, is_builtin, title_of
from kingsafe.service.ratings import has_its_own_name
from kingsafe.service.terms import decode_variant, encode_variant

_KEYS = {
    STANDARD.name: "standard",
    "threecheck": "threeCheck",
    "kingofthehill": "kingOfTheHill",
    "racingkings": "racingKings",
}
_FROM_POSITION = "fromPosition"


def key_of(name: str) -> str:
    """What the protocol calls a variant, or the category of a rating."""
    return _KEYS.get(name, name)


def heading_of(variant: Variant) -> str:
    title = "Standard" if variant is STANDARD else title_of(variant)
    return title[0].upper() + title[1:]


class Variants:
    """The built-in ones, and the club's `own`."""

    def __init__(self, own: Iterable[Variant] = ()) -> None:
        self._own: dict[str, Variant] = {}
        for variant in own:
            if not isinstance(variant, Variant):
                raise wrong_type("a Variant", variant)
            name = plain_name(variant.name)
            if not has_its_own_name(variant) or name in (*self._own, plain_name(_FROM_POSITION)):
                raise VariantError(
                    f"The name {quoted(variant.name)} is taken, by another variant or a speed. "
                    "Give this variant a name of its own."
                )
            Board(variant=variant)  # which finds what is wrong with its start
            if not is_builtin(variant):
                self._own[name] = decode_variant(encode_variant(variant))  # as games will have it

    @property
    def own(self) -> list[Variant]:
        return list(self._own.values())

    def offered(self) -> list[Variant]:
        return [*dict.fromkeys([STANDARD, *self.own, *map(Variant.named, Variant.names())])]

    def named(self, key: str) -> Variant:
        try:
            own = self._own.get(plain_name(key))
            return own or (STANDARD if key == _FROM_POSITION else Variant.named(key))
        except VariantError as error:
            names = ", ".join(variant.name for variant in self.own)
            raise VariantError(f"{error} This club has {names}." if names else str(error)) from None

    def categories(self) -> list[str]:
        """Of ratings."""
        return [*SPEEDS, *(each.name for each in self.offered() if each is not STANDARD)]

    def category(self, key: str) -> str:
        """Of ratings, for a speed or a variant's key."""
        try:
            if key in SPEEDS:
                return key
            if (variant := self.named(key)) is not STANDARD:
                return variant.name
        except VariantError:
            pass
        keys = ", ".join(map(key_of, self.categories()))
        raise VariantError(f"There are no ratings for {quoted(key)}, but for {keys}.")
