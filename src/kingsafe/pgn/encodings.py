"""Games that are not in UTF-8: in Windows-1252 or, as most of xiangqi's are, in GBK or Big5."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from functools import cache

from kingsafe.regional.chinese import BLACK_NUMERALS, RED_NUMERALS
from kingsafe.rules.text import decode_as

EVENT_TAG = b'\n[Event "'
GARBLED = "This seems to be Chinese, read in the wrong encoding: give it, such as gbk or big5."

_DIRECTIONS = {"gb18030": "进進退平", "cp950": "進退平"}  # these extend GBK and Big5
_DOUBLE_BYTES = rb"(?:[\x81-\xfe][\x40-\xfe]){2,}"  # two or more characters of either
# Accented letters and punctuation that happen to have that shape.
_WESTERN = rb"(?:[\xc0-\xfe][a-z]|[\xe0-\xfe]{2}(?![\x80-\xff]{2})|[\x85\x91-\x97].)+"


@cache
def _end_of_move(codec: str) -> re.Pattern[bytes]:
    """A direction and a numeral, which no Western text has by chance."""
    choices = (
        b"|".join(re.escape(character.encode(codec)) for character in characters)
        for characters in (_DIRECTIONS[codec], RED_NUMERALS + BLACK_NUMERALS)
    )
    return re.compile(b"(?:%b)(?:%b)" % tuple(choices))


def in_utf8(block: bytes) -> bytes:
    """A block of whole games. People join files, so each game may have an encoding of its own."""
    try:
        block.isascii() or block.decode()
    except UnicodeDecodeError:
        games = block.replace(BOM_UTF8 + b"[", b"[").split(EVENT_TAG)
        return EVENT_TAG.join(
            game if game.isascii() else decode_as(game, *_encodings_for(game)).encode()
            for game in games
        )
    return block


def _encodings_for(game: bytes) -> list[str]:
    """GBK and Big5 have no mark to be known by. A move in Chinese shows which, but names cannot."""
    shown = [codec for codec in _DIRECTIONS if _end_of_move(codec).search(game)]
    return ["utf-8", *(shown if len(shown) == 1 else ()), "cp1252"]


def garbled_at(text: bytes) -> int | None:
    """The byte of some UTF-8 at which Chinese seems to have been read as Windows-1252."""
    try:
        saved = b"" if text.isascii() else text.decode().encode("cp1252")
    except UnicodeError:
        return None
    for found in re.finditer(_DOUBLE_BYTES, saved):
        if not re.fullmatch(_WESTERN, found[0]):
            return len(saved[: found.start()].decode("cp1252").encode())
    return None
