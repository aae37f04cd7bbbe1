"""Making and unmaking a move, for both generators. Nothing here checks that it is legal."""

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
    void,
)
from cython.cimports.kingsafe.kernel.native import (
    FILE_A,
    FILE_H,
    eight_bytes,
    i16,
    i32,
    p_u8,
    p_u64,
    u64,
)
from cython.cimports.kingsafe.kernel.state.native import (
    CASTLING,
    EMPTY,
    EN_PASSANT,
    KING,
    MAX_SQUARES,
    NO_SQUARE,
    NULL_MOVE,
    PAWN,
    PLAIN_MOVES,
    RIGHTS,
    RuleTable,
    State,
    Undo,
    Zobrist,
)
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from kingsafe.kernel.state.bits import all_if, bit
    from kingsafe.kernel.state.encoding import (
        castling_wing,
        color_of,
        forward,
        is_royal,
        kind_of,
        passing_pawn,
        piece_code,
        promotion_of,
        right_of,
        source_of,
        target_of,
    )


ZOBRIST = declare(Zobrist)


@cfunc
@inline
@nogil
@exceptval(check=False)
def next_random(seed: p_u64) -> u64:
    """SplitMix64, which gives the same numbers on every machine."""
    seed[0] += cast(u64, 0x9E3779B97F4A7C15)
    mixed: u64 = (seed[0] ^ seed[0] >> 30) * cast(u64, 0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> 27) * cast(u64, 0x94D049BB133111EB)
    return mixed ^ mixed >> 31


