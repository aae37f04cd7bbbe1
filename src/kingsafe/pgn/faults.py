"""What is wrong with a game, in words."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from kingsafe.errors import ChessError, InvalidMoveError, quoted
from kingsafe.kernel.core import Board
from kingsafe.pgn.notations import advice_for
from kingsafe.pgn.spelling import IDEA, LANGUAGES, respelled, tidied
from kingsafe.rules.color import Color

MAX_FAULTS = 100  # explaining an illegal move takes a thousand times as long as making a legal one

UNCLOSED_COMMENT = "This comment is not closed, or has another inside it: braces do not nest."
INNER_BRACE = "This comment has a '{' inside it, and braces do not nest: remove that, or add a '}'."
UNCLOSED_VARIATION = "This variation is never closed."
STRAY_BRACE = "This '}' closes no comment."
STRAY_PARENTHESIS = "This ')' closes no variation."
EARLY_VARIATION = "A variation must follow the move that it replaces."
HIDDEN_MOVES = "A ';' starts a comment, but here it seems to part moves: write a comma."
CUT_SHORT = "The game ends at a move number, so it may have been cut short."
LATE_START = "The moves do not start at 1, and no FEN tag gives their position."
BAD_GLYPH = "A '$' must be followed by a number from 0 to 255."


@dataclass(frozen=True, slots=True)
class Fault:
    """A fault in a game's text, as listed in `Record.errors`. Lines and columns count from 1."""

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
            else f"{error}{advice_for(word, board.variant)}"
        )
    except ChessError as error:
        return f"{_numbered(board, word)}: {error}{advice_for(word, board.variant)}"
    return f"{quoted(word)} is not a move."


def _numbered(board: Board, word: str) -> str:
    return f"{board.fullmove_number}{'.' if board.turn is Color.WHITE else '...'} {word}"


def too_deep(limit: int) -> str:
    return f"Variations nest at most {limit} deep."


def after_result(text: str) -> str:
    return f"{quoted(text)} stands after the game's result."


def no_result(text: str) -> str:
    return f"{quoted(text)} is neither a move nor a result: 1-0, 0-1 or 1/2-1/2."


def too_many() -> str:
    return f"The game has more faults: only the first {MAX_FAULTS} are explained."


def unclear_mark(
    board: Any, word: str, following: str, language: str | None, is_numbered: bool
) -> str | None:
    """Why a mark before the word `following` cannot be taken for one; or None."""
    text = tidied(f"{word} {following}")
    if letter := re.match(r"([ND])[ .,=]+(\S+)", text):
        mark, rest = letter.groups()
        if _is_move(board, mark + rest, language) or (is_numbered and re.match("[a-z@]", rest)):
            return (
                f"{quoted(mark)} is not a move, and before {quoted(rest)} it could be a piece "
                "as well as a mark: remove the space, or write the next move's number."
            )
    elif not is_numbered and (idea := IDEA.match(text)):
        return (
            f"{quoted(idea[0])} may be only an idea or a remark: number the move if it was played."
        )
    return None


def _is_move(board: Board, word: str, language: str | None) -> bool:
    """Whether the piece that a word starts with can go to its square."""
    tokens = (respelled(word.encode(), language, board.height) or b"").decode()
    named = re.match(r"([A-Z])\S*?([a-p]\d+)(?: |$)", tokens)
    return named is not None and any(
        str(move.to) == named[2] and board.san(move)[0] == named[1] for move in board.legal_moves()
    )
