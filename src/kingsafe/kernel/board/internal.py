"""Board's internal interface: what the rest of Kingsafe may ask beyond its public methods.

These are imported from `kingsafe.kernel.core`, and are no part of the promise to users.
"""

import cython
from cython import address, bint, cast, declare, nogil, sizeof
from cython.cimports.kingsafe.kernel.endings.native import UNFINISHED, GameCounts
from cython.cimports.kingsafe.kernel.native import Any, Integer, Positions, Text, i32, i64, u64
from cython.cimports.kingsafe.kernel.notation.native import San
from cython.cimports.kingsafe.kernel.state.native import (
    BLACK,
    BLAST,
    EMPTY,
    GOES_ON,
    NO_MOVE,
    NOBODY,
    WHITE,
    Squares,
    State,
)
from cython.cimports.libc.string import memset

from kingsafe.errors import InvalidPositionError
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome
from kingsafe.rules.pieces import Piece
from kingsafe.rules.regions import betza_on, region_of
from kingsafe.rules.variant import Variant

if not cython.compiled:
    from collections.abc import Iterable

    from kingsafe.kernel.board.arguments import chosen_code, playable_code, pseudo_legal_code
    from kingsafe.kernel.board.board import Board, make_and_record
    from kingsafe.kernel.board.editing import place_all
    from kingsafe.kernel.board.guests import board_knowing, promotion_number, welcome_promotion
    from kingsafe.kernel.board.loading import as_ruleset, board_showing
    from kingsafe.kernel.endings.history import history_length
    from kingsafe.kernel.endings.outcomes import (
        DEAD_DRAW,
        announced_outcome,
        as_outcome,
        automatic_outcome,
        claimable_outcome,
        ending_without_draws,
    )
    from kingsafe.kernel.endings.random_games import play_random_games
    from kingsafe.kernel.endings.winning.proof import is_plainly_dead
    from kingsafe.kernel.endings.winning.search import settle_can_win
    from kingsafe.kernel.movegen.attackers import find_attackers
    from kingsafe.kernel.movegen.general.attacks import king_attackers
    from kingsafe.kernel.movegen.general.rays import movement_targets
    from kingsafe.kernel.movegen.legality import as_pseudo_legal
    from kingsafe.kernel.movegen.mechanics.blast import blast_threats
    from kingsafe.kernel.movegen.mechanics.royal_pieces import is_royal_piece
    from kingsafe.kernel.movegen.perft import PathCounter, checked_depth
    from kingsafe.kernel.movegen.validity import misplaced_pawns, stray_pieces
    from kingsafe.kernel.movegen.variant.verdict import rule_verdict
    from kingsafe.kernel.notation.san_reader import match_san
    from kingsafe.kernel.notation.uci import try_scan
    from kingsafe.kernel.state.bits import (
        any_square,
        common,
        count_squares,
        no_squares,
        pop_square,
        with_square,
    )
    from kingsafe.kernel.state.encoding import (
        kind_of,
        kings_of,
        piece_code,
        plain_move,
        royals_of,
        side_squares,
    )
    from kingsafe.kernel.state.making import clear_state
    from kingsafe.kernel.state.promotion import meant_promotion, promotion_fits
    from kingsafe.kernel.values.conversion import (
        color_number,
        position_at,
        position_list,
        set_on,
        square_on,
    )
    from kingsafe.kernel.values.mechanic_table import named_squares
    from kingsafe.kernel.values.move import Move
    from kingsafe.kernel.values.movement_table import _packed_rays, movement_of
    from kingsafe.kernel.values.position import Position, as_position, refuse_stray_number
    from kingsafe.kernel.values.promotion_table import dead_ends_of
    from kingsafe.kernel.values.ruleset import shown_move
    from kingsafe.kernel.values.square_set import SquareSet, bits_for


def board_with(
    placement: Iterable[tuple[object, object]], turn: Color, variant: Variant | str
) -> Board:
    """A board with these letters on these squares, and no rights."""
    ruleset = as_ruleset(variant)
    state = declare(State)
    clear_state(address(state), address(ruleset.table))
    state.turn = color_number(turn)
    place_all(address(state), placement)
    return board_showing(address(state))


