"""The list of a collection's segments. Replacing it is what makes a change take effect."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from kingsafe.errors import CollectionError
from kingsafe.pgn.start import reading_options
from kingsafe.replacing import replacement

MANIFEST = "collection.json"
FORMAT = 1
SEGMENT_NAME = "games-[0-9]{6}-[0-9a-f]{8}"
_TOO_LARGE = 2**48

Tags = dict[str, str]


@dataclass(frozen=True, slots=True)
class Reading:
    """The options with which some games were read. A variant is given by the tags that name it."""

    language: str | None
    variant: Tags
    variants: list[Tags]
    notation: str | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """What the manifest says of one segment."""

    name: str
    games: int
    bucket_bits: int
    starts_at: int
    checksums_at: int
    checksum: int
    index_bytes: int
    table_bytes: int
    reading: Reading


def damage(path: Path) -> str:
    return f"{path} is damaged or cut short. Restore it, or build again in a new folder."


def are_tags(given: object) -> bool:
    """Whether something from JSON is a list of Tags."""
    return isinstance(given, list) and all(
        isinstance(tags, dict) and all(isinstance(value, str) for value in tags.values())
        for tags in given
    )


def read_manifest(folder: Path) -> list[Listing]:
    path = folder / MANIFEST
    if not path.exists():
        cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise CollectionError(f"{folder} is not a collection: {cause}.")
    try:
        fields = json.loads(path.read_bytes())
        stated, segments = fields["format"], fields.get("segments")
        is_newer = stated > FORMAT
        if stated == FORMAT and fields["checksum"] == _checksum(segments):
            return list(map(_listing, segments))
    except (ValueError, TypeError, KeyError, RecursionError):
        is_newer = False
    if is_newer:
        raise CollectionError(
            f"{path} is in format {stated}, and this Kingsafe reads formats up to {FORMAT}. "
            "Upgrade to a newer Kingsafe."
        )
    raise CollectionError(damage(path))


def write_manifest(folder: Path, listings: list[Listing]) -> None:
    segments = list(map(asdict, listings))
    fields = {"format": FORMAT, "checksum": _checksum(segments), "segments": segments}
    with replacement(folder / MANIFEST) as file:
        file.write(json.dumps(fields, indent=2).encode() + b"\n")


def _listing(fields: Any) -> Listing:
    """Anyone can write a right checksum, so it does not show that the fields make sense."""
    reading = Reading(**fields["reading"])
    reading_options(reading.language, "chess", (), reading.notation)
    listing = Listing(**fields | {"reading": reading})
    name, *numbers, _ = astuple(listing)
    if not (
        re.fullmatch(SEGMENT_NAME, name)
        and all(type(number) is int and 0 <= number < _TOO_LARGE for number in numbers)
        and are_tags([reading.variant, *reading.variants])
    ):
        raise ValueError
    return listing


def _checksum(segments: Any) -> int:
    return crc32(json.dumps(segments, sort_keys=True, separators=(",", ":")).encode())
