"""Scores, and the chances of winning, drawing and losing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import total_ordering
from typing import TYPE_CHECKING, Generic, TypeVar, overload

from kingsafe.chess import BLACK, WHITE, Color
from kingsafe.chess.engine.chances import WdlModel, chance_of_mate, chances_of_score


@dataclass(unsafe_hash=True)
class Wdl:
    """So many wins, draws and losses, usually out of 1000."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        """The three together."""
        return self.wins + self.draws + self.losses

    def winning_chance(self) -> float:
        """From 0 to 1."""
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        """From 0 to 1."""
        return self.draws / self.total()

    def losing_chance(self) -> float:
        """From 0 to 1."""
        return self.losses / self.total()

    def expectation(self) -> float:
        """The points to expect, from 0 to 1."""
        return (self.wins + self.draws / 2) / self.total()

    def __bool__(self) -> bool:
        return bool(self.total())

    def __iter__(self) -> Iterator[int]:
        return iter((self.wins, self.draws, self.losses))

    def __reversed__(self) -> Iterator[int]:
        return iter(-self)

    def __pos__(self) -> Wdl:
        return self

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


@total_ordering
class Score(ABC):
    """Cp, Mate or MateGiven. Scores compare from being mated, through centipawns, to mating."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate is None, or else `mate_score` less the moves that it takes."""
        side, value = self._rank()
        if side == 0:
            return value
        return None if mate_score is None else side * mate_score + value

    def mate(self) -> int | None:
        """The moves to mate, negative for the side that is mated; or None."""
        side, value = self._rank()
        return -value if side else None

    def is_mate(self) -> bool:
        """Whether either side has a mate."""
        return self.mate() is not None

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int | None = None) -> Wdl:
        """The chances that a `model` gives this score at a ply, or with so much material."""
        side, value = self._rank()
        if side == 0:
            wins, losses = chances_of_score(value, model, ply, material)
            return Wdl(wins, 1000 - wins - losses, losses)
        chance = chance_of_mate(abs(value), model) if value else 1000
        return Wdl(chance, 0, 1000 - chance) if side > 0 else Wdl(1000 - chance, 0, chance)

    @abstractmethod
    def _rank(self) -> tuple[int, int]:
        """1 for mating, -1 for being mated or else 0; and then what orders it among its like."""

    @abstractmethod
    def __neg__(self) -> Score: ...

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return self._rank() == other._rank() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank())


class Cp(Score):
    """A score in centipawns."""

    cp: int

    def __init__(self, cp: int) -> None:
        self.cp = cp

    if TYPE_CHECKING:

        def score(self, *, mate_score: int | None = None) -> int: ...
        def mate(self) -> None: ...
        def __pos__(self) -> Cp: ...
        def __abs__(self) -> Cp: ...

    def _rank(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"+{self.cp}" if self.cp > 0 else str(self.cp)

    def __repr__(self) -> str:
        return f"Cp({self})"


class Mate(Score):
    """A mate in so many moves: given if they are above 0, and otherwise suffered."""

    moves: int

    def __init__(self, moves: int) -> None:
        self.moves = moves

    if TYPE_CHECKING:

        def mate(self) -> int: ...

    def _rank(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __neg__(self) -> Mate | MateGivenType:
        return Mate(-self.moves) if self.moves else MateGiven

    def __str__(self) -> str:
        return f"#+{self.moves}" if self.moves > 0 else f"#-{-self.moves}"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


class MateGivenType(Score):
    """The type of MateGiven, the score of the side that has mated."""

    if TYPE_CHECKING:

        def mate(self) -> int: ...

    def _rank(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Mate:
        return Mate(0)

    def __reduce__(self) -> str:
        return "MateGiven"

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"


MateGiven = MateGivenType()


_Value = TypeVar("_Value", Score, Wdl)


class _Pov(Generic[_Value]):
    relative: _Value
    turn: Color

    def __init__(self, relative: _Value, turn: Color) -> None:
        self.relative, self.turn = relative, turn

    def pov(self, color: Color) -> _Value:
        """As a side sees it."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> _Value:
        """As White sees it."""
        return self.pov(WHITE)

    def black(self) -> _Value:
        """As Black sees it."""
        return self.pov(BLACK)


class PovScore(_Pov[Score]):
    """A Score, `relative` to the side `turn`."""

    def is_mate(self) -> bool:
        """Whether either side has a mate."""
        return self.relative.is_mate()

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int | None = None) -> PovWdl:
        """The chances that a `model` gives this score at a ply, or with so much material."""
        return PovWdl(self.relative.wdl(model=model, ply=ply, material=material), self.turn)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


class PovWdl(_Pov[Wdl]):
    """A Wdl, `relative` to the side `turn`. It also serves as the tuple of those three numbers."""

    def __bool__(self) -> bool:
        return bool(self.relative)

    def __iter__(self) -> Iterator[int]:
        return iter(self.relative)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, idx: int) -> int:
        return tuple(self)[idx]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple):
            return tuple(self) == other
        return self.white() == other.white() if isinstance(other, PovWdl) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovWdl({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
