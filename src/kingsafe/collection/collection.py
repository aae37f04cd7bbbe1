"""A collection, as its users see it."""

from __future__ import annotations

import operator
import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, SupportsIndex

from kingsafe.collection.building import read_into
from kingsafe.collection.copies import duplicates_in
from kingsafe.collection.explorer import PlayedMove, moves_at, repertoire
from kingsafe.collection.manifest import read_manifest
from kingsafe.collection.packing import GAMES_A_GROUP, Options
from kingsafe.collection.search import Hit, Search
from kingsafe.collection.segment import Segment, StoredGame
from kingsafe.errors import CollectionError, counted, whole_number, wrong_type
from kingsafe.kernel.core import Board
from kingsafe.pgn import Fault, Record
from kingsafe.pgn.files import Source
from kingsafe.pgn.start import reading_options, variant_options
from kingsafe.rules.variant import Variant
from kingsafe.selection import Selection

_GROUPS_KEPT = 32


class Collection:
    """The games in a folder that `Collection.build` has made, numbered from 0 in the order read.

    `len()` counts them, `collection[n]` is a new Record, and a loop goes through them all. It
    shows the games that were there when it was opened, and those that it adds itself. `variants`
    is needed only for those of your own that have pieces written in Python.
    """

    def __init__(self, folder: str | os.PathLike[str], *, variants: Iterable[Variant] = ()) -> None:
        self._folder = Path(folder).absolute()
        self._own = variant_options("chess", variants)[1]
        self._open()

    @classmethod
    def build(
        cls,
        sources: Source | Iterable[Source],
        folder: str | os.PathLike[str],
        *,
        jobs: SupportsIndex | None = None,
        encoding: str | None = None,
        language: str | None = None,
        variant: Variant | str = "chess",
        variants: Iterable[Variant] = (),
        notation: str | None = None,
        storage_options: Mapping[str, Any] | None = None,
        on_error: Callable[[Fault], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
    ) -> Collection:
        """Make a collection from PGN, and open it. The arguments are as for `data.export`.

        The folder is new or empty, or holds a collection, which is replaced once the new one is
        complete. Every game is kept whole, even a faulty one. `jobs` is by default every core.
        """
        options = Options(*reading_options(language, variant, variants, notation))
        told = on_error, on_progress
        read_into(Path(folder), True, sources, storage_options, jobs, encoding, options, *told)
        return cls(folder, variants=options.variants)

    def add(
        self,
        sources: Source | Iterable[Source],
        *,
        jobs: SupportsIndex | None = None,
        encoding: str | None = None,
        language: str | None = None,
        variant: Variant | str = "chess",
        variants: Iterable[Variant] = (),
        notation: str | None = None,
        storage_options: Mapping[str, Any] | None = None,
        on_error: Callable[[Fault], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
    ) -> int:
        """Put more games after those that are there, and return how many. It adds all or none.

        The arguments are those of `build`.
        """
        options = Options(*reading_options(language, variant, variants, notation))
        told = on_error, on_progress
        added = read_into(
            self._folder, False, sources, storage_options, jobs, encoding, options, *told
        )
        self._own = tuple(dict.fromkeys([*self._own, *options.variants]))
        self._open()
        return added

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, number: SupportsIndex) -> Record:
        segment, game = self._place_of(number)
        return segment.record(game, self._stored(number))

    def __iter__(self) -> Iterator[Record]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<Collection of {counted(len(self), 'game')} in {str(self._folder)!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Collection, variants=self._own), (self._folder,)

    def tags(self, number: SupportsIndex) -> dict[str, str]:
        """A game's tags, which is quicker than making its Record."""
        return self._stored(number).tags

    def find(self, **conditions: Any) -> list[Hit]:
        """In order, a Hit for each game that meets the conditions, which are `Selection`'s."""
        search = self._search(conditions)
        return [hit for segment in self._segments for hit in search.hits(segment)]

    def moves(self, board: Board, **conditions: Any) -> list[PlayedMove]:
        """What the games that meet the conditions played in this position, most often first.

        The order of moves that led to it does not matter; the variant, castling rights and en
        passant do. A game counts once, for the first time that it stood here.
        """
        search = self._search(conditions) if conditions else None
        return moves_at(_own_copy(board), self._segments, search)

    def tree(
        self,
        *,
        plies: SupportsIndex = 20,
        min_games: SupportsIndex = 2,
        board: Board | None = None,
        **conditions: Any,
    ) -> Record:
        """A Record whose variations are the moves of at least `min_games`, with their figures.

        It goes `plies` deep from `board`, or from the start of standard chess. A position that
        several lines reach is continued in the shortest, and the others say where.
        """
        limits = whole_number("plies", plies, 0), whole_number("min_games", min_games, 1)
        search = self._search(conditions) if conditions else None
        start = Board() if board is None else _own_copy(board)
        return repertoire(start, lambda at: moves_at(at, self._segments, search), *limits)

    def duplicates(self) -> list[list[int]]:
        """The numbers of the copies of each game that is there more than once, the best first.

        Names may be spelt differently, a date may be missing, and a copy may be cut short.
        """
        return duplicates_in(self._segments, self._stored, self.__getitem__)

    def _open(self) -> None:
        listings = read_manifest(self._folder)
        while True:
            firsts = list(accumulate((each.games for each in listings), initial=0))
            try:
                self._segments = [
                    Segment(self._folder, listing, first, self._own)
                    for listing, first in zip(listings, firsts, strict=False)
                ]
                break
            except CollectionError:  # unless a new build has just replaced the files
                if listings == (listings := read_manifest(self._folder)):
                    raise
        self._firsts, self._group = firsts, lru_cache(_GROUPS_KEPT)(Segment.group)

    def _place_of(self, number: SupportsIndex) -> tuple[Segment, int]:
        asked, count = operator.index(number), len(self)
        if not -count <= asked < count:
            raise IndexError(f"There is no game {asked:,} among {counted(count, 'game')}.")
        segment = self._segments[bisect_right(self._firsts, asked % count) - 1]
        return segment, asked % count - segment.first

    def _stored(self, number: SupportsIndex) -> StoredGame:
        segment, game = self._place_of(number)
        group, row = divmod(game, GAMES_A_GROUP)
        return self._group(segment, group).at(row)

    def _search(self, conditions: dict[str, Any]) -> Search:
        own = dict.fromkeys(each for segment in self._segments for each in segment.variants)
        return Search(Selection(**conditions), tuple(own))


def _own_copy(board: Board) -> Board:
    if not isinstance(board, Board):
        raise wrong_type("a Board", board)
    return board.copy()
