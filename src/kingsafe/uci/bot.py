"""The bot as a UCI engine: its options, and its reports."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from kingsafe.bot.engine import BotEngine, settings_of
from kingsafe.bot.levels import LEVELS
from kingsafe.bot.networks import Network
from kingsafe.bot.team import MAX_THREADS
from kingsafe.bot.thinker import MAX_MEGABYTES, Thinker
from kingsafe.errors import ChessError, NetworkError, TablebaseError
from kingsafe.kernel.core import Board, Move
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import MAX_LINES
from kingsafe.polyglot import Book
from kingsafe.rules.variant import STANDARD, Variant
from kingsafe.syzygy import Tablebase
from kingsafe.uci.go import Go
from kingsafe.uci.info import info_line
from kingsafe.uci.options import Check, Spin, Text
from kingsafe.uci.search import Line, Task
from kingsafe.uci.session import Session


class BotSession(Session):
    """The settings of `bot` are the options' defaults."""

    def __init__(
        self,
        send: Callable[[str], object],
        variant: Variant = STANDARD,
        bot: BotEngine | None = None,
        name: str | None = None,
    ) -> None:
        bot = bot or BotEngine()
        super().__init__(send, variant, name or bot.name, "The Kingsafe authors")
        self._settings = own = settings_of(bot)
        self._new_game()
        self._lines = Spin("MultiPV", 1, 1, MAX_LINES)
        self._uses_book = Check("OwnBook", own.book is not None)
        self._is_analysing = Check("UCI_AnalyseMode", False)
        self._shows_wdl = Check("UCI_ShowWDL", False)
        folders = os.pathsep.join(map(str, own.tablebase.folders if own.tablebase else ()))
        self._options[:0] = [
            Spin("Hash", own.megabytes, 1, MAX_MEGABYTES, lambda size: self._renew(megabytes=size)),
            Spin("Threads", own.threads, 1, MAX_THREADS, lambda count: self._renew(threads=count)),
            self._lines,
            # Level 0 is full strength.
            Spin("Level", own.level or 0, 0, len(LEVELS), lambda to: self._renew(level=to or None)),
            Check("Ponder", False),
            self._uses_book,
            Text("BookFile", "" if own.book is None else str(own.book.path), self._open_book),
            Text("SyzygyPath", folders, self._open_tables),
            Text("EvalFile", own.network.source if own.network else "", self._open_network),
            self._is_analysing,
            self._shows_wdl,
        ]

    def _new_game(self) -> None:
        self._renew()

    def _renew(self, **changes: Any) -> None:
        """A search that is running keeps the bot that it began with."""
        new = self._settings._replace(**changes)
        is_alone = new.level is not None or new.evaluate is not None
        if is_alone and new.threads > 1 and changes.keys() & {"level", "threads"}:
            self._say("info string A level, or an evaluation in Python, uses only one thread.")
        self._bot = (new._replace(threads=1) if is_alone else new).thinker()
        self._settings = new

    def _open_network(self, path: str) -> None:
        if path and self._settings.evaluate is not None:
            raise ChessError("This bot has an evaluation of its own, and takes no EvalFile.")
        self._renew(network=None)  # if the new one fails, the old is not wanted
        if path:
            self._renew(network=Network.load(path))

    def _open_book(self, path: str) -> None:
        self._use_book(None)  # if the new one fails, the old is not wanted
        if path:
            self._use_book(Book(path))

    def _use_book(self, book: Book | None) -> None:
        self._settings, self._bot.book = self._settings._replace(book=book), book

    def _open_tables(self, path: str) -> None:
        self._use_tables(None)
        if folders := [folder.strip() for folder in path.split(os.pathsep) if folder.strip()]:
            self._use_tables(tables := Tablebase(*folders))
            self._say(f"info string Found tables of up to {tables.max_pieces} pieces.")

    def _use_tables(self, tables: Tablebase | None) -> None:
        self._settings, self._bot.tablebase = self._settings._replace(tablebase=tables), tables

    def _task(self, board: Board, go: Go) -> Task:
        if not go.is_infinite and (go.depth, go.nodes, go.mate, go.seconds) == (None,) * 4:
            own = self._settings.limits
            go = go._replace(depth=own.depth, nodes=own.nodes, seconds=own.seconds)
        try:
            if self._settings.network:
                self._settings.network.check(board.variant)
        except NetworkError as error:
            self._say(f"info string {error}")
            return Task(())
        time_allowed, depth = go.time_allowed(), go.depth
        has_limit = not go.is_infinite and bool(
            time_allowed or depth or go.nodes or go.mate or self._settings.level
        )
        is_playing = has_limit and go.mate is None and self._lines.value == 1
        if is_playing and (move := self._book_move(board, go.moves)):
            findings: Iterable[list[Analysis]] = [[Analysis((move,), 0, 0, 0, 0.0)]]
        else:
            is_endless = not has_limit or (go.is_pondering and time_allowed is not None)
            think = partial(
                self._bot.think,
                board,
                depth,
                go.nodes,
                None if is_endless else time_allowed,
                go.moves,
                self._lines.value,
                is_endless=is_endless,
                mate=go.mate,
            )
            findings = self._despite_damage(self._bot, think)
        return Task(self._reported(self._bot, findings), self._bot.stop, has_limit, time_allowed)

    def _book_move(self, board: Board, moves: list[Move] | None) -> Move | None:
        if not self._uses_book.value or self._is_analysing.value:
            return None
        if self._bot.book is None:
            self._say("info string OwnBook is on, but there is no BookFile.")
        elif move := self._bot.book_move(board, moves):
            self._say(f"info string {move} is from the book.")
            return move
        return None

    def _despite_damage(
        self, bot: Thinker, think: Callable[[], Iterable[list[Analysis]]]
    ) -> Iterator[list[Analysis]]:
        """A move is owed even if a table cannot be read, so the game goes on without them."""
        found = None
        try:
            for found in think():
                yield found
        except TablebaseError as error:
            self._say(f"info string {error} No tables are used until SyzygyPath is set again.")
            self._use_tables(None)
            bot.tablebase = None
            if found is None:
                yield from think()

    def _reported(self, bot: Thinker, findings: Iterable[list[Analysis]]) -> Iterator[Line]:
        for found in findings:
            for rank, analysis in enumerate(found, start=1):
                number = rank if len(found) > 1 else None
                self._say(info_line(analysis, number, bot.tablebase_hits, self._shows_wdl.value))
            yield found[0].line
