"""Challenges and seeks."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from kingsafe.errors import UnknownGameError, quoted
from kingsafe.server.accounts import Account
from kingsafe.server.api import shapes, views
from kingsafe.server.api.bodies import (
    AcceptBody,
    BotChallengeBody,
    ChallengeBody,
    DeclineBody,
    OpenChallengeBody,
    SeekBody,
)
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Caller
from kingsafe.server.challenges import Challenge, Conditions
from kingsafe.server.context import Context, TheContext
from kingsafe.server.errors import RefusalError, not_allowed, not_found
from kingsafe.server.lobby import RENEWAL_SECONDS
from kingsafe.server.routes.deadline import TimelyRoute
from kingsafe.server.routes.streams import admitted, lines_of
from kingsafe.server.streams.connections import KEEP_ALIVE, NDJSON, Stream, as_lines
from kingsafe.service.hosting import player_topic
from kingsafe.service.waiting import run_unattended

router = APIRouter(prefix="/api", tags=["challenges"], route_class=TimelyRoute)


@router.get("/challenge")
def own_challenges(context: TheContext, caller: Caller, request: Request) -> shapes.ChallengeLists:
    """The open challenges to and from the account."""
    lists: shapes.ChallengeLists = {"in": [], "out": []}
    for each in context.lobby.concerning(caller.name):
        if each.status == "created":
            shown = views.challenge(context, request, each)
            lists["in" if each.invited == caller.name else "out"].append(shown)
    return lists


@router.get("/challenge/{challenge_id}/show")
def show(context: TheContext, request: Request, challenge_id: str) -> shapes.ChallengeJson:
    """A challenge that is open, or was answered in the last two minutes."""
    if found := context.lobby.find(challenge_id):
        return views.challenge(context, request, found)
    raise not_found(f"There is no challenge {quoted(challenge_id)}, or it is long answered.")


@router.post("/challenge/ai", status_code=201)
def challenge_the_bot(
    context: TheContext, caller: Caller, body: Body[BotChallengeBody]
) -> shapes.Description:
    """Begin a game against Kingsafe's bot."""
    game_id = context.lobby.play_bot(caller, body.level, body.proposal(context))
    return views.described(context, context.service.snapshot(game_id))


@router.post("/challenge/open")
def open_challenge(
    context: TheContext, caller: Caller, request: Request, body: Body[OpenChallengeBody]
) -> shapes.ChallengeJson:
    """A challenge that the first two to accept play. `color` is the first one's."""
    made = context.lobby.challenge(caller, None, body.proposal(context), body.conditions(context))
    return views.challenge(context, request, made)


@router.post(
    "/challenge/{username}",
    response_model=shapes.ChallengeJson,
    responses={200: {"content": {NDJSON: {"schema": {"type": "string"}}}}},
)
async def challenge(
    context: TheContext, caller: Caller, request: Request, username: str, body: Body[ChallengeBody]
) -> Any:
    """Challenge someone. The challenge's id becomes the game's.

    Sent again while it is open, it is answered with the first. If the other player has already
    asked for the same game, their challenge is accepted and is the answer.
    """

    def make() -> tuple[Challenge, shapes.ChallengeJson]:
        conditions = Conditions(expires=context.lobby.held() if body.keep_alive_stream else None)
        made = context.lobby.challenge(caller, username, body.proposal(context), conditions)
        return made, views.challenge(context, request, made)

    if not body.keep_alive_stream:
        return (await run_in_threadpool(make))[1]
    with admitted(context, request, caller) as stream:
        made, shown = await run_in_threadpool(make)
        stream.put(as_lines([shown]))
        if made.status == "created":
            _hold_open(context, stream, made)
        else:
            stream.put(as_lines([{"done": made.status}]))
            stream.end()
    return stream


@router.post("/challenge/{challenge_id}/accept")
def accept(
    context: TheContext, caller: Caller, challenge_id: str, body: Body[AcceptBody]
) -> shapes.Ok:
    """Accept a challenge or a seek, and begin its game. `color` is refused if it is taken."""
    context.lobby.accept(caller, challenge_id, body.side)
    return {"ok": True}


@router.post("/challenge/{challenge_id}/decline")
def decline(
    context: TheContext, caller: Caller, challenge_id: str, body: Body[DeclineBody]
) -> shapes.Ok:
    """Turn down a challenge."""
    context.lobby.decline(caller, challenge_id, body.reason)
    return {"ok": True}


@router.post("/challenge/{challenge_id}/cancel")
def cancel(context: TheContext, caller: Caller, challenge_id: str) -> shapes.Ok:
    """Withdraw one's own challenge or seek, or one's acceptance of an open challenge.

    If it has been accepted, its game is aborted, unless both sides have moved.
    """
    try:
        context.lobby.cancel(caller, challenge_id)
    except RefusalError:
        if not _has_begun_for(context, caller, challenge_id):
            raise
        if not context.abort(challenge_id):
            raise not_allowed("Its game is under way or over, and cannot be aborted.") from None
    return {"ok": True}


@router.post("/board/seek", responses={200: {"model": shapes.Made}}, **lines_of("seek"))
async def seek(
    context: TheContext, caller: Caller, request: Request, body: Body[SeekBody]
) -> Response:
    """Blank lines until it is paired; the game comes on the event stream. Hanging up cancels it.

    With `days` it is answered at once with its `id`, and stands for two weeks.
    """
    place = partial(context.lobby.seek, caller, body.proposal(context), body.conditions(context))
    if body.days:
        return JSONResponse({"id": (await run_in_threadpool(place)).id})
    with admitted(context, request, caller) as stream:
        stream.put(KEEP_ALIVE)
        placed = await run_in_threadpool(place)
        if placed.status == "created":
            _hold_open(context, stream, placed)
        else:
            stream.end()
    return stream


@router.get("/seeks")
def seeks(
    context: TheContext, request: Request, nb: Annotated[int, Query(ge=1, le=200)] = 50
) -> list[shapes.ChallengeJson]:
    """The seeks that are waiting, oldest first. Accept one as a challenge, by its id."""
    return [views.challenge(context, request, each) for each in context.lobby.seeks(nb)]


def _has_begun_for(context: Context, caller: Account, challenge_id: str) -> bool:
    if (found := context.lobby.find(challenge_id)) is not None:
        return found.status == "accepted" and caller.name in (found.owner, found.challenger)
    with suppress(RefusalError, UnknownGameError):  # a challenge is forgotten before its game
        return context.seat(caller, challenge_id) is not None
    return False


def _hold_open(context: Context, stream: Stream, waiting: Challenge) -> None:
    """Until it is answered, or the stream is closed."""

    async def react() -> None:
        status = await run_in_threadpool(context.lobby.renew, waiting)
        if status != "created":
            stream.put(as_lines([] if waiting.kind == "seek" else [{"done": status}]))
            stream.end()

    loop = asyncio.get_running_loop()
    withdraw = partial(context.lobby.withdraw, waiting)  # if that fails, it lapses by itself
    stream.cleanup.callback(loop.run_in_executor, None, run_unattended, withdraw)
    context.streams.follow(stream, player_topic(waiting.owner), react, RENEWAL_SECONDS)
