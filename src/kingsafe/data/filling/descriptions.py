"""Adding what `describe` says of one position to flat buffers, as Arrow lays them out."""

import cython
from cython import (
    address,
    bint,
    cast,
    cfunc,
    declare,
    exceptval,
    inline,
    nogil,
    pointer,
    sizeof,
)
from cython.cimports.kingsafe.data.native import (
    IN_CHECK,
    MATERIAL_ENDS,
    MATERIAL_TEXT,
    MOVE_COUNTS,
    POSITION_KEYS,
    STATES,
    UCI_ENDS,
    UCI_TEXT,
    Description,
    KindCounts,
)
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import UNSTATED, i32, lsb, p_i32, p_u8, p_u64, u64
from cython.cimports.kingsafe.kernel.notation.native import LONGEST_UCI
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    CASTLING,
    GOES_ON,
    KING,
    MAX_SQUARES,
    PLUS,
    WHITE,
    State,
)
from cython.cimports.libc.string import memset

if not cython.compiled:
    from kingsafe.kernel.board.exports import (
        kernel_castling_target,
        kernel_is_in_check,
        kernel_key_offset,
        kernel_list_moves,
        kernel_public_key,
        kernel_verdict,
    )
    from kingsafe.kernel.board.unchecked_exports import kernel_count_moves
    from kingsafe.kernel.notation.uci_writer import put_uci
    from kingsafe.kernel.state.bits import without_lowest
    from kingsafe.kernel.state.encoding import piece_code, shown_as
    from kingsafe.pgn.scanning.buffers import append_number, extend, room_for


@cfunc
@inline
@nogil
@exceptval(check=False)
def wants(description: pointer[Description], buffer: i32) -> bint:
    return description.wanted >> buffer & 1


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def add_description(description: pointer[Description], state: pointer[State]) -> i32:
    """With NULL, a row that will be null."""
    count: i32 = UNSTATED
    if state and wants(description, UCI_TEXT):
        count = add_legal_moves(description, state)
    elif state and wants(description, MOVE_COUNTS):
        count = kernel_count_moves(state)
    append_number(address(description.of[MOVE_COUNTS]), max(count, 0))
    if wants(description, STATES):
        code: i32 = kernel_verdict(state) if state and count <= 0 else GOES_ON
        if state and code == GOES_ON:
            code = IN_CHECK * kernel_is_in_check(state)
        extend(address(description.of[STATES]), 1)[0] = code
    if wants(description, POSITION_KEYS):
        key = cast(p_u64, extend(address(description.of[POSITION_KEYS]), 8))
        key[0] = 0
        if state:
            kernel_public_key(state, kernel_key_offset(state), key)
    if wants(description, MATERIAL_TEXT):
        if state:
            add_material(description, state)
        append_number(address(description.of[MATERIAL_ENDS]), description.of[MATERIAL_TEXT].size)
    return 0


@cfunc
@nogil
@exceptval(-1, check=False)
def add_legal_moves(description: pointer[Description], state: pointer[State]) -> i32:
    """Return how many there are."""
    moves = declare(MoveList)
    count = kernel_list_moves(state, address(moves))
    ends = cast(p_i32, extend(address(description.of[UCI_ENDS]), 4 * count))
    text, rules = address(description.of[UCI_TEXT]), state.rules
    at = room_for(text, LONGEST_UCI * count)
    start = text.first
    for index in range(count):
        move = moves.moves[index]
        if move & CASTLING:
            move = shown_as(move, kernel_castling_target(state, move))
        at = put_uci(at, rules, move)
        ends[index] = at - start
    text.size = at - start
    return count


@cfunc
@nogil
@exceptval(-1, check=False)
def add_material(description: pointer[Description], state: pointer[State]) -> i32:
    """As in `KRPvKR`: the king, and then the kinds from the last to the first."""
    counts = declare(KindCounts)
    memset(address(counts), 0, sizeof(KindCounts))
    for word in range(2):
        pieces: u64 = state.words[word].sides[WHITE] | state.words[word].sides[BLACK]
        while pieces:
            counts.of[state.cells[64 * word + lsb(pieces)]] += 1
            pieces = without_lowest(pieces)
    text, rules = address(description.of[MATERIAL_TEXT]), state.rules
    at: p_u8 = room_for(text, 4 * MAX_SQUARES + 16)
    for color in range(2):
        at = put_letters(
            at, rules.letter[piece_code(KING, WHITE)], counts.of[piece_code(KING, color)]
        )
        for kind in range(rules.first_guest - 1, 0, -1):
            if kind != KING:
                letter: i32 = rules.letter[piece_code(kind, WHITE)]
                at = put_letters(at, letter, counts.of[piece_code(kind, color)])
        at[0] = ord("v")
        at += color == WHITE
    text.size = at - text.first
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def put_letters(at: p_u8, letter: i32, count: i32) -> p_u8:
    """It may write eight bytes too many, which spares a branch on the count."""
    if letter & PLUS:
        for _ in range(count):
            at[0], at[1], at[2], at[3] = ord("("), ord("+"), letter & ~PLUS, ord(")")
            at += 4
        return at
    memset(at, letter, 8)
    if count > 8:
        memset(at, letter, count)
    return at + count
