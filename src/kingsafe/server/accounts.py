"""Accounts and their tokens."""

from __future__ import annotations

import hashlib
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from kingsafe.errors import ChessError, quoted
from kingsafe.server.errors import not_allowed, not_found
from kingsafe.server.names import (
    USERNAME,
    checked_display_name,
    checked_username,
    folded,
    usernames_for,
)
from kingsafe.service.store.database import Database, Lock
from kingsafe.service.store.schema import challenges, links, tokens, users

TRUSTED_SECONDS = 2.0  # how long a revoked token may still be taken
ACCOUNTS_TOPIC = "accounts"  # one has been renamed, closed or reopened, or has become a bot's
_IDS_A_QUERY = 500
_HOLDER = select(users).join(tokens).where(tokens.c.hash == bindparam("hash"), ~users.c.is_closed)


class Account(NamedTuple):
    """`name` is the username, by which games, ratings and tournaments know it."""

    id: str  # the name in lower case
    name: str
    is_bot: bool
    display_name: str
    is_closed: bool


class Details(NamedTuple):
    """A row of the table."""

    id: str
    name: str
    is_bot: bool
    created: float
    is_admin: bool
    seen: float | None
    display_name: str
    folded_name: str
    is_closed: bool


class Listed(NamedTuple):
    account: Details
    tokens: int
    sessions: int


def token_hash(token: str) -> str:
    """A token is 192 random bits, so a fast hash keeps it as safe as a slow one would."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Accounts:
    """`announce` tells every server on the database of a topic, as `Hosting.announce` does."""

    def __init__(
        self,
        database: Database,
        announce: Callable[[Connection, list[str]], object] = lambda *_: None,
    ) -> None:
        self._database, self._announce = database, announce
        self._recent: dict[str, tuple[Account, float]] = {}  # by token
        self._in_use: set[str] = set()
        self._by_id: dict[str, Account] = {}

    def add(self, name: str, *, is_bot: bool, is_admin: bool = False) -> str:
        """Make an account, and return its token."""
        return self.create(name, is_bot=is_bot, is_admin=is_admin, first=issue_token)[1]

    def create(
        self,
        name: str,
        username: str | None = None,
        *,
        is_bot: bool = False,
        is_admin: bool = False,
        first: Callable[[Connection, str], str],
    ) -> tuple[Account, str]:
        """Make an account together with the token or link that `first` makes for its id."""
        given = None if username is None else checked_username(username)
        shown = checked_display_name(name)

        def create(connection: Connection) -> tuple[Account, str]:
            for each in filter(None, (shown, given)):
                _require_free(connection, each)
            own = given or next(
                each for each in usernames_for(shown) if not _called(connection, each)
            )
            account = Account(own.lower(), own, is_bot, shown, is_closed=False)
            row = {"folded_name": folded(shown), "created": time.time(), "is_admin": is_admin}
            connection.execute(insert(users), account._asdict() | row)
            return account, first(connection, account.id)

        return self._database.write(create, alone=Lock.LOBBY)

    def rename(self, account: Account, name: str) -> Account:
        """Change the display name."""
        shown = checked_display_name(name)

        def rename(connection: Connection) -> None:
            _require_free(connection, shown, account.id)
            self._set(connection, account, display_name=shown, folded_name=folded(shown))

        self._change(rename)
        return account._replace(display_name=shown)

    def close(self, account: Account) -> None:
        """Nobody can use it or challenge it any more. Its games stay."""
        roles = (challenges.c[role] == account.name for role in ("owner", "challenger", "invited"))
        lapse = update(challenges).where(or_(*roles), challenges.c.status == "created")

        def close(connection: Connection) -> None:
            self._set(connection, account, is_closed=True)
            revoke_all(connection, account.id)
            connection.execute(lapse.values(expires=0))  # so the lobby cancels them, and says so

        self._change(close)

    def reopen(self, account: Account) -> None:
        self._change(lambda connection: self._set(connection, account, is_closed=False))

    def _set(self, connection: Connection, account: Account, **values: object) -> None:
        connection.execute(update(users).where(users.c.id == account.id).values(**values))
        self._announce(connection, [ACCOUNTS_TOPIC])

    def _change(self, work: Callable[[Connection], None]) -> None:
        self._database.write(work, alone=Lock.LOBBY)
        self.hear(None)

    def new_token(self, name: str, *, revokes: bool = False) -> str:
        account_id = self.required(name).id

        def issue(connection: Connection) -> str:
            if revokes:
                revoke_all(connection, account_id)
            return issue_token(connection, account_id)

        return self._database.write(issue, alone=Lock.LOBBY)

    def set_admin(self, name: str, is_admin: bool) -> None:
        change = update(users).where(users.c.id == self.required(name).id).values(is_admin=is_admin)
        self._database.write(lambda connection: connection.execute(change))

    def make_bot(self, account: Account, connection: Connection) -> None:
        self._set(connection, account, is_bot=True)

    def hear(self, topics: list[str] | None) -> None:
        """Forget what is known of accounts, if one may have changed."""
        if topics is None or ACCOUNTS_TOPIC in topics:
            self._by_id, self._recent = {}, {}

    def revoke(self, name: str) -> None:
        """Withdraw an account's link, tokens and sessions."""
        account_id = self.required(name, even_closed=True).id
        self._database.write(partial(revoke_all, account_id=account_id), alone=Lock.LOBBY)

    def revoke_token(self, token: str) -> None:
        this = delete(tokens).where(tokens.c.hash == token_hash(token))
        self._database.write(lambda connection: connection.execute(this))
        self._recent.pop(token, None)

    def listed(self) -> list[Listed]:
        counts = (
            select(func.count()).where(tokens.c.user_id == users.c.id, kind).scalar_subquery()
            for kind in (~tokens.c.is_session, tokens.c.is_session)
        )
        rows = self._database.rows(select(users, *counts).order_by(users.c.id))
        return [Listed(Details(*row[:-2]), *row[-2:]) for row in rows]

    def details(self, names: Collection[str]) -> list[Details]:
        """Of those that are accounts, in order. They are read anew, since they may change."""
        ids = [*dict.fromkeys(name.lower() for name in names if USERNAME.fullmatch(name))]
        found = {each.id: each for each in self._where(users.c.id.in_(ids))} if ids else {}
        return [found[each] for each in ids if each in found]

    def bots(self) -> list[Details]:
        return self._where(users.c.is_bot & ~users.c.is_closed)

    def closed(self) -> set[str]:
        """The usernames of the closed accounts."""
        return {each.name for each in self._where(users.c.is_closed)}

    def beginning(self, text: str, count: int) -> list[Details]:
        """The open accounts whose username, or a word of whose display name, begins so."""
        if not (start := folded(text)):
            return []
        matches = or_(
            users.c.id.startswith(start, autoescape=True),
            (" " + users.c.folded_name).contains(f" {start}", autoescape=True),
        )
        return self._where(matches & ~users.c.is_closed, count)

    def _where(self, condition: Any, count: int | None = None) -> list[Details]:
        query = select(users).where(condition).order_by(users.c.id).limit(count)
        return [Details(*row) for row in self._database.rows(query)]

    def named(self, name: str) -> Account | None:
        """By its username."""
        return next(self._known([name]))

    def display_name(self, name: str) -> str:
        """A player who has no account, such as Kingsafe's bot, is shown by the name itself."""
        return self.display_names([name])[name]

    def display_names(self, names: Collection[str]) -> dict[str, str]:
        """By username. It takes one query at most."""
        found = zip(names, self._known(names), strict=True)
        return {name: own.display_name if own and own.name == name else name for name, own in found}

    def _known(self, names: Collection[str]) -> Iterator[Account | None]:
        known = self._by_id  # if it is forgotten meanwhile, what is read here goes with it
        if unknown := [name for name in names if name.lower() not in known]:
            known |= {each.id: _account(each) for each in self.details(unknown)}
        return (known.get(name.lower()) for name in names)

    def called(self, name: str) -> Account | None:
        """By its username or its display name, as someone would type either."""
        return self.named(name) or self._database.read(lambda connection: _called(connection, name))

    def required(self, name: str, *, even_closed: bool = False) -> Account:
        account = self.called(name)
        if account is None:
            raise not_found(f"There is no account named {quoted(name)}.")
        if account.is_closed and not even_closed:
            raise not_allowed(f"The account of {account.display_name} is closed.")
        return account

    def recent_holder(self, token: str) -> Account | None:
        """Whose token this is, if that has just been looked up. It never waits."""
        account, trusted_until = self._recent.get(token, (None, 0.0))
        if time.monotonic() >= trusted_until:
            return None
        self._in_use.add(token)
        return account

    def renew_trust(self) -> None:
        """Look up all the tokens in use at once, so that their requests need not."""
        until, in_use, self._in_use = time.monotonic() + TRUSTED_SECONDS, self._in_use, set()
        trusted = self._recent
        recent = trusted.copy()
        hashes = {token_hash(token): token for token in in_use & recent.keys()}
        for valid in hashes.keys() - self.revoked_among(hashes):
            trusted[hashes[valid]] = recent[hashes[valid]][0], until

    def holder(self, token: str) -> Account | None:
        known, trusted = self._by_id, self._recent
        for row in self._database.rows(_HOLDER, hash=token_hash(token)):
            account = known[row.id] = _account(row)
            trusted[token] = account, time.monotonic() + TRUSTED_SECONDS
            return account
        trusted.pop(token, None)
        return None

    def revoked_among(self, hashes: Collection[str]) -> set[str]:
        listed, revoked = list(hashes), set(hashes)
        for start in range(0, len(listed), _IDS_A_QUERY):
            some = tokens.c.hash.in_(listed[start : start + _IDS_A_QUERY])
            revoked -= {row.hash for row in self._database.rows(select(tokens.c.hash).where(some))}
        return revoked


