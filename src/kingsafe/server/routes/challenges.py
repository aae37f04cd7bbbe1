"""Challenges."""

from typing import Annotated

from fastapi import APIRouter, Depends

from kingsafe.server import shapes, views
from kingsafe.server.bodies import body_as, documented_body
from kingsafe.server.callers import Caller, TheClub
from kingsafe.server.inputs import BotChallengeBody, ChallengeBody, DeclineBody

router = APIRouter(prefix="/api/challenge", tags=["challenges"])

Asked = Annotated[ChallengeBody, Depends(body_as(ChallengeBody))]


@router.get("")
def own_challenges(club: TheClub, caller: Caller) -> shapes.ChallengeLists:
    """The open challenges to and from the account."""
    lists: shapes.ChallengeLists = {"in": [], "out": []}
    for each in club.lobby.concerning(caller.name):
        if each.status == "created":
            lists["in" if each.invited == caller.name else "out"].append(
                views.challenge(club.accounts, each)
            )
    return lists


@router.post("/ai", status_code=201, openapi_extra=documented_body(BotChallengeBody))
def challenge_the_bot(
    club: TheClub,
    caller: Caller,
    body: Annotated[BotChallengeBody, Depends(body_as(BotChallengeBody))],
) -> shapes.Description:
    """Begin a game against Kingsafe's bot."""
    snapshot = club.service.snapshot(club.lobby.play_bot(caller, body.level, body.proposal()))
    return views.description(views.seats(club.accounts, snapshot.terms), snapshot)


@router.post("/open", openapi_extra=documented_body(ChallengeBody))
def open_challenge(club: TheClub, caller: Caller, body: Asked) -> shapes.ChallengeJson:
    """A challenge that the first two to accept play. `color` is the first one's."""
    return views.challenge(club.accounts, club.lobby.challenge(caller, None, body.proposal()))


@router.post("/{username}", openapi_extra=documented_body(ChallengeBody))
def challenge(club: TheClub, caller: Caller, username: str, body: Asked) -> shapes.ChallengeJson:
    """Challenge someone. The challenge's id becomes the game's."""
    return views.challenge(club.accounts, club.lobby.challenge(caller, username, body.proposal()))


@router.post("/{challenge_id}/accept")
def accept(club: TheClub, caller: Caller, challenge_id: str) -> shapes.Ok:
    """Accept a challenge, and so begin its game."""
    club.lobby.accept(caller, challenge_id)
    return {"ok": True}


@router.post("/{challenge_id}/decline", openapi_extra=documented_body(DeclineBody))
def decline(
    club: TheClub,
    caller: Caller,
    challenge_id: str,
    body: Annotated[DeclineBody, Depends(body_as(DeclineBody))],
) -> shapes.Ok:
    """Turn down a challenge."""
    club.lobby.decline(caller, challenge_id, body.reason)
    return {"ok": True}


@router.post("/{challenge_id}/cancel")
def cancel(club: TheClub, caller: Caller, challenge_id: str) -> shapes.Ok:
    """Withdraw one's own challenge, or one's acceptance of an open one."""
    club.lobby.cancel(caller, challenge_id)
    return {"ok": True}
