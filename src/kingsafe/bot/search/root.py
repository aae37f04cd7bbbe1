"""Making a Board the root of a search."""

from math import inf

import cython
from cython import (
    address,
    cfunc,
    declare,
    exceptval,
    pointer,
)
from cython.cimports.kingsafe.bot.native import (
    MAX_PLY,
    NO_SCORE,
    Estimates,
    Frame,
    Search,
)
from cython.cimports.kingsafe.kernel.endings.native import Timeline
from cython.cimports.kingsafe.kernel.native import Any, i32
from cython.cimports.kingsafe.kernel.state.native import (
    KING,
    MAX_CODES,
    NO_MOVE,
    NO_SQUARE,
    PAWN,
    WHITE,
    State,
)

from kingsafe.tactics.estimates import always_promotes, estimate

if not cython.compiled:
    from kingsafe.bot.evaluation.general import fill_neighbourhoods
    from kingsafe.bot.evaluation.mechanics import fill_goal_steps, worth_in_hand
    from kingsafe.bot.search.callback import worth_of
    from kingsafe.bot.search.frames import list_frame_moves
    from kingsafe.kernel.board.exports import (
        kernel_is_in_check,
        kernel_key,
        kernel_key_offset,
        kernel_move,
        kernel_piece,
    )
    from kingsafe.kernel.endings.draw_rules import repeatable_plies
    from kingsafe.kernel.state.encoding import color_of, kind_of, piece_code


LONGEST_MEMORY = declare(i32, 200)  # plies of the game in which a repetition is looked for
# Only for ordering moves and judging exchanges.
EXCHANGE_VALUES = (0, 100, 320, 330, 500, 950, 5000)


@cfunc
@exceptval(-1, check=False)
def set_root(search: pointer[Search], game: pointer[Timeline]) -> i32:
    root = address(search.frames[0])
    state = address(root.now)
    root.count = root.line_length = root.arrival = 0
    root.best_before = root.left_out = root.last_move = NO_MOVE
    root.extension = 0
    state[0] = game.now
    offset = kernel_key_offset(state)  # the table outlasts a board, so its keys are absolute
    state.key ^= offset
    root.reversible = min(repeatable_plies(game), LONGEST_MEMORY - 1)
    # One ply more, since a chase may begin with a capture.
    search.earlier = 0 if game.unedited else min(root.reversible + 1, game.length)
    for index in range(search.earlier):
        search.plies[index] = game.plies[game.length - search.earlier + index]
        search.keys[index] = search.plies[index].key ^ offset
    kernel_key(state, address(search.keys[search.earlier]))
    root.last_target = NO_SQUARE
    root.standing = NO_SCORE
    root.in_check = kernel_is_in_check(state)
    for ply in range(MAX_PLY + 1):
        search.frames[ply].killers[0] = search.frames[ply].killers[1] = NO_MOVE
    search.nodes = 0
    search.is_stopped = False
    search.deadline = inf
    search.root_score = worth_of(search, state)
    return list_frame_moves(root)


@cfunc
@exceptval(-1, check=False)
def keep_root_moves(root: pointer[Frame], wanted: Any) -> i32:
    kept: i32 = 0
    for index in range(root.count):
        if kernel_move(address(root.now), root.moves[index]) in wanted:
            root.moves[kept] = root.moves[index]
            kept += 1
    root.count = kept
    return kept


@cfunc
@exceptval(-1, check=False)
def fill_estimates(estimates: pointer[Estimates], state: pointer[State], variant: Any) -> i32:
    if state.is_standard:
        for code in range(piece_code(PAWN, WHITE), piece_code(KING + 1, WHITE)):
            estimates.stake[code] = EXCHANGE_VALUES[kind_of(code)]
        return 0
    for code in range(piece_code(PAWN, WHITE), MAX_CODES):
        piece = kernel_piece(state, code)
        if piece is None:
            break
        estimates.value[code], early, late = estimate(variant, piece)
        estimates.stake[code] = estimates.value[code]
        if state.rules.pockets_captures and kind_of(code) < state.rules.first_guest:
            # A promoted kind comes after the one that it was, whose value is known by now.
            held = piece_code(state.rules.unpromoted_kind[kind_of(code)], color_of(code))
            estimates.stake[code] += worth_in_hand(estimates, held)
        estimates.always_promotes[code] = always_promotes(variant, piece)
        for square in range(state.rules.size):
            estimates.early[code][square] = early[square]
            estimates.late[code][square] = late[square]
    fill_goal_steps(state, estimates)
    fill_neighbourhoods(state, estimates)
    # As if each side began with an average officer on every file but its king's.
    estimates.opening_material = 2 * 450 * (state.rules.width - 1)
    return 0
