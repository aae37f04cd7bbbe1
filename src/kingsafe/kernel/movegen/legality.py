"""From two squares to a move, tested directly rather than by listing every move."""

import cython
from cython import address, bint, cfunc, declare, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.movegen.native import MoveList
from cython.cimports.kingsafe.kernel.native import i32
from cython.cimports.kingsafe.kernel.state.native import (
    CASTLING,
    DRAW,
    EN_PASSANT,
    GOES_ON,
    KINGSIDE,
    MUST_CAPTURE,
    NO_MOVE,
    NO_SQUARE,
    PAWN,
    PLAIN_MOVES,
    QUEENSIDE,
    Squares,
    State,
    Undo,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.dispatch import (
        can_castle,
        en_passant_candidates,
        find_checkers,
        is_safe,
        list_moves,
        pawn_attacks,
        play_move,
        reaches,
    )
    from kingsafe.kernel.movegen.mechanics.drops import can_drop
    from kingsafe.kernel.movegen.variant.legality import variant_allows
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.state.bits import any_square, pop_square, without
    from kingsafe.kernel.state.encoding import (
        belongs_to,
        captured_by,
        castling_move,
        castling_wing,
        color_of,
        drop_move,
        has_right,
        plain_move,
        promoting,
        promotion_of,
        right_of,
        shown_as,
        source_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state, lift_piece
    from kingsafe.kernel.state.promotion import default_promotion, meant_promotion, promotion_fits


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def is_in_check(state: pointer[State], color: i32) -> i32:
    checkers = declare(Squares)
    return find_checkers(state, color, address(checkers))


@cfunc
@nogil
@exceptval(-1, check=False)
def castling_shown_target(state: pointer[State], move: i32) -> i32:
    """Where a castling move is said to go: the king's new square, or else the rook's square.

    The rook's is used in Chess960, and wherever the king's could be read as an ordinary move.
    """
    king = source_of(move)
    king_end: i32 = state.rules.king_end[right_of(color_of(state.cells[king]), castling_wing(move))]
    if state.rules.chess960 or king_end == king or reaches(state, king, king_end):
        return target_of(move)
    return king_end


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def shown_form(state: pointer[State], move: i32) -> i32:
    if move < PLAIN_MOVES:
        return move
    return shown_as(
        move, castling_shown_target(state, move) if move & CASTLING else target_of(move)
    )


@cfunc
@nogil
@exceptval(-1, check=False)
def as_castling(state: pointer[State], source: i32, target: i32) -> i32:
    """The castling, in either spelling, that a king's move stands for, if it holds the right."""
    color = color_of(state.cells[source])
    if source != state.king_home[color]:
        return NO_MOVE
    for right in range(right_of(color, KINGSIDE), right_of(color, QUEENSIDE) + 1):
        if has_right(state, right):
            move = castling_move(state, right)
            if target == target_of(move):
                return move
            if target == state.rules.king_end[right] == castling_shown_target(state, move):
                return move
    return NO_MOVE


@cfunc
@nogil
@exceptval(-1, check=False)
def as_legal_castling(state: pointer[State], source: i32, target: i32) -> i32:
    move = as_castling(state, source, target)
    if move == NO_MOVE or not can_castle(state, right_of(state.turn, castling_wing(move))):
        return NO_MOVE
    return move


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def as_pseudo_legal(state: pointer[State], source: i32, target: i32) -> i32:
    """The move, other than castling, of the piece on `source` to `target`; or NO_MOVE."""
    code: i32 = state.cells[source]
    if (
        target == state.en_passant
        and state.rules.role[code] == PAWN
        and color_of(code) == state.turn
        and pawn_attacks(state, source, target)
    ):
        return plain_move(source, target) | EN_PASSANT
    return plain_move(source, target) if reaches(state, source, target) else NO_MOVE


@cfunc
@nogil
@exceptval(-1, check=False)
def as_legal_step(state: pointer[State], refused: i32) -> i32:
    """The step that an unusual pawn may make in place of an illegal en passant; or NO_MOVE."""
    if not refused & EN_PASSANT or not reaches(state, source_of(refused), target_of(refused)):
        return NO_MOVE
    step = refused ^ EN_PASSANT
    is_legal: bint = promotion_fits(state, step, promotion_of(step)) and is_safe(state, step)
    return step if is_legal else NO_MOVE


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def as_legal(state: pointer[State], source: i32, target: i32, promotion: i32) -> i32:
    """The legal move between two squares of the board, or NO_MOVE."""
    code: i32 = state.cells[source]
    if not belongs_to(code, state.turn):
        return NO_MOVE
    move = as_pseudo_legal(state, source, target)
    if move == NO_MOVE:
        return NO_MOVE if promotion else as_legal_castling(state, source, target)
    promotion = meant_promotion(state, source, promotion)
    fits = promotion_fits(state, move, promotion)
    move = promoting(move, promotion)
    return move if fits and is_safe(state, move) else as_legal_step(state, move)


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def as_legal_drop(state: pointer[State], kind: i32, target: i32) -> i32:
    is_legal: bint = can_drop(state, kind, target) and variant_allows(
        state, drop_move(kind, target)
    )
    return drop_move(kind, target) if is_legal else NO_MOVE


@cfunc
@nogil
@exceptval(-1, check=False)
def can_pass(state: pointer[State]) -> i32:
    """Whether a null move may be made: it escapes no check, forced capture or decided game."""
    if is_in_check(state, state.turn):
        return False
    if state.is_standard:
        return True
    moves = declare(MoveList)
    if not list_moves(state, address(moves)):
        return rule_verdict(state) == GOES_ON and state.rules.stalemate == DRAW
    return not (state.rules.mechanics & MUST_CAPTURE and captured_by(state, moves.moves[0]))


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def can_take_en_passant(state: pointer[State]) -> i32:
    pawns = declare(Squares)
    if state.en_passant == NO_SQUARE or not en_passant_candidates(state, address(pawns)):
        return False
    while any_square(pawns):
        source = pop_square(address(pawns))
        promotion = default_promotion(state, plain_move(source, state.en_passant) | EN_PASSANT)
        if as_legal(state, source, state.en_passant, promotion) & EN_PASSANT:
            return True
    return False


@cfunc
@nogil
@exceptval(-1, check=False)
def find_pinners(state: pointer[State], square: i32, found: pointer[Squares]) -> i32:
    """Set `found` to the pieces that would newly give check if the piece on `square` were gone."""
    color = color_of(state.cells[square])
    checkers = declare(Squares)
    find_checkers(state, color, address(checkers))
    trial = declare(State)
    copy_state(state, address(trial))
    lift_piece(address(trial), square)
    find_checkers(address(trial), color, found)
    found[0] = without(found[0], checkers)
    return any_square(found[0])


@cfunc
@inline
@nogil
@exceptval(-1, check=False)
def checks_after(state: pointer[State], move: i32) -> i32:
    """Whether a legal move gives check."""
    trial = declare(State)
    undo = declare(Undo)
    copy_state(state, address(trial))
    play_move(address(trial), move, address(undo))
    return is_in_check(address(trial), trial.turn)
