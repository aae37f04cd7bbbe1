import gzip
import io
import re

import chess
import pytest

from kingsafe import Board, ChessError, EpdError, Move, epd
from tests.support import random_board

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
CLEAN = f'{START} bm e4; id "é; 1";\n4k3/8/8/8/8/8/8/R3K2R w KQ - bm O-O Ra7; acd 3;\n'


def moves(text):
    return [*map(Move.from_uci, text.split())]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("", {}),
        ("bm e4 Nf3!; am f3;", {"bm": moves("e2e4 g1f3"), "am": moves("f2f3")}),
        ("bm d2d4, b1c3", {"bm": moves("d2d4 b1c3")}),
        (
            "pv 1. e4 e7e5 2.Nf3; pm e4; bm;",
            {"pv": moves("e2e4 e7e5 g1f3"), "pm": Move("e2", "e4"), "bm": []},
        ),
        ('c0 "weak rank; no escape";id "7"', {"c0": "weak rank; no escape", "id": "7"}),
        (r'c0 "a \"b\" \\ c\nd\e"; c1 "";', {"c0": 'a "b" \\ c\nd\\e', "c1": ""}),
        (
            "id BK.01; c0 two words; c9 1-0; c1 “a; b”",
            {"id": "BK.01", "c0": "two words", "c9": "1-0", "c1": "a; b"},
        ),
        (
            "ce -35; acs 0.25; x 1e-05; y nan; noop;",
            {"ce": -35, "acs": 0.25, "x": 1e-5, "y": "nan", "noop": None},
        ),
        ('tcri 1 "a b" 2.5; # a remark; bm e5', {"tcri": [1, "a b", 2.5]}),
        ("0 1 ;D1 20 ;D2 400", {"D1": 20, "D2": 400}),
        ("bm #3; id x", {"dm": 3, "id": "x"}),
        ("bm e4 #-2", {"bm": moves("e2e4"), "dm": -2}),
        ("; bm e4 + Nf3† d4 !? ; pm a3 #", {"bm": moves("e2e4 g1f3 d2d4"), "pm": Move("a2", "a3")}),
        ("; v=-310", {"c0": "v=-310"}),
        (
            'ep; 0:07 @ C0/R1; 1\'5" (by hand) ; c0 "x"; Duals(2)',
            {"ep": None, "c0": "x", "c1": "0:07 @ C0/R1; 1'5\" (by hand); Duals(2)"},
        ),
        ("\tdm  2 ;;dm 2", {"dm": 2}),
    ],
)
def test_operations(written, expected):
    board, operations = epd.parse(f"{START} {written}")
    assert (board, operations) == (Board(), expected)
    assert [*map(type, operations.values())] == [*map(type, expected.values())]


@pytest.mark.parametrize(
    ("written", "counters"),
    [("hmvc 87; fmvn 112;", "87 112"), ("4 9 id x", "4 9"), ("4 9; fmvn 20", "4 20"), (";", "0 1")],
)
def test_counters(written, counters):
    fields = "8/8/3k4/8/8/8/1R6/4K3 b - -"
    assert epd.parse(f"{fields} {written}")[0].fen() == f"{fields} {counters}"


@pytest.mark.parametrize("name", ["001", "1.10", "+5", "1e+5"])
def test_a_name_that_looks_like_a_number_keeps_its_spelling(name):
    assert epd.parse(f"4k3/8/8/8/8/8/8/4K3 w - - id {name}; c0 7")[1] == {"id": name, "c0": 7}


@pytest.mark.parametrize(
    ("written", "left"), [("3+3", "3+3"), ("2+3 4 9", "2+3"), ("4 9 +1+0", "2+3")]
)
def test_counts_of_checks_are_part_of_the_position(written, left):
    start = "4k3/8/8/8/8/8/8/4K3 w - -"
    board, operations = epd.parse(f"{start} {written} hmvc 7; fmvn 1;", variant="threecheck")
    assert board.fen() == Board(f"{start} {left} 7 1", variant="threecheck").fen()
    assert operations == {"hmvc": 7, "fmvn": 1}


