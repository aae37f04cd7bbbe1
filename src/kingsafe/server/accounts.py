"""Accounts and their tokens."""

from __future__ import annotations

import hashlib
import re
import secrets
import time
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from kingsafe.errors import ChessError, quoted
from kingsafe.service.store import ConflictError
from kingsafe.service.store.database import Database
from kingsafe.service.store.schema import tokens, users

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,29}")
_RESERVED = ("ai", "open")  # they stand where a name does in /api/challenge/{username}
_TRUSTED_SECONDS = 2.0  # how long a revoked token may still be taken
_IDS_A_QUERY = 500


class Account(NamedTuple):
    id: str  # the name in lower case
    name: str
    is_bot: bool


def token_hash(token: str) -> str:
    """A token is 192 random bits, so a fast hash keeps it as safe as a slow one would."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: dict[str, tuple[Account, float]] = {}  # by token
        self._in_use: set[str] = set()
        self._renewed = -inf
        self._by_id: dict[str, Account] = {}  # an account never changes

    def add(self, name: str, *, is_bot: bool) -> str:
        """Make an account, and return its token."""
        if not _NAME.fullmatch(name) or name.lower() in _RESERVED:
            raise ChessError(
                f"A name is up to 30 letters, digits, - and _, and not 'ai' or 'open', "
                f"so {quoted(name)} will not do."
            )
        try:
            with self._database.writing() as connection:
                row = {"id": name.lower(), "name": name, "is_bot": is_bot, "created": time.time()}
                connection.execute(insert(users), row)
                return _issue(connection, name.lower())
        except ConflictError:
            raise ChessError(f"There is an account named {quoted(name)} already.") from None

    def new_token(self, name: str) -> str:
        account = self.required(name)
        with self._database.writing() as connection:
            return _issue(connection, account.id)

    def revoke(self, name: str) -> int:
        """Withdraw all of an account's tokens, and return how many there were."""
        account = self.required(name)
        with self._database.writing() as connection:
            return connection.execute(delete(tokens).where(tokens.c.user_id == account.id)).rowcount

    def listed(self) -> list[tuple[Account, int]]:
        """Each account, and how many tokens it has."""
        count = select(func.count()).where(tokens.c.user_id == users.c.id).scalar_subquery()
        with self._database.reading() as connection:
            rows = connection.execute(select(users, count).order_by(users.c.id))
            return [(Account(*row[:3]), row[-1]) for row in rows]

    def named(self, name: str) -> Account | None:
        if _NAME.fullmatch(name) and name.lower() not in self._by_id:
            with self._database.reading() as connection:
                if row := connection.execute(
                    select(users).where(users.c.id == name.lower())
                ).first():
                    self._by_id[row.id] = Account(*row[:3])
        return self._by_id.get(name.lower())

    def required(self, name: str) -> Account:
        account = self.named(name)
        if account is None:
            raise ChessError(f"There is no account named {quoted(name)}.")
        return account

    def recent_holder(self, token: str) -> Account | None:
        """Whose token this is, if that has just been looked up. It never waits."""
        known = self._recent.get(token)
        if known is None or time.monotonic() >= known[1]:
            return None
        self._in_use.add(token)
        return known[0]

    def holder(self, token: str) -> Account | None:
        query = select(users).join(tokens).where(tokens.c.hash == token_hash(token))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        if row is None:
            self._recent.pop(token, None)
            return None
        self._recent[token] = Account(*row[:3]), time.monotonic() + _TRUSTED_SECONDS
        return Account(*row[:3])

    def renew_trust(self) -> None:
        """Look up all the tokens in use at once, so that their requests need not."""
        if (began := time.monotonic()) < self._renewed + _TRUSTED_SECONDS / 2:
            return
        self._renewed, recent = began, self._recent.copy()
        in_use, self._in_use = self._in_use, set()
        hashes = {token_hash(token): token for token in list(in_use) if token in recent}
        for valid in hashes.keys() - self.revoked_among(hashes) if hashes else ():
            self._recent[hashes[valid]] = recent[hashes[valid]][0], began + _TRUSTED_SECONDS

    def revoked_among(self, hashes: Collection[str]) -> set[str]:
        listed, revoked = list(hashes), set(hashes)
        with self._database.reading() as connection:
            for start in range(0, len(listed), _IDS_A_QUERY):
                some = listed[start : start + _IDS_A_QUERY]
                revoked -= set(
                    connection.scalars(select(tokens.c.hash).where(tokens.c.hash.in_(some)))
                )
        return revoked


def _issue(connection: Connection, account_id: str) -> str:
    token = f"ks_{secrets.token_urlsafe(24)}"
    connection.execute(
        insert(tokens), {"hash": token_hash(token), "user_id": account_id, "created": time.time()}
    )
    return token
