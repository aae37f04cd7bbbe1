"""Paths, open files and standard streams, compressed or not."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Any

from xopen import xopen

from kingsafe.errors import ChessError, wrong_type
from kingsafe.pgn.replacing import replacement
from kingsafe.rules.text import utf8_blocks

Source = str | os.PathLike[str] | IO[str] | IO[bytes]

_BLOCK = 128 * 1024  # small enough to stay in the cache while it is decoded and read


def text_blocks(source: Source, encoding: str | None) -> Iterator[bytes]:
    """A file in blocks of UTF-8. A missing file is an error now, not at the first block."""
    if isinstance(source, str) and "\n" in source:
        raise ChessError("That is PGN text, not a path: `parse` reads text.")
    if isinstance(source, str | os.PathLike):
        if source != "-":
            os.stat(source)
    elif not hasattr(source, "read"):
        raise wrong_type("a path or an open file", source)
    return _blocks(sys.stdin.buffer if source == "-" else source, encoding)


def _blocks(source: Any, encoding: str | None) -> Iterator[bytes]:
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike):
            source = opened.enter_context(open(source, "rb"))
        if isinstance(source.read(0), str):
            yield from (
                text.encode(errors="replace") for text in iter(partial(source.read, _BLOCK), "")
            )
            return
        file = xopen(source, "rb", threads=0)
        if file is not source:
            opened.enter_context(file)
        yield from utf8_blocks(iter(partial(_read_block, file), b""), encoding)


def _read_block(file: IO[bytes]) -> bytes:
    try:
        return file.read(_BLOCK)
    except Exception as error:  # each decompressor has errors of its own
        if isinstance(error, OSError) and error.errno:
            raise
        raise ChessError(f"The compressed file is damaged or cut short: {error}.") from error


def write_text(texts: Iterable[str], target: Source) -> None:
    """Write UTF-8. A path is replaced only once all of its new text is safely written."""
    if target == "-":
        target = sys.stdout.buffer
    if isinstance(target, str | os.PathLike):
        with replacement(target) as path, xopen(path, "wb", threads=0) as file:
            file.writelines(text.encode(errors="replace") for text in texts)
        return
    if not hasattr(target, "write"):
        raise wrong_type("a path or an open file", target)
    open_file: Any = target
    is_binary = isinstance(target, io.RawIOBase | io.BufferedIOBase)
    is_binary = is_binary or "b" in str(getattr(target, "mode", ""))
    for text in texts:
        open_file.write(text.encode(errors="replace") if is_binary else text)


def is_same_file(source: Source, target: str | os.PathLike[str]) -> bool:
    """Whether writing to `target` would replace `source`."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return os.path.exists(path) and os.path.exists(target) and os.path.samefile(path, target)
