"""Checks on each field of a Variant. Each returns the value to keep, or raises VariantError."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from kingsafe.errors import VariantError, quoted
from kingsafe.rules.color import Color
from kingsafe.rules.pieces import (
    ORTHODOX,
    King,
    Pawn,
    Piece,
    declared_piece,
    is_letter,
    is_scripted,
)
from kingsafe.rules.placement import (
    EMPTY,
    FILES,
    MAX_FEN_LENGTH,
    MAX_SIDE,
    MAX_SQUARES,
    TYPOGRAPHY,
    expand_placement,
    square_name,
    width_faults,
)

WINGS = ("kingside", "queenside")
_LONGEST_TEXT = 500
_WIDEST_SHUFFLED = 10  # from the k-file on, X-FEN could not tell a file from "kingside"


def _refuse(field: str, expected: str, value: object) -> VariantError:
    return VariantError(f"{field} must be {expected}, not {quoted(value)}.")


def _is_control(char: str) -> bool:
    """Unlike `isprintable`, this lets in no-break spaces and the joiners of emoji."""
    return not char.isprintable() and char not in "\u00a0\u202f\u200c\u200d"


def text(field: str, value: object, *, required: bool = False) -> str:
    """One line of printable text."""
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT or any(map(_is_control, value)):
        raise _refuse(field, f"one line of at most {_LONGEST_TEXT} characters", value)
    if required and not value.strip():
        raise VariantError(f"{field} cannot be empty.")
    return value


def flag(field: str, value: object) -> bool:
    """True or False."""
    if not isinstance(value, bool):
        raise _refuse(field, "true or false", value)
    return value


def whole_number(field: str, value: object, most: int) -> int:
    """An int from 1 to `most`."""
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise _refuse(field, f"a whole number from 1 to {most}", value)
    return value


def by_letter(field: str, table: object) -> dict[str, object]:
    """A mapping keyed by piece letters, which become upper case."""
    if table is None:
        return {}
    if not isinstance(table, Mapping):
        raise _refuse(field, "a table keyed by piece letters", table)
    entries = {}
    for key, value in table.items():
        if not is_letter(key):
            raise _refuse(f"Each key of {field}", "one letter from A to Z", key)
        if key.upper() in entries:
            raise VariantError(f"{field} gives the letter {key.upper()} twice.")
        entries[key.upper()] = value
    return entries


def _require_defined(field: str, letter: str, known: Mapping[str, object]) -> None:
    if letter not in known:
        raise VariantError(f"{field} uses {letter!r}, which is not defined: add it to pieces.")


def kinds(pieces: dict[str, object], names: dict[str, object]) -> dict[str, type[Piece]]:
    """The class for every letter: the orthodox six first, in the kernel's order."""
    table = dict(ORTHODOX)
    for letter, definition in (ORTHODOX | pieces).items():
        name = text("A piece's name", names[letter], required=True) if letter in names else None
        try:
            table[letter] = _kind(letter, definition, name)
        except VariantError as error:
            raise VariantError(f"Piece {letter}: {error}") from None
    for letter in names:
        _require_defined("piece_names", letter, table)
    if len(set(table.values())) < len(table):
        raise VariantError("pieces gives one class two letters; make a subclass for the second.")
    return table


def _kind(letter: str, definition: object, name: str | None) -> type[Piece]:
    if isinstance(definition, str):
        return declared_piece(letter, definition, name)
    if not (isinstance(definition, type) and issubclass(definition, Piece)):
        raise _refuse("its definition", "a Betza string or a Piece class", definition)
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


def promotions(value: object, known: Mapping[str, object]) -> str | Mapping[str, str]:
    """Letters for both sides, or a table of them for `white` and `black`."""
    sides = [color.value for color in Color]
    if isinstance(value, Mapping) and set(value) == set(sides):
        return MappingProxyType({side: _promotion_letters(value[side], known) for side in sides})
    return _promotion_letters(value, known)


def _promotion_letters(value: object, known: Mapping[str, object]) -> str:
    if not isinstance(value, str) or not (value.isascii() and value.isalpha()):
        raise _refuse("promotions", "letters such as 'QRBN', or those for white and black", value)
    letters = "".join(dict.fromkeys(value.upper()))
    for letter in letters:
        _require_defined("promotions", letter, known)
        if letter in "KP":
            raise VariantError(f"promotions cannot hold {letter}: no pawn becomes a king or pawn.")
    return letters


def limits(value: object, known: Mapping[str, object]) -> Mapping[str, int]:
    """For each letter, the number that a side must have fewer than to promote to it."""
    table = {}
    for letter, most in by_letter("promotion_limits", value).items():
        _require_defined("promotion_limits", letter, known)
        table[letter] = whole_number(f"The promotion limit of {letter}", most, MAX_SQUARES)
    return MappingProxyType(table)


