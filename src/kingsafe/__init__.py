"""Which chess moves are legal, and why the others are not.

>>> from kingsafe import Board
>>> Board().legal_move_count()
20
"""

from kingsafe.errors import (
    AmbiguousMoveError,
    BookError,
    ChessError,
    CollectionError,
    DamagedFileError,
    EmptyHistoryError,
    EngineError,
    EpdError,
    IllegalMoveError,
    IllegalMoveReason,
    InvalidMoveError,
    InvalidPositionError,
    MissingTableError,
    NetworkError,
    StaleMoveError,
    StoreError,
    TablebaseError,
    TimeControlError,
    UnknownGameError,
    VariantError,
)
from kingsafe.kernel.core import Board, Move, Position, SquareSet
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome, Termination
from kingsafe.rules.pieces import Bishop, King, Knight, Pawn, Piece, Queen, Rook
from kingsafe.rules.variant import Variant

__version__ = "0.3.0"

# To keep the import quick, each of these modules loads when it is first asked for.
# `make stubs` writes __init__.pyi from this, for type checkers.
_DEFERRED = {
    "players.analysis": ("Analysis",),
    "kernel.board.playouts": ("Playouts",),
    "bot.engine": ("BotEngine",),
    "engines.engine": ("Engine",),
    "pgn.animation": ("save_animation",),
    "play.clock": ("Clock",),
    "play.events": (
        "DrawDeclined",
        "DrawOffered",
        "GameEnded",
        "GameEvent",
        "MoveMade",
        "MoveUndone",
    ),
    "play.game": ("Game",),
    "play.player": ("Player",),
    "play.setup": ("SetupFactory",),
    "play.status": ("DrawRules", "GameStatus"),
    "play.time_control": ("Stage", "TimeControl"),
    "service.game_service": ("GameService",),
    "service.log": (
        "GameAdjudicated",
        "LogEntry",
        "MessageSent",
        "ServiceEvent",
        "SpectatorSpoke",
        "TakebackDeclined",
        "TakebackOffered",
        "TimeAdded",
    ),
    "service.matchmaker": ("Matchmaker", "Seek"),
    "service.snapshot": ("Clocks", "GameSummary", "Snapshot"),
    "service.terms": ("GameTerms",),
    "service.watching": ("Watch",),
    "study.analysis": ("analyse", "is_in_check"),
    "study.pictures": ("save_picture",),
    "study.sightlines": ("Sightline", "sightlines"),
    "study.svg": ("save_svg", "to_svg"),
    "study.winning": ("can_win",),
}

# ruff: noqa: F401, PLE0605
__all__ = sorted(
    [name for name, value in globals().items() if isinstance(value, type)]
    + [name for names in _DEFERRED.values() for name in names]
)


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _DEFERRED.items():
        if name in names:
            globals()[name] = getattr(import_module(f"kingsafe.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'kingsafe' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
