"""A variant: the rules of a game as frozen data."""

from __future__ import annotations

import os
from enum import Enum
from functools import cache
from types import MappingProxyType

from kingsafe.errors import VariantError, quoted, wrong_type
from kingsafe.rules import variant_fields as read
from kingsafe.rules.color import Color, require_color
from kingsafe.rules.frozen import Frozen
from kingsafe.rules.pieces import King, Pawn, Piece
from kingsafe.rules.variant_file import builtin_path, builtin_stems, read_variant_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_STANDARD_NAME = "chess"
_STANDARD_RULES: dict[str, Any] = {
    "start": STARTING_FEN,
    "pieces": {},
    "piece_names": {},
    "promotions": "QRBN",
    "promotion_ranks": 1,
    "promotion_limits": {},
    "double_step_rank": 2,
    "castling_king_files": None,
    "castling_rook_files": None,
    "chess960": False,
}
_FIELDS = ("name", "description", *_STANDARD_RULES)


class _Inherited(Enum):
    FROM_BASE = "inherited"

    def __repr__(self) -> str:
        return "<inherited>"


_INHERITED = _Inherited.FROM_BASE


class Variant(Frozen):
    """The rules of a game. What is not given comes from `base`, by default standard chess.

    docs/variants.md describes each field. Rules that cannot work raise VariantError.
    """

    __slots__ = (*_FIELDS, "_hash", "_start", "height", "kinds", "width")

    name: str
    description: str
    start: str
    pieces: Mapping[str, str | type[Piece]]
    piece_names: Mapping[str, str]
    promotions: str | Mapping[str, str]
    promotion_ranks: int
    promotion_limits: Mapping[str, int]
    double_step_rank: int | str | None
    castling_king_files: Mapping[str, str] | None
    castling_rook_files: Mapping[str, str] | None
    chess960: bool
    width: int
    height: int
    kinds: Mapping[str, type[Piece]]
    """The class of every piece by its letter, the orthodox six included."""
    _start: read.Start
    _hash: int

    def __init__(
        self,
        name: str,
        *,
        base: Variant | str | None = None,
        description: str = "",
        start: str | _Inherited = _INHERITED,
        pieces: Mapping[str, str | type[Piece]] | None = None,
        piece_names: Mapping[str, str] | None = None,
        promotions: str | Mapping[str, str] | _Inherited = _INHERITED,
        promotion_ranks: int | _Inherited = _INHERITED,
        promotion_limits: Mapping[str, int] | _Inherited | None = _INHERITED,
        double_step_rank: int | str | _Inherited | None = _INHERITED,
        castling_king_files: Mapping[str, str] | _Inherited | None = _INHERITED,
        castling_rook_files: Mapping[str, str] | _Inherited | None = _INHERITED,
        chess960: bool | _Inherited = _INHERITED,
    ) -> None:
        parent = None if base is None else as_variant(base)
        inherited = _STANDARD_RULES if parent is None else parent.to_dict()

        def chosen(field: str, value: object) -> object:
            return inherited[field] if value is _INHERITED else value

        own_pieces = read.by_letter("pieces", pieces)
        kept_names = {
            letter: called
            for letter, called in inherited["piece_names"].items()
            if letter not in own_pieces
        }
        all_pieces = inherited["pieces"] | own_pieces
        all_names = kept_names | read.by_letter("piece_names", piece_names)
        kinds = read.kinds(all_pieces, all_names)
        opening = read.Start(chosen("start", start), kinds)

        def castling_files(field: str, value: object, usual: tuple[int, int]) -> object:
            if value is not _INHERITED:
                return read.files(field, value, opening.width)
            if not opening.has_castling_rights:
                return None
            same_width = parent is not None and parent.width == opening.width
            usual_files = read.files_at(usual, opening.width)
            return read.files(
                field, (same_width and inherited[field]) or usual_files, opening.width
            )

        king_files = castling_files("castling_king_files", castling_king_files, (-2, 2))
        rook_files = castling_files("castling_rook_files", castling_rook_files, (-1, 0))
        self._fill(
            name=read.text("name", name, required=True),
            description=read.text("description", description),
            start=opening.fen,
            pieces=MappingProxyType(all_pieces),
            piece_names=MappingProxyType(all_names),
            promotions=read.promotions(chosen("promotions", promotions), kinds),
            promotion_ranks=read.whole_number(
                "promotion_ranks", chosen("promotion_ranks", promotion_ranks), opening.height - 1
            ),
            promotion_limits=read.limits(chosen("promotion_limits", promotion_limits), kinds),
            double_step_rank=read.double_step_rank(
                chosen("double_step_rank", double_step_rank), opening.height
            ),
            castling_king_files=king_files,
            castling_rook_files=king_files and rook_files,
            chess960=read.flag("chess960", chosen("chess960", chess960)),
            width=opening.width,
            height=opening.height,
            kinds=MappingProxyType(kinds),
            _start=opening,
        )
        opening.check_castling(self.castling_king_files, self.castling_rook_files, self.chess960)
        self._fill(_hash=hash(self._key()))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Variant:
        """Read a TOML file whose keys are this class's arguments, with `false` for None."""
        fields = read_variant_file(path, allowed=(*_FIELDS, "base"))
        try:
            return Variant(**fields)
        except VariantError as error:
            raise VariantError(f"{os.fspath(path)}: {error}") from None

    @staticmethod
    def named(name: str) -> Variant:
        """A built-in variant. Case, spaces and hyphens in its name do not matter."""
        if not isinstance(name, str):
            raise wrong_type("a variant's name", name)
        plain = name.lower().replace(" ", "").replace("-", "").replace("_", "")
        if plain in (_STANDARD_NAME, "standard"):
            return STANDARD
        if plain not in builtin_stems():
            raise VariantError(
                f"Unknown variant {quoted(name)}. The built-in ones are "
                f"{', '.join(Variant.names())}."
            )
        return _builtin(plain)

    @staticmethod
    def names() -> list[str]:
        """The names of the built-in variants."""
        return sorted([_STANDARD_NAME, *builtin_stems()])

    def promotions_for(self, color: Color) -> str:
        """The letters that this side's pawns promote to, the default choice first."""
        side = require_color(color).value
        return self.promotions if isinstance(self.promotions, str) else self.promotions[side]

    def letter_of(self, piece: Piece) -> str:
        """A piece's letter in this variant: lower case for Black, and `?` if it has none."""
        letter = self._letter(type(piece)) or "?"
        return letter if piece.color is Color.WHITE else letter.lower()

    def _letter(self, kind: type[Piece]) -> str | None:
        return next((letter for letter, own in self.kinds.items() if own is kind), kind.symbol)

    def _role(self, kind: type[Piece]) -> type[Piece]:
        """King, Pawn or Piece. The variant's own go by their letter, and others by their class."""
        if kind in self.kinds.values():
            return King if kind is self.kinds["K"] else Pawn if kind is self.kinds["P"] else Piece
        return King if issubclass(kind, King) else Pawn if issubclass(kind, Pawn) else Piece

    def to_dict(self) -> dict[str, Any]:
        """Plain data from which `Variant(**data)` makes an equal variant."""
        values = {field: getattr(self, field) for field in _FIELDS}
        return {
            field: dict(value) if isinstance(value, MappingProxyType) else value
            for field, value in values.items()
        }

    def _key(self) -> tuple[object, ...]:
        return tuple(
            frozenset(value.items()) if isinstance(value, dict) else value
            for value in self.to_dict().values()
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return _from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Variant {self.name!r}, {self.width}x{self.height}>"


def as_variant(variant: object) -> Variant:
    """The Variant that a `variant=` argument stands for."""
    if isinstance(variant, Variant):
        return variant
    if isinstance(variant, str):
        return Variant.named(variant)
    raise wrong_type("a Variant or its name", variant)


def _from_dict(fields: dict[str, Any]) -> Variant:
    return Variant(**fields)


@cache
def _builtin(stem: str) -> Variant:
    return Variant.load(builtin_path(stem))


STANDARD = Variant(_STANDARD_NAME, description="Standard chess.")
