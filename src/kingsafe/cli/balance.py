"""`kingsafe variants --balance`."""

from __future__ import annotations

import json
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

import typer

from kingsafe.cli.groups import Group
from kingsafe.cli.progress import progress
from kingsafe.cli.stopping import INTERRUPTED
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted
from kingsafe.rules.variant import Variant

_GAMES, _NODES = 200, 2000


@dataclass
class Trial:
    """The options of `--balance`."""

    balance: Annotated[
        bool, typer.Option("--balance", help="Have the bot play the variant, and report by colour.")
    ] = False
    games: Annotated[
        int | None, typer.Option(metavar="N", help=f"For --balance; {_GAMES} by default.")
    ] = None
    nodes: Annotated[
        int | None, typer.Option(metavar="N", help=f"For each of its moves; {_NODES} by default.")
    ] = None
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes its openings repeat.")] = None
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many of its games at once; by default, all cores."),
    ] = None


BalanceOptions = Annotated[Trial, Group(Trial)]


def report_balance(variant: Variant | None, trial: Trial, as_json: bool) -> int:
    """Returns the exit status. Ctrl-C gives the figures so far."""
    from kingsafe.engines.pool import MAX_JOBS
    from kingsafe.matches.balance import Balance, self_play
    from kingsafe.matches.settings import MAX_GAMES
    from kingsafe.players.limits import Limits, require_whole
    from kingsafe.threads import core_count

    if variant is None:
        raise ChessError("--balance needs --variant, with a name or a file.")
    games = _GAMES if trial.games is None else trial.games
    require_whole("games", games, MAX_GAMES)
    limits = Limits(nodes=_NODES if trial.nodes is None else trial.nodes)
    jobs = min(core_count(), MAX_JOBS) if trial.jobs is None else trial.jobs
    balance, status = Balance(), 0
    playing = self_play(variant, games, limits, trial.seed, jobs)
    try:
        with closing(playing), progress("Playing", games) as report:
            for played in playing:
                balance.add(played)
                report(balance.games)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if balance.games and as_json:
        print(json.dumps({"variant": variant.name, "nodes": limits.nodes} | balance.to_dict()))
    elif balance.games:
        title = f"{counted(balance.games, 'game')} at {counted(limits.nodes or 0, 'node')} a move"
        print(f"{printable(variant.name)}: {title}, with 95% intervals\n{balance}")
    return status
