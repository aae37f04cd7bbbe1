"""A game's first position, from its `FEN` and `Variant` tags and back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from kingsafe.errors import InvalidPositionError, VariantError, quoted
from kingsafe.kernel.core import Board
from kingsafe.rules.variant import STANDARD, Variant, as_variant

_SPELLINGS = {
    **dict.fromkeys(("", "normal", "classical", "fromposition", "standardchess"), "chess"),
    **dict.fromkeys(("960", "frc", "fischerandom", "fischerrandom", "wildfr"), "chess960"),
    **dict.fromkeys(("fischerrandomchess", "fisherrandom", "freestyle"), "chess960"),
}
_SHUFFLED_START = re.compile(r"\s*\w{8}/p{8}/8/8/8/8/P{8}/\w{8} ")
_SHREDDER_RIGHTS = re.compile(r"\s*\S+ \S+ \S*[A-Ha-h]")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def own_variants(variants: Iterable[Variant | str]) -> tuple[Variant, ...]:
    """The `variants=` argument, checked."""
    return tuple(map(as_variant, [variants] if isinstance(variants, Variant | str) else variants))


@lru_cache(maxsize=64)
def shared_start(name: str | None, fen: str | None, own: tuple[Variant, ...]) -> Board:
    """The board that these two tags describe. It is shared, so it must not be changed."""
    variant = variant_called(name or "", own)
    if fen is None or not fen.strip():
        return Board(variant=variant)
    try:
        return Board(fen, variant=variant)
    except InvalidPositionError:
        if variant is not STANDARD:
            raise
    if _SHUFFLED_START.match(fen) or _SHREDDER_RIGHTS.match(fen):
        return Board(fen, variant="chess960")  # many programs leave the Variant tag out
    board = Board(fen, validate=False)  # set-up screens leave stale castling rights in
    board.validate()
    return board


def variant_called(name: str, own: tuple[Variant, ...]) -> Variant:
    """The variant that a tag names: one of the caller's own, or a built-in one."""
    plain = _plain(name)
    for variant in own:
        if name and _plain(variant.name) == plain:
            return variant
    for spelling in (_SPELLINGS.get(plain, plain), plain.removesuffix("chess")):
        if spelling in ("standard", *Variant.names()):
            return Variant.named(spelling)
    raise VariantError(f"The variant {quoted(name)} is not one that Kingsafe knows.")


def start_tags(board: Board) -> dict[str, str]:
    """The tags that make a game start from this board."""
    variant = board.variant
    tags = {}
    if variant is not STANDARD:
        tags["Variant"] = "Chess960" if variant.name == "chess960" else variant.name
    if variant.chess960 or board.fen() != Board(variant=variant).fen():
        tags |= {"SetUp": "1", "FEN": board.fen()}
    return tags


def start_of(tags: Mapping[str, str], own: tuple[Variant, ...]) -> Board:
    """A new board with the first position of a game that has these tags."""
    return shared_start(tags.get("Variant"), tags.get("FEN"), own).copy()
