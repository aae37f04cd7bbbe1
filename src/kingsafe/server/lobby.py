"""Challenges and seeks. They live in the database, so that any worker can serve any of them."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from kingsafe.bot.levels import BOT_NAME, LEVELS
from kingsafe.errors import quoted
from kingsafe.play.player import Player
from kingsafe.play.status import DrawRules
from kingsafe.play.time_control import TimeControl
from kingsafe.rules.color import Color
from kingsafe.rules.variant import Variant
from kingsafe.server.accounts import Account, Accounts
from kingsafe.server.limits import DAY, Limits
from kingsafe.server.refusals import not_allowed, not_found, over_limit
from kingsafe.service.game_service import MAX_LISTED, GameService
from kingsafe.service.matchmaker import Wish
from kingsafe.service.snapshot import GameSummary
from kingsafe.service.store.schema import challenges
from kingsafe.service.store.sql import SqlStore, player_topic
from kingsafe.service.terms import GAME_ID, new_id, time_control

Kind = Literal["direct", "open", "seek"]

SEEK_RENEWAL_SECONDS = 5
_LIFETIMES = {"direct": DAY, "open": DAY, "seek": 3 * SEEK_RENEWAL_SECONDS}
_KEPT_SECONDS = 120  # after it is answered, so that every stream can tell of that
_LOBBY_LOCK = 1
_BOT_NAMES = set(map(BOT_NAME.format, LEVELS))


class Proposal(NamedTuple):
    """The game that is asked for. `color` is the proposer's wish."""

    variant: Variant
    fen: str | None
    clock: TimeControl | None
    color: Color | None


class Challenge(NamedTuple):
    """A row of the table. People are given by their names."""

    id: str
    created: float
    expires: float
    kind: str
    status: str  # created, accepted, declined or canceled
    owner: str
    challenger: str | None
    invited: str | None
    variant: str
    fen: str | None
    clock: str | None
    color: str | None
    final_color: str
    reason: str | None

    @property
    def proposal(self) -> Proposal:
        color = Color(self.color) if self.color else None
        return Proposal(Variant.named(self.variant), self.fen, time_control(self.clock), color)


