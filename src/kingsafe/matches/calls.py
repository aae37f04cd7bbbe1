"""`match` and `round_robin`."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import signature
from typing import Any

from kingsafe.errors import wrong_type
from kingsafe.matches.adjudication import Rule
from kingsafe.matches.contest import Contest
from kingsafe.matches.entries import Entry
from kingsafe.matches.results import Crosstable, MatchResult
from kingsafe.matches.settings import Clocks, Path, Settings, Starts
from kingsafe.matches.tally import Tally
from kingsafe.pgn import Record
from kingsafe.rules.variant import Variant
from kingsafe.syzygy import Tablebase

_log = logging.getLogger("kingsafe.matches")


def match(
    first: Entry,
    second: Entry,
    *,
    games: int | None = None,
    sprt: Sequence[float] | None = None,
    seed: int | None = None,
    variant: Variant | str = "chess",
    clock: Clocks | None = None,
    seconds: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    starts: Starts | None = None,
    jobs: int = 1,
    max_plies: int | None = None,
    resign: Rule | None = None,
    draw: Rule | None = None,
    tablebase: Tablebase | Path | None = None,
    names: Sequence[str] | None = None,
    output: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    on_game: Callable[[Record], object] | None = None,
) -> MatchResult:
    """Play two players against each other. Each opening is played twice, with the colours swapped.

    A player is a function from a Board to a Move, SAN or UCI, or an object with `choose_move`. It
    may also be text, as on the command line, or a class. One that fails forfeits that game.

    There are 20 `games` by default. With `sprt=(elo0, elo1)` the match goes on until a sequential
    test accepts or rejects the first player's gain, and `games` is only the most. `starts` is a
    file of openings, or Boards or FENs. `seed` shuffles those, and makes all that is random repeat.

    `clock` is a time control, or one for each player. `seconds`, `depth` and `nodes` limit each
    move; without them an engine keeps to its own limits. `jobs` games are played at once.

    A game is drawn after `max_plies`. It is won once both players' scores have favoured one side
    by `resign=(score, moves)`, and drawn once they have stayed within `draw=(score, moves,
    first_move)`. A `tablebase` ends the games whose result it knows.

    Each game is added to the PGN file `output` as it ends, and passed to `on_game`. A file that
    exists needs `overwrite`, or `resume` to go on with the match that is in it.
    """
    options = dict(locals())
    del options["first"], options["second"], options["on_game"]
    return MatchResult(_played(Contest([first, second], Settings(2, **options)), on_game))


def round_robin(
    players: Iterable[Entry] | Mapping[str, Entry],
    *,
    gauntlet: bool = False,
    on_game: Callable[[Record], object] | None = None,
    **options: Any,
) -> Crosstable:
    """Play a match between each two players, all on the same openings, and rate the players.

    `players` may be a dict by name. In a `gauntlet`, the first meets each of the others, who do not
    meet. The `options` are those of `match` but for `sprt`, and `games` is for each two players.
    """
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise wrong_type("a list of players", players)
    if "sprt" in options:
        raise TypeError("round_robin takes no sprt: test two players with match.")
    for name in options.keys() - signature(match).parameters.keys():
        raise TypeError(f"round_robin() got an unexpected keyword argument {name!r}")
    if isinstance(players, Mapping):
        if "names" in options:
            raise TypeError("round_robin takes no names with a dict, whose keys are the names.")
        options["names"] = [*players]
    entries = [*(players.values() if isinstance(players, Mapping) else players)]
    settings = Settings(len(entries), **options)
    return Crosstable(_played(Contest(entries, settings, gauntlet=gauntlet), on_game))


def _played(contest: Contest, on_game: Callable[[Record], object] | None) -> Tally:
    with contest:
        _warn(contest.remarks)
        has_traced = False
        for played in contest.play():
            if played.trace and not has_traced:
                has_traced, number = True, played.fixture.number + 1
                _log.warning("Game %d is forfeited. %s\n%s", number, played.reason, played.trace)
            if on_game is not None:
                on_game(played.record())
        _warn(contest.remarks)
    return contest.tally


def _warn(remarks: list[str]) -> None:
    while remarks:
        _log.warning("%s", remarks.pop(0))
