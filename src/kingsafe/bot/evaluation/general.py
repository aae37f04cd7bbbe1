"""The worth of any position. For unusual pieces it rests on the tables of `estimates.py`."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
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
    from kingsafe.kernel.movegen.general.rays import find_targets
    from kingsafe.kernel.state.bits import (
        any_square,
        common,
        count_squares,
        first_square,
        no_squares,
        pop_square,
        toggle_square,
        united,
        without,
    )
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
@nogil
@exceptval(check=False)
def fill_neighbourhoods(state: pointer[State], estimates: pointer[Estimates]) -> void:
    rules = state.rules
    for first in range(rules.size):
        estimates.nearby[first] = no_squares()
        for second in range(rules.size):
            rows = magnitude(rules.row[first] - rules.row[second])
            if max(rows, magnitude(rules.col[first] - rules.col[second])) <= 2:
                toggle_square(address(estimates.nearby[first]), second)


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def activity(state: pointer[State], estimates: pointer[Estimates], source: i32) -> i32:
    if state.rules.scripted[state.cells[source]]:
        return 0  # asking Python would cost more than the answer is worth
    targets = declare(Squares)
    find_targets(state, source, address(targets))
    worth: i32 = MOVE_WORTH * count_squares(targets)
    enemy_kings = royals_of(state, color_of(state.cells[source]) ^ 1)
    if any_square(enemy_kings):
        attacks = common(targets, estimates.nearby[first_square(enemy_kings)])
        worth += ATTACK_WORTH * count_squares(attacks)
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
            lively = activity(state, estimates, square)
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
