import gzip
import io
import os
import signal
import subprocess
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kingsafe import ChessError, DamagedFileError, data
from kingsafe.data import parquet, processes
from tests.data.support import COLUMNS, games_text, plain_read, pzstd
from tests.support import free_port, kingsafe, posix_only, refusal

NAMES = [f"W{n}" for n in range(300)]


@pytest.fixture
def source(tmp_path):
    (tmp_path / "games.pgn").write_bytes(games_text(300))
    return tmp_path / "games.pgn"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "out.parquet"


@pytest.fixture
def conversions(monkeypatch):
    made, convert = [], parquet.convert
    monkeypatch.setattr(parquet, "convert", lambda *given: made.append(1) or convert(*given))
    return made


def stop_halfway(done, total):
    if done > total / 2:
        raise KeyboardInterrupt


def test_several_files_of_any_kind_make_one_table(source, target, tmp_path):
    text = source.read_bytes()
    (tmp_path / "b.gz").write_bytes(gzip.compress(text))
    (tmp_path / "c.zst").write_bytes(pzstd(text, 5000))
    faults = []
    sources = [source, tmp_path / "b.gz", io.BytesIO(text), str(tmp_path / "*.zst")]
    summary = data.export(sources, target, part_size=9000, on_error=faults.append)
    table = pq.read_table(target).to_pydict()
    assert summary == data.ExportSummary(1200, 1200, 4 * 43)
    assert (table["game"], table["white"]) == ([*range(1200)], NAMES * 4)
    assert table["error"] == [row["error"] for row in plain_read(source)] * 4
    assert table["file"][300] == str(tmp_path / "b.gz")
    assert str(faults[-1]) == f"{tmp_path / 'c.zst'}:{table['error'][294]}"


@pytest.mark.parametrize("pack", [bytes, lambda text: gzip.compress(text, 0)])
def test_a_stopped_export_goes_on_from_its_finished_parts(pack, source, target, conversions):
    expected, faults = plain_read(source), []
    source.write_bytes(pack(source.read_bytes()))
    options = {"part_size": 4000, "columns": COLUMNS, "where": {"Result": {"1-0", "*"}}}

    def stop(fault):
        if fault.line > 1200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        data.export(source, target, on_error=stop, **options)
    first = len(conversions)
    assert not target.exists()
    assert (
        data.export(source, target, on_error=faults.append, **options).errors == len(faults) == 43
    )
    assert pq.read_table(target).to_pylist() == expected
    assert sorted(os.listdir(target.parent)) == ["games.pgn", "out.parquet"]
    resumed = len(conversions)
    data.export(source, target, **options)
    assert 2 < first < resumed == len(conversions) - resumed


@pytest.mark.parametrize("change", ["file", "options", "function"])
def test_parts_of_another_export_are_never_taken(change, source, target):
    wanted = set(NAMES)
    where = (lambda tags: tags["White"] in wanted) if change == "function" else None
    with pytest.raises(KeyboardInterrupt):
        data.export(source, target, part_size=4000, where=where, on_progress=stop_halfway)
    if change == "file":
        source.write_bytes(source.read_bytes().replace(b'"W0"', b'"X0"'))
    wanted.remove("W0")
    where = {"White": wanted} if change == "options" else where
    data.export(source, target, part_size=4000, where=where)
    assert "W0" not in pq.read_table(target)["white"].to_pylist()


def test_a_folder_gets_a_file_for_each_part(source, tmp_path, conversions):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / ".hidden").touch()
    options = {"part_size": 9000, "rows": "positions"}
    with pytest.raises(KeyboardInterrupt):
        data.export(source, tmp_path / "out", on_progress=stop_halfway, **options)
    data.export(source, f"{tmp_path}/out/", **options)
    assert len(os.listdir(tmp_path / "out")) - 1 == len(conversions) == 5
    frame = pd.read_parquet(tmp_path / "out")
    assert (len(frame), frame["game"].nunique()) == (857, 300)
    with pytest.raises(ChessError, match="not empty"):
        data.export(source, tmp_path / "out")