def issue_token(connection: Connection, account_id: str, *, is_session: bool = False) -> str:
    token = f"{'kss' if is_session else 'ks'}_{secrets.token_urlsafe(24)}"
    row = {"hash": token_hash(token), "user_id": account_id, "created": time.time()}
    connection.execute(insert(tokens), row | {"is_session": is_session})
    return token


def revoke_all(connection: Connection, account_id: str, *, but: str = "") -> None:
    """`but` is a token to keep."""
    connection.execute(delete(links).where(links.c.user_id == account_id))
    theirs = (tokens.c.user_id == account_id) & (tokens.c.hash != token_hash(but))
    connection.execute(delete(tokens).where(theirs))


def _account(row: Any) -> Account:
    return Account(row.id, row.name, row.is_bot, row.display_name, row.is_closed)


def _called(connection: Connection, name: str) -> Account | None:
    key = folded(name)
    query = select(users).where((users.c.id == key) | (users.c.folded_name == key))
    return next(map(_account, connection.execute(query).all()), None)


def _require_free(connection: Connection, name: str, own_id: str | None = None) -> None:
    """No name of one account is either name of another, so a name that is typed means one."""
    other = _called(connection, name)
    if other is None or other.id == own_id:
        return
    kind = "a closed account" if other.is_closed else "an account"
    whose = "" if folded(other.display_name) == folded(name) else f" ({other.display_name})"
    raise ChessError(f"There is {kind} named {quoted(name)} already{whose}.")
