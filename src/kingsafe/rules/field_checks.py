"""Checks on the fields of a Variant. Each returns the value to keep, or raises VariantError."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError, quoted
from kingsafe.rules.pieces import (
    ORTHODOX,
    PROMOTED,
    King,
    Pawn,
    Piece,
    declared_piece,
    is_piece_letter,
    is_scripted,
)
from kingsafe.rules.placement import FILES, MAX_SQUARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kingsafe.rules.variant import Variant

WINGS = ("kingside", "queenside")
MOST_DECLARED_KINDS = 26
_LONGEST_TEXT = 500


def refuse(field: str, expected: str, value: object) -> VariantError:
    if value is None and "." in field:  # an option that its table leaves out
        return VariantError(f"{field} is missing: it must be {expected}.")
    return VariantError(f"{field} must be {expected}, not {quoted(value)}.")


def _is_control(char: str) -> bool:
    """Unlike `isprintable`, this lets in no-break spaces and the joiners of emoji."""
    return not char.isprintable() and char not in "\u00a0\u202f\u200c\u200d"


def text(field: str, value: object, _: object = None, *, required: bool = False) -> str:
    """One line of printable text."""
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT or any(map(_is_control, value)):
        raise refuse(field, f"one line of at most {_LONGEST_TEXT} characters", value)
    if required and not value.strip():
        raise VariantError(f"{field} cannot be empty.")
    return value


def flag(field: str, value: object, _: Variant) -> bool:
    """True or False."""
    if not isinstance(value, bool):
        raise refuse(field, "true or false", value)
    return value


def board_style(field: str, value: object, _: Variant) -> object:
    return one_of(field, value, "chequered", "plain", "lines")


def piece_style(field: str, value: object, _: Variant) -> object:
    return one_of(field, value, "figures", "discs", "wedges", "thai", "persian")


def one_of(field: str, value: object, *choices: str) -> object:
    if value not in choices:
        raise refuse(field, f"{', '.join(map(repr, choices[:-1]))} or {choices[-1]!r}", value)
    return value


def whole_number(field: str, value: object, most: int) -> int:
    """An int from 1 to `most`."""
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise refuse(field, f"a whole number from 1 to {most}", value)
    return value


def by_letter(field: str, table: object) -> dict[str, object]:
    """A mapping keyed by piece letters, which become upper case."""
    if table is None:
        return {}
    if not isinstance(table, Mapping):
        raise refuse(field, "a table keyed by piece letters", table)
    entries = {}
    for key, value in table.items():
        if not is_piece_letter(key):
            raise refuse(f"Each key of {field}", "one letter from A to Z, or one after '+'", key)
        if key.upper() in entries:
            raise VariantError(f"{field} gives the letter {key.upper()} twice.")
        entries[key.upper()] = value
    return entries


def require_defined(field: str, letter: str, known: Mapping[str, object]) -> None:
    if letter not in known:
        raise VariantError(f"{field} uses {letter!r}, which is not defined: add it to pieces.")


def about_pieces(field: str, table: dict[str, object], _: Variant) -> Mapping[str, object]:
    """`kinds` checks these."""
    return MappingProxyType(table)


def kinds(pieces: Mapping[str, object], names: Mapping[str, object]) -> dict[str, type[Piece]]:
    """The class for every letter: first the orthodox six, in the kernel's order; last, `+P`."""
    table = dict(ORTHODOX)
    definitions = {**ORTHODOX, **pieces}
    if len(definitions) > MOST_DECLARED_KINDS:
        raise VariantError(
            f"A variant has at most {MOST_DECLARED_KINDS} kinds of piece, "
            "with the orthodox six and the promoted ones."
        )
    for letter in sorted(definitions, key=len):
        definition = definitions[letter]
        name = text("A piece's name", names[letter], required=True) if letter in names else None
        if letter.startswith(PROMOTED):
            require_defined(f"The piece {letter}", letter[1], table)
            if isinstance(definition, str):
                name = name or f"promoted {table[letter[1]].name}"
        try:
            table[letter] = _kind(letter, definition, name)
        except VariantError as error:
            raise VariantError(f"Piece {letter}: {error}") from None
    for letter in names:
        require_defined("piece_names", letter, table)
    if len(set(table.values())) < len(table):
        raise VariantError("pieces gives one class two letters; make a subclass for the second.")
    return table


def _kind(letter: str, definition: object, name: str | None) -> type[Piece]:
    if isinstance(definition, str):
        return declared_piece(letter, definition, name)
    if not (isinstance(definition, type) and issubclass(definition, Piece)):
        raise refuse("its definition", "a Betza string or a Piece class", definition)
    if definition.betza is None and not is_scripted(definition):
        raise VariantError(f"{definition.__name__} has no `betza` and no `pseudo_legal_moves`.")
    if definition in ORTHODOX.values() and (name or definition.symbol != letter):
        return declared_piece(letter, definition.betza, name or definition.name)
    for role in (King, Pawn):
        if issubclass(definition, role) and letter != role.symbol:
            raise VariantError(
                f"{definition.__name__} is a {role.__name__}, and a variant's only {role.name} is "
                f"its {role.symbol}. Give it that letter, or subclass Piece instead."
            )
    if name is not None:
        raise VariantError(f"set `name` on {definition.__name__}, not in piece_names.")
    return definition


def promotion_ranks(field: str, value: object, variant: Variant) -> int:
    return whole_number(field, value, variant.height - 1)


def limits(field: str, value: object, variant: Variant) -> Mapping[str, int]:
    """For each letter, the number that a side must have fewer than to promote to it."""
    table = {}
    for letter, most in by_letter(field, value).items():
        require_defined(field, letter, variant.kinds)
        table[letter] = whole_number(f"The promotion limit of {letter}", most, MAX_SQUARES)
    return MappingProxyType(table)


def double_step_rank(field: str, value: object, variant: Variant) -> object:
    """A rank counted from 1, several, "any" or None."""
    if value is None or value == "any":
        return value
    what = f"{field}, unless it is 'any' or off,"
    if isinstance(value, list | tuple) and value:
        return tuple(sorted({whole_number(what, rank, variant.height) for rank in value}))
    return whole_number(what, value, variant.height)


def files_at(columns: tuple[int, ...], width: int) -> dict[str, str]:
    """The files of a kingside and a queenside column; negative ones count from the right."""
    return {wing: FILES[column % width] for wing, column in zip(WINGS, columns, strict=True)}


def files(field: str, value: object, variant: Variant) -> Mapping[str, str] | None:
    """A file for each wing; or None, which both fields are if the king does not castle."""
    if value is None:
        return None
    width = variant.width
    if not isinstance(value, Mapping) or set(value) != set(WINGS):
        raise refuse(field, "a table with a file for kingside and one for queenside", value)
    for wing in WINGS:
        if value[wing] not in list(FILES[:width]):
            raise refuse(f"{field}.{wing}", f"a file from a to {FILES[width - 1]}", value[wing])
    return variant.castling_king_files and MappingProxyType({wing: value[wing] for wing in WINGS})
