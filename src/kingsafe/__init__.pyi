# Written by scripts/package_stub.py; edit __init__.py and run `make stubs`.

from kingsafe.bot.engine import BotEngine
from kingsafe.engines.engine import Engine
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
from kingsafe.kernel.board.playouts import Playouts
from kingsafe.kernel.core import Board, Move, Position, SquareSet
from kingsafe.pgn.animation import save_animation
from kingsafe.play.clock import Clock
from kingsafe.play.events import (
    DrawDeclined,
    DrawOffered,
    GameEnded,
    GameEvent,
    MoveMade,
    MoveUndone,
)
from kingsafe.play.game import Game
from kingsafe.play.player import Player
from kingsafe.play.setup import SetupFactory
from kingsafe.play.status import DrawRules, GameStatus
from kingsafe.play.time_control import Stage, TimeControl
from kingsafe.players.analysis import Analysis
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome, Termination
from kingsafe.rules.pieces import Bishop, King, Knight, Pawn, Piece, Queen, Rook
from kingsafe.rules.variant import Variant
from kingsafe.service.game_service import GameService
from kingsafe.service.log import (
    GameAdjudicated,
    LogEntry,
    MessageSent,
    ServiceEvent,
    SpectatorSpoke,
    TakebackDeclined,
    TakebackOffered,
    TimeAdded,
)
from kingsafe.service.matchmaker import Matchmaker, Seek
from kingsafe.service.snapshot import Clocks, GameSummary, Snapshot
from kingsafe.service.terms import GameTerms
from kingsafe.service.watching import Watch
from kingsafe.study.analysis import analyse, is_in_check
from kingsafe.study.pictures import save_picture
from kingsafe.study.sightlines import Sightline, sightlines
from kingsafe.study.svg import save_svg, to_svg
from kingsafe.study.winning import can_win

__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "Bishop",
    "Board",
    "BookError",
    "BotEngine",
    "ChessError",
    "Clock",
    "Clocks",
    "CollectionError",
    "Color",
    "DamagedFileError",
    "DrawDeclined",
    "DrawOffered",
    "DrawRules",
    "EmptyHistoryError",
    "Engine",
    "EngineError",
    "EpdError",
    "Game",
    "GameAdjudicated",
    "GameEnded",
    "GameEvent",
    "GameService",
    "GameStatus",
    "GameSummary",
    "GameTerms",
    "IllegalMoveError",
    "IllegalMoveReason",
    "InvalidMoveError",
    "InvalidPositionError",
    "King",
    "Knight",
    "LogEntry",
    "Matchmaker",
    "MessageSent",
    "MissingTableError",
    "Move",
    "MoveMade",
    "MoveUndone",
    "NetworkError",
    "Outcome",
    "Pawn",
    "Piece",
    "Player",
    "Playouts",
    "Position",
    "Queen",
    "Rook",
    "Seek",
    "ServiceEvent",
    "SetupFactory",
    "Sightline",
    "Snapshot",
    "SpectatorSpoke",
    "SquareSet",
    "Stage",
    "StaleMoveError",
    "StoreError",
    "TablebaseError",
    "TakebackDeclined",
    "TakebackOffered",
    "Termination",
    "TimeAdded",
    "TimeControl",
    "TimeControlError",
    "UnknownGameError",
    "Variant",
    "VariantError",
    "Watch",
    "analyse",
    "can_win",
    "is_in_check",
    "save_animation",
    "save_picture",
    "save_svg",
    "sightlines",
    "to_svg",
]
__version__: str
