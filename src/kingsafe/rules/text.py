"""The one place where bytes become text."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from itertools import chain

from charset_normalizer import CharsetMatch, from_bytes

from kingsafe.errors import ChessError, quoted

_NOT_ASCII = bytes(range(128, 256))
_SAMPLE = 64


def _best_match(raw: bytes) -> CharsetMatch | None:
    # All of the bytes must decode. The sample only ranks the encodings in which they do.
    return from_bytes(
        raw,
        cp_isolation=["utf_8", "cp1252", "utf_16"],
        threshold=1.0,
        steps=1,
        chunk_size=_SAMPLE,
        preemptive_behaviour=False,
    ).best()


def _required_match(raw: bytes) -> CharsetMatch:
    match = _best_match(raw)
    if match is None:
        raise ChessError(
            "The input is not text in UTF-8, UTF-16 or Windows-1252: give its encoding."
        )
    return match


def decode(raw: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    return str(_required_match(raw))


def _as_utf8(raw: bytes) -> bytes:
    match = _required_match(raw)
    return raw if match.encoding == "utf_8" else str(match).encode()


def utf8_blocks(blocks: Iterator[bytes], encoding: str | None) -> Iterator[bytes]:
    """A stream as UTF-8. Each block is judged afresh, since the first accent may come late."""
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    opening = _best_match(first[:_SAMPLE])
    if encoding is None and opening is not None and opening.encoding == "utf_16":
        encoding = opening.encoding  # only its first block has the mark that identifies it
    if encoding is not None:
        try:
            "".encode(encoding)  # refuses the codecs that are not for text
            yield from map(str.encode, codecs.iterdecode(blocks, encoding))
        except LookupError:
            raise ChessError(f"Unknown encoding {quoted(encoding)}.") from None
        except UnicodeError as error:
            raise ChessError(f"The input is not text in {encoding}: {error}.") from None
        return
    held = b""
    for block in blocks:
        raw = held + block
        whole_characters = raw.rstrip(_NOT_ASCII) or raw
        held = raw[len(whole_characters) :]
        yield _as_utf8(whole_characters)
    yield _as_utf8(held)
