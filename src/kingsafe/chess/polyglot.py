"""python-chess's `chess.polyglot`: a book's raw entries, and keys for any board at all."""

from __future__ import annotations

import mmap
import os
import random as _random
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterator
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from kingsafe import chess
from kingsafe.chess import BLACK, WHITE, BaseBoard, Board, Move
from kingsafe.closing import Closing
from kingsafe.polyglot.constants import RANDOM_NUMBERS

StrOrBytesPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]

POLYGLOT_RANDOM_ARRAY = [int(word, 16) for word in RANDOM_NUMBERS.split()]
ENTRY_STRUCT = struct.Struct(">QHHI")

_RIGHTS, _EN_PASSANT, _TURN = 768, 772, 780  # where their numbers start in the array


class ZobristHasher:
    """Hashes a position as Polyglot does, with any 781 numbers."""

    def __init__(self, array: list[int]) -> None:
        if len(array) <= _TURN:
            raise ValueError(f"A hasher needs {_TURN + 1} numbers, not {len(array)}.")
        self.array = array

    def hash_board(self, board: BaseBoard) -> int:
        """The part for the pieces."""
        key: int = board._hash_of_pieces(self.array)
        return key

    def hash_castling(self, board: Board) -> int:
        """The part for the castling rights."""
        key = 0
        for first, color in ((_RIGHTS, WHITE), (_RIGHTS + 2, BLACK)):
            key ^= self.array[first] if board.has_kingside_castling_rights(color) else 0
            key ^= self.array[first + 1] if board.has_queenside_castling_rights(color) else 0
        return key

    def hash_ep_square(self, board: Board) -> int:
        """The part for en passant, which counts even if the capture is not legal."""
        square = board.ep_square
        if square is None:
            return 0
        takers = chess.BB_PAWN_ATTACKS[not board.turn][square]
        has_taker = takers & board.pieces_mask(chess.PAWN, board.turn)
        return self.array[_EN_PASSANT + chess.square_file(square)] if has_taker else 0

    def hash_turn(self, board: Board) -> int:
        """The part for the side to move."""
        return self.array[_TURN] if board.turn == WHITE else 0

    def __call__(self, board: Board) -> int:
        rights = self.hash_castling(board) ^ self.hash_ep_square(board)
        return self.hash_board(board) ^ rights ^ self.hash_turn(board)


def zobrist_hash(
    board: Board,
    *,
    _hasher: Callable[[Board], int] = ZobristHasher(POLYGLOT_RANDOM_ARRAY),  # noqa: B008
) -> int:
    """The number under which a Polyglot book lists a position."""
    return _hasher(board)


class Entry(NamedTuple):
    """One of a book's entries: its four stored numbers, and the move that `raw_move` spells."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader(Closing):
    """A book, as a sequence of entries in the order of their keys."""

    def __init__(self, filename: StrOrBytesPath) -> None:
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % ENTRY_STRUCT.size:
                raise OSError(f"{filename!r} is cut short, or is not a Polyglot book.")
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not below this."""
        return bisect_left(self, key, key=attrgetter("key"))

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries under a key, or the legal ones for a board, in the order of the file."""
        key = zobrist_hash(board) if isinstance(board, Board) else int(board)
        for index in range(self.bisect_key_left(key), len(self)):
            entry = self[index]
            if entry.key != key:
                return
            if isinstance(board, Board):
                if not board.is_legal(entry.move):
                    continue
                entry = entry._replace(move=Move.from_uci(board.uci(entry.move)))  # for castling
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def find(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry:
        """The heaviest entry, or IndexError."""
        return max(self._some(board, minimum_weight, exclude_moves), key=attrgetter("weight"))

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """The heaviest entry, or `default`."""
        try:
            return self.find(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        except IndexError:
            return default

    # These two draw the random numbers that python-chess draws, so that seeded programs repeat.

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any of the entries, with equal chances; or IndexError."""
        chosen, *others = self._some(board, minimum_weight, exclude_moves)
        for count, entry in enumerate(others, start=1):
            chosen = entry if (random or _random).randint(0, count) == count else chosen
        return chosen

    def weighted_choice(
        self,
        board: Board | int,
        *,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """One of the entries, at random by weight; or IndexError."""
        entries = self._some(board, 1, exclude_moves)
        totals = list(accumulate(entry.weight for entry in entries))
        return entries[bisect_right(totals, (random or _random).randint(0, totals[-1] - 1))]

    def close(self) -> None:
        """Unmap the file."""
        if isinstance(self._data, mmap.mmap):
            self._data.close()

    def _some(self, board: Board | int, least: int, excluded: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=least, exclude_moves=excluded))
        if not entries:
            raise IndexError("The book has no move here.")
        return entries

    def __len__(self) -> int:
        return len(self._data) // ENTRY_STRUCT.size

    def __getitem__(self, index: int) -> Entry:
        offset = range(len(self))[index] * ENTRY_STRUCT.size
        key, raw_move, weight, learn = ENTRY_STRUCT.unpack_from(self._data, offset)
        source, target, piece = raw_move >> 6 & 63, raw_move & 63, raw_move >> 12 & 7
        piece_type = piece + 1 if 0 < piece < chess.KING else None
        move = Move(source, target, *((None, piece_type) if source == target else (piece_type,)))
        return Entry(key, raw_move, weight, learn, move)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)


def open_reader(path: StrOrBytesPath) -> MemoryMappedReader:
    """Open a Polyglot book."""
    return MemoryMappedReader(path)
