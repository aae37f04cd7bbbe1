"""python-chess's `chess.variant`: a class of board for each of Lichess's variants, and two more."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import ClassVar, TypeVar

from kingsafe.chess.boards import Board
from kingsafe.chess.constants import (
    BB_ALL,
    BB_RANK_1,
    BB_RANK_8,
    BISHOP,
    BLACK,
    COLORS,
    KNIGHT,
    PAWN,
    PIECE_TYPES,
    QUEEN,
    ROOK,
    STARTING_BOARD_FEN,
    WHITE,
    Bitboard,
)
from kingsafe.chess.core import ByColor, Move, Rules, SquareSet, scan_forward
from kingsafe.chess.pockets import CrazyhousePocket, Pockets
from kingsafe.chess.statuses import Status
from kingsafe.chess.support import packing_module
from kingsafe.chess.validity import flags_of
from kingsafe.errors import quoted
from kingsafe.rules.variant import Variant

__all__ = [
    "VARIANTS",
    "AntichessBoard",
    "AtomicBoard",
    "CrazyhouseBoard",
    "CrazyhousePocket",
    "GiveawayBoard",
    "HordeBoard",
    "KingOfTheHillBoard",
    "RacingKingsBoard",
    "SuicideBoard",
    "ThreeCheckBoard",
    "find_variant",
    "from_packed",
]

_Kind = TypeVar("_Kind", bound=type[Board])
_NO_KINGS = Status.NO_WHITE_KING | Status.NO_BLACK_KING


def _playing(variant: Variant | str) -> Callable[[_Kind], _Kind]:
    """Have a class play one of Kingsafe's variants, for which there are no endgame tables."""

    def decorate(kind: _Kind) -> _Kind:
        kind._rules = Rules(variant, kind.starting_fen, kind)
        kind.tbw_suffix = kind.tbz_suffix = kind.tbw_magic = kind.tbz_magic = None
        return kind

    return decorate


# The built-in variant of this name does not castle.
@_playing(Variant("suicide", base="giveaway", stalemate="fewer_pieces"))
class SuicideBoard(Board):
    """Captures are forced, the king is an ordinary piece, and with no move, fewer pieces win."""

    aliases: ClassVar[list[str]] = ["Suicide", "Suicide chess"]
    uci_variant = xboard_variant = "suicide"
    packed_variants: ClassVar[list[int]] = [128]
    connected_kings = captures_compulsory = True
    one_king = False

    def status(self) -> Status:
        return super().status() & ~(_NO_KINGS | Status.TOO_MANY_KINGS)


@_playing("giveaway")
class GiveawayBoard(SuicideBoard):
    """Suicide chess in which having no move always wins."""

    aliases: ClassVar[list[str]] = ["Giveaway", "Giveaway chess", "Give away", "Give away chess"]
    uci_variant = xboard_variant = "giveaway"
    packed_variants: ClassVar[list[int]] = [129]


@_playing("antichess")
class AntichessBoard(GiveawayBoard):
    """Giveaway without castling."""

    aliases: ClassVar[list[str]] = ["Antichess", "Anti chess", "Anti"]
    uci_variant = "antichess"
    packed_variants: ClassVar[list[int]] = [6]
    starting_fen = f"{STARTING_BOARD_FEN} w - - 0 1"


@_playing("atomic")
class AtomicBoard(Board):
    """A capture explodes the captor and the pieces beside it, pawns excepted."""

    aliases: ClassVar[list[str]] = ["Atomic", "Atom", "Atomic chess"]
    uci_variant = xboard_variant = "atomic"
    packed_variants: ClassVar[list[int]] = [7]
    connected_kings = True

    def status(self) -> Status:
        # The side to move may have had its king exploded, and an explosion can open many lines.
        excused = Status.NO_WHITE_KING if self.turn == WHITE else Status.NO_BLACK_KING
        excused |= Status.OPPOSITE_CHECK
        if self.checkers_mask().bit_count() <= 14:
            excused |= Status.TOO_MANY_CHECKERS
        if self._fitting_ep_square() is None:
            excused |= Status.IMPOSSIBLE_CHECK
        return super().status() & ~excused


@_playing("kingofthehill")
class KingOfTheHillBoard(Board):
    """A king that reaches the centre wins."""

    aliases: ClassVar[list[str]] = ["King of the Hill", "KOTH", "kingOfTheHill"]
    uci_variant = xboard_variant = "kingofthehill"
    packed_variants: ClassVar[list[int]] = [4]


@_playing("racingkings")
class RacingKingsBoard(Board):
    """The kings race to the eighth rank, and nobody may give check."""

    aliases: ClassVar[list[str]] = ["Racing Kings", "Racing", "Race", "racingkings"]
    uci_variant = xboard_variant = "racingkings"
    packed_variants: ClassVar[list[int]] = [9]
    starting_fen = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"

    def status(self) -> Status:
        most = {PAWN: 0, KNIGHT: 2, BISHOP: 2, ROOK: 2, QUEEN: 1}
        have_arrived = all(side & self.kings & BB_RANK_8 for side in self.occupied_co)
        return super().status() | flags_of(
            {
                Status.RACE_CHECK
                | Status.TOO_MANY_CHECKERS
                | Status.IMPOSSIBLE_CHECK: self.is_check(),
                Status.RACE_OVER: have_arrived and self.turn == BLACK,
                Status.RACE_MATERIAL: any(
                    len(self.pieces(kind, color)) > most[kind] for kind in most for color in COLORS
                ),
            }
        )


