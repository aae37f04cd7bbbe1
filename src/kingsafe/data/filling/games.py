"""Many games in C memory, which one thread steps and writes out without the GIL."""

import cython
from cython import (
    Py_ssize_t,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    critical_section,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    p_double,
    p_float,
    pointer,
    sizeof,
)
from cython.cimports.kingsafe.data.native import ENDED, FRESH, PLAYING, TRUNCATED, IndexTable, Row
from cython.cimports.kingsafe.kernel.native import Any, i32, i64, p_i32, p_i64, p_u8
from cython.cimports.kingsafe.kernel.state.native import (
    GOES_ON,
    LOSS,
    NO_MOVE,
    RESULTS,
    WIN,
    State,
    Undo,
)
from cython.cimports.libc.stdlib import calloc, free

from kingsafe.errors import ChessError

if not cython.compiled:
    from kingsafe.data.filling.cells import cells_of, cleared_row, items_of, put
    from kingsafe.data.filling.positions import cell_count, index_of, put_planes, table_of
    from kingsafe.data.filling.rows import (
        copy_row,
        fetch_early,
        list_choices,
        make_ply,
        move_with_index,
        take_line,
    )
    from kingsafe.kernel.board.exports import (
        kernel_ending,
        kernel_make,
        kernel_move,
        kernel_timeline,
    )


