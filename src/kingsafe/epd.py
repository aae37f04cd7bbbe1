"""Extended Position Description: a position on each line, with named operations."""

from __future__ import annotations

import io
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import IO, Any, TypeVar

from kingsafe.errors import ChessError, EpdError, quoted, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.rules.text import decode
from kingsafe.rules.variant import Variant, as_variant

__all__ = ["parse", "read"]

_Source = str | os.PathLike[str] | IO[str] | IO[bytes]
_Parsed = TypeVar("_Parsed")

_ALTERNATIVES = ("am", "bm")
_LINES = ("pv", "sv")
_SINGLE_MOVES = ("pm", "sm")
_OF_MOVES = (*_ALTERNATIVES, *_LINES, *_SINGLE_MOVES)
_NUMBERS = ("acd", "acn", "acs", "ce", "dm", "fmvn", "hmvc", "rc")
_COUNTER_NAMES = ("hmvc", "fmvn")
_COMMENTS = [f"c{digit}" for digit in range(10)]
_TEXTS = re.compile(r"id|eco|nic|[cv][0-9]")

# Four fields, and then any counters: a whole FEN's two, and checks as `3+3` or `+0+0`.
_POSITION = re.compile(
    r"""[^\s;]+ (?:\s+[^\s;]+){0,3} (?:\s+\d+\+\d+(?![^\s;]))?
    (?:\s+\d+(?![^\s;,|])){0,2} (?:\s+\+\d+\+\d+(?![^\s;]))?""",
    re.VERBOSE,
)
_COUNTERS = re.compile(r" \d+ \d+(?!\S)")
_STRING = r'"(?:[^"\\]|\\.)*+"|“[^“”]*”'
_TOKEN = re.compile(rf'{_STRING}|["“;]|[^\s;"“]+')
_OPCODE = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
# What stands between semicolons and does not start with an operation's name, such as `Duals(2)`.
_NOTE = re.compile(rf"""\s*+(?![#;]|{_OPCODE.pattern}(?![^\s;"“]))((?:{_STRING}|[^;"“])[^;]*)""")
_MISSPELT = re.compile(rf"\b(?:{'|'.join([*_OF_MOVES, *_NUMBERS, 'id'])})\b")
_MATE_COUNT = re.compile(r"#([-+]?[0-9]{1,9})")
_MARKS = re.compile(r"[+#!?]+|e\.p\.[+#!?]*")
_DAGGERS = str.maketrans("†‡", "+#")
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=e[-+]))(?:[eE][-+]?[0-9]+)?")
_MOVE_NUMBER = re.compile(r"^[0-9]*\.+")
_ESCAPE = re.compile(r'\\([\\"nrt])')
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


def parse(line: str, *, variant: Variant | str = "chess") -> tuple[Board, dict[str, Any]]:
    """The board and the operations of one line of EPD, or EpdError.

    `bm`, `am`, `pv` and `sv` are lists of Moves, `pm` and `sm` are Moves, and numbers are numbers.

    >>> board, operations = parse('6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; dm 1; id "mate";')
    >>> operations
    {'bm': [Move.from_uci('a1a8')], 'dm': 1, 'id': 'mate'}
    """
    if not isinstance(line, str):
        raise wrong_type("a line of EPD; `read` takes paths and files", line)
    rules, line = as_variant(variant), line.removeprefix("\ufeff").strip()
    if "\n" in line or "\r" in line:
        raise EpdError("That is more than one line of EPD: `read` takes a file of them.")
    try:
        return _parse(line, rules)
    except ChessError as error:
        raise EpdError(str(error)) from error


def read(
    path_or_file: _Source, *, variant: Variant | str = "chess"
) -> Iterator[tuple[Board, dict[str, Any]]]:
    """Yield the board and operations of each line, but for blank ones and those that start with #.

    A bad line raises EpdError, with its number, when it is reached.
    """
    return _records(*_text_and_place(path_or_file), as_variant(variant), _parse)


def starts_in(path_or_file: _Source, variant: Variant) -> Iterator[Board]:
    """The position of each line, whatever notes follow it."""
    return _records(*_text_and_place(path_or_file), variant, _start)


