"""Reading a file that is to be written over, and refusing if that would lose any of it."""

from __future__ import annotations

import codecs
import os
import re
from collections import Counter
from collections.abc import Generator, Iterator
from typing import IO, Any

from kingsafe.errors import ChessError, quoted
from kingsafe.pgn.commands import take_commands
from kingsafe.pgn.files import ZIP_STARTS, as_utf8, unpacked_blocks
from kingsafe.pgn.reader import read
from kingsafe.pgn.record import Record, reading_of
from kingsafe.pgn.scanner import GameSplitter
from kingsafe.pgn.sources import splitter_of
from kingsafe.pgn.spelling import standard_result
from kingsafe.pgn.titles import title_of
from kingsafe.rules.text import marked_encoding

_TAG = re.compile(rb'\[[^\r\n]*?"[ \t]*\]|\[[^\r\n]*')
_NOTE = re.compile(rb"\{[^}]*\}|;[^\r\n]*|(?<![^\r\n])[ \t]*(?P<hidden>%[^\r\n]*)")
_LINE = re.compile(rb"(?:\{[^}]*\}|;[^\r\n]*|[^\r\n])*")  # a comment may run on over its end
_RESULT = re.compile(r"\b(?:1-0|0-1|1/2-1/2)\b|½-½".encode())
_COMMAND = re.compile(r"\[%(?:clk|eval)[^\[\]]*\]")
_BLANKS = b" \t\r\n\f\v\x1a"  # the last is how DOS ended a file


class LossError(ChessError):
    """Writing the games back would not keep all that their file holds."""


def read_to_rewrite(
    path: str | os.PathLike[str], file: IO[bytes], encoding: str | None = None, **options: Any
) -> Generator[Record]:
    """As `read`, of a newly opened file. It raises LossError before its end if it must."""
    outside_games = _size_of_text(path, encoding)
    splitter = splitter_of(file, encoding)  # an open file keeps it, so `read` uses this one too
    for record in read(file, encoding=encoding, **options):
        for loss in _losses(splitter, record):
            raise LossError(f"Rewriting the game at line {record.line} would lose {loss}.")
        outside_games -= len(splitter.text().translate(None, _BLANKS))
        yield record
    if outside_games:
        raise LossError("Rewriting would lose text that belongs to no game.")


def _size_of_text(path: str | os.PathLike[str], encoding: str | None) -> int:
    """Its bytes of UTF-8, white space apart. The encoding must be certain, and there no title."""
    with open(path, "rb") as file:
        start = next(unpacked_blocks(file), b"")
        if start.startswith(ZIP_STARTS):
            raise LossError("A zip archive cannot be rewritten.")
        file.seek(0)
        blocks = unpacked_blocks(file)
        if encoding is None and marked_encoding(start) is None:
            blocks = _only_utf8(blocks)
        size = 0
        for marked in as_utf8(blocks, encoding):
            block = marked.replace(codecs.BOM_UTF8, b"")
            if not size and (title := title_of(block).strip()):
                raise LossError(f"Rewriting would lose the title {quoted(title)}.")
            size += len(block.translate(None, _BLANKS))
    return size


def _only_utf8(blocks: Iterator[bytes]) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(blocks, "utf-8"))
    except UnicodeError:
        raise LossError(
            "The file is not Unicode, and a wrong guess would spoil it for good: "
            "`pgn format` needs its --encoding, such as cp1252 or cp1251."
        ) from None


def _losses(splitter: GameSplitter, record: Record) -> Iterator[str]:
    """What the splitter's present game has, and its Record would not write."""
    if splitter.excess:
        yield "its moves, as it is too large"
    whole, moves = splitter.text(), splitter.movetext()
    texts = [_TAG.sub(b"", whole[: len(whole) - len(moves)])]
    if reading := reading_of(record):  # without one, the moves stay as they are written
        texts += [note["hidden"] or b"" for note in _NOTE.finditer(moves)]
        end = reading.result_offset if reading.result else len(moves)
        if last_line := _LINE.match(moves, end):
            texts.append(moves[last_line.end() :])
        if not record.errors:
            texts += _RESULT.findall(_NOTE.sub(b" ", moves[:end]))  # in variations
    yield from (quoted(kept.decode()) for text in texts if (kept := text.strip(_BLANKS)))
    stated = splitter.tags().get("Result", "")
    if stated.strip("?* ") and standard_result(stated) != record.tags["Result"]:
        yield f"the result {quoted(stated)}"
    if b"[%" in moves and not record.errors:  # a move has room for one clock and one evaluation
        for name, value in _commands(moves.decode()) - _commands(str(record)):
            yield f"[%{name} {value}]"


def _commands(text: str) -> Counter[tuple[str, object]]:
    found = (take_commands(command)[1] for command in _COMMAND.findall(text))
    return Counter(item for values in found for item in values.items())
