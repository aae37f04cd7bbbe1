"""What goes into each kind of stream."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from kingsafe.rules.color import Color
from kingsafe.server import shapes, views
from kingsafe.server.accounts import Account
from kingsafe.server.club import Club
from kingsafe.server.commentary import Commentary
from kingsafe.server.lobby import Challenge
from kingsafe.server.presence import seat_topic
from kingsafe.server.streams import Stream, as_lines
from kingsafe.service.game_service import MAX_LISTED
from kingsafe.service.live import Observer
from kingsafe.service.log import LogEntry, MessageSent
from kingsafe.service.loops import bridge_to
from kingsafe.service.snapshot import Snapshot
from kingsafe.service.watching import Observation, retrace

Step = tuple[list[LogEntry], Snapshot]

_LONGEST_REPLAY = 1000  # entries, apart from chat
_RECENT_GAMES = 20
_ANSWERS: dict[str, Any] = {"declined": "challengeDeclined", "canceled": "challengeCanceled"}


async def feed_game(
    club: Club,
    stream: Stream,
    game_id: str,
    since: int | None,
    opening: Callable[[Snapshot], list[Any]],
    commentary: Commentary,
) -> None:
    """`opening` gives the lines for the game after entry `since`, and `commentary` the rest."""
    bridge, seen = bridge_to(asyncio.get_running_loop()), -1
    early: list[Step] = []

    def hear(entries: list[LogEntry], snapshot: Snapshot) -> None:
        if seen < 0:
            early.append((entries, snapshot))
        elif snapshot.seq > seen:
            stream.put(commentary.text(entries, snapshot))
            if snapshot.outcome is not None:
                stream.end()

    def begin() -> tuple[bytes, Snapshot]:
        observer = Observer(partial(bridge.call, hear), partial(bridge.call, stream.end))
        observation = Observation(club.referee, game_id, observer)
        stream.cleanup.callback(observation.close)
        now = club.service.snapshot(game_id)
        if since is None or since >= now.seq:
            return as_lines(opening(now)), now
        entries = observation.entries[: now.seq]
        counted = [entry.seq for entry in entries if not isinstance(entry.event, MessageSent)]
        earliest = counted[-_LONGEST_REPLAY - 1] if len(counted) > _LONGEST_REPLAY else 0
        rows = observation.live.rows[: now.seq]
        start, *steps = retrace(now.terms, rows, max(since, earliest))
        later = (line for step in steps for line in commentary.lines(*step))
        return as_lines([*opening(start[1]), *later]), now

    first_lines, now = await run_in_threadpool(begin)
    stream.open_with(first_lines)
    seen = now.seq
    if now.outcome is not None:
        stream.end()
    for step in early:
        hear(*step)


def feed_absence(club: Club, stream: Stream, game_id: str, opponent: Color) -> None:
    was_gone = False

    async def react() -> None:
        nonlocal was_gone
        seconds = await run_in_threadpool(
            lambda: club.seconds_to_claim(club.service.snapshot(game_id), opponent)
        )
        if was_gone != (seconds is not None):
            was_gone = not was_gone
            line: shapes.OpponentGone = {"type": "opponentGone", "gone": was_gone}
            if seconds is not None:
                line["claimWinInSeconds"] = math.ceil(seconds)
            stream.put(as_lines([line]))

    club.streams.follow(stream, seat_topic(game_id, opponent), react)


class AccountFeed:
    """Compares an account's challenges and games with what its stream has been told.

    So it needs no log of its own, and catching up after lost news is the same as any other look.
    """

    def __init__(self, club: Club, account: Account) -> None:
        self._club, self._account, self._opened = club, account, club.referee.now()
        self._challenges: dict[str, str] = {}  # the status that each was last seen with
        self._running: set[str] = set()
        self._finished: set[str] = set()

    def news(self) -> list[shapes.AccountEvent]:
        """All the reading comes first, so that if it fails nothing counts as told."""
        club, name = self._club, self._account.name
        challenges = club.lobby.concerning(name)
        running = [game.id for game in club.service.games(name, finished=False, limit=MAX_LISTED)][
            ::-1
        ]
        recent = [
            game.id
            for game in club.service.games(name, finished=True, limit=_RECENT_GAMES)
            if game.created >= self._opened
        ]
        finished = [
            *(self._running - {*running, *recent}),
            *(game for game in recent[::-1] if game not in self._finished),
        ]
        started = [game for game in dict.fromkeys(running + finished) if game not in self._running]
        events = [
            *(event for each in challenges for event in self._challenge_events(each)),
            *(self._game_event("gameStart", game) for game in started),
            *(self._game_event("gameFinish", game) for game in finished),
        ]
        self._challenges = {each.id: each.status for each in challenges}
        self._running, self._finished = set(running) - set(finished), {*recent, *finished}
        return events

    def _challenge_events(self, challenge: Challenge) -> Iterator[shapes.AccountEvent]:
        known = self._challenges.get(challenge.id)
        is_stale = (
            known is None and challenge.status != "created" and challenge.created < self._opened
        )
        # Clients expect a challenge to have two people, so an open one is not announced.
        if known == challenge.status or is_stale or challenge.kind == "open":
            return
        shown = views.challenge(self._club.accounts, challenge)
        if known is None:
            yield {"type": "challenge", "challenge": shown}
        if challenge.status in _ANSWERS:
            yield {"type": _ANSWERS[challenge.status], "challenge": shown}

    def _game_event(self, kind: Any, game_id: str) -> shapes.AccountEvent:
        snapshot = self._club.service.snapshot(game_id)
        color = Color.WHITE if snapshot.terms.white.name == self._account.name else Color.BLACK
        return {"type": kind, "game": views.own_game(self._club.accounts, snapshot, color)}
