"""A game's first position and its rules, from its tags and back."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from kingsafe.errors import InvalidPositionError, VariantError, quoted
from kingsafe.kernel.core import Board
from kingsafe.kernel.explain import lacks_only_kings
from kingsafe.pgn.chess960 import UNMOVED, as_chess960, is_surely_chess960
from kingsafe.pgn.notations import GAME_OF_NOTATION, game_of_tags, require_notation, suits
from kingsafe.pgn.spelling import require_language
from kingsafe.rules.builtin import plain_name
from kingsafe.rules.variant import STANDARD, Variant, as_variant, is_builtin, rules_of, title_of
from kingsafe.rules.variant_file import MAX_FILE_BYTES

RULES_TAG = "VariantRules"
# FICS's names for chess from other starts. Its wild/0 and wild/1 castle in a way of their own.
_WILD = ("wild2", "wild3", "wild4", "wild5", "wild8", "wild8a")
_MEANS_STANDARD = ("", "normal", "classical", "fromposition", *_WILD)
_PYTHON_PIECE = "class "


def variant_options(
    variant: Variant | str, variants: Iterable[Variant | str]
) -> tuple[Variant | None, tuple[Variant, ...]]:
    """The `variant=` and `variants=` arguments, checked. Standard chess is None."""
    own = tuple(map(as_variant, [variants] if isinstance(variants, Variant | str) else variants))
    assumed = (isinstance(variant, str) and _own_called(variant, own)) or as_variant(variant)
    if assumed == STANDARD:
        return None, own
    return assumed, own if assumed in own else (*own, assumed)


def reading_options(
    language: str | None,
    variant: Variant | str,
    variants: Iterable[Variant | str],
    notation: str | None,
) -> tuple[str | None, Variant | None, tuple[Variant, ...], str | None]:
    """The arguments that say how games are read, checked. A notation implies its game."""
    assumed, own = variant_options(variant, variants)
    if require_notation(notation) is not None and notation in GAME_OF_NOTATION:
        if assumed is None:
            assumed, own = variant_options(GAME_OF_NOTATION[notation], own)
        if assumed and not suits(notation, assumed):
            raise VariantError(
                f"The notation {notation} is for {GAME_OF_NOTATION[notation]}, not {assumed.name}."
            )
    return require_language(language), assumed, own, notation


def names_variant(tags: Mapping[str, str]) -> bool:
    """Whether the tags say which rules their game follows."""
    return RULES_TAG in tags or ("Variant" in tags and tags["Variant"].strip(" ?-") != "")


def start_of(tags: Mapping[str, str], own: tuple[Variant, ...]) -> Board:
    """A new board with the first position of a game that has these tags."""
    return shared_start(tags, own).copy()


def shared_start(tags: Mapping[str, str], own: tuple[Variant, ...]) -> Board:
    """The board that these tags describe. It is shared, so it must not be changed."""
    name = tags.get("Variant") or game_of_tags(tags) or ""
    return _start(name, tags.get(RULES_TAG), tags.get("FEN"), own)


@lru_cache(maxsize=64)
def _start(name: str, rules: str | None, fen: str | None, own: tuple[Variant, ...]) -> Board:
    variant = _variant_called(name, own) if rules is None else _variant_with(name, rules, own)
    is_wild = variant is STANDARD and plain_name(name) in _WILD
    if fen is None or not fen.strip():
        if is_wild:
            raise InvalidPositionError(f"A game of {quoted(name)} needs a FEN tag for its start.")
        return Board(variant=variant)
    try:
        board = Board(fen, variant=variant)
        if not UNMOVED.match(fen):
            return board  # it would have refused any rights that the two sides mirror
    except InvalidPositionError:
        board = Board(fen, variant=variant, validate=False)
        if lacks_only_kings(board):  # as in a lesson
            return board
        if variant.chess960:
            raise
        board.validate()  # set-up screens leave stale castling rights in
    shuffled = None if is_wild else as_chess960(board, fen)
    return shuffled if shuffled is not None and is_surely_chess960(shuffled, fen) else board


def _variant_called(name: str, own: tuple[Variant, ...]) -> Variant:
    """The variant that a tag names: one of the caller's own, or a built-in one."""
    if variant := _own_called(name, own):
        return variant
    try:
        return STANDARD if plain_name(name) in _MEANS_STANDARD else Variant.named(name)
    except VariantError:
        raise VariantError(f"The variant {quoted(name)} is not one that Kingsafe knows.") from None


def _own_called(name: str, own: tuple[Variant, ...]) -> Variant | None:
    return next((each for each in own if name and plain_name(each.name) == plain_name(name)), None)


def _variant_with(name: str, rules: str, own: tuple[Variant, ...]) -> Variant:
    """The variant that has the stored rules, whatever else goes by its name."""
    try:
        fields: Any = json.loads(rules) if len(rules) <= MAX_FILE_BYTES else None
        for variant in own:
            if fields == _stored_rules(variant):
                return variant
        if f'"{_PYTHON_PIECE}' in json.dumps(fields.get("pieces")):
            raise VariantError(
                f"It has pieces written in Python: give the same {quoted(name)} in `variants=`."
            )
        return Variant(name or "unnamed", **fields)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = (
            error if isinstance(error, VariantError) else "It is not a variant's fields as JSON."
        )
        raise VariantError(f"The {RULES_TAG} tag cannot be used. {cause}") from None


def _stored_rules(variant: Variant) -> dict[str, Any]:
    """A class cannot be stored, so it is known by its name and its Betza string."""
    fields = rules_of(variant)
    for letter, kind in fields.get("pieces", {}).items():
        if not isinstance(kind, str):
            fields["pieces"][letter] = f"{_PYTHON_PIECE}{kind.__name__} {kind.betza or ''}".strip()
    return fields


def start_tags(board: Board) -> dict[str, str]:
    """The tags that make a game start from this board."""
    tags = dict(variant_tags(board.variant))
    if board.variant.chess960 or board.fen() != Board(variant=board.variant).fen():
        tags |= {"SetUp": "1", "FEN": board.fen()}
    return tags


@lru_cache(maxsize=64)
def variant_tags(variant: Variant) -> Mapping[str, str]:
    """The tags that give a game these rules."""
    tags = {}
    if variant != STANDARD:
        tags["Variant"] = title_of(variant) if is_builtin(variant) else variant.name
    if not is_builtin(variant):
        tags[RULES_TAG] = json.dumps(_stored_rules(variant), separators=(",", ":"))
    return tags
