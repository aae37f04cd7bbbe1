"""Counting the replies to each move of a position on bitboards, for the last ply of perft.

Most quiet moves come nowhere near the other side's pieces, and leave it as many moves as it would
have after a pass. Those are counted without being made.
"""

import cython
from cython import NULL, address, bint, cfunc, declare, exceptval, inline, nogil, pointer, void
from cython.cimports.kingsafe.kernel.movegen.native import Influence
from cython.cimports.kingsafe.kernel.native import FILE_A, FILE_H, i32, i64, lsb, p_i32, u64
from cython.cimports.kingsafe.kernel.state.native import (
    BISHOP,
    BLACK,
    EMPTY,
    EXTINCTION,
    KING,
    KNIGHT,
    NO_SQUARE,
    OTHER_ENDING,
    PAWN,
    PLAIN_MOVES,
    QUEEN,
    ROLES,
    ROOK,
    WHITE,
    State,
)

if not cython.compiled:
    from kingsafe.kernel.movegen.mechanics.extinction import is_near_extinction
    from kingsafe.kernel.movegen.orthodox.attacks import (
        TABLES,
        beside_kings,
        bishop_attacks,
        diagonal_sliders,
        king_square,
        knight_leaps,
        occupied_bits,
        pawn_steps,
        role_bits,
        rook_attacks,
        side_bits,
        sideways,
        straight_sliders,
        third_rank,
    )
    from kingsafe.kernel.movegen.orthodox.generator import emit_orthodox
    from kingsafe.kernel.movegen.orthodox.unguarded import emit_unguarded
    from kingsafe.kernel.state.bits import all_if, bit, without_lowest
    from kingsafe.kernel.state.encoding import (
        has_right,
        is_royal,
        kind_of,
        right_of,
        source_of,
        target_of,
    )
    from kingsafe.kernel.state.making import copy_state, lose_rights


@cfunc
@inline
@nogil
@exceptval(check=False)
def slides_up(starts: u64, vacant: u64, step: i32, inside: u64) -> u64:
    """The reach of many sliders at once, as far as the first blocker, by doubling the distance."""
    vacant &= inside
    starts |= vacant & starts << step
    vacant &= vacant << step
    starts |= vacant & starts << 2 * step
    vacant &= vacant << 2 * step
    return (starts | vacant & starts << 4 * step) << step & inside


@cfunc
@inline
@nogil
@exceptval(check=False)
def slides_down(starts: u64, vacant: u64, step: i32, inside: u64) -> u64:
    vacant &= inside
    starts |= vacant & starts >> step
    vacant &= vacant >> step
    starts |= vacant & starts >> 2 * step
    vacant &= vacant >> 2 * step
    return (starts | vacant & starts >> 4 * step) >> step & inside


@cfunc
@inline
@nogil
@exceptval(check=False)
def reach_of(pieces: u64, occupied: u64, role: i32) -> u64:
    reach: u64 = 0
    while pieces:
        square = lsb(pieces)
        reach |= (
            rook_attacks(square, occupied) if role == ROOK else bishop_attacks(square, occupied)
        )
        pieces = without_lowest(pieces)
    return reach


@cfunc
@inline
@nogil
@exceptval(check=False)
def find_influence(
    state: pointer[State], us: i32, is_guarded: bint, found: pointer[Influence]
) -> void:
    them: i32 = us ^ 1
    ours, theirs, occupied = side_bits(state, us), side_bits(state, them), occupied_bits(state)
    # Whoever comes to or leaves these squares changes where their pieces can go.
    ahead = pawn_steps(theirs & role_bits(state, PAWN), them)
    halfway = third_rank(them) | pawn_steps(third_rank(them), us)  # through a double step
    shared = theirs | ahead | sideways(ahead) | pawn_steps(ahead & halfway, them)
    shared |= reach_of(theirs & diagonal_sliders(state), occupied, BISHOP)
    shared |= reach_of(theirs & straight_sliders(state), occupied, ROOK)
    # A double step past one of their pawns lands beside it.
    beside_pawns = sideways(theirs & role_bits(state, PAWN)) & pawn_steps(third_rank(us), us)
    if not is_guarded:
        for kind in range(PAWN, ROLES):
            found.on[kind] = shared | beside_pawns & all_if(kind == PAWN)
        return

    # It matters who attacks these.
    king = king_square(state, them)
    zone = bit(king) | TABLES.at[king].king & ~theirs
    for right in range(right_of(them, 0), right_of(them, 2)):
        if has_right(state, right):
            king_end: i32 = state.rules.king_end[right]
            rook: i32 = state.rook_home[right]
            crossed = TABLES.between[king][king_end] | bit(king_end)
            rook_end: i32 = state.rules.rook_end[right]
            path = crossed | TABLES.between[rook][rook_end] | bit(rook_end)
            may_castle = all_if(not path & theirs & ~bit(king) & ~bit(rook))
            zone |= crossed & may_castle
            shared |= TABLES.line[king][rook] & may_castle
    vacant = ~occupied | bit(king)
    anywhere: u64 = all_if(True)
    straight = slides_up(zone, vacant, 8, anywhere) | slides_down(zone, vacant, 8, anywhere)
    straight |= slides_up(zone, vacant, 1, ~FILE_A) | slides_down(zone, vacant, 1, ~FILE_H)
    diagonal = slides_up(zone, vacant, 9, ~FILE_A) | slides_down(zone, vacant, 9, ~FILE_H)
    diagonal |= slides_up(zone, vacant, 7, ~FILE_H) | slides_down(zone, vacant, 7, ~FILE_A)
    # A pin is made through one of their pieces.
    straight |= rook_attacks(king, occupied & ~(rook_attacks(king, occupied) & theirs))
    diagonal |= bishop_attacks(king, occupied & ~(bishop_attacks(king, occupied) & theirs))
    # Any piece can open or close a line of one of ours.
    shared |= straight & reach_of(ours & straight_sliders(state), ours, ROOK)
    shared |= diagonal & reach_of(ours & diagonal_sliders(state), ours, BISHOP)
    shared |= zone
    found.on[PAWN] = shared | sideways(pawn_steps(zone, them)) | beside_pawns
    found.on[KNIGHT] = shared | knight_leaps(zone)
    found.on[BISHOP] = shared | diagonal
    found.on[ROOK] = shared | straight
    found.on[QUEEN] = shared | diagonal | straight
    found.on[KING] = shared | beside_kings(zone)


