"""Games as PGN, or as JSON if the Accept header asks for that."""

from math import inf
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.responses import Response

from kingsafe.errors import UnknownGameError, quoted
from kingsafe.rules.color import Color
from kingsafe.server.api import exports
from kingsafe.server.api.bodies import Moment, Side
from kingsafe.server.api.exports import MANY, ONE, ListParts, Parts
from kingsafe.server.api.requests import Text, listed
from kingsafe.server.context import TheContext
from kingsafe.server.errors import not_found
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute
from kingsafe.service.archive import Search

router = APIRouter(tags=["exports"], route_class=TimelyRoute, dependencies=COSTLY)

_MOST_IDS, _MOST_CATEGORIES = 300, 100


class Filters(ListParts):
    since: Moment = None
    until: Moment = None
    most: int | None = Field(None, alias="max", ge=0, le=10**12)
    vs: str | None = None
    rated: bool | None = None
    perf_type: str = Field("", alias="perfType", description="Speeds or variants, with commas.")
    color: Side | None = None
    analysed: bool = Field(False, description="No game here has an analysis, so true finds none.")
    ongoing: bool | None = Field(None, description="Add running games; implied by finished=false.")
    finished: bool = True
    sort: Literal["dateDesc", "dateAsc"] = "dateDesc"


class TournamentFilters(ListParts):
    player: str | None = None
    berserks_moves: bool = Field(True, alias="moves:", description="As berserk spells `moves`.")


@router.get("/game/export/{game_id}", **ONE)
def game(
    context: TheContext, request: Request, game_id: str, parts: Annotated[Parts, Query()]
) -> Response:
    """One game."""
    for batch in context.hosting.archive.with_ids([game_id]):
        for found in batch:
            return exports.one(context, request, found, parts)
    raise UnknownGameError(f"No game has the id {quoted(game_id)}.")


@router.get("/api/user/{username}/current-game", **ONE)
def current_game(
    context: TheContext, request: Request, username: str, parts: Annotated[Parts, Query()]
) -> Response:
    """The newest game that an account is playing, or else its last."""
    name = context.accounts.required(username, even_closed=True).name
    for finished in (False, None):
        for newest in context.service.games(name, finished=finished, limit=1):
            return game(context, request, newest.id, parts)
    raise not_found(f"{name} has played no game.")


@router.get("/api/games/user/{username}", **MANY)
def games_of_a_player(
    context: TheContext, request: Request, username: str, filters: Annotated[Filters, Query()]
) -> Response:
    """An account's games. `since` and `until` are both inclusive, and go by `createdAt`."""
    ongoing = not filters.finished if filters.ongoing is None else filters.ongoing
    perfs = listed(filters.perf_type, "perfType", _MOST_CATEGORIES)
    search = Search(
        context.accounts.required(username, even_closed=True).name,
        color=Color(filters.color) if filters.color else None,
        opponent=context.accounts.required(filters.vs, even_closed=True).name
        if filters.vs
        else None,
        since=None if filters.since is None else filters.since / 1000,
        before=None if filters.until is None else (filters.until + 1) / 1000,
        rated=filters.rated,
        finished=None if ongoing and filters.finished else filters.finished,
        categories=[*map(context.variants.category, perfs)] or None,
        oldest_first=filters.sort == "dateAsc",
    )
    most = inf if filters.most is None else filters.most
    if filters.analysed or not (ongoing or filters.finished):
        most = 0
    return exports.many(context, request, context.hosting.archive.games(search, most), filters)


@router.post("/api/games/export/_ids", **MANY)
def games_by_id(
    context: TheContext, request: Request, body: Text, parts: Annotated[ListParts, Query()]
) -> Response:
    """The body is their ids, parted by commas. One that no game has is passed over."""
    batches = context.hosting.archive.with_ids(listed(body, "ids", _MOST_IDS))
    return exports.many(context, request, batches, parts)


@router.get("/api/swiss/{tournament_id}/games", **MANY)
def games_of_a_tournament(
    context: TheContext,
    request: Request,
    tournament_id: str,
    filters: Annotated[TournamentFilters, Query()],
) -> Response:
    """By round and board."""
    search = Search(
        context.accounts.required(filters.player, even_closed=True).name
        if filters.player
        else None,
        tournament=context.director.get(tournament_id).id,
        oldest_first=True,
    )
    filters.moves &= filters.berserks_moves
    return exports.many(context, request, context.hosting.archive.games(search), filters)
