"""Setting up a position by hand, and telling whether the result could be played from."""

import cython
from cython import NULL, address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.kernel.native import (
    EMPTY,
    MAX_SQUARES,
    NO_SQUARE,
    PAWN,
    RIGHTS,
    UNSTATED,
    Any,
    RuleTable,
    Squares,
    State,
    Timeline,
    i32,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcmp

from kingsafe.errors import InvalidPositionError, quoted

if not cython.compiled:
    from kingsafe.kernel.bits import any_square, common, count_squares
    from kingsafe.kernel.conversion import lettered_code, position_at, square_on
    from kingsafe.kernel.encoding import (
        belongs_to,
        forward,
        has_right,
        kings_of,
        role_squares,
        side_squares,
    )
    from kingsafe.kernel.legality import is_in_check
    from kingsafe.kernel.making import copy_state, put_piece
    from kingsafe.kernel.seam import choose_generator
    from kingsafe.kernel.timeline import cloned_state, require_idle


BLANK_STATE = declare(State)
UNOWNED_CALLBACKS = declare(i32, 0)  # counts for states that are not yet any board's


@cfunc
@inline
@nogil
@exceptval(check=False)
def clear_state(state: pointer[State], rules: pointer[RuleTable]) -> void:
    copy_state(address(BLANK_STATE), state)
    state.rules = rules
    state.callbacks = address(UNOWNED_CALLBACKS)
    state.fullmove_number = 1
    state.en_passant = NO_SQUARE


@cfunc
@nogil
@exceptval(check=False)
def en_passant_fits(state: pointer[State], passed: i32) -> bint:
    """Whether the waiting side could just have made a double step over `passed`."""
    rules = state.rules
    if not 0 < rules.row[passed] < rules.height - 1:
        return False
    origin = passed + forward(state, state.turn)
    victim: i32 = state.cells[passed - forward(state, state.turn)]
    return (
        belongs_to(victim, state.turn ^ 1)
        and rules.role[victim] == PAWN
        and rules.double_steps[state.turn ^ 1][origin] != 0
        and state.cells[passed] == EMPTY
        and state.cells[origin] == EMPTY
    )


@cfunc
@nogil
@exceptval(check=False)
def keep_what_fits(state: pointer[State], before: pointer[State]) -> void:
    """Give an edited position those of the earlier rights whose pieces are still in place."""
    state.rights = 0
    for right in range(RIGHTS):
        king: i32 = before.king_home[right >> 1]
        rook: i32 = before.rook_home[right]
        if (
            has_right(before, right)
            and state.cells[king] == before.cells[king]
            and state.cells[rook] == before.cells[rook]
            and count_squares(kings_of(state, right >> 1)) == 1
        ):
            state.rights |= 1 << right
    fits: bint = before.en_passant != NO_SQUARE and state.turn == before.turn
    fits = fits and en_passant_fits(state, before.en_passant)
    state.en_passant = before.en_passant if fits else NO_SQUARE


@cfunc
@exceptval(-1, check=False)
def begin_edit(line: pointer[Timeline]) -> i32:
    require_idle(line)
    if not line.unedited:
        line.unedited = cloned_state(address(line.now))
    return 0


@cfunc
@nogil
@exceptval(check=False)
def finish_edit(line: pointer[Timeline]) -> void:
    """Settle the rights after an edit. If it restored the position, the history returns too."""
    state = address(line.now)
    line.known_check = UNSTATED
    keep_what_fits(state, line.unedited)
    choose_generator(state)
    same_pieces: bint = memcmp(state.cells, line.unedited.cells, MAX_SQUARES) == 0
    if same_pieces and state.turn == line.unedited.turn:
        free(line.unedited)
        line.unedited = NULL


@cfunc
@exceptval(-1, check=False)
def place_all(state: pointer[State], placement: Any) -> i32:
    """Stand pieces, given as letters by square, on an empty board. Every fault is reported."""
    faults = []
    for name, letter in placement:
        try:
            square = square_on(state, name)
            code = lettered_code(state, letter)
        except (InvalidPositionError, TypeError) as error:
            faults.append(str(error))
            continue
        if state.cells[square] == EMPTY:
            put_piece(state, square, code)
        else:
            faults.append(f"The square {quoted(str(position_at(state, square)))} is given twice.")
    if faults:
        raise InvalidPositionError(*list(dict.fromkeys(faults))[:MAX_SQUARES])
    choose_generator(state)
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def misplaced_pawns(state: pointer[State], color: i32) -> Squares:
    pawns = common(role_squares(state, PAWN), side_squares(state, color))
    return common(pawns, state.rules.barred_to_pawns[color])


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_playable(state: pointer[State]) -> i32:
    """One king a side, no pawn where none can stand, and the waiting side not in check."""
    for color in range(2):
        if any_square(misplaced_pawns(state, color)) or count_squares(kings_of(state, color)) != 1:
            return False
    return not is_in_check(state, state.turn ^ 1)