@cfunc
@inline
@nogil
@exceptval(check=False)
def sketch_move(state: pointer[State], child: pointer[State], move: i32, us: i32) -> void:
    """Give `child` as much of the position after a plain move as the generator reads."""
    source, target = source_of(move), target_of(move)
    moved, captured = kind_of(state.cells[source]), kind_of(state.cells[target])
    boards = address(child.words[0])
    boards[0] = state.words[0]
    boards.sides[us] ^= bit(source) | bit(target)
    boards.sides[us ^ 1] &= ~bit(target)
    boards.roles[captured] &= ~bit(target)
    boards.roles[moved] ^= bit(source) | bit(target)
    # A double step from the first rank cannot be taken en passant.
    is_double: bint = (moved == PAWN) & (source >> 3 == 1 + 5 * us) & (target >> 3 == 3 + us)
    child.en_passant = (source + target) >> 1 if is_double else NO_SQUARE
    child.rights = state.rights
    if captured != EMPTY:
        lose_rights(child, move)
    child.turn = us ^ 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def count_sketched(child: pointer[State], is_guarded: bint) -> i32:
    if is_guarded:
        return emit_orthodox(child, NULL)
    return emit_unguarded(child, NULL, ~side_bits(child, child.turn))


@cfunc
@inline
@nogil
@exceptval(check=False)
def replies_for(
    state: pointer[State], moves: p_i32, count: p_i32, us: i32, is_guarded: bint
) -> i64:
    """Sifts `moves` in place twice: to those that the other side feels, then to the unusual."""
    influence = declare(Influence)
    find_influence(state, us, is_guarded, address(influence))
    felt: i32 = 0
    for index in range(count[0]):
        move = moves[index]
        moves[felt] = move
        path = bit(source_of(move)) | bit(target_of(move))
        felt += (move >= PLAIN_MOVES) | (
            path & influence.on[kind_of(state.cells[source_of(move)])] != 0
        )
    child = declare(State)
    copy_state(state, address(child))
    child.turn = us ^ 1
    child.en_passant = NO_SQUARE
    total: i64 = 0
    if felt < count[0]:
        total = (count[0] - felt) * count_sketched(address(child), is_guarded)
    # Taking one of these may end the game.
    vital = role_bits(state, KING)
    if state.rules.mechanics & EXTINCTION and is_near_extinction(state, us ^ 1):
        vital = side_bits(state, us ^ 1)
    count[0] = 0
    for index in range(felt):
        move = moves[index]
        if move >= PLAIN_MOVES or vital & bit(target_of(move)):
            moves[count[0]] = move
            count[0] += 1
        else:
            sketch_move(state, address(child), move, us)
            total += count_sketched(address(child), is_guarded)
    return total


@cfunc
@inline
@nogil
@exceptval(check=False)
def has_plain_replies(state: pointer[State]) -> bint:
    """Whether `count_plain_replies` applies: no rule that it does not know can change a reply."""
    if state.is_standard:
        return True
    rules, them = state.rules, state.turn ^ 1
    if not state.on_bitboards or rules.mechanics & ~(EXTINCTION | OTHER_ENDING):
        return False
    if rules.has_reply_to_extinction:
        return False
    if is_royal(state, them):
        return not rules.double_steps[them][63 * them]
    return not (has_right(state, right_of(them, 0)) or has_right(state, right_of(them, 1)))


@cfunc
@nogil
@exceptval(check=False)
def count_plain_replies(state: pointer[State], moves: p_i32, count: p_i32) -> i64:
    """The sum of the replies to the plain moves. The others are left in `moves` and `count`."""
    if not is_royal(state, state.turn ^ 1):
        return replies_for(state, moves, count, state.turn, False)
    if state.turn == WHITE:  # so that each colour is compiled by itself
        return replies_for(state, moves, count, WHITE, True)
    return replies_for(state, moves, count, BLACK, True)
