"""A variant: the rules of a game as frozen data."""

from __future__ import annotations

import os
from functools import cache, cached_property
from types import MappingProxyType

from kingsafe.errors import Restoring, VariantError, quoted, wrong_type
from kingsafe.rules import builtin
from kingsafe.rules import ending_checks as ending
from kingsafe.rules import field_checks as check
from kingsafe.rules import mechanic_checks as mechanic
from kingsafe.rules import promotion_checks as promotion
from kingsafe.rules import region_checks as region
from kingsafe.rules.color import Color, require_color
from kingsafe.rules.fields import (
    INHERITED,
    Field,
    field,
    if_as_large,
    if_as_wide,
    if_region_fits,
    merged,
    merged_if_as_large,
    never,
    optional,
)
from kingsafe.rules.frozen import Frozen
from kingsafe.rules.pieces import ORTHODOX, King, Pawn, Piece
from kingsafe.rules.placement import square_name
from kingsafe.rules.start import Start
from kingsafe.rules.unused_pieces import if_still_unused, unused
from kingsafe.rules.variant_file import read_variant_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from inspect import Signature
    from typing import Any

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def _always(variant: Variant) -> bool:
    return True


def _has_usual_pieces(variant: Variant) -> bool:
    return variant.kinds == ORTHODOX


def _has_usual_promotions(variant: Variant) -> bool:
    return all({*variant.promotions_for(color)} == {*"QRBN"} for color in Color)


def _promotes_as_usual_or_to_a_king(variant: Variant) -> bool:
    return all({*variant.promotions_for(color)} - {"K"} == {*"QRBN"} for color in Color)


def _drops_no_pawn_in_the_zone(variant: Variant) -> bool:
    return not mechanic.drop_rules(variant)["promotion_zone"]


class _FieldsAsSignature:
    """For `help` and `inspect`, which would only see `**fields`."""

    def __get__(self, variant: object, kind: object) -> Signature:
        from inspect import Parameter, Signature

        options = {"base": None} | {name: row.unset for name, row in FIELDS.items()}
        keywords = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=options[name]) for name in options
        ]
        return Signature([Parameter("name", Parameter.POSITIONAL_OR_KEYWORD), *keywords])


