"""Making a tournament, and changing it, as an organiser's request says."""

from __future__ import annotations

import hashlib
import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kingsafe.competition import Tournament
from kingsafe.competition.tie_breaks import USUAL
from kingsafe.competition.trf_reading import read_trf
from kingsafe.competition.trf_writing import NAME_COLUMNS
from kingsafe.errors import ChessError, StoreError, quoted
from kingsafe.play.time_control import Stage, TimeControl
from kingsafe.rules.color import Color
from kingsafe.rules.variant import STANDARD
from kingsafe.server.api.bodies import start_of
from kingsafe.server.api.tournament_bodies import (
    BY_HAND,
    CHAT_FOR_MEMBERS,
    NONE,
    NewTournamentBody,
    TournamentBody,
)
from kingsafe.server.context import Context
from kingsafe.server.errors import RefusalError, not_allowed, unsupported
from kingsafe.server.names import checked_display_name
from kingsafe.server.proposals import Proposal
from kingsafe.server.tournaments.hosted import ByHand, Hosted
from kingsafe.server.tournaments.no_shows import NoShows
from kingsafe.service.ratings import is_a_start, require_a_start
from kingsafe.service.terms import new_id, require_text

_SECONDS_TO_START, _SECONDS_BETWEEN_ROUNDS = 600, 60
_ID_DIGITS = 12
_TITLES = {"swiss": "Swiss", "roundRobin": "Round robin"}


@contextmanager
def refused_as(parameter: str) -> Iterator[None]:
    """Begin a refusal with the parameter that has caused it."""
    try:
        yield
    except StoreError:
        raise
    except ChessError as error:
        raise RefusalError(400, "bad_request", f"{parameter}: {error}") from None


def with_display_names(context: Context, sentence: str) -> str:
    """A Tournament's sentences quote usernames."""

    def shown(found: re.Match[str]) -> str:
        account = context.accounts.named(found[1])
        return account.display_name if account else found[0]

    return re.sub(r"'([\w-]+)'", shown, sentence)


def new_tournament(context: Context, organiser: str, body: NewTournamentBody) -> Hosted:
    if body.trf is None:
        if body.system == "swiss" and body.rounds is None:
            raise RefusalError(400, "bad_request", "nbRounds: a Swiss needs a number of rounds.")
        tournament = Tournament(_TITLES[body.system], 1, first_color=random.choice(list(Color)))
        return _hosted(context, organiser, body, tournament)

    def existing(name: str) -> str:
        return _username_of(context, name) or checked_display_name(name)

    def made(name: str) -> str:
        username = _username_of(context, name)
        return username or context.accounts.create(name, first=lambda *_: "")[0].name

    # Accounts are made only once all the rest has proved sound.
    _hosted(context, organiser, body, _imported(body.trf, existing))
    return _hosted(context, organiser, body, _imported(body.trf, made))


def _username_of(context: Context, name: str) -> str | None:
    """The account that a report file's name stands for. The file cuts long names short."""
    if account := context.accounts.called(name):
        return account.name
    if len(name) < NAME_COLUMNS - 1:  # it may have been cut after a space
        return None
    longer = context.accounts.beginning(name, 2)
    fitting = [each.name for each in longer if each.display_name[:NAME_COLUMNS].rstrip() == name]
    if len(fitting) > 1:
        raise ChessError(f"Several accounts' names begin with {quoted(name)}: give a username.")
    return fitting[0] if fitting else None


def _imported(report: str, username_of: Callable[[str], str]) -> Tournament:
    with refused_as("trf"):
        if "\ufffd" in report:
            raise ChessError("Some letters are lost. Save the file as UTF-8, and try again.")
        tournament = Tournament.from_dict(read_trf(report, username_of))
        if any(each.result is None for each in tournament.pairings()):
            raise ChessError(f"Round {tournament.round} has games with no result.")
    return tournament


