"""Changing a collection's folder, by one writer at a time, and wholly or not at all."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from kingsafe.collection.manifest import (
    MANIFEST,
    SEGMENT_NAME,
    Listing,
    read_manifest,
    write_manifest,
)
from kingsafe.errors import CollectionError, quoted
from kingsafe.replacing import locked, write_to_disk

_LOCK = ".lock"
_SEGMENT_FILE = re.compile(rf"\.?(?P<name>{SEGMENT_NAME})\.(parquet|index)(\.new)?")


class Change:
    """New segments, which stay hidden, from other tools too, until all are written."""

    def __init__(self, folder: Path, kept: list[Listing]) -> None:
        self._folder, self._listings = folder, kept
        self._drafts: dict[Path, Path] = {}
        self.games = 0

    def add(self, listing: Listing, table: bytes, index: bytes) -> None:
        name = f"games-{len(self._listings):06}-{secrets.token_hex(4)}"
        for suffix, content in (("parquet", table), ("index", index)):
            draft = self._folder / f".{name}.{suffix}.new"
            self._drafts[draft] = self._folder / f"{name}.{suffix}"
            try:
                with draft.open("xb") as file:
                    file.write(content)
                    write_to_disk(file)
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(self._folder)) from None
        self._listings.append(replace(listing, name=name))
        self.games += listing.games

    def commit(self) -> None:
        for draft, final in self._drafts.items():
            draft.rename(final)
        _keep_names(self._folder)
        write_manifest(self._folder, self._listings)
        _keep_names(self._folder)


@contextmanager
def changing(folder: Path, *, afresh: bool) -> Iterator[Change]:
    """The change takes effect if the block ends well. With `afresh` it replaces all the games."""
    is_new = afresh and not folder.exists()
    if is_new:
        folder.mkdir(parents=True, exist_ok=True)
    elif afresh:
        _require_only_a_collection(folder)
    if not afresh or (folder / MANIFEST).exists():
        read_manifest(folder)  # what is newer or damaged is left as it is
    busy = CollectionError(f"Another writer is changing {folder}. Try again when it has finished.")
    lock = locked(folder / _LOCK, busy)
    try:
        _remove_unlisted(folder)
        change = Change(folder, [] if afresh else read_manifest(folder))
        yield change
        change.commit()
    finally:
        with lock:
            _remove_unlisted(folder)
        if is_new and os.listdir(folder) == [_LOCK]:
            with suppress(OSError):
                (folder / _LOCK).unlink()
                folder.rmdir()


def _require_only_a_collection(folder: Path) -> None:
    if not folder.is_dir():
        raise CollectionError(f"{folder} is a file, and a collection is a folder.")
    names = sorted(os.listdir(folder))
    for name in names:
        if not (name[0] == "." or name == MANIFEST or _SEGMENT_FILE.fullmatch(name)):
            raise CollectionError(
                f"{folder} holds other things, such as {quoted(name)}. "
                "Build a collection in a new or empty folder."
            )
    if MANIFEST not in names and any(name[0] != "." for name in names):
        raise CollectionError(
            f"{folder} holds a collection's games without their {MANIFEST}. "
            "Restore it, or build again in a new folder."
        )


def _remove_unlisted(folder: Path) -> None:
    """What a stopped writer has left, and what a new build has replaced."""
    listed = {each.name for each in read_manifest(folder)} if (folder / MANIFEST).exists() else ()
    for name in os.listdir(folder):
        if (found := _SEGMENT_FILE.fullmatch(name)) and found["name"] not in listed:
            with suppress(OSError):  # Windows deletes no file that a reader has open
                (folder / name).unlink()


def _keep_names(folder: Path) -> None:
    """Make the renamings so far outlast a cut in the power."""
    with suppress(OSError):  # Windows, and some networks' file systems, cannot flush a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
