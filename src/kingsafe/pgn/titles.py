"""Which text in a file is no game at all: a title above the first, or a heading between two."""

from __future__ import annotations

import re

_MOVE = r"(?:[^\W\d_]{0,2}|[♔-♟])[a-p]?\d{0,2}[-x:@]?[a-p]\d\d?(?:=?[A-Za-z])?|[O0]-[O0](?:-[O0])?"
# A class of Chinese characters would take milliseconds to compile.
_MOVE += r"|\w\w(?:进\w|進\w|退\w|平\w)|[ACEHKPR][1-9][-+=.][1-9]"  # Chinese and WXF
_MOVE += r"|[A-I]\d-[A-I]\d|\d[a-i]\d[a-i]"  # ICCS and USI
_WHOLE_MOVE = rf"(?<![\w-])(?:{_MOVE})[+#!?]*(?![\w-])"
# The two long patterns take milliseconds to compile, and most files need neither.
_LOOKS_LIKE_A_GAME = rf'^\W*(?:\d+\s+)?{_WHOLE_MOVE}|\d\s*[.…]+\s*{_WHOLE_MOVE}|"\s*\]|^\[|}}'
_LOOKS_LIKE_A_GAME += r"|^\s*1(?:\.| (?!\s*[-:\u2010-\u2015\u2212]\s*\d))"  # move one, not a score
_TWO_NUMBERED_MOVES = re.compile(r"\b1 ?\.\s*\S+\s+\S+\s+2 ?\.")
_RESULT = re.compile(r"1-0|0-1|1/2|½|\s\*")
_FIRST_GAME = rf"""
    (?P<comment> ^[ \t]*[;%].* | \{{[^}}]*\}} )
    | \[\s*\w+\s*["“] | ^[ \t]*\[(?:Event|Site|Date|Round|White|Black|Result|FEN|Variant)\b
    | ^[ \t]*\d+[ \t]*[.…].*?{_WHOLE_MOVE}
    | ^[ \t]*(?:\d+[ \t]+)?{_WHOLE_MOVE}(?=[ \t]*(?:$|[{{(*$;\d]|{_WHOLE_MOVE}))
    | (?<=\}})\s*(?:\d+\s*[.…]+\s*)?{_WHOLE_MOVE}
    """
_LONGEST_TITLE = 20_000


def is_heading(line: str) -> bool:
    """Whether a line between games is only prose: no move, tag or half of a comment."""
    return len(line) < _LONGEST_TITLE and not re.search(_LOOKS_LIKE_A_GAME, line)


def title_of(start: bytes) -> str:
    """What stands above a file's first game. Comments that lead into moves are not part of it."""
    if start.startswith(b'[Event "'):
        return ""
    text = start[:_LONGEST_TITLE].decode(errors="ignore")
    comments_start = comments_end = 0
    head = text.replace("\r", "\n")
    for match in re.finditer(_FIRST_GAME, head, re.MULTILINE | re.VERBOSE):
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