class Variant(Frozen):
    """The rules of a game. What is not given comes from `base`, by default standard chess.

    `start` is the first position as a FEN, which also gives the board's size. `pieces` maps a
    letter to a Betza string or a Piece class. The manual's page on variants describes each field.
    Rules that cannot work raise VariantError.
    """

    name: str

    # The table of fields. The constructor, TOML, `to_dict`, equality, inheritance and
    # `has_standard_rules` all follow from it.
    description: str = field("", check.text, inherit=never, is_standard=_always, unset="")
    start: str = field(
        STARTING_FEN,
        lambda name, value, variant: variant._start.fen,
        is_standard=lambda variant: variant.width == variant.height == 8,
    )
    pieces: Mapping[str, str | type[Piece]] = field(
        {}, check.about_pieces, inherit=merged, is_standard=_has_usual_pieces, unset=None
    )
    piece_names: Mapping[str, str] = field({}, check.about_pieces, inherit=merged, unset=None)
    board_style: str = field("chequered", check.board_style, is_standard=_always)
    piece_style: str = field("figures", check.piece_style, is_standard=_always)
    pawns: str = field("P", promotion.pawns, can_be_off=True)
    promotions: str | Mapping[str, str] = field(
        "QRBN",
        promotion.promotions,
        inherit=promotion.if_pawns_choose,
        can_be_off=True,
        is_standard=_has_usual_promotions,
        fits_bitboards=_promotes_as_usual_or_to_a_king,
    )
    unused: str = field("", unused, inherit=if_still_unused, can_be_off=True)
    promotion_ranks: int = field(1, check.promotion_ranks)
    promotion_limits: Mapping[str, int] = field({}, check.limits, can_be_off=True)
    pawn_promotion: str = field("forced", promotion.pawn_promotion)
    piece_promotion: Mapping[str, Any] | None = field(None, promotion.piece_promotion)
    dead_ends: bool = field(True, check.flag)
    double_step_rank: int | tuple[int, ...] | str | None = field(
        2,
        check.double_step_rank,
        fits_bitboards=lambda variant: variant.double_step_rank in (2, (1, 2)),
        can_be_off=True,
    )
    castling_king_files: Mapping[str, str] | None = field(
        INHERITED,
        check.files,
        inherit=if_as_wide(-2, 2),
        is_standard=lambda v: v.castling_king_files in (None, STANDARD.castling_king_files),
        can_be_off=True,
    )
    castling_rook_files: Mapping[str, str] | None = field(
        INHERITED, check.files, inherit=if_as_wide(-1, 0), is_standard=_always, can_be_off=True
    )
    chess960: bool = field(False, check.flag, is_standard=_always)
    walls: tuple[str, ...] = field([], mechanic.walls, inherit=if_as_large)
    promotion_zone: Any = optional(mechanic.promotion_zone, inherit=if_as_large)
    double_step_zone: Any = optional(region.double_step_zone, inherit=if_as_large)
    regions: Mapping[str, Any] = field({}, region.regions, inherit=merged_if_as_large)
    moves_within: Mapping[str, Any] = field({}, region.moves_within, inherit=merged_if_as_large)
    facing_kings: bool = field(True, region.facing_kings)
    royal: str | bool | Mapping[str, str | bool] = field(
        "K", mechanic.royal, fits_bitboards=_always
    )
    checks: bool = field(True, mechanic.checks, fits_bitboards=_always)
    drops: bool | Mapping[str, Any] = field(
        False, mechanic.drops, inherit=if_region_fits, fits_bitboards=_drops_no_pawn_in_the_zone
    )
    blast: bool = field(False, check.flag, fits_bitboards=_always)
    must_capture: bool = field(False, check.flag, fits_bitboards=_always)
    check_limit: int | None = optional(mechanic.check_limit, fits_bitboards=_always)
    goal: Mapping[str, Any] | None = optional(
        ending.goal, inherit=if_as_large, fits_bitboards=_always
    )
    extinction: Mapping[str, Any] | None = optional(ending.extinction, fits_bitboards=_always)
    stalemate: str = field("draw", ending.stalemate, fits_bitboards=_always)
    checkmate: str = field("loss", ending.checkmate, fits_bitboards=_always)
    bare_king: Mapping[str, Any] | None = optional(ending.bare_king, fits_bitboards=_always)
    royal_pieces: Mapping[str, Any] | None = optional(ending.royal_pieces)
    repetition: bool | Mapping[str, Any] = field(True, ending.repetition, fits_bitboards=_always)
    move_limit: bool | Mapping[str, int] = field(True, ending.move_limit, fits_bitboards=_always)
    zeroing: bool | str | Mapping[str, bool | str] = field(
        True, ending.zeroing, fits_bitboards=_always
    )
    counting: Mapping[str, Any] | None = optional(ending.counting, fits_bitboards=_always)

    __signature__ = _FieldsAsSignature()

    def __init__(self, name: str, *, base: Variant | str | None = None, **fields: Any) -> None:
        for unknown in fields.keys() - FIELDS.keys():
            raise TypeError(f"A Variant has no {quoted(unknown)}: it has {', '.join(FIELDS)}.")
        given = {key: value for key, value in fields.items() if value is not INHERITED}
        off = [key for key, row in FIELDS.items() if row.can_be_off and given.get(key) is False]
        given |= dict.fromkeys(off)  # TOML has no null
        inherited = {key: row.default for key, row in FIELDS.items()}
        if base is not None:
            parent = as_variant(base)
            inherited = parent.to_dict() | {"_start": parent._start}
        self._fill(name=check.text("name", name, required=True))
        for key, row in FIELDS.items():
            self._fill(**{key: row.inherit(key, given, inherited, self)})
        mechanic.royal("royal", self.royal, self)  # the other checks ask `is_royal`
        for key, row in FIELDS.items():
            self._fill(**{key: row.check(key, getattr(self, key), self)})
        self._start.check_kings([color for color in Color if self.is_royal(color)])
        self._start.check_castling(
            self.castling_king_files, self.castling_rook_files, self.chess960
        )

    @cached_property
    def kinds(self) -> Mapping[str, type[Piece]]:
        """The class of every piece by its letter, such as `N` or `+P`, with the orthodox six."""
        return MappingProxyType(check.kinds(self.pieces, self.piece_names))

    @cached_property
    def width(self) -> int:
        """The number of files."""
        return self._start.width

    @cached_property
    def height(self) -> int:
        """The number of ranks."""
        return self._start.height

    @cached_property
    def _start(self) -> Start:
        return Start(self.start, self.kinds)

    @property
    def _tally_limit(self) -> int:
        """The most of what a position counts for each side; 0 if it counts nothing."""
        return self.check_limit or 0

    @cached_property
    def _hash(self) -> int:
        return hash(self._key())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Variant:
        """Read a TOML file whose keys are this class's arguments, with `false` for None."""
        fields = read_variant_file(path, allowed=("name", *FIELDS, "base"))
        try:
            return Variant(**fields)
        except VariantError as error:
            raise VariantError(f"{os.fspath(path)}: {error}") from None

    @staticmethod
    def from_ini(path: str | os.PathLike[str], name: str | None = None) -> Variant:
        """Read a variant, with its parents, from a Fairy-Stockfish file such as `variants.ini`.

        The name can be left out if the file has only one. An option that Kingsafe cannot honour
        raises a VariantError that names it.
        """
        from kingsafe.rules.ini.variants import load_ini

        return load_ini(path, name)

    @staticmethod
    def named(name: str) -> Variant:
        """A built-in variant. Case, spaces and hyphens in its name do not matter.

        With `960` after its name, it castles as Chess960 does.
        """
        if not isinstance(name, str):
            raise wrong_type("a variant's name", name)
        found = builtin.name_for(name)
        if found is None and (name.lower().endswith((".toml", ".ini")) or ".ini:" in name.lower()):
            raise VariantError(
                f"{quoted(name)} is a file, not a built-in variant's name. "
                "In Python, read it with Variant.load or Variant.from_ini."
            )
        if found is None:
            raise VariantError(
                f"Unknown variant {quoted(name)}. The built-in ones are "
                f"{', '.join(Variant.names())}."
            )
        return _builtin(found)

    @staticmethod
    def names() -> list[str]:
        """The names of the built-in variants."""
        return sorted([builtin.STANDARD_NAME, *builtin.paths()])

    def promotions_for(self, color: Color) -> str:
        """The letters that this side's pawns promote to, the default choice first."""
        side = require_color(color).value
        return self.promotions if isinstance(self.promotions, str) else self.promotions[side]

    def is_royal(self, color: Color) -> bool:
        """Whether this side's king must be kept out of check."""
        return bool(mechanic.for_side(self.royal, require_color(color)))

    def _steps_twice_from(self, color: Color, row: int, col: int) -> bool:
        if self.double_step_zone:
            return square_name(row, col) in self.double_step_zone[color.value]
        ranks, rank = self.double_step_rank, row + 1 if color is Color.WHITE else self.height - row
        return rank in ranks if isinstance(ranks, tuple) else ranks in ("any", rank)

    def letter_of(self, piece: Piece) -> str:
        """A piece's letter in this variant: lower case for Black, and `?` if it has none."""
        letter = self._letter(type(piece)) or "?"
        return letter if piece.color is Color.WHITE else letter.lower()

    def _letter(self, kind: type[Piece]) -> str | None:
        return next((letter for letter, own in self.kinds.items() if own is kind), kind.symbol)

    def _role(self, kind: type[Piece]) -> type[Piece]:
        """King, Pawn or Piece. The variant's own go by their letter, and others by their class."""
        if kind in self.kinds.values():
            is_pawn = any(kind is self.kinds[letter] for letter in self.pawns)
            return King if kind is self.kinds["K"] else Pawn if is_pawn else Piece
        return King if issubclass(kind, King) else Pawn if issubclass(kind, Pawn) else Piece

    def to_dict(self) -> dict[str, Any]:
        """Plain data from which `Variant(**data)` makes an equal variant."""
        return {key: _plain(getattr(self, key)) for key in ("name", *FIELDS)}

    def _key(self) -> tuple[object, ...]:
        return tuple(map(_hashable, self.to_dict().values()))

    def _instead_of_comparing(self, other: object) -> str | None:
        return "compare with `Variant.named(name)`" if isinstance(other, str) else None

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return _from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Variant {self.name!r}, {self.width}x{self.height}>"


