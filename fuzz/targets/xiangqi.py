"""Xiangqi's notations: single moves, and games in PGN, where USI is read too."""

import io
from collections.abc import Iterator
from contextlib import suppress

from fuzz.common import never_refused, random_game, text_of
from fuzz.targets.records import use_record
from kingsafe import Board, ChessError, pgn
from kingsafe.regional.xiangqi import parse_move, write_move

NOTATIONS = ("iccs", "wxf", "chinese")
BOARDS = [
    Board(variant="minixiangqi"),
    random_game("xiangqi", 41),
    Board("3k5/9/2P3P2/2P3P2/6P2/2B6/9/3A4N/9/2BA1K2N w", variant="xiangqi"),
]
ANNOTATED = """[Game "Chinese Chess"]
[Red "許銀川"]
[FEN "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r"]

1.炮二平五　馬８進７ {屏風馬} 2. 炮五進四! (2. H2+3 R9.8) 士4進5 3. 炮八平五 紅勝
"""


def seeds() -> Iterator[bytes]:
    for encoding in ("utf-8", "gbk", "big5"):
        yield ANNOTATED.encode(encoding)
    for text in ("H2-E2", "7+.8", "33=4", "前兵七平八", "後馬進三"):
        yield text.encode()
    for variant, notation in (*(("xiangqi", each) for each in NOTATIONS), ("minishogi", "usi")):
        record = pgn.Record.from_board(random_game(variant, 20))
        record.tags["Format"] = notation
        yield str(record).encode()


def run(data: bytes) -> None:
    for board in BOARDS:
        for notation in NOTATIONS:
            with suppress(ChessError):
                move = parse_move(board, text_of(data), notation)
                with never_refused():
                    assert parse_move(board, write_move(board, move, notation), notation) == move
    for given in (None, "iccs", "usi"):
        for record in pgn.read(io.BytesIO(data), notation=given):
            use_record(record)
