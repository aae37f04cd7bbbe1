"""Drops that may not give check, or may not mate."""

import cython
from cython import address, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    GOES_ON,
    PAWN,
    ROYAL_PIECES,
    Squares,
    State,
    Undo,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.general.rays import leaps_of
    from kingsafe.kernel.movegen.mechanics.drops import drop_squares
    from kingsafe.kernel.movegen.variant.checks import variant_checkers
    from kingsafe.kernel.movegen.variant.generator import count_playable, find_safe_drops
    from kingsafe.kernel.movegen.variant.legality import leaves_kings_right
    from kingsafe.kernel.movegen.variant.making import make_variant
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.state.bits import (
        any_square,
        common,
        has_square,
        no_squares,
        pop_square,
        toggle_square,
        united,
        with_square,
    )
    from kingsafe.kernel.state.encoding import (
        drop_move,
        dropped_kind,
        piece_code,
        royals_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state


@cfunc
@inline
@nogil
@exceptval(check=False)
def may_check_from(state: pointer[State], code: i32, targets: Squares) -> Squares:
    """Those of some squares on which a new piece might give check."""
    rules = state.rules
    if rules.has_hoppers or rules.has_scripted or rules.mechanics & ROYAL_PIECES:
        return targets  # it could be a screen, or check another piece than the king
    found = no_squares()
    kings = royals_of(state, state.turn ^ 1)
    while any_square(kings):
        king = pop_square(address(kings))
        near = united(rules.leap_sources[state.turn][king], rules.line_sources[state.turn][king])
        near = common(near, targets)
        while any_square(near):
            source = pop_square(address(near))
            sight: Squares = rules.sights[code * rules.size + source]
            if has_square(united(sight, leaps_of(rules, code, source).captures), king):
                found = with_square(found, source)
    return found


@cfunc
@nogil
@exceptval(-1, check=False)
def has_reply(trial: pointer[State]) -> i32:
    """Whether a side in check is not mated. It changes `trial`.

    A drop in reply counts even if it would mate in its turn, or the question might have no end.
    """
    if rule_verdict(trial) != GOES_ON:
        return True
    in_hand = trial.in_hand[trial.turn]
    trial.in_hand[trial.turn] = 0
    if count_playable(trial):
        return True
    trial.in_hand[trial.turn] = in_hand
    safe = declare(Squares)
    find_safe_drops(trial, address(safe))
    for kind in range(PAWN, trial.rules.first_promoted):
        if not trial.extras.pocket[piece_code(kind, trial.turn)]:
            continue
        targets = common(safe, drop_squares(trial, kind))
        while any_square(targets):
            if leaves_kings_right(trial, drop_move(kind, pop_square(address(targets)))):
                return True
    return False


@cfunc
@nogil
@exceptval(-1, check=False)
def is_forbidden_check(state: pointer[State], drop: i32) -> i32:
    """Whether the drop of one of the `wary_drops` gives a check that it may not."""
    trial = declare(State)
    undo = declare(Undo)
    checkers = declare(Squares)
    copy_state(state, address(trial))
    make_variant(address(trial), drop, address(undo))
    if not variant_checkers(address(trial), trial.turn, address(checkers)):
        return False
    return not (state.rules.drops_may_check and has_reply(address(trial)))


@cfunc
@nogil
@exceptval(-1, check=False)
def remove_forbidden_checks(state: pointer[State], kind: i32, targets: pointer[Squares]) -> i32:
    untried = may_check_from(state, piece_code(kind, state.turn), targets[0])
    while any_square(untried):
        target = pop_square(address(untried))
        if is_forbidden_check(state, drop_move(kind, target)):
            toggle_square(targets, target)
    return 0


@cfunc
@nogil
@exceptval(-1, check=False)
def is_forbidden_drop(state: pointer[State], drop: i32) -> i32:
    """Judged as a list is, so that the two agree even if a king was set up in check."""
    targets = with_square(no_squares(), target_of(drop))
    remove_forbidden_checks(state, dropped_kind(drop), address(targets))
    return not any_square(targets)
