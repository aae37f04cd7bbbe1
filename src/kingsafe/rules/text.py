"""The one place where bytes become text."""

from __future__ import annotations

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress

from kingsafe.errors import ChessError

COMPRESSED = re.compile(
    rb"PK\x03\x04|\x1f\x8b|BZh[1-9]|\xfd7zXZ|\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"
)
_WIDE_LETTERS = re.compile(rb"(?:[ -~]\0){4}")


def marked_encoding(start: bytes) -> str | None:
    """UTF-16, if its mark is there. Without one its zero bytes would pass for UTF-8."""
    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf-16"
    if not start.startswith(BOM_UTF8) and _WIDE_LETTERS.search(start, 0, 200):
        raise ChessError(
            "The input seems to be UTF-16 with no byte-order mark: save it as UTF-8, or give "
            f"its encoding as utf-16-{'le' if start[0] else 'be'}."
        )
    return None


def decode(raw: bytes) -> str:
    """A whole file that was saved as UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    if COMPRESSED.match(raw):
        raise ChessError("The input is compressed. Unpack it first.")
    marked = marked_encoding(raw)
    return decode_as(raw, marked) if marked else decode_as(raw, "utf-8", "cp1252")


def decode_as(raw: bytes, *encodings: str) -> str:
    """By the first of these encodings in which all of it is valid."""
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return raw.removeprefix(BOM_UTF8).decode(encoding)
    raise ChessError(
        "The input is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8, "
        "or give its encoding."
    )
