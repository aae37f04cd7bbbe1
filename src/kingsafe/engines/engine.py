"""Engine: any UCI program, for plain and async code."""

from __future__ import annotations

import os
import shutil
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from inspect import isawaitable
from typing import Self

from kingsafe.closing import Closing
from kingsafe.engines.options import Option, Value, checked_settings
from kingsafe.engines.process import Process
from kingsafe.engines.protocol import Protocol
from kingsafe.engines.request import Request
from kingsafe.engines.searching import Answer, OnProgress, answer, settings_for
from kingsafe.errors import EngineError, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.play.game import Game
from kingsafe.players.analysis import Analysis
from kingsafe.players.limits import MAX_LINES, Limits, own_limits, require_seconds, require_whole
from kingsafe.threads import ThreadPool

DEFAULT_TIMEOUT = 10.0

Path = str | os.PathLike[str]


class Engine(Closing):
    """A UCI engine in a process of its own. It has the same calls as a BotEngine.

    `command` is a path, a name on PATH or a list of arguments, and never goes through a shell.
    `options` are UCI options by name, and `cwd` is the folder to run it in. Use the Engine in a
    `with` block, or call `close`, to end the process.

    A search ends at whichever of `depth`, `seconds` and `nodes` comes first. With none of them the
    engine shares out a Game's clock, or else takes a second. Limits that you give to a call replace
    all three. A call's `root_moves` are the only moves that it considers, as Moves, SAN or UCI.
    An answer that is more than `timeout` seconds late (10 by default) raises EngineError.

    With `ponder`, it thinks on after each `choose_move`, about the reply that it expects. If the
    next call asks for a move after that reply, it has a head start. Any other call ends the
    pondering, and so does `stop`, which lets the engine rest when a game is over.

    A search that fails or is interrupted ends the process, and the next call starts a new one.
    """

    def __init__(
        self,
        command: Path | Sequence[Path],
        *,
        options: Mapping[str, Value] | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        ponder: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        cwd: Path | None = None,
    ) -> None:
        require_seconds("timeout", timeout)
        if cwd is not None and not os.path.isdir(cwd):
            raise EngineError(f"There is no folder {os.fspath(cwd)!r} to start the engine in.")
        self._limits = Limits(depth, seconds, nodes)
        self._ponders = ponder
        self._launch = _arguments(command), {"cwd": cwd and os.path.abspath(cwd)}, timeout
        self._settings: dict[str, str] = {}  # to make again in a new process
        self._busy = threading.Lock()
        self._user: int | None = None  # the thread that holds it
        self._requests: set[Request] = set()  # asked and not yet answered
        self._served: Request | None = None
        self._handover = threading.RLock()  # keeps `_served` and `_protocol` still
        self._worker: ThreadPool | None = None  # for the async calls
        self._is_closed = False
        self._last_score: int | None = None
        self._seconds_searched = 0.0
        self._start({} if options is None else options)

    @property
    def name(self) -> str:
        """What the engine calls itself, such as `Stockfish 15.1`."""
        return self._protocol.process.name

    @property
    def author(self) -> str:
        """Who the engine says has written it."""
        return self._protocol.author

    @property
    def options(self) -> Mapping[str, Option]:
        """The options that the engine declares, by name in any letter case."""
        return self._protocol.options

    @property
    def last_score(self) -> int | None:
        """The score behind the latest `choose_move`, as in an Analysis; None if it gave none."""
        return self._last_score

    def configure(self, options: Mapping[str, Value]) -> None:
        """Set UCI options. If a name or a value is not one that the engine takes, none is set."""
        with self._turn() as protocol:
            self._configure(checked_settings(protocol.options, options, self.name))

    def new_game(self) -> None:
        """Have the engine forget earlier searches. Another Game or variant does so by itself."""
        with self._turn() as protocol, self._ending_on_failure():
            protocol.new_game()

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
        request = self._request(game_or_board, 0, Limits(depth, seconds, nodes), root_moves)
        return self._answer(request, None)[0]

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
        """The score, depth, nodes and best line. `on_progress` is called with each on the way."""
        request = self._request(game_or_board, 1, Limits(depth, seconds, nodes), root_moves)
        return self._answer(request, _for_the_best(on_progress))[1][0]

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
        request = self._request(game_or_board, count, Limits(depth, seconds, nodes), root_moves)
        return self._answer(request, on_progress)[1]

    async def choose_move_async(
        self,
        game_or_board: Game | Board,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Move:
        """`choose_move`, while the event loop runs on."""
        request = self._request(game_or_board, 0, Limits(depth, seconds, nodes), root_moves)
        return (await self._answer_async(request, None))[0]

    async def analyse_async(
        self,
        game_or_board: Game | Board,
        *,
        on_progress: Callable[[Analysis], object] | None = None,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> Analysis:
        """`analyse`, while the event loop runs on. `on_progress` runs on it, and may be async."""
        request = self._request(game_or_board, 1, Limits(depth, seconds, nodes), root_moves)
        return (await self._answer_async(request, _for_the_best(on_progress)))[1][0]

    async def lines_async(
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
        """`lines`, while the event loop runs on. `on_progress` runs on it, and may be async."""
        require_whole("count", count, MAX_LINES)
        request = self._request(game_or_board, count, Limits(depth, seconds, nodes), root_moves)
        return (await self._answer_async(request, on_progress))[1]

    def stop(self) -> None:
        """Make every search that has been asked for answer now, and end any pondering.

        It may be called from anywhere.
        """
        for request in self._requests.copy():
            request.is_stopped = True
        self._protocol.stop()
        self._protocol.stop_pondering()

    def close(self) -> None:
        """End the process for good. A search that is running raises EngineError."""
        with self._handover:
            self._is_closed = True
            if self._user is not None:
                self._protocol.process.kill()
        if self._user != threading.get_ident():
            with self._busy:
                if self._end_process.detach():
                    self._protocol.process.close(politely=True)
        if self._worker is not None:
            self._worker.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        import asyncio

        await asyncio.shield(asyncio.to_thread(self.close))

    def __repr__(self) -> str:
        return f"<Engine {self.name!r}{', closed' if self._is_closed else ''}>"

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("An Engine cannot be pickled or copied: start one in each process.")

    def _request(
        self,
        subject: Game | Board,
        count: int,
        limits: Limits,
        root_moves: Iterable[Move | str] | None,
    ) -> Request:
        request = Request(subject, count, limits or self._limits, root_moves)
        self._requests.add(request)
        return request

    def _answer(self, request: Request, on_progress: OnProgress) -> Answer:
        try:
            with self._turn(request) as protocol:
                settings = settings_for(protocol, request, self._settings, self._ponders)
                with self._ending_on_failure():
                    return answer(protocol, request, settings, on_progress)
        finally:
            self._requests.discard(request)
            if not request.count:
                self._last_score, self._seconds_searched = request.score, request.spent

    async def _answer_async(self, request: Request, on_progress: OnProgress) -> Answer:
        """The plain call, on this Engine's own thread, with its progress passed to the loop."""
        import asyncio  # slow to load, and plain code has no use for it

        loop, news = asyncio.get_running_loop(), asyncio.Queue[list[Analysis] | None]()

        def pass_on(found: list[Analysis] | None) -> None:
            loop.call_soon_threadsafe(news.put_nowait, found)

        def search() -> Answer:
            try:
                return self._answer(request, on_progress and pass_on)
            finally:
                pass_on(None)

        try:
            with self._handover:
                self._require_open()
                self._worker = self._worker or ThreadPool(1)
                task = self._worker.submit(search)
            while (found := await news.get()) is not None:
                if on_progress and isawaitable(result := on_progress(found)):
                    await result
            return task.result()
        except BaseException:
            self._abandon(request)
            raise

    def _abandon(self, request: Request) -> None:
        with self._handover:
            self._requests.discard(request)
            if self._served is request:
                self._protocol.process.kill("was interrupted")

    @contextmanager
    def _turn(self, request: Request | None = None) -> Iterator[Protocol]:
        """Sole use of a running process."""
        if self._user == threading.get_ident():
            raise EngineError("An Engine cannot be asked from its own on_progress: start another.")
        with self._busy:
            try:
                with self._handover:
                    self._user, self._served = threading.get_ident(), request
                    self._require_wanted()
                if not self._protocol.process.is_running():
                    self._end_process()
                    self._start(self._settings)
                yield self._protocol
            finally:
                with self._handover:
                    self._user = self._served = None

    def _start(self, options: Mapping[str, Value]) -> None:
        with self._handover:
            self._require_wanted()
            self._protocol = protocol = Protocol(Process(*self._launch))
            # Also when the Engine is collected, or the program ends.
            self._end_process = weakref.finalize(self, protocol.process.close)
        with self._ending_on_failure():
            protocol.introduce()
            if self._ponders and "Ponder" not in protocol.options:
                raise EngineError(f"The engine {self.name!r} cannot ponder: it has no such option.")
            self._configure(checked_settings(protocol.options, options, self.name))
            protocol.new_game()  # last, since Lc0 then loads the network that its options name

    def _configure(self, settings: Mapping[str, str | None]) -> None:
        with self._ending_on_failure():
            self._protocol.configure(settings)
        self._settings |= {name: text for name, text in settings.items() if text is not None}

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        """An exchange that breaks off leaves the engine in a state that nobody knows."""
        try:
            yield
        except BaseException:
            self._end_process()
            raise

    def _require_open(self) -> None:
        if self._is_closed:
            raise EngineError(f"The engine {self.name!r} was closed.")

    def _require_wanted(self) -> None:
        self._require_open()
        if self._served is not None and self._served not in self._requests:
            raise EngineError("The search was abandoned.")


def pid_of(engine: Engine) -> int:
    """That of its present process."""
    return engine._protocol.process.pid


def seconds_searched(engine: Engine) -> float:
    """The engine's own share of the latest `choose_move`, without the time taken to ask it."""
    return engine._seconds_searched


@own_limits.register
def _(engine: Engine) -> Limits:
    return engine._limits


def _for_the_best(
    on_progress: Callable[[Analysis], object] | None,
) -> OnProgress:
    return None if on_progress is None else lambda found: on_progress(found[0])


def _arguments(command: Path | Sequence[Path]) -> list[str]:
    """With the program's full path, so that it starts again after a change of folder."""
    words = [command] if isinstance(command, str | os.PathLike) else command
    if not isinstance(words, Sequence) or not all(isinstance(w, str | os.PathLike) for w in words):
        raise wrong_type("a path, a name on PATH or a list of arguments", command)
    program, *rest = [os.fspath(word) for word in words] or [""]
    if any("\0" in word for word in (program, *rest)):
        raise EngineError("An engine's command cannot hold a NUL character.")
    path = shutil.which(program) or program
    if not os.path.exists(path):
        hint = "give its arguments as a list" if " " in program else "give its full path"
        raise EngineError(f"The engine {program!r} was not found: install it, or {hint}.")
    return [os.path.abspath(path), *rest]
