"""What an organiser does with single games."""

from fastapi import APIRouter

from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome, Termination
from kingsafe.server.api import shapes, views
from kingsafe.server.api.bodies import PairingBody, SettleBody, TimeBody
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Organiser
from kingsafe.server.context import TheContext
from kingsafe.server.errors import not_allowed
from kingsafe.server.routes.deadline import TimelyRoute
from kingsafe.server.routes.playing import done
from kingsafe.service.ratings import RATED_PLIES
from kingsafe.service.terms import Restriction

router = APIRouter(prefix="/api/admin", tags=["organising"], route_class=TimelyRoute)

_OUTCOMES = {
    "1-0": Outcome(Termination.ADJUDICATION, Color.WHITE),
    "0-1": Outcome(Termination.ADJUDICATION, Color.BLACK),
    "1/2-1/2": Outcome(Termination.ADJUDICATION),
    "+/-": Outcome(Termination.ABANDONMENT, Color.WHITE),
    "-/+": Outcome(Termination.ABANDONMENT, Color.BLACK),
    "-/-": Outcome(Termination.ABORTED),
}


@router.post("/games", status_code=201)
def pair(context: TheContext, _: Organiser, body: Body[PairingBody]) -> shapes.Description:
    """Begin a game between two accounts. They cannot abort it, and a no-show forfeits."""
    asked = body.proposal(context)
    rules = tuple(sorted({*asked.restrictions, Restriction.NO_ABORT.value}))
    patience = body.no_show_seconds or (context.limits.no_show_seconds if asked.is_live else None)
    white, black = map(context.accounts.required, (body.white, body.black))
    proposal = asked._replace(restrictions=rules, title=body.name)
    game_id = context.lobby.arrange(white, black, proposal, patience)
    return views.described(context, context.service.snapshot(game_id))


@router.post("/games/{game_id}/add-time")
def give_time(context: TheContext, _: Organiser, game_id: str, body: Body[TimeBody]) -> shapes.Ok:
    """Add to a side's clock."""
    return done(
        context, game_id, context.service.add_time(game_id, Color(body.color), body.seconds)
    )


@router.post("/games/{game_id}/settle")
def settle(context: TheContext, _: Organiser, game_id: str, body: Body[SettleBody]) -> shapes.Ok:
    """End a running game with a result, for a reason that everyone is shown."""
    outcome, game = _OUTCOMES[body.result], context.service.snapshot(game_id)
    is_played = game.outcome is None and game.ply >= RATED_PLIES
    if is_played and outcome.termination is Termination.ABANDONMENT:
        raise not_allowed(
            f"Each side has moved, so this is no forfeit: settle it as {outcome.result()}."
        )
    return done(context, game_id, context.service.adjudicate(game_id, outcome, body.reason))
