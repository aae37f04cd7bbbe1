"""Going through a column of FENs without the GIL."""

import cython
from cython import (
    NULL,
    Py_ssize_t,
    address,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    exceptval,
    final,
    inline,
    nogil,
    pointer,
    sizeof,
    with_gil,
)
from cython.cimports.kingsafe.data.native import (
    DESCRIPTION_BUFFERS,
    MATERIAL_ENDS,
    UCI_ENDS,
    Description,
)
from cython.cimports.kingsafe.kernel.endings.native import Timeline
from cython.cimports.kingsafe.kernel.native import Any, i32, p_i64, p_u8
from cython.cimports.kingsafe.kernel.notation.native import Cursor
from cython.cimports.kingsafe.kernel.state.native import State
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.data.filling.cells import cells_of, items_of
    from kingsafe.data.filling.descriptions import add_description
    from kingsafe.data.filling.positions import (
        cell_count,
        has_history,
        put_mask,
        put_planes,
        table_of,
    )
    from kingsafe.kernel.board.exports import kernel_read_fen, kernel_timeline
    from kingsafe.pgn.scanning.buffers import append_number, take_contents

# In the order of their numbers in native.pxd.
DESCRIPTION_NAMES = (
    "state",
    "move_count",
    "key",
    "move_ends",
    "moves",
    "material_ends",
    "material",
)


@final
@cclass
class Fens:
    """The rows whose `text` lies between these `ends`, by the rules of the Board `start`.

    `read_with_care` is given each row that is not a tidy and playable FEN. It returns a Board with
    those rules, or None for a row without a position. Only one thread may use a Fens.
    """

    ends: p_i64
    text: p_u8
    size: Py_ssize_t
    count: Py_ssize_t
    first: pointer[State]
    start: Any
    read_with_care: Any
    kept: Any
    line: Timeline

    def __cinit__(self, ends: Any, text: Any, start: Any, read_with_care: Any) -> None:
        self.count, self.size = len(ends) - 1, len(text)
        self.ends = cast(p_i64, items_of(ends, self.count + 1, 8))
        self.text = cast(p_u8, items_of(text, self.size, 1))
        self.first = address(kernel_timeline(start).now)
        self.start, self.read_with_care, self.kept = start, read_with_care, (ends, text)

    def describe(self, wanted: set[str]) -> dict[str, Any]:
        """The buffers, of which those that are `wanted` and `move_count` have every row."""
        description = declare(Description)
        memset(address(description), 0, sizeof(Description))
        description.wanted = sum([1 << DESCRIPTION_NAMES.index(name) for name in wanted])
        try:
            append_number(address(description.of[UCI_ENDS]), 0)
            append_number(address(description.of[MATERIAL_ENDS]), 0)
            with nogil:
                for row in range(self.count):
                    state = address(self.line.now) if self.read(row) else cast(pointer[State], NULL)
                    add_description(address(description), state)
            found = {}
            for number in range(DESCRIPTION_BUFFERS):
                found[DESCRIPTION_NAMES[number]] = take_contents(address(description.of[number]))
            return found
        finally:
            for number in range(DESCRIPTION_BUFFERS):
                free(description.of[number].first)

    def planes(self, array: object, encoding: object) -> None:
        with_history: bint = has_history(self.start, encoding)
        cells = cells_of(array, self.count, cell_count(self.first, with_history))
        with nogil:
            for row in range(self.count):
                if self.read(row):
                    put_planes(address(self.line), with_history, cells, row)

    def masks(self, array: object, numbering: object) -> None:
        table = table_of(numbering, self.first)
        cells = cells_of(array, self.count, table.count)
        with nogil:
            for row in range(self.count):
                if self.read(row):
                    put_mask(address(self.line.now), table, cells, row)

    @cfunc
    @inline
    @nogil
    @exceptval(-1, check=False)
    def read(self, row: Py_ssize_t) -> i32:
        """Return whether `line` now has the row's position."""
        if 0 <= self.ends[row] < self.ends[row + 1] <= self.size:
            fen = declare(Cursor)
            fen.at, fen.end = self.text + self.ends[row], self.text + self.ends[row + 1]
            if kernel_read_fen(address(self.line.now), self.first.rules, fen):
                return True
        return self.read_slowly(row)

    @cfunc
    @with_gil
    @exceptval(-1, check=False)
    def read_slowly(self, row: Py_ssize_t) -> i32:
        board = self.read_with_care(row)
        if board is None:
            return False
        self.line.now = kernel_timeline(board).now
        self.line.now.rules, self.line.now.callbacks = self.first.rules, self.first.callbacks
        return True