def double_step_rank(value: object, height: int) -> int | str | None:
    """A rank counted from 1, "any" or None."""
    if value is None:
        return None
    if value == "any":
        return "any"
    return whole_number("double_step_rank, unless it is 'any' or off,", value, height)


def files_at(columns: tuple[int, int], width: int) -> dict[str, str]:
    """The files of a kingside and a queenside column; negative ones count from the right."""
    return {wing: FILES[column % width] for wing, column in zip(WINGS, columns, strict=True)}


def files(field: str, value: object, width: int) -> Mapping[str, str] | None:
    """A file for each wing, or None."""
    if value is None:
        return None
    if not isinstance(value, Mapping) or set(value) != set(WINGS):
        raise _refuse(field, "a table with a file for kingside and one for queenside", value)
    for wing in WINGS:
        if value[wing] not in list(FILES[:width]):
            raise _refuse(f"{field}.{wing}", f"a file from a to {FILES[width - 1]}", value[wing])
    return MappingProxyType({wing: value[wing] for wing in WINGS})


class Start:
    """A variant's starting FEN, which gives the board's size and the squares for castling."""

    def __init__(self, fen: object, known: Mapping[str, object]) -> None:
        if not isinstance(fen, str) or not fen.strip() or len(fen) > MAX_FEN_LENGTH:
            raise _refuse("start", f"a FEN of at most {MAX_FEN_LENGTH} characters", fen)
        fields = fen.translate(TYPOGRAPHY).split()
        self.fen = " ".join(fields)
        self.rights = fields[2].strip("-") if len(fields) > 2 else ""
        self.has_castling_rights = bool(self.rights)
        self.ranks, faults = expand_placement(fields[0], known)
        widths = [len(rank) for rank in self.ranks]
        self.width, self.height = max(widths, key=widths.count), len(self.ranks)
        faults = faults or width_faults(self.ranks, self.width) or self._other_faults()
        if faults:
            raise VariantError(f"Bad start position. {' '.join(faults)}")

    def _other_faults(self) -> list[str]:
        if max(self.width, self.height) > MAX_SIDE or self.width * self.height > MAX_SQUARES:
            return [
                f"A {self.width}x{self.height} board is too large: the most is {MAX_SIDE} files, "
                f"{MAX_SIDE} ranks and {MAX_SQUARES} squares."
            ]
        if self.height < 2:
            return ["A board needs at least two ranks."]
        return [
            f"{color} has {count or 'no'} king{'s' if count else ''} ({king}) and needs one."
            for color, king in zip(Color, "Kk", strict=True)
            if (count := "".join(self.ranks).count(king)) != 1
        ]

    def king_square(self, color: Color) -> tuple[int, int]:
        """The row and column on which this side's king starts."""
        return divmod("".join(self.ranks).index("K" if color is Color.WHITE else "k"), self.width)

    def partner(self, color: Color, file: str) -> str | None:
        """The letter of this side's piece on `file` of its king's rank, if it could castle."""
        letter = self.ranks[self.king_square(color)[0]][FILES.index(file)]
        own = letter != EMPTY and letter.isupper() == (color is Color.WHITE)
        return letter.upper() if own and letter.upper() not in "KP" else None

    def check_castling(
        self,
        king_files: Mapping[str, str] | None,
        rook_files: Mapping[str, str] | None,
        chess960: bool,
    ) -> None:
        """Refuse castling rights that the start position cannot use."""
        if king_files is None:
            return
        if rook_files is None:
            raise VariantError("Castling needs castling_rook_files as well as castling_king_files.")
        if king_files["kingside"] == "a" or king_files["queenside"] == FILES[self.width - 1]:
            raise VariantError("castling_king_files leaves the rook no square beside the king.")
        if chess960:
            if self.width > _WIDEST_SHUFFLED:
                raise VariantError(f"chess960 castling fits at most {_WIDEST_SHUFFLED} files.")
            return
        for color, letters in zip(Color, ("KQ", "kq"), strict=True):
            row, king_col = self.king_square(color)
            for wing, letter in zip(WINGS, letters, strict=True):
                rook_col = FILES.index(rook_files[wing])
                on_its_wing = (rook_col > king_col) == (wing == "kingside")
                usable = on_its_wing and self.partner(color, rook_files[wing])
                if letter in self.rights and not usable:
                    raise VariantError(
                        f"The start position lets {color} castle {wing}, but has nothing to castle "
                        f"with on {square_name(row, rook_col)}. Drop {letter!r} from its castling "
                        "field or set castling_rook_files."
                    )
