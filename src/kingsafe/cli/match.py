"""`kingsafe match`."""

from __future__ import annotations

import json
import sys
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from kingsafe.cli.books_and_tables import SyzygyOption, load_tablebase
from kingsafe.cli.engines import (
    DepthOption,
    NodesOption,
    SettingsOption,
    TimeoutOption,
    player_maker,
    takes_setting,
)
from kingsafe.cli.games import NotationOption
from kingsafe.cli.inputs import JsonOption, VariantOption, load_variant
from kingsafe.cli.outputs import OverwriteOption, require_writable
from kingsafe.cli.position_argument import variant_in
from kingsafe.cli.progress import progress
from kingsafe.cli.stopping import INTERRUPTED
from kingsafe.cli.terminal import printable, show_trace
from kingsafe.errors import ChessError, counted, quoted
from kingsafe.file_kinds import FileKind
from kingsafe.players.naming import is_built_in

if TYPE_CHECKING:
    from kingsafe.matches.contest import Contest
    from kingsafe.matches.entries import Entry
    from kingsafe.matches.playing import PlayedGame
    from kingsafe.matches.settings import Settings
    from kingsafe.matches.tally import Tally

_DEFAULT_CLOCK, _NO_CLOCK = "10+0.1", "none"
_Number = TypeVar("_Number", int, float)
_PLAYER_HELP = (
    "FILE.py:NAME or MODULE:NAME; a UCI engine's command; or bot, bot:LEVEL or bot:FILE.ksnet."
)


