import gzip
import os
import pickle
import random

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kingsafe import Board, ChessError, DamagedFileError, data, pgn
from kingsafe.openings import Openings
from tests.data.support import COLUMNS, games_text, plain_read, pzstd, without_places

pytestmark = pytest.mark.memory
# Text at which a careless split would start a game, or miss one.
TRAPS = [
    '[Event "a"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n',
    '[Event "b"]\r\n[Result "*"]\r\n\r\n1. d4 {[%clk 0:00:09]} * \r\n',
    '[Event "tags only"]\n',
    '[Site "no event"]\n\n',
    "1. c4 c5 0-1\n",
    "{ never closed\n",
    "closed }\n",
    "; a remark 1-0\n",
    "% an escape 1-0\n",
    "[Result 1-0\n",
    '[White "\\"quoted\\""] [white "twice"]\n',
    '[FEN "4k3/8/8/8/8/8/8/R3K3 w"]\n\n1. Ra8+ *\n',
    '[Event "c"]\n[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 (3. Ke3\n',
    "Round two\n",
    "\ufeff",
    "\n",
]


def read_parts(path, size, **options):
    return pa.concat_tables(data.read_part(part, **options) for part in data.split(path, size))


def check_parts(path, size, expected, folder):
    assert without_places(read_parts(path, size, columns=COLUMNS).to_pylist()) == without_places(
        expected
    )
    faults = []
    data.export(
        path, folder / "all.parquet", columns=COLUMNS, part_size=size, on_error=faults.append
    )
    assert pq.read_table(folder / "all.parquet").to_pylist() == expected
    assert faults == [fault for record in pgn.read(path) for fault in record.errors]


@pytest.mark.slow
def test_the_parts_of_real_files_together_equal_a_plain_read(corpus, tmp_path):
    rng, cuts = random.Random(1), 0
    for path in sorted((corpus / "pgn").rglob("*.pgn")):
        expected, text = plain_read(path), path.read_bytes()
        size = len(text) // rng.randrange(2, 9) + 1
        cuts += (
            sum(len(data.read_part(part, columns=[])) > 0 for part in data.split(path, size)) - 1
        )
        check_parts(path, size, expected, tmp_path)
        (tmp_path / "packed.zst").write_bytes(pzstd(text, max(size, 2000)))
        check_parts(tmp_path / "packed.zst", 1, expected, tmp_path)
    assert cuts > 40


