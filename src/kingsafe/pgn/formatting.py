"""A game as text, in PGN's export format."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping

from kingsafe.errors import ChessError, quoted
from kingsafe.kernel.core import Board, Move
from kingsafe.pgn.commands import write_clock
from kingsafe.pgn.faults import too_deep
from kingsafe.pgn.scanner import MAX_VARIATION_DEPTH
from kingsafe.pgn.spelling import ROSTER
from kingsafe.pgn.tree import Node
from kingsafe.rules.color import Color

_WIDTH = 79
_UNKNOWN = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??"}
_NAME = re.compile(r'[^\x00-\x20\[\]"{}%\\]+')
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
# At the start of a line, `[` could be taken for a tag and `%` hides the line.
_WORD = re.compile(r"(?:\[%[^\]]{0,30}\]|\S)+(?: (?:\[(?!%)|%)\S*)*")
_LINE_BREAK = "\n"
# Marks the side on which a parenthesis takes no space. No comment can hold it.
_GLUE = "\0"


def tag_section(tags: Mapping[str, str]) -> str:
    """The seven-tag roster and then the other tags, with `SetUp` before any `FEN`."""
    lines = []
    stated = tags.get("Result", "")  # a forfeit such as `+/-` has no standard form, and is kept
    shown = stated if str(stated).strip("?") else "*"
    for name, value in (_UNKNOWN | dict(tags) | {"Result": shown}).items():
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise ChessError(f"{quoted(name)} cannot name a tag: use letters, digits and '_'.")
        if name == "FEN":
            lines.append('[SetUp "1"]\n')
        if name != "SetUp" or "FEN" not in tags:
            text = _CONTROLS.sub(" ", str(value)).replace("\\", "\\\\").replace('"', '\\"')
            lines.append(f'[{name} "{text}"]\n')
    return "".join(lines)


def move_section(start: Board, root: Node, result: str) -> str:
    """The moves, variations, comments and result, in wrapped lines."""
    return "\n".join(_wrapped([*_words(start.copy(), root), result]))


def _words(board: Board, root: Node) -> Iterator[str]:
    yield from _glyphs(root)
    yield from _comment(root.comment)
    # A stack stands in for recursion. It holds Nodes to write, Moves to make, plies to go back to,
    # and parentheses.
    tasks: list[Node | Move | str | int] = [*root._variations[:1]]
    is_interrupted, depth = True, 0
    while tasks:
        task = tasks.pop()
        if isinstance(task, Node):
            words = _move_words(board, task, is_interrupted)
            is_interrupted = words[-1].endswith(("}", _LINE_BREAK))
            yield from words
            tasks += reversed(list(_tasks_after(board, task)))
        elif isinstance(task, Move):
            board.push(task)
        elif isinstance(task, int):
            for _ in range(board._ply_count() - task):
                board.pop()
        else:
            is_interrupted, depth = True, depth + (1 if task == "(" else -1)
            if depth > MAX_VARIATION_DEPTH:
                raise ChessError(too_deep(MAX_VARIATION_DEPTH))
            yield f"({_GLUE}" if task == "(" else f"{_GLUE})"


def _tasks_after(board: Board, node: Node) -> Iterator[Node | Move | str | int]:
    """The alternatives to a main move, each followed by a return to this ply; then what follows."""
    siblings = node._required_parent()._variations
    if node is siblings[0]:
        for sibling in siblings[1:]:
            yield from ("(", sibling, ")", board._ply_count())
    yield node.move or Move.null()
    yield from node._variations[:1]


def _move_words(board: Board, node: Node, is_interrupted: bool) -> list[str]:
    preface = _comment(node.starting_comment)
    san = board.san(node.move or Move.null())
    if board.turn is Color.WHITE:
        san = f"{board.fullmove_number}. {san}"
    elif is_interrupted or preface:
        san = f"{board.fullmove_number}... {san}"
    commands = ""
    if node.evaluation is not None:
        commands += f"[%eval {node.evaluation}] "
    if node.clock is not None:
        if not 0 <= node.clock < math.inf:
            raise ChessError(f"A clock shows a number of seconds, not {quoted(node.clock)}.")
        commands += f"[%clk {write_clock(node.clock)}] "
    if commands and _has_brace(node.comment):
        return [*preface, san, *_glyphs(node), *_comment(commands), *_comment(node.comment)]
    return [*preface, san, *_glyphs(node), *_comment(commands + node.comment)]


def _glyphs(node: Node) -> list[str]:
    for nag in node.nags:
        if not isinstance(nag, int) or not 0 <= nag <= 255:
            raise ChessError(f"A NAG is a number from 0 to 255, not {quoted(nag)}.")
    return [f"${nag:d}" for nag in node.nags]


def _has_brace(text: str) -> bool:
    return "{" in text or "}" in text


def _comment(text: str) -> list[str]:
    plain = text and " ".join(_CONTROLS.sub(" ", text).split())
    if not plain:
        return []
    if _has_brace(plain):  # PGN has no escape for a brace, but a comment after `;` may hold one
        return [f"; {line}{_LINE_BREAK}" for line in _wrapped(_WORD.findall(plain), _WIDTH - 2)]
    return _WORD.findall(f"{{{plain}}}")


def _wrapped(words: Iterable[str], width: int = _WIDTH) -> Iterator[str]:
    line, is_glued = "", False
    for marked in words:
        word = marked.strip(_GLUE)
        gap = "" if not line or is_glued or marked.startswith(_GLUE) else " "
        is_glued = marked.endswith(_GLUE)
        if line and len(line) + len(gap) + len(word.removesuffix(_LINE_BREAK)) > width:
            yield line
            line = gap = ""
        line += gap + word
        if line.endswith(_LINE_BREAK):
            yield line.removesuffix(_LINE_BREAK)
            line = ""
    if line:
        yield line
