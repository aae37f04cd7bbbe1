"""All that the routes work with."""

from __future__ import annotations

import logging
import threading
from weakref import WeakValueDictionary

from kingsafe.errors import ChessError, StoreError
from kingsafe.play.events import MoveMade
from kingsafe.rules.color import Color
from kingsafe.server.accounts import Account, Accounts
from kingsafe.server.commentary import Commentary
from kingsafe.server.limits import Limits
from kingsafe.server.lobby import Lobby
from kingsafe.server.metrics import Metrics
from kingsafe.server.presence import Presence, seat_topic
from kingsafe.server.refusals import not_allowed, not_found
from kingsafe.server.streams import Switchboard
from kingsafe.service.game_service import GameService
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.store.sql import SqlStore
from kingsafe.service.terms import GameTerms

_CHORE_SECONDS = 0.25
_CHORES_A_SWEEP = 20


class Club:
    """A service with its accounts, lobby and streams. Its chores stop when the service closes."""

    def __init__(self, service: GameService, limits: Limits) -> None:
        referee = service._referee
        if not isinstance(referee.store, SqlStore):
            raise ChessError("The server keeps accounts, so its GameService needs a database.")
        self.service, self.referee, self.store = service, referee, referee.store
        self.limits = limits
        self.accounts = Accounts(self.store.database)
        self.lobby = Lobby(service, self.store, self.accounts, limits, referee.now)
        self.presence = Presence(self.store, referee.now)
        self.streams = Switchboard(self.accounts, limits)
        self.commentaries = WeakValueDictionary[tuple[str, str], Commentary]()  # by game and kind
        self.metrics = Metrics(self.streams.open, referee.games.by_id)
        self.store.news.on_topics.append(self.streams.poke)
        chores = threading.Thread(target=self._do_chores, name="kingsafe-club", daemon=True)
        chores.start()
        referee.before_closing += [self.streams.close, chores.join]

    def seat(self, account: Account, game_id: str) -> Color:
        return seat_of(account, self.service.terms(game_id))

    def seconds_to_claim(self, snapshot: Snapshot, absent: Color) -> float | None:
        """How soon a side may be declared to have left; None if it is here, or need not be."""
        clock = snapshot.terms.clock
        if clock is None or clock.per_move or snapshot.outcome is not None:
            return None
        left_at = self.presence.left_at(seat_topic(snapshot.terms.id, absent))
        if left_at is None:
            return None
        moves = (
            entry.at
            for entry in self.service.log(snapshot.terms.id)
            if isinstance(entry.event, MoveMade) and entry.event.color is absent
        )
        since = max([left_at, *moves])  # someone may play on without a stream
        return max(0.0, self.limits.absence_seconds - self.referee.uptime_since(since))

    def claim(self, account: Account, game_id: str, *, as_draw: bool) -> bool:
        snapshot = self.service.snapshot(game_id)
        absent = seat_of(account, snapshot.terms).opponent
        seconds = self.seconds_to_claim(snapshot, absent)
        if snapshot.outcome is not None:
            return False
        if seconds is None:
            raise not_allowed("Your opponent has not left.")
        if seconds or snapshot.turn is not absent or snapshot.ply < 2:
            raise not_allowed(
                f"You can claim once your opponent has been gone for "
                f"{self.limits.absence_seconds} seconds, on their move."
            )
        return self.service.abandon(game_id, absent, as_draw=as_draw)

    def _do_chores(self) -> None:
        rounds, is_last = 0, False
        while not is_last:
            is_last = self.referee.closed.wait(_CHORE_SECONDS)
            rounds += 1
            try:
                self.presence.flush()
                self.accounts.renew_trust()
                if rounds % _CHORES_A_SWEEP == 0:
                    self.lobby.sweep()
            except StoreError:
                pass  # requests report it, and the next round tries again
            except Exception:
                logging.getLogger("kingsafe").exception("The server's chores failed")


def seat_of(account: Account, terms: GameTerms) -> Color:
    """The side that an account plays. To anyone else, the players' routes know no such game."""
    if terms.white.name == account.name and terms.white_bot is None:
        return Color.WHITE
    if terms.black.name == account.name and terms.black_bot is None:
        return Color.BLACK
    raise not_found("You are not a player of this game.")
