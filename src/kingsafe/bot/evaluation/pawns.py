"""Pawn structure, passed pawns, and the pawns in front of a king."""

import cython
from cython import bint, cfunc, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    DOUBLED,
    ISOLATED,
    MATERIAL,
    PASSED,
    PASSED_ENEMY_KING,
    PASSED_FREE,
    PASSED_OWN_KING,
    PHALANX,
    PLACEMENT,
    SHELTER,
    STORM,
    SUPPORTED,
    UNSTOPPABLE,
    Attacks,
    Tally,
)
from cython.cimports.kingsafe.kernel.native import (
    BLACK,
    PAWN,
    WHITE,
    State,
    i32,
    lsb,
    msb,
    popcount,
    u64,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.terms import add_term, magnitude
    from kingsafe.kernel.bits import bit, without_lowest
    from kingsafe.kernel.orthodox.attacks import (
        FILE_A,
        FILE_H,
        king_square,
        occupied_bits,
        role_bits,
        side_bits,
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def pieces_of(state: pointer[State], color: i32, role: i32) -> u64:
    return side_bits(state, color) & role_bits(state, role)


@cfunc
@inline
@nogil
@exceptval(check=False)
def advanced(squares: u64, color: i32) -> u64:
    return squares << 8 if color == WHITE else squares >> 8


@cfunc
@inline
@nogil
@exceptval(check=False)
def beside(squares: u64) -> u64:
    return (squares & ~FILE_A) >> 1 | (squares & ~FILE_H) << 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def all_ahead(squares: u64, color: i32) -> u64:
    """Every square in front of these, on their own files."""
    ahead = advanced(squares, color)
    ahead |= ahead << 8 if color == WHITE else ahead >> 8
    ahead |= ahead << 16 if color == WHITE else ahead >> 16
    return ahead | (ahead << 32 if color == WHITE else ahead >> 32)


@cfunc
@inline
@nogil
@exceptval(check=False)
def own_rank(square: i32, color: i32) -> i32:
    return (square >> 3) ^ (7 * color)


@cfunc
@inline
@nogil
@exceptval(check=False)
def king_steps(first: i32, second: i32) -> i32:
    return max(magnitude((first >> 3) - (second >> 3)), magnitude((first & 7) - (second & 7)))


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_placement(tally: pointer[Tally], color: i32, role: i32, square: i32) -> void:
    """The two wings share their terms."""
    from_edge: i32 = min(square & 7, 7 - (square & 7))
    add_term(
        tally, color, PLACEMENT + (role - PAWN) * 32 + own_rank(square, color) * 4 + from_edge, 1
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_by_rank(tally: pointer[Tally], color: i32, group: i32, pawns: u64) -> void:
    while pawns:
        add_term(tally, color, group + own_rank(lsb(pawns), color), 1)
        pawns = without_lowest(pawns)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_pawns(state: pointer[State], tally: pointer[Tally], color: i32) -> void:
    ours = pieces_of(state, color, PAWN)
    files = ours | all_ahead(ours, WHITE) | all_ahead(ours, BLACK)
    add_term(tally, color, MATERIAL, popcount(ours))
    add_term(tally, color, ISOLATED, popcount(ours & ~beside(files)))
    add_term(tally, color, DOUBLED, popcount(ours & all_ahead(ours, color)))
    add_by_rank(tally, color, SUPPORTED, ours & beside(advanced(ours, color)))
    add_by_rank(tally, color, PHALANX, ours & (ours & ~FILE_H) << 1)
    while ours:
        add_placement(tally, color, PAWN, lsb(ours))
        ours = without_lowest(ours)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_passed_pawns(
    state: pointer[State], tally: pointer[Tally], attacks: pointer[Attacks], color: i32
) -> void:
    enemy: i32 = color ^ 1
    ours = pieces_of(state, color, PAWN)
    stopped = all_ahead(pieces_of(state, enemy, PAWN), enemy)
    passed = ours & ~(stopped | beside(stopped) | all_ahead(ours, enemy))
    has_only_pawns: bint = popcount(side_bits(state, enemy) & ~role_bits(state, PAWN)) == 1
    has_runner: bint = False
    while passed:
        square = lsb(passed)
        rank = own_rank(square, color)
        front: i32 = (
            square + 8 - 16 * color
        ) & 63  # an edited board may have a pawn on its last rank
        add_term(tally, color, PASSED + rank, 1)
        if not bit(front) & (occupied_bits(state) | attacks.by[enemy][0]):
            add_term(tally, color, PASSED_FREE + rank, 1)
        add_term(tally, color, PASSED_OWN_KING + rank, king_steps(king_square(state, color), front))
        add_term(
            tally, color, PASSED_ENEMY_KING + rank, king_steps(king_square(state, enemy), front)
        )
        if has_only_pawns and not all_ahead(bit(square), color) & occupied_bits(state):
            chase = king_steps(king_square(state, enemy), (square & 7) + 56 * enemy)
            has_runner |= min(7 - rank, 5) + (state.turn == enemy) < chase
        passed = without_lowest(passed)
    add_term(tally, color, UNSTOPPABLE, has_runner)


@cfunc
@inline
@nogil
@exceptval(check=False)
def nearest_rank_gap(pawns: u64, king: i32, color: i32) -> i32:
    """How many ranks ahead of the king the nearest of these is, from 1 to 4; 0 if there is none."""
    if not pawns:
        return 0
    nearest = lsb(pawns) if color == WHITE else msb(pawns)
    return min(own_rank(nearest, color) - own_rank(king, color), 4)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_shelter(state: pointer[State], tally: pointer[Tally], color: i32) -> void:
    king = king_square(state, color)
    middle: i32 = max(1, min(king & 7, 6))
    for col in range(middle - 1, middle + 2):
        front = all_ahead(bit((king & 56) + col), color)
        shelter = nearest_rank_gap(front & pieces_of(state, color, PAWN), king, color)
        storm = nearest_rank_gap(front & pieces_of(state, color ^ 1, PAWN), king, color)
        add_term(tally, color, SHELTER + shelter, 1)
        add_term(tally, color, STORM + storm, 1)
