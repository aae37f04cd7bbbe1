"""Matching a board's pieces to a network's inputs."""

import cython
from cython import NULL, address, cfunc, declare, exceptval, nogil, pointer, sizeof
from cython.cimports.kingsafe.bot.network.native import Changes, Judge, Sums, p_i16
from cython.cimports.kingsafe.kernel.native import Any, i32
from cython.cimports.kingsafe.kernel.state.native import PAWN, POCKET_CODES, WHITE, State
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.bot.network.judging import find_changes
    from kingsafe.bot.network.layers import NetworkLayers
    from kingsafe.kernel.board.exports import kernel_piece
    from kingsafe.kernel.state.encoding import piece_code


@cfunc
@exceptval(-1, check=False)
def fill_judge(
    judge: pointer[Judge], network: NetworkLayers | None, state: pointer[State], variant: Any
) -> i32:
    """The network must be for this variant. It is not used on a board that has had a guest."""
    memset(judge, 0, sizeof(Judge))
    if network is None or state.rules.has_guests:
        judge.layers = NULL
        return 0
    layout: Any = network.layout
    for code in range(piece_code(PAWN, WHITE), piece_code(state.rules.first_guest, WHITE)):
        judge.first_input[code] = layout.first_input(variant.letter_of(kernel_piece(state, code)))
        if code < POCKET_CODES:
            judge.first_count[code] = judge.first_input[code] + state.rules.size
    for color in range(2):
        judge.first_count[POCKET_CODES + color] = layout.first_tally(color)
    judge.layers = address(network.core)
    return 0


@cfunc
@nogil
@exceptval(check=False)
def list_inputs(judge: pointer[Judge], state: pointer[State], inputs: p_i16) -> i32:
    """Write the inputs that are on, and return how many there are."""
    nothing = declare(Sums)
    memset(address(nothing), 0, sizeof(Sums))
    changes = declare(Changes)
    find_changes(judge, address(nothing), state, address(changes))
    for index in range(changes.added_count):
        inputs[index] = changes.added[index]
    return changes.added_count