@final
@cclass
class Games:
    """`count` games from one start, or from one each. `Boards` checks the arguments.

    A finished game stays in its row until the next step, and meanwhile its start is shown instead,
    unless it `shows_ends`.
    """

    rows: pointer[Row]  # the games, and then the starts
    count: Py_ssize_t
    start_count: Py_ssize_t
    starts: list[Any]  # they keep the rule tables alive
    numbering: Any
    table: IndexTable
    max_plies: i64
    claims: bint
    shows_ends: bint
    is_busy: bint

    def __cinit__(
        self,
        starts: list[Any],
        count: Py_ssize_t,
        numbering: Any,
        max_plies: i64,
        claims: bint,
        shows_ends: bint,
    ) -> None:
        self.table = table_of(numbering, address(kernel_timeline(starts[0]).now))
        self.starts, self.numbering = starts, numbering
        self.max_plies, self.claims, self.shows_ends = max_plies, claims, shows_ends
        self.rows = cast(pointer[Row], calloc(count + len(starts), sizeof(Row)))
        if not self.rows:
            raise MemoryError
        self.count, self.start_count = count, len(starts)
        for number in range(self.start_count):
            take_line(self.start(number), kernel_timeline(starts[number]))
            list_choices(self.start(number), self.table)

    def __dealloc__(self) -> None:
        for number in range(self.count + self.start_count):
            free(self.rows[number].choices)
            free(self.rows[number].line.plies)
        free(self.rows)

    @critical_section
    def __enter__(self) -> None:
        """Another thread may still be at work here, if the caller that waited was interrupted."""
        if self.is_busy:
            raise ChessError("These boards are still in use by another call.")
        self.is_busy = True

    @critical_section
    def __exit__(self, *exception: object) -> None:
        self.is_busy = False

    def copy(self) -> object:
        rules = (self.max_plies, self.claims, self.shows_ends)
        twin: Games = Games(self.starts, self.count, self.numbering, *rules)  # type: ignore[call-arg]  # __cinit__
        with self, nogil:
            for number in range(self.count):
                if self.rows[number].stage != FRESH:
                    copy_row(address(self.rows[number]), address(twin.rows[number]))
                    twin.rows[number].stage = self.rows[number].stage
        return twin

    def reset(self) -> None:
        with self:
            for number in range(self.count):
                self.rows[number].stage, self.rows[number].chosen = FRESH, NO_MOVE

    def choose(self, actions: object) -> int:
        """Note a move for each game, and return the first whose action is not legal; or -1."""
        indexes = cast(p_i64, items_of(actions, self.count, 8))
        refused: Py_ssize_t = -1
        with self, nogil:
            for number in range(self.count):
                self.rows[number].chosen = move_with_index(self.shown(number), indexes[number])
                if self.rows[number].chosen == NO_MOVE:
                    refused = number
                    break
        return refused

    def advance(self, rewards: object, done: object) -> None:
        """Make the moves that `choose` has noted."""
        gains = cast(p_float, items_of(rewards, self.count, 4))
        ends = cast(p_u8, items_of(done, self.count, 1))
        with self, nogil:
            for number in range(self.count):
                fetch_early(address(self.rows[number + 1]))
                result = self.play(number) & RESULTS  # for the side that is now to move
                gains[number] = (result == LOSS) - (result == WIN)
                ends[number] = self.rows[number].stage != PLAYING

    def advance_or_forfeit(
        self, actions: object, rewards: object, done: object, illegal: object
    ) -> None:
        """An illegal action loses its game. A game that had ended only starts again."""
        indexes = cast(p_i64, items_of(actions, self.count, 8))
        gains = cast(p_float, items_of(rewards, self.count, 4))
        ends = cast(p_u8, items_of(done, self.count, 1))
        refusals = cast(p_u8, items_of(illegal, self.count, 1))
        with self, nogil:
            for number in range(self.count):
                row = address(self.rows[number])
                if row.stage in (ENDED, TRUNCATED):
                    row.stage, gains[number], ends[number], refusals[number] = FRESH, 0, 0, 0
                    continue
                row.chosen = move_with_index(self.shown(number), indexes[number])
                refusals[number] = row.chosen == NO_MOVE
                if refusals[number]:
                    self.end_unplayed(number)
                result: i32 = WIN if refusals[number] else self.play(number) & RESULTS
                gains[number] = (result == LOSS) - (result == WIN)
                ends[number] = row.stage != PLAYING

    def forfeit(self, number: Py_ssize_t) -> None:
        self.row(number)  # which checks the number
        with self:
            self.end_unplayed(number)

    def pick(self, chances: object, actions: object) -> None:
        """For each game, the legal move that a number from 0 up to 1 falls on."""
        drawn = cast(p_double, items_of(chances, self.count, 8))
        indexes = cast(p_i32, items_of(actions, self.count, 4))
        with self, nogil:
            for number in range(self.count):
                row = self.shown(number)
                slot: i32 = min(cast(i32, drawn[number] * row.choice_count), row.choice_count - 1)
                indexes[number] = row.choices[slot].index if slot >= 0 else -1

    def planes(self, array: object) -> None:
        with_history: bint = self.numbering.is_alphazero
        length = cell_count(address(self.start(0).line.now), with_history)
        cells = cells_of(array, self.count, length)
        with self, nogil:
            for number in range(self.count):
                put_planes(address(self.shown(number).line), with_history, cells, number)

    def masks(self, array: object) -> None:
        cells = cells_of(array, self.count, self.table.count)
        with self, nogil:
            for number in range(self.count):
                row = self.shown(number)
                fetch_early(row)  # while its mask is cleared
                mask = cleared_row(cells, number, self.table.count)
                choices = row.choices
                for slot in range(row.choice_count):
                    if choices[slot].index >= 0:
                        put(mask, choices[slot].index, 1)

    def describe(self, turns: object, truncated: object) -> None:
        sides = cast(p_u8, items_of(turns, self.count, 1))
        cuts = cast(p_u8, items_of(truncated, self.count, 1))
        with self:
            for number in range(self.count):
                sides[number] = self.shown(number).line.now.turn
                cuts[number] = self.rows[number].stage == TRUNCATED

    def has_ended(self, number: Py_ssize_t) -> bool:
        return bool(self.row(number).stage in (ENDED, TRUNCATED))

    def history(self, number: Py_ssize_t) -> tuple[list[Any], list[int]]:
        """The moves since the start of a row's game, finished or not; and their indexes."""
        row, start = self.row(number), self.start(number)
        state: State = start.line.now
        undo = declare(Undo)
        moves, indexes = [], []
        with self:
            for ply in range(start.line.length, 0 if row.stage == FRESH else row.line.length):
                move = row.line.plies[ply].undo.move
                moves.append(kernel_move(address(state), move))
                indexes.append(index_of(self.table, address(state), move))
                kernel_make(address(state), move, address(undo))
        return moves, indexes

    def replay(self, number: Py_ssize_t, actions: list[int]) -> None:
        row = self.row(number)
        with self:
            for action in actions:
                row.chosen = move_with_index(self.shown(number), action)
                if row.chosen == NO_MOVE:
                    raise ChessError(f"The pickled boards' action {action} cannot be made.")
                self.play(number)

    @cfunc
    def row(self, number: Py_ssize_t) -> pointer[Row]:
        if not 0 <= number < self.count:
            raise IndexError(number)
        return address(self.rows[number])

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def start(self, number: Py_ssize_t) -> pointer[Row]:
        return address(self.rows[self.count + min(number, self.start_count - 1)])

    @cfunc
    @inline
    @nogil
    @exceptval(check=False)
    def shown(self, number: Py_ssize_t) -> pointer[Row]:
        row = address(self.rows[number])
        is_shown: bint = row.stage == PLAYING or (self.shows_ends and row.stage != FRESH)
        return row if is_shown else self.start(number)

    @cfunc
    @nogil
    @exceptval(-1, check=False)
    def end_unplayed(self, number: Py_ssize_t) -> i32:
        row = address(self.rows[number])
        if row.stage == FRESH:
            copy_row(self.start(number), row)
        row.stage = ENDED
        return 0

    @cfunc
    @inline
    @nogil
    @exceptval(-1, check=False)
    def play(self, number: Py_ssize_t) -> i32:
        """Make a game's chosen move, and return the verdict."""
        row, start = address(self.rows[number]), self.start(number)
        move, row.chosen = row.chosen, NO_MOVE
        if move == NO_MOVE:
            return GOES_ON
        if row.stage != PLAYING:
            take_line(row, address(start.line))
        row.stage = FRESH  # where it stays if a piece written in Python raises
        make_ply(address(row.line), move)
        list_choices(row, self.table)
        ending = kernel_ending(address(row.line), row.choice_count, self.claims)
        is_long: bint = row.line.length - start.line.length >= self.max_plies
        row.stage = ENDED if ending or not row.choice_count else TRUNCATED if is_long else PLAYING
        return ending
