"""Hearing what other processes have written: LISTEN on PostgreSQL, and polling on SQLite."""

from __future__ import annotations

import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from kingsafe.service.store.database import Database
from kingsafe.service.store.schema import events

_CHANNEL = "kingsafe"
_PAYLOAD_BYTES = 7000  # PostgreSQL's limit is 8,000
_POLL_SECONDS, _RETRY_SECONDS = 0.05, 0.5
_NEWEST = (
    select(events.c.game, func.max(events.c.seq), func.max(events.c.number))
    .where(events.c.number > bindparam("seen"))
    .group_by(events.c.game + 0)  # `+ 0` keeps SQLite from walking the whole index of games
)


class News:
    """Tells `on_games` of games' newest sequence numbers, and `on_topics` of other changes.

    Both are given None when news may have been missed. On SQLite, topics stay within the process.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._origin = secrets.token_hex(6)
        self.on_games: Callable[[dict[int, int] | None], object] = lambda _: None
        self.on_topics: list[Callable[[list[str] | None], object]] = []
        self._seen = 0  # on SQLite, the number of the last event that needs no telling
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="kingsafe-news", daemon=True)
        self._thread.start()

    def send(self, connection: Connection, items: Iterable[str | tuple[int, int]]) -> None:
        """Tell other processes of topics, and of (game, seq) pairs, if this transaction commits."""
        if self._database.is_sqlite:
            return
        payloads = [""]
        for text in map(json.dumps, items):
            if len(payloads[-1]) + len(text) > _PAYLOAD_BYTES:
                payloads.append("")
            payloads[-1] += f",{text}"
        for payload in payloads:
            connection.execute(select(func.pg_notify(_CHANNEL, f'["{self._origin}"{payload}]')))

    def skip_own(self, count: int, last_number: int) -> None:
        """On SQLite, events that this service has just committed need not be read back."""
        if self._seen == last_number - count:
            self._seen = last_number

    def tell_locally(self, topics: list[str] | None) -> None:
        for listener in self.on_topics if topics != [] else ():
            listener(topics)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._poll() if self._database.is_sqlite else self._listen()
            except Exception as error:
                logging.getLogger("kingsafe").debug("Lost the database's news: %s", type(error))
                self._closed.wait(_RETRY_SECONDS)

    def _catch_up(self) -> None:
        self.on_games(None)
        self.tell_locally(None)

    def _poll(self) -> None:
        """SQLite has one writer at a time, so its events are numbered in the order of commits."""
        with self._database.reading() as connection:
            self._seen = connection.scalar(select(func.max(events.c.number))) or 0
        self._catch_up()
        while not self._closed.wait(_POLL_SECONDS):
            with self._database.reading() as connection:
                rows = connection.execute(_NEWEST, {"seen": self._seen}).all()
            if rows:
                self._seen = max(self._seen, *(number for _, _, number in rows))
                self.on_games({game: seq for game, seq, _ in rows})

    def _listen(self) -> None:
        pooled = self._database.engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with connection:
            connection.rollback()
            connection.autocommit = True
            connection.execute(f"LISTEN {_CHANNEL}")
            self._catch_up()
            while not self._closed.is_set():
                for notice in connection.notifies(timeout=4 * _POLL_SECONDS):
                    origin, *items = json.loads(notice.payload)
                    if origin != self._origin:
                        self.on_games(
                            {item[0]: item[1] for item in items if isinstance(item, list)}
                        )
                        self.tell_locally([item for item in items if isinstance(item, str)])