def position_and_rest(line: str) -> tuple[str, str]:
    """A line's FEN and its operations, as they are written."""
    end = position.end() if (position := _POSITION.match(line)) else 0
    return " ".join(line[:end].split()), line[end:]


def epd_text(board: Board, fen: str, operations: Mapping[str, object]) -> str:
    """A FEN without its counters, and the operations."""
    words = fen.split()[:-2]
    for opcode, value in operations.items():
        if not _OPCODE.fullmatch(opcode):
            raise ChessError(f"{quoted(opcode)} cannot name an operation of EPD.")
        operands = _written_operands(board.copy(stack=False), opcode, value)
        words.append(" ".join([opcode, *operands]) + ";")
    return " ".join(words)


def _written_operands(board: Board, opcode: str, value: object) -> list[str]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    words = []
    for each in value if is_list else [] if value is None else [value]:  # type: ignore[attr-defined]
        if isinstance(each, Move) or opcode in _OF_MOVES:
            move = board.parse_san(each) if isinstance(each, str) else each
            words.append(board.san(move))
            if opcode in _LINES:
                board.push(move)
        elif isinstance(each, str):
            words.append(f'"{each.translate(_ESCAPES)}"')
        elif isinstance(each, Real) and not isinstance(each, bool) and math.isfinite(each):
            words.append(str(each))
        else:
            raise wrong_type(f"text, numbers or Moves for {opcode}", each)
    return sorted(words) if opcode in _ALTERNATIVES else words


def _text_and_place(path_or_file: _Source) -> tuple[str, str]:
    name: object
    content: str | bytes
    if isinstance(path_or_file, str | os.PathLike):
        name, content = os.fspath(path_or_file), Path(path_or_file).read_bytes()
    elif hasattr(path_or_file, "read"):
        name, content = getattr(path_or_file, "name", None), path_or_file.read()
    else:
        raise wrong_type("a path or an open file", path_or_file)
    where = f"{name}, line" if isinstance(name, str) else "Line"
    try:
        return content if isinstance(content, str) else decode(content), where
    except ChessError as error:
        raise EpdError(f"{name}: {error}" if isinstance(name, str) else str(error)) from None


def _records(
    text: str, where: str, variant: Variant, parse_line: Callable[[str, Variant], _Parsed]
) -> Iterator[_Parsed]:
    for number, written in enumerate(io.StringIO(text, newline=None), start=1):
        line = written.removeprefix("\ufeff").strip()  # joined files have a mark at each start
        if line and not line.startswith("#"):
            try:
                record = parse_line(line, variant)
            except ChessError as error:
                raise EpdError(f"{where} {number}: {error}") from error
            yield record


def _parse(line: str, variant: Variant) -> tuple[Board, dict[str, Any]]:
    board, rest = _position(line, variant)
    written, notes = _operations(rest)
    operations = _values(written, board)
    if notes:
        free = next((name for name in _COMMENTS if name not in operations), None)
        if free is None:
            raise EpdError(f"{quoted(notes[0])} is no operation, and c0 to c9 are all in use.")
        operations[free] = "; ".join(notes)
    return _with_counters(board, operations), operations


def _start(line: str, variant: Variant) -> Board:
    """Of what follows a position, only counters and UCI's `moves` change where a game starts."""
    board, rest = _position(line, variant)
    unquoted = re.sub(rf"(?<!\S)(?:{_STRING})", '""', rest)
    parts = [part.split() for part in unquoted.partition(" # ")[0].split(";")]
    counters = [words for words in parts if words and words[0] in _COUNTER_NAMES]
    board = _with_counters(board, _values(counters, board))
    if parts[0][:1] == ["moves"]:
        for move in _moves(parts[0][1:], board, is_a_line=True):
            board.push(move)
    return board


def _position(line: str, variant: Variant) -> tuple[Board, str]:
    fen, rest = position_and_rest(line)
    if not fen:
        raise EpdError("A line of EPD starts with a position.")
    return Board(fen, variant=variant), rest