def position_on(board: Board, pos: Position | str | int) -> Position:
    """The Position for any spelling of a square that this board takes, on it or not."""
    refuse_stray_number(pos, board.line.now.rules.width, board.line.now.rules.height)
    return as_position(pos)


def square_list(board: Board, squares: Iterable[Position]) -> Positions:
    """These squares of the board, each once and in order, as `attackers` would give them."""
    state = address(board.line.now)
    return position_list(state, bits_for(set_on(state, no_squares()), squares))


def moves_made(board: Board) -> int:
    """The length of `move_stack`."""
    return history_length(address(board.line))


def chosen_move(
    board: Board,
    frm: Position | str | int,
    to: Position | str | int,
    promotion: type[Piece] | str | None,
) -> Move | None:
    """The legal move between two squares, with the default promotion if need be; or None."""
    is_class: bint = isinstance(promotion, type) and issubclass(promotion, Piece)
    host = board_knowing(board, promotion) if is_class else board
    code = chosen_code(host, frm, to, promotion)
    return None if code == NO_MOVE else cast(Move, shown_move(address(host.line.now), code))


def own_move(board: Board, move: Move) -> Move:
    """A legal move as this board spells it, with its true `captured`; anything else raises."""
    host = board_knowing(board, move.promoted_to)
    return cast(Move, shown_move(address(host.line.now), playable_code(host, move)))


def game_outcome(board: Board, draws: bint, claims: bint) -> Outcome | None:
    """The ending that a Game sees.

    Without `draws` it is the verdict, or a repetition with a winner.
    With `claims`, a claimable draw needs no claim.
    """
    line = address(board.line)
    if not draws:
        return as_outcome(address(line.now), ending_without_draws(line))
    outcome = automatic_outcome(line)
    if outcome is not None:
        return outcome
    if is_plainly_dead(address(line.now)):
        return DEAD_DRAW
    return claimable_outcome(line) if claims else None


def draw_to_claim(board: Board, was_announced: bint = False) -> Outcome | None:
    """The draw that the present position gives a right to claim, or None.

    A claim that `was_announced` with the last move holds even if that move mates.
    """
    line = address(board.line)
    return announced_outcome(line) if was_announced else claimable_outcome(line)


def search_can_win(board: Board, color: Color, nodes: i32) -> bool | None:
    """The work of `can_win`."""
    scratch = board_showing(address(board.line.now))
    return settle_can_win(address(scratch.line.now), color_number(color), nodes)


def betza_targets(board: Board, piece: Any, pos: Position | str | int) -> Positions:
    """Where its Betza string could take a piece, which the board need not know."""
    state = address(board.line.now)
    source = square_on(state, pos)
    betza, region = piece.betza, None
    if state.rules.has_regions:
        betza = betza_on(board.variant, piece, str(position_at(state, source)))
        region = region_of(board.variant, piece)
    packed = _packed_rays(betza)
    targets = movement_targets(state, movement_of(packed), color_number(piece.color), source)
    if region is not None:
        targets = common(targets, named_squares(state.rules, region))
    return position_list(state, targets)


def can_reach(board: Board, frm: Position, to: Position) -> bool:
    """Whether a piece's own movement, or en passant, takes it from one square to the other."""
    state = address(board.line.now)
    source = square_on(state, frm)
    target = square_on(state, to)
    return state.cells[source] != EMPTY and as_pseudo_legal(state, source, target) != NO_MOVE


def is_san_for_a_move(board: Board, text: Text) -> bool:
    """Whether text names at least one legal move. Nothing is worded if it does not."""
    san = declare(San)
    if not try_scan(text, address(san)):
        return False
    return match_san(address(board.line.now), address(san)) != NO_MOVE


def allows_promotion(board: Board, move: Move) -> bool:
    """Whether a piece may arrive on its target as a move says, promoted or not."""
    host = board_knowing(board, move.promoted_to)
    state = address(host.line.now)
    source, target = square_on(state, move.frm), square_on(state, move.to)
    kind: i32 = 0 if move.promoted_to is None else promotion_number(host, move.promoted_to)
    code = as_pseudo_legal(state, source, target) or plain_move(source, target)
    return promotion_fits(state, code, meant_promotion(state, source, kind)) != 0


