"""`kingsafe train`."""

from __future__ import annotations

import json
import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.inputs import JsonOption, VariantOption, load_variant
from kingsafe.cli.progress import progress
from kingsafe.cli.stopping import INTERRUPTED
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.extras import needs_extra
from kingsafe.file_kinds import FileKind, kind_by_name
from kingsafe.rules.builtin import plain_name

if TYPE_CHECKING:
    from kingsafe.training.gain import Gain
    from kingsafe.training.rounds import Round, Training

_MOST_MINUTES, _MOST_NODES = 100_000, 1_000_000
_ELO_A_MARK, _MOST_MARKS = 25, 28
_HEADING = f"{'Round':>5} {'Minutes':>7} {'Positions':>11} {'Games':>5}  Elo, with its 95% interval"


def train(
    variant: VariantOption = "chess",
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to train for.")] = 20,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.ksnet", help="By default it has the variant's name."
        ),
    ] = None,
    nodes: Annotated[int, typer.Option(metavar="N", help="For each move of self-play.")] = 300,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="How many games at once; by default, all cores.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Train the bot's network for a variant, on games against itself. Run it again to go on."""
    from kingsafe.engines.pool import MAX_JOBS
    from kingsafe.players.limits import require_whole
    from kingsafe.threads import core_count

    with needs_extra("train"):
        from kingsafe.training.rounds import Training

    if not 0 < minutes <= _MOST_MINUTES:
        raise ChessError(f"--minutes is above 0 and at most {_MOST_MINUTES:,}, not {minutes:g}.")
    jobs = min(core_count(), MAX_JOBS) if jobs is None else jobs
    require_whole("--jobs", jobs, MAX_JOBS)
    require_whole("--nodes", nodes, _MOST_NODES)
    rules = load_variant(variant)
    output = output or Path((plain_name(rules.name) or "variant") + FileKind.NETWORK.suffix)
    kind_by_name(output, FileKind.NETWORK)
    rounds, status = list["Round"](), 0
    with Training(rules, output, 60 * minutes, nodes, jobs) as training:
        if not as_json:
            print(printable(_introduction(training, rules.name, output)), _HEADING, sep="\n")
        try:
            with progress("Training", 60 * minutes) as training.on_progress:
                for each in training.rounds():
                    rounds.append(each)
                    if not as_json:
                        print(_row(len(rounds), each), flush=True)
                training.confirm()
        except KeyboardInterrupt:
            status = INTERRUPTED
        is_saved = training.save_if_stronger()
    if as_json:
        curve = [each._asdict() | {"gain": _as_data(each.gain)} for each in rounds]
        saved = str(output) if is_saved else None
        print(json.dumps({"rounds": curve, "gain": _as_data(training.gain), "saved": saved}))
    else:
        if not rounds and not status:
            print("Too few positions were played for a fit. Give more --minutes, or fewer --nodes.")
        for line in _conclusion(training, variant, output, is_saved, is_confirmed=not status):
            print(printable(line))
    raise typer.Exit(status)


def _introduction(training: Training, name: str, output: Path) -> str:
    default = (
        "the network that comes with Kingsafe" if training.start.width else "the untrained bot"
    )
    start = output if output.exists() else default
    going_on = " It goes on with the games that are there." if training.folder.size() else ""
    return f"Training {name} in {training.folder.path}.{going_on} Each match is against {start}."


def _row(number: int, finished: Round) -> str:
    gain = finished.gain
    marks = "#" * round(max(0, min(gain.elo / _ELO_A_MARK, _MOST_MARKS)))
    return (
        f"{number:>5} {finished.seconds / 60:>7.1f} {finished.positions:>11,} {gain.games:>5}  "
        f"{_interval(gain):<22} {marks}{'' if finished.is_adopted else ' (set aside)'}"
    ).rstrip()


def _interval(gain: Gain) -> str:
    if math.isfinite(gain.low) and math.isfinite(gain.high):
        return f"{gain.elo:+.0f} ({gain.low:+.0f} to {gain.high:+.0f})"
    if math.isfinite(gain.low):
        return f"at least {gain.low:+.0f}"
    return f"at most {gain.high:+.0f}" if math.isfinite(gain.high) else "too few games to tell"


def _conclusion(
    training: Training, variant: str, output: Path, is_saved: bool, *, is_confirmed: bool
) -> list[str]:
    gain, lines = training.gain, []
    if gain is not None:
        which = "a new match" if is_confirmed else "its round's match"
        lines.append(
            f"In {which} of {counted(gain.games, 'game')}, the latest network scored "
            f"+{gain.wins} ={gain.draws} -{gain.losses}. Its gain in Elo: {_interval(gain)}."
        )
    if is_saved:
        words = ["kingsafe", "play", "--variant", variant, "--against", f"bot:{output}"]
        lines.append(f"It is stronger, and is saved as {output}. To play it: {shlex.join(words)}")
    else:
        kept = "is left as it was" if output.exists() else "is not written"
        lines.append(f"No network has proved stronger, so {output} {kept}.")
    return [*lines, "Run the same command again to go on training."]


def _as_data(gain: Gain | None) -> dict[str, Any] | None:
    """JSON has no infinity, so that is null."""
    fields = gain._asdict().items() if gain else ()
    return {name: round(each) if math.isfinite(each) else None for name, each in fields} or None
