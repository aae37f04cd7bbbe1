"""Paths, open files and standard streams, compressed or not."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import partial
from itertools import chain
from typing import IO, Any

from xopen import xopen

from kingsafe.errors import ChessError, DamagedFileError, quoted, wrong_type
from kingsafe.file_kinds import FileKind, compression_of, require_suitable_name
from kingsafe.pgn.encodings import EVENT_TAG, in_utf8
from kingsafe.pgn.titles import title_of
from kingsafe.replacing import replacement
from kingsafe.rules.text import marked_encoding

Source = str | os.PathLike[str] | IO[str] | IO[bytes]

_BLOCK = 128 * 1024  # small enough to stay in the cache while it is decoded and read
_SHORT_READ = 16 * 1024
_SKIPPABLE_ZSTD_FRAME = re.compile(rb"[\x50-\x5f]\x2a\x4d\x18")  # Lichess's dumps start with one
# pzstd puts a skippable frame before each frame. Its four bytes are that frame's length.
PZSTD_HEADER = b"\x50\x2a\x4d\x18\x04\0\0\0"
ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # the second is that of an empty archive
_TAIL = len(PZSTD_HEADER) + 4
_OPEN_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z")


class _Unnamed(io.RawIOBase):
    """A file known by its content alone: what `gzip.open` gives is still named `.gz`."""

    def __init__(self, file: Any, offset: int) -> None:
        self._file, self.offset, self.tail = file, offset, b""

    def readinto(self, buffer: Any) -> Any:
        count = self._file.readinto(buffer)
        self.offset += count
        self.tail = self.tail[-_TAIL:] + bytes(buffer[max(0, count - _TAIL) : count])
        return count

    def readable(self) -> bool:
        return True


def readable_source(source: Source) -> Any:
    """A path that exists, or an open file."""
    if isinstance(source, str) and "\n" in source:
        raise ChessError("That is PGN text, not a path: `parse` reads text.")
    if source == "-":
        return sys.stdin.buffer
    if isinstance(source, str | os.PathLike):
        os.stat(source)
    elif not hasattr(source, "read"):
        raise wrong_type("a path or an open file", source)
    return source


def text_blocks(source: Any, encoding: str | None) -> Iterator[bytes]:
    """A path or an open file, in blocks of UTF-8."""
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike):
            source = opened.enter_context(open(source, "rb"))
        if isinstance(source.read(0), str):
            _require_same_encoding(getattr(source, "encoding", None), encoding)
            while text := source.read(_BLOCK):
                yield text.encode(errors="replace")
            return
        blocks = unpacked_blocks(source)
        first = next(blocks, b"")
        if not first.startswith(ZIP_STARTS):
            yield from as_utf8(chain([first], blocks), encoding)
            return
        from kingsafe.pgn.archives import members

        for member in opened.enter_context(closing(members(source, chain([first], blocks)))):
            yield from without_title(as_utf8(unpacked_blocks(member), encoding))
            yield b"\n\n"


def without_title(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The title becomes white space, so that lines and columns still count."""
    # Joining files leaves byte-order marks between their games. One byte is quicker to look for.
    unmarked = (block.replace(BOM_UTF8, b"") if BOM_UTF8[0] in block else block for block in blocks)
    first = next(unmarked, b"")
    title = title_of(first)
    yield re.sub(r"[^\r\n]", " ", title).encode() + first[len(title.encode()) :]
    yield from unmarked


def unpacked_blocks(file: Any, offset: int = 0) -> Iterator[bytes]:
    """The rest of a binary file, which stands at `offset`, up to any damage in its compression."""
    stored = _Unnamed(file, offset)
    raw = io.BufferedReader(stored)
    try:
        packing = "zst" if _SKIPPABLE_ZSTD_FRAME.match(raw.peek(4)) else None
        with xopen(raw, "rb", threads=0, format=packing) as unpacked:
            # A read that meets damage loses what it had, so reads are short and pass by any buffer.
            reader: Any = raw if unpacked is raw else getattr(unpacked, "raw", unpacked)
            yield from iter(partial(reader.read1, _BLOCK if reader is raw else _SHORT_READ), b"")
        if packing and stored.tail[-_TAIL:].startswith(PZSTD_HEADER):
            raise EOFError("It ends where a frame is announced")
    except Exception as error:  # each decompressor has errors of its own
        if isinstance(error, OSError) and error.errno:
            raise
        raise DamagedFileError(
            f"The compressed file is damaged or cut short by byte {stored.offset:,}: {error}."
        ) from error


def _require_same_encoding(opened_as: str | None, asked: str | None) -> None:
    if opened_as and asked and codec_of(opened_as) != codec_of(asked):
        raise ChessError(f"The file is open as {opened_as}, so it cannot be read as {asked}.")


def codec_of(encoding: str) -> str:
    try:
        "".encode(encoding)  # refuses the codecs that are not for text
    except LookupError:
        raise ChessError(f"Unknown encoding {quoted(encoding)}.") from None
    return codecs.lookup(encoding).name


def _full_blocks(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Full blocks that end between games if they can, and never inside a character of UTF-8."""
    held: list[bytes] = []
    size = 0
    try:
        for piece in pieces:
            held.append(piece)
            size += len(piece)
            if size >= _BLOCK:
                block = b"".join(held)
                end = max(0, block.rfind(EVENT_TAG)) or _end_of_characters(block)
                yield block[:end]
                held, size = [block[end:]] if end < len(block) else [], 0
    except DamagedFileError:
        block = b"".join(held)
        yield block[: _end_of_characters(block)]
        raise
    yield b"".join(held)


def _end_of_characters(block: bytes) -> int:
    found = _OPEN_CHARACTER.search(block, max(0, len(block) - 3))
    return found.start() if found else len(block)


def as_utf8(pieces: Iterator[bytes], encoding: str | None) -> Iterator[bytes]:
    blocks = _full_blocks(pieces)
    first = next(blocks, b"")
    encoding = marked_encoding(first) if encoding is None else encoding
    if encoding is None:
        yield from map(in_utf8, chain([first], blocks))
        return
    try:
        yield from map(str.encode, codecs.iterdecode(chain([first], blocks), codec_of(encoding)))
    except UnicodeError as error:
        raise ChessError(f"The input is not text in {encoding}: {error}.") from None


def write_text(texts: Iterable[str], target: Source) -> None:
    """Write UTF-8. A path is replaced only once all of its new text is safely written."""
    if target == "-":
        target = sys.stdout.buffer
    if isinstance(target, str | os.PathLike):
        require_suitable_name(target, FileKind.GAMES)
        with replacement(target) as draft, compressing(draft, target) as file:
            file.writelines(text.encode(errors="replace") for text in texts)
        return
    if not hasattr(target, "write"):
        raise wrong_type("a path or an open file", target)
    open_file: Any = target
    is_binary = isinstance(target, io.RawIOBase | io.BufferedIOBase)
    is_binary = is_binary or "b" in str(getattr(target, "mode", ""))
    for text in texts:
        open_file.write(text.encode(errors="replace") if is_binary else text)


def compressing(file: IO[bytes], name: str | os.PathLike[str]) -> AbstractContextManager[IO[bytes]]:
    """Writes one whole stream to `file`, in any compression that `name` asks for."""
    packing = compression_of(name)
    return xopen(file, "wb", threads=0, format=packing) if packing else nullcontext(file)


def is_same_file(source: Source, target: str | os.PathLike[str]) -> bool:
    """Whether writing to `target` would replace `source`."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return os.path.exists(path) and os.path.exists(target) and os.path.samefile(path, target)
