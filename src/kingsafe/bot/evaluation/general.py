"""The worth of any position. For unusual pieces it rests on the tables of `estimates.py`."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.bot.native import Estimates
from cython.cimports.kingsafe.kernel.native import i32, i64
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    EXTINCTION,
    KING,
    OTHER_ENDING,
    PAWN,
    WHITE,
    WIN,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.endgames import cornering_bonus
    from kingsafe.bot.evaluation.mechanics import (
        giveaway_worth,
        is_played_like_chess,
        mechanic_worth,
    )
    from kingsafe.bot.evaluation.orthodox import orthodox_worth
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.kernel.board.exports import kernel_targets
    from kingsafe.kernel.state.bits import any_square, count_squares, first_square, pop_square, united, without
    from kingsafe.kernel.state.encoding import (
        color_of,
        is_royal,
        kings_of,
        occupied_squares,
        role_squares,
        royals_of,
        side_squares,
    )


MOVE_WORTH = declare(i32, 3)
ATTACK_WORTH = declare(i32, 7)  # of a move to within two squares of the enemy king
HIGHEST_WORTH = declare(i32, 25000)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_near(state: pointer[State], first: i32, second: i32) -> bint:
    rules = state.rules
    return (
        magnitude(rules.row[first] - rules.row[second]) <= 2
        and magnitude(rules.col[first] - rules.col[second]) <= 2
    )


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def activity(state: pointer[State], source: i32, enemy_kings: Squares) -> i32:
    if state.rules.scripted[state.cells[source]]:
        return 0  # asking Python would cost more than the answer is worth
    targets = declare(Squares)
    kernel_targets(state, source, address(targets))
    worth: i32 = MOVE_WORTH * count_squares(targets)
    if any_square(enemy_kings):
        king = first_square(enemy_kings)
        while any_square(targets):
            worth += ATTACK_WORTH * is_near(state, pop_square(address(targets)), king)
    return worth


@cfunc
@nogil
@exceptval(-99999, check=False)
def general_worth(state: pointer[State], estimates: pointer[Estimates]) -> i32:
    """In hundredths of a pawn, for White."""
    early: i64 = 0
    late: i64 = 0
    officers: i32 = 0
    pieces = occupied_squares(state)
    while any_square(pieces):
        square = pop_square(address(pieces))
        code: i32 = state.cells[square]
        sign: i32 = 1 - 2 * color_of(code)
        lively: i32 = 0
        role: i32 = state.rules.role[code]
        if role != PAWN and not (role == KING and is_royal(state, color_of(code))):
            officers += estimates.value[code]
            lively = activity(state, square, royals_of(state, color_of(code) ^ 1))
        early += sign * (estimates.early[code][square] + lively)
        late += sign * (estimates.late[code][square] + lively // 2)
    full: i64 = max(estimates.opening_material, officers, 1)
    worth: i32 = (early * officers + late * (full - officers)) // full
    leader: i32 = WHITE if worth > 0 else BLACK
    is_bare: bint = count_squares(side_squares(state, leader ^ 1)) == 1
    if is_bare and any_square(royals_of(state, leader ^ 1)) and any_square(kings_of(state, leader)):
        worth += (1 - 2 * leader) * cornering_bonus(state, leader) if officers else 0
    return worth


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_mopping_up(state: pointer[State]) -> bint:
    """Whether a bare king faces an officer. Only the written evaluation knows how to corner it."""
    if state.rules.mechanics & ~OTHER_ENDING:
        return False
    humble = united(role_squares(state, PAWN), role_squares(state, KING))
    fewer: i32 = min(
        count_squares(side_squares(state, WHITE)), count_squares(side_squares(state, BLACK))
    )
    return fewer == 1 and any_square(without(occupied_squares(state), humble))


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def evaluate(state: pointer[State], estimates: pointer[Estimates]) -> i32:
    """In hundredths of a pawn, for the side to move."""
    if state.is_standard:
        worth = orthodox_worth(state, address(estimates.skeletons[0]))
    else:
        worth = variant_worth(state, estimates)
    return max(-HIGHEST_WORTH, min(worth if state.turn == WHITE else -worth, HIGHEST_WORTH))


@cfunc
@nogil
@exceptval(-99999, check=False)
def variant_worth(state: pointer[State], estimates: pointer[Estimates]) -> i32:
    """In hundredths of a pawn, for White."""
    mechanics = state.rules.mechanics
    if mechanics & EXTINCTION and state.rules.extinction == WIN:
        return giveaway_worth(state, WHITE) - giveaway_worth(state, BLACK)
    is_like_chess: bint = state.on_bitboards and is_played_like_chess(state)
    if is_like_chess:
        worth = orthodox_worth(state, address(estimates.skeletons[0]))
    else:
        worth = general_worth(state, estimates)
    if not mechanics:
        return worth
    return worth + mechanic_worth(state, estimates, WHITE) - mechanic_worth(state, estimates, BLACK)
