"""The routes that answer with a stream."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from kingsafe.server.accounts import Account, token_hash
from kingsafe.server.api import profiles, shapes, tournaments
from kingsafe.server.auth import Caller, bearer_token
from kingsafe.server.context import Context, TheContext
from kingsafe.server.presence import online_topic, seat_topic
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute
from kingsafe.server.streams.account import AccountFeed
from kingsafe.server.streams.connections import KEEP_ALIVE, NDJSON, Stream, as_lines
from kingsafe.server.streams.game import feed_player, feed_spectator
from kingsafe.service.hosting import player_topic

router = APIRouter(tags=["streams"], route_class=TimelyRoute)
players_router = APIRouter(tags=["streams"], route_class=TimelyRoute)

Since = Annotated[
    int | None, Query(ge=0, description="Begin after this `seq`, at most 1,000 events back.")
]


# The shape of a line in each kind of stream.
LINES: dict[str, Any] = {
    "account": shapes.AccountEvent,
    "player": shapes.GameFull | shapes.GameState | shapes.ChatLine | shapes.OpponentGone,
    "spectator": shapes.Description | shapes.SeenMove | shapes.ChatLine,
    "seek": None,
    "table": tournaments.Table,
    "user": profiles.Profile,
    "tournament": tournaments.TournamentInfo,
    "standing": tournaments.StandingJson,
}


def lines_of(kind: str) -> dict[str, Any]:
    """A route's options, with a mark that `app.py` turns into the description of its lines."""
    return {"response_model": None, "openapi_extra": {"x-line": kind}}


def written(items: Iterable[object]) -> Response:
    """Lines that are all known already."""
    return Response(as_lines(items), media_type=NDJSON)


@contextmanager
def admitted(
    context: Context, request: Request, caller: Account | None, *subjects: str
) -> Iterator[Stream]:
    """A stream that counts as presence, and that is let go if setting it up fails."""
    address = request.client.host if request.client else ""
    if caller is None:
        stream = context.streams.admit(address, None, None)
    else:
        stream = context.streams.admit(address, caller.id, token_hash(bearer_token(request.scope)))
        subjects += (online_topic(caller.id),)
    for subject in subjects:
        context.presence.count(subject, 1)
        stream.cleanup.callback(context.presence.count, subject, -1)
    try:
        yield stream
    except BaseException:
        stream.cleanup.close()
        raise


@router.get("/api/stream/event", **lines_of("account"))
async def account_events(context: TheContext, caller: Caller, request: Request) -> Stream:
    """Challenges, and games that start and finish. It begins with those that are open."""
    feed = AccountFeed(context, request, caller)

    async def react() -> None:
        stream.put(as_lines(await run_in_threadpool(feed.news)))

    with admitted(context, request, caller) as stream:
        stream.open_with(as_lines(await run_in_threadpool(feed.news)))
        stream.put(KEEP_ALIVE)
        context.streams.follow(stream, player_topic(caller.name), react)
    return stream


@players_router.get("/game/stream/{game_id}", **lines_of("player"))
async def game_events(
    context: TheContext, caller: Caller, request: Request, game_id: str, since: Since = None
) -> Stream:
    """One's own game: `gameFull`, and then each change until it ends."""
    color = await run_in_threadpool(context.seat, caller, game_id)
    with admitted(context, request, caller, seat_topic(game_id, color)) as stream:
        await feed_player(context, stream, game_id, color, since)
    return stream


@router.get("/api/stream/game/{game_id}", dependencies=COSTLY, **lines_of("spectator"))
async def spectate(
    context: TheContext, request: Request, game_id: str, since: Since = None
) -> Stream:
    """Any game: its description, a line for each position from the first, and its description."""
    with admitted(context, request, None) as stream:
        await feed_spectator(context, stream, game_id, since or 0)
    return stream
