"""Games of xiangqi and shogi, with their own tags, notations and encodings."""

# ruff: noqa: RUF001

import io
import pickle
import re

import pyarrow.parquet as pq
import pytest

from kingsafe import ChessError, VariantError, data, pgn
from kingsafe.collection import Collection
from kingsafe.pgn import Record
from kingsafe.selection import Selection
from tests.support import kingsafe, random_board

OPENING = ["h3e3", "h10g8", "h1g3", "i10h10"]
GAME = '[Game "Chinese Chess"]\n'
CHINESE = "1. 炮二平五 马８进７ 2. 马二进三 车９平８"
ICCS = "1. h2e2 h9g7 2. h0g2 i9h9"
# These moves are legal in chess too.
LIKE_CHESS = '[Event "?"]\n[Format "ICCS"]\n[Result "1-0"]\n\n1. h2h4 h7h5 1-0\n'


def moves_of(text, **options):
    [record] = pgn.parse(text, **options)
    assert record.errors == []
    return [move.uci() for move in record.moves]


def fault_of(text, **options):
    [record] = pgn.parse(text, **options)
    [fault] = record.errors
    return fault.message


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (GAME + CHINESE, {}),
        (GAME + "1.炮二平五　馬8進7　２．傌二進三，車9平8！", {}),
        (GAME + "1.炮二平五马8进7\n2.马二进三车9平8 红胜", {}),
        (GAME + "1. 炮2平5 马8进7 2. 马2进3 车9平8", {}),
        (GAME + '[Format "ICCS"]\n1. H2-E2 H9-G7!? 2.H0-G2+ I9-H9 1 - 0', {}),
        (GAME + '[Format "ICCS"]\n' + CHINESE, {}),
        ('[Format "WXF"]\n1. C2.5 H8+7 2.H2+3 r9=8 *', {}),
        ('[Format "ICCS"]\n' + ICCS, {"notation": "uci"}),
        ('[Red "A"]\n' + CHINESE, {}),
        ('[Variant "Xiangqi"]\n1. Che3 Hg8 2. Ng3 Rh10', {}),
        (CHINESE, {"variant": "xiangqi"}),
        (CHINESE, {"notation": "chinese"}),
        (ICCS, {"notation": "iccs"}),
        ("1. h3e3 h10g8 2. h1g3 i10h10", {"variant": "xiangqi", "notation": "uci"}),
        (
            GAME
            + '[FEN "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r"]'
            + CHINESE,
            {},
        ),
    ],
)
def test_the_forms_of_one_game(text, options):
    assert moves_of(text, **options) == OPENING
    assert moves_of(str(*pgn.parse(text, **options))) == OPENING


@pytest.mark.parametrize("moves", [ICCS, "1. h3e3", "1. H2-E2", "1. b3b5!", "1.a4-a5+"])
@pytest.mark.parametrize("tags", [GAME, '[Variant "xiangqi"]', '[Red "A"]', '[Format "WXF"]'])
def test_coordinates_are_never_guessed(tags, moves):
    assert "notation='iccs' or notation='uci'" in fault_of(tags + moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CHINESE, "If the game is xiangqi"),
        ("1. H2-E2", "notation='iccs'"),
        ('[Variant "shogi"] 1. 7g7f', "notation='usi'"),
        (GAME + "1. 炮二平五 2. 马二进三", "a move may be missing"),
        (GAME + "炮二平五 马二进三 马8进7", "a move may be missing"),
        (GAME + "1. 炮二平五 马8进7\n1. 马二进三", "start again at 1"),
        (GAME + "1. 车一进五", "1. 车一进五 is i1i6 in UCI.*in the way"),
        (GAME + "1. Hb3", "1. Hb3: "),
        (GAME + "1. 炮二平", "not a move"),
    ],
)
def test_a_fault_says_why(text, message):
    assert re.search(message, fault_of(text))


@pytest.mark.parametrize("result", ["黑胜", "(红先负)", "（黑勝）"])
def test_a_result_in_chinese(result):
    [record] = pgn.parse(f"{GAME}{CHINESE} {result}")
    assert (record.errors, record.result) == ([], "0-1")


@pytest.mark.parametrize("move", ["炮二平五", "C2=5", "H2-E2"])
def test_a_first_game_without_tags_is_no_title(move):
    records = pgn.parse(f"象棋谱\n1. {move}\n\n{GAME}{CHINESE}", notation="iccs")
    assert [len(record.moves) for record in records] == [1, 4]


