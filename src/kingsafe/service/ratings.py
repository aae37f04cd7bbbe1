"""Which rating a game counts for, and what it does to it. Every store keeps ratings by this."""

from __future__ import annotations

from functools import cache, lru_cache
from math import inf, nextafter
from typing import NamedTuple

from kingsafe.competition.glicko import Rating
from kingsafe.errors import ChessError, VariantError
from kingsafe.kernel.core import Board
from kingsafe.play.setup import SetupFactory
from kingsafe.play.speeds import SPEEDS
from kingsafe.play.speeds import speed_of as speed_of  # for a released migration
from kingsafe.rules.builtin import plain_name
from kingsafe.rules.variant import STANDARD, Variant, is_builtin

RATED_PLIES = 2  # a game counts once each side has moved
_PERIOD_SECONDS = 7 * 24 * 3600
_RECENT_GAMES = 12


class PlayerRating(NamedTuple):
    """One player's rating in one category, as their last game left it."""

    rating: Rating = Rating()
    games: int = 0
    at: float = 0.0
    recent: tuple[int, ...] = ()  # before each of the last games

    def as_of(self, moment: float) -> Rating:
        return self.rating.idle(max(0.0, moment - self.at) / _PERIOD_SECONDS)

    @property
    def shown(self) -> int:
        return round(self.rating.rating)

    @property
    def progress(self) -> int:
        return self.shown - self.recent[0] if self.recent else 0


Book = dict[tuple[str, str], PlayerRating]  # by player and category


class RatedGame(NamedTuple):
    number: int
    white: str
    black: str
    category: str
    score: float  # White's
    ended: float

    @property
    def keys(self) -> list[tuple[str, str]]:
        return [(self.white, self.category), (self.black, self.category)]


def rate(book: Book, game: RatedGame) -> float:
    """Enter a game, as a rating period of its own, and return the time at which it counts.

    That is after both players' earlier games, so a rebuild in order of time gives the same figures.
    """
    white, black = (book.get(key, PlayerRating()) for key in game.keys)
    at = max(game.ended, nextafter(max(white.at, black.at), inf))
    sides = (white, black, game.score), (black, white, 1 - game.score)
    for key, (own, other, score) in zip(game.keys, sides, strict=True):
        rating = own.as_of(at).after([(other.as_of(at), score)])
        recent = (*own.recent, own.shown)[-_RECENT_GAMES:]
        book[key] = PlayerRating(rating, own.games + 1, at, recent)
    return at


@lru_cache(maxsize=256)
def category_of(variant: str, speed: str) -> str:
    """Chess has a rating for each speed, and every other variant has one, under its name."""
    return speed if variant == STANDARD.name else variant


def is_a_start(variant: Variant, fen: str | None) -> bool:
    """Whether a position is one from which the variant is ordinarily played. None is its start."""
    if fen is None or fen == variant.start:
        return True
    position = Board(fen, variant=variant).fen()
    if variant == Variant.named("chess960"):
        return position in _chess960_starts()
    return position == Board(variant=variant).fen()


@cache
def _chess960_starts() -> frozenset[str]:
    return frozenset(SetupFactory.chess960(number).fen() for number in range(960))


def require_a_start(variant: Variant, fen: str | None) -> None:
    """A set position may favour one side, which the ratings would take for skill."""
    if not is_a_start(variant, fen):
        raise ChessError("A game from a set position cannot be rated.")


def listed_name(variant: Variant) -> str:
    """The name by which its games are shown and found, which a borrowed one must not be."""
    return variant.name if has_its_own_name(variant) else f"custom {variant.name}"


@lru_cache(maxsize=128)
def has_its_own_name(variant: Variant) -> bool:
    """Whether its ratings cannot be mistaken for a speed's or a built-in variant's."""
    if is_builtin(variant):
        return True
    try:
        Variant.named(variant.name)
    except VariantError:
        return plain_name(variant.name) not in map(plain_name, SPEEDS)
    return False
