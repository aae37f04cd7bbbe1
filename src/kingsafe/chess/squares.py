"""The names of squares and pieces, and the functions on squares that are not compiled."""

from functools import cache as _cache

from kingsafe.chess.constants import (
    FILE_NAMES,
    PIECE_NAMES,
    PIECE_SYMBOLS,
    RANK_NAMES,
    SQUARE_NAMES,
    File,
    PieceType,
    Rank,
    Square,
)
from kingsafe.chess.core import scan_forward
from kingsafe.chess.tables import BB_KNIGHT_ATTACKS
from kingsafe.errors import quoted as _quoted

_SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}


def piece_symbol(piece_type: PieceType) -> str:
    """A piece type's letter, in lower case."""
    return str(PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: PieceType) -> str:
    """A piece type's name, such as `knight`."""
    return str(PIECE_NAMES[piece_type])


def parse_square(name: str) -> Square:
    """The square with a name such as `e4`, or ValueError."""
    try:
        return _SQUARES[name]
    except (KeyError, TypeError):
        raise ValueError(f"{_quoted(name)} is not the name of a square.") from None


def parse_file(name: str) -> File:
    """The file with a name from `a` to `h`, or ValueError."""
    return FILE_NAMES.index(name)


def parse_rank(name: str) -> Rank:
    """The rank with a name from `1` to `8`, or ValueError."""
    return RANK_NAMES.index(name)


def file_name(file: File) -> str:
    """A file's letter."""
    return FILE_NAMES[file]


def rank_name(rank: Rank) -> str:
    """A rank's digit."""
    return RANK_NAMES[rank]


def square_manhattan_distance(a: Square, b: Square) -> int:
    """The files between two squares plus the ranks."""
    return abs((a & 7) - (b & 7)) + abs((a >> 3) - (b >> 3))


def square_knight_distance(a: Square, b: Square) -> int:
    """How many leaps a knight needs from one square to another."""
    return _leaps_from(a)[b]


@_cache
def _leaps_from(start: Square) -> dict[Square, int]:
    leaps, queue = {start: 0}, [start]
    for square in queue:
        for target in scan_forward(BB_KNIGHT_ATTACKS[square]):
            if target not in leaps:
                leaps[target] = leaps[square] + 1
                queue.append(target)
    return leaps


def square_flip_vertical(square: Square) -> Square:
    """Where `flip_vertical` takes a square."""
    return square ^ 56


def square_flip_horizontal(square: Square) -> Square:
    """Where `flip_horizontal` takes a square."""
    return square ^ 7


def square_flip_diagonal(square: Square) -> Square:
    """Where `flip_diagonal` takes a square."""
    return square >> 3 | (square & 7) << 3


def square_flip_anti_diagonal(square: Square) -> Square:
    """Where `flip_anti_diagonal` takes a square."""
    return square_flip_diagonal(square) ^ 63


def square_rotate_90(square: Square) -> Square:
    """Where `rotate_90` takes a square."""
    return square_flip_diagonal(square) ^ 56


def square_rotate_180(square: Square) -> Square:
    """Where `rotate_180` takes a square."""
    return square ^ 63


def square_rotate_270(square: Square) -> Square:
    """Where `rotate_270` takes a square."""
    return square_flip_diagonal(square) ^ 7
