import gc
import gzip
import io
import weakref
from functools import partial

import pytest

from kingsafe import ChessError, pgn
from kingsafe.pgn import files
from kingsafe.rules.text import decode

GAME = '[White "{}"]\n[Site "Zürich"]\n\n1. d4 {{Très bien}} d5 1-0\n\n'
GAMES = "".join(GAME.format(number) for number in range(40))


def summary(records):
    return [
        (record.tags, record.moves, record.errors, record.line, str(record)) for record in records
    ]


@pytest.mark.memory
@pytest.mark.parametrize("block", [64, 65, 71, 100_000])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_wherever_the_blocks_fall(tmp_path, monkeypatch, encoding, newline, block):
    monkeypatch.setattr(files, "_BLOCK", block)
    (tmp_path / "games.pgn").write_text(GAMES, encoding=encoding, newline=newline)
    assert summary(pgn.read(tmp_path / "games.pgn")) == summary(pgn.parse(GAMES))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = '[White "x"]\n1. e4 *\n' * 30_000 + GAME.format("José")
    *_, last = pgn.read(io.BytesIO(text.encode(encoding)))
    assert last.tags["White"] == "José"


@pytest.mark.parametrize("block", [61, 62, 63, 64, 100_000])
@pytest.mark.parametrize(
    "text",
    [
        "1. ♘f3 ♞c6 ½-½",
        '[White "李 ♞ é ±±±"]',
        '[Event "≤2000 Rapid Arena"]\n[White "Réti"]',
        f'[White "{"Владимир李😀" * 30}"]',
    ],
)
def test_valid_utf8_is_always_utf8(text, block, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", block)
    assert summary(pgn.read(io.BytesIO(text.encode()))) == summary(pgn.parse(text))


@pytest.mark.parametrize("encodings", [("cp1252", "utf-8-sig"), ("utf-8-sig", "cp1252")])
def test_joined_files_of_which_one_has_a_byte_order_mark(encodings):
    joined = b"".join('[Event "Réti"]\n\n1. e4 *\n'.encode(each) for each in encodings)
    records = pgn.read(io.BytesIO(joined))
    assert [(each.tags["Event"], each.errors) for each in records] == [("Réti", [])] * 2


def test_windows_1252_with_bytes_that_could_pass_for_utf8():
    text = "1. e4 {„Fuß“ «\xa0café\xa0»} *"
    assert summary(pgn.read(io.BytesIO(text.encode("cp1252")))) == summary(pgn.parse(text))


@pytest.mark.parametrize("take", [pgn.read_game, lambda file: next(pgn.read(file), None)])
@pytest.mark.parametrize(
    "opener", [open, partial(open, mode="rb"), gzip.open], ids=["t", "b", "gz"]
)
def test_an_open_file_gives_its_games_one_call_at_a_time(tmp_path, monkeypatch, take, opener):
    monkeypatch.setattr(files, "_BLOCK", 500)
    path = tmp_path / ("games.pgn.gz" if opener is gzip.open else "games.pgn")
    pgn.write(pgn.parse(GAMES.replace("ü", "u").replace("è", "e")), path)
    with opener(path) as file:
        for _ in range(2):
            assert summary(iter(partial(take, file), None)) == summary(pgn.read(path))
            file.seek(0)
        assert take(file).tags["White"] == "0"
        assert next(pgn.read_tags(file))["White"] == "1"
        assert pgn.read_game(file, where={"White": {"1", "30"}}).tags["White"] == "30"
        file.seek(0)
        assert take(file).tags["White"] == "0"


def test_an_offset_that_marks_no_game_is_refused(monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", 100)
    file = io.StringIO(GAMES)
    offsets = [file.tell() for _ in iter(partial(pgn.read_game, file), None)]
    file.seek(offsets[5])
    with pytest.raises(ChessError, match="tell"):
        pgn.read_game(file)


def test_an_offset_of_the_callers_own_may_fall_where_a_block_ends(monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", 64)
    file = io.StringIO("".join(f'[Event "{n}"]\n\n1. e4 *'.ljust(31) + "\n" for n in range(20)))
    for n in (0, 9, 2, 15, 4):
        file.seek(32 * n)
        assert pgn.read_game(file).tags["Event"] == str(n)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_no_text_and_no_warning(content, caplog):
    assert (decode(content), list(pgn.read(io.BytesIO(content))), caplog.text) == ("", [], "")


def test_a_half_read_file_is_not_kept_alive():
    file = io.BytesIO(GAMES.encode())
    pgn.read_game(file)
    reference = weakref.ref(file)
    del file
    gc.collect()
    assert reference() is None


def test_a_zstd_stream_that_starts_with_a_skippable_frame(tmp_path):
    pgn.write(pgn.parse(GAMES), tmp_path / "games.zst")
    frames = b"\x50\x2a\x4d\x18\x04\0\0\0size" + (tmp_path / "games.zst").read_bytes()
    assert len(list(pgn.read(io.BytesIO(frames * 2)))) == 80


def test_a_stated_encoding():
    raw = '[White "Таль"]'.encode("cp1251")
    assert next(pgn.read(io.BytesIO(raw), encoding="cp1251")).tags["White"] == "Таль"
    for encoding in ("utf-8", "nonesuch"):
        with pytest.raises(ChessError, match=encoding):
            list(pgn.read(io.BytesIO(raw), encoding=encoding))


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2", ".zst"])
def test_compressed_files(tmp_path, suffix):
    path = tmp_path / f"games.pgn{suffix}"
    pgn.write(pgn.parse(GAMES), path)
    assert path.read_bytes().startswith(b"[Event") == (suffix == "")
    with path.open("rb") as file:
        for source in (path, str(path), file):
            assert [*map(str, pgn.read(source))] == [*map(str, pgn.parse(GAMES))]
        assert not file.closed


def test_open_text_files():
    file = io.StringIO()
    pgn.write(pgn.parse(GAMES), file)
    file.seek(0)
    assert len(list(pgn.read(file))) == 40


def test_a_truncated_archive_is_an_error():
    with pytest.raises(ChessError, match="cut short"):
        list(pgn.read(io.BytesIO(gzip.compress(GAMES.encode())[:-20])))


def test_mistakes_show_at_the_call():
    with pytest.raises(FileNotFoundError):
        pgn.read("missing.pgn")
    with pytest.raises(ChessError, match="parse"):
        pgn.read(GAMES)
    with pytest.raises(TypeError, match="open file"):
        pgn.read_game("games.pgn")
    with pytest.raises(ChessError, match="open as ascii"):
        next(pgn.read(io.TextIOWrapper(io.BytesIO(), "ascii"), encoding="cp1251"))
    with pytest.raises(TypeError):
        pgn.read(io.StringIO(), where={"WhiteElo": 2000})


@pytest.mark.parametrize(
    ("where", "whites"),
    [
        ({"White": "7"}, ["7"]),
        ({"White": {"7", "9"}, "Site": "Zürich"}, ["7", "9"]),
        ({"White": lambda name: int(name) > 37}, ["38", "39"]),
        ({"Black": "7"}, []),
        (lambda tags: tags["White"] == "3", ["3"]),
    ],
)
def test_filters(where, whites):
    assert [record.tags["White"] for record in pgn.read(io.StringIO(GAMES), where=where)] == whites


def test_tags_alone():
    assert list(pgn.read_tags(io.StringIO(GAMES)))[5] == {"White": "5", "Site": "Zürich"}


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("precious")
    with pytest.raises(TypeError):
        pgn.write([*pgn.parse(GAMES), "not a record"], path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


def test_skipping_finds_a_game_whose_quotes_are_curly():
    text = '[White "a"]\n1. e4 *\n\n[White “b”]\n1. d4 *\n\n[White "c"]\n1. c4 *'
    assert [tags["White"] for tags in pgn.read_tags(io.StringIO(text))] == ["a", "b", "c"]
