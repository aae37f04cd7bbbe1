"""What a chess program may say to our engine. Every search must end with one `bestmove`."""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from fuzz.common import saved, text_of
from fuzz.targets.books import own_book
from kingsafe.bot import engine
from kingsafe.bot.networks import Network
from kingsafe.bot.thinker import Thinker
from kingsafe.polyglot import Book
from kingsafe.syzygy import Tablebase
from kingsafe.uci import bot

FOLDER = saved("engine/file-book.bin", own_book()).parent


def seeds() -> Iterator[bytes]:
    yield b"uci\nisready\nucinewgame\nposition startpos moves e2e4 e7e5\ngo depth 2\nstop"
    yield b"position fen 4k3/1P6/8/8/8/8/8/R3K3 w Q - 0 1 moves e1c1\ngo mate 1 nodes 99"
    yield b"go wtime 900 btime 800 winc 10 binc 10 movestogo 3 ponder\nponderhit\ndebug on"
    yield b"setoption name MultiPV value 3\ngo infinite searchmoves e2e4 d2d4\ngo movetime 5"
    yield b"setoption name Level value 2\nsetoption name Move Overhead value 9\ngo"
    yield b"setoption name UCI_Variant value crazyhouse\nposition startpos moves e2e4\ngo depth 1"
    yield b"setoption name UCI_Chess960 value true\nsetoption name Hash value 2\nregister later"
    yield b"setoption name BookFile value book.bin\nsetoption name OwnBook value true\ngo nodes 9"
    yield b"setoption name Threads value 4\nsetoption name EvalFile value a.ksnet\ngo nodes 99"
    yield b"setoption name SyzygyPath value <empty>\nsetoption name UCI_AnalyseMode value true"


def in_our_folder(path: str) -> Path:
    """The engine opens no file but ours, whatever path it is given."""
    return FOLDER / f"file-{path.replace('/', '-')}"


class OurNetwork:
    @staticmethod
    def load(path: str) -> Network:
        return Network.load(in_our_folder(path))


def small_bot(level: int | None, megabytes: int, *others: Any) -> Thinker:
    *others, threads = others
    return Thinker(level, 1, *others, min(threads, 2))


def run(data: bytes) -> None:
    said: list[str] = []
    failures: list[threading.ExceptHookArgs] = []
    searches = 0

    class Engine(bot.BotSession):
        def _go(self, words: list[str]) -> None:
            nonlocal searches
            searches += 1
            super()._go(words)

    with (
        patch.object(threading, "excepthook", failures.append),
        patch.object(engine, "Thinker", small_bot),
        patch.object(bot, "Network", OurNetwork),
        patch.object(bot, "Book", lambda path: Book(in_our_folder(path))),
        patch.object(bot, "Tablebase", lambda *paths: Tablebase(*map(in_our_folder, paths))),
    ):
        Engine(said.append).run([*text_of(data).split("\n")[:20], "quit"])
    for failure in failures:
        raise AssertionError("The search's thread died.") from failure.exc_value
    assert sum(line.startswith("bestmove ") for line in said) == searches
