"""python-chess's `chess.syzygy`, over Kingsafe's prober."""

# ruff: noqa: N803  # python-chess's names for arguments

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kingsafe import chess, errors
from kingsafe.chess import BaseBoard, Board
from kingsafe.chess.left_out import PRIVATE, LeftOut
from kingsafe.closing import Closing
from kingsafe.kernel.core import Board as KingsafeBoard
from kingsafe.syzygy.prober import Tables

TBPIECES = 7

_Path = str | os.PathLike[str]
_Value = TypeVar("_Value")
_FILE_NAME = re.compile(r"K[QRBNP]*vK[QRBNP]*\.rtb([wz])")


class MissingTableError(KeyError):
    """A position needs a table that has not been added."""


class Tablebase(Closing):
    """A set of Syzygy tables for standard chess. Values are for the side to move.

    A table keeps no file open once it is mapped, so `max_fds` is always met.
    """

    def __init__(self, *, max_fds: int | None = 128, VariantBoard: type[Board] = Board) -> None:
        if VariantBoard.uci_variant != Board.uci_variant:
            LeftOut(f"tables for {VariantBoard.__name__}", "it reads only those for chess")()
        self.variant, self.max_fds = VariantBoard, max_fds
        self._paths: dict[str, Path] = {}
        self._tables: Tables | None = None

    def add_directory(
        self, directory: _Path, *, load_wdl: bool = True, load_dtz: bool = True
    ) -> int:
        """Add the tables in a folder, and return how many files they are."""
        paths = Path(directory).iterdir()
        return sum(self.add_file(path, load_wdl=load_wdl, load_dtz=load_dtz) for path in paths)

    def add_file(self, path: _Path, *, load_wdl: bool = True, load_dtz: bool = True) -> int:
        """Add a table and return 1; or 0, if the file is not one that is wanted."""
        file = Path(path).absolute()
        name = _FILE_NAME.fullmatch(file.name)
        if not (name and (load_wdl if name[1] == "w" else load_dtz) and file.is_file()):
            return 0
        self._paths[file.name], self._tables = file, None
        return 1

    def probe_wdl(self, board: Board) -> int:
        """2 for a win, 0 for a draw and -2 for a loss; 1 and -1 if the fifty-move rule draws it.

        A position that the tables do not have raises KeyError.
        """
        return self._probe(Tables.wdl, board)

    def probe_dtz(self, board: Board) -> int:
        """The plies to the next capture, pawn move or mate, with the sign of `probe_wdl`."""
        return self._probe(Tables.dtz, board)[0]

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """Like `probe_wdl`, but `default` for a position that the tables do not have."""
        try:
            return self.probe_wdl(board)
        except KeyError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """Like `probe_dtz`, but `default` for a position that the tables do not have."""
        try:
            return self.probe_dtz(board)
        except KeyError:
            return default

    def close(self) -> None:
        """Forget all the tables."""
        self._paths, self._tables = {}, None

    def _probe(self, probe: Callable[[Tables, KingsafeBoard], _Value], board: Board) -> _Value:
        if board.uci_variant != Board.uci_variant:
            raise KeyError(f"These tables are for chess, not for {board.uci_variant}.")
        if board.castling_rights or board.occupied.bit_count() > TBPIECES:
            raise KeyError(f"No table has castling rights or over {TBPIECES} pieces: {board.fen()}")
        tables = self._tables = self._tables or Tables(self._paths)
        try:
            position = KingsafeBoard(board.fen())
        except errors.ChessError as error:
            raise MissingTableError(str(error)) from None
        try:
            return probe(tables, position)
        except errors.MissingTableError as error:
            raise MissingTableError(str(error)) from None
        except errors.TablebaseError as error:
            raise OSError(str(error)) from None


def open_tablebase(
    directory: _Path,
    *,
    load_wdl: bool = True,
    load_dtz: bool = True,
    max_fds: int | None = 128,
    VariantBoard: type[Board] = Board,
) -> Tablebase:
    """A Tablebase with the tables in a folder."""
    tables = Tablebase(max_fds=max_fds, VariantBoard=VariantBoard)
    tables.add_directory(directory, load_wdl=load_wdl, load_dtz=load_dtz)
    return tables


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """The material as a table's name has it, such as `KRvK`: White's first, unless `mirror`."""
    return "v".join(
        "".join(
            chess.piece_symbol(piece_type).upper() * len(board.pieces(piece_type, color))
            for piece_type in reversed(chess.PIECE_TYPES)
        )
        for color in (not mirror, mirror)
    )


if not TYPE_CHECKING:

    def __getattr__(name: str) -> LeftOut:
        if name.startswith("_"):
            raise AttributeError(name)
        return LeftOut(f"syzygy.{name}", PRIVATE)