def _with_counters(board: Board, operations: dict[str, Any]) -> Board:
    if operations.keys().isdisjoint(_COUNTER_NAMES):
        return board
    clock = operations.get("hmvc", board.halfmove_clock)
    number = operations.get("fmvn", board.fullmove_number)
    return Board(_COUNTERS.sub(f" {clock} {number}", board.fen()), variant=board.variant)


def _operations(text: str) -> tuple[list[list[str]], list[str]]:
    """The words of each operation, strings still in their quotes; and the notes among them."""
    operations: list[list[str]] = [[]]
    notes, at = [], 0
    while match := _TOKEN.search(text, at):
        token, at = match[0], match.end()
        if token in ('"', "“"):
            raise EpdError(f"The string {quoted(text[match.start() :])} has no closing quote.")
        if token.startswith("#") and not operations[-1]:
            break  # a comment
        if token != ";":
            operations[-1].append(token)
            continue
        operations.append([])
        if (note := _NOTE.match(text, at)) and not _MISSPELT.search(note[1]):
            notes.append(note[1].strip())
            at = note.end()
    return [*filter(None, operations)], notes


def _values(written: list[list[str]], board: Board) -> dict[str, Any]:
    operations: dict[str, Any] = {}
    for opcode, *operands in chain.from_iterable(map(_with_mate_count_apart, written)):
        if not _OPCODE.fullmatch(opcode):
            raise EpdError(f"{quoted(opcode)} cannot name an operation.")
        try:
            value = _value(opcode, operands, board)
        except ChessError as error:
            raise EpdError(f"In {opcode}: {error}") from error
        if operations.setdefault(opcode, value) != value:
            raise EpdError(f"The operation {opcode} is given twice, with different operands.")
    return operations


def _with_mate_count_apart(words: list[str]) -> list[list[str]]:
    """Suites of mates write `bm #3` for `dm 3`."""
    count = _MATE_COUNT.fullmatch(words[-1]) if words[0] == "bm" else None
    if count is None:
        return [words]
    return [words[:-1], ["dm", count[1]]] if len(words) > 2 else [["dm", count[1]]]


def _value(opcode: str, operands: list[str], board: Board) -> Any:
    if opcode in _OF_MOVES:
        moves = _moves(operands, board, is_a_line=opcode in _LINES)
        if opcode not in _SINGLE_MOVES:
            return moves
        if len(moves) != 1:
            raise EpdError("It takes one move.")
        return moves[0]
    values = [*map(_plain_value, operands)]
    if opcode in _NUMBERS and (len(values) != 1 or isinstance(values[0], str)):
        raise EpdError(f"It takes one number, not {quoted(' '.join(operands))}.")
    is_text = _TEXTS.fullmatch(opcode)
    if is_text and not any(map(_is_string, operands)) and [*map(str, values)] != operands:
        return " ".join(operands)  # as a number, `id 1.10` would be `id 1.1`
    if len(values) < 2:
        return values[0] if values else None
    if is_text:
        if not any(map(_is_string, operands)):
            return " ".join(operands)
        if not all(map(_is_string, operands)):
            raise EpdError("There are words outside its quotes. Is a ';' missing?")
    return values


def _moves(operands: list[str], board: Board, is_a_line: bool) -> list[Move]:
    board = board.copy()
    moves: list[Move] = []
    text = " ".join(str(_plain_value(word)) if _is_string(word) else word for word in operands)
    for word in text.translate(_DAGGERS).replace(",", " ").split():
        is_mark = moves and _MARKS.fullmatch(word)  # which stands apart from its move
        if not is_mark and (san := _MOVE_NUMBER.sub("", word)):
            moves.append(board.push_san(san) if is_a_line else board.parse_san(san))
    return moves


def _is_string(word: str) -> bool:
    return word.startswith(('"', "“"))


def _plain_value(word: str) -> str | int | float:
    if _is_string(word):
        return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), word[1:-1])
    if _INTEGER.fullmatch(word):
        return int(word)
    is_number = _DECIMAL.fullmatch(word) and math.isfinite(float(word))
    return float(word) if is_number else word
