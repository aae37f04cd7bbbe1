"""The splitter for a path, a text or an open file. An open file keeps its own between calls."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from kingsafe.errors import ChessError
from kingsafe.pgn.files import Source, readable_source, text_blocks, without_title
from kingsafe.pgn.scanner import GameSplitter

_FIRST_TAG_WITHIN = 16


class _ReadAhead:
    """What has been read from an open file, for whoever asks for its next game."""

    def __init__(self, file: Any, encoding: str | None, stops: set[int | None]) -> None:
        self.encoding, self.offset = encoding, offset_in(file)
        self.stops = stops  # every offset at which a block has left the file
        self.splitter = splitter_of_blocks(self._blocks(weakref.proxy(file)))

    def _blocks(self, file: Any) -> Iterator[bytes]:
        for block in chain(text_blocks(file, self.encoding), [b""]):
            self.offset = offset_in(file)
            self.stops.add(self.offset)
            yield block


_OPEN_FILES: weakref.WeakKeyDictionary[Any, _ReadAhead] = weakref.WeakKeyDictionary()


def splitter_of_text(text: str) -> GameSplitter:
    return splitter_of_blocks(iter([text.encode(errors="replace")]))


def splitter_of(source: Source, encoding: str | None) -> GameSplitter:
    """The caller keeps an open file alive. A missing one is an error now, not at the first game."""
    source = readable_source(source)
    if isinstance(source, str | os.PathLike) or not type(source).__weakrefoffset__:
        return splitter_of_blocks(text_blocks(source, encoding))
    ahead, offset = _OPEN_FILES.get(source), offset_in(source)
    is_from_tell = ahead is not None and offset != ahead.offset and offset in ahead.stops
    if offset and is_from_tell and not _starts_game(source, offset):
        raise ChessError(
            "The file is read ahead in blocks, so its tell() does not mark a game to seek to. "
            "Keep the Records, or choose games with `where`."
        )
    if ahead is None or offset != ahead.offset or ahead.splitter.is_finished:
        ahead = _OPEN_FILES[source] = _ReadAhead(source, encoding, ahead.stops if ahead else set())
    elif encoding != ahead.encoding:
        raise ChessError("The encoding cannot change in the middle of a file.")
    return ahead.splitter


def _starts_game(file: Any, offset: int) -> bool:
    """An offset from the caller's own index may fall at a block's end by chance."""
    start = file.read(_FIRST_TAG_WITHIN).lstrip()
    file.seek(offset)
    return bool(start.startswith("[Event " if isinstance(start, str) else b"[Event "))


def offset_in(file: Any) -> int | None:
    with suppress(AttributeError, OSError):  # a pipe has none
        return int(file.tell())
    return None


def splitter_of_blocks(blocks: Iterator[bytes]) -> GameSplitter:
    return GameSplitter(without_title(blocks), 1, 1)