FIELDS = {name: row for name, row in vars(Variant).items() if isinstance(row, Field)}


def as_variant(variant: object) -> Variant:
    """The Variant that a `variant=` argument stands for."""
    if isinstance(variant, Variant):
        return variant
    if isinstance(variant, str):
        return Variant.named(variant)
    raise wrong_type("a Variant or its name", variant)


def has_standard_rules(variant: Variant) -> bool:
    """Whether it differs from chess in no more than its start and Chess960's castling.

    Every short cut for standard chess rests on this.
    """
    return all(_is_allowed(variant, key, row.is_standard) for key, row in FIELDS.items())


def fits_bitboards(variant: Variant) -> bool:
    """Whether the orthodox six move on it as they do in chess, whatever else its rules say."""
    return all(_is_allowed(variant, key, row.fits_bitboards) for key, row in FIELDS.items())


def _is_allowed(variant: Variant, key: str, test: Callable[[Variant], bool] | None) -> bool:
    return test(variant) if test else _plain(getattr(variant, key)) == FIELDS[key].default


def rules_of(variant: Variant) -> dict[str, Any]:
    """The arguments, its name aside, without which the variant would be another."""
    fields = variant.to_dict()
    return {key: fields[key] for key, row in FIELDS.items() if fields[key] != row.default}