@_playing("horde")
class HordeBoard(Board):
    """White's thirty-six pawns must mate before they are all taken."""

    aliases: ClassVar[list[str]] = ["Horde", "Horde chess"]
    uci_variant = xboard_variant = "horde"
    packed_variants: ClassVar[list[int]] = [8]
    starting_fen = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"

    def status(self) -> Status:
        black, white = self.occupied_co
        excused = Status.NO_WHITE_KING
        if white.bit_count() <= 36:
            excused |= Status.TOO_MANY_WHITE_PIECES | Status.TOO_MANY_WHITE_PAWNS
        if not self.pawns & (BB_RANK_8 | black & BB_RANK_1):
            excused |= Status.PAWNS_ON_BACKRANK
        return super().status() & ~excused | flags_of({Status.TOO_MANY_KINGS: white & self.kings})


@_playing("threecheck")
class ThreeCheckBoard(Board):
    """The third check wins."""

    aliases: ClassVar[list[str]] = [
        "Three-check",
        "Three check",
        "Threecheck",
        "Three check chess",
        "3-check",
        "3 check",
        "3check",
    ]
    uci_variant = xboard_variant = "3check"
    packed_variants: ClassVar[list[int]] = [5]
    starting_fen = f"{STARTING_BOARD_FEN} w KQkq - 3+3 0 1"

    @property
    def remaining_checks(self) -> ByColor:
        """The checks that each side has yet to give, by its colour."""
        return ByColor(self, True)

    @remaining_checks.setter
    def remaining_checks(self, counts: Iterable[int]) -> None:
        self._set_remaining_checks(*counts)

    def is_irreversible(self, move: Move) -> bool:
        return super().is_irreversible(move) or self.gives_check(move)

    def _transposition_key(self) -> Hashable:
        checks = self.remaining_checks
        return super()._transposition_key(), checks[WHITE], checks[BLACK]

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self.remaining_checks = self.remaining_checks.copy()[::-1]


@_playing("crazyhouse")
class CrazyhouseBoard(Board):
    """Captured pieces change sides, and can be dropped on the board."""

    aliases: ClassVar[list[str]] = ["Crazyhouse", "Crazy House", "House", "ZH"]
    uci_variant = xboard_variant = "crazyhouse"
    packed_variants: ClassVar[list[int]] = [1]
    starting_fen = f"{STARTING_BOARD_FEN}[] w KQkq - 0 1"

    @property
    def pockets(self) -> list[CrazyhousePocket]:
        """Each side's pieces in hand, by its colour."""
        return Pockets(CrazyhousePocket._on(self, color) for color in (BLACK, WHITE))

    @pockets.setter
    def pockets(self, pockets: Iterable[CrazyhousePocket]) -> None:
        self.pockets[BLACK], self.pockets[WHITE] = [pocket.copy() for pocket in pockets]

    def legal_drop_squares_mask(self) -> Bitboard:
        """`legal_drop_squares` as a bitboard."""
        return self._safe_drops()

    def legal_drop_squares(self) -> SquareSet:
        """The empty squares on which a dropped piece would not leave its king in check."""
        return SquareSet(self.legal_drop_squares_mask())

    def generate_pseudo_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        """The drops on some squares, whether or not they leave the king in check."""
        for kind in PIECE_TYPES:
            drops = (Move(square, square, drop=kind) for square in scan_forward(to_mask))
            yield from filter(self.is_pseudo_legal, drops)

    def generate_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        """The legal drops on some squares."""
        return self.generate_pseudo_legal_drops(to_mask & self.legal_drop_squares_mask())

    def is_irreversible(self, move: Move) -> bool:
        return self._loses_rights(move)

    def _transposition_key(self) -> Hashable:
        black, white = map(str, self.pockets)
        return super()._transposition_key(), self.promoted, white, black

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self.pockets = self.pockets[::-1]

    def status(self) -> Status:
        excused = Status.VALID
        if self.pawns.bit_count() + sum(pocket.count(PAWN) for pocket in self.pockets) <= 16:
            excused |= Status.TOO_MANY_WHITE_PAWNS | Status.TOO_MANY_BLACK_PAWNS
        if self.piece_count() + sum(map(len, self.pockets)) <= 32:
            excused |= Status.TOO_MANY_WHITE_PIECES | Status.TOO_MANY_BLACK_PIECES
        return super().status() & ~excused


VARIANTS: list[type[Board]] = [
    Board,
    SuicideBoard,
    GiveawayBoard,
    AntichessBoard,
    AtomicBoard,
    KingOfTheHillBoard,
    RacingKingsBoard,
    HordeBoard,
    ThreeCheckBoard,
    CrazyhouseBoard,
]


def find_variant(name: str) -> type[Board]:
    """The class with this among its `aliases`, in any case; or ValueError."""
    for kind in VARIANTS:
        if name.lower() in map(str.lower, kind.aliases):
            return kind
    raise ValueError(f"unsupported variant: {quoted(name)}")


def from_packed(packed: bytes, *, chess960: bool = False) -> Board:
    """The position that `Board.pack` wrote, on a board of its variant."""
    number = packing_module().variant_number(packed)
    for kind in VARIANTS:
        if number in kind.packed_variants:
            return kind.from_packed(packed, chess960=chess960)
    raise ValueError(f"unsupported variant in a packed position: {number}")
