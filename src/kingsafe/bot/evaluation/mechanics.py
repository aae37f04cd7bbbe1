"""What a variant's mechanics add to the worth of a position."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import Estimates
from cython.cimports.kingsafe.kernel.native import i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BLAST,
    CHECK_LIMIT,
    DROPS,
    EXTINCTION,
    GOAL,
    GRID_SIDE,
    LOSS,
    NO_CHECKS,
    PAWN,
    WHITE,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.kernel.movegen.general.rays import find_targets
    from kingsafe.kernel.state.bits import (
        any_square,
        count_squares,
        first_square,
        pop_square,
        without,
    )
    from kingsafe.kernel.state.encoding import kind_of, piece_code, royals_of, side_squares


IN_HAND_WORTH = declare(i32, 50)  # beyond the piece's own value: it can go anywhere
LAST_CHECK_WORTH = declare(i32, 1100)
GOAL_WORTH = declare(i32, 900)
RACING_STEP_WORTH = declare(i32, 130)
SURVIVOR_WORTH = declare(i32, 500)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_played_like_chess(state: pointer[State]) -> bint:
    """Whether the mechanics leave what makes a good position in chess much as it is."""
    return not state.rules.mechanics & ~(DROPS | CHECK_LIMIT | GOAL)


@cfunc
@inline
@nogil
@exceptval(check=False)
def worth_in_hand(estimates: pointer[Estimates], code: i32) -> i32:
    return estimates.value[code] * 4 // 5 + IN_HAND_WORTH


@cfunc
@nogil
@exceptval(check=False)
def mechanic_worth(state: pointer[State], estimates: pointer[Estimates], color: i32) -> i32:
    """One side's share."""
    rules = state.rules
    worth: i32 = 0
    if rules.mechanics & DROPS:
        for code in range(piece_code(PAWN, color), piece_code(rules.first_guest, WHITE), 2):
            worth += state.extras.pocket[code] * worth_in_hand(estimates, code)
        worth -= 12 * holes_by_king(state, color) * min(state.in_hand[color ^ 1] + 1, 5)
    if rules.mechanics & CHECK_LIMIT:
        worth += LAST_CHECK_WORTH // max(rules.tally_limit - state.extras.tally[color], 1)
        worth -= 15 * holes_by_king(state, color) * (state.extras.tally[color ^ 1] + 1)
    if rules.mechanics & GOAL:
        steps = steps_to_goal(state, estimates, color)
        worth += GOAL_WORTH // (steps + 1)
        # Where nobody can check, nothing but the race counts, and the king is safe anywhere.
        worth -= RACING_STEP_WORTH * steps if rules.mechanics & NO_CHECKS else 0
    if rules.mechanics & EXTINCTION and rules.extinction == LOSS:
        for group in range(rules.endangered_count):
            spare = survivors(state, color, rules.endangered[group]) - rules.fewest_alive
            worth -= SURVIVOR_WORTH // (max(spare, 0) + 1)
    if rules.mechanics & BLAST:
        worth += 20 * holes_by_king(state, color)  # each piece beside it can be exploded
    return worth


@cfunc
@inline
@nogil
@exceptval(check=False)
def holes_by_king(state: pointer[State], color: i32) -> i32:
    kings = royals_of(state, color)
    if not any_square(kings):
        return 0
    return count_squares(
        without(state.rules.beside[first_square(kings)], side_squares(state, color))
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def steps_to_goal(state: pointer[State], estimates: pointer[Estimates], color: i32) -> i32:
    steps: i32 = GRID_SIDE
    pieces = side_squares(state, color)
    while any_square(pieces):
        square = pop_square(address(pieces))
        if state.rules.goal_kinds[color] >> kind_of(state.cells[square]) & 1:
            steps = min(steps, estimates.goal_steps[color][square])
    return steps


@cfunc
@inline
@nogil
@exceptval(check=False)
def survivors(state: pointer[State], color: i32, kinds: u64) -> i32:
    count: i32 = 0
    pieces = side_squares(state, color)
    while any_square(pieces):
        count += kinds >> kind_of(state.cells[pop_square(address(pieces))]) & 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def fill_goal_steps(state: pointer[State], estimates: pointer[Estimates]) -> void:
    """As a king would walk."""
    rules = state.rules
    for color in range(2):
        for square in range(rules.size):
            steps: i32 = GRID_SIDE
            goal: Squares = rules.goal[color]
            while any_square(goal):
                target = pop_square(address(goal))
                rows = magnitude(rules.row[square] - rules.row[target])
                steps = min(steps, max(rows, magnitude(rules.col[square] - rules.col[target])))
            estimates.goal_steps[color][square] = steps


@cfunc
@nogil
@exceptval(-99999, check=False)
def giveaway_worth(state: pointer[State], color: i32) -> i32:
    """Pieces must go in the end, but the side with more moves is the one that can choose when."""
    worth: i32 = 0
    targets = declare(Squares)
    pieces = side_squares(state, color)
    while any_square(pieces):
        square = pop_square(address(pieces))
        if not state.rules.scripted[state.cells[square]]:
            find_targets(state, square, address(targets))
            worth += 10 * min(count_squares(targets), 8)
        worth -= 30
    return worth
