"""The bot as an engine that speaks the Universal Chess Interface."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile

from kingsafe import __version__
from kingsafe.bot.deepening import Analysis
from kingsafe.bot.engine import DEFAULT_MEGABYTES, MAX_MEGABYTES, MAX_NODES, BotEngine
from kingsafe.bot.levels import LEVELS
from kingsafe.bot.searcher import MAX_DEPTH
from kingsafe.bot.timing import Allowance, allowance
from kingsafe.errors import ChessError, quoted
from kingsafe.kernel.core import Board, Move
from kingsafe.rules.color import Color
from kingsafe.rules.variant import STANDARD, Variant

# Each option's default, least and most. Level 0 is full strength.
_NUMBERS = {
    "Hash": (DEFAULT_MEGABYTES, 1, MAX_MEGABYTES),
    "Threads": (1, 1, 1),
    "Level": (0, 0, len(LEVELS)),
    "Move Overhead": (30, 0, 5000),
}
_LIMITS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
_GO_WORDS = (*_LIMITS, "infinite", "ponder", "searchmoves")


class UciEngine:
    """Obeys lines from a chess program, and answers through `send`, from any thread."""

    def __init__(self, send: Callable[[str], object], variant: Variant = STANDARD) -> None:
        self._send, self._sending = send, threading.Lock()
        self._variants = {name: Variant.named(name) for name in Variant.names()}
        self._variants[variant.name.lower()] = self._variant = variant
        self._numbers = {name: default for name, (default, _, _) in _NUMBERS.items()}
        self._is_chess960 = False
        self._bot = BotEngine()
        self._board: Board | None = Board(variant=variant)  # None after a bad `position`
        self._thread: threading.Thread | None = None
        self._stopping, self._released = threading.Event(), threading.Event()
        self._on_ponderhit: threading.Timer | None = None
        self._commands: dict[str, Callable[[list[str]], object]] = {
            "uci": self._introduce,
            "isready": lambda _: self._say("readyok"),
            "setoption": self._set_option,
            "ucinewgame": lambda _: self._renew_bot(self._numbers),
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "ponderhit": self._ponderhit,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def run(self, lines: Iterable[str]) -> None:
        """Until `quit`, or the end of input, at which a search that has a limit may finish."""
        try:
            for line in lines:
                if not self._obey(line.split()):
                    return
            if self._thread is not None and self._released.is_set():
                self._thread.join()
        finally:
            self._stop()

    def _obey(self, words: list[str]) -> bool:
        # The protocol says to pass over words that are not understood, and read on.
        for index, word in enumerate(words):
            if word == "quit":
                return False
            if word in self._commands:
                try:
                    self._commands[word](words[index + 1 :])
                except (ChessError, MemoryError) as error:
                    self._say(f"info string {str(error) or 'There is not enough memory.'}")
                return True
        if words:
            self._say(f"info string Unknown command {quoted(words[0])}.")
        return True

    def _say(self, line: str) -> None:
        with self._sending:
            self._send(line)

    def _introduce(self, _: list[str]) -> None:
        self._say(f"id name Kingsafe {__version__}")
        self._say("id author The Kingsafe authors")
        for name, (default, least, most) in _NUMBERS.items():
            self._say(f"option name {name} type spin default {default} min {least} max {most}")
        self._say("option name Ponder type check default false")
        self._say("option name UCI_Chess960 type check default false")
        choices = "".join(f" var {name}" for name in self._variants)
        self._say(
            f"option name UCI_Variant type combo default {self._variant.name.lower()}{choices}"
        )
        self._say("uciok")

    def _set_option(self, words: list[str]) -> None:
        text, _, value = " ".join(words).lower().removeprefix("name ").partition(" value ")
        name = next((name for name in _NUMBERS if name.lower() == text), None)
        if name is not None:
            _, least, most = _NUMBERS[name]
            number = _number(value)
            if number is None or not least <= number <= most:
                raise ChessError(f"{name} is from {least} to {most}, not {quoted(value)}.")
            self._renew_bot(self._numbers | {name: number})
        elif text == "uci_chess960" and value in ("true", "false"):
            self._is_chess960 = value == "true"
        elif text == "uci_variant":
            self._variant = self._variants.get(value) or Variant.named(value)
            self._board = Board(variant=self._variant)
        elif text != "ponder":
            raise ChessError(f"There is no option {quoted(text)} that takes {quoted(value)}.")

    def _renew_bot(self, numbers: dict[str, int]) -> None:
        self._stop()
        self._bot = BotEngine(level=numbers["Level"] or None, table_megabytes=numbers["Hash"])
        self._numbers = numbers

    def _set_position(self, words: list[str]) -> None:
        self._board = None  # better no move than one for the wrong position
        setup = list(takewhile("moves".__ne__, words))
        if setup != ["startpos"] and setup[:1] != ["fen"]:
            raise ChessError("Write: position startpos|fen FEN [moves MOVE...]")
        variant = "chess960" if self._is_chess960 and self._variant is STANDARD else self._variant
        board = Board(" ".join(setup[1:]) if setup[0] == "fen" else None, variant=variant)
        for move in words[len(setup) + 1 :]:
            board.push_uci(move)
        self._board = board

    def _go(self, words: list[str]) -> None:
        self._stop()
        board = self._board
        if board is None or not board.legal_move_count():
            is_mate = board is not None and board.is_checkmate()
            self._say(f"info depth 0 score {'mate' if is_mate else 'cp'} 0")
            self._say("bestmove 0000")
            return
        numbers = zip(words, map(_number, words[1:]), strict=False)
        limits = {
            word: number for word, number in numbers if word in _LIMITS and number is not None
        }
        time_allowed = self._allowance(limits, board.turn)
        is_endless = "infinite" in words or "ponder" in words
        if unread := [word for word in words if word in _LIMITS and word not in limits]:
            self._say(f"info string {unread[0]} takes a whole number.")
        if not time_allowed and (unread or {"wtime", "btime"} & set(limits)):
            self._say("info string There is no usable time limit, so the search takes a second.")
            time_allowed = Allowance(1.0, 1.0)
        moves = _chosen_moves(board, words)
        if "searchmoves" in words and moves is None:
            self._say("info string None of the searchmoves is legal, so all moves are searched.")
        has_limit = (
            time_allowed or {"depth", "nodes", "mate"} & set(limits) or self._numbers["Level"]
        )
        self._stopping, self._released = threading.Event(), threading.Event()
        if has_limit and not is_endless:
            self._released.set()
        if "ponder" in words:
            self._on_ponderhit = threading.Timer(
                time_allowed.usual if time_allowed else 0, self._halt
            )
        depth = limits.get("depth", 4 * limits["mate"] + 4 if "mate" in limits else None)
        findings = self._bot._think(
            board,
            None if depth is None else max(1, min(depth, MAX_DEPTH)),
            max(1, min(limits["nodes"], MAX_NODES)) if "nodes" in limits else None,
            None if is_endless else time_allowed,
            moves,
            is_endless=not self._released.is_set(),
        )
        self._thread = threading.Thread(target=self._report, args=(findings,), daemon=True)
        self._thread.start()

    def _allowance(self, limits: dict[str, int], turn: Color) -> Allowance | None:
        overhead = self._numbers["Move Overhead"]
        side = "w" if turn is Color.WHITE else "b"
        if "movetime" in limits:
            seconds = max(limits["movetime"] - overhead, limits["movetime"] / 2) / 1000
            return Allowance(seconds, seconds)
        if f"{side}time" not in limits:
            return None
        remaining, bonus = limits[f"{side}time"], max(limits.get(f"{side}inc", 0), 0)
        usable = max(remaining - overhead, remaining / 8)
        return allowance(usable / 1000, bonus / 1000, max(limits.get("movestogo", 0), 0))

    def _report(self, findings: Iterable[Analysis]) -> None:
        for analysis in findings:
            score = f"cp {analysis.score}" if analysis.mate is None else f"mate {analysis.mate}"
            self._say(
                f"info depth {analysis.depth} score {score} nodes {analysis.nodes} "
                f"nps {analysis.nodes / max(analysis.seconds, 1e-6):.0f} "
                f"time {analysis.seconds * 1000:.0f} pv {' '.join(map(str, analysis.line))}"
            )
            if self._stopping.is_set():  # `stop` came before the search had begun
                break
        self._released.wait()  # an endless search may not answer before it is told to
        reply = f" ponder {analysis.line[1]}" if len(analysis.line) > 1 else ""
        self._say(f"bestmove {analysis.move}{reply}")

    def _ponderhit(self, _: list[str]) -> None:
        if self._on_ponderhit is not None and self._on_ponderhit.ident is None:
            self._released.set()
            self._on_ponderhit.start()

    def _halt(self) -> None:
        self._stopping.set()
        self._released.set()
        self._bot.stop()

    def _stop(self) -> None:
        if self._on_ponderhit is not None:
            self._on_ponderhit.cancel()
            if self._on_ponderhit.ident is not None:
                self._on_ponderhit.join()
            self._on_ponderhit = None
        while self._thread is not None and self._thread.is_alive():
            self._halt()
            self._thread.join(0.01)


def _number(word: str) -> int | None:
    with suppress(ValueError):
        return max(-MAX_NODES, min(int(word), MAX_NODES))
    return None


def _chosen_moves(board: Board, words: list[str]) -> list[Move] | None:
    """The legal ones among `searchmoves`; None, for all moves, if there are none."""
    listed = words[words.index("searchmoves") + 1 :] if "searchmoves" in words else []
    moves = []
    for word in takewhile(lambda word: word not in _GO_WORDS, listed):
        with suppress(ChessError):
            moves.append(board.parse_uci(word))
    return list(filter(None, moves)) or None
