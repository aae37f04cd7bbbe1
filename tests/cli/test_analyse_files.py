"""`kingsafe analyse` on files of many positions."""

import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kingsafe import Board, ChessError
from kingsafe.data.position_files import position_tables
from tests.support import kingsafe, refusal

START, MATE = Board().fen(), "7k/6Q1/5K2/8/8/8/8/8 b - - 0 1"
CSV = f'Id,FEN,Note\n007,{START},"café, and\nmore"\n008,{MATE},\n009,8/8,x\n'


def test_the_rows_keep_their_cells_and_gain_columns(tmp_path):
    (tmp_path / "a.csv").write_text(CSV, encoding="utf-8")
    done = kingsafe("analyse", tmp_path / "a.csv")
    first, mate, bad = csv.DictReader(io.StringIO(done.stdout))
    assert (first["Id"], first["Note"], first["move_count"]) == ("007", "café, and\nmore", "20")
    assert sorted(first["moves"].split()) == sorted(map(str, Board().legal_moves()))
    assert (mate["state"], int(mate["key"])) == ("checkmate", Board(MATE).key())
    assert (bad["state"], bad["error"]) == ("", "The FEN has 2 ranks, not 8.")
    assert (done.returncode, done.stderr) == (0, "3 positions, 1 error.\n")


def test_parquet_in_and_out_keeps_types_and_names(tmp_path):
    pq.write_table(pa.table({"key": [1, 2], "position": [START, MATE]}), tmp_path / "a.parquet")
    kingsafe("analyse", "a.parquet", "-o", "b.parquet", "--columns", "key,state", cwd=tmp_path)
    assert pq.read_table(tmp_path / "b.parquet").to_pydict() == {
        "key": [1, 2],
        "position": [START, MATE],
        "key_2": [Board().key(), Board(MATE).key()],
        "state": ["play", "checkmate"],
    }


def test_a_folder_of_tables_and_a_column_of_epd(tmp_path):
    for number, line in enumerate([f"{START[:-4]} bm e4;", MATE]):
        pq.write_table(pa.table({"EPD": [line]}), tmp_path / f"part-{number}.parquet")
    done = kingsafe("analyse", tmp_path, "--json", "--columns", "move_count")
    assert [json.loads(line)["move_count"] for line in done.stdout.splitlines()] == [20, 0]


def test_epd_as_json(tmp_path):
    (tmp_path / "a.epd").write_text(f'# notes\n{MATE[:-4]} id "m";\n\n{START}\n', encoding="utf-8")
    done = kingsafe("analyse", tmp_path / "a.epd", "--json", "--columns", "move_count")
    assert [*map(json.loads, done.stdout.splitlines())] == [
        {"line": 2, "fen": MATE[:-4], "operations": 'id "m";', "move_count": 0},
        {"line": 4, "fen": START, "operations": "", "move_count": 20},
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["a.csv", "--why", "e4"], "--why is for one position"),
        (["startpos", "-o", "b.csv"], "--output is for a file of positions"),
        (["a.csv", "-o", "a.csv", "--overwrite"], "is an input too"),
        (["a.csv", "-o", "b.pgn"], "ends in .csv or .parquet"),
        (["a.csv", "-o", "b.csv", "--fen-column", "x"], "one of these: 'Id', 'FEN', 'Note'"),
    ],
)
def test_refusals_write_nothing(tmp_path, options, words):
    (tmp_path / "a.csv").write_text(CSV, encoding="utf-8")
    assert words in refusal(kingsafe("analyse", *options, cwd=tmp_path))
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [CSV]


def read(path, content):
    path.write_bytes(content)
    ((table, index),) = position_tables(path, None)
    return table.to_pylist(), index


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Id,FEN\r\né,{}\r\n\r\n".encode("utf-8-sig")),
        ("a.csv", "\nId;FEN\ré;{};".encode("cp1252")),
        ("a.csv", "sep=;\nId;FEN\né;{}\n;\n".encode()),
        ("a.csv", "My puzzles, 2024\n,\nId,FEN\né,{}\n".encode()),
        ("a.TSV", "Id\tFEN\né\t{}\n".encode()),
    ],
)
def test_csv_as_people_save_it(tmp_path, name, content):
    assert read(tmp_path / name, content.replace(b"{}", MATE.encode())) == (
        [{"Id": "é", "FEN": MATE}],
        1,
    )


def test_csv_that_is_compressed_in_utf16_and_has_no_names(tmp_path):
    content = gzip.compress(f"5,{MATE}\n".encode("utf-16"))
    assert read(tmp_path / "a.csv.gz", content) == ([{"column_1": "5", "column_2": MATE}], 1)


