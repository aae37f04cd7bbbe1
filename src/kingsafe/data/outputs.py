"""An export's finished chunks, kept beside its target until they become the target."""

from __future__ import annotations

import json
import os
import shutil
import sys
import tempfile
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from kingsafe.data.chunks import Tally, parquet_writer
from kingsafe.data.tables import TableOptions
from kingsafe.errors import ChessError
from kingsafe.file_kinds import FileKind, holds_another_kind, require_suitable_name
from kingsafe.pgn.faults import Fault
from kingsafe.replacing import locked, replacement

_LONGEST_NAME = 60
_TABLE = "piece"  # not "parquet", which a search of folders for tables would find
_PART = "part-{:06}.parquet"
_UNFINISHED = b"This export has not finished. Run it again.\n"
_ROW_GROUP_BYTES = 32 * 1024 * 1024


class Finished(NamedTuple):
    """A chunk's name, and how many games and lines stand before it."""

    name: str
    games: int
    lines: int


class Output:
    """A chunk is named by a hash of all that went into it, so a stale one is never taken."""

    def __init__(self, target: str | os.PathLike[str], overwrite: bool) -> None:
        name = os.fspath(target)
        if "://" in name:
            raise ChessError(f"{name} is not local: write to it with to_dask(...).to_parquet(...).")
        self.target = Path(name)
        self.is_folder = name.endswith(("/", os.sep)) or self.target.is_dir()
        self._is_new = not self.target.exists()
        final = self.target.resolve()
        os.stat(final.parent)  # so that a missing folder is named, not the one inside it
        if not self.is_folder:
            require_suitable_name(target, FileKind.TABLE)
            if not overwrite and holds_another_kind(target, FileKind.TABLE):
                raise ChessError(f"{name} is not Parquet, and is replaced only with `overwrite`.")
        if self.is_folder and self.target.is_file():
            raise ChessError(f"{self.target} is a file, not a folder.")
        if self._is_new or self.target.is_file():
            self._chunks = final.with_name(f".{final.name[:_LONGEST_NAME]}.parts")
        elif self.is_folder:
            self._chunks = final / ".parts"  # it may be a disk of its own
        else:
            self._chunks = Path(tempfile.mkdtemp())  # nothing can stand beside a device
        self._chunks.mkdir(exist_ok=True)
        # Two exports to one target would take away each other's chunks.
        busy = ChessError(f"Another export is writing {self.target}.")
        self._lock = locked(self._chunks / "lock", busy, is_optional=True)
        try:
            if self.is_folder and not self._is_new:
                self._require_empty_folder()
        except BaseException:
            if not self.count():
                self.discard()
            self.close()
            raise

    def _require_empty_folder(self) -> None:
        """Readers of Parquet pass over hidden files."""
        first = self.target / _PART.format(0)
        is_marker = first.is_file() and first.stat().st_size == len(_UNFINISHED)
        if is_marker and first.read_bytes() == _UNFINISHED:
            for left in sorted(self.target.glob("part-*.parquet"), reverse=True):
                left.unlink()
        if any(name[0] != "." for name in os.listdir(self.target)):
            raise ChessError(f"The folder {self.target} is not empty.")

    def tally_of(self, name: str) -> Tally | None:
        """Of a chunk that an earlier export has finished."""
        if not all((self._chunks / f"{name}.{kind}").exists() for kind in ("json", _TABLE)):
            return None
        fields = json.loads((self._chunks / f"{name}.json").read_bytes())
        return Tally(**fields | {"faults": [Fault(**each) for each in fields["faults"]]})

    def keep(self, name: str, table: bytes, tally: Tally) -> None:
        for kind, content in ((_TABLE, table), ("json", json.dumps(asdict(tally)).encode())):
            with replacement(self._chunks / f"{name}.{kind}") as file:
                file.write(content)

    def count(self) -> int:
        return len(list(self._chunks.glob("*.json")))

    def close(self) -> None:
        self._lock.close()

    def discard(self) -> None:
        if sys.platform == "win32":
            self.close()
        shutil.rmtree(self._chunks, ignore_errors=True)
        self.close()

    def partial_target(self) -> Path:
        """A new name beside the target, for a table that is known to be short."""
        final = self.target.resolve()
        final = final if self._is_new or self.is_folder or final.is_file() else Path(final.name)
        marks = (f".partial{number if number > 1 else ''}" for number in count(1))
        names = (final.with_name(f"{final.stem}{mark}{final.suffix}") for mark in marks)
        return next(name for name in names if not name.exists())

    def write(self, target: Path, chunks: list[Finished], options: TableOptions) -> None:
        """The target appears whole, or not at all."""
        if not self.is_folder:
            self._join(target, chunks, options)
        elif target.exists():
            self._move(target, chunks)
        else:
            draft = Path(tempfile.mkdtemp(dir=self._chunks), "table")
            draft.mkdir()
            self._move(draft, chunks)
            shutil.move(draft, target.resolve())

    def _move(self, folder: Path, chunks: list[Finished]) -> None:
        """Until all the others are there, the first file is one that readers refuse."""
        with replacement(folder / _PART.format(0)) as marker:
            marker.write(_UNFINISHED)
        for number, chunk in reversed(list(enumerate(chunks))):
            (self._chunks / f"{chunk.name}.{_TABLE}").replace(folder / _PART.format(number))

    def _join(self, target: Path, chunks: list[Finished], options: TableOptions) -> None:
        held = [options.empty_table()]
        with replacement(target) as draft, parquet_writer(draft, options) as writer:
            for chunk in chunks:
                with pq.ParquetFile(self._chunks / f"{chunk.name}.{_TABLE}") as file:
                    for group in range(file.num_row_groups):
                        table = file.read_row_group(group).cast(held[0].schema)
                        held.append(_renumbered(table, chunk))
                        if sum(each.nbytes for each in held) >= _ROW_GROUP_BYTES:
                            writer.write_table(pa.concat_tables(held))
                            del held[1:]
            writer.write_table(pa.concat_tables(held))


def _renumbered(table: Any, chunk: Finished) -> Any:
    """With its games and the lines of its errors counted from the start of everything."""
    names = table.column_names
    if "game" in names:
        table = table.set_column(names.index("game"), "game", pc.add(table["game"], chunk.games))
    if "error" in names and chunk.lines and table["error"].null_count < len(table):
        errors = table["error"].combine_chunks().dictionary_encode()
        halves = (text.split(":", 1) for text in errors.dictionary.to_pylist())
        moved = pa.array([f"{int(line) + chunk.lines}:{rest}" for line, rest in halves])
        table = table.set_column(names.index("error"), "error", moved.take(errors.indices))
    return table
