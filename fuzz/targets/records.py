"""PGN files: as records, as trees, as games, written back, and as the rows of a table."""

import io
from collections.abc import Iterator
from contextlib import suppress
from warnings import catch_warnings

from fuzz.common import never_refused, random_game, saved, text_of
from kingsafe import ChessError, Variant, pgn
from kingsafe.data import read_part, split
from kingsafe.pgn import Record

ANNOTATED = """[Event "A \\"club\\" night"]
[Date "2024.02.29"]
[White "Åse"]
[WhiteElo "1500"]
[TimeControl "300+2"]
[Termination "Time forfeit"]
[Result "1-0"]

{ Before } 1. e4 $1 { [%clk 0:04:59.5] [%eval 0.3,20] } 1... e5!? { [%eval #-3] [%emt 0:00:02] }
(1... c5 2. Nf3 (2. c3 { [%cal Ge2e4,Rd1h5] [%csl Yd4] }) 2... d6 +=) 2. Nf3 ; to the end
% an escaped line
2... Nc6 3. Bb5 a6 4. O-O 1-0

[FEN "4k3/1P6/8/3pP3/8/8/8/R3K3 w Q d6 0 30"]
[SetUp "1"]

30.exd6 e.p. Kf7 31.b8(Q) -- 32.0-0-0 ½-½
"""


def seeds() -> Iterator[bytes]:
    for encoding in ("utf-8", "utf-16", "cp1252"):
        yield ANNOTATED.encode(encoding)
    yield b'[White "A"]\r\n\r\n1. d4 d5 2. c4 dxc4 *\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1'
    yield b"1. Sf3 Sf6 2. e3 e6 3. Le2 De7 *"
    own = Variant("own", pieces={"N": "NW"}, walls=["d4"])
    for variant in ("chess960", "crazyhouse", "atomic", "threecheck", "grand", own):
        yield str(Record.from_board(random_game(variant, 20))).encode()


def run(data: bytes) -> None:
    list(pgn.read_tags(io.BytesIO(data)))
    list(pgn.read(io.BytesIO(data), where={"White": "A"}))
    pgn.parse(text_of(data), language="de")
    records = list(pgn.read(io.BytesIO(data)))
    for record in records:
        use_record(record)
    [part] = split(saved("games.pgn", data), 2**20)
    plies = read_part(part).column("plies").to_pylist()
    assert plies == [len(record.moves) for record in records]
    read_part(part, rows="positions").validate(full=True)


def use_record(record: Record) -> None:
    with never_refused():
        quick = record.moves, record.clocks, record.evaluations
        written = str(record)  # which builds the tree
        assert (record.moves, record.clocks, record.evaluations) == quick
        if not record.errors:
            [again] = pgn.parse(written)
            assert (again.errors, again.moves) == ([], record.moves)
    with suppress(ChessError), catch_warnings(action="ignore"):  # of a bad TimeControl tag
        for node in record.root.mainline():
            repr(node.arrows)
        record.to_game()
