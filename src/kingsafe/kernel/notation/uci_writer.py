"""Writing UCI with no Move object. The modules that fill columns include this file."""

import cython
from cython import cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import i32, p_u8
from cython.cimports.kingsafe.kernel.state.native import BLACK, NULL_MOVE, PLUS, WHITE, RuleTable
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.kernel.state.encoding import (
        dropped_kind,
        piece_code,
        promotion_of,
        source_of,
        target_of,
    )


@cfunc
@inline
@nogil
@exceptval(check=False)
def put_square_name(out: p_u8, rules: pointer[RuleTable], square: i32) -> p_u8:
    rank: i32 = rules.row[square] + 1
    out[0] = ord("a") + rules.col[square]
    if rank > 9:
        out[1], out[2] = ord("1"), ord("0") + rank - 10
        return out + 3
    out[1] = ord("0") + rank
    return out + 2


@cfunc
@inline
@nogil
@exceptval(check=False)
def put_uci(out: p_u8, rules: pointer[RuleTable], shown: i32) -> p_u8:
    """Write a move, in the form of `shown_as`, in up to LONGEST_UCI bytes. Return its end."""
    if shown & NULL_MOVE:
        memset(out, ord("0"), 4)
        return out + 4
    if dropped_kind(shown):
        out[0], out[1] = rules.letter[piece_code(dropped_kind(shown), WHITE)], ord("@")
        return put_square_name(out + 2, rules, target_of(shown))
    out = put_square_name(put_square_name(out, rules, source_of(shown)), rules, target_of(shown))
    if not promotion_of(shown):
        return out
    letter: i32 = rules.letter[piece_code(promotion_of(shown), BLACK)]
    out[0] = ord("+") if letter & PLUS else letter
    return out + 1
