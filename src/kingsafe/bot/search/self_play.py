"""Playing a game out with small searches, and packing its positions for training."""

import cython
from cython import address, bint, cfunc, declare, exceptval, nogil, pointer, void
from cython.cimports.cpython.time import monotonic
from cython.cimports.kingsafe.bot.native import (
    LONGEST_SELF_PLAY,
    MAX_PLY,
    NO_SCORE,
    SURE_MATE,
    Packing,
    Search,
)
from cython.cimports.kingsafe.kernel.native import i32, i64
from cython.cimports.kingsafe.kernel.state.native import NO_MOVE

if not cython.compiled:
    from kingsafe.bot.evaluation.general import evaluate, is_mopping_up
    from kingsafe.bot.evaluation.terms import magnitude
    from kingsafe.bot.network.inputs import list_inputs
    from kingsafe.bot.search.deepening import search_root
    from kingsafe.bot.search.frames import (
        descend,
        final_score,
        is_decided_by_rule,
        list_frame_moves,
        settled_score,
    )
    from kingsafe.bot.search.history import is_tactical
    from kingsafe.kernel.state.making import copy_state

# A game is given up once the score has been beyond or within such a limit for so many plies.
DECIDED = declare(i32, 1500)
PLIES_TO_BE_DECIDED = declare(i32, 4)
LEVEL = declare(i32, 20)
PLIES_TO_BE_LEVEL = declare(i32, 20)
DRAWS_FROM = declare(i32, 80)


@cfunc
@nogil
@exceptval(-99999, check=False)
def quick_score(search: pointer[Search], nodes: i64) -> i32:
    """Search for about so many nodes. Finishing a depth is worth more than keeping to them."""
    root = address(search.frames[0])
    score: i32 = search.root_score
    search.nodes, search.node_limit, search.is_stopped = 0, 100 * nodes, False
    search.table.generation += 1
    for depth in range(1, MAX_PLY // 2):
        favourite = root.best_before
        search_root(search, depth)
        if not search.is_stopped or root.best_before != favourite:
            score = search.root_score  # half a depth only counts for a new move
        if search.is_stopped or 3 * search.nodes >= nodes or magnitude(score) >= SURE_MATE:
            break
        search.node_limit = 3 * nodes // 2
    return score


@cfunc
@nogil
@exceptval(-1, check=False)
def pack_position(search: pointer[Search], packing: pointer[Packing], score: i32, move: i32) -> i32:
    """Only quiet positions get their inputs, since the search judges no others by the network."""
    root = address(search.frames[0])
    state = address(root.now)
    ply: i32 = packing.plies
    packing.plies += 1
    packing.scores[ply] = score
    packing.written[ply] = packing.counts[ply] = 0
    if not (root.in_check or is_tactical(state, move) or is_mopping_up(state)):
        inputs = address(packing.inputs[packing.input_count])
        packing.written[ply] = evaluate(state, address(search.estimates))
        packing.counts[ply] = list_inputs(address(search.judge), state, inputs)
        packing.input_count += packing.counts[ply]
    return 0


@cfunc
@nogil
@exceptval(check=False)
def make_child_the_root(search: pointer[Search]) -> void:
    root, child = address(search.frames[0]), address(search.frames[1])
    copy_state(address(child.now), address(root.now))
    root.in_check, root.reversible = child.in_check, child.reversible
    root.arrival, root.earlier_arrival = child.arrival, child.earlier_arrival
    root.best_before = NO_MOVE
    root.line_length = 0
    search.earlier += 1


@cfunc
@nogil
@exceptval(-99999, check=False)
def play_on(search: pointer[Search], nodes: i64, packing: pointer[Packing]) -> i32:
    """Return the sign of the result for the side that would move next, or NO_SCORE for none."""
    root, child = address(search.frames[0]), address(search.frames[1])
    decided: i32 = 0
    level: i32 = 0
    last_score: i32 = 0
    while packing.plies < LONGEST_SELF_PLAY and monotonic() < search.deadline:
        score = quick_score(search, nodes)
        move = root.moves[0] if root.best_before == NO_MOVE else root.best_before
        pack_position(search, packing, score, move)
        descend(search, 0, move)
        is_over: bint = is_decided_by_rule(address(child.now))
        ending = final_score(address(child.now), 1) if is_over else settled_score(search, 1)
        if ending != NO_SCORE:
            return ending
        make_child_the_root(search)
        if list_frame_moves(root) == 0:
            return final_score(address(root.now), 1)
        decided = decided + 1 if magnitude(score) >= DECIDED and score * last_score < 0 else 0
        level = level + 1 if magnitude(score) <= LEVEL else 0
        if decided == PLIES_TO_BE_DECIDED:
            return -score
        if level >= PLIES_TO_BE_LEVEL and packing.plies >= DRAWS_FROM:
            return 0
        last_score, search.root_score = score, -score
    return NO_SCORE
