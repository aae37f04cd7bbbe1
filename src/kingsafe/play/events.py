"""What a Game tells its listeners, and how it is delivered."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kingsafe.errors import wrong_type
from kingsafe.kernel.core import Move
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome


@dataclass(frozen=True, slots=True)
class MoveMade:
    """`color` has moved. `ply` counts the moves now in the history, so the first is 1.

    `san` is None if the piece has no symbol.
    """

    move: Move
    san: str | None
    ply: int
    color: Color


@dataclass(frozen=True, slots=True)
class MoveUndone:
    """`color`'s move has been taken back. `ply` is the one that its MoveMade had."""

    move: Move
    ply: int
    color: Color


@dataclass(frozen=True, slots=True)
class DrawOffered:
    """`color` offers a draw."""

    color: Color


@dataclass(frozen=True, slots=True)
class DrawDeclined:
    """`color` has said no to a draw. An offer that lapses with a move has no event of its own."""

    color: Color


@dataclass(frozen=True, slots=True)
class GameEnded:
    """The game is over."""

    outcome: Outcome


GameEvent = MoveMade | MoveUndone | DrawOffered | DrawDeclined | GameEnded
Listener = Callable[[GameEvent], object]


class Audience:
    """A game's listeners. Each hears every event in order, whatever the others do."""

    __slots__ = ("_delivering", "_pending", "listeners")

    def __init__(self) -> None:
        self.listeners: dict[object, Listener] = {}
        self._pending: list[tuple[GameEvent, object]] = []  # short, and a deque takes 600 bytes
        self._delivering = False

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        if not callable(listener):
            raise wrong_type("a function that takes an event", listener)
        ticket = object()
        self.listeners[ticket] = listener

        def unsubscribe() -> None:
            self.listeners.pop(ticket, None)

        return unsubscribe

    def tell(self, *events: GameEvent) -> None:
        """Deliver events. Those that a listener causes wait until everyone has heard these."""
        pending, listeners = self._pending, self.listeners
        for event in events:
            for ticket in listeners:
                pending.append((event, ticket))
        if self._delivering:
            return
        self._delivering = True
        try:
            while pending:
                event, ticket = pending.pop(0)
                if ticket in listeners:
                    call_listener(listeners[ticket], event)
        finally:
            self._delivering = False

    def __reduce__(self) -> tuple[object, ...]:
        return Audience, ()  # a copy of a game has no listeners


def call_listener(listener: Callable[[Any], object], event: object) -> None:
    try:
        listener(event)
    except Exception:
        import logging

        logging.getLogger("kingsafe").exception("A listener failed on %r", event)
