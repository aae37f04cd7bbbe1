"""A collection with some bytes changed, and its checksums made right again or not."""

import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from fuzz.common import random_game, saved
from kingsafe import Board
from kingsafe.collection import Collection
from kingsafe.pgn import Record

CHECKED_BYTES = 1024
WHITES_RATING = 14  # its place in the index, for the first game
MANIFEST = "collection.json"


@cache
def files() -> dict[str, bytes]:
    """The index, the manifest and the table, in some order."""
    variants = ("chess", "chess", "chess960", "crazyhouse", "shogi")
    games = (Record.from_board(random_game(name, 20 + at)) for at, name in enumerate(variants))
    source = saved("games.pgn", "\n".join(map(str, games)).encode())
    folder = source.with_name("whole")
    Collection.build(source, folder, jobs=1)
    return {path.name: path.read_bytes() for path in sorted(folder.glob("[!.]*.*"))}


def seeds() -> Iterator[bytes]:
    yield b"\1"
    index = next(number for number, name in enumerate(files()) if name.endswith("index"))
    yield b"\1" + struct.pack("<BHB", index, WHITES_RATING, 99)  # refused if a checksum is wrong


def with_checksums(changed: dict[str, bytearray]) -> None:
    """Those of the blocks, then the one of those, and last the manifest's own."""
    (segment,) = json.loads(files()[MANIFEST])["segments"]
    index, table = (changed[f"{segment['name']}.{kind}"] for kind in ("index", "parquet"))
    end = segment["checksums_at"]
    blocks = (
        part[at : at + CHECKED_BYTES]
        for part in (index[:end], table)
        for at in range(0, len(part), CHECKED_BYTES)
    )
    index[end:] = b"".join(struct.pack("<I", zlib.crc32(block)) for block in blocks)
    with suppress(ValueError, LookupError, TypeError):  # the manifest may have lost its shape
        fields = json.loads(changed[MANIFEST])
        fields["segments"][0]["checksum"] = zlib.crc32(index[end:])
        listed = json.dumps(fields["segments"], sort_keys=True, separators=(",", ":"))
        changed[MANIFEST][:] = json.dumps(
            fields | {"checksum": zlib.crc32(listed.encode())}
        ).encode()


def run(data: bytes) -> None:
    """The first byte says whether to mend the checksums. Each four after it make one change."""
    changed = {name: bytearray(content) for name, content in files().items()}
    contents = list(changed.values())
    for which, at, value in struct.iter_unpack("<BHB", data[1 : 1 + (len(data) - 1) // 4 * 4]):
        content = contents[which % len(contents)]
        content[at % len(content)] = value
    if data[:1] != b"\0":
        with_checksums(changed)
    paths = [saved(f"changed/{name}", content) for name, content in changed.items()]
    games = Collection(paths[0].parent)
    games.moves(Board())
    games.find(position=random_game("chess", 20).fen())
    games.find(material="KQ0-9R0-9B0-9N0-9P0-7vKQ0-9R0-9B0-9N0-9P0-8", min_plies=3)
    games.find(player="ann", ending="checkmate")
    games.find(pawns="8/pppppppp/8/8/8/8/PPPPPPPP/8", ending="stalemate")
    games.duplicates()
    for number in range(len(games)):
        str(games[number])
