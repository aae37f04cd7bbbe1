"""A collection is stored data: it is never lost, half changed or misread."""

import errno
import gzip
import io
import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from fuzz.targets import collection as forging
from kingsafe import Board, ChessError, CollectionError, DamagedFileError, pgn
from kingsafe.collection import Collection, collection, folder
from kingsafe.collection.manifest import Reading
from tests.collection.support import SICILIANS, built, game
from tests.support import board_after, posix_only

pytestmark = pytest.mark.memory
STORED = Path(__file__).with_name("format_1")


def contents(path):
    return {each.name: each.read_bytes() for each in path.iterdir() if each.name != ".lock"}


def answers(path):
    games = Collection(path)
    boards = [Board(), board_after("e4 c5")]
    found = (
        games.find(position="1. e4"),
        games.find(player="Ann", pawns="8/pppppppp/8/8/8/8/PPPPPPPP/8"),
    )
    return found, list(map(games.moves, boards)), games.duplicates(), list(map(str, games))


def test_a_collection_in_the_first_format_opens_whole_and_can_be_added_to(tmp_path):
    """Never build `format_1` again: it stands for what users have stored."""
    games = Collection(shutil.copytree(STORED, tmp_path / "games"))
    records = list(pgn.read(STORED.with_suffix(".pgn")))
    assert list(map(str, games)) == list(map(str, records))
    assert games.add(STORED.with_suffix(".pgn")) == len(records) == 12
    for number, record in enumerate(records[:-1]):  # the last has no start
        board = record.start()
        for move in record.moves:
            counts = {each.move: each.games for each in games.moves(board)}
            assert counts[move] % 2 == 0
            board.push(move)
        found = {hit.game for hit in games.find(position=board.fen())}
        assert {number, number + len(records)} <= found


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    games = built(tmp_path, *SICILIANS)
    (tmp_path / "collection.json").write_text(json.dumps({"format": 2}))
    before = contents(tmp_path)
    for attempt in (
        lambda: Collection(tmp_path),
        lambda: built(tmp_path),
        lambda: games.add(io.StringIO()),
    ):
        with pytest.raises(CollectionError, match=r"format 2.*newer Kingsafe"):
            attempt()
    assert contents(tmp_path) == before


def test_only_a_collection_is_opened_or_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for attempt, cause in [
        (lambda: built(tmp_path, *SICILIANS), r"other things, such as 'notes\.txt'"),
        (lambda: built(tmp_path / "notes.txt", *SICILIANS), "is a file"),
        (lambda: Collection(tmp_path), r"no collection\.json"),
        (lambda: Collection(tmp_path / "absent"), "no such folder"),
    ]:
        with pytest.raises(CollectionError, match=cause):
            attempt()
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_games_that_have_lost_their_manifest_are_not_deleted(tmp_path):
    built(tmp_path, *SICILIANS)
    (tmp_path / "collection.json").unlink()
    before = contents(tmp_path)
    with pytest.raises(CollectionError, match=r"without their collection\.json"):
        built(tmp_path, game("1. d4"))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("wrong", [{"games": 60_000}, {"bucket_bits": 40}])
def test_a_listing_that_cannot_fit_its_index_is_refused(tmp_path, wrong):
    built(tmp_path, *SICILIANS)
    (listing,) = folder.read_manifest(tmp_path)
    folder.write_manifest(tmp_path, [replace(listing, **wrong)])
    with pytest.raises(CollectionError, match=r"\.index is damaged"):
        Collection(tmp_path)


@pytest.mark.parametrize(
    "wrong",
    [
        {"bucket_bits": -1},
        {"games": 4.0},
        {"name": "../elsewhere"},
        {"reading": Reading("klingon", {}, [])},
        {"reading": Reading(None, {"FEN": 1}, [])},
    ],
)
def test_a_listing_that_makes_no_sense_is_refused(tmp_path, wrong):
    built(tmp_path, *SICILIANS)
    (listing,) = folder.read_manifest(tmp_path)
    folder.write_manifest(tmp_path, [replace(listing, **wrong)])
    with pytest.raises(CollectionError, match=r"collection\.json is damaged"):
        Collection(tmp_path)


@posix_only
def test_wrong_bytes_behind_right_checksums_give_no_raw_error():
    rng, named = random.Random(1), set()
    for _ in range(150):
        try:
            forging.run(b"\1" + rng.randbytes(4))
        except ChessError as error:
            named.add(Path(str(error).split()[0]).suffix)
    assert named >= {".json", ".index", ".parquet"}