@pytest.mark.parametrize("exists", [False, True])
def test_a_folder_is_no_table_until_it_is_whole(exists, source, tmp_path, monkeypatch):
    folder, rename, looks = tmp_path / "out", Path.replace, []
    if exists:
        folder.mkdir()

    def look_and_rename(path, to):
        """What a reader would find if the export were killed now."""
        looks.append(to)
        assert exists or not folder.exists()
        if list(folder.rglob("*.parquet")):
            with pytest.raises(pa.ArrowInvalid):
                pq.read_table(folder)
        if to.name == "part-000002.parquet" and looks.count(to) == 1 and exists:
            raise KeyboardInterrupt
        return rename(path, to)

    monkeypatch.setattr(Path, "replace", look_and_rename)
    with pytest.raises(KeyboardInterrupt) if exists else nullcontext():
        data.export(source, f"{folder}/", part_size=9000)
    if exists:
        data.export(source, f"{folder}/", part_size=9000)
    assert len(looks) > 10
    assert pq.read_table(folder)["white"].to_pylist() == NAMES
    assert sorted(os.listdir(tmp_path)) == ["games.pgn", "out"]


def test_a_finished_folder_is_never_cleared(source, tmp_path):
    data.export(source, f"{tmp_path}/out/")
    (tmp_path / "out" / ".parts").mkdir()  # as if it was killed before it had tidied up
    with pytest.raises(ChessError, match="not empty"):
        data.export(source, tmp_path / "out")
    assert os.listdir(tmp_path / "out") == ["part-000000.parquet"]


def test_a_target_takes_one_export_at_a_time_and_a_suitable_name(source, target):
    def intrude(done, total):
        with pytest.raises(ChessError, match="Another export"):
            data.export(source, target)

    assert data.export(source, target, part_size=9000, on_progress=intrude).games == 300
    with pytest.raises(ChessError, match="another kind"):
        data.export(source, target.with_name("other.pgn"))


@posix_only
@pytest.mark.slow
def test_workers_need_no_guard_in_a_script_and_do_not_hear_ctrl_c(source, target, tmp_path):
    (tmp_path / "script.py").write_text(f"""
import os, signal, time
from kingsafe import data
group = os.getpgrp()
def interrupt(tags):
    os.write(1, b"noise ")
    if tags["White"] == "W0":
        os.killpg(group, signal.SIGINT)
    time.sleep(600)
try:
    data.export({str(source)!r}, {str(target)!r}, jobs=2, part_size=9000, where=interrupt)
except KeyboardInterrupt:
    print("stopped")
""")
    command = [sys.executable, tmp_path / "script.py"]
    done = subprocess.run(
        command, capture_output=True, text=True, start_new_session=True, timeout=120, check=True
    )
    assert (done.stdout, {*done.stderr.split()}) == ("stopped\n", {"noise"})
    assert sorted(os.listdir(tmp_path)) == ["games.pgn", "script.py"]


