"""Searching the root to one depth."""

import cython
from cython import address, cfunc, declare, exceptval, nogil, pointer
from cython.cimports.kingsafe.bot.native import MATE, Search
from cython.cimports.kingsafe.kernel.native import i32, i64

if not cython.compiled:
    from kingsafe.bot.search.alphabeta import search_moves
    from kingsafe.bot.search.ordering import rank_moves

FIRST_WINDOW = declare(i32, 12)
WINDOWS_FROM_DEPTH = declare(i32, 5)


@cfunc
@nogil
@exceptval(-99999, check=False)
def search_root(search: pointer[Search], depth: i32) -> i32:
    """A narrow window around the last score is quicker, and is widened whenever it proves wrong."""
    root = address(search.frames[0])
    search.root_depth = depth
    expected: i32 = search.root_score
    below: i32 = FIRST_WINDOW if depth >= WINDOWS_FROM_DEPTH else 2 * MATE
    above: i32 = below
    while True:
        alpha: i32 = max(expected - below, -MATE)
        beta: i32 = min(expected + above, MATE)
        nodes_before: i64 = search.nodes
        rank_moves(search, root)
        score = search_moves(search, 0, alpha, beta, depth, address(root.best_before))
        search.last_nodes = search.nodes - nodes_before
        if search.is_stopped or alpha < score < beta:
            return score
        if score <= alpha:
            below = 2 * (expected - score) + FIRST_WINDOW
        else:
            above = 2 * (score - expected) + FIRST_WINDOW