@pytest.mark.parametrize("seed", range(25))
def test_the_parts_of_treacherous_files_together_equal_a_plain_read(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "games.pgn"
    path.write_bytes("".join(rng.choices(TRAPS, [6, 3, *[1] * 14], k=40)).encode())
    check_parts(path, rng.randrange(20, 200), plain_read(path), tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_title_and_an_encoding_do_not_hang_on_the_part_size(encoding, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(("Club games\nA beat B 1-0\n\n" + games_text(4).decode()).encode(encoding))
    assert read_parts(path, 7)["event"].to_pylist() == [f"Réti {n}" for n in range(4)]


def test_joined_files_keep_each_its_own_encoding(tmp_path):
    path, text = tmp_path / "games.pgn", games_text(1100)
    path.write_bytes(text + games_text(2).decode().encode("cp1252") + text)
    assert {record.tags["Event"][:4] for record in pgn.read(path)} == {"Réti"}
    check_parts(path, 50_000, plain_read(path), tmp_path)


def test_a_dump_that_ends_after_announcing_a_frame_is_damaged(tmp_path):
    whole = pzstd(games_text(9), 10**6)
    (tmp_path / "dump").write_bytes(whole + whole[:12])
    with pytest.raises(DamagedFileError, match="announced"):
        read_parts(tmp_path / "dump", 1)


def test_only_a_star_makes_a_pattern(tmp_path):
    (tmp_path / "d[1]").mkdir()
    (tmp_path / "d[1]" / "g1.pgn").write_bytes(games_text(2))
    assert len(read_parts(tmp_path / "d[1]" / "*.pgn", 1000)) == 2
    with pytest.raises(FileNotFoundError):
        data.split(tmp_path / "d[1]" / "g[1].pgn", 1000)


def test_plain_and_pzstd_files_are_split_and_others_are_not(tmp_path):
    text = games_text(100)
    for name, content in [
        ("a.pgn", text),
        ("b.zst", pzstd(text, 1000)),
        ("c.gz", gzip.compress(text, 0)),
    ]:
        (tmp_path / name).write_bytes(content)
    parts = pickle.loads(pickle.dumps(data.split(tmp_path / "*", 2000)))
    counts = [sum(part.path.endswith(end) for part in parts) for end in ("pgn", "zst", "gz")]
    assert counts[0] > counts[1] > counts[2] == 1
    table = pa.concat_tables(map(data.read_part, parts))
    assert table["white"].to_pylist() == [f"W{n}" for n in range(100)] * 3
    numbers = table["game"].to_pylist()
    assert numbers == sorted(set(numbers))


def test_paths_go_through_fsspec():
    with fsspec.open("memory://kingsafe/games.zst", "wb") as file:
        file.write(pzstd(games_text(30), 500))
    assert len(read_parts("memory://kingsafe/*.zst", 600)) == 30


@pytest.mark.parametrize("pack", [lambda text: pzstd(text, 3000), gzip.compress])
def test_a_dump_that_is_cut_short_gives_its_games_and_then_the_place(pack, tmp_path):
    path, packed = tmp_path / "dump", pack(games_text(2000))
    path.write_bytes(packed[: len(packed) // 2])
    names = []
    with pytest.raises(DamagedFileError, match=f"byte {len(packed) // 2:,}"):
        names.extend(record.tags["White"] for record in pgn.read(path))
    assert 850 < len(names) < 1100
    assert names == [f"W{n}" for n in range(len(names))]
    tables, errors = [], []
    for part in data.split(path, 5000):
        try:
            tables.append(data.read_part(part))
        except DamagedFileError as error:
            errors.append(error)
            tables.append(pickle.loads(pickle.dumps(error)).table)
    assert str(path) in str(errors[0])
    assert pa.concat_tables(tables)["white"].to_pylist() == names


def test_a_file_that_has_changed_is_refused(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(games_text(9))
    parts = data.split(path, 200)
    path.write_bytes(games_text(9).replace(b"e5", b"e6"))
    os.utime(path, (0, path.stat().st_mtime + 1))
    with pytest.raises(ChessError, match="changed"):
        data.read_part(parts[1])


def table_of(text, tmp_path, **options):
    (tmp_path / "games.pgn").write_bytes(text)
    return read_parts(tmp_path / "games.pgn", 10**9, **options).to_pydict()


def test_a_position_has_its_key_and_its_own_evaluation(tmp_path):
    text = b'[White "A"] {[%eval 0.2]} 1. e4 {[%eval 0.3]} e5 {[%eval #4]} 2. d4 *'
    text += b'\n[White "B"] 1. d4 *'
    names = ["white", "ply", "eval_after", "eval_before", "mate_after", "mate_before", "key"]
    table = table_of(text, tmp_path, rows="positions", columns=names)
    assert list(table) == names
    assert (table["white"], table["ply"]) == (["A", "A", "A", "B"], [0, 1, 2, 0])
    assert (table["eval_after"], table["eval_before"]) == (
        [0.3, None, None, None],
        [0.2, 0.3, None, None],
    )
    assert (table["mate_after"], table["mate_before"]) == (
        [None, 4, None, None],
        [None, None, 4, None],
    )
    assert table["key"][0] == table["key"][3] == Board().key() != table["key"][1]


@pytest.mark.parametrize(
    ("where", "games"),
    [
        ({"White": {"W3", "W5"}}, [3, 5]),
        ({"WhiteElo": lambda elo: int(elo) > 1007}, [8, 9]),
        (lambda tags: tags["Event"].endswith("4"), [4]),
        (data.Selection(min_elo=1006, max_elo=2000, tag="event~reti"), [6, 7, 8, 9]),
        (data.Selection(position="1. e4 e5 2. Nf3", white=["w0", "w1"]), [1]),
        (data.Selection(result="0-1"), []),
    ],
)
def test_chosen_games_keep_their_numbers(where, games, tmp_path):
    assert table_of(games_text(10), tmp_path, where=where, columns=["game"]) == {"game": games}


def test_openings_are_named_and_chosen_by(tmp_path):
    (tmp_path / "names.tsv").write_text("eco\tname\tpgn\nC40\tKing's Knight\t1. e4 e5 2. Nf3\n")
    options = {"openings": Openings(tmp_path / "names.tsv"), "where": data.Selection(eco="C4")}
    table = table_of(games_text(2), tmp_path, **options)
    assert (table["game"], table["opening"]) == ([1], ["King's Knight"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": ["moves", "elo"]}, "'elo' is no column"),
        ({"columns": ["moves"], "rows": "positions"}, "'moves' is no column"),
        ({"columns": ["game", "game"]}, "twice"),
        ({"rows": "moves"}, "rows"),
        ({"where": data.Selection(eco="Z9")}, "ECO"),
        ({"encoding": "klingon"}, "encoding"),
    ],
)
def test_bad_options_are_refused(options, words, tmp_path):
    with pytest.raises(ChessError, match=words):
        table_of(games_text(1), tmp_path, **options)


def test_ratings_are_read_alike_in_tables_and_arrays(tmp_path):
    written = {"1820?": 1820, " 950 ": 950, "2000": 2000, "0": None, "?": None, "12345": None}
    written |= {"000001500 ?": 1500, "1 500": None}
    text = "".join(f'[WhiteElo "{each}"]\n\n1. e4 *\n\n' for each in written)
    table = table_of(text.encode(), tmp_path)
    assert (table["white_elo"], {*table["black_elo"]}) == ([*written.values()], {None})
    ratings = data.batch(pgn.parse(text), ratings=True).ratings[:, 0].tolist()
    assert [each if each > 0 else None for each in ratings] == [*written.values()]


def test_a_game_with_no_date_of_its_own_has_that_in_utc(tmp_path):
    utc, unknown = '[UTCDate "2013.01.05"]', '[Date "????.??.??"]'
    tags = [utc, unknown + utc, '[Date "2013.01.04"]' + utc, unknown, '[White "A"]']
    table = table_of("".join(f"{each}\n\n1. e4 *\n\n" for each in tags).encode(), tmp_path)
    assert table["date"] == ["2013.01.05", "2013.01.05", "2013.01.04", "????.??.??", None]
