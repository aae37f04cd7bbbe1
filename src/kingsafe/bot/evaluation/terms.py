"""The orthodox evaluation is a sum of weighted terms, which is what lets a script fit it."""

from itertools import pairwise

from cython import cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.bot.native import (
    BISHOP_MOBILITY,
    BISHOP_PAIR,
    BISHOP_PAWNS,
    DOUBLED,
    HANGING,
    ISOLATED,
    KING_LINES,
    KING_PRESSURE,
    KNIGHT_MOBILITY,
    MATERIAL,
    OPEN_FILE,
    OUTPOST,
    PASSED,
    PASSED_ENEMY_KING,
    PASSED_FREE,
    PASSED_OWN_KING,
    PHALANX,
    PLACEMENT,
    PUSH_THREAT,
    QUEEN_MOBILITY,
    ROOK_MOBILITY,
    SAFE_CHECKS,
    SHELTER,
    STORM,
    SUPPORTED,
    TEMPO,
    TERMS,
    THREAT_BY_MINOR,
    THREAT_BY_PAWN,
    THREAT_BY_ROOK,
    UNSTOPPABLE,
    Tally,
    Weights,
    i16,
)
from cython.cimports.kingsafe.kernel.native import WHITE, Any, i32

WEIGHTS = declare(Weights)


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_term(tally: pointer[Tally], color: i32, term: i32, count: i32) -> void:
    signed_count: i32 = count if color == WHITE else -count
    tally.packed += WEIGHTS.of[term] * signed_count
    if tally.counts:
        tally.counts[term] += signed_count


@cfunc
@inline
@nogil
@exceptval(check=False)
def early_value(packed: i32) -> i32:
    return cast(i16, packed)


@cfunc
@inline
@nogil
@exceptval(check=False)
def late_value(packed: i32) -> i32:
    return (packed - early_value(packed)) >> 16


@cfunc
@inline
@nogil
@exceptval(check=False)
def magnitude(value: i32) -> i32:
    """`abs`, which Cython would hand to Python for this type."""
    return -value if value < 0 else value


def term_groups() -> dict[str, range]:
    """The terms in each group, by the name that it has in weights.json."""
    starts = {
        "material": MATERIAL,
        **{
            f"{name}_placement": PLACEMENT + 32 * index
            for index, name in enumerate(["pawn", "knight", "bishop", "rook", "queen", "king"])
        },
        "knight_mobility": KNIGHT_MOBILITY,
        "bishop_mobility": BISHOP_MOBILITY,
        "rook_mobility": ROOK_MOBILITY,
        "queen_mobility": QUEEN_MOBILITY,
        "passed": PASSED,
        "passed_free": PASSED_FREE,
        "passed_own_king": PASSED_OWN_KING,
        "passed_enemy_king": PASSED_ENEMY_KING,
        "supported": SUPPORTED,
        "phalanx": PHALANX,
        "shelter": SHELTER,
        "storm": STORM,
        "king_pressure": KING_PRESSURE,
        "king_lines": KING_LINES,
        "safe_checks": SAFE_CHECKS,
        "threat_by_pawn": THREAT_BY_PAWN,
        "threat_by_minor": THREAT_BY_MINOR,
        "threat_by_rook": THREAT_BY_ROOK,
        "hanging": HANGING,
        "push_threat": PUSH_THREAT,
        "isolated": ISOLATED,
        "doubled": DOUBLED,
        "unstoppable": UNSTOPPABLE,
        "bishop_pair": BISHOP_PAIR,
        "bishop_pawns": BISHOP_PAWNS,
        "outpost": OUTPOST,
        "open_file": OPEN_FILE,
        "tempo": TEMPO,
    }
    spans = [range(start, end) for start, end in pairwise([*starts.values(), TERMS])]
    return dict(zip(starts, spans, strict=True))


def set_weights(weights: Any) -> None:
    """Take a middlegame and an endgame value for each term."""
    if len(weights) != TERMS:
        raise ValueError(f"There are {TERMS} terms, not {len(weights)}.")
    for term in range(TERMS):
        early, late = weights[term]
        WEIGHTS.of[term] = early + late * 65536
