"""The conditions on games: a name, and a value as it is typed. Their tests must then run."""

from collections.abc import Iterator

from fuzz.common import never_refused, random_game, text_of
from kingsafe.pgn import Record, parse
from kingsafe.selection import Selection
from kingsafe.selection.tests import Tests

SEEDS = {
    "player": "Sørby, M",
    "result": "1-0",
    "eco": "B20-B99",
    "opening": "Sicilian Najdorf",
    "tag": "Event~Cup",
    "since": "2020.01.02",
    "speed": "blitz",
    "ending": "checkmate",
    "position": "1. e4 c5",
    "material": "KRP1-3(+P)0-1vKR",
    "pawns": "8/pp2pppp/3p4/2p5/3PP3/8/PPP2PPP/8",
    "pattern": "6k1/8/8/5N2/8/8/8/6K1",
}
TAGS = {"White": "Sørby, Magne", "Date": "2021.??.??", "ECO": "B90", "TimeControl": "180+2"}
GAMES = [
    parse(str(Record.from_board(random_game(name, 60))))[0]
    for name in ("chess", "crazyhouse", "shogi")
]


def seeds() -> Iterator[bytes]:
    yield from (f"{name}={value}".encode() for name, value in SEEDS.items())
    yield b"position=" + GAMES[0].end().fen().encode() + b"\nmaterial=KQ0-2vK"


def run(data: bytes) -> None:
    pairs = (line.partition("=") for line in text_of(data).split("\n"))
    conditions = {name: value for name, _, value in pairs if name in SEEDS}
    tests = Tests(Selection(**conditions), (), None, None)
    with never_refused():
        tests.has_tags(TAGS)
        for game in GAMES:
            tests.has_moves(game)
