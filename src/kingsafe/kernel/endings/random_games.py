"""Playing games out with uniformly random moves."""

import cython
from cython import NULL, address, cast, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.endings.native import UNFINISHED, GameCounts, Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32, i64, u64
from cython.cimports.kingsafe.kernel.state.native import DRAW, GOES_ON, LOSS, NOBODY, RESULTS, State

if not cython.compiled:
    from kingsafe.kernel.endings.history import adopt_state, make_room, record_ply
    from kingsafe.kernel.endings.outcomes import ending_despite_moves
    from kingsafe.kernel.endings.verdict import verdict
    from kingsafe.kernel.movegen.dispatch import list_moves
    from kingsafe.kernel.state.making import next_random

PLIES_A_CALL = declare(i64, 100_000)  # and then the caller can be interrupted


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def play_at_random(line: pointer[Timeline], seed: u64, last_ply: i32) -> i32:
    """Return the winner, NOBODY or UNFINISHED."""
    state = address(line.now)
    moves = declare(MoveList)
    while True:
        count: u64 = list_moves(state, address(moves))
        result: i32 = (ending_despite_moves(line) if count else verdict(state)) & RESULTS
        if result != GOES_ON:
            return NOBODY if result == DRAW else state.turn ^ (result == LOSS)
        if not count or line.length == last_ply:
            return UNFINISHED
        record_ply(line, moves.moves[(next_random(address(seed)) >> 32) * count >> 32], NULL)


@cfunc
@nogil
@exceptval(-1, check=False)
def play_random_games(
    line: pointer[Timeline], seed: u64, games: i64, most_plies: i32, counts: pointer[GameCounts]
) -> i32:
    """Count some of so many games, whose seeds rise from `seed`. The line is left as it was."""
    make_room(line)  # which drops the hidden history of an edited board
    start: State = line.now
    length = line.length
    for game in range(games):
        own_seed: u64 = seed + cast(u64, game)
        counts.won_by[
            play_at_random(line, next_random(address(own_seed)), length + most_plies)
        ] += 1
        counts.plies += line.length - length
        line.length = length
        adopt_state(line, address(start))
        if counts.plies + game >= PLIES_A_CALL:
            break
    return 0
