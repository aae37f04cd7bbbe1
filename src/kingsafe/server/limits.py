"""What one client may ask of the server."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Streams are counted by each worker, and the rest in the database."""

    body_bytes: int = 16 * 1024
    chat_characters: int = 400
    streams_per_account: int = 200
    streams_per_address: int = 2_000
    streams: int = 20_000
    seeks_per_account: int = 10
    challenges_per_account: int = 50
    games_per_account: int = 200
    bot_games_per_account: int = 20
    stalled_seconds: int = 30
    """A stream's reader is dropped once it has taken nothing for this long."""
    backlog_bytes: int = 1024 * 1024
    """Or once this much is waiting for it."""
    first_move_seconds: int = 30
    absence_seconds: int = 30
    """How long a player must have been gone for the opponent to claim the game."""