class Lobby:
    def __init__(
        self,
        service: GameService,
        store: SqlStore,
        accounts: Accounts,
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._service, self._store, self._accounts, self._limits = service, store, accounts, limits
        self._now = now
        self._starting: dict[str, threading.Lock] = {}  # by account

    def challenge(self, account: Account, invited: str | None, proposal: Proposal) -> Challenge:
        """With nobody invited, the first two to accept play."""
        other = None if invited is None else self._accounts.named(invited)
        if invited is not None and other is None:
            raise not_found(f"There is no account named {quoted(invited)}.")
        if other == account:
            raise not_allowed("You cannot challenge yourself.")
        self._require_room(account)
        with self._changing() as (connection, changed):
            changed.append(
                self._insert(connection, "direct" if other else "open", account, other, proposal)
            )
        return changed[0]

    def accept(self, account: Account, challenge_id: str) -> None:
        with self._room_for(account):
            with self._changing() as (connection, changed):
                found = self._open_one(
                    connection,
                    challenge_id,
                    or_(challenges.c.invited == account.name, challenges.c.kind == "open"),
                )
                if found.challenger is None:
                    changed.append(
                        self._update(connection, found._replace(challenger=account.name))
                    )
                elif found.challenger != account.name:
                    if not self._has_room(found.challenger):
                        raise over_limit(
                            self._limits.games_per_account, "running games for your opponent"
                        )
                    changed.append(
                        self._update(
                            connection, found._replace(invited=account.name, status="accepted")
                        )
                    )
            if changed and changed[0].status == "accepted":
                self._begin(changed[0], found)

    def decline(self, account: Account, challenge_id: str, reason: str) -> None:
        with self._changing() as (connection, changed):
            found = self._open_one(connection, challenge_id, challenges.c.invited == account.name)
            changed.append(
                self._update(connection, found._replace(status="declined", reason=reason))
            )

    def cancel(self, account: Account, challenge_id: str) -> None:
        """The first to accept someone else's open challenge only gives up their seat."""
        is_theirs = (challenges.c.owner == account.name) | (challenges.c.challenger == account.name)
        with self._changing() as (connection, changed):
            found = self._open_one(connection, challenge_id, is_theirs)
            is_own = found.owner == account.name
            left = found._replace(status="canceled") if is_own else found._replace(challenger=None)
            changed.append(self._update(connection, left))

    def seek(self, account: Account, proposal: Proposal) -> Challenge | None:
        """Begin a game with the oldest seek that suits; or else return the seek that now waits."""
        with self._room_for(account):
            wish = Wish(account.name, proposal.variant, proposal.clock, proposal.color)
            alike = (
                self._is_open()
                & (challenges.c.kind == "seek")
                & (challenges.c.variant == proposal.variant.name)
            )
            with self._changing() as (connection, changed):
                for other in _selected(connection, alike):
                    variant, _, clock, color = other.proposal
                    theirs = Wish(other.owner, variant, clock, color)
                    if wish.suits(theirs) and self._has_room(other.owner):
                        taken = other._replace(
                            invited=account.name,
                            status="accepted",
                            final_color=theirs.color_against(wish).value,
                        )
                        changed.append(self._update(connection, taken))
                        break
                else:
                    return self._insert(connection, "seek", account, None, proposal)
            self._begin(taken, other)
            return None

    def keeps_waiting(self, seek: Challenge) -> bool:
        """Renew a seek if it is still open. One whose worker has died soon lapses."""
        renewal = update(challenges).where(
            challenges.c.id == seek.id, challenges.c.status == "created"
        )
        with self._store.database.writing() as connection:
            return bool(
                connection.execute(
                    renewal.values(expires=self._now() + _LIFETIMES["seek"])
                ).rowcount
            )

    def withdraw(self, seek: Challenge) -> None:
        with self._changing() as (connection, _):
            connection.execute(
                delete(challenges).where(
                    challenges.c.id == seek.id, challenges.c.status == "created"
                )
            )

    def play_bot(self, account: Account, level: int, proposal: Proposal) -> str:
        with self._room_for(account):
            against_bots = [
                game
                for game in self._running(account.name)
                if _BOT_NAMES & {game.white.name, game.black.name}
            ]
            if len(against_bots) >= self._limits.bot_games_per_account:
                raise over_limit(
                    self._limits.bot_games_per_account, "running games against the bot"
                )
            color = proposal.color or random.choice(list(Color))
            names = {color: account.name, color.opponent: BOT_NAME.format(level)}
            return self._create(new_id(), names, proposal, {color.opponent: level})

    def concerning(self, name: str) -> list[Challenge]:
        """Someone's challenges, in and out, that are open or have just been answered."""
        is_theirs = or_(
            *(challenges.c[role] == name for role in ("owner", "challenger", "invited"))
        )
        with self._store.database.reading() as connection:
            return _selected(connection, is_theirs & (challenges.c.kind != "seek"))

    def sweep(self) -> None:
        """Cancel what has lapsed, and forget what was answered a while ago."""
        is_due = challenges.c.expires < self._now()
        with self._store.database.reading() as connection:
            if not connection.scalar(select(func.count()).where(is_due)):
                return
        with self._changing() as (connection, changed):
            connection.execute(delete(challenges).where(is_due, challenges.c.status != "created"))
            changed += [
                self._update(connection, each._replace(status="canceled"))
                for each in _selected(connection, is_due)
            ]

    @contextmanager
    def _changing(self) -> Iterator[tuple[Connection, list[Challenge]]]:
        """One change at a time, across workers. Those concerned are told after the commit."""
        changed: list[Challenge] = []
        with self._store.database.writing(alone=_LOBBY_LOCK) as connection:
            yield connection, changed
            names = {
                name
                for each in changed
                for name in (each.owner, each.challenger, each.invited)
                if name
            }
            topics = [*map(player_topic, names)]
            self._store.news.send(connection, topics)
        self._store.news.tell_locally(topics)

    def _is_open(self) -> ColumnElement[bool]:
        return (challenges.c.status == "created") & (challenges.c.expires > self._now())

    def _open_one(
        self, connection: Connection, challenge_id: str, is_theirs: ColumnElement[bool]
    ) -> Challenge:
        if GAME_ID.fullmatch(challenge_id):
            for found in _selected(
                connection, self._is_open() & (challenges.c.id == challenge_id) & is_theirs
            ):
                return found
        raise not_found(
            f"The challenge {quoted(challenge_id)} is not open, or that is not for you to do."
        )

    def _insert(
        self,
        connection: Connection,
        kind: Kind,
        account: Account,
        invited: Account | None,
        proposal: Proposal,
    ) -> Challenge:
        is_seek = challenges.c.kind == "seek"
        alike = (
            self._is_open()
            & (challenges.c.owner == account.name)
            & (is_seek if kind == "seek" else ~is_seek)
        )
        limit = (
            self._limits.seeks_per_account
            if kind == "seek"
            else self._limits.challenges_per_account
        )
        if (connection.scalar(select(func.count()).where(alike)) or 0) >= limit:
            raise over_limit(limit, "open seeks" if kind == "seek" else "open challenges")
        challenge = Challenge(
            id=new_id(),
            created=self._now(),
            expires=self._now() + _LIFETIMES[kind],
            kind=kind,
            status="created",
            owner=account.name,
            challenger=None if kind == "open" else account.name,
            invited=invited.name if invited else None,
            variant=proposal.variant.name,
            fen=proposal.fen,
            clock=str(proposal.clock) if proposal.clock else None,
            color=proposal.color.value if proposal.color else None,
            final_color=(proposal.color or random.choice(list(Color))).value,
            reason=None,
        )
        connection.execute(insert(challenges), challenge._asdict())
        return challenge

    def _update(self, connection: Connection, challenge: Challenge) -> Challenge:
        if challenge.status != "created":
            challenge = challenge._replace(expires=self._now() + _KEPT_SECONDS)
        connection.execute(
            update(challenges).where(challenges.c.id == challenge.id), challenge._asdict()
        )
        return challenge

    def _begin(self, accepted: Challenge, before: Challenge) -> None:
        assert accepted.challenger
        assert accepted.invited
        color = Color(accepted.final_color)
        try:
            self._create(
                accepted.id,
                {color: accepted.challenger, color.opponent: accepted.invited},
                accepted.proposal,
                {},
            )
        except BaseException:
            with self._changing() as (connection, _):
                self._update(connection, before)
            raise

    def _create(
        self, game_id: str, names: dict[Color, str], proposal: Proposal, bots: dict[Color, int]
    ) -> str:
        accounts = map(self._accounts.named, names.values())
        has_bot = any(account is None or account.is_bot for account in accounts)
        is_live = proposal.clock is not None and not proposal.clock.per_move
        return self._service.create(
            Player(names[Color.WHITE], Color.WHITE),
            Player(names[Color.BLACK], Color.BLACK),
            variant=proposal.variant,
            fen=proposal.fen,
            clock=proposal.clock,
            starts_after_first_moves=is_live,
            first_move_seconds=self._limits.first_move_seconds if is_live else None,
            rules=DrawRules.ONLINE if has_bot else DrawRules.FIDE,  # bots never claim
            bots=bots,
            game_id=game_id,
        )

    def _running(self, name: str) -> list[GameSummary]:
        return self._service.games(name, finished=False, limit=MAX_LISTED)

    def _has_room(self, name: str) -> bool:
        return len(self._running(name)) < self._limits.games_per_account

    @contextmanager
    def _room_for(self, account: Account) -> Iterator[None]:
        """An account starts one game at a time, or requests sent together would all find room."""
        with self._starting.setdefault(account.id, threading.Lock()):
            self._require_room(account)
            yield

    def _require_room(self, account: Account) -> None:
        if not self._has_room(account.name):
            raise over_limit(self._limits.games_per_account, "running games")


def _selected(connection: Connection, condition: ColumnElement[bool]) -> list[Challenge]:
    rows = connection.execute(select(challenges).where(condition).order_by(challenges.c.created))
    return [Challenge(*row) for row in rows]
