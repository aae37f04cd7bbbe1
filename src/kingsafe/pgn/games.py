"""From a Game to a Record and back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from kingsafe.errors import ChessError, TimeControlError, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.play.clock import Clock
from kingsafe.play.game import Game
from kingsafe.play.player import Player
from kingsafe.play.status import DrawRules
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import WINNERS, Outcome, Termination

if TYPE_CHECKING:
    from kingsafe.pgn.record import Record

# The standard has only a few words for Termination, so the exact cause has a tag of its own.
_EXACT_CAUSE = "TerminationDetails"
_FLAG = "time forfeit"
_STANDARD_CAUSES = {
    Termination.TIMEOUT: _FLAG,
    Termination.TIMEOUT_UNWINNABLE: _FLAG,
    Termination.ABANDONMENT: "abandoned",
    Termination.ABORTED: "abandoned",
}


def record_of(game: Game, from_board: Callable[[Board], Record]) -> Record:
    """The Record of a Game as it stands."""
    if not isinstance(game, Game):
        raise wrong_type("a Game", game)
    record = from_board(game.board)
    outcome, tags = game.outcome, record.tags
    tags |= {"White": game.white.name, "Black": game.black.name}
    tags["Result"] = outcome.result() if outcome else "*"
    if game.rules is not DrawRules.FIDE:
        tags["DrawRules"] = game.rules.value
    if game.clock is not None:
        white, black = (str(game.clock.control(color)) for color in Color)
        odds = {"WhiteTimeControl": white, "BlackTimeControl": black}
        tags |= {"TimeControl": white} if white == black else odds
        times = game.clock._times_after_moves()
        for ply, node in enumerate(record.root.mainline(), start=1):
            node.clock = times.get(ply)
    if outcome is None:
        tags["Termination"] = "unterminated"
    else:
        tags["Termination"] = _STANDARD_CAUSES.get(outcome.termination, "normal")
        tags[_EXACT_CAUSE] = outcome.termination.value
    return record


def game_of(record: Record, now: Callable[[], float]) -> Game:
    """The Game that a Record describes."""
    if record.errors:
        raise ChessError(f"A game with errors cannot be played on. At {record.errors[0]}")
    if not all(record.moves):
        raise ChessError("A game with a null move cannot be played on.")
    tags, board, clock = record.tags, record.end(), _clock(record.tags, now)
    white, black = (Player(tags.get(str(color), "?"), color) for color in Color)
    rules = next(
        (each for each in DrawRules if each.value == tags.get("DrawRules")), DrawRules.FIDE
    )
    if clock is not None:
        clock._resume(record.start().turn, record.clocks)
    game = Game(white, black, board=board, clock=clock, rules=rules)
    outcome = _outcome(record, game)
    if outcome is not None and outcome != game.outcome:
        game._end(outcome)
    return game


def _clock(tags: Mapping[str, str], now: Callable[[], float]) -> Clock | None:
    """None also for `-`, `?` and the prose that some files have there."""
    white, black = (tags.get(f"{color}TimeControl", tags.get("TimeControl", "")) for color in Color)
    with suppress(TimeControlError):
        return Clock(white, black=black, now=now)
    return None


def _outcome(record: Record, game: Game) -> Outcome | None:
    winner = WINNERS.get(record.result)
    with suppress(ValueError):
        stated = Outcome(Termination(record.tags.get(_EXACT_CAUSE, "")), winner)
        if stated.result() == record.result:
            return stated
    if record.result == "*" or (game.outcome and game.outcome.result() == record.result):
        return game.outcome
    if "time" in record.tags.get("Termination", "").lower():
        return Outcome(Termination.TIMEOUT if winner else Termination.TIMEOUT_UNWINNABLE, winner)
    if winner:
        return Outcome(Termination.RESIGNATION, winner)
    return game.board._claimable() or Outcome(Termination.AGREEMENT)
