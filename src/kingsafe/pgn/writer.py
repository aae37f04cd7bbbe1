"""Writing games to a file."""

from __future__ import annotations

from collections.abc import Iterable

from kingsafe.errors import wrong_type
from kingsafe.pgn.files import Source, write_text
from kingsafe.pgn.record import Record


def write(records: Iterable[Record] | Record, path_or_file: Source) -> None:
    """Write games as UTF-8 in export format, compressed if the path ends in `.gz`, `.zst` or so.

    A path is replaced only when all has been written, so it may be the one that is being read.
    """
    write_text(map(_text, [records] if isinstance(records, Record) else records), path_or_file)


def _text(record: Record) -> str:
    if not isinstance(record, Record):
        raise wrong_type("a Record, such as Record.from_game(game)", record)
    return f"{record}\n"