def _hosted(
    context: Context, organiser: str, body: NewTournamentBody, tournament: Tournament
) -> Hosted:
    now, variant = context.hosting.now(), context.variants.named(body.variant)
    hosted = Hosted(
        _id_for(organiser, body),
        now,
        organiser,
        tournament,
        Proposal(STANDARD, None, None, rated=is_a_start(variant, start_of(variant, body.position))),
        description=None,
        round_seconds=_SECONDS_BETWEEN_ROUNDS,
        no_show_seconds=context.limits.no_show_seconds,
        due=None if body.trf else now + _SECONDS_TO_START,
        game_ids=[[None] * len(tournament.pairings(n + 1)) for n in range(tournament.round)],
        no_shows=NoShows.so_far(tournament),
        forbidden=list(tournament.forbidden_pairs),
    )
    apply_settings(context, body, hosted)
    if hosted.proposal.clock is None:
        raise RefusalError(400, "invalid_clock", "clock.limit: a tournament needs a clock.")
    return hosted


def _id_for(organiser: str, body: NewTournamentBody) -> str:
    """A request that is sent again gets the same id, and so can be stored only once."""
    if body.request_id is None:
        return new_id()
    asked = f"{organiser} {body.model_dump()!a}"
    return hashlib.sha256(asked.encode()).hexdigest()[:_ID_DIGITS]


def apply_settings(context: Context, body: TournamentBody, hosted: Hosted) -> None:
    """Set what the body gives, and leave the rest."""
    if body.chat_for not in (0, CHAT_FOR_MEMBERS):
        raise unsupported("chatFor", "a tournament has only its games' chat, open to the club.")
    with refused_as("name"):
        hosted.tournament.name = body.name or hosted.tournament.name
    if body.description is not None:
        description = require_text("a description", body.description, len(body.description))
        hosted.description = description.strip() or None
    _set_games(context, body, hosted)
    _set_pairing(context, body, hosted)
    _set_timetable(context, body, hosted)
    if hosted.tournament.is_finished:
        hosted.finish()


def _set_games(context: Context, body: TournamentBody, hosted: Hosted) -> None:
    old, given = hosted.proposal, body.model_fields_set
    variant = context.variants.named(body.variant) if "variant" in given else old.variant
    if hosted.started is not None and variant != old.variant:
        raise not_allowed("variant: it cannot change once a tournament has begun.")
    fen = start_of(variant, body.position or (old.fen if variant == old.variant else None))
    rated = body.rated if "rated" in given else old.rated
    if rated:
        require_a_start(variant, fen)
    clock = _clock(body, old.clock)
    hosted.proposal = Proposal(variant, fen, clock, rated=rated)
    accounts = map(context.accounts.named, hosted.tournament.active_players)
    hosted.proposal.require_playable_by(accounts)
    if body.no_show_seconds is not None:
        hosted.no_show_seconds = body.no_show_seconds
    elif hosted.no_show_seconds == _usual_no_show_seconds(context, old.clock):
        hosted.no_show_seconds = _usual_no_show_seconds(context, clock)


def _clock(body: TournamentBody, old: TimeControl | None) -> TimeControl | None:
    """An edit may give just the limit or the increment, if the clock has nothing else to lose."""
    limit, increment = body.limit, body.increment
    if old and body.clock is None and (limit is None) != (increment is None):
        first = old.stages[0]
        if old != TimeControl((Stage(first.seconds, increment=first.increment),)):
            raise RefusalError(
                400,
                "invalid_clock",
                f"clock: {old} is not just a limit and an increment, so give the new one whole.",
            )
        limit = first.seconds if limit is None else limit
        increment = first.increment if increment is None else increment
    return body.time_control(limit, increment) or old


def _usual_no_show_seconds(context: Context, clock: TimeControl | None) -> int:
    if clock and clock.per_move:  # nobody waits at the board for these
        return round(clock.stages[0].seconds)
    return context.limits.no_show_seconds


