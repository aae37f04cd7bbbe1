"""A Board as plain data: where its history starts, and the moves since.

Pickles outlive releases. Keep `_restore_board` reading these arguments.
"""

import cython
from cython import address, cfunc, exceptval
from cython.cimports.kingsafe.kernel.endings.native import HAS_SET_CLOCK
from cython.cimports.kingsafe.kernel.native import UNSTATED, Any, Text, i32
from cython.cimports.kingsafe.kernel.state.native import KNIGHT, NO_MOVE, NULL_MOVE, PAWN

from kingsafe.errors import InvalidPositionError, Restoring
from kingsafe.rules.variant import is_builtin

if not cython.compiled:
    from kingsafe.kernel.board.arguments import pseudo_legal_code, required_move
    from kingsafe.kernel.board.board import Board
    from kingsafe.kernel.board.guests import welcome_piece, welcome_promotion
    from kingsafe.kernel.board.loading import board_showing
    from kingsafe.kernel.endings.history import history_length, push_ply, step_back
    from kingsafe.kernel.movegen.dispatch import choose_generator
    from kingsafe.kernel.notation.fen_writer import HIGHEST_COUNTER, written_fen
    from kingsafe.kernel.state.encoding import color_of, kind_of, piece_code
    from kingsafe.kernel.state.making import replace_piece
    from kingsafe.kernel.values.conversion import position_at, square_on
    from kingsafe.kernel.values.ruleset import shown_move


@cfunc
def pickled_board(board: Board) -> tuple[object, ...]:
    root: Board = board_showing(address(board.line.now))
    state = address(root.line.now)
    clocks = [state.halfmove_clock]
    for index in range(history_length(address(board.line)) - 1, -1, -1):
        step_back(state, address(board.line.plies[index]))
        clocks.append(state.halfmove_clock)
    # FEN cannot name every guest, so they travel beside it. A stand-in keeps each one's role.
    guests = []
    for square in range(state.rules.size):
        code: i32 = state.cells[square]
        if kind_of(code) >= state.rules.first_guest:
            guests.append((position_at(state, square), root.ruleset.pieces[code]))
            stand_in: i32 = state.rules.role[code] or KNIGHT
            if stand_in == PAWN and state.rules.first_pawn < state.rules.first_guest:
                stand_in = state.rules.first_pawn
            replace_piece(state, square, piece_code(stand_in, color_of(code)))
    variant: Any = root.ruleset.variant
    if is_builtin(variant):
        variant = variant.name
    # Counters that have been set do not follow from the moves.
    set_clocks = clocks[::-1] if board.line.flags & HAS_SET_CLOCK else None
    fen = written_fen(state, True, False)
    return type(board), variant, fen, guests, board.move_stack, set_clocks, board.fullmove_number


def _restore_board(
    kind: Any,
    variant: Any,
    fen: Text,
    guests: Any,
    moves: Any,
    clocks: Any | None = None,
    number: Any | None = None,
) -> Board:
    with Restoring("a Board"):
        board: Board = kind.__new__(kind)
        Board.__init__(board, fen, variant=variant, validate=False)
        restore_history(board, guests, moves, clocks)
        if number is not None and number <= HIGHEST_COUNTER:
            board.fullmove_number = number
    return board


@cfunc
@exceptval(-1, check=False)
def restore_history(board: Board, guests: Any, moves: Any, clocks: Any | None) -> i32:
    state = address(board.line.now)
    for pos, piece in guests:
        code = welcome_piece(board, piece)
        replace_piece(state, square_on(state, pos), code)
    choose_generator(state)
    board.line.known_check = UNSTATED
    for ply, each in enumerate(moves, start=1):
        move = required_move(each)
        code = pseudo_legal_code(board, move) if move else NULL_MOVE
        if code == NO_MOVE:
            raise InvalidPositionError(f"The pickled board's move {move} cannot be made.")
        welcome_promotion(board, move.promotion)
        push_ply(address(board.line), code, shown_move(state, code))
        if clocks is not None:
            board.halfmove_clock = min(clocks[ply], HIGHEST_COUNTER)
    return 0
