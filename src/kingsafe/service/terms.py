"""What is fixed when a game is made, and how it is stored."""

from __future__ import annotations

import json
import re
import secrets
import string
import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import lru_cache

from kingsafe.bot.levels import LEVELS
from kingsafe.competition.checks import require_line
from kingsafe.errors import ChessError, VariantError, quoted, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.old_pickles import restore_fields
from kingsafe.play.game import Game
from kingsafe.play.player import Player
from kingsafe.play.speeds import speed_of
from kingsafe.play.status import DrawRules
from kingsafe.play.time_control import TimeControl, as_stages
from kingsafe.rules.color import Color, require_color
from kingsafe.rules.pieces import is_scripted
from kingsafe.rules.variant import Variant, is_builtin
from kingsafe.service.ratings import (
    Book,
    PlayerRating,
    category_of,
    has_its_own_name,
    listed_name,
    require_a_start,
)

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
MAX_NAME_LENGTH = 200
_ID_LENGTH = 8
_WITH_COLUMNS = ("id", "created", "white", "black")
_CLOCKS = ("clock", "black_clock")
_LONGEST = sys.float_info.max
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL takes no NUL, and UTF-8 no surrogate


class Restriction(StrEnum):
    """What a server's players may not do in a game, in Lichess's words."""

    NO_ABORT = "noAbort"
    NO_CLAIM_WIN = "noClaimWin"
    NO_EARLY_DRAW = "noEarlyDraw"
    NO_GIVE_TIME = "noGiveTime"
    NO_REMATCH = "noRematch"
    NO_TAKEBACK = "noTakeback"


@dataclass(frozen=True, slots=True)
class GameTerms:
    """What was fixed when a game was made. `GameService.create` describes the fields."""

    id: str
    created: float
    """When the game was made, as a Unix time."""
    white: Player
    black: Player
    variant: Variant
    fen: str
    clock: TimeControl | None = None
    black_clock: TimeControl | None = None
    starts_after_first_moves: bool = False
    first_move_seconds: float | None = None
    rules: DrawRules = DrawRules.FIDE
    white_bot: int | None = None
    """The level of the bot that plays White, or None. `black_bot` is the same for Black."""
    black_bot: int | None = None
    rated: bool = False
    no_show_forfeits: bool = False
    event: str | None = None
    round: str | None = None
    white_rating: int | None = None
    """White's rating as the game began, in a rated game or any between a server's accounts."""
    black_rating: int | None = None
    tournament: str | None = None
    """The id of the server's tournament that it belongs to."""
    restrictions: tuple[str, ...] = ()
    """The server's `rules`, such as `noAbort`."""

    __setstate__ = restore_fields

    @property
    def category(self) -> str:
        """Which of a player's ratings it is for: in chess its speed, or else its variant's name."""
        return category_of(variant_label(self), speed_of(self.clock))

    def player(self, color: Color) -> Player:
        """Who plays a side."""
        return self.white if require_color(color) is Color.WHITE else self.black

    def bot_level(self, color: Color) -> int | None:
        """The level of the bot that plays a side, or None."""
        return self.white_bot if require_color(color) is Color.WHITE else self.black_bot


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(_ID_LENGTH))


def require_text(label: str, text: object, longest: int) -> str:
    """Text that every store can hold."""
    if not isinstance(text, str):
        raise wrong_type(f"text for {label}", text)
    if len(text) > longest or _UNSTORABLE.search(text):
        raise ChessError(f"{label.capitalize()} has at most {longest:,} characters, and no NUL.")
    return text


def time_control(stored: str | None) -> TimeControl | None:
    """From the text that a database holds."""
    return None if stored is None else TimeControl.parse(as_stages(stored))


def given_control(control: TimeControl | str | None) -> TimeControl | None:
    """From a caller's argument."""
    return control if isinstance(control, TimeControl | None) else TimeControl.parse(control)


