"""The PGN scanner alone, which is quick: its records must agree with its columns."""

from collections.abc import Iterator

from fuzz.targets import records
from kingsafe import Board, pgn
from kingsafe.pgn.scanner import Columns
from kingsafe.pgn.sources import splitter_of_text

START = Board()
BUFFERS = {"move_text", "fen_text", "san_text", "keys", "clocks", "evaluations"}
USUAL = (
    '[Event "a"]\n[Result "*"]\n\n1. e4 {[%eval 0.3] [%clk 0:01:00]} e5 (1... c5 $1) 2. Nf3 *\n\n'
)


def seeds() -> Iterator[bytes]:
    yield from records.seeds()
    yield USUAL.encode() * 2


def run(data: bytes) -> None:
    text = data.decode(errors="replace")
    columns = Columns(0, BUFFERS, len(data) * 3 + 1)
    columns.add_usual_games(splitter_of_text(text), [], None, START, None)
    usual = pgn.parse(text)[: len(columns)]
    assert not any(record.errors for record in usual)
    moves = "".join(move.uci() for record in usual for move in record.moves)
    assert columns.buffers()["move_text"].decode() == moves
