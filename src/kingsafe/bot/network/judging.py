"""Judging a position by a network.

The sums are brought up to date from the last position that was judged, which is seldom more than a
few moves away. So making a move costs nothing, and blasts, drops and castling need no code.
"""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.network.native import (
    FULL,
    LEAD_FOR_ODDS_OF_E,
    LINEAR_UNIT,
    MIRRORED,
    MOST_COUNTED,
    OUTPUT_UNIT,
    Changes,
    Judge,
    Sums,
    run_neurons,
)
from cython.cimports.kingsafe.kernel.native import (
    FILE_A,
    FILE_H,
    eight_bytes,
    i32,
    i64,
    p_i32,
    p_u8,
    u64,
)
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    DROPS,
    EMPTY,
    POCKET_CODES,
    WHITE,
    Squares,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.state.bits import (
        any_square,
        count_squares,
        first_square,
        no_squares,
        pop_square,
    )
    from kingsafe.kernel.state.encoding import kings_of, occupied_squares


@cfunc
@inline
@nogil
@exceptval(check=False)
def view_of(judge: pointer[Judge], state: pointer[State], color: i32) -> i32:
    kings = kings_of(state, color)
    return color | (judge.layers.mirrors[first_square(kings)] if any_square(kings) else 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def differences(first: p_u8, second: p_u8, count: i32) -> Squares:
    """The places at which two arrays of bytes differ. Each is read eight bytes at a time."""
    places = no_squares()
    for start in range(0, count, 8):
        unlike = eight_bytes(first + start) ^ eight_bytes(second + start)
        # Adding 127 carries into the top bit of a byte that is not 0. The product gathers those.
        tops: u64 = ((unlike & ~FILE_H) + 127 * FILE_A | unlike) & FILE_H
        places.word[start >> 6] |= (tops * cast(u64, 0x0002040810204081)) >> 56 << (start & 63)
    return places


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_changes(
    judge: pointer[Judge], sums: pointer[Sums], state: pointer[State], changes: pointer[Changes]
) -> void:
    """List the inputs that have come on and gone off, and note the position in `sums`."""
    added: i32 = not sums.is_begun
    removed: i32 = 0
    changes.added[0] = judge.layers.input_count - 1
    sums.is_begun = True
    places = differences(sums.cells, state.cells, state.rules.size)
    while any_square(places):
        square = pop_square(address(places))
        # Written in any case and then counted or not, since a branch could not be predicted.
        changes.removed[removed] = judge.first_input[sums.cells[square]] + square
        removed += sums.cells[square] != EMPTY
        sums.cells[square] = state.cells[square]
        changes.added[added] = judge.first_input[state.cells[square]] + square
        added += state.cells[square] != EMPTY
    changes.added_count = added
    changes.removed_count = removed
    if state.rules.mechanics & DROPS or state.rules.tally_limit:
        find_changed_counts(judge, sums, state, changes)


@cfunc
@nogil
@exceptval(check=False)
def find_changed_counts(
    judge: pointer[Judge], sums: pointer[Sums], state: pointer[State], changes: pointer[Changes]
) -> void:
    """A count of three turns on the first three of its inputs."""
    counts = address(state.extras.pocket[0])  # the tallies follow them
    places = differences(sums.counts, counts, POCKET_CODES + 2)
    while any_square(places):
        place = pop_square(address(places))
        before: i32 = min(sums.counts[place], MOST_COUNTED)
        after: i32 = min(counts[place], MOST_COUNTED)
        sums.counts[place] = counts[place]
        for unit in range(before, after):
            changes.added[changes.added_count] = judge.first_count[place] + unit
            changes.added_count += 1
        for unit in range(after, before):
            changes.removed[changes.removed_count] = judge.first_count[place] + unit
            changes.removed_count += 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_rows(judge: pointer[Judge], view: i32, inputs: p_i32, count: i32, rows: p_i32) -> i32:
    """Return the sum of their linear weights."""
    layers = judge.layers
    total: i32 = 0
    for index in range(count):
        rows[index] = layers.rows[view * layers.input_count + inputs[index]]
        total += layers.linear[rows[index]]
    return total


@cfunc
@nogil
@exceptval(check=False)
def network_worth(judge: pointer[Judge], state: pointer[State]) -> i32:
    """In hundredths of a pawn, for the side to move."""
    layers = judge.layers
    white, black = view_of(judge, state, WHITE), view_of(judge, state, BLACK)
    sums = address(judge.sums[white // MIRRORED + (black & MIRRORED)])
    inputs = declare(Changes)
    rows = declare(Changes)
    find_changes(judge, sums, state, address(inputs))
    stage: i32 = layers.stage[count_squares(occupied_squares(state))]
    total: i64 = 0
    for color in range(2):
        view: i32 = white if color == WHITE else black
        gain = find_rows(judge, view, inputs.added, inputs.added_count, rows.added)
        gain -= find_rows(judge, view, inputs.removed, inputs.removed_count, rows.removed)
        sums.lead += gain if color == WHITE else -gain
        is_waiting: bint = color != state.turn
        total += run_neurons(
            layers.with_vectors,
            sums.of[color],
            layers.hidden,
            rows.added,
            inputs.added_count,
            rows.removed,
            inputs.removed_count,
            layers.outputs + (2 * stage + is_waiting) * layers.width,
            layers.width,
        )
    lead: i32 = (sums.lead if state.turn == WHITE else -sums.lead) + layers.offsets[stage]
    return lead // LINEAR_UNIT + total * LEAD_FOR_ODDS_OF_E // (FULL * FULL * OUTPUT_UNIT)
