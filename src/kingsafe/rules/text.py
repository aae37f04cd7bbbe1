"""The one place where bytes become text."""

from __future__ import annotations

from charset_normalizer import from_bytes

from kingsafe.errors import ChessError


def decode(raw: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    match = from_bytes(raw, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()
    if match is None:
        raise ChessError("The input is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)
