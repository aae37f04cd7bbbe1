"""Board: the methods that programs call seldom, over its compiled ones."""

from __future__ import annotations

from importlib import import_module

from kingsafe.chess.base_board import BaseBoard
from kingsafe.chess.constants import (
    BB_ALL,
    BB_CORNERS,
    BB_E1,
    BB_E8,
    BB_SQUARES,
    COLORS,
    SQUARE_NAMES,
    STARTING_FEN,
    WHITE,
    Bitboard,
)
from kingsafe.chess.core import BoardCore, Move, Rules, adopt_methods, msb
from kingsafe.chess.errors import IllegalMoveError
from kingsafe.chess.statuses import Status
from kingsafe.chess.support import packing_module, svg_module
from kingsafe.chess.validity import status_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Any, ClassVar, Self

    from kingsafe.chess.epds import Operand, Operations
    from kingsafe.kernel.core import Board as KingsafeBoard


class Board(BoardCore, BaseBoard):  # noqa: PLW1641  # mutable, so unhashable
    """A position and the moves that led to it. `Board()` is the start, and `Board(None)` is empty.

    Nothing checks a position but `status`, nor a move that is given to `push`.
    """

    aliases: ClassVar[list[str]] = [
        "Standard",
        "Chess",
        "Classical",
        "Normal",
        "Illegal",
        "From Position",
    ]
    uci_variant: ClassVar[str | None] = "chess"
    xboard_variant: ClassVar[str | None] = "normal"
    packed_variants: ClassVar[list[int]] = [0, 2, 3]
    starting_fen: ClassVar[str] = STARTING_FEN

    tbw_suffix: ClassVar[str | None] = ".rtbw"
    tbz_suffix: ClassVar[str | None] = ".rtbz"
    tbw_magic: ClassVar[bytes | None] = bytes.fromhex("71e8235d")
    tbz_magic: ClassVar[bytes | None] = bytes.fromhex("d7660ca5")
    pawnless_tbw_suffix: ClassVar[str | None] = None
    pawnless_tbz_suffix: ClassVar[str | None] = None
    pawnless_tbw_magic: ClassVar[bytes | None] = None
    pawnless_tbz_magic: ClassVar[bytes | None] = None
    connected_kings: ClassVar[bool] = False
    one_king: ClassVar[bool] = True
    captures_compulsory: ClassVar[bool] = False

    # Making boards

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        """A board with no pieces."""
        return cls(None, chess960=chess960)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """The start of Chess960 with this number, from 0 to 959."""
        board = cls.empty(chess960=True)
        board.set_chess960_pos(scharnagl)
        return board

    @classmethod
    def from_epd(cls, epd: str, *, chess960: bool = False) -> tuple[Self, Operations]:
        """The position of a line of EPD, and its operations."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    @classmethod
    def from_packed(cls, packed: bytes, *, chess960: bool = False) -> Self:
        """The position that `pack` wrote."""
        board = cls.empty(chess960=chess960)
        board.unpack(packed)
        return board

    @classmethod
    def from_kingsafe(cls, board: KingsafeBoard) -> Self:
        """A `kingsafe.Board` with its history. Called on Board, it picks the variant's class."""
        converted: Self = import_module("kingsafe.chess.converting").from_kingsafe(cls, board)
        return converted

    def to_kingsafe(self) -> KingsafeBoard:
        """This game as a `kingsafe.Board`. A move of the stack that is not legal raises there."""
        converted: KingsafeBoard = import_module("kingsafe.chess.converting").to_kingsafe(self)
        return converted

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Set up the start of Chess960 with this number, from 0 to 959."""
        super().set_chess960_pos(scharnagl)
        self.chess960, self.turn, self.ep_square = True, WHITE, None
        self.castling_rights = self.rooks
        self.halfmove_clock, self.fullmove_number = 0, 1

    def chess960_pos(
        self,
        *,
        ignore_turn: bool = False,
        ignore_castling: bool = False,
        ignore_counters: bool = True,
    ) -> int | None:
        """The number of this start of Chess960, or None if it is not one."""
        is_start = (
            not self.ep_square
            and (ignore_turn or self.turn == WHITE)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return super().chess960_pos() if is_start else None

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Move the pieces and rights by a function of bitboards, and empty the move stack."""
        super().apply_transform(f)
        self.clear_stack()
        self.castling_rights = f(self.castling_rights)
        if self.ep_square is not None:
            self.ep_square = msb(f(BB_SQUARES[self.ep_square]))

    def apply_mirror(self) -> None:
        """Flip the board from top to bottom, and swap the colours and the turn."""
        super().apply_mirror()
        self.turn = not self.turn

    # Moves

    def generate_castling_moves(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """The castling moves from a king's square to a rook's."""
        if self.is_variant_end():
            return iter(())
        rooks = to_mask & self.clean_castling_rights() & self.occupied_co[self.turn]
        return BoardCore.generate_pseudo_legal_moves(self, from_mask, rooks)

    def generate_pseudo_legal_ep(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """The pseudo-legal captures en passant."""
        if self.ep_square is None:
            return iter(())
        passed = BB_SQUARES[self.ep_square] & to_mask
        moves = BoardCore.generate_pseudo_legal_moves(self, from_mask & self.pawns, passed)
        return filter(self.is_en_passant, moves)

    def generate_legal_ep(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """The legal captures en passant."""
        return filter(self.is_legal, self.generate_pseudo_legal_ep(from_mask, to_mask))

    def generate_pseudo_legal_captures(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """The pseudo-legal captures."""
        yield from self.generate_pseudo_legal_moves(
            from_mask, to_mask & self.occupied_co[not self.turn]
        )
        yield from self.generate_pseudo_legal_ep(from_mask, to_mask)

    def is_irreversible(self, move: Move) -> bool:
        """Whether this position cannot return after a pseudo-legal move."""
        return self.is_zeroing(move) or self._loses_rights(move) or self.has_legal_en_passant()

    def _loses_rights(self, move: Move) -> bool:
        touched = BB_SQUARES[move.from_square] ^ BB_SQUARES[move.to_square]
        kings = self.kings & ~self.promoted & touched
        return bool(touched & self.clean_castling_rights()) or any(
            kings & self.occupied_co[color] and self.has_castling_rights(color) for color in COLORS
        )

    # Endings and validity

    def result(self, *, claim_draw: bool = False) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def can_claim_draw(self) -> bool:
        """Whether fifty moves or a third repetition can be claimed, now or with the next move."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def status(self) -> Status:
        """All that is plainly wrong with the position, as flags; `STATUS_VALID` if nothing is."""
        return status_of(self)

    def is_valid(self) -> bool:
        """Whether `status` finds nothing wrong. The position may still be unreachable."""
        return self.status() == Status.VALID

    def has_chess960_castling_rights(self) -> bool:
        """Whether there is a castling right that only Chess960 could have."""
        shuffled = Board(self.board_fen(promoted=True), chess960=True)
        shuffled.castling_rights = self.castling_rights
        kings = [shuffled.king(color) for color in COLORS if shuffled.has_castling_rights(color)]
        return bool(shuffled.clean_castling_rights() & ~BB_CORNERS) or any(
            king is not None and not BB_SQUARES[king] & (BB_E1 | BB_E8) for king in kings
        )

    # Notation

    def castling_xfen(self) -> str:
        """The castling field of X-FEN, such as `KQkq`."""
        return self._fen_without_counters(False, "fen", False).split()[2]

    def castling_shredder_fen(self) -> str:
        """The castling field of Shredder-FEN, which names the rooks' files: `HAha`."""
        return self._fen_without_counters(True, "fen", False).split()[2]

    def shredder_fen(self, *, en_passant: str = "legal", promoted: bool | None = None) -> str:
        """The FEN with `castling_shredder_fen`."""
        return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)

    def epd(
        self,
        operations: Mapping[str, Operand] | None = None,
        *,
        shredder: bool = False,
        en_passant: str = "legal",
        promoted: bool | None = None,
        **more: Operand,
    ) -> str:
        """The position as EPD, with operations given as a mapping or by name."""
        position = self._fen_without_counters(shredder, en_passant, promoted)
        if not operations and not more:
            return position
        written = import_module("kingsafe.chess.epds").written(self, {**(operations or {}), **more})
        return f"{position} {written}"

    def set_epd(self, epd: str) -> Operations:
        """Set the position from a line of EPD, and return its operations."""
        operations: Operations = import_module("kingsafe.chess.epds").load(self, epd)
        return operations

    def pack(self, *, en_passant: str = "legal", ignore_counters: bool = False) -> bytes:
        """The position in Lichess's binary FEN."""
        return bytes(packing_module().packed_board(self, en_passant, ignore_counters))

    def unpack(self, packed: bytes) -> None:
        """Set the position from what `pack` wrote."""
        packing_module().load(self, packed)

    def lan(self, move: Move) -> str:
        """A move in long algebraic notation, such as `Ng1-f3`."""
        san = self.san(move)
        if not move or move.drop or san.startswith("O"):
            return san
        letter = san[0] if san[0].isupper() else ""
        joint = "x" if self.is_capture(move) else "-"
        rest = san[san.rindex(SQUARE_NAMES[move.to_square]) :]
        return f"{letter}{SQUARE_NAMES[move.from_square]}{joint}{rest}"

    def variation_san(self, variation: Iterable[Move]) -> str:
        """Some moves from here in numbered SAN, or IllegalMoveError."""
        board = self.copy(stack=False)
        words: list[str] = []
        for move in variation:
            if not board.is_legal(move):
                raise IllegalMoveError(f"illegal move {move} in position {board.fen()}")
            if board.turn == WHITE:
                number = f"{board.fullmove_number}. "
            else:
                number = "" if words else f"{board.fullmove_number}..."
            words.append(number + board.san_and_push(move))
        return " ".join(words)

    def xboard(self, move: Move, chess960: bool | None = None) -> str:
        """A move as XBoard writes it: UCI, but for `O-O` and `O-O-O` in Chess960."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    def parse_xboard(self, xboard: str) -> Move:
        """The legal move that XBoard's notation names."""
        return self.parse_san(xboard)

    def push_xboard(self, san: str) -> Move:
        """Make and return the move that `parse_xboard` finds."""
        return self.push_san(san)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

    def _repr_svg_(self) -> str:
        last_move = self.peek() if self.move_stack else None
        check = self.king(self.turn) if self.is_check() else None
        return str(svg_module().board(board=self, size=390, lastmove=last_move, check=check))

    def __eq__(self, board: object) -> bool:
        if not isinstance(board, Board):
            return NotImplemented
        return self.uci_variant == board.uci_variant and self._identity() == board._identity()

    # Pickles outlive releases, so keep reading this state.

    def __getstate__(self) -> dict[str, Any]:
        """Every position whole, since a program may have changed any of them by hand."""
        game = self.chess960, self._earlier(), self._stated(), list(self.move_stack)
        return {**vars(self), "_game": game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        attributes = state.copy()
        chess960, earlier, now, moves = attributes.pop("_game")
        vars(self).update(attributes)
        self.chess960 = chess960
        BoardCore.clear_stack(self)
        for position, move in earlier:
            self._restate(position)
            self._remember(Move(*move))
        self._restate(now)
        self.move_stack = list(moves)


Board._rules = Rules("chess", STARTING_FEN, Board)
adopt_methods(Board)
