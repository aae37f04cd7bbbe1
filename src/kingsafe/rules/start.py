"""A variant's first position, as far as it can be understood without a board."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from kingsafe.errors import VariantError
from kingsafe.rules.color import Color
from kingsafe.rules.fen_extras import FenExtras
from kingsafe.rules.field_checks import WINGS, refuse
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

_KINGS = {Color.WHITE: "K", Color.BLACK: "k"}
_WIDEST_SHUFFLED = 10  # from the k-file on, X-FEN could not tell a file from "kingside"


class Start:
    """A variant's starting FEN, which gives the board's size and the squares for castling."""

    def __init__(self, fen: object, known: Mapping[str, object]) -> None:
        if not isinstance(fen, str) or not fen.strip() or len(fen) > MAX_FEN_LENGTH:
            raise refuse("start", f"a FEN of at most {MAX_FEN_LENGTH} characters", fen)
        self.fen = " ".join(fen.translate(TYPOGRAPHY).split())
        extras = FenExtras(self.fen)
        fields, self.walls = extras.plain.split(" "), extras.walls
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
        return []

    @property
    def occupied(self) -> list[str]:
        cells = enumerate("".join(self.ranks))
        return [square_name(*divmod(at, self.width)) for at, cell in cells if cell != EMPTY]

    def check_kings(self, royal_sides: Collection[Color]) -> None:
        faults = [
            f"{color} has {count or 'no'} king{'s' if count else ''} ({king}) and needs one."
            for color, king in _KINGS.items()
            if color in royal_sides and (count := "".join(self.ranks).count(king)) != 1
        ]
        if faults:
            raise VariantError(f"Bad start position. {' '.join(faults)}")

    def king_square(self, color: Color) -> tuple[int, int]:
        """The row and column on which this side's king starts; without one, a corner."""
        corner = 0 if color is Color.WHITE else self.width * self.height - 1
        found = "".join(self.ranks).find(_KINGS[color])
        return divmod(corner if found < 0 else found, self.width)

    def partner(self, color: Color, file: str) -> str | None:
        """The letter of this side's piece on `file` of its king's rank, if it could castle."""
        letter = self.ranks[self.king_square(color)[0]][FILES.index(file)]
        own = letter.isalpha() and letter.isupper() == (color is Color.WHITE)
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
        if rook_files is None and not self.has_castling_rights:
            raise VariantError(
                "castling_king_files needs castling rights in start, such as KQkq, "
                "or castling_rook_files."
            )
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