def checked(terms: GameTerms, bots: Mapping[Color, int]) -> GameTerms:
    """The terms with the bots seated, once all is known to make a game."""
    Game(terms.white, terms.black, rules=terms.rules)
    if not isinstance(terms.id, str) or not GAME_ID.fullmatch(terms.id):
        raise ChessError(
            f"A game's id is up to 64 letters, digits, - and _, not {quoted(terms.id)}."
        )
    for color in Color:
        require_text("a player's name", terms.player(color).name, MAX_NAME_LENGTH)
    if terms.black_clock is not None and terms.clock is None:
        raise ChessError("black_clock gives odds against `clock`, which is missing.")
    seconds = terms.first_move_seconds
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= _LONGEST):
        raise ChessError(f"first_move_seconds is a number above 0, not {quoted(seconds)}.")
    if not isinstance(bots, Mapping):
        raise wrong_type("bots such as {Color.BLACK: 3}", bots)
    for color, level in bots.items():
        require_color(color)
        if type(level) is not int or level not in LEVELS:
            raise ChessError(f"A bot's level is from 1 to {len(LEVELS)}, not {quoted(level)}.")
    if terms.no_show_forfeits and seconds is None:
        raise ChessError("no_show_forfeits needs first_move_seconds, to say how long to wait.")
    for label, text in (("An event's name", terms.event), ("A round", terms.round)):
        if text is not None:
            require_line(label, text)
    if terms.rated and (bots or terms.white.name == terms.black.name):
        raise ChessError("A rated game is between two players, and the bot has no rating.")
    if terms.rated and not has_its_own_name(terms.variant):
        raise VariantError(
            f"To be rated, a variant needs a name of its own, not {quoted(terms.variant.name)}."
        )
    if terms.rated:
        require_a_start(terms.variant, terms.fen)
    return replace(terms, white_bot=bots.get(Color.WHITE), black_bot=bots.get(Color.BLACK))


def with_ratings(terms: GameTerms, book: Book) -> GameTerms:
    white, black = (
        None
        if terms.bot_level(color)
        else book.get((terms.player(color).name, terms.category), PlayerRating()).shown
        for color in Color
    )
    return replace(terms, white_rating=white, black_rating=black)


def encode(terms: GameTerms) -> str:
    """JSON for all but the id, the time and the names, which have columns of their own."""
    names = (field.name for field in fields(terms) if field.name not in _WITH_COLUMNS)
    stored = {name: getattr(terms, name) for name in names}
    stored |= {name: stored[name] and str(stored[name]) for name in _CLOCKS}
    text = json.dumps(stored | {"variant": _definition(terms.variant), "rules": terms.rules.value})
    again = decode(terms.id, terms.created, terms.white.name, terms.black.name, text)
    if replace(again, white=terms.white, black=terms.black, variant=terms.variant) != terms:
        raise ChessError("These terms would not be read back as they are, so they are not stored.")
    Board(again.fen, variant=again.variant)
    return text


def decode(game_id: str, created: float, white: str, black: str, text: str) -> GameTerms:
    stored = json.loads(text)
    stored["variant"] = _variant_from(json.dumps(stored["variant"]))
    stored["rules"] = DrawRules(stored["rules"])
    stored["restrictions"] = tuple(stored.get("restrictions", ()))
    stored |= {name: time_control(stored[name]) for name in _CLOCKS}
    return GameTerms(
        game_id, created, Player(white, Color.WHITE), Player(black, Color.BLACK), **stored
    )


def variant_label(terms: GameTerms) -> str:
    """A rated game keeps its name even if a later release gives it to a built-in variant."""
    return terms.variant.name if terms.rated else listed_name(terms.variant)


def encode_variant(variant: Variant) -> str:
    """For what is yet to be played: a built-in variant's name, or another's whole definition."""
    return variant.name if is_builtin(variant) else json.dumps(_definition(variant))


def decode_variant(text: str) -> Variant:
    return _variant_from(text) if text.startswith("{") else Variant.named(text)


@lru_cache(maxsize=128)
def _definition(variant: Variant) -> dict[str, object]:
    """The whole definition, so that a later change to a built-in variant cannot alter a game."""
    data = variant.to_dict()
    for letter, piece in variant.pieces.items():
        if not isinstance(piece, str):
            if is_scripted(piece):
                raise VariantError(
                    f"A database cannot hold {piece.__name__}, whose moves are Python code: "
                    "declare it in Betza notation, or keep the game in memory."
                )
            data["pieces"][letter], data["piece_names"][letter] = piece.betza, piece.name
    return data


@lru_cache(maxsize=128)
def _variant_from(text: str) -> Variant:
    variant = Variant(**json.loads(text))
    return Variant.named(variant.name) if is_builtin(variant) else variant
