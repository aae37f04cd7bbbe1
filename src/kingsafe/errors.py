"""Every error that Kingsafe raises for bad input. A call that raises has changed nothing."""

from __future__ import annotations

import operator
from enum import StrEnum

TYPE_CHECKING = False  # importing typing would double the cost of `import kingsafe`
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kingsafe.kernel.core import Position

NO_PASSING = "A player cannot pass: a null move is only for analysis."
_LONGEST_QUOTE = 40
_FROM_PYTHON_CHESS = {
    "Move": "kingsafe.Move.from_uci(move.uci())",
    "Board": "kingsafe.Board(board.fen())",
    "Piece": "its letter, piece.symbol()",
    "SquareSet": "kingsafe.SquareSet(int(squares))",
}


class ChessError(ValueError):
    """The base of every Kingsafe error."""


class InvalidPositionError(ChessError):
    """A bad FEN, square, piece or placement. `reasons` holds one sentence for each fault."""

    reasons: tuple[str, ...]

    def __init__(self, *reasons: str) -> None:
        super().__init__(*reasons)
        self.reasons = reasons

    def __str__(self) -> str:
        return " ".join(self.reasons)


class InvalidMoveError(ChessError):
    """Text that is not a move."""


class AmbiguousMoveError(ChessError):
    """SAN that fits more than one legal move."""


class IllegalMoveReason(StrEnum):
    """Why a move is refused. Where several apply, the first in this order is given.

    Castling has an order of its own: `castling_rights`, `blocked`, `in_check`,
    `castling_through_check`, `into_check`.
    """

    GAME_OVER = "game_over"
    EMPTY_SQUARE = "empty_square"
    WRONG_TURN = "wrong_turn"
    NOT_IN_POCKET = "not_in_pocket"
    BAD_DROP = "bad_drop"
    OWN_PIECE = "own_piece"
    UNREACHABLE = "unreachable"
    OUTSIDE_REGION = "outside_region"
    CASTLING_RIGHTS = "castling_rights"
    BLOCKED = "blocked"
    BAD_PROMOTION = "bad_promotion"
    KINGS_FACE = "kings_face"
    CASTLING_THROUGH_CHECK = "castling_through_check"
    INTO_CHECK = "into_check"
    PINNED = "pinned"
    IN_CHECK = "in_check"
    EXPOSES_KING = "exposes_king"
    BLASTS_OWN_KING = "blasts_own_king"
    GIVES_CHECK = "gives_check"
    MUST_CAPTURE = "must_capture"
    NULL_MOVE = "null_move"


class IllegalMoveError(ChessError):
    """A move that the rules refuse: `reason` says why and `squares` names the culprits."""

    reason: IllegalMoveReason
    squares: tuple[Position, ...]

    def __init__(
        self, message: str, reason: IllegalMoveReason, squares: Iterable[Position] = ()
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.squares = tuple(squares)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason, self.squares)


class EmptyHistoryError(ChessError, IndexError):
    """There is no move to take back or look at."""


class VariantError(ChessError):
    """A variant or a piece that cannot work."""


class TimeControlError(ChessError):
    """A time control that cannot be read."""


class DamagedFileError(ChessError):
    """A compressed file is damaged or cut short. The games before the damage have been given."""

    table: Any = None
    """From `data.read_part`, the Arrow table of those games."""


class EpdError(ChessError):
    """A line of EPD that cannot be read."""


class EngineError(ChessError):
    """An engine has failed, or cannot do what it was asked."""


class BookError(ChessError):
    """An opening book that cannot be read or written, or a position that no book can have."""


class NetworkError(ChessError):
    """A trained network that cannot be read, or that is for other rules."""


class CollectionError(ChessError):
    """A collection that is missing, damaged or too new, or that cannot be written."""


class TablebaseError(ChessError):
    """An endgame table that cannot be read, or a position that no table can have."""


class MissingTableError(TablebaseError, KeyError):
    """A position needs a table that is not there."""

    __str__ = ValueError.__str__  # KeyError's would put the message in quotes


class UnknownGameError(ChessError):
    """No game has this id."""


class StaleMoveError(ChessError):
    """There has been a move or a takeback since the `expected_seq` that came with a move."""


class StoreError(ChessError):
    """The database has failed. The game is as it was, unless the message says otherwise."""


class Restoring:
    """Around the restoring of a pickle: parts that do not fit together raise ChessError."""

    def __init__(self, what: str) -> None:
        self._what = what

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        misfits = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
        if isinstance(error, misfits) and not isinstance(error, ChessError):
            raise ChessError(f"The pickle of {self._what} is damaged: {error}.") from error


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, with control characters escaped."""
    if isinstance(value, str):
        clipped = value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "..."
        return repr(str(clipped))
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # nested too deeply, or a number with too many digits
        return f"an enormous {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def counted(number: int, noun: str) -> str:
    """`1 rank`, `2 ranks`."""
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def wrong_type(expected: str, value: object) -> TypeError:
    """The error for an argument that is not `expected`, such as "a Color"."""
    kind, shown = type(value).__name__, quoted(value)
    label = "" if value is None or kind in shown else f"{kind} "
    return TypeError(f"Expected {expected}, not {label}{shown}.{_conversion_of(value)}")


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """An int, or one of NumPy's, within bounds."""
    is_whole = hasattr(value, "__index__") and type(value).__name__ not in ("bool", "bool_")
    number = operator.index(value) if is_whole else None  # type: ignore[arg-type]
    if number is None or number < least or (most is not None and number > most):
        bounds = f"from {least}" if most is None else f"from {least} to {most:,}"
        raise ChessError(f"{name} is a whole number {bounds}, not {quoted(value)}.")
    return number


def never_equal(value: object, other: object, advice: str) -> TypeError:
    """The error for a comparison that its writer expects to be true at times, and never would."""
    return TypeError(f"{quoted(value)} cannot be compared with {quoted(other)}: {advice}.")


def _conversion_of(value: object) -> str:
    """How to bring a value over from python-chess, or from `kingsafe.chess`."""
    for kind in type(value).__mro__:
        package = kind.__module__.removeprefix("kingsafe.").partition(".")[0]
        if package == "chess" and kind.__name__ in _FROM_PYTHON_CHESS:
            return f" Convert it from python-chess with {_FROM_PYTHON_CHESS[kind.__name__]}."
    return ""
