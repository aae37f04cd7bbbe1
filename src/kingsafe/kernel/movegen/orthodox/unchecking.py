"""The orthodox moves that give no check, for a side without pawns, as in Racing Kings."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, lsb, p_i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BISHOP,
    BOTH_ROYAL,
    EXTINCTION,
    GOAL,
    KNIGHT,
    NO_CHECKS,
    OTHER_ENDING,
    PAWN,
    QUEEN,
    ROOK,
    Bitboards,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.mechanics.no_checks import checking_squares
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        bishop_attacks,
        is_attacked,
        king_square,
        occupied_bits,
        orthodox_attacked,
        role_bits,
        rook_attacks,
        side_bits,
    )
    from kingsafe.kernel.movegen.orthodox.generator import (
        answers_to,
        checkers_and_pins,
        emit_targets,
        safe_king_steps,
    )
    from kingsafe.kernel.state.bits import all_if, bit, without_lowest
    from kingsafe.kernel.state.encoding import kind_of


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_plain_checks(state: pointer[State]) -> bint:
    """Whether `emit_unchecking` can list the moves."""
    us: i32 = state.turn
    return (
        state.rules.mechanics & ~(GOAL | EXTINCTION | OTHER_ENDING) == NO_CHECKS
        and state.on_bitboards
        and state.royal == BOTH_ROYAL
        and not (state.rights or role_bits(state, PAWN) & side_bits(state, us))
        and not is_attacked(state, king_square(state, us ^ 1), us, occupied_bits(state))
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def emit_of_kind(
    state: pointer[State], out: p_i32, count: i32, kind: i32, movers: u64, allowed: u64
) -> i32:
    pieces = movers & role_bits(state, kind)
    while pieces:
        source = lsb(pieces)
        targets: u64 = TABLES.at[source].knight if kind == KNIGHT else 0
        targets |= bishop_attacks(source, occupied_bits(state)) if kind in (BISHOP, QUEEN) else 0
        targets |= rook_attacks(source, occupied_bits(state)) if kind in (ROOK, QUEEN) else 0
        count = emit_targets(out, count, source, targets & allowed)
        pieces = without_lowest(pieces)
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def emit_unchecking(state: pointer[State], out: p_i32) -> i32:
    """A piece that shields either king keeps to its line, and none lands where it would check."""
    ours = side_bits(state, state.turn)
    king, their_king = king_square(state, state.turn), king_square(state, state.turn ^ 1)
    checking = declare(Bitboards)
    pinned = declare(u64)
    shields = checking_squares(state, address(checking.roles[0]))
    checkers = checkers_and_pins(state, king, address(pinned))
    allowed = answers_to(checkers, king) if checkers else ~ours
    steps = safe_king_steps(state, king)
    steps &= TABLES.line[their_king][king] | all_if(not shields & bit(king))
    count = emit_targets(out, 0, king, steps)
    bound = ours & (pinned | shields) & ~bit(king)
    unbound = ours & ~bound
    count = emit_of_kind(state, out, count, KNIGHT, unbound, allowed & ~checking.roles[KNIGHT])
    count = emit_of_kind(state, out, count, BISHOP, unbound, allowed & ~checking.roles[BISHOP])
    count = emit_of_kind(state, out, count, ROOK, unbound, allowed & ~checking.roles[ROOK])
    count = emit_of_kind(state, out, count, QUEEN, unbound, allowed & ~checking.roles[QUEEN])
    while bound:
        source = lsb(bound)
        code: i32 = state.cells[source]
        targets = orthodox_attacked(code, source, occupied_bits(state))
        targets &= allowed & ~checking.roles[kind_of(code)]
        targets &= TABLES.line[king][source] | all_if(not pinned & bit(source))
        targets &= TABLES.line[their_king][source] | all_if(not shields & bit(source))
        count = emit_targets(out, count, source, targets)
        bound = without_lowest(bound)
    return count
