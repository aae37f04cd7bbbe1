"""Tournaments, under Lichess's routes for a Swiss. A server is one club, whatever team is named."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import PlainTextResponse, Response

from kingsafe.competition.checks import MAX_RATING
from kingsafe.errors import ChessError, StoreError
from kingsafe.server.accounts import Account
from kingsafe.server.api import shapes, tournaments
from kingsafe.server.api.requests import Body, LargeBody
from kingsafe.server.api.tournament_bodies import (
    ByeBody,
    CorrectionBody,
    EntryBody,
    NewTournamentBody,
    ScheduleBody,
    TournamentBody,
)
from kingsafe.server.api.tournament_settings import (
    apply_settings,
    by_hand,
    new_tournament,
    with_display_names,
)
from kingsafe.server.auth import Caller, Organiser, require_organiser
from kingsafe.server.context import Context, TheContext
from kingsafe.server.errors import RefusalError, forbidden, not_allowed
from kingsafe.server.routes.deadline import TimelyRoute
from kingsafe.server.routes.streams import admitted, lines_of, written
from kingsafe.server.streams.connections import Stream, as_lines
from kingsafe.server.tournaments.hosted import Hosted, Phase
from kingsafe.service.hosting import tournament_topic
from kingsafe.service.ratings import PlayerRating

router = APIRouter(tags=["tournaments"], route_class=TimelyRoute)


_ONE = "/api/swiss/{tournament_id}"
_MOST_UNDER_WAY = 32  # of which a player is told

# Looking


@router.get("/api/team/{team}/swiss", **lines_of("tournament"))
def all_tournaments(
    context: TheContext, team: str, most: Annotated[int, Query(alias="max", ge=1, le=1000)] = 100
) -> Response:
    """The club's tournaments, newest first."""
    return written([tournaments.info(context, each) for each in context.director.newest(most)])


@router.get("/api/tie-breaks")
def tie_breaks() -> tournaments.TieBreakChoices:
    """For each system, the tie-breaks that can be chosen and those that apply by default."""
    return tournaments.tie_break_choices()


@router.get("/api/account/swiss")
def own_rounds(context: TheContext, caller: Caller) -> list[tournaments.OwnRound]:
    """The tournaments under way in which the caller has a bye, or has forfeited."""
    under_way = context.director.newest(_MOST_UNDER_WAY, under_way=True)
    return [own for each in under_way if (own := tournaments.own_round(each, caller.name))]


@router.get(_ONE)
def info(context: TheContext, tournament_id: str) -> tournaments.TournamentInfo:
    """A tournament's settings, and how far it has come."""
    return tournaments.info(context, context.director.get(tournament_id))


@router.get(f"{_ONE}/table")
def table(context: TheContext, tournament_id: str) -> tournaments.Table:
    """The same, with its standings and every round's pairings."""
    return tournaments.table(context, context.director.get(tournament_id))


@router.get(f"{_ONE}/stream", **lines_of("table"))
async def follow(context: TheContext, request: Request, tournament_id: str) -> Stream:
    """Its table, now and after each change, until it is over."""
    told: Hosted | None = None

    async def react() -> None:
        nonlocal told
        try:
            hosted = await run_in_threadpool(context.director.get, tournament_id)
        except RefusalError:
            if told is None:
                raise
            stream.end()  # it has been deleted
            return
        if hosted is not told:
            stream.put(as_lines([await run_in_threadpool(tournaments.table, context, hosted)]))
            told = hosted
        if hosted.phase is Phase.FINISHED:
            stream.end()

    with admitted(context, request, None) as stream:
        await react()
        context.streams.follow(stream, tournament_topic(tournament_id), react)
    return stream


@router.get(f"{_ONE}/results", **lines_of("standing"))
def results(
    context: TheContext, tournament_id: str, nb: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    """Its standings, best first."""
    return written(table(context, tournament_id)["standings"][:nb])


@router.get(
    "/swiss/{tournament_id}.trf",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}},
)
def report(context: TheContext, tournament_id: str) -> Response:
    """FIDE's Tournament Report File."""
    hosted = context.director.get(tournament_id)
    began = datetime.datetime.fromtimestamp(hosted.started or hosted.created, datetime.UTC)
    text = hosted.tournament.to_trf(
        date=began.date(),
        time_control=str(hosted.proposal.clock),
        names=context.accounts.display_names(hosted.tournament.players),
    )
    return PlainTextResponse(text)


# Taking part


@router.post(f"{_ONE}/join")
def join(
    context: TheContext, caller: Caller, tournament_id: str, body: Body[EntryBody]
) -> shapes.Ok:
    """Enter, even late; or come back after withdrawing."""
    name = _entrant(context, caller, body)
    account, book = context.accounts.named(name), context.hosting.book_of([name])

    def enter(hosted: Hosted) -> None:
        hosted.proposal.require_playable_by([account])
        rating = book.get((name, hosted.proposal.category), PlayerRating()).shown
        hosted.join(name, min(max(rating, 0), MAX_RATING))

    _change(context, tournament_id, enter)
    return {"ok": True}