def match(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="PLAYER", help=_PLAYER_HELP)],
    second: Annotated[str, typer.Argument(metavar="PLAYER", help="Its opponent.")],
    others: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help="More, for a round robin.")
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first player meets each of the others.")
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="For each two players; 20 by default, except with --sprt."),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1", help="Play until the first's gain is accepted or rejected."
        ),
    ] = None,
    clock: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TC",
            help=f"In seconds, or {_NO_CLOCK}; {_DEFAULT_CLOCK} if there is no other limit. "
            "For time odds, give it once for each player.",
        ),
    ] = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="For each move.")] = None,
    depth: DepthOption = None,
    nodes: NodesOption = None,
    starts: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The openings, as PGN or EPD. By default, random moves."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Shuffle the openings, and make all that is random repeat."),
    ] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "--concurrency", metavar="N", help="How many games at once.")
    ] = 1,
    max_plies: Annotated[
        int | None, typer.Option(metavar="N", help="Draw a game this long after its opening.")
    ] = None,
    resign: Annotated[
        str | None,
        typer.Option(metavar="CP[,MOVES]", help="End a game that both score as won by this much."),
    ] = None,
    draw: Annotated[
        str | None,
        typer.Option(metavar="CP[,MOVES[,FROM]]", help="Draw one that both score within this."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Save the games as PGN.")
    ] = None,
    overwrite: OverwriteOption = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the match that is in the output.")
    ] = False,
    option: SettingsOption = None,
    first_option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="For the first engine only.")
    ] = None,
    second_option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="For the second engine only.")
    ] = None,
    timeout: TimeoutOption = None,
    syzygy: SyzygyOption = None,
    variant: VariantOption = "chess",
    notation: NotationOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play engines or Python players against each other, and measure their strength."""
    from kingsafe.matches.contest import Contest
    from kingsafe.matches.results import Crosstable, MatchResult
    from kingsafe.matches.settings import Settings

    if resume and (output in (None, "-") or overwrite):
        raise ChessError("--resume goes on with the file given by -o, without --overwrite.")
    require_writable(context, output, FileKind.GAMES, overwrite or resume)
    if output == "-" and as_json:
        raise ChessError("--json and the games cannot both go to standard output.")
    if notation is not None and starts is None:
        raise ChessError("--notation is for the games in --starts.")
    sources = [first, second, *(others or ())]
    if clock is None and (depth, seconds, nodes) == (None, None, None):
        clock = [_DEFAULT_CLOCK]
    settings = Settings(
        len(sources),
        games=games,
        sprt=_numbers("--sprt", sprt, float),
        seed=seed,
        variant=variant_in(notation, load_variant(variant)),
        clock=None if clock == [_NO_CLOCK] else clock,
        seconds=seconds,
        depth=depth,
        nodes=nodes,
        starts=starts,
        notation=notation,
        jobs=jobs,
        max_plies=max_plies,
        resign=_numbers("--resign", resign, int),
        draw=_numbers("--draw", draw, int),
        tablebase=load_tablebase(syzygy),
        output=output,
        overwrite=overwrite,
        resume=resume,
    )
    own_options = [first_option, second_option, *[None] * len(others or ())]
    entries = _entries(sources, own_options, option, timeout)
    setup = _digest([option, first_option, second_option])
    status = 0
    with Contest(entries, settings, gauntlet=gauntlet, keeps_records=False, setup=setup) as contest:
        _introduce(contest, settings)
        try:
            _play(contest)
        except KeyboardInterrupt:
            status = INTERRUPTED
    result = Crosstable(contest.tally) if others else MatchResult(contest.tally)
    if result.games:
        lines = [json.dumps(result.to_dict())] if as_json else str(result).split("\n")
        text = "\n".join(map(printable, lines))
        print(text, file=sys.stderr if output == "-" else sys.stdout, flush=True)
    raise typer.Exit(status)


def _numbers(option: str, text: str | None, kind: type[_Number]) -> list[_Number] | None:
    if text is None:
        return None
    try:
        return [kind(word) for word in text.split(",")]
    except ValueError:
        whole = "whole " if kind is int else ""
        raise ChessError(
            f"{option} takes {whole}numbers with commas between them, not {quoted(text)}."
        ) from None


def _entries(
    sources: list[str],
    own_options: list[list[str] | None],
    shared: list[str] | None,
    timeout: float | None,
) -> list[Entry]:
    """What is given for all goes to those that can take it, and is an error if none can."""
    outside = [source for source in sources if not is_built_in(source)]

    def is_for(source: str, setting: str) -> bool:
        takers = [each for each in sources if takes_setting(each, setting)]
        return source in takers or not takers

    return [
        player_maker(
            source,
            [*(each for each in shared or () if is_for(source, each)), *(own or ())],
            timeout if source in outside or not outside else None,
        )
        for source, own in zip(sources, own_options, strict=True)
    ]


def _digest(options: list[list[str] | None]) -> str:
    """So that a resumed match has the same ones. In full they could give away paths and keys."""
    text = json.dumps([sorted(each or ()) for each in options])
    return f"options={zlib.crc32(text.encode()):08x}" if any(options) else ""


def _introduce(contest: Contest, settings: Settings) -> None:
    tally, tablebase = contest.tally, settings.adjudication.tablebase
    players = (" against " if len(tally.names) == 2 else ", ").join(tally.names)
    length = "until the test decides" if contest.is_open_ended else counted(contest.games, "game")
    clocks = [each.describe() for each in settings.clocks or ()]
    timing = f", at {' against '.join(clocks if len(set(clocks)) > 1 else clocks[:1])}"
    _remark(f"{players}: {length}{timing if clocks else ''}.")
    if tablebase is not None and contest.uses_tables:
        _remark(f"Tables of up to {tablebase.max_pieces} pieces adjudicate the endings.")
    if settings.resume:
        _remark(f"Going on after {counted(tally.winners.total(), 'game')}.")


def _play(contest: Contest) -> None:
    has_traced = False
    _pass_on(contest.remarks)
    with progress("Playing", contest.games) as report:
        for played in contest.play():
            if played.trace and not has_traced:
                has_traced = True
                show_trace(played.trace)
            _remark(_result_line(played, contest.tally))
            if not contest.is_open_ended:
                report(played.fixture.number + 1)
    _pass_on(contest.remarks)


def _pass_on(remarks: list[str]) -> None:
    while remarks:
        _remark(remarks.pop(0))


def _remark(text: str) -> None:
    print(printable(text), file=sys.stderr)


def _result_line(played: PlayedGame, tally: Tally) -> str:
    number, white, black, *_ = played.fixture
    line = (
        f"Game {number + 1}: {tally.names[white]} against {tally.names[black]}. {played.outcome}."
    )
    standing = f"{tally.score_of(played)}{f', LLR {tally.llr:.2f}' if tally.test else ''}"
    is_match = len(tally.names) == 2
    return " ".join(filter(None, [line, played.reason, f"({standing})" if is_match else ""]))
