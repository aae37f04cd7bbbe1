"""People and their ratings, for anyone to look at."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from starlette.responses import Response

from kingsafe.server.accounts import Details
from kingsafe.server.api import profiles, shapes
from kingsafe.server.api.requests import Text, listed
from kingsafe.server.context import Context, TheContext
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute
from kingsafe.server.routes.streams import lines_of, written
from kingsafe.server.variants import key_of
from kingsafe.service.ratings import PlayerRating

router = APIRouter(prefix="/api", tags=["users"], route_class=TimelyRoute)

_MOST_STATUSES, _MOST_PROFILES, _MOST_COMPLETIONS = 100, 300, 12


@router.get("/user/{username}")
def user(context: TheContext, request: Request, username: str) -> profiles.Profile:
    """An account, with its ratings and how many games it has."""
    account = context.accounts.required(username, even_closed=True)
    return profiles.whole_profile(context, request, account)


@router.post("/users", dependencies=COSTLY)
def users(context: TheContext, body: Text) -> list[profiles.Profile]:
    """Several accounts. The body is their names, parted by commas."""
    names = listed(body, "names", _MOST_PROFILES)
    return profiles.profiles(context, context.accounts.details(names))


@router.get("/users/status")
def statuses(
    context: TheContext,
    ids: str,
    with_game_ids: Annotated[bool, Query(alias="withGameIds")] = False,
) -> list[shapes.UserStatus]:
    """Which of these accounts, parted by commas, have a stream open, and which are playing."""
    accounts = context.accounts.details(listed(ids, "ids", _MOST_STATUSES))
    shown = _statuses(context, accounts)
    games = context.hosting.archive.playing({each.name for each in accounts})
    for status in shown:
        if game_id := games.get(status["name"]):
            status["playing"] = True
            if with_game_ids:
                status["playingId"] = game_id
    return shown


@router.get("/player/autocomplete")
def autocomplete(
    context: TheContext,
    term: Annotated[str, Query(min_length=1)],
    as_object: Annotated[bool, Query(alias="object")] = False,
) -> list[str] | shapes.Completions:
    """Up to 12 accounts whose username, or a word of whose display name, begins with `term`."""
    accounts = context.accounts.beginning(term, _MOST_COMPLETIONS)
    return {"result": _statuses(context, accounts)} if as_object else [a.name for a in accounts]


@router.get("/bot/online", **lines_of("user"))
def online_bots(context: TheContext, nb: Annotated[int, Query(ge=1, le=512)] = 100) -> Response:
    """The bots that have a stream open.

    Here `games` is never below 1, since lichess-bot challenges no bot that has none.
    """
    bots = context.accounts.bots()
    online = context.presence.online_among([each.id for each in bots])
    shown = profiles.profiles(context, [each for each in bots if each.id in online][:nb])
    first = profiles.perf(PlayerRating(games=1), context.hosting.now())
    unplayed = dict.fromkeys(map(key_of, context.variants.categories()), first)
    for bot in shown:
        bot["perfs"] = unplayed | {key: own for key, own in bot["perfs"].items() if own["games"]}
    return written(shown)


@router.get("/player")
def top_tens(context: TheContext) -> dict[str, list[profiles.Leader]]:
    """The first ten of every leaderboard."""
    categories = context.variants.categories()
    return {key_of(each): profiles.leaderboard(context, each, 10) for each in categories}


@router.get("/player/top/{count}/{perf}")
def leaderboard(
    context: TheContext, count: Annotated[int, Path(ge=1, le=200)], perf: str
) -> dict[str, list[profiles.Leader]]:
    """The highest ratings in a speed or a variant, under `users`. Provisional ones count."""
    return {"users": profiles.leaderboard(context, context.variants.category(perf), count)}


@router.get("/user/{username}/rating-history", dependencies=COSTLY)
def rating_history(context: TheContext, username: str) -> list[profiles.RatingHistory]:
    """Each of an account's ratings, day by day and game by game."""
    return profiles.rating_history(context, context.accounts.required(username, even_closed=True))


@router.get("/crosstable/{first}/{second}")
def crosstable(context: TheContext, first: str, second: str) -> profiles.Crosstable:
    """The score between two accounts."""
    both = (context.accounts.required(name, even_closed=True) for name in (first, second))
    return profiles.crosstable(context, *both)


def _statuses(context: Context, accounts: list[Details]) -> list[shapes.UserStatus]:
    online = context.presence.online_among([each.id for each in accounts])
    shown: list[shapes.UserStatus] = []
    for each in accounts:
        shown.append(
            {
                "id": each.id,
                "name": each.name,
                "displayName": each.display_name,
                "online": each.id in online,
            }
        )
        if each.is_bot:
            shown[-1]["title"] = "BOT"
    return shown
