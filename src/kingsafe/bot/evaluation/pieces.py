"""The pieces: where they stand, what they reach, and what they threaten."""

import cython
from cython import cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    BISHOP_PAIR,
    BISHOP_PAWNS,
    HANGING,
    KING_LINES,
    KING_PRESSURE,
    MATERIAL,
    OPEN_FILE,
    OUTPOST,
    PUSH_THREAT,
    SAFE_CHECKS,
    THREAT_BY_MINOR,
    THREAT_BY_PAWN,
    THREAT_BY_ROOK,
    Attacks,
    Tally,
)
from cython.cimports.kingsafe.kernel.native import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    State,
    i32,
    lsb,
    popcount,
    u64,
)

if not cython.compiled:
    from kingsafe.bot.evaluation.pawns import add_placement, advanced, all_ahead, beside, pieces_of
    from kingsafe.bot.evaluation.terms import add_term
    from kingsafe.kernel.bits import bit, without_lowest
    from kingsafe.kernel.encoding import kind_of
    from kingsafe.kernel.orthodox.attacks import (
        FILE_A,
        TABLES,
        bishop_attacks,
        king_square,
        occupied_bits,
        role_bits,
        rook_attacks,
        side_bits,
    )


DARK_SQUARES = declare(u64, 0xAA55AA55AA55AA55)


@cfunc
@inline
@nogil
@exceptval(check=False)
def reach_of(role: i32, square: i32, occupied: u64) -> u64:
    if role == KNIGHT:
        return TABLES.at[square].knight
    diagonal: u64 = bishop_attacks(square, occupied) if role != ROOK else 0
    return diagonal | (rook_attacks(square, occupied) if role != BISHOP else 0)


@cfunc
@inline
@nogil
@exceptval(check=False)
def begin_attacks(state: pointer[State], attacks: pointer[Attacks], color: i32) -> void:
    attacks.by[color][PAWN] = beside(advanced(pieces_of(state, color, PAWN), color))
    attacks.by[color][KING] = TABLES.at[king_square(state, color)].king
    attacks.by[color][0] = attacks.by[color][PAWN] | attacks.by[color][KING]
    attacks.king_pressure[color] = 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_pieces(
    state: pointer[State],
    tally: pointer[Tally],
    attacks: pointer[Attacks],
    color: i32,
    role: i32,
    mobility_group: i32,
) -> void:
    enemy: i32 = color ^ 1
    own_pawns = pieces_of(state, color, PAWN)
    useful = ~(own_pawns | pieces_of(state, color, KING) | attacks.by[enemy][PAWN])
    king_zone = attacks.by[enemy][KING] | advanced(attacks.by[enemy][KING], enemy)
    occupied = occupied_bits(state) & ~pieces_of(state, color, QUEEN)  # a battery sees through her
    pieces = pieces_of(state, color, role)
    add_term(tally, color, MATERIAL + role - PAWN, popcount(pieces))
    if role in (KNIGHT, BISHOP):
        contested = beside(all_ahead(pieces_of(state, enemy, PAWN), enemy))
        outposts = pieces & attacks.by[color][PAWN] & ~contested
        add_term(tally, color, OUTPOST + role - KNIGHT, popcount(outposts))
    if role == BISHOP:
        add_term(
            tally, color, BISHOP_PAIR, pieces & DARK_SQUARES != 0 and pieces & ~DARK_SQUARES != 0
        )
    attacks.by[color][role] = 0
    while pieces:
        square = lsb(pieces)
        reach = reach_of(role, square, occupied)
        attacks.by[color][role] |= reach
        add_placement(tally, color, role, square)
        add_term(tally, color, mobility_group + popcount(reach & useful), 1)
        attacks.king_pressure[color] += popcount(reach & king_zone) + 2 * (reach & king_zone != 0)
        if role == ROOK and not FILE_A << (square & 7) & own_pawns:
            add_term(
                tally, color, OPEN_FILE + (FILE_A << (square & 7) & role_bits(state, PAWN) == 0), 1
            )
        if role == BISHOP:
            shade = DARK_SQUARES if bit(square) & DARK_SQUARES else ~DARK_SQUARES
            add_term(tally, color, BISHOP_PAWNS, popcount(own_pawns & shade))
        pieces = without_lowest(pieces)
    attacks.by[color][0] |= attacks.by[color][role]


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_king_attack(
    state: pointer[State], tally: pointer[Tally], attacks: pointer[Attacks], color: i32
) -> void:
    """What `color` has against the other king."""
    enemy: i32 = color ^ 1
    king = king_square(state, enemy)
    straight = rook_attacks(king, occupied_bits(state))
    diagonal = bishop_attacks(king, occupied_bits(state))
    safe = ~(attacks.by[enemy][0] | side_bits(state, color))
    ours = attacks.by[color]
    add_term(tally, color, SAFE_CHECKS, TABLES.at[king].knight & safe & ours[KNIGHT] != 0)
    add_term(tally, color, SAFE_CHECKS + 1, diagonal & safe & ours[BISHOP] != 0)
    add_term(tally, color, SAFE_CHECKS + 2, straight & safe & ours[ROOK] != 0)
    add_term(tally, color, SAFE_CHECKS + 3, (straight | diagonal) & safe & ours[QUEEN] != 0)
    if pieces_of(state, color, QUEEN):
        add_term(tally, color, KING_PRESSURE + min(attacks.king_pressure[color], 31), 1)
        open_lines = (straight | diagonal) & ~side_bits(state, enemy)
        add_term(tally, color, KING_LINES + min(popcount(open_lines), 15), 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_victims(
    state: pointer[State], tally: pointer[Tally], color: i32, group: i32, victims: u64
) -> void:
    while victims:
        add_term(tally, color, group + kind_of(state.cells[lsb(victims)]) - PAWN, 1)
        victims = without_lowest(victims)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_threats(
    state: pointer[State], tally: pointer[Tally], attacks: pointer[Attacks], color: i32
) -> void:
    enemy: i32 = color ^ 1
    ours = attacks.by[color]
    prey = side_bits(state, enemy) & ~role_bits(state, KING)
    officers = prey & ~role_bits(state, PAWN)
    loose = prey & ~attacks.by[enemy][PAWN]
    add_victims(state, tally, color, THREAT_BY_PAWN, officers & ours[PAWN])
    add_victims(
        state, tally, color, THREAT_BY_MINOR, (officers | loose) & (ours[KNIGHT] | ours[BISHOP])
    )
    add_victims(
        state, tally, color, THREAT_BY_ROOK, (loose | prey & role_bits(state, QUEEN)) & ours[ROOK]
    )
    add_term(tally, color, HANGING, popcount(prey & ours[0] & ~attacks.by[enemy][0]))
    pushes = advanced(pieces_of(state, color, PAWN), color) & ~occupied_bits(state)
    pushes &= ~attacks.by[enemy][PAWN] & (ours[0] | ~attacks.by[enemy][0])
    add_term(tally, color, PUSH_THREAT, popcount(beside(advanced(pushes, color)) & officers))
