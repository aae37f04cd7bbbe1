"""Reading FEN, X-FEN and Shredder-FEN. explain/fen.py puts any fault into words."""

import cython
from cython import address, bint, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.kingsafe.kernel.native import UNSTATED, i32
from cython.cimports.kingsafe.kernel.notation.native import (
    COUNTER_DIGITS,
    LONGEST_TEXT,
    MALFORMED,
    NEEDS_CHESS960,
    TWO_ROOKS_ON_A_WING,
    Cursor,
)
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    DROPS,
    EMPTY,
    KING,
    KINGSIDE,
    NO_SQUARE,
    QUEENSIDE,
    WHITE,
    RuleTable,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.dispatch import choose_generator
    from kingsafe.kernel.movegen.validity import castling_kings, en_passant_fits
    from kingsafe.kernel.notation.characters import (
        first_character,
        is_file,
        is_upper,
        take_first,
        take_number,
        upper,
    )
    from kingsafe.kernel.notation.placement_reader import read_placement, read_pockets
    from kingsafe.kernel.state.bits import count_squares, first_square
    from kingsafe.kernel.state.cells import gather_sets
    from kingsafe.kernel.state.encoding import (
        color_of,
        forward,
        grid_index_of,
        has_right,
        piece_code,
        right_of,
    )
    from kingsafe.kernel.state.making import add_right, clear_state
    from kingsafe.kernel.state.mirroring import mirrored_square


@cfunc
@nogil
@exceptval(check=False)
def outermost_rook(state: pointer[State], king: i32, wing: i32, rook: i32) -> i32:
    """Where the piece `rook` stands farthest from the king on one wing, or NO_SQUARE."""
    first: i32 = king - state.rules.col[king]
    square: i32 = first + state.rules.width - 1 if wing == KINGSIDE else first
    while square != king and state.cells[square] != rook:
        square += -1 if wing == KINGSIDE else 1
    return NO_SQUARE if square == king else square


@cfunc
@nogil
@exceptval(check=False)
def suggests_chess960(state: pointer[State], king: i32, rook: i32, names_wing: bint) -> bint:
    """Whether a right with a misplaced king or rook is not simply one that should have lapsed."""
    rules = state.rules
    if rules.col[king] in (0, rules.width - 1):  # no Chess960 king starts in a corner
        return False
    if not names_wing or king != rules.king_start[color_of(state.cells[king])]:
        return True
    # In Chess960 the other side starts as this one's mirror image.
    return (
        state.cells[mirrored_square(rules, king)] == state.cells[king] ^ 1
        and state.cells[mirrored_square(rules, rook)] == state.cells[rook] ^ 1
    )


@cfunc
@nogil
@exceptval(check=False)
def grant_right(state: pointer[State], letter: i32) -> i32:
    """Apply one letter of the castling field, and return its faults. A stale right is dropped."""
    rules = state.rules
    color: i32 = WHITE if is_upper(letter) else BLACK
    named_col: i32 = upper(letter) - ord("A")
    names_wing: bint = upper(letter) in (ord("K"), ord("Q"))
    if not names_wing and not 0 <= named_col < rules.width:
        return MALFORMED
    kings = castling_kings(state, color)
    if not rules.castles or count_squares(kings) != 1:
        return 0
    king = first_square(kings)
    if rules.row[king] != rules.castling_row[color] or named_col == rules.col[king]:
        return 0
    rook: i32 = king - rules.col[king] + named_col
    kingside: bint = upper(letter) == ord("K") if names_wing else rook > king
    right = right_of(color, KINGSIDE if kingside else QUEENSIDE)
    partner: i32 = rules.partner[right]
    if partner == EMPTY:
        return 0
    if names_wing:
        rook = rules.rook_start[right]
        if rules.chess960 or state.cells[rook] != partner:
            rook = outermost_rook(state, king, right & 1, partner)
    if rook == NO_SQUARE or state.cells[rook] != partner:
        return 0
    if not rules.chess960 and (king != rules.king_start[color] or rook != rules.rook_start[right]):
        return NEEDS_CHESS960 if suggests_chess960(state, king, rook, names_wing) else 0
    if has_right(state, right) and state.rook_home[right] != rook:
        return TWO_ROOKS_ON_A_WING
    add_right(state, right, king, rook)
    return 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def grant_usual_right(state: pointer[State], letter: i32) -> bint:
    """A short cut for one of `KQkq` in standard chess, with its king and rook at home."""
    rules = state.rules
    color: i32 = letter >> 5 & 1
    right = right_of(color, letter | 32 == ord("q"))
    king: i32 = rules.king_start[color]
    is_usual: bint = (
        (state.is_standard != 0)
        & (not rules.chess960)
        & ((letter | 32 == ord("k")) | (letter | 32 == ord("q")))
        & (state.cells[king] == piece_code(KING, color))
        & (state.cells[rules.rook_start[right]] == rules.partner[right])
        & (rules.partner[right] != EMPTY)
    )
    if is_usual:
        add_right(state, right, king, rules.rook_start[right])
    return is_usual


