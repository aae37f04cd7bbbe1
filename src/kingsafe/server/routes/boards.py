"""What the page asks about games and positions. These routes change with the page."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic_core import to_json
from starlette.responses import Response

from kingsafe.kernel.core import Board, Move, draw_to_claim
from kingsafe.play.timekeeper import SideTime
from kingsafe.rules.color import Color
from kingsafe.server.api import diagrams, recap, views
from kingsafe.server.api.diagrams import Json
from kingsafe.server.context import Context, TheContext
from kingsafe.server.errors import RefusalError
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute, count_costly
from kingsafe.service.log import LogEntry
from kingsafe.service.ratings import is_a_start
from kingsafe.service.snapshot import Snapshot

router = APIRouter(prefix="/page", include_in_schema=False, route_class=TimelyRoute)

_LONGEST_CHEAP_LINE, _LONGEST_LINE = 300, 2000  # plies


def _answer(value: Any) -> Response:
    return Response(to_json(value), media_type="application/json")


@router.get("/variants")
def variants(context: TheContext) -> Response:
    return _answer([*map(diagrams.variant_entry, context.variants.offered())])


@router.get("/shapes")
def shapes() -> Response:
    return _answer(diagrams.other_shapes())


@router.get("/game/{game_id}")
def game(context: TheContext, game_id: str, known: Annotated[int, Query(ge=0)] = 0) -> Response:
    """A game as it is now, without the first `known` of its positions."""
    snapshot = context.service.snapshot(game_id)
    terms, outcome = snapshot.terms, snapshot.outcome
    board = Board(terms.fen, variant=terms.variant)
    frames = diagrams.frames(board, [*map(Move.from_uci, snapshot.moves)], known)
    log = context.service.log(game_id, private=True)[: snapshot.seq]
    return _answer(
        {
            **views.described(context, snapshot),
            "layout": diagrams.layout(terms.variant),
            "moves": snapshot.moves,
            "frames": frames,
            "choices": [] if outcome else diagrams.choices(board),
            "outcome": outcome and {"result": outcome.result(), "sentence": f"{outcome}."},
            "drawOffer": snapshot.draw_offer,
            "takebackOffer": snapshot.takeback_offer,
            "declined": recap.declined_offers(log),
            "noShow": recap.no_show(snapshot, log, context.hosting.uptime_since),
            "clocks": recap.clocks_by_ply(terms, log) if outcome else [],
            "canClaimDraw": draw_to_claim(board) is not None,
            "secondsToClaim": {c.value: context.seconds_to_claim(snapshot, c) for c in Color},
            "setUp": None if is_a_start(terms.variant, terms.fen) else terms.fen,
            "time": _time(context, snapshot, log),
        }
    )


async def _count_long_line(context: TheContext, request: Request, moves: str = "") -> None:
    """Others have no rate, since an arrow key that is held down asks for 30 a second."""
    if len(moves.split()) > _LONGEST_CHEAP_LINE:
        await count_costly(context, request)


def _line(
    context: TheContext, fen: str = "", variant: str = "chess", moves: str = ""
) -> tuple[Board, list[Move]]:
    board = Board(fen.strip() or None, variant=context.variants.named(variant))
    texts = moves.split()
    if len(texts) > _LONGEST_LINE:
        raise RefusalError(400, "too_large", f"A line has at most {_LONGEST_LINE:,} moves.")
    start = board.copy()
    return start, [board.push_uci(text) for text in texts]


Line = Annotated[tuple[Board, list[Move]], Depends(_line)]


@router.get("/position", dependencies=[Depends(_count_long_line)])
def position(line: Line) -> Response:
    board, moves = line
    frames, outcome = diagrams.frames(board, moves), board.outcome()
    return _answer(
        {
            "layout": diagrams.layout(board.variant),
            "frames": frames,
            "choices": diagrams.choices(board),
            "ending": outcome and f"{outcome}.",
        }
    )


@router.get("/position/verdict", dependencies=[Depends(_count_long_line)])
def verdict_in_position(line: Line, move: str) -> Response:
    board, moves = line
    for earlier in moves:
        board.push(earlier)
    return _answer(diagrams.verdict(board, move))


@router.get("/game/{game_id}/verdict")
def verdict_in_game(context: TheContext, game_id: str, move: str) -> Response:
    return _answer(diagrams.verdict(context.service.board(game_id), move))


@router.post("/game/{game_id}/review", dependencies=COSTLY)
def review(context: TheContext, request: Request, game_id: str) -> Response:
    """The page asks until it has the review, so one that a restart has cut short begins again."""
    return _answer(context.reviewer.ask(context.service.snapshot(game_id), request.state.reader))


def _time(context: Context, snapshot: Snapshot, log: list[LogEntry]) -> Json | None:
    """The clocks, and how they go on from here, in seconds."""
    terms, turn = snapshot.terms, snapshot.turn
    if terms.clock is None or snapshot.clocks is None:
        return None
    spent = context.hosting.uptime_since(recap.turn_began(terms, log))
    side = SideTime(terms.black_clock or terms.clock if turn is Color.BLACK else terms.clock)
    side.set_moves(snapshot.ply // 2)
    is_stopped = snapshot.outcome or (snapshot.ply < 2 and terms.starts_after_first_moves)
    return {
        **snapshot.clocks._asdict(),
        "control": str(terms.clock),
        "description": terms.clock.describe(),
        "running": None if is_stopped else turn,
        "delay": max(0.0, side.stage.delay - spent),
        "isSandclock": terms.clock.sandclock,
        "forFirstMove": snapshot.first_move_seconds_left,
    }