def test_damage_leaves_the_target_alone_and_the_games_before_it_beside(source, target):
    packed = pzstd(source.read_bytes(), 3000)
    middle = packed.index(b"\x28\xb5\x2f\xfd", len(packed) // 2)
    source.write_bytes(packed[:middle] + b"junk" + packed[middle + 4 :])
    target.write_bytes(b"PAR1 of an older table")
    with pytest.raises(DamagedFileError, match=r"games.pgn: .* byte .*out\.partial\.parquet"):
        data.export(source, target, part_size=1000)
    assert target.read_bytes() == b"PAR1 of an older table"
    names = pq.read_table(target.with_name("out.partial.parquet"))["white"].to_pylist()
    assert 120 < len(names) < 180
    assert names == NAMES[: len(names)]


@pytest.mark.slow
def test_jobs_are_threads_until_the_games_need_python(source, target, monkeypatch):
    started, start = [], processes._started
    monkeypatch.setattr(processes, "_started", lambda: started.append(start()) or started[-1])
    for text, needs_processes in [
        (games_text(60).replace(b"Ke3", b"Nc3"), False),
        (games_text(60), True),
    ]:
        source.write_bytes(text)
        data.export(source, target, columns=COLUMNS, jobs=2, part_size=500)
        assert pq.read_table(target).to_pylist() == plain_read(source)
        assert bool(started) == needs_processes


def test_a_killed_process_loses_and_doubles_no_row(source, target, monkeypatch):
    started, start = [], processes._started
    monkeypatch.setattr(processes, "_started", lambda: started.append(start()) or started[-1])

    def kill(done, total):
        if done == 4000:
            started[0].kill()

    with pytest.raises(ChessError, match="died"):
        data.export(source, target, jobs=2, part_size=200, on_progress=kill)
    assert len(list(target.parent.glob(".*.parts/*.json"))) > 10
    data.export(source, target, jobs=2, part_size=200)
    assert pq.read_table(target)["white"].to_pylist() == NAMES


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.slow
def test_a_cluster_answers_queries_and_outlives_a_worker(client, source, target, tmp_path):
    games = data.to_dask(source, part_size=5000, where=lambda tags: tags["White"] != "W0")
    assert (games.npartitions, len(games), games["white_elo"].max().compute()) == (9, 299, 1299)
    assert "columns=['white']" in games["white"].optimize(fuse=False).expr.tree_repr()
    games.to_parquet(tmp_path / "by_dask")
    written = pd.read_parquet(tmp_path / "by_dask", dtype_backend="pyarrow")
    assert written["moves"].iloc[0] == ["e2e4", "e7e5", "g1f3"]

    done = kingsafe("pgn", "export", source, target, "--scheduler", client.scheduler.address)
    assert done.stderr.endswith("300 games, 300 rows, 43 errors.\n")

    def kill(done, total):
        if done == 4000:
            os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)

    data.export(source, target, scheduler=client, part_size=500, columns=COLUMNS, on_progress=kill)
    assert pq.read_table(target).to_pylist() == plain_read(source)


@pytest.mark.slow
def test_the_command_filters_and_chooses_columns(source, target):
    options = "--jobs", 2, "--min-elo", 1298, "--columns", "game, white", "--columns", "plies"
    done = kingsafe("pgn", "export", source, "-", target, *options, stdin=source.read_bytes())
    assert done.stderr == "4 games, 4 rows, 0 errors.\n"
    assert pq.read_table(target).to_pydict() == {
        "game": [298, 299, 598, 599],
        "white": NAMES[-2:] * 2,
        "plies": [3] * 4,
    }
    (source.parent / "last.zst").write_bytes(pzstd(games_text(1), 100))
    assert "another kind" in refusal(kingsafe("pgn", "export", source, source.parent / "last.zst"))
    cluster = "--scheduler", f"tcp://127.0.0.1:{free_port()}"
    assert "not both" in refusal(kingsafe("pgn", "export", source, target, *cluster, "--jobs", 2))


def test_a_file_that_is_no_table_is_replaced_only_on_request(source, tmp_path):
    archive = tmp_path / "archive"
    with zipfile.ZipFile(archive, "w") as packed:
        packed.write(source, "games.pgn")
    for games in (source, f"zip://*.pgn::{archive.as_uri()}"):
        with pytest.raises(ChessError, match=r"not Parquet.*overwrite"):
            data.export(games, archive)
    assert zipfile.is_zipfile(archive)
    assert sorted(os.listdir(tmp_path)) == ["archive", "games.pgn"]
    data.export(source, archive, overwrite=True)
    assert data.export(source, archive).games == len(pq.read_table(archive)) == 300
