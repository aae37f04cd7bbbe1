"""A set of tables."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from kingsafe.closing import Closing
from kingsafe.errors import (
    IllegalMoveError,
    IllegalMoveReason,
    MissingTableError,
    TablebaseError,
)
from kingsafe.kernel.core import Board, Move
from kingsafe.syzygy.prober import Tables
from kingsafe.syzygy.ranking import Ranker


class Tablebase(Closing):
    """The Syzygy tables in some folders: `KQvK.rtbw` for results, `KQvK.rtbz` for distances.

    A file is mapped into memory when it is first needed. Any number of threads may share one
    Tablebase. Values are for the side to move.
    """

    def __init__(self, *folders: str | os.PathLike[str]) -> None:
        if not folders:
            raise TablebaseError("Name at least one folder of Syzygy tables.")
        self._folders = tuple(Path(folder).absolute() for folder in folders)
        paths: dict[str, Path] = {}
        for folder in self._folders:
            paths = _tables_in(folder) | paths
        self._tables: Tables | None = Tables(paths)
        self._max_pieces = self._tables.max_pieces
        if not self._max_pieces:
            names = ", ".join(map(str, self._folders))
            raise TablebaseError(f"There is no WDL table, such as KQvK.rtbw, in {names}.")

    @property
    def folders(self) -> tuple[Path, ...]:
        """Where the tables are. Of two with the same name, the one in the earlier folder counts."""
        return self._folders

    @property
    def max_pieces(self) -> int:
        """The most pieces, kings included, in any of the WDL tables."""
        return self._max_pieces

    def wdl(self, board: Board) -> int:
        """2 for a win, 0 for a draw and -2 for a loss, as if the halfmove clock were at 0.

        1 is a win, and -1 a loss, that takes so long that the fifty-move rule makes it a draw.
        """
        return self._open_tables().wdl(board)

    def dtz(self, board: Board) -> int:
        """The plies to the next capture, pawn move or mate, with the sign of `wdl`; 0 for a draw.

        It is beyond 100 where `wdl` is 1 or -1, and -1 for a side that is mated. Some tables round
        it, and the true distance may then be one ply longer.
        """
        return self._open_tables().dtz(board)[0]

    def get_wdl(self, board: Board) -> int | None:
        """Like `wdl`, but None for a position that these tables do not have."""
        if self._open_tables().may_hold(board):
            with suppress(MissingTableError):
                return self.wdl(board)
        return None

    def get_dtz(self, board: Board) -> int | None:
        """Like `dtz`, but None for a position that these tables do not have."""
        if self._open_tables().may_hold(board):
            with suppress(MissingTableError):
                return self.dtz(board)
        return None

    def result(self, board: Board) -> int:
        """Like `wdl`, but with the board's own halfmove clock counted."""
        tables = self._open_tables()
        wdl = tables.wdl(board)
        return Ranker(tables, board).result() if abs(wdl) == 2 and board.halfmove_clock else wdl

    def best_move(self, board: Board) -> Move:
        """A move that keeps the best result, the halfmove clock and repetitions counted.

        The winner mates or resets the clock as soon as it can, and the loser as late.
        """
        tables = self._open_tables()
        tables.wdl(board)  # its refusals are about this position, and not about a later one
        if not board.legal_move_count():
            message = f"{board.outcome()}: the game is over."
            raise IllegalMoveError(message, IllegalMoveReason.GAME_OVER)
        return Ranker(tables, board).best_move()

    def close(self) -> None:
        """Unmap the files, as soon as the probes and searches that are under way have ended."""
        self._tables = None

    def _open_tables(self) -> Tables:
        tables = self._tables
        if tables is None:
            raise TablebaseError("This Tablebase is closed.")
        return tables

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._folders

    def __repr__(self) -> str:
        return f"Tablebase({', '.join(repr(str(folder)) for folder in self._folders)})"


def _tables_in(folder: Path) -> dict[str, Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix in (".rtbw", ".rtbz")]
    except OSError as error:
        raise TablebaseError(f"The folder {folder} cannot be read: {error.strerror}.") from error
    if not paths:
        raise TablebaseError(f"There is no Syzygy table, such as KQvK.rtbw, in {folder}.")
    return {path.name: path for path in paths if path.is_file()}
