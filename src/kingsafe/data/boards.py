"""Many games, stepped in one call."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from kingsafe.data.checks import output_array
from kingsafe.data.filler import Games, planes, planes_shape
from kingsafe.data.indexing import move_at
from kingsafe.data.numbering import numbering_of
from kingsafe.data.plane_types import plane_type
from kingsafe.data.stacks import board_in, refuse_row, variant_of
from kingsafe.errors import (
    ChessError,
    IllegalMoveError,
    InvalidMoveError,
    Restoring,
    whole_number,
    wrong_type,
)
from kingsafe.kernel.core import Board, draw_to_claim
from kingsafe.rules.variant import Variant
from kingsafe.threads import ThreadPool

MAX_BOARDS = 2**22
MAX_THREADS = 256
_NO_LIMIT = 2**62
_PLANE_TYPES = ("uint8", "float32")


class Boards:
    """`n` games that are stepped, and written into arrays, in compiled code without the GIL.

    A game ends as `Board.outcome()` says, or after `max_plies` moves, and then starts again. With
    `claim_draws`, a third repetition and fifty moves end it too.

    >>> boards = Boards(3)
    >>> rewards, done = boards.step(boards.random_actions(seed=1))
    >>> boards.planes().shape, boards.masks().shape, boards.turn.tolist()
    ((3, 16, 8, 8), (3, 4272), [1, 1, 1])
    """

    _SHOWS_ENDS = False  # a finished game's last position, instead of its next start

    def __init__(
        self,
        n: SupportsIndex,
        *,
        variant: Variant | str = "chess",
        encoding: str = "basic",
        max_plies: SupportsIndex | None = None,
        threads: SupportsIndex = 1,
        claim_draws: bool = False,
    ) -> None:
        count = whole_number("n", n, 1, MAX_BOARDS)
        self._set_up([Board(variant=variant)], count, encoding, max_plies, threads, claim_draws)

    @classmethod
    def of(
        cls,
        boards: Iterable[Board | str],
        *,
        variant: Variant | str | None = None,
        encoding: str = "basic",
        max_plies: SupportsIndex | None = None,
        threads: SupportsIndex = 1,
        claim_draws: bool = False,
    ) -> Self:
        """A game from each Board, with its history, or from each FEN. It starts again from there.

        `variant` is by default that of the Boards, or chess.
        """
        if isinstance(boards, Board | str):
            raise wrong_type("a list of Boards or FENs", boards)
        given = list(boards)
        count = whole_number("The number of boards", len(given), 1, MAX_BOARDS)
        rules = variant_of(given, variant)
        starts = [_start(row, each, rules) for row, each in enumerate(given)]
        made = cls.__new__(cls)
        made._set_up(starts, count, encoding, max_plies, threads, claim_draws)
        return made

    def _set_up(
        self,
        starts: list[Board],
        count: int,
        encoding: str,
        max_plies: SupportsIndex | None,
        threads: SupportsIndex,
        claim_draws: bool,
    ) -> None:
        limit = whole_number("max_plies", _NO_LIMIT if max_plies is None else max_plies, 1)
        limit = min(limit, _NO_LIMIT)
        shares = min(count, whole_number("threads", threads, 1, MAX_THREADS))
        self._starts, self._count, self._encoding = starts, count, encoding
        self._settings = (starts, count, encoding, limit, shares, bool(claim_draws))
        self._numbering = numbering_of(self.variant, encoding)
        self._shape = (count, *planes_shape(starts[0], encoding))
        for row, start in enumerate(starts):
            outcome = start.outcome() or (draw_to_claim(start) if claim_draws else None)
            if outcome or not start.legal_moves():
                raise ChessError(f"Row {row}: the game is over already. {outcome or ''}".strip())
        # Each thread has games of its own, and its rows of every array.
        edges = [count * share // shares for share in range(shares + 1)]
        self._rows = [slice(first, end) for first, end in pairwise(edges)]
        self._games = [
            Games(
                starts[rows] if len(starts) > 1 else starts,
                rows.stop - rows.start,
                self._numbering,
                limit,
                claim_draws,
                self._SHOWS_ENDS,
            )
            for rows in self._rows
        ]
        self._lock = threading.RLock()

    @property
    def variant(self) -> Variant:
        """The rules of every game."""
        return self._starts[0].variant

    @property
    def encoding(self) -> str:
        """`"basic"` or `"alphazero"`."""
        return self._encoding

    @property
    def turn(self) -> NDArray[np.int8]:
        """For each game, 0 if White is to move and 1 if Black is."""
        return self._described()[0]

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """Which games the last step ended at `max_plies`, rather than by the rules."""
        return self._described()[1]

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Make a move in each game, given by its index, and return `(rewards, done)`.

        A reward is the mover's: 1 for a win, -1 for a loss and otherwise 0. One illegal action
        raises, naming its row, and changes no board.
        """
        given = self._checked(actions)
        indexes = np.ascontiguousarray(given, np.int64)
        rewards, done = np.empty(self._count, np.float32), np.empty(self._count, np.bool_)
        with self._lock:
            # Checking is too quick to be worth waking the other threads for.
            for rows, (games, chosen) in zip(self._rows, self._shares(indexes), strict=True):
                if (row := games.choose(chosen)) >= 0:
                    raise self._refusal(rows.start + row, int(given[rows.start + row]))
            self._each(Games.advance, rewards, done)
        return rewards, done

    def planes(
        self, out: NDArray[Any] | None = None, *, dtype: DTypeLike | None = None
    ) -> NDArray[Any]:
        """Each game's `data.planes`, as uint8 or float32: in `out`, or else in a new array."""
        kind = plane_type(getattr(out, "dtype", None) if dtype is None else dtype, self._encoding)
        if kind not in _PLANE_TYPES:
            raise ChessError(f"Planes are written as uint8 or float32, not {kind}.")
        array = np.empty(self._shape, kind) if out is None else out
        self._each(Games.planes, output_array(array, self._shape, (kind.name,)))
        return array

    def masks(self, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Each game's `data.legal_mask`. `out` may hold bool, uint8 or float32."""
        shape = (self._count, self._numbering.size)
        array = np.empty(shape, np.bool_) if out is None else out
        self._each(Games.masks, output_array(array, shape, ("bool", *_PLANE_TYPES)))
        return array

    def random_actions(
        self, seed: SupportsIndex | np.random.Generator | None = None
    ) -> NDArray[np.int32]:
        """A legal action for each game, all equally likely. In a loop, give a NumPy Generator."""
        if not isinstance(seed, np.random.Generator | None):
            seed = whole_number("seed", seed, 0)
        actions = np.empty(self._count, np.int32)
        self._each(Games.pick, np.random.default_rng(seed).random(self._count), actions)
        return actions

    def board(self, i: SupportsIndex) -> Board:
        """A new Board with game `i` as it stands, and its history."""
        return self._replayed(i, has_ended=False) or self._start_of(self._row(i)).copy()

    def final(self, i: SupportsIndex) -> Board | None:
        """The whole game that the last step ended in row `i`, as a new Board; or None."""
        return self._replayed(i, has_ended=True)

    def reset(self) -> None:
        """Start every game again."""
        self._each(Games.reset)

    def copy(self) -> Self:
        """Independent games, in the same positions and with the same histories."""
        twin = type(self).__new__(type(self))
        with self._lock:
            copies = [games.copy() for games in self._games]
            vars(twin).update(vars(self), _games=copies, _lock=threading.RLock())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Boards: {self._count:,} of {self.variant.name}, {self._encoding} encoding>"

    def __getstate__(self) -> tuple[object, ...]:
        """Pickles outlive releases, so they hold only the settings, and each game's actions."""
        with self._lock:
            places = map(self._place, range(self._count))
            return self._settings, [games.history(row)[1] for games, row in places]

    def __setstate__(self, state: tuple[Any, list[list[int]]]) -> None:
        with Restoring("Boards"):
            (starts, count, *options), histories = state
            if not 0 < count == len(histories) or len(starts) not in (1, count):
                raise ValueError("its numbers of games differ")
            starts = [_start(row, each, starts[0].variant) for row, each in enumerate(starts)]
            self._set_up(starts, len(histories), *options)
            for number, actions in enumerate(histories):
                games, row = self._place(number)
                games.replay(row, actions)

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"Actions are whole numbers, as move_index gives, not {given.dtype}.")
        if given.shape != (self._count,):
            raise ChessError(
                f"The actions must have the shape {(self._count,)}, not {given.shape}."
            )
        return given

    def _each(self, job: Callable[..., None], *arrays: NDArray[Any]) -> None:
        """Do a job on every thread's games. The caller's thread takes the first."""
        with self._lock:
            first, *rest = self._shares(*arrays)
            others = _pool(os.getpid(), len(rest)).results(job, rest) if rest else ()
            try:
                job(*first)
            finally:
                list(others)

    def _shares(self, *arrays: NDArray[Any]) -> list[tuple[Any, ...]]:
        pairs = zip(self._games, self._rows, strict=True)
        return [(games, *[array[rows] for array in arrays]) for games, rows in pairs]

    def _described(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        turn, truncated = np.empty(self._count, np.int8), np.empty(self._count, np.bool_)
        self._each(Games.describe, turn, truncated)
        return turn, truncated

    def _row(self, i: SupportsIndex) -> int:
        return whole_number("A row", i, -self._count, self._count - 1) % self._count

    def _start_of(self, row: int) -> Board:
        return self._starts[min(row, len(self._starts) - 1)]

    def _place(self, row: int) -> tuple[Games, int]:
        share = next(number for number, rows in enumerate(self._rows) if row < rows.stop)
        return self._games[share], row - self._rows[share].start

    def _replayed(self, i: SupportsIndex, has_ended: bool) -> Board | None:
        games, row = self._place(self._row(i))
        with self._lock:
            if games.has_ended(row) != has_ended:
                return None
            board = self._start_of(self._row(i)).copy()
            for move in games.history(row)[0]:
                board.push(move)
        return board

    def _refusal(self, row: int, action: int) -> ChessError:
        board = self.board(row)
        try:
            move = move_at(action, encoding=self._encoding, board=board)
            board.push(move)
        except IllegalMoveError as error:
            message = f"Row {row}: action {action} is {move}. {error}"
            return IllegalMoveError(message, error.reason, error.squares)
        except ChessError as error:
            return InvalidMoveError(f"Row {row}: {error}")
        return InvalidMoveError(
            f"Row {row}: action {action} is {move}, which is {board.peek()} here."
        )


@cache
def _pool(process: int, threads: int) -> ThreadPool:
    """Shared, so that a copy starts no threads. A forked process has lost them, so has its own."""
    return ThreadPool(threads)


def _start(row: int, given: object, variant: Variant) -> Board:
    board = board_in(row, given, variant).copy()
    try:
        planes(board)  # which refuses the pieces that have none
    except ChessError as error:
        refuse_row(row, error)
    return board
