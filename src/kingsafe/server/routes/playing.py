"""What a player can do in a game besides moving. Mounted under /api/board and /api/bot."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path

from kingsafe.server.api import shapes, views
from kingsafe.server.api.bodies import ChatBody
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Caller
from kingsafe.server.context import Context, TheContext
from kingsafe.server.errors import RefusalError, not_allowed
from kingsafe.server.routes.deadline import TimelyRoute
from kingsafe.service.terms import Restriction

router = APIRouter(prefix="/game/{game_id}", tags=["playing"], route_class=TimelyRoute)
rounds_router = APIRouter(prefix="/api/round", tags=["playing"], route_class=TimelyRoute)

Answer = Literal["yes", "no", "accept", "true", "false", "True", "False"]
_YES = ("yes", "true", "True")
_TOO_EARLY = "Under FIDE rules, no draw is agreed until each side has moved."
_NO_OFFER = "No draw is on offer now."
_NO_REQUEST = "No takeback is asked for now."


def done(
    context: Context, game_id: str, succeeded: bool, otherwise: str | None = None
) -> shapes.Ok:
    """With no sentence for `otherwise`, an action that finds nothing to do is still ok."""
    if not succeeded and (outcome := context.service.snapshot(game_id).outcome):
        raise RefusalError(400, "game_over", f"{outcome}: the game is over.")
    if not succeeded and otherwise:
        raise not_allowed(otherwise)
    return {"ok": True}


@router.post("/draw/{answer}")
def draw(context: TheContext, caller: Caller, game_id: str, answer: Answer) -> shapes.Ok:
    """`yes` claims, accepts or offers a draw; `accept` only accepts one; `no` declines one.

    People claim on their own move.
    """
    service, color = context.service, context.seat(caller, game_id)
    if answer == "accept":
        if service.accept_draw(game_id, color):
            return {"ok": True}
        is_offered = service.snapshot(game_id).draw_offer is color.opponent
        return done(context, game_id, False, _TOO_EARLY if is_offered else _NO_OFFER)
    if answer not in _YES:
        return done(context, game_id, service.decline_draw(game_id, color))
    if service.claim_draw(game_id, color=color) or service.offer_draw(game_id, color):
        return {"ok": True}
    is_too_early = service.snapshot(game_id).draw_offer is color.opponent
    return done(context, game_id, False, _TOO_EARLY if is_too_early else None)


@router.post("/takeback/{answer}")
def takeback(context: TheContext, caller: Caller, game_id: str, answer: Answer) -> shapes.Ok:
    """`yes` asks for or grants a takeback; `accept` only grants one; `no` declines one."""
    service, color = context.service, context.seat(caller, game_id, Restriction.NO_TAKEBACK)
    if answer == "accept":
        return done(context, game_id, service.accept_takeback(game_id, color), _NO_REQUEST)
    if answer not in _YES:
        return done(context, game_id, service.decline_takeback(game_id, color))
    is_asked = (
        service.offer_takeback(game_id, color) or service.snapshot(game_id).takeback_offer is color
    )
    return done(context, game_id, is_asked, "You have no move to take back.")


@router.post("/resign")
def resign(context: TheContext, caller: Caller, game_id: str) -> shapes.Ok:
    """Give up."""
    return done(context, game_id, context.service.resign(game_id, context.seat(caller, game_id)))


@router.post("/abort")
def abort(context: TheContext, caller: Caller, game_id: str) -> shapes.Ok:
    """End the game with no result, before both sides have moved."""
    context.seat(caller, game_id)
    return done(context, game_id, context.abort(game_id), "Both sides have moved: resign instead.")


@router.post("/claim-victory/", include_in_schema=False)
@router.post("/claim-victory")
def claim_victory(context: TheContext, caller: Caller, game_id: str) -> shapes.Ok:
    """Win against an opponent who has left."""
    return done(context, game_id, context.claim(caller, game_id, as_draw=False))


@router.post("/claim-draw/", include_in_schema=False)
@router.post("/claim-draw")
def claim_draw(context: TheContext, caller: Caller, game_id: str) -> shapes.Ok:
    """Draw against an opponent who has left."""
    return done(context, game_id, context.claim(caller, game_id, as_draw=True))


@router.post("/chat")
def say(context: TheContext, caller: Caller, game_id: str, body: Body[ChatBody]) -> shapes.Ok:
    """Say something to the opponent, or in the `spectator` room to everyone."""
    color = context.seat(caller, game_id)
    context.service.say(game_id, color, body.message(context), private=body.room == "player")
    return {"ok": True}


@router.get("/chat")
def chat(context: TheContext, caller: Caller, game_id: str) -> list[shapes.ChatEntry]:
    """What the players have said to each other."""
    context.seat(caller, game_id)
    terms, log = context.service.terms(game_id), context.service.log(game_id, private=True)
    return views.chat_entries(context.accounts, views.chat_lines(terms, log), "player")


@rounds_router.post("/{game_id}/add-time/{seconds}")
def give_time(
    context: TheContext, caller: Caller, game_id: str, seconds: Annotated[int, Path(ge=1, le=3600)]
) -> shapes.Ok:
    """Add to the opponent's clock."""
    color = context.seat(caller, game_id, Restriction.NO_GIVE_TIME)
    return done(context, game_id, context.service.add_time(game_id, color.opponent, seconds))
