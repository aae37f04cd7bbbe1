"""A best-first search for a mate in which both sides help.

Finding one proves that a side can win. Running out of positions proves that it cannot.
"""

import cython
from cython import address, bint, cfunc, declare, exceptval, nogil, pointer, sizeof
from cython.cimports.kingsafe.kernel.endings.native import Frontier, Node
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32, msb
from cython.cimports.kingsafe.kernel.state.native import (
    EMPTY,
    GOES_ON,
    MAX_SQUARES,
    WHITE,
    Extras,
    State,
    Undo,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.kernel.endings.material import lacks_material
    from kingsafe.kernel.endings.verdict import verdict, winner_of
    from kingsafe.kernel.endings.winning.frontier import (
        add_position,
        dequeue,
        enqueue,
        load_position,
        node_at,
    )
    from kingsafe.kernel.endings.winning.guide import remoteness_of
    from kingsafe.kernel.endings.winning.proof import is_walled_off, looks_locked
    from kingsafe.kernel.movegen.dispatch import list_moves, play_move
    from kingsafe.kernel.movegen.legality import is_in_check
    from kingsafe.kernel.state.encoding import piece_code, promotion_of, target_of
    from kingsafe.kernel.state.making import copy_state
    from kingsafe.kernel.state.signals import poll_signals


# Whether `winner` can mate.
NEVER = declare(i32, 0)
SOMEHOW = declare(i32, 1)
UNSETTLED = declare(i32, 2)
# What a position costs against the budget when an orthodox one costs 1.
GENERAL_NODE_COST = declare(i32, 5)
SCRIPTED_NODE_COST = declare(i32, 500)
POSITIONS_BETWEEN_SIGNALS = declare(i32, 1 << 14)


@cfunc
@nogil
@exceptval(-1, check=False)
def expand(
    frontier: pointer[Frontier], state: pointer[State], winner: i32, moves: pointer[MoveList]
) -> i32:
    """Queue a position's new children, and return whether one of them is the mate."""
    child = declare(State)
    undo = declare(Undo)
    for index in range(list_moves(state, moves)):
        move = moves.moves[index]
        copy_state(state, address(child))
        play_move(address(child), move, address(undo))
        is_reduced: bint = undo.captured != EMPTY or promotion_of(move) != 0
        if is_reduced and lacks_material(address(child), winner):
            if state.rules.mechanics and winner_of(address(child)) == winner:
                return True  # with the capture that left it nothing
            continue
        number = add_position(frontier, address(child))
        if not number:
            continue
        if (child.turn != winner or state.rules.mechanics) and winner_of(address(child)) == winner:
            return True
        node = node_at(frontier, number)
        node.is_new_structure = child.halfmove_clock == 0
        node.arrival = (undo.moved & 15) * MAX_SQUARES + target_of(move)
        # Well-trodden moves wait, which gets the search out of places that only look promising.
        staleness = msb(frontier.visits[node.arrival] + 1)
        enqueue(frontier, number, remoteness_of(address(child), winner) + 2 * staleness)
    return False


@cfunc
@nogil
@exceptval(-1, check=False)
def search_for_mate(
    frontier: pointer[Frontier], root: pointer[State], winner: i32, budget: i32
) -> i32:
    state = declare(State)
    moves = declare(MoveList)
    copy_state(root, address(state))
    number = add_position(frontier, root)
    node_at(frontier, number).is_new_structure = False
    node_at(frontier, number).arrival = 0
    expanded: i32 = 0
    while number:
        if frontier.count > budget:
            return UNSETTLED
        node = node_at(frontier, number)
        load_position(node, address(state))
        frontier.visits[node.arrival] += 1
        worth_proving: bint = (
            node.is_new_structure and state.is_standard and looks_locked(address(state))
        )
        if not (worth_proving and is_walled_off(address(state), winner)) and expand(
            frontier, address(state), winner, address(moves)
        ):
            return SOMEHOW
        expanded += 1
        if expanded % POSITIONS_BETWEEN_SIGNALS == 0:
            poll_signals()
        number = dequeue(frontier)
    return NEVER


@cfunc
@nogil
@exceptval(check=False)
def calls_python(state: pointer[State]) -> bint:
    """Whether a piece written in Python is on the board, or is one of the variant's own."""
    for code in range(piece_code(state.rules.first_guest, WHITE)):
        if state.rules.scripted[code]:
            return True
    for square in range(state.rules.size):  # noqa: SIM110
        if state.rules.scripted[state.cells[square]]:
            return True
    return False


@cfunc
def settle_can_win(state: pointer[State], winner: i32, budget: i32) -> bool | None:
    """True, False or None. No other thread may hold `state`: the search releases the GIL."""
    if winner_of(state) == winner:
        return True
    if is_in_check(state, state.turn ^ 1):
        return None  # a king can be taken, and the proofs assume that none ever is
    if state.rules.repetition_decides and verdict(state) == GOES_ON:
        return None  # the search knows no history
    if lacks_material(state, winner) or (state.is_standard and is_walled_off(state, winner)):
        return False
    if not state.is_standard:
        budget //= SCRIPTED_NODE_COST if calls_python(state) else GENERAL_NODE_COST
    frontier = declare(Frontier)
    memset(address(frontier), 0, sizeof(Frontier))
    frontier.node_size = sizeof(Node) + (state.rules.size + 7) // 8 * 8
    frontier.node_size += sizeof(Extras) if state.rules.mechanics else 0
    try:
        with nogil:
            answer = search_for_mate(address(frontier), state, winner, budget)
    finally:
        free(frontier.nodes)
        free(frontier.slots)
    return None if answer == UNSETTLED else answer == SOMEHOW