def test_options_are_checked():
    with pytest.raises(ChessError, match="Unknown notation"):
        pgn.parse("", notation="kif")
    with pytest.raises(VariantError, match="for xiangqi, not atomic"):
        pgn.parse("", variant="atomic", notation="wxf")


def test_the_same_tags_mean_other_things_in_chess():
    text = '[Game "3"]\n[Format "Swiss"]\n[Result "*"]\n\n1. h2h4 h7h5 *'
    assert moves_of(text) == ["h2h4", "h7h5"]
    assert moves_of('[Variant "Standard"] 1. e4', notation="iccs") == ["e2e4"]


def test_soldiers_that_look_like_move_numbers():
    tags = '[Format "WXF"]\n[FEN "3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w"]\n'
    assert moves_of(tags + "1. 25.4 K4+1 2.P+.4 K4-1 3. 24.3") == [
        "e7f7",
        "d10d9",
        "e8f8",
        "d9d10",
        "f7g7",
    ]


@pytest.mark.parametrize("numbers", ["1... {} 2. {} {} 3. {}", "1. {} {} 2. {} {}"])
def test_black_may_start(numbers):
    tags = GAME + '[FEN "3k5/9/9/9/9/9/9/9/9/5K3 b"]\n'
    text = tags + numbers.format("将4进1", "帅四进一", "将4退1", "帅四退一")
    assert moves_of(text) == ["d10d9", "f1f2", "d9d10", "f2f1"]


def test_a_game_is_written_as_its_players_expect():
    text = f'[Red "甲"]\n{GAME}1. 炮二平五! {{中炮}} (1. 相三进五) 马8进7 红先胜'
    [record] = pgn.parse(text)
    assert record.to_game().white.name == "甲"
    written = str(pickle.loads(pickle.dumps(record)))
    assert written.startswith(GAME)
    assert '[Round "?"]\n[Red "甲"]\n[Black "?"]' in written
    assert "White" not in written
    assert written.endswith("1. 炮二平五 $1 {中炮} (1. 相三进五) 1... 马８进７ 1-0\n")


@pytest.mark.parametrize(
    ("variant", "notation"),
    [
        *(("xiangqi", each) for each in ("ICCS", "WXF", "Chinese", "UCI", "SAN")),
        ("minixiangqi", "WXF"),
        ("shogi", "USI"),
        ("minishogi", "USI"),
    ],
)
def test_the_format_tag_chooses_the_notation(variant, notation):
    board = random_board(1, 150, variant)
    record = Record.from_board(board)
    in_san = str(record).partition("\n\n")[2]
    record.tags["Format"] = notation
    assert (in_san in str(record)) == (notation == "SAN")
    assert moves_of(str(record)) == [move.uci() for move in board.move_stack]


def test_usi():
    text = "1. 7g7f 3c3d 2.8h2b+!? 3a2b 3.B*4e *"
    assert moves_of(text, notation="usi") == ["c3c4", "g7g6", "b2h8+", "g9h8", "B@f5"]
    assert "3. B*4e" in str(*pgn.parse(text, notation="usi"))


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16"])
def test_chinese_moves_show_their_encoding(encoding):
    text = f'{GAME}[Event "功蓋"]\n[Red "許銀川"]\n\n1. 炮二平五 {{會}} 馬８進７ *\n\n'
    records = list(pgn.read(io.BytesIO((text * 2).encode(encoding))))
    assert list(map(str, records)) == [str(*pgn.parse(text))] * 2


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
@pytest.mark.parametrize("name", ["胡榮華", "李來群", "王天一", "吳貴臨", "洪智"])
def test_chinese_names_alone_ask_for_the_encoding(encoding, name):
    saved = f'[Red "{name}"]\n[Format "ICCS"]\n{ICCS}'.encode(encoding)
    try:
        [record] = pgn.read(io.BytesIO(saved))
        message = record.errors[0].message
    except ChessError as error:
        message = str(error)
    assert "encoding" in message
    [record] = pgn.read(io.BytesIO(saved), encoding=encoding)
    assert (record.errors, record.tags["Red"]) == ([], name)


