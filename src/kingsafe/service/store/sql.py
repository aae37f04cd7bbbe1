"""A store in SQLite or PostgreSQL."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from itertools import chain
from operator import attrgetter

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from kingsafe.errors import StoreError
from kingsafe.play.player import Player
from kingsafe.play.speeds import speed_of
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import WINNERS, Outcome, Termination
from kingsafe.service.log import Row
from kingsafe.service.ratings import Book
from kingsafe.service.snapshot import GameSummary
from kingsafe.service.store import Append, ConflictError, Heartbeat, Outage
from kingsafe.service.store.database import Database
from kingsafe.service.store.news import News
from kingsafe.service.store.ratings import book_of, rate_games
from kingsafe.service.store.schema import NEEDS_TENDING, events, games, heartbeat, outages
from kingsafe.service.terms import GameTerms, decode, encode, variant_label

_LARGEST_BATCH = 256
_LINGER_SECONDS = 0.001
LOG_ROW = [events.c[name] for name in ("seq", "at", "kind", "color", "text", "clock")]
_ROWS_AFTER = (
    select(*LOG_ROW)
    .where(events.c.game == bindparam("game"), events.c.seq > bindparam("seq"))
    .order_by(events.c.seq)
)
TERMS_ROW = games.c["number", "id", "created", "white", "black", "terms"]
_FIND = select(*TERMS_ROW).where(games.c.id == bindparam("id"))
_ADD = insert(games).returning(games.c.id, games.c.number)
_FINISH = update(games).where(games.c.number == bindparam("game"))


def player_topic(name: str) -> str:
    """The topic that is announced when one of a player's games begins or ends."""
    return f"player {name}"


def tournament_topic(tournament_id: str) -> str:
    """The same for a tournament's games."""
    return f"tournament {tournament_id}"


