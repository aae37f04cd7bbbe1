"""What is wrong with a game, in words; and which text is no game at all."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kingsafe.errors import ChessError, InvalidMoveError, quoted
from kingsafe.pgn.spelling import LANGUAGES
from kingsafe.rules.color import Color

if TYPE_CHECKING:
    from kingsafe.kernel.core import Board

UNCLOSED_COMMENT = "This comment is not closed, or has another inside it: braces do not nest."
UNCLOSED_VARIATION = "This variation is never closed."
STRAY_BRACE = "This '}' closes no comment."
STRAY_PARENTHESIS = "This ')' closes no variation."
EARLY_VARIATION = "A variation must follow the move that it replaces."
CUT_SHORT = "The game ends at a move number, so it may have been cut short."
LATE_START = "The moves do not start at 1, and no FEN tag gives their position."
BAD_GLYPH = "A '$' must be followed by a number from 0 to 255."

_MOVE = r"(?:[^\W\d_]{0,2}|[♔-♟])[a-p]?\d{0,2}[-x:]?[a-p]\d\d?(?:=?[A-Za-z])?|[O0]-[O0](?:-[O0])?"
_WHOLE_MOVE = rf"(?<![\w-])(?:{_MOVE})[+#!?]*(?![\w-])"
_LOOKS_LIKE_A_GAME = re.compile(
    rf'^\W*{_WHOLE_MOVE}|\d\s*[.…]+\s*{_WHOLE_MOVE}|"\s*\]|^\[|}}|^\s*1\.'
)
_TWO_NUMBERED_MOVES = re.compile(r"\b1 ?\.\s*\S+\s+\S+\s+2 ?\.")
_RESULT = re.compile(r"1-0|0-1|1/2|½|\s\*")
_FIRST_GAME = re.compile(
    rf"""
    (?P<comment> ^[ \t]*[;%].* | \{{[^}}]*\}} )
    | \[\s*\w+\s*["“] | ^[ \t]*\[(?:Event|Site|Date|Round|White|Black|Result|FEN|Variant)\b
    | ^[ \t]*\d+[ \t]*[.…].*?{_WHOLE_MOVE}
    | ^[ \t]*(?:\d+[ \t]+)?{_WHOLE_MOVE}(?=[ \t]*(?:$|[{{(*$;\d]|{_WHOLE_MOVE}))
    | (?<=\}})\s*(?:\d+\s*[.…]+\s*)?{_WHOLE_MOVE}
    """,
    re.MULTILINE | re.VERBOSE,
)
_LONGEST_TITLE = 20_000


@dataclass(frozen=True, slots=True)
class Fault:
    """A fault in a game's text. Lines and columns count from 1."""

    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.message}"


def word_fault(board: Any, word: str, language: str | None, is_out_of_turn: bool) -> str:
    """Why a word is not a move on this board."""
    if is_out_of_turn:
        return (
            f"The number before {quoted(word)} makes it {board.turn.opponent}'s move, but it is "
            f"{board.turn}'s turn: a move may be missing."
        )
    if language is not None:
        letters = LANGUAGES[language]
        return f"{quoted(word)} is not a move in the language {language}, which has {letters}."
    try:
        board.parse_san(word)
    except InvalidMoveError as error:
        is_foreign = re.fullmatch(r"[^\W\d_a-zKQRBNP]\w?[a-h]?\d?[x:-]?[a-h]\d\W*", word)
        return (
            f"{error} If the file is not in English, give its language."
            if is_foreign
            else str(error)
        )
    except ChessError as error:
        return f"{_numbered(board, word)}: {error}"
    return f"{quoted(word)} is not a move."


def _numbered(board: Board, word: str) -> str:
    return f"{board.fullmove_number}{'.' if board.turn is Color.WHITE else '...'} {word}"


def too_deep(limit: int) -> str:
    return f"Variations nest at most {limit} deep."


def after_result(text: str) -> str:
    return f"{quoted(text)} stands after the game's result."


def is_heading(line: str) -> bool:
    """Whether a line between games is only prose: no move, tag or half of a comment."""
    return len(line) < _LONGEST_TITLE and not _LOOKS_LIKE_A_GAME.search(line)


def title_of(start: bytes) -> str:
    """What stands above a file's first game. Comments that lead into moves are not part of it."""
    text = start[:_LONGEST_TITLE].decode(errors="ignore")
    comments_start = comments_end = 0
    head = text.replace("\r", "\n")
    for match in _FIRST_GAME.finditer(head):
        follows_comment = not head[comments_end : match.start()].strip()
        if match["comment"]:
            comments_start = comments_start if follows_comment else match.start()
            comments_end = match.end()
        else:
            is_tag = match[0].lstrip().startswith("[")
            length = comments_start if follows_comment and not is_tag else match.start()
            # Moves that share a line with prose are a game if they run on, or reach a result.
            moves = _TWO_NUMBERED_MOVES.search(head, comments_end)
            if (
                moves
                and moves.start() < length
                and (not is_tag or _RESULT.search(head, moves.end(), length))
            ):
                return text[: moves.start()]
            return text[:length]
    moves = _TWO_NUMBERED_MOVES.search(head)
    return text[: moves.start()] if moves else ""
