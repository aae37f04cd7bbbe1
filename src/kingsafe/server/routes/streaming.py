"""The routes that answer with a stream."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from starlette.concurrency import run_in_threadpool

from kingsafe.errors import StoreError
from kingsafe.server import feeds, shapes, views
from kingsafe.server.accounts import Account, token_hash
from kingsafe.server.bodies import body_as, documented_body
from kingsafe.server.callers import Caller, TheClub, bearer_token
from kingsafe.server.club import Club
from kingsafe.server.commentary import Commentary, player_lines, spectator_lines
from kingsafe.server.inputs import SeekBody
from kingsafe.server.lobby import SEEK_RENEWAL_SECONDS, Challenge
from kingsafe.server.presence import online_topic, seat_topic
from kingsafe.server.streams import KEEP_ALIVE, Stream, as_lines
from kingsafe.service.store.sql import player_topic

router = APIRouter(tags=["streams"])
players_router = APIRouter(tags=["streams"])

Since = Annotated[
    int | None, Query(ge=0, description="Begin after this `seq`, at most 1,000 events back.")
]


# The shape of a line in each kind of stream.
LINES: dict[str, Any] = {
    "account": shapes.AccountEvent,
    "player": shapes.GameFull | shapes.GameState | shapes.ChatLine | shapes.OpponentGone,
    "spectator": shapes.Description | shapes.SeenMove | shapes.ChatLine,
    "seek": None,
}


def _streams(kind: str, **extra: Any) -> dict[str, Any]:
    """A route's options, with a mark that `app.py` turns into the description of its lines."""
    return {"response_model": None, "openapi_extra": {"x-line": kind, **extra}}


@contextmanager
def _admitted(
    club: Club, request: Request, caller: Account | None, *subjects: str
) -> Iterator[Stream]:
    """A stream that counts as presence, and that is let go if setting it up fails."""
    address = request.client.host if request.client else ""
    if caller is None:
        stream = club.streams.admit(address, None, None)
    else:
        stream = club.streams.admit(address, caller.id, token_hash(bearer_token(request.scope)))
        subjects += (online_topic(caller.id),)
    for subject in subjects:
        club.presence.count(subject, 1)
        stream.cleanup.callback(club.presence.count, subject, -1)
    try:
        yield stream
    except BaseException:
        stream.cleanup.close()
        raise


@router.get("/api/stream/event", **_streams("account"))
async def account_events(club: TheClub, caller: Caller, request: Request) -> Stream:
    """Challenges, and games that start and finish. It begins with those that are open."""
    feed = feeds.AccountFeed(club, caller)

    async def react() -> None:
        stream.put(as_lines(await run_in_threadpool(feed.news)))

    with _admitted(club, request, caller) as stream:
        stream.open_with(as_lines(await run_in_threadpool(feed.news)))
        stream.put(KEEP_ALIVE)
        club.streams.follow(stream, player_topic(caller.name), react)
    return stream


@players_router.get("/game/stream/{game_id}", **_streams("player"))
async def game_events(
    club: TheClub, caller: Caller, request: Request, game_id: str, since: Since = None
) -> Stream:
    """One's own game: `gameFull`, and then each change until it ends."""
    color = await run_in_threadpool(club.seat, caller, game_id)
    with _admitted(club, request, caller, seat_topic(game_id, color)) as stream:
        await feeds.feed_game(
            club,
            stream,
            game_id,
            since,
            lambda snapshot: [views.game_full(club.accounts, snapshot)],
            club.commentaries.setdefault((game_id, "player"), Commentary(player_lines)),
        )
        feeds.feed_absence(club, stream, game_id, color.opponent)
    return stream


@router.get("/api/stream/game/{game_id}", **_streams("spectator"))
async def spectate(club: TheClub, request: Request, game_id: str, since: Since = None) -> Stream:
    """Any game: its description, a line for each position from the first, and its description."""
    with _admitted(club, request, None) as stream:
        snapshot = await run_in_threadpool(club.service.snapshot, game_id)
        players = await run_in_threadpool(views.seats, club.accounts, snapshot.terms)
        await feeds.feed_game(
            club,
            stream,
            game_id,
            since or 0,
            lambda first: [
                {**views.description(players, snapshot), "seq": first.seq},  # where to resume
                *([] if since else [views.seen_move(first)]),
            ],
            club.commentaries.setdefault(
                (game_id, "spectator"), Commentary(partial(spectator_lines, players))
            ),
        )
    return stream


@router.post("/api/board/seek", **_streams("seek", **documented_body(SeekBody)))
async def seek(
    club: TheClub,
    caller: Caller,
    request: Request,
    body: Annotated[SeekBody, Depends(body_as(SeekBody))],
) -> Stream:
    """Blank lines until it is paired; the game comes on the event stream. Hanging up cancels it."""
    with _admitted(club, request, caller) as stream:
        stream.put(KEEP_ALIVE)
        waiting = await run_in_threadpool(club.lobby.seek, caller, body.proposal())
        if waiting is None:
            stream.end()
            return stream

        async def react() -> None:
            if not await run_in_threadpool(club.lobby.keeps_waiting, waiting):
                stream.end()

        loop = asyncio.get_running_loop()
        stream.cleanup.callback(loop.run_in_executor, None, _withdraw, club, waiting)
        club.streams.follow(stream, player_topic(caller.name), react, SEEK_RENEWAL_SECONDS)
    return stream


def _withdraw(club: Club, seek: Challenge) -> None:
    with suppress(StoreError):  # then it lapses by itself
        club.lobby.withdraw(seek)