class SqlStore:
    is_shared = True

    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.news = News(self.database)
        self._queued: deque[Append] = deque()
        self._callers, self._marker = 1, "?" if self.database.is_sqlite else "%s"

    def create(self, terms: GameTerms) -> int:
        return self.database.write(partial(self.add_games, all_terms=[terms]))[terms.id]

    def add_games(self, connection: Connection, all_terms: list[GameTerms]) -> dict[str, int]:
        """Return their numbers, by their ids."""
        if not all_terms:
            return {}
        added = connection.execute(_ADD, [*map(_game_row, all_terms)]).all()
        topics = {topic for terms in all_terms for topic in _topics(terms)}
        self.news.announce(connection, sorted(topics))
        return {row.id: row.number for row in added}

    def append(self, write: Append) -> None:
        """All the writes that arrive during one commit share the next."""
        self._queued.append(write)
        self.database.writer.start(self._commit_queued)

    def _commit_queued(self) -> None:
        # A commit beside busy callers spends its time trading the GIL with them. So while writes
        # keep coming, it waits for as many as there were last time.
        seen = 0
        while seen < len(self._queued) < self._callers:
            seen = len(self._queued)
            time.sleep(_LINGER_SECONDS)
        if count := min(len(self._queued), _LARGEST_BATCH):
            self._commit([self._queued.popleft() for _ in range(count)])
            self._callers = min(count + len(self._queued), _LARGEST_BATCH)

    def _commit(self, writes: list[Append]) -> None:
        # In order, so that two services' batches cannot deadlock.
        batch = sorted((write for write in writes if not write.is_done), key=attrgetter("game"))
        try:
            if batch:
                self.database.transact(partial(self._insert, batch), batch)
        except Exception as error:
            if isinstance(error, ConflictError) and len(batch) > 1:
                self._commit(batch[: len(batch) // 2])  # find whose it is, and let the rest through
                self._commit(batch[len(batch) // 2 :])
                return
            kind = type(error) if isinstance(error, ConflictError | StoreError) else StoreError
            for write in batch:
                write.finish(error=kind(str(error)))  # each its own, for its own traceback
        else:
            for write in batch:
                write.finish()

    def _insert(self, batch: list[Append], connection: Connection) -> None:
        """Rows go in one statement: each of many would give up the GIL, and wait to get it back."""
        rows = [(write.game, *row) for write in batch for row in write.rows]
        statement = _insertion(self._marker, len(rows))
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))
        news: list[str | list[int]] = [[write.game, write.rows[-1][0]] for write in batch]
        if ended := [write for write in batch if write.ending]:
            _store_endings(connection, ended)
            news += [topic for write in ended for topic in _topics(write.terms)]
        self.news.announce(connection, news)

    def find(self, game_id: str) -> tuple[int, GameTerms] | None:
        rows = self.database.rows(_FIND, id=game_id)
        return (rows[0][0], decode(*rows[0][1:])) if rows else None

    def rows_after(self, game: int, seq: int) -> list[Row]:
        return [*map(tuple, self.database.rows(_ROWS_AFTER, game=game, seq=seq))]

    def rows_after_each(self, seqs: dict[int, int]) -> dict[int, list[Row]]:
        query = _selection(self._marker, len(seqs))
        values = tuple(chain.from_iterable(seqs.items()))
        found: dict[int, list[Row]] = {game: [] for game in seqs}
        for row in self.database.read(lambda reader: reader.exec_driver_sql(query, values).all()):
            found[row[0]].append(row[1:])
        return found

    def games_of(
        self, name: str, finished: bool | None, limit: int, below: int | None
    ) -> list[GameSummary]:
        return self.database.read(lambda reader: games_of(reader, name, finished, limit, below))

    def book_of(self, names: Collection[str]) -> Book:
        return self.database.read(partial(book_of, names=names))

    def quiet_games(self, since: float) -> set[tuple[str, int]]:
        log = select(events.c.seq).where(events.c.game == games.c.number)
        last = log.order_by(events.c.seq.desc()).limit(1)
        last_at = func.coalesce(
            last.with_only_columns(events.c.at).scalar_subquery(), games.c.created
        )
        query = select(games.c.id, func.coalesce(last.scalar_subquery(), 0))
        rows = self.database.rows(query.where(NEEDS_TENDING, last_at <= since))
        return {(game_id, seq) for game_id, seq in rows}

    def beat(self, beat: Heartbeat, settled: float) -> list[Outage]:
        return self.database.write(partial(_store_heartbeat, beat, settled))

    def follow(self, notice: Callable[[dict[int, int] | None], object]) -> None:
        self.news.on_games = notice

    def close(self) -> None:
        self.news.close()
        self.database.close()


def games_of(
    connection: Connection, name: str, finished: bool | None, limit: int, below: int | None = None
) -> list[GameSummary]:
    query = select(*games.c["number", "id", "created", "white", "black", "result", "termination"])
    query = query.order_by(games.c.number.desc()).limit(limit)
    if finished is not None:
        query = query.where(games.c.result.is_not(None) if finished else games.c.result.is_(None))
    if below is not None:
        query = query.where(games.c.number < below)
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


def _game_row(terms: GameTerms) -> dict[str, object]:
    limits_and_bots = terms.clock, terms.first_move_seconds, terms.white_bot, terms.black_bot
    return {
        "id": terms.id,
        "created": terms.created,
        "white": terms.white.name,
        "black": terms.black.name,
        "terms": encode(terms),
        "runs_by_itself": any(limits_and_bots),
        "variant": variant_label(terms),
        "speed": speed_of(terms.clock),
        "rated": terms.rated,
        "tournament": terms.tournament,
    }


def _store_endings(connection: Connection, writes: list[Append]) -> None:
    rated = [game for write in writes if (game := write.rated_game())]
    times = rate_games(connection, rated) if rated else {}
    results = [
        {
            "game": write.game,
            "result": ending.result(),
            "termination": ending.termination.value,
            "ended": times.get(write.game, write.rows[-1][1]),
            "plies": write.plies,
        }
        for write in writes
        if (ending := write.ending)
    ]
    connection.execute(_FINISH, results)


def _store_heartbeat(beat: Heartbeat, settled: float, connection: Connection) -> list[Outage]:
    """`kingsafe.service.uptime` says what these rows mean."""
    last = connection.scalar(select(heartbeat.c.at).with_for_update())
    if last is None or last < beat.at:
        connection.execute(update(heartbeat).values(at=beat.at))
    if (since := beat.running_since) is not None:
        disproved = outages.c.is_presumed & (outages.c.ended > since) & (outages.c.began >= since)
        connection.execute(delete(outages).where(disproved))
    elif last is not None and last < beat.at:
        connection.execute(insert(outages).values(began=last, ended=beat.at, is_presumed=True))
    if beat.witnessed:
        rows = [{**outage._asdict(), "is_presumed": False} for outage in beat.witnessed]
        connection.execute(insert(outages), rows)
    later = select(outages.c.began, outages.c.ended).where(outages.c.ended > settled)
    return [Outage(*row) for row in connection.execute(later.order_by(outages.c.ended))]


def _topics(terms: GameTerms) -> list[str]:
    topics = [player_topic(terms.white.name), player_topic(terms.black.name)]
    return [*topics, tournament_topic(terms.tournament)] if terms.tournament else topics


@lru_cache(maxsize=1024)
def _insertion(marker: str, rows: int) -> str:
    names = ["game", *(column.name for column in LOG_ROW)]
    row = f"({', '.join([marker] * len(names))})"
    return f"INSERT INTO {events.name} ({', '.join(names)}) VALUES {', '.join([row] * rows)}"


@lru_cache(maxsize=1024)
def _selection(marker: str, games: int) -> str:
    known = ", ".join([f"({marker}, {marker})"] * games)
    return (
        f"SELECT game, {', '.join(column.name for column in LOG_ROW)} "
        f"FROM (VALUES {known}) AS known JOIN {events.name} "
        "ON game = known.column1 AND seq > known.column2 ORDER BY game, seq"
    )
