"""Finding the games that a service left behind, so that their flags fall and their bots move."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf

from kingsafe.errors import StoreError
from kingsafe.service.store import Store

_FIRST_WAIT = 1.0  # a program that only looks in is spared the work
QUIET_SECONDS = 10.0  # a game in which anything has happened since is in some service's care


def adopt_strays(
    store: Store, now: Callable[[], float], adopt: Callable[[str], object], closed: threading.Event
) -> None:
    """Adopt every running game at first, and then each that falls quiet, until `closed`."""
    adopted: set[tuple[str, int]] | None = None
    while not closed.wait(_FIRST_WAIT if adopted is None else QUIET_SECONDS):
        with suppress(StoreError):
            quiet = store.quiet_games(inf if adopted is None else now() - QUIET_SECONDS)
            for game_id, _ in quiet - (adopted or set()):
                if closed.is_set():
                    return
                adopt(game_id)
            adopted = quiet
