"""Taking one game from an open text file, and leaving the file where the next one starts.

The scanner says where a game ends. This only gives it lines until it can.
"""

from __future__ import annotations

import io
import re
import weakref
from collections.abc import Callable
from typing import Any, TextIO

from kingsafe.errors import wrong_type
from kingsafe.pgn.reader import record_at
from kingsafe.pgn.scanner import GameSplitter
from kingsafe.pgn.sources import offset_in
from kingsafe.pgn.titles import is_heading, title_of

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_LINES_AT_FIRST = 64
_BYTE_ORDER_MARK = "\ufeff"

# For a file that cannot go back: what was read beyond the last game, and where that left it.
_READ_AHEAD: weakref.WeakKeyDictionary[Any, tuple[str, int | None]] = weakref.WeakKeyDictionary()


def next_game(handle: TextIO) -> tuple[GameSplitter, dict[str, str]] | None:
    """A splitter that stands on the file's next game, and that game's tags."""
    while splitter := _next_part(handle):
        tags = splitter.tags()
        if tags or not _is_prose(splitter):
            return splitter, tags
    return None


def _is_prose(splitter: GameSplitter) -> bool:
    record = record_at(splitter, {}, None, None, ())
    if record is None:
        return True
    lines = splitter.text().decode().splitlines()
    return bool(record.errors) and not record.moves and all(map(is_heading, lines))


def _next_part(handle: TextIO) -> GameSplitter | None:
    readline, start = handle.readline, offset_in(handle)
    text, offset = _READ_AHEAD.pop(handle, ("", start)) if _READ_AHEAD else ("", start)
    text = text if offset == start else ""  # unless the program has moved on by itself
    is_held, is_over, least = bool(text), False, 0
    while True:
        if not is_held or least:
            more, is_over = _read_lines(readline, least)
            text += more
        data = _without_title(text).encode(errors="replace")
        splitter = GameSplitter(iter((data,)), 1, 1)
        if not splitter.advance():
            if is_over:
                return None
        elif splitter.excess:
            return splitter
        else:
            splitter.trim()
            game = splitter.text()
            rest = data[data.index(game) + len(game) :].decode()
            if rest:
                _give_back(handle, start, text, len(text) - len(rest))
            if rest or is_over or _is_complete(text):
                return splitter
        least = 2 * least or 1  # so that a long game is not scanned once for each of its lines


def _read_lines(readline: Callable[[], str], least: int) -> tuple[str, bool]:
    """Lines up to one at which a game may have ended, and whether the file has."""
    lines = [readline()]
    if not isinstance(lines[0], str):
        raise wrong_type("a file that is open as text", lines[0])
    last = lines[0]
    if not last:
        return "", True
    for count in range(1, least + _LINES_AT_FIRST):
        line = readline()
        if not line:
            return "".join(lines), True
        lines.append(line)
        if line[0] == "[":
            may_end = last[0] != "[" and line[1:2] != "%" and count > 1
        else:
            may_end = line.isspace() and last.rstrip().endswith(_RESULTS)
        if may_end and count >= least:
            break
        last = line
    return "".join(lines), False


def _is_complete(text: str) -> bool:
    """Whether it ends in a result, outside any comment, and a blank line."""
    moves = text.rstrip()
    return (
        moves.endswith(_RESULTS)
        and text.count("\n", len(moves)) > 1
        and moves.rfind("{") <= moves.rfind("}")
        and moves.lstrip(f"{_BYTE_ORDER_MARK} \r\n").startswith(("[", "1."))
    )


def _without_title(text: str) -> str:
    """The same number of characters, so that they can be counted in the file."""
    text = text.replace(_BYTE_ORDER_MARK, " ")
    if text.lstrip().startswith('[Event "'):
        return text
    title = title_of(text.encode(errors="replace"))
    return re.sub(r"[^\r\n]", " ", title) + text[len(title) :]


def _give_back(handle: TextIO, start: int | None, text: str, used: int) -> None:
    # To go back, a compressed file would be unpacked again from its start.
    under = getattr(getattr(handle, "buffer", None), "raw", getattr(handle, "buffer", handle))
    if start is not None and isinstance(under, io.FileIO | io.BytesIO | io.StringIO):
        handle.seek(start)
        handle.read(used)
    else:
        _READ_AHEAD[handle] = text[used:], offset_in(handle)