def king_count(board: Board, color: Color) -> int:
    """How many kings a side has, guests included."""
    return count_squares(kings_of(address(board.line.now), color_number(color)))


def pawns_out_of_place(board: Board, color: Color) -> Positions:
    """A side's pawns that stand where none can."""
    state = address(board.line.now)
    return position_list(state, misplaced_pawns(state, color_number(color)))


def pieces_out_of_region(board: Board) -> Positions:
    """The pieces that stand outside their regions, where no game could have put them."""
    state = address(board.line.now)
    return position_list(state, stray_pieces(state))


def position_after(board: Board, move: Move) -> Board:
    """A new board on which a pseudo-legal move or drop has been made."""
    after = board_showing(address(board.line.now))
    code = pseudo_legal_code(after, move)
    if code == NO_MOVE:
        raise InvalidPositionError(f"{move} is not even pseudo-legal.")
    welcome_promotion(after, move.promotion)
    make_and_record(after, code)
    return after


def has_ended_by_rule(board: Board) -> bool:
    """Whether a mechanic has ended the game, so that no move is legal."""
    return rule_verdict(address(board.line.now)) != GOES_ON


def royal_squares(board: Board, color: Color) -> Positions:
    """A side's pieces that must each be kept out of check."""
    state = address(board.line.now)
    royals = royals_of(state, color_number(color))
    pieces = side_squares(state, color_number(color))
    while any_square(pieces):
        square = pop_square(address(pieces))
        if is_royal_piece(state, square):
            royals = with_square(royals, square)
    return position_list(state, royals)


def checked_squares(board: Board) -> list[Position]:
    """The pieces of the side to move that are in check. In a duple check, that is all of them."""
    if not board.is_check():
        return []
    state, enemy = address(board.line.now), board.turn.opponent
    return [pos for pos in royal_squares(board, board.turn) if board.is_attacked(pos, enemy)] or [
        pos
        for pos in board.positions_of(board.turn)
        if state.rules.royal_kinds >> kind_of(state.cells[square_on(state, pos)]) & 1
    ]


def threats_to(board: Board, pos: Position, by: Color) -> Positions:
    """The pieces that would give check to a king on this square."""
    state = address(board.line.now)
    found = declare(Squares)
    if state.rules.mechanics & BLAST:
        blast_threats(state, square_on(state, pos), color_number(by), address(found))
    elif state.rules.bans_facing_kings:
        king_attackers(state, square_on(state, pos), color_number(by), address(found))
    else:
        find_attackers(state, square_on(state, pos), color_number(by), address(found))
    return position_list(state, found)


def promotion_zone(board: Board, color: Color) -> SquareSet:
    """A side's zone, whatever promotes there."""
    state = address(board.line.now)
    return set_on(state, state.rules.piece_zone[color_number(color)])


def dead_ends(board: Board, piece: Piece) -> SquareSet:
    """The squares from which a piece that the board knows could never move."""
    state = address(board.line.now)
    code = piece_code(board.ruleset.kind_numbers[type(piece)], color_number(piece.color))
    return set_on(state, dead_ends_of(state.rules, code))


def perft_depth(depth: Integer) -> int:
    """A depth for perft, checked."""
    return checked_depth(depth)


def path_counter(hash_megabytes: Integer) -> Any:
    """What the threads of one perft share. Setting its `is_stopped` ends their counts."""
    return PathCounter(hash_megabytes)  # type: ignore[call-arg]  # __cinit__


def count_random_games(board: Board, seed: u64, games: i64, most_plies: i32) -> list[int]:
    """The fields of a Playouts, for at least one of the games. No other thread may hold `board`."""
    counts = declare(GameCounts)
    memset(address(counts), 0, sizeof(GameCounts))
    with nogil:
        play_random_games(address(board.line), seed, games, most_plies, address(counts))
    return [*[counts.won_by[side] for side in (WHITE, NOBODY, BLACK, UNFINISHED)], counts.plies]


def count_paths(counter: Any, board: Board, depth: Integer) -> int:
    """The perft of a board that no other thread holds."""
    shared: PathCounter = counter
    return shared.run(address(board.line.now), depth)
