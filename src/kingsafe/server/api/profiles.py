"""Accounts and their ratings, in the protocol's words."""

import datetime
from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import NotRequired

from fastapi import Request
from typing_extensions import TypedDict

from kingsafe.play.speeds import SPEEDS
from kingsafe.rules.builtin import TITLES
from kingsafe.server.accounts import Account, Details
from kingsafe.server.api.views import link_to
from kingsafe.server.context import Context
from kingsafe.server.variants import key_of
from kingsafe.service.archive import Search
from kingsafe.service.hosting import leaders
from kingsafe.service.ratings import PlayerRating

_GAMES_IN_A_HISTORY = 1000
_TITLES = TITLES | {"ultraBullet": "UltraBullet"}


class Perf(TypedDict):
    """`prog` is the change over the last 12 games, and `prov` marks a provisional rating."""

    games: int
    rating: int
    rd: int
    prog: int
    prov: NotRequired[bool]


_Imports = TypedDict("_Imports", {"import": int})


class Count(_Imports):
    """Of games. An aborted one is in none. `import`, `bookmark` and `me` are always 0."""

    all: int
    rated: int
    win: int
    loss: int
    draw: int
    playing: int
    bookmark: int
    me: int


class User(TypedDict):
    """`disabled` marks a closed account."""

    id: str
    username: str
    displayName: str
    title: NotRequired[str]
    disabled: NotRequired[bool]


class Profile(User):
    """`admin` marks an organiser."""

    admin: NotRequired[bool]
    createdAt: int
    seenAt: int
    perfs: dict[str, Perf]
    count: NotRequired[Count]
    url: NotRequired[str]


class ListedUser(User):
    """`sessions` counts browsers. An unused link's code is shown only to the token that made it."""

    admin: NotRequired[bool]
    tokens: int
    sessions: int
    link: NotRequired[str]
    linkExpiresAt: NotRequired[int]


class NewToken(User):
    token: str


class NewLink(User):
    """`link` is the code in ADDRESS/#link=CODE, which signs one browser in, within a week."""

    link: str


class LeaderPerf(TypedDict):
    rating: int
    progress: int
    games: int
    prov: NotRequired[bool]


class Leader(User):
    perfs: dict[str, LeaderPerf]


class RatedGame(TypedDict):
    id: str
    at: int
    rating: int


class RatingHistory(TypedDict):
    """A point is a year, a month from 0, a day and a rating. `games` are the last 1,000."""

    name: str
    key: str
    points: list[list[int]]
    games: list[RatedGame]


class Crosstable(TypedDict):
    users: dict[str, float]
    nbGames: int


def user(account: Account | Details) -> User:
    shown: User = {"id": account.id, "username": account.name, "displayName": account.display_name}
    if account.is_bot:
        shown["title"] = "BOT"
    if account.is_closed:
        shown["disabled"] = True
    return shown


def profiles(context: Context, accounts: list[Details]) -> list[Profile]:
    now, unrated = context.hosting.now(), dict.fromkeys(SPEEDS, PlayerRating())
    ratings = {each.name: unrated.copy() for each in accounts}
    for (name, category), own in context.hosting.book_of(ratings).items():
        ratings[name][category] = own
    online = context.presence.online_among([each.id for each in accounts])
    shown: list[Profile] = []
    for each in accounts:
        shown.append(
            {
                **user(each),  # type: ignore[typeddict-item]
                "createdAt": int(each.created * 1000),
                "seenAt": int((now if each.id in online else each.seen or each.created) * 1000),
                "perfs": {key_of(key): perf(own, now) for key, own in ratings[each.name].items()},
            }
        )
        if each.is_admin:
            shown[-1]["admin"] = True
    return shown


def whole_profile(context: Context, request: Request, account: Account) -> Profile:
    (shown,) = profiles(context, context.accounts.details([account.id]))
    url = link_to(context, request, f"player/{account.name}", f"api/user/{account.name}")
    return {**shown, "count": _count(context, Search(account.name)), "url": url}


def perf(own: PlayerRating, now: float) -> Perf:
    rating = own.as_of(now)
    shown: Perf = {
        "games": own.games,
        "rating": own.shown,
        "rd": round(rating.deviation),
        "prog": own.progress,
    }
    if rating.is_provisional:
        shown["prov"] = True
    return shown


def leaderboard(context: Context, category: str, count: int) -> list[Leader]:
    closed = context.accounts.closed()
    most = count + len(closed)
    book = context.hosting.database.read(lambda connection: leaders(connection, category, most))
    best = [(name, own) for (name, _), own in book.items() if name not in closed][:count]
    accounts = {each.name: each for each in context.accounts.details([name for name, _ in best])}
    shown: list[Leader] = []
    for name, own in best:
        # A program that shares the database may rate players who have no account.
        player = accounts.get(name) or Account(name.lower(), name, False, name, False)
        entry: LeaderPerf = {"rating": own.shown, "progress": own.progress, "games": own.games}
        if own.as_of(context.hosting.now()).is_provisional:
            entry["prov"] = True
        shown.append({**user(player), "perfs": {key_of(category): entry}})
    return shown


def rating_history(context: Context, account: Account) -> list[RatingHistory]:
    changes = context.hosting.archive.rating_history(account.name)
    shown: list[RatingHistory] = []
    for category, group in groupby(changes, attrgetter("category")):
        rows = list(group)
        by_day = {
            datetime.datetime.fromtimestamp(row.at, datetime.UTC).date(): row.rating for row in rows
        }
        shown.append(
            {
                "name": _TITLES.get(category, category[0].upper() + category[1:]),
                "key": key_of(category),
                "points": [[d.year, d.month - 1, d.day, rating] for d, rating in by_day.items()],
                "games": [
                    {"id": row.id, "at": int(row.at * 1000), "rating": row.rating}
                    for row in rows[-_GAMES_IN_A_HISTORY:]
                ],
            }
        )
    return shown


def crosstable(context: Context, first: Account, second: Account) -> Crosstable:
    count = _count(context, Search(first.name, opponent=second.name))
    shared = count["draw"] / 2
    return {
        "users": {first.id: count["win"] + shared, second.id: count["loss"] + shared},
        "nbGames": count["all"] - count["playing"],
    }


def _count(context: Context, search: Search) -> Count:
    kinds: Counter[str] = Counter()
    for as_white, result, rated, number in context.hosting.archive.tally(search):
        won, lost = ("1-0", "0-1") if as_white else ("0-1", "1-0")
        if kind := {None: "playing", won: "win", lost: "loss", "1/2-1/2": "draw"}.get(result):
            kinds.update({"all": number, kind: number, "rated": number if rated else 0})
    return {name: kinds[name] for name in Count.__annotations__}  # type: ignore[return-value]
