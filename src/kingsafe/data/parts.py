"""Cutting PGN files into parts that can be read apart, without reading the files through."""

from __future__ import annotations

import os
import re
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, SupportsIndex

from kingsafe.data.part_text import GAME_START
from kingsafe.data.storage import (
    Location,
    is_in_archive,
    is_url,
    locations,
    must_be_streamed,
    opened,
    version_of,
)
from kingsafe.errors import ChessError, whole_number, wrong_type
from kingsafe.pgn.files import PZSTD_HEADER
from kingsafe.pgn.titles import title_of
from kingsafe.rules.text import COMPRESSED

Path = str | os.PathLike[str]

MAX_PARTS = 1_000_000
_HEAD_BYTES = 1024 * 1024
_USUAL_PACKING = 6  # how many times smaller zstd makes PGN
_PZSTD_FRAME = re.compile(re.escape(PZSTD_HEADER) + rb"(.{4})\x28\xb5\x2f\xfd", re.DOTALL)
_HEADER_BYTES = len(PZSTD_HEADER) + 4


@dataclass(frozen=True, slots=True)
class StoredFile:
    """A file as it was when it was split."""

    name: str
    """As the caller gave it."""
    system: Any = field(compare=False)
    path: str
    size: int
    """0 if it is not known."""
    stamp: str
    form: Literal["plain", "pzstd", "whole", "streamed"]
    """A streamed file is read in a single download."""
    title: int
    """The bytes above its first game, in which no part may end."""

    @property
    def can_be_split(self) -> bool:
        return self.form in ("plain", "pzstd")

    @contextmanager
    def open(self) -> Iterator[Any]:
        """It must not change until all that is wanted of it has been read."""
        location = Location(self.name, self.system, self.path)
        self._require_unchanged(location)
        with opened(location, is_streamed=self.form == "streamed") as file:
            yield file
        self._require_unchanged(location)

    def _require_unchanged(self, location: Location) -> None:
        # One download is of one version, and a server may make each afresh.
        if self.form != "streamed" and version_of(location).stamp != self.stamp:
            raise ChessError("The file has changed since it was split.")


@dataclass(frozen=True, slots=True, repr=False)
class Part:
    """The games from about byte `start` of a file to about byte `end`, for `read_part` to read."""

    _file: StoredFile
    start: int
    end: int
    number: int
    """Its place among the parts that `split` gave, from 0."""

    @property
    def path(self) -> str:
        """The file's name, as it was given."""
        return self._file.name

    def __repr__(self) -> str:
        return f"<Part {self.number} of {self.path!r}: bytes {self.start:,} to {self.end:,}>"


def file_of(part: Part) -> StoredFile:
    return part._file


def split(
    path: Path | Iterable[Path],
    size: SupportsIndex,
    *,
    storage_options: Mapping[str, Any] | None = None,
) -> list[Part]:
    """Picklable parts of about `size` stored bytes, which together hold each game once.

    `path` is a path, a URL that fsspec knows, a pattern with `*`, or a list of them. Plain and
    pzstd files are split; any other is one part.
    """
    return parts_of(stored_files(path, storage_options), whole_number("size", size, 1), 0)


def stored_files(
    paths: Path | Iterable[Path], storage_options: Mapping[str, Any] | None
) -> list[StoredFile]:
    several = (
        [paths] if isinstance(paths, str | bytes | os.PathLike) or hasattr(paths, "read") else paths
    )
    if not isinstance(several, Iterable):
        raise wrong_type("a path, or a list of paths", paths)
    files = [file for path in several for file in matching(path, storage_options)]
    require_files(files, storage_options)
    return files


def require_files(files: Sequence[object], storage_options: Mapping[str, Any] | None) -> None:
    if not files:
        raise ChessError("Name at least one file.")
    if storage_options and not any(is_url(str(getattr(file, "name", ""))) for file in files):
        raise ChessError("storage_options is for URLs, and no file has one.")


def parts_of(files: list[StoredFile], size: int | None, text_bytes: int) -> list[Part]:
    """Without a `size`, each part holds about `text_bytes` once it is decompressed."""
    parts: list[Part] = []
    for file in files:
        wanted = size or text_bytes // (1 if file.form == "plain" else _USUAL_PACKING)
        for start, end in pairwise([0, *_cuts(file, wanted), file.size]):
            parts.append(Part(file, start, end, len(parts)))
    return parts


def matching(path: object, storage_options: Mapping[str, Any] | None) -> Iterator[StoredFile]:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("a path or a URL", path)
    name = os.fspath(path)
    if "\n" in name:
        raise ChessError("That is PGN text, not a path: `parse` reads text.")
    return map(_stored_file, locations(name, storage_options))


def _stored_file(location: Location) -> StoredFile:
    version = version_of(location)
    known = *location, version.size or 0, version.stamp
    if must_be_streamed(location, version):
        return StoredFile(*known, "streamed", 0)
    # Without a mark, nothing would show that two parts came from different versions.
    if is_in_archive(location) or version.size is None or version.mark is None:
        return StoredFile(*known, "whole", 0)
    with opened(location) as file:
        head = file.read(_HEAD_BYTES)
    is_plain = not COMPRESSED.match(head) and GAME_START.search(head)
    form: Any = "pzstd" if _PZSTD_FRAME.match(head) else "plain" if is_plain else "whole"
    title = len(title_of(head).encode()) if is_plain else 0
    return StoredFile(*known, form, title)


def _cuts(file: StoredFile, size: int) -> Iterator[int]:
    if file.form == "plain":
        if file.size // size > MAX_PARTS:
            raise ChessError(f"A file has at most {MAX_PARTS:,} parts: give a larger size.")
        yield from range(file.title + size, file.size, size)
    elif file.form == "pzstd":
        last = 0
        for offset in _frames(file):
            if offset - last >= size:
                yield (last := offset)


def _frames(file: StoredFile) -> Iterator[int]:
    """Where each frame starts, up to any damage, which the last part's reader then meets."""
    offset = 0
    while offset < file.size:
        header = file.system.cat_file(file.path, start=offset, end=offset + _HEADER_BYTES + 4)
        if not (frame := _PZSTD_FRAME.match(header)):
            return
        yield offset
        offset += _HEADER_BYTES + struct.unpack("<I", frame[1])[0]
