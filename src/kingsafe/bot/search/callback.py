"""Judging a position: by the user's function, by a network, or by the written evaluation."""

import cython
from cython import (
    address,
    cast,
    cfunc,
    declare,
    double,
    exceptval,
    inline,
    nogil,
    pointer,
    with_gil,
)
from cython.cimports.cpython.time import monotonic
from cython.cimports.kingsafe.bot.native import Search
from cython.cimports.kingsafe.bot.network.native import SHARE_UNIT
from cython.cimports.kingsafe.kernel.native import Any, i32
from cython.cimports.kingsafe.kernel.state.native import State

from kingsafe.errors import ChessError, wrong_type

if not cython.compiled:
    from kingsafe.bot.evaluation.general import HIGHEST_WORTH, evaluate, is_mopping_up
    from kingsafe.bot.network.judging import network_worth
    from kingsafe.kernel.board.exports import kernel_board

SECONDS_BETWEEN_TURNS = declare(double, 0.05)


@cfunc
@inline
@nogil
@exceptval(-99999, check=False)
def worth_of(search: pointer[Search], state: pointer[State]) -> i32:
    """In hundredths of a pawn, for the side to move."""
    if search.evaluator:
        return ask_evaluator(search, state)
    layers = search.judge.layers
    if not layers or is_mopping_up(state):
        return evaluate(state, address(search.estimates))
    worth = network_worth(address(search.judge), state)
    if layers.share:
        worth += evaluate(state, address(search.estimates)) * layers.share // SHARE_UNIT
    return max(-HIGHEST_WORTH, min(worth, HIGHEST_WORTH))


@cfunc
@with_gil
@exceptval(-99999, check=False)
def ask_evaluator(search: pointer[Search], state: pointer[State]) -> i32:
    """The function gets a Board of its own, which it may change or keep."""
    evaluator: Any = cast(object, search.evaluator)
    answer = evaluator(kernel_board(state))
    try:
        worth: double = answer
    except TypeError:
        raise wrong_type("a number from evaluate", answer) from None
    if worth != worth:
        board: Any = kernel_board(state)
        raise ChessError(f"evaluate gave NaN for {board.fen()}.")
    # The function may be slow, so the time is read after each call.
    now: double = monotonic()
    if now >= search.deadline:
        search.is_stopped = True
    if now >= search.next_turn:
        search.next_turn = now + SECONDS_BETWEEN_TURNS
        with nogil:  # a compiled function would never let another thread run, to call `stop`
            pass
    worth = max(-HIGHEST_WORTH, min(worth, HIGHEST_WORTH))
    return cast(i32, worth + (0.5 if worth > 0 else -0.5))