@router.post(f"{_ONE}/withdraw")
def withdraw(
    context: TheContext, caller: Caller, tournament_id: str, body: Body[EntryBody]
) -> shapes.Ok:
    """Sit out the rounds to come. A game that has begun goes on."""
    name = _entrant(context, caller, body, even_closed=True)
    _change(context, tournament_id, lambda hosted: hosted.withdraw(name))
    return {"ok": True}


@router.post(f"{_ONE}/bye")
def bye(context: TheContext, caller: Caller, tournament_id: str, body: Body[ByeBody]) -> shapes.Ok:
    """Sit out one round of a Swiss. An organiser can give points for it, or for a past one."""
    name = _entrant(context, caller, body, even_closed=True)
    if body.cancel and body.points:
        raise not_allowed("points: a bye that is cancelled has none.")
    is_organiser = context.accounts.details([caller.id])[0].is_admin

    def give(hosted: Hosted) -> None:
        number = hosted.tournament.round + 1 if body.round is None else body.round
        if not is_organiser and (body.points or number <= hosted.tournament.round):
            raise forbidden("Only an organiser can give points for a bye, or change a past one.")
        hosted.set_bye(name, number, None if body.cancel else body.points)

    _change(context, tournament_id, give, even_if_over=is_organiser)
    return {"ok": True}


def _entrant(
    context: Context, caller: Account, body: EntryBody, *, even_closed: bool = False
) -> str:
    if body.username is None or body.username.lower() == caller.id:
        return caller.name
    require_organiser(context, caller, "act for someone else")
    return context.accounts.required(body.username, even_closed=even_closed).name


def _change(
    context: Context,
    tournament_id: str,
    work: Callable[[Hosted], object],
    *,
    even_if_over: bool = False,
) -> Hosted:
    try:
        return context.director.change(tournament_id, work, even_if_over=even_if_over)
    except (RefusalError, StoreError):
        raise
    except ChessError as error:
        error.args = (with_display_names(context, str(error)),)
        raise


# Organising


@router.post("/api/swiss/new/{team}")
def create(
    context: TheContext, organiser: Organiser, team: str, body: LargeBody[NewTournamentBody]
) -> tournaments.TournamentInfo:
    """Make a tournament. It starts in ten minutes, unless its rounds wait for the organiser."""
    hosted = context.director.add(new_tournament(context, organiser.name, body))
    return tournaments.info(context, hosted)


@router.post(f"{_ONE}/edit/", include_in_schema=False)
@router.post(f"{_ONE}/edit")
def edit(
    context: TheContext, _: Organiser, tournament_id: str, body: LargeBody[TournamentBody]
) -> tournaments.TournamentInfo:
    """Change what is given. Past games stay; tie-breaks and the bye's points apply throughout."""
    work = partial(apply_settings, context, body)
    return tournaments.info(context, _change(context, tournament_id, work, even_if_over=True))


@router.post(f"{_ONE}/schedule-next-round")
def schedule(
    context: TheContext, _: Organiser, tournament_id: str, body: LargeBody[ScheduleBody]
) -> shapes.Ok:
    """Start the next round now, or at `date`. After a date, later rounds wait for one too."""
    moment, now = None if body.date is None else body.date / 1000, context.hosting.now()

    def start(hosted: Hosted) -> None:
        hosted.schedule(moment, now)
        if body.manual_pairings is not None:
            hosted.by_hand = by_hand(context, body.manual_pairings)
        if hosted.by_hand and moment is None:
            hosted.paired_as_given()  # to refuse a mistake now, and not by a notice

    _change(context, tournament_id, start)
    return {"ok": True}


@router.post(f"{_ONE}/correct")
def correct(
    context: TheContext, _: Organiser, tournament_id: str, body: Body[CorrectionBody]
) -> shapes.Ok:
    """Score a finished game differently in the tournament. Its PGN and the ratings stay."""
    work = partial(Hosted.correct, number=body.round, board=body.board, result=body.result)
    context.director.change(tournament_id, work, even_if_over=True)
    return {"ok": True}


@router.post(f"{_ONE}/terminate")
def terminate(context: TheContext, _: Organiser, tournament_id: str) -> shapes.Ok:
    """Pair no more rounds. Games that have begun go on, and count."""
    context.director.change(tournament_id, Hosted.finish)
    return {"ok": True}


@router.post(f"{_ONE}/delete")
def delete(context: TheContext, _: Organiser, tournament_id: str) -> shapes.Ok:
    """Remove a tournament that has no game in play. Its games, and the ratings, stay."""
    context.director.delete(tournament_id)
    return {"ok": True}
