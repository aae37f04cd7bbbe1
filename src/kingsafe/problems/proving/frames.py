"""What every node does: count itself, list its moves, make one, and see if the goal is reached."""

import cython
from cython import (
    address,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    pointer,
)
from cython.cimports.cpython.time import monotonic
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    BY_STALEMATE,
    CAUSES,
    LOSS,
    RESULTS,
    WIN,
    State,
    Undo,
)
from cython.cimports.kingsafe.problems.native import Frame, Proof

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_is_in_check,
        kernel_list_moves,
        kernel_make,
        kernel_verdict,
    )
    from kingsafe.kernel.state.making import copy_state, make_move
    from kingsafe.kernel.state.signals import SECONDS_BETWEEN_SIGNAL_POLLS, poll_signals

NODES_BETWEEN_LOOKS = declare(i32, 1024)


@cfunc
@nogil
@exceptval(-1, check=False)
def look_at_limits(proof: pointer[Proof], state: pointer[State]) -> i32:
    now = monotonic()
    if proof.is_stopped or proof.nodes >= proof.node_limit or now >= proof.deadline:
        proof.is_cut_short = True
        return True
    stride: i32 = 1 if state.rules.has_scripted else NODES_BETWEEN_LOOKS
    proof.next_look = min(proof.nodes + stride, proof.node_limit)
    if now >= proof.next_signal_poll:
        proof.next_signal_poll = now + SECONDS_BETWEEN_SIGNAL_POLLS
        poll_signals()
    return False


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def must_stop(proof: pointer[Proof], state: pointer[State]) -> i32:
    """Count a node, and return whether a limit has been reached."""
    if proof.nodes >= proof.next_look and look_at_limits(proof, state):
        return True
    proof.nodes += 1
    return False


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def list_frame_moves(frame: pointer[Frame]) -> i32:
    frame.count = kernel_list_moves(address(frame.now), cast(pointer[MoveList], frame.moves))
    return frame.count


@cfunc
@inline
@nogil
@exceptval(check=False)
def descend(frame: pointer[Frame], move: i32) -> pointer[Frame]:
    """Make a move into the next frame."""
    child = address(frame[1])
    undo = declare(Undo)
    copy_state(address(frame.now), address(child.now))
    if child.now.is_standard:
        make_move(address(child.now), move, address(undo))
    else:
        kernel_make(address(child.now), move, address(undo))
    child.moves = frame.moves + frame.count
    child.ranks = frame.ranks + frame.count
    return child


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_goal(proof: pointer[Proof], state: pointer[State]) -> i32:
    if proof.is_stalemate:
        return state.turn == proof.victim and kernel_verdict(state) & CAUSES == BY_STALEMATE
    if proof.only_mate_wins and not kernel_is_in_check(state):
        return False
    return kernel_verdict(state) & RESULTS == (LOSS if state.turn == proof.victim else WIN)


@cfunc
@inline
@nogil
@exceptval(check=False)
def useful_plies(proof: pointer[Proof], state: pointer[State], plies: i32) -> i32:
    """A last move by the victim is of no use, unless the rules let a side lose by its own move."""
    if plies and state.turn ^ (plies & 1) != proof.victim:
        return plies - (proof.is_stalemate or not proof.mover_may_lose)
    return plies