def test_western_names_are_not_taken_for_chinese():
    saved = f'[Red "Élève Määttä “l’été”"]\n[Format "ICCS"]\n{ICCS}'.encode("cp1252")
    [record] = pgn.read(io.BytesIO(saved))
    assert (record.errors, record.tags["Red"]) == ([], "Élève Määttä “l’été”")


def test_real_games(corpus):
    [chinese] = pgn.read(corpus / "regional/xiangqi-chinese-gbk.pgn")
    assert (chinese.errors, len(chinese.moves), chinese.tags["Site"]) == ([], 102, "华山")
    original = (corpus / "regional/xiangqi-chinese-gbk.pgn").read_text("gbk")
    assert str(chinese).partition("\n\n")[2].split() == original.rpartition("]")[2].split()
    records = list(pgn.read(corpus / "regional/xiangqi-iccs.pgn", notation="iccs"))
    assert (len(records), [record.errors for record in records if record.errors]) == (563, [])


def test_no_quick_reader_takes_xiangqi_for_chess(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(LIKE_CHESS)
    assert moves_of(LIKE_CHESS) == ["h3h5", "h8h6"]
    [part] = data.split(path, 2**20)
    assert data.read_part(part)["moves"].to_pylist() == [["h3h5", "h8h6"]]
    fen = pgn.parse(LIKE_CHESS)[0].end().fen()
    assert len(data.read_part(part, where=Selection(position=[fen]))) == 1


def test_tables_and_collections_take_a_notation(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f'[Red "Ann"]\n\n{ICCS} *\n\n[Red "Bob"]\n\n{ICCS} {{even}} *\n')
    data.export(path, tmp_path / "games.parquet", notation="iccs", where=Selection(white=["Bob"]))
    [row] = pq.read_table(tmp_path / "games.parquet").to_pylist()
    assert (row["white"], row["moves"], row["error"]) == ("Bob", OPENING, None)
    Collection.build(path, tmp_path / "db", notation="iccs", jobs=1)
    assert list(map(str, Collection(tmp_path / "db"))) == list(
        map(str, pgn.read(path, notation="iccs"))
    )


def test_a_position_is_read_in_a_notation():
    assert "Give notation=" in kingsafe("analyse", "1. h2e2", "--variant", "xiangqi").stderr
    done = kingsafe("analyse", "1. h2e2", "--notation", "iccs", "--why", "h9g7")
    assert "after 1. Che3." in done.stdout
    assert "Ng8 is legal." in done.stdout
    done = kingsafe("analyse", "startpos", "--notation", "usi", "--variant", "crazyhouse")
    assert "The notation usi is for shogi" in done.stderr


@pytest.mark.parametrize(
    ("variant", "typed", "last", "refusal"),
    [
        ("xiangqi", "C2=5\n马８进７\nK5=4\nh1g3\n", "2. Ng3", "its own advisor"),
        ("shogi", "7g7f\n3c3d\nP*5e\n8h2b+\n", "2. Bxh8=+B", "no pawn"),
    ],
)
def test_moves_are_typed_in_their_own_notations(variant, typed, last, refusal):
    done = kingsafe("play", "--variant", variant, stdin=typed)
    assert f"Last move: {last}" in done.stdout
    assert refusal in done.stderr


def test_a_match_reads_its_openings_in_a_notation(tmp_path):
    path = tmp_path / "starts.pgn"
    path.write_text("1. h2e2 h9g7 *")
    options = ["--games", "1", "--depth", "1", "--max-plies", "1", "--notation", "iccs", "-o", "-"]
    done = kingsafe("match", "bot", "bot", "--starts", str(path), *options)
    assert "1. Che3 Ng8" in done.stdout


def test_the_commands_take_a_notation():
    text = f'[Red "Ann"]\n\n{ICCS} *\n'
    done = kingsafe("pgn", "filter", "-", "--notation", "iccs", "--player", "ann", stdin=text)
    assert moves_of(done.stdout) == OPENING


def test_xiangqi_is_neither_written_nor_read_as_usi():
    [record] = pgn.parse(str(Record({"Variant": "xiangqi", "Format": "USI"}, OPENING)))
    assert [move.uci() for move in record.moves] == OPENING
    with pytest.raises(VariantError, match="usi is for shogi, not xiangqi"):
        list(pgn.parse("1. 2h5h *", variant="xiangqi", notation="usi"))
