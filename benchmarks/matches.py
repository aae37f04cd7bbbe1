"""The players and openings of the bot's matches, and their scores as a table shows them."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.games import corpus
from kingsafe import BotEngine, Engine, matches
from kingsafe.threads import core_count


class BotWithout(BotEngine):
    """The bot, with some of its techniques switched off."""

    def __init__(self, techniques: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._thinker.without = techniques


def bot(without: int = 0, **arguments: Any) -> partial[BotEngine]:
    return partial(BotWithout, without, **arguments)


def uci_engine(*command: str, **options: Any) -> partial[Engine]:
    return partial(Engine, command, options={"Threads": 1, "Hash": 16, **options})


KINGSAFE_UCI = uci_engine(sys.executable, "-m", "kingsafe", "uci")


def book() -> Path:
    return corpus() / "bot" / "8moves_v3.pgn.zip"


def match(ours: Any, theirs: Any, pairs: int, **options: Any) -> str:
    """One game at a time on each core. The error is a 95% interval, from the pairs' spread."""
    return _shown(_played(ours, theirs, games=2 * pairs, **options))


def sequential_test(ours: Any, theirs: Any, **options: Any) -> str:
    """Of a gain of 20 Elo against none, with a chance of one in ten for each kind of error."""
    result = _played(
        ours, theirs, sprt=(0, 20, 0.1, 0.1), max_plies=400, resign=(800, 3), **options
    )
    return f"{'Passes' if result.sprt else 'Fails'}: {_shown(result)}"


def _played(ours: Any, theirs: Any, **options: Any) -> matches.MatchResult:
    result = matches.match(ours, theirs, seed=1, **{"jobs": core_count(), **options})
    if any(result.failures.values()):
        raise SystemExit(str(result))
    return result


def _shown(result: matches.MatchResult) -> str:
    tally = f"(+{result.wins} ={result.draws} -{result.losses})"
    if result.score_error is None or result.elo is None:
        return f"{result.score:.1%} {tally}"
    elo = f"{result.elo:+.0f} ± {result.elo_error:.0f} Elo"
    return f"{result.score:.1%} ± {result.score_error:.1%}, {elo} {tally}"
