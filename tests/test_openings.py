import pickle
import re

import pytest

from kingsafe import Board, ChessError, pgn
from kingsafe.openings import Openings
from tests.support import board_after

TABLE = """eco\tname\tpgn
B20\tSicilian Defense\t1. e4 c5
B27\tSicilian Defense: Réti's Line, Two Knights\t1. e4 c5 2. Nf3 Nc6
C00\tFrench Defense\t1.e4 e6
"""
FIRST_POSITION = '[ECO "A00"]\n[Opening "Start"]\n*\n'
ECO_PGN = """{Where this file came from.}

[ECO "B20"] [Opening "Sicilian"]
1. e4 c5 *

[ECO "B30"] [Opening "Sicilian"] [Variation "Old"] [SubVariation "Main line"]
1. e4 c5 2. Nf3 Nc6 *
"""


def loaded(folder, text=TABLE, name="table.tsv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return Openings(folder / name)


@pytest.fixture
def openings(tmp_path):
    return loaded(tmp_path)


@pytest.mark.parametrize(
    ("moves", "eco"),
    [
        ("", None),
        ("d4", None),
        ("e4 c5", "B20"),
        ("e4 c5 a3 a6 b4", "B20"),
        ("Nf3 c5 e4 Nc6", "B27"),
        ("Nf3 Nf6 Ng1 Ng8 " * 20 + "e4 e6 d4", "C00"),
        ("e4 c5 Ke2 Nc6 Ke1 Nb8 Nf3 Nc6", "B20"),  # the castling rights differ from B27's
    ],
)
def test_the_last_named_position_counts(openings, moves, eco):
    board = board_after(moves)
    for names in (openings, pickle.loads(pickle.dumps(openings))):
        for subject in (board, pgn.Record.from_board(board)):
            assert getattr(names.name(subject), "eco", None) == eco


def test_positions_without_a_history(openings):
    fen = board_after("e4 c5").fen()
    assert str(openings.name(Board(fen))) == "B20 Sicilian Defense"
    assert openings.name(pgn.Record({"FEN": fen}, ["a3"])).eco == "B20"
    edited = board_after("e4 c5 a3")
    edited.remove("a3")
    assert openings.name(edited) is None


def test_variants_and_unreadable_games_have_no_name(openings):
    assert openings.name(board_after("e4 c5", variant="torpedo")) is None
    for record in pgn.parse('[Variant "torpedo"]\n1. e4 c5 *\n\n[FEN "nonsense"]\n1. e4 c5 *'):
        assert openings.add_tags(record) is None
        assert "ECO" not in record.tags


def test_tags_are_added_and_replaced_only_on_request(openings):
    record = pgn.Record({"ECO": "A00", "Opening": "?", "Variation": "Mine"}, ["e4", "e6"])
    assert openings.add_tags(record) == ("C00", "French Defense")
    assert record.tags == {"ECO": "A00", "Opening": "French Defense", "Variation": "Mine"}
    openings.add_tags(record, replace=True)
    assert record.tags == {"ECO": "C00", "Opening": "French Defense"}


def test_a_pgn_may_name_the_first_position(tmp_path):
    assert loaded(tmp_path, FIRST_POSITION + ECO_PGN, "eco.pgn").name(Board()) == ("A00", "Start")


def test_an_eco_pgn_and_the_earlier_table_counts(tmp_path, openings):
    board = board_after("e4 c5 Nf3 Nc6")
    assert loaded(tmp_path, ECO_PGN, "eco.pgn").name(board) == ("B30", "Sicilian: Old, Main line")
    both = Openings(tmp_path, tmp_path / "eco.pgn")
    assert (len(both), both.name(board)) == (3, openings.name(board))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE.replace("\n", "\r\n\r\n"), "utf-16"),
        ("My openings\n" + TABLE.replace("\t", ";").replace("eco;", "ECO;"), "windows-1252"),
        (re.sub(r"[^\t\n]+", r'"\g<0>"', TABLE).replace("\t", ","), "utf-8-sig"),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, text, encoding):
    found = loaded(tmp_path, text, encoding=encoding).name(board_after("e4 c5 Nf3 Nc6"))
    assert found == ("B27", "Sicilian Defense: Réti's Line, Two Knights")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("t.tsv", "", "t.tsv has no header"),
        ("t.pgn", FIRST_POSITION, "t.pgn has no openings"),
        ("t.pgn", FIRST_POSITION * 2, "line 4: 'Start' has no moves"),
        ("t.pgn", '[ECO "B20"][Opening "Sicilian"] *', "line 1: 'Sicilian' has no moves"),
        ("t.tsv", ECO_PGN, "name it .pgn"),
        ("t.tsv", "eco\tname\tpgn\n", "t.tsv has no openings"),
        ("t.tsv", TABLE + "C20\tBad\t1. e5", "t.tsv, line 5: "),
        ("t.tsv", TABLE + "C20\tCut", "line 5: The header has 3 columns, and this row 2"),
        ("t.tsv", TABLE + "C20\tNone\t", "line 5: The row has no moves"),
        ("t.tsv", TABLE + 'A00\t"Open\t1. a3\nA01\t"Quote\t1. b3', "t.tsv, line 6: "),
        ("t.tsv", TABLE + "F20\tBad\t1. e4", "line 5: An ECO code is like B90"),
        ("t.pgn", '[ECO "B00"]\n1. e4 *', "t.pgn, line 1: The opening has no name"),
        ("t.pgn", ECO_PGN.replace("Nc6", "Nc5"), "t.pgn:7:"),
    ],
)
def test_a_bad_table_is_named(tmp_path, name, text, words):
    with pytest.raises(ChessError, match=words):
        loaded(tmp_path, text, name)


def test_a_bad_path_is_named(tmp_path):
    with pytest.raises(ChessError, match="no table of openings"):
        Openings(tmp_path)
    with pytest.raises(ChessError, match="nowhere cannot be read"):
        Openings(tmp_path / "nowhere")


def test_lichess_names_agree_with_a_plain_search(corpus):
    def position(board):
        return " ".join(board.fen().split()[:4])

    openings, names = Openings(corpus / "openings"), {}
    for path in (corpus / "openings").glob("*.tsv"):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            eco, name, moves = line.split("\t")
            (record,) = pgn.parse(moves)
            names[position(record.end())] = (eco, name)
            assert openings.name(record) == (eco, name)
    assert len(openings) == len(names) > 3000
    for record in pgn.read(corpus / "pgn" / "twic-01-232games.pgn"):
        board = record.end()
        while position(board) not in names:
            board.pop()
        assert openings.name(record) == openings.name(record.end()) == names[position(board)]


def test_a_name_in_a_tsv_may_start_with_quotes(tmp_path):
    found = loaded(tmp_path, 'eco\tname\tpgn\nC20\t"Bongcloud" Attack\t1. e4 e5 2. Ke2\n')
    assert found.name(board_after("e4 e5 Ke2")) == ("C20", '"Bongcloud" Attack')
