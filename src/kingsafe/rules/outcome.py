"""How a game ended."""

from __future__ import annotations

from enum import StrEnum

from kingsafe.errors import ChessError, quoted
from kingsafe.rules.color import Color, require_color
from kingsafe.rules.frozen import Frozen


class Termination(StrEnum):
    """The exact cause of a game's end."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient_material"
    DEAD_POSITION = "dead_position"
    """Neither side can ever mate, although there is enough material."""
    FIVEFOLD_REPETITION = "fivefold_repetition"
    SEVENTYFIVE_MOVES = "seventyfive_moves"
    THREEFOLD_REPETITION = "threefold_repetition"
    FIFTY_MOVES = "fifty_moves"
    AGREEMENT = "agreement"
    RESIGNATION = "resignation"
    RESIGNATION_UNWINNABLE = "resignation_unwinnable"
    """A draw: a player resigned, but the opponent could not have mated."""
    TIMEOUT = "timeout"
    TIMEOUT_UNWINNABLE = "timeout_unwinnable"
    """A draw: a player ran out of time, but the opponent could not have mated."""
    ABANDONMENT = "abandonment"
    """A player left the game."""
    ABORTED = "aborted"
    """The game was called off, and has no result."""
    ADJUDICATION = "adjudication"
    RULES_INFRACTION = "rules_infraction"
    OTHER = "other"
    """A game from PGN ended for a cause that Kingsafe does not know."""
    EXPLOSION = "explosion"
    """A king was exploded, as in atomic chess."""
    CHECK_LIMIT = "check_limit"
    """A side gave the last check that it needed, as in three-check."""
    GOAL = "goal"
    """A piece reached its goal, as in King of the Hill."""
    EXTINCTION = "extinction"
    """A side ran out of certain pieces, as in antichess and Horde."""
    NO_MOVES = "no_moves"
    """A side was stalemated, in a variant in which that is not a draw."""
    BEING_MATED = "being_mated"
    """A side was mated, in a variant in which that does not lose, as in losers."""
    BARE_KING = "bare_king"
    """A side had only its king left, as in shatranj."""
    REPETITION = "repetition"
    """A position stood as often as a variant allows, and that is no threefold or fivefold draw."""
    PERPETUAL_CHECK = "perpetual_check"
    """The loser repeated a position by checking with every move, as shogi and xiangqi forbid."""
    PERPETUAL_CHASE = "perpetual_chase"
    """The loser repeated a position by chasing a piece with every move, as xiangqi forbids."""
    MOVE_LIMIT = "move_limit"
    """A variant's own number of moves, other than 50 or 75, passed without progress."""
    COUNTING = "counting"
    """The count ran out before there was a mate, as in makruk."""


# The wins that only a variant's rules bring about.
VARIANT_ENDINGS = (
    Termination.EXPLOSION,
    Termination.CHECK_LIMIT,
    Termination.GOAL,
    Termination.EXTINCTION,
    Termination.NO_MOVES,
    Termination.BEING_MATED,
    Termination.BARE_KING,
    Termination.REPETITION,
    Termination.PERPETUAL_CHECK,
    Termination.PERPETUAL_CHASE,
)
_WINS = (Termination.CHECKMATE, Termination.RESIGNATION, Termination.TIMEOUT, *VARIANT_ENDINGS)
_WINS_OR_DRAWS = (
    Termination.ABANDONMENT,
    Termination.ADJUDICATION,
    Termination.RULES_INFRACTION,
    Termination.OTHER,
    Termination.GOAL,
    Termination.BEING_MATED,
    Termination.REPETITION,
)
_CAUSES = {
    Termination.BEING_MATED: "by being mated",
    Termination.BARE_KING: "by the bare-king rule",
    Termination.REPETITION: "by repetition",
    Termination.PERPETUAL_CHECK: "by the ban on perpetual check",
    Termination.PERPETUAL_CHASE: "by the ban on perpetual chasing",
    Termination.MOVE_LIMIT: "by the limit on moves without progress",
    Termination.COUNTING: "by the counting rule",
    Termination.EXPLOSION: "by exploding the king",
    Termination.CHECK_LIMIT: "by giving the last check",
    Termination.GOAL: "by reaching the goal",
    Termination.EXTINCTION: "by extinction",
    Termination.NO_MOVES: "by stalemate",
    Termination.ADJUDICATION: "by adjudication",
    Termination.RULES_INFRACTION: "by a breach of the rules",
    Termination.OTHER: "for a reason off the board",
    Termination.CHECKMATE: "by checkmate",
    Termination.STALEMATE: "by stalemate",
    Termination.INSUFFICIENT_MATERIAL: "by insufficient material",
    Termination.DEAD_POSITION: "by dead position: neither side can ever mate",
    Termination.FIVEFOLD_REPETITION: "by fivefold repetition",
    Termination.SEVENTYFIVE_MOVES: "by the 75-move rule",
    Termination.THREEFOLD_REPETITION: "by threefold repetition",
    Termination.FIFTY_MOVES: "by the fifty-move rule",
    Termination.AGREEMENT: "by agreement",
    Termination.RESIGNATION: "by resignation",
    Termination.RESIGNATION_UNWINNABLE: "by resignation against a side that cannot mate",
    Termination.ABANDONMENT: "by abandonment",
    Termination.TIMEOUT: "on time",
    Termination.TIMEOUT_UNWINNABLE: "by a flag fall against a side that cannot mate",
}


class Outcome(Frozen):
    """The end of a game: its `termination`, and its `winner` (None for a draw or an abort)."""

    __slots__ = ("termination", "winner")

    termination: Termination
    winner: Color | None

    def __init__(self, termination: Termination, winner: Color | None = None) -> None:
        try:
            cause = Termination(termination)
        except ValueError:
            raise ChessError(f"{quoted(termination)} is not a Termination.") from None
        winner = None if winner is None else require_color(winner)
        if cause not in _WINS_OR_DRAWS and (cause in _WINS) == (winner is None):
            verdict = "needs a" if winner is None else "has no"
            raise ChessError(f"An outcome by {cause.name} {verdict} winner.")
        self._fill(termination=cause, winner=winner)

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`; `*` for an aborted game, which has no result."""
        if self.winner is not None:
            return "1-0" if self.winner is Color.WHITE else "0-1"
        return "*" if self.termination is Termination.ABORTED else "1/2-1/2"

    def score(self, color: Color) -> float:
        """A side's points: 1, 0.5 or 0. An aborted game has none, and raises."""
        require_color(color)
        if self.termination is Termination.ABORTED:
            raise ChessError("An aborted game has no score.")
        return 0.5 if self.winner is None else int(self.winner is color)

    def _key(self) -> tuple[object, ...]:
        return self.termination, self.winner

    def _instead_of_comparing(self, other: object) -> str | None:
        return "compare its `result()` or `termination`" if isinstance(other, str) else None

    def __reduce__(self) -> tuple[object, ...]:
        return Outcome, self._key()

    def __repr__(self) -> str:
        return f"Outcome(Termination.{self.termination.name}, winner={self.winner!r})"

    def __str__(self) -> str:
        if self.termination is Termination.ABORTED:
            return "Game aborted"
        verdict = "Draw" if self.winner is None else f"{self.winner} wins"
        return f"{verdict} {_CAUSES[self.termination]}"


WINNERS = {"1-0": Color.WHITE, "0-1": Color.BLACK}
