"""Extinction: running out of some kinds of piece loses, or wins."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, u64
from cython.cimports.kingsafe.kernel.state.native import GOES_ON, LOSS, WIN, State

if not cython.compiled:
    from kingsafe.kernel.state.bits import any_square, count_squares, pop_square
    from kingsafe.kernel.state.encoding import kind_of, piece_code, side_squares


ALL_KINDS = declare(u64, 0xFFFFFFFFFFFFFFFF)


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_on_board(state: pointer[State], color: i32, kinds: u64) -> i32:
    pieces = side_squares(state, color)
    count: i32 = 0
    while any_square(pieces):
        count += kinds >> kind_of(state.cells[pop_square(address(pieces))]) & 1
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_alive(state: pointer[State], color: i32, kinds: u64) -> i32:
    """A piece in hand is alive too."""
    if kinds == ALL_KINDS:
        return count_squares(side_squares(state, color)) + state.in_hand[color]
    alive = count_on_board(state, color, kinds)
    for kind in range(state.rules.first_guest if state.in_hand[color] else 0):
        alive += (kinds >> kind & 1) * state.extras.pocket[piece_code(kind, color)]
    return alive


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_extinct(state: pointer[State], color: i32) -> bint:
    rules = state.rules
    for group in range(rules.endangered_count):
        if count_alive(state, color, rules.endangered[group]) < rules.fewest_alive:
            # A last reply can take one piece.
            may_take: i32 = rules.has_reply_to_extinction and color == state.turn
            theirs = count_alive(state, color ^ 1, rules.endangered[group])
            if theirs - may_take >= rules.opponent_has:
                return True
    return False


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_near_extinction(state: pointer[State], color: i32) -> bint:
    """Whether losing one piece could make a side extinct."""
    for group in range(state.rules.endangered_count):
        if count_alive(state, color, state.rules.endangered[group]) <= state.rules.fewest_alive:
            return True
    return False


@cfunc
@inline
@nogil
@exceptval(check=False)
def extinction_verdict(state: pointer[State]) -> i32:
    """If one move wipes out both sides, it counts for the side that made it."""
    rules = state.rules
    if is_extinct(state, state.turn ^ 1):
        return rules.extinction_cause | LOSS + WIN - rules.extinction
    return rules.extinction_cause | rules.extinction if is_extinct(state, state.turn) else GOES_ON
