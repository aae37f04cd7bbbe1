"""One's own account, and tokens."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from sqlalchemy import Connection

from kingsafe.rules.color import Color
from kingsafe.server.api import profiles, shapes, views
from kingsafe.server.api.requests import Text, listed
from kingsafe.server.auth import Caller, Token
from kingsafe.server.context import TheContext
from kingsafe.server.errors import not_allowed
from kingsafe.server.links import new_link
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute
from kingsafe.service.game_service import MAX_LISTED
from kingsafe.service.hosting import games_of

router = APIRouter(tags=["accounts"], route_class=TimelyRoute)

_MOST_TOKENS = 100
_SCOPES = "board:play,challenge:read,challenge:write,tournament:write"


@router.get("/api/account")
def account(context: TheContext, request: Request, caller: Caller) -> profiles.Profile:
    """The token's account."""
    return profiles.whole_profile(context, request, caller)


@router.post("/api/account/link")
def own_link(context: TheContext, caller: Caller, token: Token) -> profiles.NewLink:
    """A link that signs a browser in to this account, in place of any that is unused."""
    return {**profiles.user(caller), "link": new_link(context.hosting.database, caller.id, token)}


@router.post("/api/bot/account/upgrade")
def become_a_bot(context: TheContext, caller: Caller) -> shapes.Ok:
    """Make the account a bot's, for good. It must not have played."""

    def upgrade(connection: Connection) -> None:
        if games_of(connection, caller.name, None, 1):
            raise not_allowed("An account that has played cannot become a bot's.")
        context.accounts.make_bot(caller, connection)

    if not caller.is_bot:
        context.hosting.database.write(upgrade)
        context.accounts.hear(None)
    return {"ok": True}


@router.post("/api/token/test", dependencies=COSTLY)
def test_tokens(context: TheContext, body: Text) -> dict[str, shapes.TokenInfo | None]:
    """Whose these tokens are. The body is the tokens, parted by commas."""
    found: dict[str, shapes.TokenInfo | None] = {}
    for token in listed(body, "tokens", _MOST_TOKENS):
        holder = context.accounts.holder(token)
        scopes = _SCOPES + (",bot:play" if holder and holder.is_bot else "")
        found[token] = {"scopes": scopes, "userId": holder.id, "expires": None} if holder else None
    return found


@router.get("/api/account/playing")
def playing(
    context: TheContext, caller: Caller, nb: Annotated[int, Query(ge=1, le=1000)] = 200
) -> shapes.Playing:
    """The account's running games, newest first. `nbMyTurn` counts beyond `nb`."""
    games = []
    for game in context.service.games(caller.name, finished=False, limit=MAX_LISTED):
        snapshot = context.service.snapshot(game.id)
        if snapshot.outcome is None:
            color = Color.WHITE if game.white.name == caller.name else Color.BLACK
            games.append(views.own_game(context.accounts, snapshot, color))
    return {"nowPlaying": games[:nb], "nbMyTurn": sum(game["isMyTurn"] for game in games)}
