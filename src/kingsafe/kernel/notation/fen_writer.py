"""Writing FEN: X-FEN for Chess960, or Shredder-FEN on request."""

import cython
from cython import address, bint, cast, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.kernel.native import RANK_1, Text, i32, lsb, u32, u64
from cython.cimports.kingsafe.kernel.notation.native import Characters, RankPatterns
from cython.cimports.kingsafe.kernel.state.native import (
    DROPS,
    EMPTY,
    NO_SQUARE,
    RIGHTS,
    WHITE,
    State,
)
from cython.cimports.libc.string import memcpy

from kingsafe.errors import ChessError, quoted

if not cython.compiled:
    from kingsafe.kernel.movegen.legality import can_take_en_passant
    from kingsafe.kernel.movegen.orthodox.attacks import occupied_bits
    from kingsafe.kernel.notation.characters import (
        write,
        write_letter,
        write_number,
        write_square,
        written,
    )
    from kingsafe.kernel.notation.fen_reader import outermost_rook
    from kingsafe.kernel.state.bits import has_square, without_lowest
    from kingsafe.kernel.state.encoding import has_right, passing_pawn, piece_code


LEGAL_ONLY = declare(object, "legal")
HIGHEST_COUNTER = declare(u32, 999_999_999)  # the reader takes no more digits
PATTERNS = declare(RankPatterns)


@cfunc
@nogil
@exceptval(check=False)
def fill_rank_patterns() -> void:
    for occupied in range(256):
        length: i32 = 0
        for col in range(8):
            text = address(PATTERNS.text[occupied][length])
            if occupied >> col & 1:
                PATTERNS.slot[occupied][col] = length
            elif col and not occupied >> (col - 1) & 1:
                (text - 1)[0] += 1
                continue
            text[0] = ord("1")
            length += 1
        PATTERNS.length[occupied] = length


fill_rank_patterns()


@cfunc
@inline
@nogil
@exceptval(check=False)
def write_eight_by_eight(out: pointer[Characters], state: pointer[State]) -> void:
    """Lay out each rank from its occupancy, then drop the letters in: no branch on any square."""
    occupied = occupied_bits(state)
    starts: u64 = 0  # a byte for each rank
    length: i32 = 0
    for shift in range(56, -8, -8):
        rank = occupied >> shift & RANK_1
        starts |= cast(u64, length) << shift
        memcpy(address(out.at[length]), PATTERNS.text[rank], 8)
        length += PATTERNS.length[rank] + 1
        out.at[length - 1] = ord("/")
    out.length = length - 1
    letters = address(state.rules.letter[0])
    pieces = occupied
    while pieces:
        square = lsb(pieces)
        slot: i32 = PATTERNS.slot[occupied >> (square & 56) & RANK_1][square & 7]
        out.at[(starts >> (square & 56) & RANK_1) + slot] = letters[state.cells[square]]
        pieces = without_lowest(pieces)


@cfunc
@nogil
@exceptval(check=False)
def write_placement(out: pointer[Characters], state: pointer[State]) -> void:
    rules = state.rules
    out.length = 0
    for row in range(rules.height - 1, -1, -1):
        gap: i32 = 0
        for square in range(row * rules.width, (row + 1) * rules.width):
            if state.cells[square] == EMPTY and has_square(rules.floor, square):
                gap += 1
                continue
            if gap:
                write_number(out, gap)
            gap = 0
            write_letter(out, rules.letter[state.cells[square]] or ord("*"))
            if rules.demotes and state.cells[square] and has_square(state.extras.promoted, square):
                write(out, ord("~"))
        if gap:
            write_number(out, gap)
        if row:
            write(out, ord("/"))


@cfunc
@inline
@nogil
@exceptval(check=False)
def write_rights(
    out: pointer[Characters], state: pointer[State], shredder: bint, chess960: bint
) -> void:
    if not state.rights:
        write(out, ord("-"))
        return
    for right in range(RIGHTS):
        letter: i32 = ord("Q") if right & 1 else ord("K")
        if (shredder or chess960) and has_right(state, right):
            rook: i32 = state.rook_home[right]
            king: i32 = state.king_home[right >> 1]
            if shredder or rook != outermost_rook(state, king, right & 1, state.cells[rook]):
                letter = ord("A") + state.rules.col[rook]
        out.at[out.length] = letter + 32 * (right >> 1)  # lower case for Black
        out.length += has_right(state, right)


@cfunc
@inline
@exceptval(-1, check=False)
def writes_any_en_passant(option: object) -> i32:
    if option is LEGAL_ONLY or option == LEGAL_ONLY:
        return False
    if option != "fen":
        raise ChessError(f"en_passant is 'legal' or 'fen', not {quoted(option)}.")
    return True


@cfunc
@nogil
@exceptval(-1, check=False)
def write_fen(
    out: pointer[Characters], state: pointer[State], any_en_passant: bint, shredder: bint
) -> i32:
    if state.rules.is_plain_eight_by_eight:
        write_eight_by_eight(out, state)
    else:
        write_placement(out, state)
    if state.rules.mechanics & DROPS:
        write_pockets(out, state)
    write(out, ord(" "))
    write(out, ord("w") if state.turn == WHITE else ord("b"))
    write(out, ord(" "))
    write_rights(out, state, shredder, state.rules.chess960)
    write(out, ord(" "))
    if state.count_limit:
        write_number(out, state.count_limit)
    elif state.en_passant != NO_SQUARE and (any_en_passant or can_take_en_passant(state)):
        write_square(out, state, state.en_passant)
        if state.slant:
            write_square(out, state, passing_pawn(state, state.en_passant, state.turn))
    else:
        write(out, ord("-"))
    for color in range(2 if state.rules.tally_limit else 0):
        write(out, ord("+") if color else ord(" "))
        write_number(out, state.rules.tally_limit - state.extras.tally[color])
    write(out, ord(" "))
    write_number(out, min(state.halfmove_clock, HIGHEST_COUNTER))
    write(out, ord(" "))
    write_number(out, min(state.fullmove_number, HIGHEST_COUNTER))
    return 0


@cfunc
@inline
def written_fen(state: pointer[State], any_en_passant: bint, shredder: bint) -> Text:
    out = declare(Characters)
    write_fen(address(out), state, any_en_passant, shredder)
    return written(address(out))


@cfunc
@nogil
@exceptval(check=False)
def write_pockets(out: pointer[Characters], state: pointer[State]) -> void:
    write(out, ord("["))
    for color in range(2):
        for kind in range(state.rules.first_promoted - 1, 0, -1):
            for _ in range(state.extras.pocket[piece_code(kind, color)]):
                write(out, state.rules.letter[piece_code(kind, color)])
    write(out, ord("]"))
