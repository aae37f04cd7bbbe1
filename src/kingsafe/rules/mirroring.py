"""A variant's rules turned top to bottom, with the colours swapped."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from kingsafe.errors import VariantError
from kingsafe.rules.betza import parse_betza
from kingsafe.rules.color import Color
from kingsafe.rules.fen_extras import fields_of
from kingsafe.rules.pieces import Piece, is_scripted
from kingsafe.rules.variant import Variant

_MIRRORED = " mirrored"


def mirrored_variant(variant: Variant) -> Variant:
    """The variant itself if it treats both sides alike, and otherwise one that swaps them."""
    if variant.goal and variant.goal["last_reply"] and "safe" not in variant.goal:
        raise VariantError(f"{variant.name} has no mirror image: only Black has a last reply.")
    height, fields = variant.height, variant.to_dict()
    for key in ("promotions", "royal", "zeroing"):
        fields[key] = _swapped(fields[key])
    for key in ("walls", "promotion_zone", "double_step_zone"):
        fields[key] = _mirrored_region(fields[key], height)
    for letter, region in fields["regions"].items():
        fields["regions"][letter] = _mirrored_region(region, height)
    for letter, entry in fields["moves_within"].items():
        _require_symmetric_moves(variant.kinds[letter].name, entry["betza"])
        entry["squares"] = _mirrored_region(entry["squares"], height)
    if variant.goal:
        fields["goal"]["squares"] = _mirrored_region(fields["goal"]["squares"], height)
        fields["goal"]["piece"] = _swapped(fields["goal"]["piece"])
    if isinstance(variant.repetition, Mapping) and "result" in variant.repetition:
        fields["repetition"]["result"] = _swapped(fields["repetition"]["result"])
    if isinstance(fields["drops"], dict) and "region" in fields["drops"]:
        fields["drops"]["region"] = _mirrored_region(fields["drops"]["region"], height)
    name = variant.name
    fields["name"] = name.removesuffix(_MIRRORED) if name.endswith(_MIRRORED) else name + _MIRRORED
    fields["start"] = _mirrored_fen(variant.start, height)
    mirrored = Variant(**fields)
    return variant if _rules(mirrored) == _rules(variant) else mirrored


def require_symmetric(kind: type[Piece]) -> None:
    """Black's pieces are White's turned round, so one that favours its left has no mirror image."""
    _require_symmetric_moves(kind.name, "" if is_scripted(kind) else kind.betza or "")


def _require_symmetric_moves(name: str, betza: str) -> None:
    moves = {ray._key() for ray in parse_betza(betza)}
    if moves != {(rows, -cols, *manner) for rows, cols, *manner in moves}:
        raise VariantError(
            f"A board that knows the {name} has no mirror image: "
            "that piece moves differently to its left and its right."
        )


def _rules(variant: Variant) -> object:
    """All that a position's future depends on. Of the start, that is only who may castle where."""
    fields = variant.to_dict() | {"name": None, "start": None}
    return fields, [_castling_of(variant, color) for color in Color]


def _castling_of(variant: Variant, color: Color) -> object:
    if variant.castling_king_files is None or variant.castling_rook_files is None:
        return None
    row, col = variant._start.king_square(color)
    partners = [
        variant._start.partner(color, file) for file in variant.castling_rook_files.values()
    ]
    return row if variant.chess960 else (row, col, partners)


def _swapped(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    return {color.opponent.value: value[color.value] for color in Color if color.value in value}


def _mirrored_region(region: Any, height: int) -> Any:
    if isinstance(region, Mapping):
        return {side: _mirrored_region(names, height) for side, names in _swapped(region).items()}
    return region and [_mirrored_ranks(name, height) for name in region]


def _mirrored_ranks(text: str, height: int) -> str:
    return re.sub(r"\d+", lambda rank: str(height + 1 - int(rank[0])), text)


def _mirrored_fen(fen: str, height: int) -> str:
    placement, *fields = fields_of(fen)
    ranks, bracket, pocket = placement.swapcase().partition("[")
    turn, rights, passed, *counters = fields + ["w", "-", "-"][len(fields) :]
    return " ".join(
        [
            "/".join(ranks.split("/")[::-1]) + bracket + pocket,
            "b" if turn.lower() == "w" else "w",
            rights.swapcase(),
            passed if passed.isdigit() else _mirrored_ranks(passed, height),
            *(re.sub(r"(\d+)\+(\d+)$", r"\2+\1", each) for each in counters),
        ]
    )