def test_a_variant():
    board, operations = epd.parse(f"{Board(variant='grand').fen()} bm j5;", variant="grand")
    assert (board, operations) == (Board(variant="grand"), {"bm": moves("j3j5")})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "starts with a position"),
        ("8/8 w - - bm e4;", "ranks"),
        (f"{START} bm e5;", "In bm: .*pawn"),
        (f"{START} pv e4 d4;", "In pv"),
        (f'{START} bm e4 id "x";', "In bm"),
        (f'{START} id "x" bm e4;', "';' missing"),
        (f"{START} acd 3 acn 4;", "one number"),
        (f"{START} ce 1,5;", "one number"),
        (f"{START} hmvc -1;", "-1"),
        (f"{START} sm e4 d4;", "one move"),
        (f'{START} id "open; bm e4;', "no closing quote"),
        (f"{START} bm e4; bm d4;", "twice"),
        (f"{START} bm #2; dm 3;", "twice"),
        (f"{START} bm +;", "In bm"),
        (f"{START} am #2;", "In am"),
        (f"{START} id x; bm: e4;", "cannot name"),
        (f"{START} id x; 0:07 bm e4;", "cannot name"),
        (f'{START} id x; "open; ce 1', "no closing quote"),
        (f"{START} 0 1 2;", "cannot name"),
        (f"{START}\n{START}", "more than one line"),
    ],
)
def test_a_bad_line(line, cause):
    with pytest.raises(EpdError, match=cause):
        epd.parse(line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, end):
    text = "# A suite\n\n" + CLEAN.replace(";\n", " \n  \n").strip()
    (tmp_path / "suite.epd").write_bytes(text.replace("\n", end).encode(encoding))
    clean = [*map(epd.parse, CLEAN.splitlines())]
    assert list(epd.read(tmp_path / "suite.epd")) == clean
    with (tmp_path / "suite.epd").open("rb") as file:
        assert list(epd.read(file)) == clean


def test_a_bad_line_is_named_by_its_number(tmp_path):
    text = f"# one\n\n{CLEAN}{START} bm e5\n"
    records = epd.read(io.StringIO(text))
    assert [next(records)[1]["id"], next(records)[1]["acd"]] == ["é; 1", 3]
    with pytest.raises(EpdError, match=r"^Line 5: In bm"):
        next(records)
    (tmp_path / "a.epd").write_text(text, encoding="utf-8")
    with pytest.raises(EpdError, match=r"a\.epd, line 5"):
        list(epd.read(tmp_path / "a.epd"))
    with pytest.raises(FileNotFoundError):
        epd.read(tmp_path / "missing.epd")


def as_text(value):
    if isinstance(value, list):
        return [*map(as_text, value)]
    return value.uci() if isinstance(value, Move | chess.Move) else value


def assert_agrees_with_python_chess(line, board, operations):
    theirs, expected = chess.Board.from_epd(line)
    assert board.fen() == theirs.fen()
    assert {name: as_text(value) for name, value in operations.items()} == {
        name: as_text(value) for name, value in expected.items()
    }


def test_it_reads_what_python_chess_writes():
    for seed in range(60):
        theirs = chess.Board(random_board(seed, seed).fen())
        legal = sorted(theirs.legal_moves, key=str)
        counters = {"hmvc": theirs.halfmove_clock, "fmvn": theirs.fullmove_number}
        line = theirs.epd(
            operations=counters
            | {"bm": legal[:3], "pv": legal[-1:], "c0": 'a"\\;\t\n', "acs": seed / 7}
        )
        assert_agrees_with_python_chess(line, *epd.parse(line))


@pytest.mark.parametrize(
    "name", ["epd/GetMated", "epd/arasan2024", "epd/endgame-dm-4", "bot/wacnew", "syzygy/endgame"]
)
def test_real_suites(corpus, name):
    path = corpus / f"{name}.epd"
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1] not in "#"]
    for line, record in zip(lines, epd.read(path), strict=True):
        assert_agrees_with_python_chess(line, *record)


def test_a_perft_suite(corpus):
    suite = list(epd.read(corpus / "epd" / "perftsuite.epd"))
    assert [board.perft(2) for board, _ in suite] == [counts["D2"] for _, counts in suite] != []


def test_a_suite_of_mates(corpus):
    path = corpus / "problems" / "matetrack.epd"
    counts = re.findall(r" bm #(-?\d+);", path.read_text(encoding="utf-8"))
    assert [operations["dm"] for _, operations in epd.read(path)] == [*map(int, counts)] != []


def test_utf16_without_a_mark_is_named():
    with pytest.raises(ChessError, match="UTF-16 with no byte-order mark"):
        epd.read(io.BytesIO(CLEAN.encode("utf-16-le")))


def test_a_compressed_file_is_refused_as_such():
    with pytest.raises(ChessError, match="Unpack it"):
        epd.read(io.BytesIO(gzip.compress(CLEAN.encode())))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("4 9; v=-310", "4 9"),
        ("4 9 [0.5]", "4 9"),
        ("4 9,1-0", "4 9"),
        ("4 9 | 35 | 1.0", "4 9"),
        ('bm e5; c0 "a; hmvc 1"; fmvn 7; id "open', "0 7"),
        ("0 1 moves g1f3 g8f6 f3g1 f6g8", "4 3"),
    ],
)
def test_a_start_needs_only_its_position(written, expected):
    (board,) = epd.starts_in(io.StringIO(f"{START} {written}"), Board().variant)
    assert board.fen() == f"{START} {expected}"


def test_a_file_that_is_not_text_is_named(tmp_path):
    (tmp_path / "a.epd").write_bytes(gzip.compress(CLEAN.encode()))
    with pytest.raises(EpdError, match=r"a\.epd: The input is compressed"):
        epd.read(tmp_path / "a.epd")
