"""Reading a book."""

from __future__ import annotations

import mmap
import os
import random
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from kingsafe.closing import Closing
from kingsafe.errors import BookError, wrong_type
from kingsafe.kernel.core import Board, Move
from kingsafe.polyglot.finder import Entries

_ENTRY_BYTES = 16
_SAMPLES = 32  # of the keys: the format has no signature, but no other file would be in order
_WEIGHT = itemgetter(1)


class Entry(NamedTuple):
    """One of a book's moves."""

    move: Move
    weight: int
    """From 0 to 65,535. A move is played in proportion to it."""
    learn: int
    """32 bits that some programs keep results in. Most books have 0."""


_as_entry = partial(tuple.__new__, Entry)  # Entry._make would take longer than the look-up


class Book(Closing):
    """A Polyglot `.bin` file. It is mapped into memory, so a large one opens as fast as a small.

    Any number of threads may share one Book. `len()` counts its entries.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        self._entries: Entries | None = _mapped(Path(path))

    @property
    def path(self) -> Path:
        """The book's file."""
        return self._path

    def entries(self, board: Board, *, minimum_weight: int = 1) -> list[Entry]:
        """The book's legal moves here, heaviest first. A weight of 0 marks one as deleted."""
        found = self._open_entries().find(board, minimum_weight)
        found.sort(key=_WEIGHT, reverse=True)
        return [*map(_as_entry, found)]

    def choose(self, board: Board, rng: random.Random | None = None) -> Move | None:
        """One of the book's moves, at random by weight; None if it has none here."""
        if not isinstance(rng, random.Random | None):
            raise wrong_type("a random.Random", rng)
        return weighted_choice(self.entries(board), rng)

    def close(self) -> None:
        """Unmap the file, as soon as the look-ups that are under way have ended."""
        self._entries = None

    def _open_entries(self) -> Entries:
        entries = self._entries
        if entries is None:
            raise BookError(f"The book {self._path} is closed.")
        return entries

    def __len__(self) -> int:
        return len(self._open_entries())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._path,)

    def __repr__(self) -> str:
        return f"Book({str(self._path)!r})"


def weighted_choice(entries: list[Entry], rng: random.Random | None) -> Move | None:
    """One of their moves, or None if there are none."""
    if not entries:
        return None
    return (rng or random).choices(entries, [entry.weight for entry in entries])[0].move


def _mapped(path: Path) -> Entries:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise BookError(f"The book {path} is not a file.")
        if size == 0:
            raise BookError(f"The book {path} is empty.")
        if size % _ENTRY_BYTES:
            raise BookError(f"{path} is cut short, or is not a Polyglot book: none has its size.")
        with path.open("rb") as file:
            entries = Entries(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise BookError(f"The book {path} cannot be read: {error.strerror}.") from error
    keys = [entries.key_at((len(entries) - 1) * step // _SAMPLES) for step in range(_SAMPLES + 1)]
    if keys != sorted(keys) or not keys[-1]:
        raise BookError(f"{path} is damaged, or is not a Polyglot book: its keys are out of order.")
    return entries
