"""The chunks of an export: making them, and turning one into Parquet, on any machine."""

from __future__ import annotations

import hashlib
import os
import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kingsafe.data.frames import GAMES_A_PART, place_of, splitter_of_part
from kingsafe.data.parts import Part, StoredFile, file_of, matching, parts_of, require_files
from kingsafe.data.tables import TableOptions, Tabulation
from kingsafe.errors import ChessError, DamagedFileError
from kingsafe.pgn.faults import Fault
from kingsafe.pgn.files import Source, readable_source
from kingsafe.pgn.scanner import GameSplitter
from kingsafe.pgn.sources import splitter_of

_TEXT_BYTES = 8 * 1024 * 1024
_MOST_UNUSUAL = 0.02  # a share of the games; each takes as long as several others
_TAG_COLUMNS = ["tags.key_value.key", "tags.key_value.value"]


@dataclass(frozen=True, slots=True)
class Chunk:
    """A Part, or whole games from a file that can only be read from its start."""

    file: str
    stored_bytes: int
    """How much of the file it stands for."""
    part: Part | None = None
    text: bytes = b""
    place: tuple[int, int] = (1, 1)
    """The line and column at which `text` starts."""
    damage: str | None = None

    def fingerprint(self) -> str:
        stored = self.part and (file_of(self.part).stamp, self.part.start, self.part.end)
        return hashlib.sha256(
            repr((self.file, stored, self.place)).encode() + self.text
        ).hexdigest()


@dataclass(slots=True)
class Tally:
    """What a chunk has held."""

    games: int = 0
    kept: int = 0
    rows: int = 0
    lines: int = 0
    """The line breaks in a Part, whose own lines count from 1."""
    faults: list[Fault] = field(default_factory=list)
    damage: str | None = None
    needs_gil: bool = False
    """Whether so many of its games were unusual that threads would not have shared the work."""


def is_several(source: object) -> bool:
    """Whether it is a list of sources, and not one."""
    is_one = isinstance(source, str | bytes) or hasattr(source, "read")
    return isinstance(source, Iterable) and not is_one


def files_of(
    source: Source | Iterable[Source], storage_options: Mapping[str, Any] | None
) -> list[StoredFile | Source]:
    """An open file, standard input or a pipe stays as it is."""
    files: list[StoredFile | Source] = []
    sources: Any = source if is_several(source) else [source]
    for each in sources:
        is_path = isinstance(each, str | os.PathLike) and each != "-"
        if is_path and (os.path.isfile(each) or not os.path.exists(each)):
            files += matching(each, storage_options)
        else:
            readable_source(each)
            files.append(each)
    require_files(files, storage_options)
    return files


def chunks_of(
    source: StoredFile | Source, encoding: str | None, size: int | None
) -> Iterator[Chunk]:
    if isinstance(source, StoredFile) and source.can_be_split:
        for part in parts_of([source], size, _TEXT_BYTES):
            yield Chunk(source.name, part.end - part.start, part)
        return
    name = str(source if isinstance(source, str | os.PathLike) else getattr(source, "name", "-"))
    is_stored, done = isinstance(source, StoredFile), 0
    reading: Any = source.open() if isinstance(source, StoredFile) else nullcontext(source)
    try:
        with reading as file:
            for text, place, damage in _chunks(splitter_of(file, encoding), size or _TEXT_BYTES):
                reached = file.tell() if is_stored else done + len(text)
                yield Chunk(name, reached - done, None, text, place, damage)
                done = reached
    except ChessError as error:
        raise ChessError(f"{name}: {error}") from None


def _chunks(
    splitter: GameSplitter, size: int
) -> Iterator[tuple[bytes, tuple[int, int], str | None]]:
    text, place = bytearray(), (1, 1)
    try:
        while splitter.advance():
            if not text:
                place = splitter.locate([0])[0]
            text += splitter.text()
            # What follows an oversized game has been dropped, so its lines could not be counted.
            if len(text) >= size or splitter.excess:
                yield bytes(text), place, None
                text.clear()
    except DamagedFileError as error:
        yield bytes(text), place, str(error)
    else:
        yield bytes(text), place, None


def convert(pickled_options: bytes, chunk: Chunk, number: int | None) -> tuple[bytes, Tally]:
    """A chunk as Parquet. With a `number` it must stand alone; without, the caller renumbers it.

    It writes nothing, so a worker that dies leaves nothing, and the work can be done again.
    """
    options = _unpickled(pickled_options)
    if chunk.part:
        splitter = splitter_of_part(chunk.part, options.encoding)
    else:
        splitter = GameSplitter(iter([chunk.text]), *chunk.place)
    place = place_of(chunk.part) if chunk.part and number is not None else ""
    reading = Tabulation(options, splitter, chunk.file, (number or 0) * GAMES_A_PART, place)
    output, rows, damage = pa.BufferOutputStream(), 0, chunk.damage
    with parquet_writer(output, options, is_final=number is not None) as writer:
        try:
            for table in reading.tables():
                writer.write_table(table)
                rows += len(table)
        except DamagedFileError as error:
            damage = str(error)
        except ChessError as error:
            raise ChessError(f"{chunk.file}: {error}") from None
    lines = splitter.locate([2**62])[0][0] - 1 if chunk.part else 0
    tally = Tally(reading.games, reading.kept, rows, lines, reading.faults, damage)
    tally.needs_gil = reading.records > _MOST_UNUSUAL * reading.games
    return output.getvalue().to_pybytes(), tally


def parquet_writer(target: Any, options: TableOptions, is_final: bool = True) -> Any:
    """What is to be read and written again gets a quicker compression."""
    # Positions seldom repeat, and have no order, so dictionaries and bounds would only cost time.
    repeating = [name for name in (*options.columns, *_TAG_COLUMNS) if name not in ("fen", "key")]
    indexed = repeating if options.rows == "positions" else True
    return pq.ParquetWriter(
        target,
        options.empty_table().schema,
        compression="zstd" if is_final else "lz4",
        use_dictionary=indexed,
        write_statistics=indexed,
    )


@lru_cache(maxsize=1)
def _unpickled(options: bytes) -> Any:
    return pickle.loads(options)
