"""The kinds of file that Kingsafe writes, the names that suit them, and how each is known."""

from __future__ import annotations

import os
from enum import Enum
from pathlib import Path

from kingsafe.errors import ChessError

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
# Names that promise some other content. Any name that is not known here promises nothing.
_FOREIGN = {
    *(".epd", ".fen", ".toml", ".ini", ".rtbw", ".rtbz", ".nnue", ".cbh", ".cbv", ".ctg", ".si4"),
    *(".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".arrow", ".feather", ".npy", ".npz", ".pkl"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".docx", ".html", ".htm", ".xml"),
    *(".zip", ".7z", ".rar", ".tar", ".tgz", ".lz4", ".db", ".sqlite", ".py", ".exe"),
}
_SAMPLE_BYTES = 4096
_BOOK_ENTRY_BYTES, _BOOK_KEY_BYTES = 16, 8


class FileKind(Enum):
    """What a file holds, in words, and its usual suffix."""

    GAMES = "PGN", ".pgn"
    PICTURE = "SVG", ".svg"
    PNG = "PNG", ".png"
    GIF = "GIF", ".gif"
    PAGE = "HTML", ".html"
    CSV = "CSV", ".csv"
    BOOK = "a Polyglot book", ".bin"
    TABLE = "Parquet", ".parquet"
    NETWORK = "a network", ".ksnet"

    def __init__(self, content: str, suffix: str) -> None:
        self.content, self.suffix = content, suffix


_SIGNATURES = {FileKind.TABLE: b"PAR1", FileKind.PNG: b"\x89PNG", FileKind.GIF: b"GIF8"}


def compression_of(path: str | os.PathLike[str]) -> str | None:
    """The compression that a name asks for, such as `gz`."""
    suffix = Path(path).suffix.lower()
    return suffix[1:] if suffix in _COMPRESSIONS else None


def plain_suffix(path: str | os.PathLike[str]) -> str:
    """In lower case, and without that of any compression: `.csv` for `a.CSV.zst`."""
    return Path(Path(path).stem if compression_of(path) else path).suffix.lower()


def require_suitable_name(path: str | os.PathLike[str], kind: FileKind, *others: FileKind) -> None:
    """Refuse a name under which other programs would expect other content.

    The `others` are what could be written instead, under their own names.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        return  # a pipe, a device or a folder
    suffix = plain_suffix(path) if kind is FileKind.GAMES else Path(path).suffix.lower()
    is_taken = suffix in {*_FOREIGN, *_COMPRESSIONS, *(each.suffix for each in FileKind)}
    # Viewers know a picture by its name alone.
    if suffix != kind.suffix and (is_taken or kind is FileKind.PICTURE):
        raise ChessError(
            f"{os.fspath(path)} is named like another kind of file, but would hold "
            f"{kind.content}. Give a name that ends in {_endings(kind, *others)}."
        )


def kind_by_name(path: str | os.PathLike[str], *kinds: FileKind) -> FileKind:
    """Which of these kinds a name asks for."""
    for kind in kinds:
        if Path(path).suffix.lower() == kind.suffix:
            return kind
    raise ChessError(
        f"{os.fspath(path)} cannot be written. Give a name that ends in {_endings(*kinds)}."
    )


def _endings(*kinds: FileKind) -> str:
    return " or ".join(kind.suffix for kind in kinds)


def holds_another_kind(path: str | os.PathLike[str], kind: FileKind) -> bool:
    """Whether there is a file with content, and that is not such a picture, table or book."""
    return os.path.isfile(path) and os.path.getsize(path) > 0 and not _starts_as(path, kind)


def _starts_as(path: str | os.PathLike[str], kind: FileKind) -> bool:
    with open(path, "rb") as file:
        start = file.read(_SAMPLE_BYTES)
    if kind is FileKind.PICTURE:
        return b"<svg" in start
    if kind in _SIGNATURES:
        return start.startswith(_SIGNATURES[kind])
    keys = [start[at : at + _BOOK_KEY_BYTES] for at in range(0, len(start), _BOOK_ENTRY_BYTES)]
    return not os.path.getsize(path) % _BOOK_ENTRY_BYTES and b"\0" in start and keys == sorted(keys)
