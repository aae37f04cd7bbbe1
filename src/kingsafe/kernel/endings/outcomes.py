"""The endings that can be read from a board, and the draws that can be claimed on it."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.endings.native import CLAIMED, UNCLAIMED, Timeline
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BY_BARE_KING,
    BY_BLAST,
    BY_CHECKS,
    BY_COUNTING,
    BY_EXTINCTION,
    BY_FIFTY,
    BY_FIVEFOLD,
    BY_GOAL,
    BY_MATE,
    BY_MATERIAL,
    BY_MOVE_LIMIT,
    BY_PERPETUAL_CHASE,
    BY_PERPETUAL_CHECK,
    BY_REPETITION,
    BY_SEVENTYFIVE,
    BY_STALEMATE,
    BY_THREEFOLD,
    CAUSES,
    DRAW,
    GOES_ON,
    LOSS,
    RESULTS,
    WIN,
    State,
    Undo,
)

from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome, Termination

if not cython.compiled:
    from kingsafe.kernel.endings.draw_rules import (
        has_idled,
        idle_plies_to_draw,
        repeatable_plies,
        repetitions_to_draw,
    )
    from kingsafe.kernel.endings.material import lacks_mating_material
    from kingsafe.kernel.endings.perpetual import repetition_verdict
    from kingsafe.kernel.endings.repetitions import count_earlier, has_stood, plies_since
    from kingsafe.kernel.endings.verdict import verdict
    from kingsafe.kernel.movegen.dispatch import list_moves, play_move, take_back


def _outcomes_by_verdict() -> list[Outcome | None]:
    """At twice the verdict, plus the side to move."""
    causes = {
        BY_MATE: Termination.CHECKMATE,
        BY_STALEMATE: Termination.NO_MOVES,
        BY_BLAST: Termination.EXPLOSION,
        BY_CHECKS: Termination.CHECK_LIMIT,
        BY_GOAL: Termination.GOAL,
        BY_EXTINCTION: Termination.EXTINCTION,
        BY_BARE_KING: Termination.BARE_KING,
        BY_REPETITION: Termination.REPETITION,
        BY_PERPETUAL_CHECK: Termination.PERPETUAL_CHECK,
        BY_PERPETUAL_CHASE: Termination.PERPETUAL_CHASE,
    }
    draws = {
        BY_MATE: Termination.BEING_MATED,
        BY_STALEMATE: Termination.STALEMATE,
        BY_GOAL: Termination.GOAL,
        BY_MATERIAL: Termination.INSUFFICIENT_MATERIAL,
        BY_FIVEFOLD: Termination.FIVEFOLD_REPETITION,
        BY_SEVENTYFIVE: Termination.SEVENTYFIVE_MOVES,
        BY_THREEFOLD: Termination.THREEFOLD_REPETITION,
        BY_FIFTY: Termination.FIFTY_MOVES,
        BY_REPETITION: Termination.REPETITION,
        BY_MOVE_LIMIT: Termination.MOVE_LIMIT,
        BY_COUNTING: Termination.COUNTING,
    }
    outcomes: list[Outcome | None] = [None] * (2 * (CAUSES + RESULTS + 1))
    for side, color in enumerate(Color):
        for cause, termination in causes.items():
            outcomes[2 * (cause | WIN) + side] = Outcome(termination, color)
            outcomes[2 * (cause | LOSS) + side] = Outcome(termination, color.opponent)
        outcomes[2 * (BY_MATE | WIN) + side] = Outcome(Termination.BEING_MATED, color)
        for cause, termination in draws.items():
            outcomes[2 * (cause | DRAW) + side] = Outcome(termination)
    return outcomes


OUTCOMES = declare(list[Outcome | None], _outcomes_by_verdict())
DEAD_DRAW = Outcome(Termination.DEAD_POSITION)


@cfunc
@inline
def as_outcome(state: pointer[State], ending: i32) -> Outcome | None:
    return None if ending == GOES_ON else OUTCOMES[2 * ending + state.turn]


@cfunc
@inline
def position_outcome(state: pointer[State]) -> Outcome | None:
    return as_outcome(state, verdict(state))


@cfunc
@nogil
@exceptval(-1, check=False)
def ending_by_repetition(line: pointer[Timeline], kind: i32) -> i32:
    """For a position that has stood often enough. A draw by a count of chess has its name."""
    state = address(line.now)
    times = repetitions_to_draw(state, kind)
    if state.rules.repetition_may_decide:
        judged: i32 = min(plies_since(line, times) + 1, line.length)
        found = repetition_verdict(state, address(line.plies[line.length]), judged)
        if found & RESULTS != DRAW:
            return found
    return DRAW | (BY_THREEFOLD if times == 3 else BY_FIVEFOLD if times == 5 else BY_REPETITION)


@cfunc
@nogil
@exceptval(check=False)
def ending_by_clock(state: pointer[State], kind: i32) -> i32:
    """The same for a halfmove clock that has reached its limit."""
    if state.count_limit:
        return BY_COUNTING | DRAW
    plies = idle_plies_to_draw(state, kind)
    return DRAW | (BY_FIFTY if plies == 100 else BY_SEVENTYFIVE if plies == 150 else BY_MOVE_LIMIT)


@cfunc
@nogil
@exceptval(-1, check=False)
def ending_without_draws(line: pointer[Timeline]) -> i32:
    """The position's verdict, or a repetition that has a winner."""
    state = address(line.now)
    found = verdict(state)
    if found != GOES_ON or not state.rules.repetition_may_decide:
        return found
    if has_stood(line, repetitions_to_draw(state, UNCLAIMED)):
        found = ending_by_repetition(line, UNCLAIMED)
    return GOES_ON if found & RESULTS == DRAW else found


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def automatic_ending(line: pointer[Timeline]) -> i32:
    """The ending that needs no claim, in the form of a verdict. Mate outranks every draw."""
    return verdict(address(line.now)) or ending_despite_moves(line)


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def ending_despite_moves(line: pointer[Timeline]) -> i32:
    """The same, for a position that has no verdict."""
    state = address(line.now)
    if lacks_mating_material(state):
        return BY_MATERIAL | DRAW
    if has_stood(line, repetitions_to_draw(state, UNCLAIMED)):
        return ending_by_repetition(line, UNCLAIMED)
    return ending_by_clock(state, UNCLAIMED) if has_idled(state, UNCLAIMED) else GOES_ON