@cfunc
@nogil
@exceptval(check=False)
def fill_zobrist() -> void:
    words = cast(p_u64, address(ZOBRIST))
    seed: u64 = 0
    for index in range(sizeof(Zobrist) // sizeof(u64)):
        words[index] = next_random(address(seed))


fill_zobrist()


@cfunc
@inline
@nogil
@exceptval(check=False)
def copy_state(source: pointer[State], copy: pointer[State]) -> void:
    # In parts, or GCC would use a string instruction that takes longer to start than to run.
    memcpy(copy, source, address(source.cells[0]) - cast(p_u8, source))
    memcpy(copy.cells, source.cells, MAX_SQUARES)
    if not source.is_standard:
        copy.extras = source.extras


@cfunc
@inline
@nogil
@exceptval(check=False)
def toggle_piece(state: pointer[State], square: i32, code: i32) -> void:
    role: i32 = state.rules.role[code]
    word = address(state.words[square >> 6])
    word.sides[color_of(code)] ^= bit(square & 63)
    word.roles[role] ^= bit(square & 63)
    state.key ^= ZOBRIST.piece[code][square]


@cfunc
@inline
@nogil
@exceptval(check=False)
def put_piece(state: pointer[State], square: i32, code: i32) -> void:
    """Stand a piece on an empty square."""
    toggle_piece(state, square, code)
    state.cells[square] = code


@cfunc
@inline
@nogil
@exceptval(check=False)
def lift_piece(state: pointer[State], square: i32) -> i32:
    """Take the piece off an occupied square, and return its code."""
    code: i32 = state.cells[square]
    toggle_piece(state, square, code)
    state.cells[square] = EMPTY
    return code


@cfunc
@inline
@nogil
@exceptval(check=False)
def replace_piece(state: pointer[State], square: i32, code: i32) -> void:
    """Make a square hold `code`, whether or not either is empty."""
    if state.cells[square] != EMPTY:
        lift_piece(state, square)
    if code != EMPTY:
        put_piece(state, square, code)


@cfunc
@inline
@nogil
@exceptval(check=False)
def rights_lost_at(state: pointer[State], square: i32) -> i32:
    """The castling rights that end when a piece leaves, or is taken on, a square."""
    lost: i32 = 0
    for right in range(RIGHTS):
        touched: bint = (square == state.rook_home[right]) | (square == state.king_home[right >> 1])
        lost |= cast(i32, touched) << right
    return lost


@cfunc
@inline
@nogil
@exceptval(check=False)
def lose_rights(state: pointer[State], move: i32) -> void:
    # Most moves touch none of the six homes. A byte that equals a square turns 0, and borrows.
    homes = eight_bytes(address(state.king_home[0]))
    left, entered = homes ^ source_of(move) * FILE_A, homes ^ target_of(move) * FILE_A
    if ((left - FILE_A) | (entered - FILE_A)) & FILE_H >> 16 and state.rights:
        lost = rights_lost_at(state, source_of(move)) | rights_lost_at(state, target_of(move))
        state.rights &= ~lost


@cfunc
@inline
@nogil
@exceptval(check=False)
def make_move(state: pointer[State], move: i32, undo: pointer[Undo]) -> void:
    """Make a pseudo-legal move by whichever side owns the piece, and record how to unmake it."""
    undo.move = move
    undo.halfmove_clock = state.halfmove_clock
    undo.turn = state.turn
    undo.en_passant = state.en_passant
    undo.rights = state.rights
    undo.is_standard = state.is_standard
    state.en_passant = NO_SQUARE
    state.halfmove_clock += 1
    if state.on_bitboards and move < PLAIN_MOVES and kind_of(state.cells[target_of(move)]) != KING:
        shift_plainly(state, move, undo)
    else:
        shift_pieces(state, move, undo)
    state.fullmove_number += color_of(undo.moved)
    state.turn = color_of(undo.moved) ^ 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def toggle_plain_move(state: pointer[State], move: i32, moved: i32, captured: i32) -> void:
    """On bitboards. Whether a move captures cannot be predicted, so nothing here branches."""
    source, target = source_of(move), target_of(move)
    boards, takes = address(state.words[0]), all_if(captured)
    boards.sides[color_of(captured)] ^= bit(target) & takes
    boards.roles[kind_of(captured)] ^= bit(target) & takes
    boards.sides[color_of(moved)] ^= bit(source) ^ bit(target)
    boards.roles[kind_of(moved)] ^= bit(source) ^ bit(target)
    keys = address(ZOBRIST.piece[moved][0])
    state.key ^= keys[source] ^ keys[target] ^ ZOBRIST.piece[captured][target] & takes


@cfunc
@inline
@nogil
@exceptval(check=False)
def shift_plainly(state: pointer[State], move: i32, undo: pointer[Undo]) -> void:
    """`shift_pieces` for what nearly every move is: a plain one on bitboards that takes no king."""
    source, target = source_of(move), target_of(move)
    moved: i32 = state.cells[source]
    state.cells[source] = EMPTY
    captured: i32 = state.cells[target]
    state.cells[target] = undo.moved = moved
    undo.captured = captured
    toggle_plain_move(state, move, moved, captured)
    is_pawn: bint = kind_of(moved) == PAWN
    state.halfmove_clock &= all_if((captured == EMPTY) & (not is_pawn))
    if (target - source) * is_pawn == 16 - 32 * color_of(moved):
        note_double_step(state, undo)
    lose_rights(state, move)


@cfunc
@inline
@nogil
@exceptval(check=False)
def note_double_step(state: pointer[State], undo: pointer[Undo]) -> void:
    source = source_of(undo.move)
    passed: i32 = (source + target_of(undo.move)) >> 1
    may_be_taken: bint = state.rules.passes[color_of(undo.moved)][source]
    if may_be_taken and undo.captured == state.cells[passed] == EMPTY:
        state.en_passant = passed


@cfunc
@nogil
@exceptval(check=False)
def shift_pieces(state: pointer[State], move: i32, undo: pointer[Undo]) -> void:
    undo.captured = EMPTY
    if move & NULL_MOVE:
        undo.moved = piece_code(KING, state.turn)
    else:
        undo.moved = lift_piece(state, source_of(move))
        if move & CASTLING:
            land_castling(state, move, undo.moved)
        else:
            land_piece(state, move, undo)
        lose_rights(state, move)


@cfunc
@inline
@nogil
@exceptval(check=False)
def land_castling(state: pointer[State], move: i32, king: i32) -> void:
    right = right_of(color_of(king), castling_wing(move))
    rook = lift_piece(state, target_of(move))
    put_piece(state, state.rules.king_end[right], king)
    put_piece(state, state.rules.rook_end[right], rook)


@cfunc
@inline
@nogil
@exceptval(check=False)
def land_piece(state: pointer[State], move: i32, undo: pointer[Undo]) -> void:
    rules = state.rules
    source = source_of(move)
    target = target_of(move)
    code: i32 = undo.moved
    color = color_of(code)
    victim = passing_pawn(state, target, color) if move & EN_PASSANT else target
    if state.cells[victim] != EMPTY:
        undo.captured = lift_piece(state, victim)
        state.halfmove_clock = 0
        if rules.role[undo.captured] == KING and is_royal(state, color ^ 1):
            state.is_standard = state.on_bitboards = False
    # Whether a pawn moves cannot be predicted, so only its rarer moves branch.
    is_pawn: bint = rules.role[code] == PAWN
    state.halfmove_clock &= all_if(not is_pawn)
    if promotion_of(move):
        code = piece_code(promotion_of(move), color)
        if promotion_of(move) > KING:
            state.is_standard = state.on_bitboards = False
    elif (target - source) * is_pawn == 2 * forward(state, color):
        note_double_step(state, undo)
    put_piece(state, target, code)


@cfunc
@inline
@nogil
@exceptval(check=False)
def unmake_move(state: pointer[State], undo: pointer[Undo]) -> void:
    move = undo.move
    if state.on_bitboards and move < PLAIN_MOVES:
        toggle_plain_move(state, move, undo.moved, undo.captured)
        state.cells[target_of(move)] = undo.captured
        state.cells[source_of(move)] = undo.moved
    else:
        shift_pieces_back(state, undo)
    state.fullmove_number -= color_of(undo.moved)
    state.halfmove_clock = undo.halfmove_clock
    state.turn = undo.turn
    state.en_passant = undo.en_passant
    state.rights = undo.rights
    state.is_standard = undo.is_standard


@cfunc
@nogil
@exceptval(check=False)
def shift_pieces_back(state: pointer[State], undo: pointer[Undo]) -> void:
    move = undo.move
    color = color_of(undo.moved)
    target = target_of(move)
    if move & CASTLING:
        right = right_of(color, castling_wing(move))
        lift_piece(state, state.rules.king_end[right])
        put_piece(state, target, lift_piece(state, state.rules.rook_end[right]))
        put_piece(state, source_of(move), undo.moved)
    elif not move & NULL_MOVE:
        lift_piece(state, target)
        put_piece(state, source_of(move), undo.moved)
        if undo.captured != EMPTY:
            victim = passing_pawn(state, target, color) if move & EN_PASSANT else target
            put_piece(state, victim, undo.captured)


BLANK_STATE = declare(State)
UNOWNED_CALLBACKS = declare(i16, 0)  # counts for states that are not yet any board's


@cfunc
@inline
@nogil
@exceptval(check=False)
def clear_state(state: pointer[State], rules: pointer[RuleTable]) -> void:
    copy_state(address(BLANK_STATE), state)
    state.rules = rules
    state.royal = rules.royal
    state.callbacks = address(UNOWNED_CALLBACKS)
    state.fullmove_number = 1
    state.en_passant = NO_SQUARE


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_right(state: pointer[State], right: i32, king: i32, rook: i32) -> void:
    state.rights |= 1 << right
    state.king_home[right >> 1] = king
    state.rook_home[right] = rook
