"""Reading one segment: a table of games, and its index."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, cast
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kingsafe.collection.index import NO_START, ROW, checksum_bytes
from kingsafe.collection.manifest import Listing, Tags, are_tags, damage
from kingsafe.collection.packing import GAMES_A_GROUP
from kingsafe.collection.replayer import CheckedFile, Games
from kingsafe.collection.table import Table
from kingsafe.errors import CollectionError
from kingsafe.kernel.core import Board
from kingsafe.pgn.formatting import plain_move_section
from kingsafe.pgn.reader import record_at
from kingsafe.pgn.record import Record
from kingsafe.pgn.scanner import GameSplitter
from kingsafe.pgn.start import shared_start, variant_options
from kingsafe.rules.variant import Variant
from kingsafe.selection.endings import ending_at


class TagColumn(NamedTuple):
    """One tag of every game."""

    values: list[str | None]
    """Each once. The last is None, for the games without the tag."""
    numbers: NDArray[Any]
    """For each game, which value it has."""


class StoredGame(NamedTuple):
    """What the table has of a game beside its moves."""

    tags: Tags
    result: str
    pgn: str | None
    line: int
    error: str | None


class RowGroup:
    """Up to GAMES_A_GROUP games. Arrow converts whole columns far more quickly than rows."""

    def __init__(self, tags: Any, *others: Any) -> None:
        self._ends = tags.offsets.to_pylist()
        self._names, self._values = tags.keys.to_pylist(), tags.items.to_pylist()
        self._others = [column.to_pylist() for column in others]

    def at(self, row: int) -> StoredGame:
        own = slice(self._ends[row], self._ends[row + 1])
        tags = dict(zip(self._names[own], self._values[own], strict=True))
        return StoredGame(tags, *[column[row] for column in self._others])


class Starts:
    """The positions from which a segment's games start, by number."""

    def __init__(
        self, index: CheckedFile, listing: Listing, own: tuple[Variant, ...], damage: str
    ) -> None:
        self._index, self._listing, self._own, self._damage = index, listing, own, damage

    @cached_property
    def tags(self) -> list[Tags]:
        size = self._listing.checksums_at - self._listing.starts_at
        text = bytes(self._index.read(self._listing.starts_at, size))
        with suppress(ValueError, RecursionError):
            if are_tags(listed := json.loads(text)):
                return list(listed)
        raise CollectionError(self._damage)

    def board(self, number: int) -> Board:
        """It is shared, so it must not be changed."""
        if number >= len(self.tags):
            raise CollectionError(self._damage)
        return shared_start(self.tags[number], self._own)


class Segment:
    """Its games are numbered from 0, and from `first` in the collection."""

    def __init__(
        self, folder: Path, listing: Listing, first: int, own: tuple[Variant, ...]
    ) -> None:
        self.first, self.count = first, listing.games
        self._listing, self._own = listing, own
        index_path, table_path = (folder / f"{listing.name}.{end}" for end in ("index", "parquet"))
        index, table = (
            _mapped(index_path, listing.index_bytes),
            _mapped(table_path, listing.table_bytes),
        )
        checksums, cut = bytes(index[listing.checksums_at :]), checksum_bytes(listing.checksums_at)
        if crc32(checksums) != listing.checksum:
            raise CollectionError(damage(index_path))
        self._index = CheckedFile(
            index[: listing.checksums_at], checksums[:cut], damage(index_path)
        )
        checked = CheckedFile(table, checksums[cut:], damage(table_path))
        self._table = Table(checked, listing, damage(table_path))
        self.starts = Starts(self._index, listing, own, damage(index_path))
        self.games = Games(self._index, checked, self.count, listing.bucket_bits, self.starts.board)
        self._tag_columns: dict[str, TagColumn] = {}
        self._endings: dict[int, str | None] = {}

    @cached_property
    def rows(self) -> NDArray[Any]:
        return np.frombuffer(self._index.read(0, self.count * ROW.itemsize), ROW)

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        """The caller's own, as they were when these games were read."""
        return tuple(
            shared_start(tags, self._own).variant for tags in self._listing.reading.variants
        )

    def group(self, number: int) -> RowGroup:
        return RowGroup(*self._table.read(StoredGame._fields, number))

    def record(self, game: int, stored: StoredGame) -> Record:
        """It is read from text, since a Record that is given its moves builds a whole tree."""
        if stored.pgn is None:
            start = self.starts.board(int(self.rows["start"][game])).copy()
            text = plain_move_section(start, self.games.moves_of(game), stored.result, Board.san)
            language, assumed = None, dict[str, str]()
        else:
            text = stored.pgn
            language, assumed = self._listing.reading.language, self._listing.reading.variant
        options = variant_options(shared_start(assumed, self._own).variant, self.variants)
        splitter = GameSplitter(iter([text.encode()]), stored.line, 1)
        splitter.advance()
        tags = stored.tags if stored.pgn is None else splitter.tags()
        notation = self._listing.reading.notation
        return cast(Record, record_at(splitter, tags, language, *options, notation))

    def endings(self, games: list[int]) -> list[str | None]:
        """How each of these games, which are in order, ended. It is worked out once for each."""
        unknown = (game for game in games if game not in self._endings)
        for number, members in groupby(unknown, lambda game: game // GAMES_A_GROUP):
            group = self.group(number)
            for game in members:
                stored = group.at(game % GAMES_A_GROUP)
                self._endings[game] = self._ending(game, stored)
        return [self._endings[game] for game in games]

    def packed_moves(self) -> list[bytes]:
        return list(self._table.read(["moves"])[0].to_pylist())

    def tag_columns(self, names: Iterable[str]) -> list[TagColumn]:
        """In any case of their letters."""
        wanted = [name.lower() for name in names]
        if missing := set(wanted) - self._tag_columns.keys():
            (tags,) = self._table.read(["tags"])
            keys = pc.dictionary_encode(tags.keys)
            spellings = [name.lower() for name in keys.dictionary.to_pylist()]
            ends, key_numbers = _numbers(tags.offsets), _numbers(keys.indices)
            for name in missing:
                found = np.flatnonzero(
                    np.array([each == name for each in spellings], np.bool_)[key_numbers]
                )
                values = pc.dictionary_encode(tags.items.take(found))
                numbers = np.full(self.count, len(values.dictionary), np.int32)
                numbers[ends.searchsorted(found, "right") - 1] = _numbers(values.indices)
                self._tag_columns[name] = TagColumn([*values.dictionary.to_pylist(), None], numbers)
        return [self._tag_columns[name] for name in wanted]

    def _ending(self, game: int, stored: StoredGame) -> str | None:
        start = int(self.rows["start"][game])
        if start == NO_START:
            return None
        board = self.starts.board(start).copy()
        for move in self.games.moves_of(game):
            board.push(move)
        return ending_at(board, stored.tags, stored.result, stored.error is not None)


def _numbers(array: Any) -> NDArray[Any]:
    """Arrow's own conversion would import pandas, which takes longer than any search."""
    return np.frombuffer(array.buffers()[1] or b"", np.int32, len(array), 4 * array.offset)


def _mapped(path: Path, size: int) -> memoryview:
    """Unlike Python's own maps, Arrow's keep no file open, and a process may open only so many."""
    try:
        file = pa.memory_map(str(path))
    except FileNotFoundError:
        raise CollectionError(
            f"{path} is missing. Restore it, or build the collection again."
        ) from None
    with file:
        if file.size() != size:
            raise CollectionError(damage(path))
        return memoryview(file.read_buffer())
