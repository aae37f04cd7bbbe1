"""The bot."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, SupportsFloat

from kingsafe import __version__
from kingsafe.bot.levels import BOT_NAME, LEVELS
from kingsafe.bot.networks import Network
from kingsafe.bot.team import MAX_THREADS
from kingsafe.bot.thinker import DEFAULT_MEGABYTES, MAX_MEGABYTES, Thinker
from kingsafe.errors import ChessError, Restoring, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.play.game import Game
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import (
    MAX_LINES,
    Limits,
    board_to_search,
    moves_to_search,
    own_limits,
    require_whole,
)
from kingsafe.players.player import name_of
from kingsafe.polyglot.book import Book
from kingsafe.syzygy import Tablebase

_OWN = ("_name", "_settings", "_thinker", "_busy", "_holder", "_last_score")


class Settings(NamedTuple):
    """What a BotEngine was made with."""

    level: int | None
    megabytes: int
    seed: int | None
    book: Book | None
    tablebase: Tablebase | None
    evaluate: Callable[[Board], SupportsFloat] | None
    network: Network | Literal[False] | None
    threads: int
    limits: Limits

    def thinker(self) -> Thinker:
        """A new one, which has searched nothing yet."""
        return Thinker(*self[:-1])


class BotEngine:
    """The built-in engine, which chooses moves in any variant and with any pieces.

    A search stops at whichever of `depth` (in plies), `seconds` and `nodes` comes first, or after a
    second if you give none. Limits that you give to a call replace all three. A call's `root_moves`
    are the only moves that it considers, as Moves, SAN or UCI.

    A `level` from 1 to 8 makes it play less well. `seed` makes a level's play, and the choices from
    a book, repeat. `table_megabytes` is the size of its transposition table, 16 by default. It
    plays its openings from `book` and its endings with the help of `tablebase`, either of which may
    be a path.

    `evaluate` replaces its own judgement of positions. It is a function from a Board to a score for
    the side to move, in hundredths of a pawn. `network` is the path of a file from `kingsafe
    train`, or False to play without one. By default it uses the network that comes with Kingsafe
    for the variant, if there is one and no `level` is given.

    It searches on so many `threads`. With more than one, a search does not repeat exactly.
    """

    def __init__(
        self,
        *,
        level: int | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
        table_megabytes: int = DEFAULT_MEGABYTES,
        book: Book | str | os.PathLike[str] | None = None,
        tablebase: Tablebase | str | os.PathLike[str] | None = None,
        evaluate: Callable[[Board], SupportsFloat] | None = None,
        network: str | os.PathLike[str] | Network | Literal[False] | None = None,
        threads: int = 1,
    ) -> None:
        if level is not None:
            require_whole("level", level, len(LEVELS))
        require_whole("table_megabytes", table_megabytes, MAX_MEGABYTES)
        if not (evaluate is None or callable(evaluate)):
            raise wrong_type("a function of a Board for evaluate", evaluate)
        require_whole("threads", threads, MAX_THREADS)
        if threads > 1 and (level or evaluate):
            option = "A level" if level else "A search with evaluate"
            raise ChessError(f"{option} runs on one thread, so leave threads out.")
        if isinstance(network, str | os.PathLike):
            network = Network.load(network)
        elif not (network is False or isinstance(network, Network | None)):
            raise wrong_type("a network's path, or False", network)
        if network and evaluate:
            raise ChessError("Give evaluate or network, not both: each judges positions.")
        limits = Limits(depth, seconds, nodes)
        self._name = f"Kingsafe {__version__}" if level is None else BOT_NAME.format(level)
        if evaluate is not None:
            self._name += f" with {name_of(evaluate)}"
        elif network is not None:
            self._name += f" with {os.path.basename(network.source) if network else 'no network'}"
        self._settings = Settings(
            level,
            table_megabytes,
            _checked_seed(seed),
            book if isinstance(book, Book | None) else Book(book),
            tablebase if isinstance(tablebase, Tablebase | None) else Tablebase(tablebase),
            evaluate,
            network,
            threads,
            limits,
        )
        self._thinker = self._settings.thinker()
        self._busy = threading.Lock()
        self._holder: int | None = None  # the thread that holds it
        self._last_score: int | None = None

    @property
    def name(self) -> str:
        """The name for a game's tags, such as `Kingsafe level 3`."""
        return self._name

    @property
    def last_score(self) -> int | None:
        """The score behind the latest `choose_move`, as in an Analysis; None for a book's move."""
        return self._last_score

    def choose_move(
        self,
        game_or_board: Game | Board,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Move:
        """The move to play. It leaves its argument untouched, and raises if the game is over."""
        limits, self._last_score = Limits(depth, seconds, nodes), None
        if self._thinker.book is not None:
            board = board_to_search(game_or_board)
            root_moves = moves_to_search(board, root_moves)
            if move := self._thinker.book_move(board, root_moves):
                return move
        found = self._conclude(game_or_board, limits, root_moves, is_playing=True)[0]
        self._last_score = found.score
        return found.move

    def analyse(
        self,
        game_or_board: Game | Board,
        *,
        on_progress: Callable[[Analysis], object] | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """The score, depth, nodes and best line. `on_progress` is called after each depth."""
        limits = Limits(depth, seconds, nodes)
        tell = None if on_progress is None else lambda found: on_progress(found[0])
        return self._conclude(game_or_board, limits, root_moves, on_progress=tell)[0]

    def lines(
        self,
        game_or_board: Game | Board,
        count: int,
        *,
        on_progress: Callable[[list[Analysis]], object] | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> list[Analysis]:
        """The lines of the `count` best moves, best first; fewer if there are fewer moves."""
        require_whole("count", count, MAX_LINES)
        limits = Limits(depth, seconds, nodes)
        return self._conclude(game_or_board, limits, root_moves, count, on_progress)

    def stop(self) -> None:
        """Make a search that is running on another thread answer now, with its best so far."""
        self._thinker.stop()

    def new_game(self, *, seed: int | None = None) -> None:
        """Forget earlier searches. A `seed` replaces the one that the bot was made with."""
        self._thinker.start_afresh(_checked_seed(seed))

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Its arguments, and a subclass's attributes. A copy has searched nothing yet."""
        arguments = self._settings._asdict()
        arguments["table_megabytes"] = arguments.pop("megabytes")
        arguments |= asdict(arguments.pop("limits"))
        return arguments, {name: each for name, each in vars(self).items() if name not in _OWN}

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        with Restoring("a BotEngine"):
            BotEngine.__init__(self, **state[0])
            vars(self).update(state[1])

    def _conclude(
        self,
        subject: Game | Board,
        limits: Limits,
        root_moves: Iterable[Move | str] | None,
        count: int = 1,
        on_progress: Callable[[list[Analysis]], object] | None = None,
        *,
        is_playing: bool = False,
    ) -> list[Analysis]:
        board, limits = board_to_search(subject), limits or self._settings.limits
        moves = moves_to_search(board, root_moves)
        depth = 1 if is_playing and len(moves or board.legal_moves()) == 1 else limits.depth
        if self._holder == threading.get_ident():
            raise ChessError(
                "A BotEngine cannot be asked from its own on_progress or evaluate: make another."
            )
        with self._busy:
            self._holder = threading.get_ident()
            try:
                allowed = self._thinker.time_for(subject, limits)
                findings = self._thinker.think(board, depth, limits.nodes, allowed, moves, count)
                with closing(findings):  # or after an error other threads would search on
                    for found in findings:
                        if on_progress is not None:
                            on_progress(found.copy())
            finally:
                self._holder = None
        return found


def settings_of(bot: BotEngine) -> Settings:
    """For the UCI engine, whose options start from them."""
    return bot._settings


@own_limits.register
def _(bot: BotEngine) -> Limits:
    return bot._settings.limits


def _checked_seed(seed: int | None) -> int | None:
    if not isinstance(seed, int | None):
        raise wrong_type("a whole number for a seed", seed)
    return seed
