"""What a request about a tournament may say."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from kingsafe.competition.checks import MAX_ROUNDS
from kingsafe.server.api.bodies import Arranged, Moment, Score, Timed

BY_HAND = 99_999_999  # Lichess's `roundInterval` for rounds that start on the organiser's word
NONE = "none"  # for a list that is to be empty, since a blank counts as left out
CHAT_FOR_MEMBERS = 20  # Lichess's `chatFor` for a team's members, which berserk sends unasked

ManualPairings = Annotated[
    str | None,
    Field(
        alias="manualPairings",
        description="The next round: White and Black on each line, and `name 1` for the bye.",
    ),
]


class CorrectionBody(BaseModel):
    round: int
    board: int
    result: Score | Literal["0-0"]


class TournamentBody(Timed, Arranged):
    """In an edit, what is left out stays as it is."""

    rated: bool = Field(True, description="By default, unless it has a set `position`.")
    position: str | None = Field(None, description="A FEN.")
    description: str | None = Field(None, max_length=2000)
    rounds: int | None = Field(None, alias="nbRounds", ge=1, le=MAX_ROUNDS)
    starts_at: Moment = Field(None, alias="startsAt")
    round_interval: int | None = Field(
        None,
        alias="roundInterval",
        ge=-1,
        le=BY_HAND,
        description=f"Seconds between rounds; -1 is 60, and {BY_HAND} is on the organiser's word.",
    )
    chat_for: int = Field(
        0,
        alias="chatFor",
        description="0 or 20: a tournament has no chat of its own, and its games' is the club's.",
    )
    system: Literal["swiss", "roundRobin"] = "swiss"
    cycles: int | None = Field(None, description="How often everyone meets in a round robin.")
    start_by_hand: bool = Field(
        False, alias="startByHand", description="The first round waits for the organiser."
    )
    tie_breaks: str | None = Field(
        None, alias="tieBreaks", description="Names or FIDE's codes, parted by commas; or `none`."
    )
    bye_points: float | None = Field(
        None, alias="byePoints", description="What the odd player out scores: 1, 0.5 or 0."
    )
    forbidden_pairings: str | None = Field(
        None,
        alias="forbiddenPairings",
        description="Who must not meet: two usernames on each line; or `none`.",
    )
    manual_pairings: ManualPairings = None


class NewTournamentBody(TournamentBody):
    trf: str | None = Field(None, description="A report file to go on from.")
    request_id: str | None = Field(
        None,
        alias="requestId",
        max_length=100,
        description="Any text. The same request with it again is answered with the first one's id.",
    )


class EntryBody(BaseModel):
    username: str | None = Field(None, description="For an organiser: someone else.")


class ByeBody(EntryBody):
    round: int | None = Field(None, description="By default, the next.")
    points: float = Field(0, description="0; or from an organiser, 0.5 or 1.")
    cancel: bool = False


class ScheduleBody(BaseModel):
    date: Moment = None
    manual_pairings: ManualPairings = None