def test_the_advice_for_a_damaged_manifest_can_be_followed(tmp_path):
    (tmp_path / "collection.json").write_text("{")
    with pytest.raises(CollectionError, match="in a new folder"):
        built(tmp_path, *SICILIANS)
    assert contents(tmp_path) == {"collection.json": b"{"}


@pytest.mark.parametrize("pattern", ["*.json", "*.index", "*.parquet"])
@posix_only
def test_a_damaged_file_is_named(tmp_path, pattern):
    built(tmp_path, *SICILIANS * 30)
    (path,), rng = tmp_path.glob(pattern), random.Random(1)
    whole, sound = path.read_bytes(), answers(tmp_path)
    damaged = [b"", whole[: len(whole) // 2], whole[:-2], whole + b"x"]
    for at in [0, len(whole) - 2, *rng.sample(range(len(whole)), 25)]:
        damaged.append(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    for content in damaged:
        path.unlink()  # earlier Collections may still map it
        path.write_bytes(content)
        with pytest.raises(CollectionError, match=path.name):
            answers(tmp_path)
    path.unlink()
    with pytest.raises(CollectionError, match=path.name):
        answers(tmp_path)
    path.write_bytes(whole)
    assert answers(tmp_path) == sound


@pytest.mark.parametrize("afresh", [True, False])
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize("step", ["write_to_disk", "write_manifest"])
def test_a_failed_change_leaves_the_old_collection(tmp_path, monkeypatch, afresh, error, step):
    def fail(*_):
        raise error

    games, before = built(tmp_path, *SICILIANS), contents(tmp_path)
    monkeypatch.setattr(folder, step, fail)
    with pytest.raises(type(error)):
        built(tmp_path, game("1. d4")) if afresh else games.add(io.StringIO(game("1. d4")))
    assert (contents(tmp_path), len(games)) == (before, 4)


def test_a_damaged_or_missing_source_adds_nothing_and_makes_no_folder(tmp_path):
    cut = tmp_path / "cut.pgn.gz"
    cut.write_bytes(gzip.compress("".join(SICILIANS * 50).encode())[:-30])
    games = built(tmp_path / "old", *SICILIANS)
    with pytest.raises(DamagedFileError, match=r"cut\.pgn\.gz"):
        games.add(cut)
    with pytest.raises(FileNotFoundError):
        Collection.build(tmp_path / "absent.pgn", tmp_path / "new")
    assert (len(Collection(tmp_path / "old")), (tmp_path / "new").exists()) == (4, False)


@pytest.mark.slow
def test_a_killed_writer_leaves_the_old_collection_and_the_next_tidies_up(tmp_path):
    games, before = built(tmp_path, *SICILIANS), contents(tmp_path)
    program = (
        "import io, os, sys; from kingsafe.collection import Collection, folder\n"
        "folder.write_manifest = lambda *_: os._exit(9)\n"
        "Collection.build(io.StringIO('1. d4 *'), sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path], check=False).returncode == 9
    assert len(contents(tmp_path)) > len(before)
    assert len(Collection(tmp_path)) == 4
    assert games.add(io.StringIO()) == 0
    assert contents(tmp_path) == before


def test_a_change_is_unseen_and_alone_until_it_is_complete(tmp_path):
    first, second, seen = built(tmp_path, *SICILIANS), Collection(tmp_path), []

    def meanwhile(*_):
        seen.append((len(Collection(tmp_path)), len(list(tmp_path.glob("[!.]*.parquet")))))
        with pytest.raises(CollectionError, match="Another writer"):
            second.add(io.StringIO(game("1. c4")))

    before = contents(tmp_path)
    first.add(io.StringIO(game("1. d4")), on_progress=meanwhile)
    assert (seen, len(first), len(second)) == ([(4, 1)], 5, 4)
    second.add(io.StringIO(game("1. c4")))
    assert [record.moves[0].uci() for record in second][3:] == ["e2e4", "d2d4", "c2c4"]
    del before["collection.json"]
    assert before.items() <= contents(tmp_path).items()


@posix_only
def test_readers_outlast_a_new_build(tmp_path, monkeypatch):
    old, read = built(tmp_path, *SICILIANS), collection.read_manifest

    def read_just_before_a_build(path):
        listings = read(path)
        monkeypatch.undo()
        built(tmp_path, game("1. d4"))
        return listings

    monkeypatch.setattr(collection, "read_manifest", read_just_before_a_build)
    assert len(Collection(tmp_path)) == 1
    assert (len(old.find(position="1. e4")), old[3].tags["White"]) == (3, "Bob")
