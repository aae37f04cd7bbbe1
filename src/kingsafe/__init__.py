"""Which chess moves are legal, and why the others are not.

>>> from kingsafe import Board
>>> Board().legal_move_count()
20
"""

from kingsafe.errors import (
    AmbiguousMoveError,
    ChessError,
    EmptyHistoryError,
    IllegalMoveError,
    IllegalMoveReason,
    InvalidMoveError,
    InvalidPositionError,
    UnknownGameError,
    VariantError,
)
from kingsafe.kernel.core import Board, Move, Position
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome, Termination
from kingsafe.rules.pieces import Bishop, King, Knight, Pawn, Piece, Queen, Rook
from kingsafe.rules.variant import Variant
from kingsafe.study.analysis import analyse, is_in_check

__version__ = "0.1.0"