@cfunc
@inline
@nogil
@exceptval(check=False)
def read_rights(state: pointer[State], text: pointer[Cursor]) -> i32:
    if take_first(text, ord("-")):
        return 0
    faults: i32 = MALFORMED if first_character(text) in (0, ord(" ")) else 0
    while first_character(text) not in (0, ord(" ")):
        if not grant_usual_right(state, text.at[0]):
            faults |= grant_right(state, text.at[0])
        text.at += 1
    return faults


@cfunc
@inline
@nogil
@exceptval(check=False)
def read_en_passant(state: pointer[State], text: pointer[Cursor]) -> bint:
    if take_first(text, ord("-")):
        return True
    if text.at == text.end:
        return False
    col: i32 = upper(text.at[0]) - ord("A")
    text.at += 1
    passed: i32 = state.rules.square_at[grid_index_of(take_number(text, 2) - 1, col)]
    if passed == NO_SQUARE:
        return False
    names_the_pawn: bint = not state.rules.has_standard_rules and is_file(first_character(text))
    if state.rules.pawns_slant or names_the_pawn:
        return read_slanted_passing(state, text, passed)
    if en_passant_fits(state, passed, 0):
        state.en_passant = passed
    return True


@cfunc
@nogil
@exceptval(check=False)
def read_slanted_passing(state: pointer[State], text: pointer[Cursor], passed: i32) -> bint:
    """The pawn's own square may follow, and must if two pawns could have passed."""
    named: i32 = NO_SQUARE
    if is_file(first_character(text)):
        col: i32 = text.at[0] - ord("a")
        text.at += 1
        named = state.rules.square_at[grid_index_of(take_number(text, 2) - 1, col)]
    for slant in range(-1, 2):
        is_meant: bint = named in (NO_SQUARE, passed - forward(state, state.turn) + slant)
        if (
            is_meant
            and (slant or state.rules.pawns_step_straight)
            and en_passant_fits(state, passed, slant)
        ):
            if state.en_passant != NO_SQUARE:
                return False
            state.en_passant = passed
            state.slant = slant
    return True


@cfunc
@nogil
@exceptval(check=False)
def read_tally(state: pointer[State], text: pointer[Cursor]) -> bint:
    """What remains for each side, as in ` 3+3`."""
    for color in range(2):
        left = (
            take_number(text, 3) if take_first(text, ord("+") if color else ord(" ")) else UNSTATED
        )
        if not 0 <= left <= state.rules.tally_limit:
            return False
        state.extras.tally[color] = state.rules.tally_limit - left
    return True


@cfunc
@nogil
@exceptval(check=False)
def read_fields(
    state: pointer[State], rules: pointer[RuleTable], fen: Cursor, with_extras: bint
) -> i32:
    """Set `state` from fields that are parted by single spaces, and return their faults.

    A variant's extras must be as `fen()` writes them or, unless `with_extras`, taken out already.
    """
    text = address(fen)
    clear_state(state, rules)
    with_extras &= rules.has_fen_extras
    if fen.end - fen.at > LONGEST_TEXT or not read_placement(state, text, with_extras):
        return MALFORMED
    if with_extras and rules.mechanics & DROPS and not read_pockets(state, text):
        return MALFORMED
    if with_extras and count_squares(rules.floor) != rules.size:
        return MALFORMED  # walls are left to board/extras.py
    gather_sets(state)
    choose_generator(state)
    faults: i32 = 0
    if take_first(text, ord(" ")):
        side: i32 = first_character(text) | 32
        state.turn = side == ord("b")
        if state.turn + (side == ord("w")) == 0:  # a sum, since which it is cannot be predicted
            return MALFORMED
        text.at += 1
    if take_first(text, ord(" ")):
        faults = read_rights(state, text)
    if take_first(text, ord(" ")) and not read_en_passant(state, text):
        return MALFORMED
    if with_extras and rules.tally_limit and not read_tally(state, text):
        return MALFORMED
    clock = take_number(text, COUNTER_DIGITS) if take_first(text, ord(" ")) else 0
    number = take_number(text, COUNTER_DIGITS) if take_first(text, ord(" ")) else 1
    state.halfmove_clock = clock
    state.fullmove_number = max(number, 1)
    return MALFORMED if text.at != text.end or UNSTATED in (clock, number) else faults
