"""A collection answers as a plain scan of the same games does."""

import random
import re
from collections import Counter
from copy import copy
from functools import cache
from typing import NamedTuple

import pytest

from kingsafe import Board, ChessError, Color, Move, Variant, pgn
from kingsafe.collection import Collection, building
from kingsafe.pgn.record import reading_of
from kingsafe.selection import Selection
from kingsafe.selection.tests import Tests
from tests.support import random_board

pytestmark = [pytest.mark.memory, pytest.mark.slow]
EMPTY_SQUARES = re.compile(r"\d+")


class Stop(NamedTuple):
    """A position of a game, and the move that was played there."""

    fen: str
    squares: str
    material: str
    pawns: str
    key: int
    move: Move | None


class Scanned(NamedTuple):
    collection: Collection
    records: list
    lines: list

    def samples(self, seed, count):
        """Records with one of their stops: the first, the last or any."""
        rng = random.Random(seed)
        numbers = [number for number, line in enumerate(self.lines) if line]
        for number in rng.sample(numbers, count):
            line = self.lines[number]
            early = line[min(rng.randrange(8), len(line) - 1)]
            yield self.records[number], rng.choice([early, line[-1], rng.choice(line)])

    def hits(self, holds):
        found = (
            next((ply for ply, stop in enumerate(line) if holds(stop)), None) for line in self.lines
        )
        return [(game, ply) for game, ply in enumerate(found) if ply is not None]


@cache
def rank_of(text):
    """Its squares, and the same with only the pawns."""
    squares = EMPTY_SQUARES.sub(lambda count: "." * int(count[0]), text.replace("~", ""))
    return squares, re.sub("[^Pp]", ".", squares)


def line_of(record):
    try:
        board = record.start()
    except ChessError:
        return []
    line = []
    for move in [*record.moves, None]:
        fen = board.fen()
        ranks = fen.partition(" ")[0].partition("[")[0].split("/")
        squares, pawns = map("/".join, zip(*map(rank_of, ranks), strict=True))
        material = "".join(sorted(squares.replace(".", ""))).strip("/*")
        line.append(Stop(fen, squares, material, pawns, board.key(), move))
        if move is not None:
            board.push(move)
    return line


def as_fen(squares):
    return re.sub(r"\.+", lambda run: str(len(run[0])), squares)


