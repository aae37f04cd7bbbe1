"""A match's options, checked before anything is started."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from kingsafe.engines.pool import MAX_JOBS
from kingsafe.errors import ChessError, counted, wrong_type
from kingsafe.file_kinds import FileKind, require_suitable_name
from kingsafe.kernel.core import Board
from kingsafe.matches.adjudication import MOST_PLIES, Adjudication, Rule
from kingsafe.matches.sprt import Sprt
from kingsafe.pgn.files import is_same_file
from kingsafe.play.time_control import TimeControl
from kingsafe.players.limits import Limits, require_whole
from kingsafe.rules.variant import Variant, as_variant
from kingsafe.syzygy import Tablebase

DEFAULT_GAMES, MAX_GAMES, MAX_PLAYERS = 20, 1_000_000, 100

Path = str | os.PathLike[str]
Clocks = TimeControl | str | Sequence[TimeControl | str]
Starts = Path | Iterable[Board | str]


class Settings:
    """The arguments are those of `match`, for so many `players`, and the `notation` of `starts`."""

    def __init__(
        self,
        players: int,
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
        notation: str | None = None,
        jobs: int = 1,
        max_plies: int | None = None,
        resign: Rule | None = None,
        draw: Rule | None = None,
        tablebase: Tablebase | Path | None = None,
        names: Sequence[str] | None = None,
        output: Path | None = None,
        overwrite: bool = False,
        resume: bool = False,
    ) -> None:
        if not 2 <= players <= MAX_PLAYERS:
            raise ChessError(f"There must be from 2 to {MAX_PLAYERS} players, not {players}.")
        if sprt is not None and players > 2:
            raise ChessError(f"sprt compares two players, not {players}.")
        if not isinstance(seed, int | None):
            raise wrong_type("a whole number for a seed", seed)
        self.test = None if sprt is None else Sprt.checked(sprt)
        self.games = (MAX_GAMES if self.test else DEFAULT_GAMES) if games is None else games
        require_whole("games", self.games, MAX_GAMES)
        require_whole("jobs", jobs, MAX_JOBS)
        self.limits = Limits(depth, seconds, nodes)
        self.limits.require_an_end()
        self.clocks = None if clock is None else _clocks(clock, players)
        tables = tablebase if isinstance(tablebase, Tablebase | None) else Tablebase(tablebase)
        self.adjudication = Adjudication.checked(max_plies, resign, draw, tables)
        self.variant, self.seed, self.starts, self.jobs = as_variant(variant), seed, starts, jobs
        self.notation = notation
        self.names = None if names is None else _names(names, players)
        self.output = None if output is None else os.fspath(output)
        self.overwrite, self.resume = overwrite, resume
        self._check_output()

    def conditions(self) -> str:
        """All that shapes the games and that they do not show, for a tag that `resume` compares."""
        limits, judge = self.limits, self.adjudication
        fields = {
            "seconds": limits.seconds and float(limits.seconds),
            "depth": limits.depth,
            "nodes": limits.nodes,
            "max_plies": judge.max_plies < MOST_PLIES and judge.max_plies,
            "resign": judge.resign and ",".join(map(str, judge.resign)),
            "draw": judge.draw and ",".join(map(str, judge.draw)),
            "tables": judge.tablebase is not None and judge.tablebase.max_pieces,
        }
        return " ".join(f"{name}={value}" for name, value in fields.items() if value)

    def _check_output(self) -> None:
        output = self.output
        if self.resume and (output in (None, "-") or self.overwrite):
            raise ChessError("resume goes on with the file given as output, without overwrite.")
        if output is None or output == "-":
            return
        require_suitable_name(output, FileKind.GAMES)
        if isinstance(self.starts, str | os.PathLike) and is_same_file(self.starts, output):
            raise ChessError(f"{output} holds the openings, and cannot take the games too.")
        if (
            os.path.isfile(output)
            and os.path.getsize(output)
            and not (self.overwrite or self.resume)
        ):
            raise ChessError(
                f"{output} exists. Go on with it by resume=True, or replace it by overwrite=True."
            )


def _clocks(clock: Clocks, players: int) -> list[TimeControl]:
    given: list[Any] = [*clock] if isinstance(clock, tuple | list) else [clock]
    if len(given) not in (1, players):
        raise ChessError(
            f"Give one clock for all, or one for each of the {players} players, "
            f"not {counted(len(given), 'clock')}."
        )
    controls = [
        each if isinstance(each, TimeControl) else TimeControl.parse(each) for each in given
    ]
    return controls if len(controls) > 1 else controls * players


def _names(names: Sequence[str], players: int) -> list[str]:
    is_ordered = isinstance(names, Collection) and not isinstance(names, str | set | frozenset)
    if not (is_ordered and all(isinstance(name, str) and name.strip() for name in names)):
        raise wrong_type("a list with a name for each player", names)
    if len(names) != players:
        raise ChessError(f"There are {players} players, but {counted(len(names), 'name')}.")
    return [" ".join(name.split()) for name in names]
