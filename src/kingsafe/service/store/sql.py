"""A store in SQLite or PostgreSQL."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, CursorResult, bindparam, func, insert, select, update

from kingsafe.play.player import Player
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import WINNERS, Outcome, Termination
from kingsafe.service.log import Row
from kingsafe.service.snapshot import GameSummary
from kingsafe.service.store import Append, Heartbeat, Outage
from kingsafe.service.store.committer import Committer
from kingsafe.service.store.database import Database
from kingsafe.service.store.news import News
from kingsafe.service.store.outages import outages_after, store_heartbeat
from kingsafe.service.store.schema import NEEDS_TENDING, events, games
from kingsafe.service.terms import GameTerms, decode, encode

_GameRow = tuple[int, *Row]

_ROW = [events.c[name] for name in ("seq", "at", "kind", "color", "text", "clock")]
_ROWS_AFTER = (
    select(*_ROW)
    .where(events.c.game == bindparam("game"), events.c.seq > bindparam("seq"))
    .order_by(events.c.seq)
)
_FIND = select(*games.c["number", "id", "created", "white", "black", "terms"]).where(
    games.c.id == bindparam("id")
)
_FINISH = update(games).where(games.c.number == bindparam("game"))


@dataclass
class _Creation:
    terms: GameTerms
    text: str
    stored: Future[int]
    number: int = 0

    def done(self, failure: Exception | None) -> None:
        self.stored.set_exception(failure) if failure else self.stored.set_result(self.number)


def player_topic(name: str) -> str:
    """The topic that is announced when one of a player's games begins or ends."""
    return f"player {name}"


class SqlStore:
    is_shared = True

    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.news = News(self.database)
        self._committer = Committer[Append | _Creation](self._commit)

    def append(self, write: Append) -> None:
        self._committer.submit(write)

    def create(self, terms: GameTerms) -> int:
        creation = _Creation(terms, encode(terms), Future())
        self._committer.submit(creation)
        return creation.stored.result()

    def _commit(self, batch: list[Append | _Creation]) -> None:
        creations = [write for write in batch if isinstance(write, _Creation)]
        appends = [write for write in batch if not isinstance(write, _Creation)]
        appends.sort(key=attrgetter("game"))  # so that two services' batches cannot deadlock
        rows = [(write.game, *row) for write in appends for row in write.rows()]
        endings = {write.game: write.ending for write in appends if write.ending}
        if creations or endings or (rows and not self.database.is_sqlite):
            self._transact(creations, rows, endings)
        elif rows:
            inserted = self.database.write_once(lambda kept: self._insert_rows(kept, rows))
            self.news.skip_own(len(rows), inserted.lastrowid)

    def _transact(
        self,
        creations: list[_Creation],
        rows: list[_GameRow],
        endings: dict[int, tuple[GameTerms, Outcome]],
    ) -> None:
        changed = [each.terms for each in creations] + [terms for terms, _ in endings.values()]
        topics = [player_topic(terms.player(color).name) for terms in changed for color in Color]
        with self.database.writing() as connection:
            for creation in creations:
                creation.number = _insert_game(connection, creation)
            if rows:
                self._insert_rows(connection, rows)
            for game, (_, outcome) in endings.items():
                result = {"result": outcome.result(), "termination": outcome.termination.value}
                connection.execute(_FINISH, {"game": game, **result})
            newest = {game: seq for game, seq, *_ in rows}
            self.news.send(connection, [*newest.items(), *topics])
        self.news.tell_locally(topics)

    def _insert_rows(self, connection: Connection, rows: list[_GameRow]) -> CursorResult[Any]:
        """As one statement: each of many would give up the GIL, and wait to get it back."""
        statement = _insertion("?" if self.database.is_sqlite else "%s", len(rows))
        return connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))

    def find(self, game_id: str) -> tuple[int, GameTerms] | None:
        with self.database.reading() as connection:
            row = connection.execute(_FIND, {"id": game_id}).first()
        return None if row is None else (row[0], decode(*row[1:]))

    def rows_after(self, game: int, seq: int) -> list[Row]:
        with self.database.reading() as connection:
            found = connection.execute(_ROWS_AFTER, {"game": game, "seq": seq})
            return [*map(tuple, found)]

    def games_of(
        self, name: str, finished: bool | None, limit: int, below: int | None
    ) -> list[GameSummary]:
        query = select(
            *games.c["number", "id", "created", "white", "black", "result", "termination"]
        )
        query = query.order_by(games.c.number.desc()).limit(limit)
        if finished is not None:
            query = query.where(
                games.c.result.is_not(None) if finished else games.c.result.is_(None)
            )
        if below is not None:
            query = query.where(games.c.number < below)
        with self.database.reading() as connection:
            # One query for each side, so that each can stop early in its own index.
            sides = (query.where(games.c[side] == name) for side in ("white", "black"))
            rows = {row.number: row for side in sides for row in connection.execute(side)}
        return [
            GameSummary(
                row.id,
                row.created,
                Player(row.white, Color.WHITE),
                Player(row.black, Color.BLACK),
                row.result and Outcome(Termination(row.termination), WINNERS.get(row.result)),
            )
            for _, row in sorted(rows.items(), reverse=True)[:limit]
        ]

    def quiet_games(self, since: float) -> set[tuple[str, int]]:
        log = select(events.c.seq).where(events.c.game == games.c.number)
        last = log.order_by(events.c.seq.desc()).limit(1)
        last_at = func.coalesce(
            last.with_only_columns(events.c.at).scalar_subquery(), games.c.created
        )
        query = select(games.c.id, func.coalesce(last.scalar_subquery(), 0))
        with self.database.reading() as connection:
            rows = connection.execute(query.where(NEEDS_TENDING, last_at <= since))
            return {(game_id, seq) for game_id, seq in rows}

    def beat(self, beat: Heartbeat, settled: float) -> list[Outage]:
        with self.database.writing() as connection:
            store_heartbeat(connection, beat)
            return outages_after(connection, settled)

    def follow(self, notice: Callable[[dict[int, int] | None], object]) -> None:
        self.news.on_games = notice

    def close(self) -> None:
        self._committer.close()
        self.news.close()
        self.database.close()


def _insert_game(connection: Connection, creation: _Creation) -> int:
    terms = creation.terms
    names = {"white": terms.white.name, "black": terms.black.name}
    runs_by_itself = any([terms.clock, terms.first_move_seconds, terms.white_bot, terms.black_bot])
    values = {
        "runs_by_itself": runs_by_itself,
        "id": terms.id,
        "created": terms.created,
        "terms": creation.text,
        **names,
    }
    number: int = connection.execute(insert(games), values).inserted_primary_key[0]  # type: ignore[index]
    return number


@lru_cache(maxsize=1024)
def _insertion(marker: str, rows: int) -> str:
    names = ["game", *(column.name for column in _ROW)]
    row = f"({', '.join([marker] * len(names))})"
    return f"INSERT INTO {events.name} ({', '.join(names)}) VALUES {', '.join([row] * rows)}"
