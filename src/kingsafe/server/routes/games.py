"""Games and positions, for anyone to look at."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from kingsafe.kernel.core import Board, Move
from kingsafe.server.api import shapes, views
from kingsafe.server.api.bodies import AnalyseBody, SpectatorChatBody
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Caller
from kingsafe.server.context import TheContext
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute
from kingsafe.study.report import report_on, verdict_on

router = APIRouter(tags=["looking"], route_class=TimelyRoute)

_ANALYSIS_NODES = 20_000  # for `can_win`: a few milliseconds


@router.get("/api/game/{game_id}")
def game(context: TheContext, game_id: str) -> shapes.GamePosition:
    """A game's position and legal moves."""
    snapshot = context.service.snapshot(game_id)
    board = Board(snapshot.fen, variant=snapshot.terms.variant)
    legal = [] if snapshot.outcome else board.legal_moves()
    return {
        **views.described(context, snapshot),
        "moves": " ".join(snapshot.moves),
        "legalMoves": sorted(map(Move.uci, legal)),
    }


@router.get("/api/games/live")
def running_games(
    context: TheContext, nb: Annotated[int, Query(ge=1, le=200)] = 20
) -> list[shapes.Description]:
    """Games to watch: the newest that are running."""
    snapshots = map(context.service.snapshot, context.hosting.archive.running(nb))
    return [views.described(context, each) for each in snapshots if each.outcome is None]


@router.get("/api/game/{game_id}/chat")
def spectators_chat(context: TheContext, game_id: str) -> list[shapes.ChatEntry]:
    """What has been said in the spectators' room."""
    lines = views.chat_lines(context.service.terms(game_id), context.service.log(game_id))
    return views.chat_entries(context.accounts, lines, "spectator")


@router.post("/api/game/{game_id}/chat")
def say_as_spectator(
    context: TheContext, caller: Caller, game_id: str, body: Body[SpectatorChatBody]
) -> shapes.Ok:
    """Say something in the spectators' room. The players' streams do not carry it."""
    context.service.say_as_spectator(game_id, caller.name, body.message(context))
    return {"ok": True}


@router.get("/api/variants")
def variants(context: TheContext) -> list[shapes.VariantName]:
    """The variants that can be played here, the club's own among them."""
    return [views.variant_name(each) for each in context.variants.offered()]


@router.post("/api/analyse", dependencies=COSTLY, response_model=shapes.Report)
def analyse(context: TheContext, _: Caller, body: Body[AnalyseBody]) -> Any:
    """A position's state, checks, pins and legal moves, and why a move is or is not legal."""
    variant = context.variants.named(body.variant)
    board = Board(None if body.fen == "startpos" else body.fen, variant=variant)
    for move in body.after.split():
        board.push_san(move)
    verdict = {"why": verdict_on(board, body.why)} if body.why else {}
    return report_on(board, _ANALYSIS_NODES) | verdict
