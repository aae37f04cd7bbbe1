"""How a game's streams tell of each change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kingsafe.play.events import GameEnded, MoveMade, MoveUndone
from kingsafe.server import shapes, views
from kingsafe.server.streams import as_lines
from kingsafe.service.log import LogEntry, MessageSent
from kingsafe.service.snapshot import Snapshot


class Commentary:
    """One kind of stream's lines for one game, written once however many streams carry them."""

    def __init__(self, lines: Callable[[list[LogEntry], Snapshot], list[Any]]) -> None:
        self.lines = lines
        self._snapshot: Snapshot | None = None
        self._text = b""

    def text(self, entries: list[LogEntry], snapshot: Snapshot) -> bytes:
        if snapshot is not self._snapshot:
            self._snapshot, self._text = snapshot, as_lines(self.lines(entries, snapshot))
        return self._text


def player_lines(entries: list[LogEntry], snapshot: Snapshot) -> list[Any]:
    lines: list[Any] = [
        views.chat_line(snapshot.terms, entry.seq, entry.event)
        for entry in entries
        if isinstance(entry.event, MessageSent)
    ]
    return lines if len(lines) == len(entries) else [*lines, views.game_state(snapshot)]


def spectator_lines(
    players: dict[str, shapes.Seat], entries: list[LogEntry], snapshot: Snapshot
) -> list[Any]:
    events = [entry.event for entry in entries]
    lines: list[Any] = [
        views.chat_line(snapshot.terms, entry.seq, entry.event)
        for entry in entries
        if isinstance(entry.event, MessageSent) and not entry.event.private
    ]
    if any(isinstance(event, MoveMade | MoveUndone) for event in events):
        lines.append(views.seen_move(snapshot))
    if any(isinstance(event, GameEnded) for event in events):
        lines.append(views.description(players, snapshot))
    return lines