@pytest.mark.parametrize("first", [START, "8/8 w", ""])
def test_a_first_row_is_not_taken_for_names_or_cut_at_a_decimal_comma(tmp_path, first):
    rows, index = read(tmp_path / "a.csv", f"{first};0,5\n{MATE};1,5\n".encode())
    assert ([[*row.values()] for row in rows], index) == ([[first, "0,5"], [MATE, "1,5"]], 0)


def test_the_first_fen_may_be_missing(tmp_path):
    rows, index = read(tmp_path / "a.csv", f"id,position\n1,\n2,{MATE}\n".encode())
    assert ([row["position"] for row in rows], index) == (["", MATE], 1)


def test_names_are_told_from_cells_that_look_like_them(tmp_path):
    found = read(tmp_path / "a.csv", f"FEN/EPD,format\n{MATE},fen\n".encode())
    assert found == ([{"FEN/EPD": MATE, "format": "fen"}], 0)


def test_one_fen_on_two_lines_is_one_position(tmp_path):
    (tmp_path / "a.fen").write_text(MATE.replace(" ", "\n", 1), encoding="utf-8")
    assert "Checkmate" in kingsafe("analyse", tmp_path / "a.fen").stdout


def test_the_types_of_parquet_in_csv_and_json(tmp_path):
    columns = {
        "fen": pa.array([MATE]).dictionary_encode(),
        "line": pa.array([["e4", "e5"]], pa.large_list(pa.large_string())),
        "score": [float("inf")],
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    pq.write_table(pa.table(columns | {"clocks": [[1.5, None]]}), tmp_path / "b.parquet")
    done = kingsafe("analyse", tmp_path / "a.parquet", "--columns", "state")
    assert done.stdout.splitlines()[1] == f'"{MATE}","e4 e5",inf,"checkmate"'
    assert json.loads(kingsafe("analyse", tmp_path / "a.parquet", "--json").stdout)["score"] is None
    assert "cannot hold the column 'clocks'" in refusal(kingsafe("analyse", tmp_path / "b.parquet"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "It is empty"),
        (f"a,b\n{MATE},{START}\n", "not clear which column"),
        (f"fen\n{MATE}\n{MATE},1\n", "Line 3 has 2 cells"),
        (f'fen,note\n{MATE},"open\n{MATE},1\n', "Line 3 is not CSV: unexpected end of data"),
    ],
)
def test_a_doubtful_csv_is_refused(tmp_path, content, words):
    with pytest.raises(ChessError, match=words):
        read(tmp_path / "a.csv", content.encode())


def test_an_encoding_is_obeyed_or_refused(tmp_path):
    (tmp_path / "a.csv").write_text(f"Имя,FEN\nшик,{MATE}\n", encoding="cp1251")
    done = kingsafe("analyse", tmp_path / "a.csv", "--encoding", "cp1251", "--json")
    assert json.loads(done.stdout)["Имя"] == "шик"
    with pytest.raises(ChessError, match="--encoding is for text"):
        next(position_tables(tmp_path / "a.parquet", None, "cp1251"))


def test_overwrite_needs_an_output():
    assert "--overwrite needs a file" in refusal(kingsafe("analyse", "startpos", "--overwrite"))


def test_a_game_takes_an_encoding_and_a_typed_position_does_not(tmp_path):
    (tmp_path / "a.pgn").write_text("1. f3 e5 2. g4 Qh4#", encoding="utf-16-le")
    assert "Checkmate" in kingsafe("analyse", tmp_path / "a.pgn", "--encoding", "utf-16-le").stdout
    assert "--encoding is for" in refusal(kingsafe("analyse", "startpos", "--encoding", "cp1251"))


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        ('"Immortal" game', '"Immortal" game'),
        ('"A", or "B"', '"A", or "B"'),
        ('"""Immortal"" game"', '"Immortal" game'),
        ('"a\t""b"" c\n""d"" e"', 'a\t"b" c\n"d" e'),
    ],
)
def test_a_tsv_may_quote_its_cells_or_not(tmp_path, written, cell):
    content = f"a\tfen\tb\r\n{written}\t{MATE}\t{written}\r\n".encode()
    assert read(tmp_path / "a.tsv", content) == ([{"a": cell, "fen": MATE, "b": cell}], 1)


def test_a_folder_is_read_by_the_numbers_of_its_parts_and_without_hidden_files(tmp_path):
    for number in (10, 2, 1):
        pq.write_table(pa.table({"fen": [MATE], "n": [number]}), tmp_path / f"p.{number}.parquet")
    (tmp_path / "._p.1.parquet").write_bytes(b"attributes")
    tables = [table for table, _ in position_tables(tmp_path, None)]
    assert pa.concat_tables(tables)["n"].to_pylist() == [1, 2, 10]
