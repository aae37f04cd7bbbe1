"""Engines for plain code."""

# ruff: noqa: N803  # python-chess's names for arguments

from __future__ import annotations

from collections.abc import Iterable, MutableMapping
from typing import Any, Self, overload

from kingsafe.chess import Board, Color, Move
from kingsafe.chess.engine.analysis import SimpleAnalysisResult
from kingsafe.chess.engine.info import Info, InfoDict, PlayResult
from kingsafe.chess.engine.limits import Limit, Opponent
from kingsafe.chess.engine.options import NO_OPTIONS, ConfigMapping, Option
from kingsafe.chess.engine.protocols import ONLY_UCI, Protocol, UciProtocol
from kingsafe.chess.engine.session import Command, Question, Session
from kingsafe.chess.left_out import PRIVATE, LeftOut
from kingsafe.closing import Closing


class SimpleEngine(Closing):
    """An engine whose calls block. Threads that share one take turns.

    An engine that is `timeout` seconds late with an answer is ended, and TimeoutError is raised.
    """

    popen_xboard = LeftOut("engine.SimpleEngine.popen_xboard", ONLY_UCI)
    communicate = LeftOut("engine.SimpleEngine.communicate", PRIVATE)

    def __init__(self, transport: Any, protocol: Protocol, *, timeout: float | None = 10.0) -> None:
        self._session: Session = transport
        self.transport, self.protocol = protocol.transport, protocol
        self.returncode = self._session.returncode
        self.timeout = timeout

    @classmethod
    def popen(
        cls,
        Protocol: type[Protocol],
        command: Command,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """Start an engine. It always has a process group of its own, and no event loop to debug."""
        protocol = Protocol()
        protocol._session = session = Session(command, timeout, popen_args)
        session.introduce()
        return cls(session, protocol, timeout=timeout)

    @classmethod
    def popen_uci(
        cls,
        command: Command,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """Start a UCI engine. `popen_args` are those of `subprocess.Popen`."""
        return cls.popen(UciProtocol, command, timeout=timeout, **popen_args)

    @property
    def timeout(self) -> float | None:
        """The seconds by which an answer may be late, or None for any."""
        seconds = self._session.process.timeout
        return None if seconds == float("inf") else seconds

    @timeout.setter
    def timeout(self, seconds: float | None) -> None:
        self._session.process.timeout = float("inf") if seconds is None else seconds

    @property
    def id(self) -> dict[str, str]:
        """The engine's `name` and `author`."""
        return self._session.id.copy()

    @property
    def options(self) -> MutableMapping[str, Option]:
        """The options that it declares, by name in any letter case."""
        return self._session.options.copy()

    def configure(self, options: ConfigMapping) -> None:
        """Set options for all later searches."""
        self._session.configure(options)

    def ping(self) -> None:
        """Wait until the engine is ready."""
        self._session.configure({})

    def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Say who the opponent is. UCI has no place for `engine_rating`."""
        self._session.meet(opponent)

    def send_game_result(
        self,
        board: Board,
        winner: Color | None = None,
        game_ending: str | None = None,
        game_complete: bool = True,
    ) -> None:
        """UCI has no way to tell an engine of a result, so nothing is sent."""

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = Info.NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
        opponent: Opponent | None = None,
    ) -> PlayResult:
        """The engine's move, from among `root_moves` if they are given.

        A `game` other than the last makes it forget its searches, and `options` hold for this one
        alone. With `ponder` it thinks on until the next call. UCI cannot tell it of `draw_offered`.
        """
        question = Question(board, limit, None, game, info, root_moves, options)
        return self._session.play(question, ponder, opponent)

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        game: object = None,
        info: Info = ...,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = ...,
    ) -> InfoDict: ...
    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        game: object = None,
        info: Info = ...,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = ...,
    ) -> list[InfoDict]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> InfoDict | list[InfoDict]:
        """All that the engine reports of the best line; with `multipv`, a list of so many."""
        lines = self._session.analyse(
            Question(board, limit, multipv, game, info, root_moves, options)
        )
        return lines[0] if multipv is None else lines

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = NO_OPTIONS,
    ) -> SimpleAnalysisResult:
        """Begin a search and return at once. It runs to its limit, a `stop` or the next call."""
        question = Question(board, limit, multipv, game, info, root_moves, options)
        return SimpleAnalysisResult(self, self._session.analysis(question))

    def quit(self) -> None:
        """Ask the engine to exit, and end it if it does not."""
        self._session.quit()

    def close(self) -> None:
        """End the engine at once."""
        self._session.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (pid={self._session.get_pid()})>"