def is_builtin(variant: Variant) -> bool:
    """Whether its name alone gives these rules."""
    name = builtin.name_for(variant.name)
    return name is not None and variant == _builtin(name)


def title_of(variant: Variant) -> str:
    """Its name as other programs know it in PGN."""
    return builtin.TITLES.get(variant.name, variant.name)


def other_names(variant: Variant) -> list[str]:
    """Its own name, and what engines may call it."""
    name = variant.name.lower()
    name = name.removesuffix(builtin.SHUFFLED) if variant.chess960 and is_builtin(variant) else name
    return [name, *(other for other, own in builtin.OTHER_NAMES.items() if own == name)]


def _plain(value: object) -> object:
    if isinstance(value, MappingProxyType):
        return {key: _plain(each) for key, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def _hashable(value: object) -> object:
    if isinstance(value, dict):
        return frozenset((key, _hashable(each)) for key, each in value.items())
    return tuple(value) if isinstance(value, list) else value


def _from_dict(fields: dict[str, Any]) -> Variant:
    with Restoring("a Variant"):
        return Variant(**fields)


@cache
def _builtin(name: str) -> Variant:
    if name == builtin.STANDARD_NAME:
        return STANDARD
    if path := builtin.paths().get(name):
        return Variant.load(path)
    base = _builtin(name.removesuffix(builtin.SHUFFLED))
    return Variant(name, base=base, description=base.description, chess960=True)


STANDARD: Variant = Variant(builtin.STANDARD_NAME, description="Standard chess.")
