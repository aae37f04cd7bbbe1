"""What a player can do in a game besides moving. Mounted under /api/board and /api/bot."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends

from kingsafe.server import shapes
from kingsafe.server.bodies import body_as, documented_body
from kingsafe.server.callers import Caller, TheClub
from kingsafe.server.club import Club
from kingsafe.server.inputs import ChatBody
from kingsafe.server.refusals import RefusalError, not_allowed
from kingsafe.service.log import MessageSent

router = APIRouter(prefix="/game/{game_id}", tags=["playing"])

Answer = Literal["yes", "no", "true", "false", "True", "False"]
_YES = ("yes", "true", "True")


def _done(club: Club, game_id: str, succeeded: bool, otherwise: str | None = None) -> shapes.Ok:
    """With no sentence for `otherwise`, an action that finds nothing to do is still ok."""
    if not succeeded and (outcome := club.service.snapshot(game_id).outcome):
        raise RefusalError(400, "game_over", f"{outcome}: the game is over.")
    if not succeeded and otherwise:
        raise not_allowed(otherwise)
    return {"ok": True}


@router.post("/draw/{answer}")
def draw(club: TheClub, caller: Caller, game_id: str, answer: Answer) -> shapes.Ok:
    """`yes` claims, accepts or offers a draw; `no` declines one."""
    service, color = club.service, club.seat(caller, game_id)
    if answer in _YES:
        return _done(
            club, game_id, service.claim_draw(game_id) or service.offer_draw(game_id, color)
        )
    return _done(club, game_id, service.decline_draw(game_id, color))


@router.post("/takeback/{answer}")
def takeback(club: TheClub, caller: Caller, game_id: str, answer: Answer) -> shapes.Ok:
    """`yes` asks for or grants a takeback; `no` declines one."""
    service, color = club.service, club.seat(caller, game_id)
    if answer not in _YES:
        return _done(club, game_id, service.decline_takeback(game_id, color))
    is_asked = (
        service.offer_takeback(game_id, color) or service.snapshot(game_id).takeback_offer is color
    )
    return _done(club, game_id, is_asked, "You have no move to take back.")


@router.post("/resign")
def resign(club: TheClub, caller: Caller, game_id: str) -> shapes.Ok:
    """Give up."""
    return _done(club, game_id, club.service.resign(game_id, club.seat(caller, game_id)))


@router.post("/abort")
def abort(club: TheClub, caller: Caller, game_id: str) -> shapes.Ok:
    """End the game with no result, before both sides have moved."""
    club.seat(caller, game_id)
    return _done(
        club,
        game_id,
        club.service.abort(game_id, before_ply=2),
        "Both sides have moved: resign instead.",
    )


@router.post("/claim-victory/", include_in_schema=False)
@router.post("/claim-victory")
def claim_victory(club: TheClub, caller: Caller, game_id: str) -> shapes.Ok:
    """Win against an opponent who has left."""
    return _done(club, game_id, club.claim(caller, game_id, as_draw=False))


@router.post("/claim-draw/", include_in_schema=False)
@router.post("/claim-draw")
def claim_draw(club: TheClub, caller: Caller, game_id: str) -> shapes.Ok:
    """Draw against an opponent who has left."""
    return _done(club, game_id, club.claim(caller, game_id, as_draw=True))


@router.post("/chat", openapi_extra=documented_body(ChatBody))
def say(
    club: TheClub,
    caller: Caller,
    game_id: str,
    body: Annotated[ChatBody, Depends(body_as(ChatBody))],
) -> shapes.Ok:
    """Say something to the opponent, or in the `spectator` room to everyone."""
    color, limit = club.seat(caller, game_id), club.limits.chat_characters
    if len(body.text) > limit:
        raise RefusalError(400, "too_large", f"A message has at most {limit} characters.")
    club.service.say(game_id, color, body.text, private=body.room == "player")
    return {"ok": True}


@router.get("/chat")
def chat(club: TheClub, caller: Caller, game_id: str) -> list[shapes.ChatEntry]:
    """What the players have said to each other."""
    club.seat(caller, game_id)
    terms, events = (
        club.service.terms(game_id),
        (entry.event for entry in club.service.log(game_id)),
    )
    return [
        {"user": terms.player(event.color).name, "text": event.text}
        for event in events
        if isinstance(event, MessageSent) and event.private
    ]
