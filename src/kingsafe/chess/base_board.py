"""BaseBoard: the methods that programs call seldom, over its compiled ones."""

from __future__ import annotations

from kingsafe.chess.bitboards import flip_vertical
from kingsafe.chess.constants import FILE_NAMES, STARTING_FEN, WHITE, Bitboard, Color, Square
from kingsafe.chess.core import BaseBoardCore, Piece, Rules
from kingsafe.chess.left_out import PRIVATE, PRIVATE_METHODS, LeftOut, refuse_private_overrides
from kingsafe.chess.support import svg_module
from kingsafe.rules.chess960 import start_numbers, start_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, ClassVar, Self

_BITBOARDS = ("pawns", "knights", "bishops", "rooks", "queens", "kings", "occupied", "promoted")


class BaseBoard(BaseBoardCore):  # noqa: PLW1641  # mutable, so unhashable
    """The pieces alone, from the first field of a FEN. With None, the board is empty."""

    _rules: ClassVar[Rules]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        refuse_private_overrides(cls)

    @classmethod
    def empty(cls) -> Self:
        """A board with no pieces."""
        return cls(None)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """The start of Chess960 with this number, from 0 to 959."""
        board = cls.empty()
        board.set_chess960_pos(scharnagl)
        return board

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Set up the start of Chess960 with this number, from 0 to 959."""
        BaseBoardCore.set_board_fen(self, start_pieces(scharnagl))

    def chess960_pos(self) -> int | None:
        """The number of this start of Chess960, or None if it is not one."""
        return start_numbers().get(BaseBoardCore.board_fen(self, promoted=True))

    def set_piece_map(self, pieces: Mapping[Square, Piece]) -> None:
        """Have these pieces on these squares, and no others."""
        placed = BaseBoard(None)
        for square, piece in pieces.items():
            placed.set_piece_at(square, piece)
        BaseBoardCore.set_board_fen(self, placed.board_fen())

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Move the pieces by a function of bitboards, such as `flip_vertical`."""
        for name in _BITBOARDS:
            setattr(self, name, f(getattr(self, name)))
        self.occupied_co = [f(side) for side in self.occupied_co]

    def transform(self, f: Callable[[Bitboard], Bitboard]) -> Self:
        """A copy after `apply_transform`."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def apply_mirror(self) -> None:
        """Flip the board from top to bottom and swap the colours, which keeps the position."""
        self.apply_transform(flip_vertical)
        self.occupied_co = self.occupied_co.copy()[::-1]

    def mirror(self) -> Self:
        """A copy after `apply_mirror`."""
        board = self.copy()
        board.apply_mirror()
        return board

    def unicode(
        self,
        *,
        invert_color: bool = False,
        borders: bool = False,
        empty_square: str = "⭘",
        orientation: Color = WHITE,
    ) -> str:
        """A diagram of figurines, as the side `orientation` sees it."""
        order = 1 if orientation else -1
        rule = "  " + "-" * 17
        lines = []
        for rank in range(7, -1, -1)[::order]:
            pieces = [self.piece_at(8 * rank + file) for file in range(8)[::order]]
            marks = [
                piece.unicode_symbol(invert_color=invert_color) if piece else empty_square
                for piece in pieces
            ]
            lines += [rule, f"{rank + 1} |{'|'.join(marks)}|"] if borders else [" ".join(marks)]
        if borders:
            lines += [rule, "   " + " ".join(FILE_NAMES[::order])]
        return "\n".join(lines)

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self.board_fen(promoted=False).translate(_DOTS).split("/")))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def _repr_svg_(self) -> str:
        return str(svg_module().board(board=self, size=400))

    def __eq__(self, board: object) -> bool:
        if not isinstance(board, BaseBoard):
            return NotImplemented
        return self.board_fen(promoted=False) == board.board_fen(promoted=False)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        memo[id(self)] = board = self.copy()
        return board

    # Pickles outlive releases, so keep reading this state.

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pieces": BaseBoardCore.board_fen(self, promoted=True)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        attributes = state.copy()
        pieces = attributes.pop("_pieces")
        vars(self).update(attributes)
        BaseBoardCore.set_board_fen(self, pieces)


def _blank(kind: type[BaseBoard]) -> BaseBoard:
    return kind.__new__(kind)


_DOTS = {ord(str(count)): "." * count for count in range(1, 9)}

BaseBoard._rules = Rules("chess", STARTING_FEN, BaseBoard)
for _name in (*PRIVATE_METHODS, "_stack"):
    setattr(BaseBoard, _name, LeftOut(f"Board.{_name}", PRIVATE))
