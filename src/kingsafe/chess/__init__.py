"""python-chess's interface, on Kingsafe's kernel.

>>> import kingsafe.chess as chess
>>> board = chess.Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
"""

# ruff: noqa: F403

from collections.abc import Iterable as _Iterable

from kingsafe.chess import left_out as _left_out
from kingsafe.chess.base_board import BaseBoard as BaseBoard
from kingsafe.chess.bitboards import *
from kingsafe.chess.boards import Board as Board
from kingsafe.chess.constants import *
from kingsafe.chess.core import ByColor as ByColor
from kingsafe.chess.core import LegalMoveGenerator as LegalMoveGenerator
from kingsafe.chess.core import Move as Move
from kingsafe.chess.core import Piece as Piece
from kingsafe.chess.core import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from kingsafe.chess.core import SquareSet as SquareSet
from kingsafe.chess.core import between as between
from kingsafe.chess.core import lsb as lsb
from kingsafe.chess.core import msb as msb
from kingsafe.chess.core import ray as ray
from kingsafe.chess.core import scan_forward as scan_forward
from kingsafe.chess.core import scan_reversed as scan_reversed
from kingsafe.chess.core import square as square
from kingsafe.chess.core import square_distance as square_distance
from kingsafe.chess.core import square_file as square_file
from kingsafe.chess.core import square_mirror as square_mirror
from kingsafe.chess.core import square_name as square_name
from kingsafe.chess.core import square_rank as square_rank
from kingsafe.chess.errors import *
from kingsafe.chess.installing import install as install
from kingsafe.chess.outcomes import Outcome as Outcome
from kingsafe.chess.outcomes import Termination as Termination
from kingsafe.chess.squares import *
from kingsafe.chess.statuses import *
from kingsafe.chess.support import deferred_pattern as _deferred_pattern
from kingsafe.chess.tables import *

__version__ = "1.11.2"  # of the interface, which libraries test

SAN_REGEX = _deferred_pattern(
    r"^([NBRQK])?([a-h])?([1-8])?[x-]?([a-h][1-8])(=?[NBRQKnbrqk])?[+#]?\Z"
)
FEN_CASTLING_REGEX = _deferred_pattern(r"^(?:-|[A-HKQ]{0,2}[a-hkq]{0,2})\Z")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, SupportsInt

    ColorName = Literal["white", "black"]
    EnPassantSpec = Literal["legal", "fen", "xfen"]
    IntoSquareSet = SupportsInt | _Iterable[int]
else:
    ColorName = EnPassantSpec = str
    IntoSquareSet = int | _Iterable[int]

    __all__ = [
        name
        for name, value in globals().items()
        if name[0] != "_" and name != "TYPE_CHECKING" and type(value) is not type(_left_out)
    ]

    # These are objects because a module's `__getattr__` would slow every `chess.WHITE`.
    for _name in (
        "_BoardState",
        "_attack_table",
        "_carry_rippler",
        "_edges",
        "_rays",
        "_sliding_attacks",
        "_step_attacks",
    ):
        globals()[_name] = _left_out.LeftOut(_name, _left_out.PRIVATE)
    for _name in ("STATUS_MISSING_KING", "STATUS_TOO_MUCH_MATERIAL", "STATUS_VARIANT"):
        globals()[_name] = _left_out.LeftOut(_name, "`status()` has the finer flags of version 1")
