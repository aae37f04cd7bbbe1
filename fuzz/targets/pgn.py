"""The PGN scanner alone, which is quick: what it reads of a game must agree with its columns."""

from collections.abc import Iterator

from fuzz.targets import records
from kingsafe import Board, Move
from kingsafe.pgn import faults
from kingsafe.pgn.scanner import Columns, GameSplitter, Movetext

START = Board()
BUFFERS = {"move_text", "fen_text", "san_text", "keys", "clocks", "evaluations"}
USUAL = (
    '[Event "a"]\n[Result "*"]\n\n1. e4 {[%eval 0.3] [%clk 0:01:00]} e5 (1... c5 $1) 2. Nf3 *\n\n'
)


def seeds() -> Iterator[bytes]:
    yield from records.seeds()
    yield USUAL.encode() * 2
    yield b'[Event a]\n[Event ""]\n\n1. e4 *'  # an empty value beside a malformed one


def run(data: bytes) -> None:
    """The sentence for a bad move would take most of the time. `records` tests those."""
    word_fault, faults.word_fault = faults.word_fault, lambda *_: ""
    try:
        scan(data.decode(errors="replace").encode())
    finally:
        faults.word_fault = word_fault


def scan(text: bytes) -> None:
    columns = Columns(0, BUFFERS, len(text) + 1)
    columns.add_usual_games(GameSplitter(iter([text]), 1, 1), [], None, START, None)
    splitter, moves, games = GameSplitter(iter([text]), 1, 1), [], 0
    while splitter.advance() and games <= len(columns):
        splitter.tags()
        splitter.trim()
        reading = Movetext(splitter.movetext(), START, None, [])
        if games < len(columns):
            assert reading.faults is None
            moves += reading.moves()
        games += 1
    assert columns.take_buffers()["move_text"] == "".join(map(Move.uci, moves)).encode()