@pytest.fixture(scope="module", params=["corpus", "variants"])
def scanned(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scanned")
    if request.param == "corpus":
        files = sorted((request.getfixturevalue("corpus") / "pgn").rglob("*.pgn"))
    else:
        boards = [random_board(seed, 90, name) for name in Variant.names() for seed in range(3)]
        pgn.write(map(pgn.Record.from_board, boards), folder / "variants.pgn")
        files = [folder / "variants.pgn"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "LEAST_SEGMENT_BYTES", 1)
        collection = Collection.build(files, folder / "games", jobs=1)
    records = [record for file in files for record in pgn.read(file)]
    assert len(list(folder.glob("games/*.index"))) > 2
    return Scanned(collection, records, list(map(line_of, records)))


def test_every_game_is_kept_whole(scanned):
    assert len(scanned.collection) == len(scanned.records)
    for kept, read in zip(scanned.collection, scanned.records, strict=True):
        assert (kept.tags, kept.moves, kept.line) == (read.tags, read.moves, read.line)
        assert kept.errors == read.errors
        texts = [reading and reading.source for reading in map(reading_of, (kept, read))]
        if texts[0] != texts[1]:
            assert str(kept) == str(copy(read))  # which may build its tree


def test_positions(scanned):
    def pieces_and_turn(stop):
        placement, turn = stop.fen.split()[:2]
        return stop.squares, turn, placement.partition("[")[2].strip("]")

    for _, asked in scanned.samples(1, 25):
        wanted = pieces_and_turn(asked)
        expected = scanned.hits(lambda x, w=wanted: x.squares == w[0] and pieces_and_turn(x) == w)
        assert scanned.collection.find(position=asked.fen) == expected != []


def test_material_pawns_and_patterns(scanned):
    find, rng = scanned.collection.find, random.Random(2)
    for _, asked in scanned.samples(2, 10):
        sides = (filter(has_case, asked.material) for has_case in (str.isupper, str.islower))
        white, black = ("".join(side).upper() for side in sides)
        if white and black:
            expected = scanned.hits(lambda stop, asked=asked: stop.material == asked.material)
            assert find(material=f"{white}v{black}") == expected != []
        if "*" in asked.squares:  # walls
            continue
        expected = scanned.hits(lambda stop, asked=asked: stop.pawns == asked.pawns)
        assert find(pawns=as_fen(asked.pawns)) == expected != []
        occupied = [at for at, letter in enumerate(asked.squares) if letter.isalpha()]
        kept = rng.sample(occupied, min(3, len(occupied)))
        pattern = "".join(
            x if at in kept or x == "/" else "." for at, x in enumerate(asked.squares)
        )
        fits = re.compile(pattern.replace(".", "[^/]")).fullmatch
        assert find(pattern=as_fen(pattern)) == scanned.hits(lambda x, fits=fits: fits(x.squares))


def expected_moves(scanned, board, is_wanted=lambda record: True):
    key, squares = board.key(), line_of(pgn.Record.from_board(board))[-1].squares
    results, ratings = {}, {}
    for record, line in zip(scanned.records, scanned.lines, strict=True):
        stop = next((stop for stop in line if stop.key == key and stop.squares == squares), None)
        if (
            stop
            and stop.move is not None
            and record.start().variant == board.variant
            and is_wanted(record)
        ):
            results.setdefault(stop.move, Counter())[record.result] += 1
            rating = record.tags.get("WhiteElo" if board.turn is Color.WHITE else "BlackElo", "")
            ratings.setdefault(stop.move, []).extend(
                [int(rating)] if rating.isdigit() and int(rating) else []
            )
    rows = [
        (move, count["1-0"], count["1/2-1/2"], count["0-1"], count.total(), mean(ratings[move]))
        for move, count in results.items()
    ]
    return sorted(rows, key=lambda row: -row[4])


def mean(ratings):
    return round(sum(ratings) / len(ratings)) if ratings else None


def test_moves(scanned):
    for record, asked in scanned.samples(3, 25):
        board = record.start()
        for move in record.moves:
            if board.fen() == asked.fen:
                break
            board.push(move)
        assert scanned.collection.moves(board) == expected_moves(scanned, board)
    won = expected_moves(scanned, Board(), lambda record: record.result == "1-0")
    assert scanned.collection.moves(Board(), result="1-0") == won


@pytest.mark.parametrize(
    "conditions",
    [
        {},
        {"player": "Morphy"},
        {"player": ["anderssen", "morphy"], "result": ["1-0", "draw"]},
        {"any_player": ["Carlsen", "Kasparov"], "min_plies": 60, "max_plies": 90},
        {"black": "Morphy", "until": "1858-06"},
        {"min_elo": 2000, "max_elo": 2700, "since": 2010},
        {"eco": "B20-B99", "position": "1. e4 c5"},
        {"opening": "sicilian"},
        {"speed": ["blitz", "bullet"], "tag": "termination~time"},
        {"ending": ["checkmate", "stalemate"], "max_plies": 80},
        {"ending": "resignation", "material": "KRP1-8vKRP0-8", "for_plies": 4},
        {"position": ["1. e4 e5", "1. d4 Nf6"], "either_color": True},
        {"material": "KRP1-3vKR", "either_color": True},
        {"pawns": ["8/pppp1ppp/4p3/8/8/8/PPPPPPPP/8", "8/8/8/8/8/8/8/8"], "either_color": True},
    ],
    ids=str,
)
def test_the_other_conditions(scanned, conditions):
    tests = Tests(Selection(**conditions))
    expected = [
        (number, tests.first_ply(record))
        for number, record in enumerate(scanned.records)
        if tests.has_tags(record.tags) and tests.has_moves(record)
    ]
    assert scanned.collection.find(**conditions) == expected