def _set_pairing(context: Context, body: TournamentBody, hosted: Hosted) -> None:
    if body.forbidden_pairings is not None:
        with refused_as("forbiddenPairings"):
            hosted.forbid([_pair(context, words) for words in _lines(body.forbidden_pairings)])
    with refused_as("system"):
        hosted.tournament = tournament = _of_the_system(body, hosted.tournament)
    if body.manual_pairings is not None:
        hosted.by_hand = by_hand(context, body.manual_pairings)
    if tournament.system != "swiss" and hosted.forbidden:
        raise not_allowed("forbiddenPairings: in a round robin everyone meets.")
    if tournament.system != "swiss" and hosted.by_hand:
        raise not_allowed("manualPairings: a round robin is paired by its tables.")
    with refused_as("nbRounds"):
        if body.rounds is not None:
            hosted.set_rounds(body.rounds)
    with refused_as("byePoints"):
        if body.bye_points is not None:
            tournament.bye_points = body.bye_points
    with refused_as("tieBreaks"):
        if body.tie_breaks is not None:
            tournament.tie_breaks = [] if body.tie_breaks == NONE else body.tie_breaks.split(",")


def _of_the_system(body: TournamentBody, old: Tournament) -> Tournament:
    """With the same players, and such of its settings as the system has."""
    system = old.system
    if "system" in body.model_fields_set:
        system = "swiss" if body.system == "swiss" else "round_robin"
    cycles = (old.cycles if system == old.system else 1) if body.cycles is None else body.cycles
    if (system, cycles) == (old.system, old.cycles):
        return old
    if old.round:
        raise ChessError("It cannot change once a round has been paired.")
    keeps_tie_breaks = old.tie_breaks != USUAL[old.system] and body.tie_breaks is None
    changes = {
        "system": system,
        "cycles": cycles,
        "rounds": old.suggested_rounds[0] if system == "swiss" else None,
        "tie_breaks": old.tie_breaks if keeps_tie_breaks else None,
        "bye_points": None,
    }
    return Tournament.from_dict(old.to_dict() | changes)


def _set_timetable(context: Context, body: TournamentBody, hosted: Hosted) -> None:
    if (seconds := body.round_interval) is not None:
        usual = {BY_HAND: None, -1: _SECONDS_BETWEEN_ROUNDS}
        hosted.set_interval(usual.get(seconds, seconds), context.hosting.now())
    if body.starts_at is None and not body.start_by_hand:
        return
    if hosted.started is not None:
        raise not_allowed(f"{'startByHand' if body.start_by_hand else 'startsAt'}: it has begun.")
    if body.starts_at is not None and body.start_by_hand:
        raise not_allowed("startsAt: give this or startByHand, and not both.")
    hosted.due = None if body.starts_at is None else body.starts_at / 1000


def by_hand(context: Context, text: str) -> ByHand | None:
    """Lichess's form: White and Black on each line, and `name 1` for the bye."""
    with refused_as("manualPairings"):
        lines = _lines(text)
        byes = [context.accounts.required(words[0]).name for words in lines if words[1:] == ["1"]]
        if len(byes) > 1:
            raise ChessError("Only one player has the round's bye. Give others theirs beforehand.")
        pairs = [_pair(context, words) for words in lines if words[1:] != ["1"]]
    return ByHand(pairs, byes[0] if byes else None) if lines else None


def _lines(text: str) -> list[list[str]]:
    return [] if text == NONE else [*filter(None, map(str.split, text.splitlines()))]


def _pair(context: Context, words: list[str]) -> tuple[str, str]:
    if len(words) != 2:
        raise ChessError(f"A line holds two usernames, which {quoted(' '.join(words))} does not.")
    first, second = (context.accounts.required(word, even_closed=True) for word in words)
    if first == second:
        raise ChessError(f"A pair is two players, not {first.display_name} twice.")
    return first.name, second.name
