"""Arguments into kernel integers and back. Bounds checks are off inside, so they are made here."""

import cython
from cython import address, cast, cfunc, declare, exceptval, inline, pointer
from cython.cimports.kingsafe.kernel.native import (
    BLACK,
    EMPTY,
    GRID_SIDE,
    KING,
    NO_SQUARE,
    WHITE,
    Any,
    Squares,
    State,
    Text,
    i32,
    is_text,
)

from kingsafe.errors import InvalidPositionError, quoted, wrong_type
from kingsafe.rules.color import require_color
from kingsafe.rules.pieces import (
    ORTHODOX,
    Declared,
    Piece,
    is_letter,
    is_scripted,
    require_stateless,
)

if not cython.compiled:
    from kingsafe.kernel.bits import any_square, pop_square
    from kingsafe.kernel.board import Board
    from kingsafe.kernel.encoding import (
        kind_of,
        piece_code,
    )
    from kingsafe.kernel.position import POSITIONS, Position, as_position
    from kingsafe.kernel.ruleset import COLORS, _ruleset_with_guest, ruleset_of
    from kingsafe.kernel.timeline import adopt_state


WHITE_COLOR = declare(object, COLORS[WHITE])
BLACK_COLOR = declare(object, COLORS[BLACK])


@cfunc
@inline
@exceptval(-1, check=False)
def color_number(color: object) -> i32:
    if color is not WHITE_COLOR and color is not BLACK_COLOR:
        require_color(color)
    return WHITE if color is WHITE_COLOR else BLACK


@cfunc
@inline
def position_at(state: pointer[State], square: i32) -> Position:
    rules = state.rules
    return cast(Position, POSITIONS[rules.row[square] * GRID_SIDE + rules.col[square]])


@cfunc
def position_list(state: pointer[State], squares: Squares) -> list[Position]:
    positions = []
    while any_square(squares):
        positions.append(position_at(state, pop_square(address(squares))))
    return positions


@cfunc
@exceptval(-1, check=False)
def square_on(state: pointer[State], pos: object) -> i32:
    """The square that a Position or a name stands for, which must be on this board."""
    position = as_position(pos)
    square: i32 = state.rules.square_at[position.grid_index]
    if square == NO_SQUARE:
        raise InvalidPositionError(
            f"{position} is off the board, which runs from a1 to "
            f"{position_at(state, state.rules.size - 1)}."
        )
    return square


@cfunc
@exceptval(-1, check=False)
def lettered_code(state: pointer[State], letter: object) -> i32:
    code: i32 = state.rules.code_of[ord(cast(Text, letter))] if is_letter(letter) else EMPTY
    if code == EMPTY:
        letters = " ".join(ruleset_of(state).variant.kinds)
        raise InvalidPositionError(
            f"Unknown piece {quoted(letter)}: the pieces are {letters}, in lower case for Black."
        )
    return code


@cfunc
@exceptval(-1, check=False)
def welcome_kind(board: Board, kind: object) -> i32:
    """The number of a Piece class on this board, which takes it as a guest if it is new."""
    if kind not in board.ruleset.kind_numbers:
        board.ruleset = _ruleset_with_guest(board.ruleset, kind)
        board.line.now.rules = address(board.ruleset.table)
    return board.ruleset.kind_numbers[kind]


@cfunc
@exceptval(-1, check=False)
def welcome_piece(board: Board, piece: object) -> i32:
    """The code for a Piece, a letter or None."""
    if piece is None:
        return EMPTY
    if is_text(piece):
        return lettered_code(address(board.line.now), piece)
    if not isinstance(piece, Piece):
        raise wrong_type("a piece such as Queen(Color.WHITE), its letter, or None", piece)
    require_stateless(piece)
    return piece_code(welcome_kind(board, type(piece)), color_number(piece.color))


@cfunc
@exceptval(-1, check=False)
def welcome_promotion(board: Board, kind: Any) -> i32:
    """The kind that a promotion asks for, or KING (which is never allowed) if there is none."""
    if kind in ORTHODOX.values() or isinstance(kind, Declared):
        # These stand for their letter, whatever the variant means by it.
        return kind_of(board.line.now.rules.code_of[ord(kind.symbol)]) or KING
    if kind.betza is None and not is_scripted(kind):
        return KING
    return welcome_kind(board, kind)


@cfunc
def board_showing(state: pointer[State]) -> Board:
    """A new Board with this position and no history."""
    board: Board = Board.__new__(Board)
    board.ruleset = ruleset_of(state)
    adopt_state(address(board.line), state)
    return board


@cfunc
def explainer() -> Any:
    """The package that words refusals. It loads on first use, to keep `import kingsafe` quick."""
    from kingsafe.kernel import explain

    return explain


@cfunc
@inline
def untyped(value: object) -> Any:
    """For mypy, to which a class here and the same class in core.pyi are two types."""
    return value