@cfunc
@nogil
@exceptval(-1, check=False)
def claimable_ending(line: pointer[Timeline]) -> i32:
    """The draw that the present position gives a right to claim."""
    state = address(line.now)
    if has_stood(line, repetitions_to_draw(state, CLAIMED)):
        found = ending_by_repetition(line, CLAIMED)
        return found if found & RESULTS == DRAW else GOES_ON
    return ending_by_clock(state, CLAIMED) if has_fifty_moves(state) else GOES_ON


@cfunc
@inline
def automatic_outcome(line: pointer[Timeline]) -> Outcome | None:
    return as_outcome(address(line.now), automatic_ending(line))


@cfunc
def claimable_outcome(line: pointer[Timeline]) -> Outcome | None:
    return as_outcome(address(line.now), claimable_ending(line))


@cfunc
def announced_outcome(line: pointer[Timeline]) -> Outcome | None:
    """The draw that the last move gave its maker, who claimed it before making it (Law 9.3.1)."""
    state = address(line.now)
    is_due: bint = has_early_claim(state) and has_idled(state, CLAIMED)
    if is_due and verdict(state) & CAUSES in (BY_MATE, BY_STALEMATE):
        return as_outcome(state, ending_by_clock(state, CLAIMED))
    return claimable_outcome(line)


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_early_claim(state: pointer[State]) -> bint:
    """Whether moves without progress give a right to claim before they end the game."""
    return idle_plies_to_draw(state, CLAIMED) < idle_plies_to_draw(state, UNCLAIMED)


@cfunc
@nogil
@exceptval(-1, check=False)
def has_fifty_moves(state: pointer[State]) -> i32:
    return has_idled(state, CLAIMED) and verdict(state) == GOES_ON


@cfunc
@nogil
@exceptval(-1, check=False)
def move_brings_claim(line: pointer[Timeline], by_repetition: bint) -> i32:
    """Whether some legal move would make a third repetition, or else complete fifty moves."""
    moves = declare(MoveList)
    undo = declare(Undo)
    trial: State = line.now
    earlier = repetitions_to_draw(address(trial), CLAIMED) - 1
    for index in range(list_moves(address(trial), address(moves))):
        play_move(address(trial), moves.moves[index], address(undo))
        if by_repetition:
            if count_earlier(line, address(trial), earlier) == earlier:
                return True
        elif has_idled(address(trial), CLAIMED) and not trial.count_limit:
            return True  # even by mate: the claim comes first
        take_back(address(trial), address(undo))
    return False


@cfunc
@nogil
@exceptval(-1, check=False)
def threefold_is_claimable(line: pointer[Timeline]) -> i32:
    times = repetitions_to_draw(address(line.now), CLAIMED)
    if has_stood(line, times):
        return ending_by_repetition(line, CLAIMED) & RESULTS == DRAW
    if times == repetitions_to_draw(address(line.now), UNCLAIMED):
        return False  # no claim can come before the move that ends the game
    return repeatable_plies(line) >= 2 * (times - 1) - 1 and move_brings_claim(line, True)


@cfunc
@nogil
@exceptval(-1, check=False)
def fifty_is_claimable(line: pointer[Timeline]) -> i32:
    state = address(line.now)
    if state.halfmove_clock == idle_plies_to_draw(state, CLAIMED) - 1 and has_early_claim(state):
        return move_brings_claim(line, False)
    return has_fifty_moves(state)


@cfunc
@inline
def board_outcome(line: pointer[Timeline], claim_draw: bint) -> Outcome | None:
    outcome = automatic_outcome(line)
    if outcome is not None or not claim_draw:
        return outcome
    state = address(line.now)
    if fifty_is_claimable(line):
        return as_outcome(state, ending_by_clock(state, CLAIMED))
    if threefold_is_claimable(line):
        return as_outcome(state, ending_by_repetition(line, CLAIMED))
    return None
