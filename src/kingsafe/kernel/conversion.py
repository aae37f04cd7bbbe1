"""Arguments into kernel integers and back. Bounds checks are off inside, so they are made here."""

import cython
from cython import address, cast, cfunc, declare, exceptval, inline, pointer, with_gil
from cython.cimports.kingsafe.kernel.native import (
    BLACK,
    EMPTY,
    GRID_SIDE,
    KING,
    NO_MOVE,
    NO_SQUARE,
    NULL_MOVE,
    WHITE,
    Any,
    Squares,
    State,
    Text,
    i32,
    is_text,
)

from kingsafe.errors import InvalidPositionError, VariantError, quoted, wrong_type
from kingsafe.kernel.scripted import checked_targets
from kingsafe.rules.color import require_color
from kingsafe.rules.pieces import (
    ORTHODOX,
    Declared,
    Piece,
    is_letter,
    is_scripted,
    promotion_kind,
    require_stateless,
)

if not cython.compiled:
    from kingsafe.kernel.bits import any_square, no_squares, pop_square, with_square
    from kingsafe.kernel.board import Board
    from kingsafe.kernel.encoding import (
        belongs_to,
        castling_wing,
        color_of,
        kind_of,
        piece_code,
        promoting,
        right_of,
    )
    from kingsafe.kernel.general.generator import is_castling_path_clear
    from kingsafe.kernel.legality import as_castling, as_legal, as_pseudo_legal, is_in_check
    from kingsafe.kernel.move import Move
    from kingsafe.kernel.position import POSITIONS, Position, as_position, find_position
    from kingsafe.kernel.promotion import default_promotion, may_promote, promotion_fits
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
@inline
def required_move(move: object) -> Move:
    if not isinstance(move, Move):
        raise wrong_type("a Move (parse_san and parse_uci make one from text)", move)
    return move


@cfunc
@inline
@exceptval(-1, check=False)
def legal_code(board: Board, move: Move) -> i32:
    """A Move as the kernel encodes it if it is legal, and otherwise NO_MOVE."""
    promotion: i32 = 0 if move.promoted_to is None else welcome_promotion(board, move.promoted_to)
    state = address(board.line.now)
    source: i32 = state.rules.square_at[move.source_index]
    target: i32 = state.rules.square_at[move.target_index]
    if NO_SQUARE in (source, target):
        return NO_MOVE
    return as_legal(state, source, target, promotion)


@cfunc
@inline
@exceptval(-1, check=False)
def playable_code(board: Board, move: Move) -> i32:
    """The code of a legal move, or of a null move out of check. Anything else raises."""
    code = legal_code(board, move)
    if code != NO_MOVE:
        return code
    if move.is_null and not is_in_check(address(board.line.now), board.line.now.turn):
        return NULL_MOVE
    raise explainer().refuse_move(board, move)


@cfunc
@exceptval(-1, check=False)
def pseudo_legal_code(board: Board, move: Move) -> i32:
    """The code of a move by either side, ignoring king safety; or NO_MOVE."""
    promotion: i32 = 0 if move.promoted_to is None else welcome_promotion(board, move.promoted_to)
    state = address(board.line.now)
    source = square_on(state, move.frm)
    target = square_on(state, move.to)
    piece: i32 = state.cells[source]
    if piece == EMPTY:
        return NO_MOVE
    castling = as_castling(state, source, target)
    if castling != NO_MOVE:
        clear = is_castling_path_clear(state, right_of(color_of(piece), castling_wing(castling)))
        return castling if clear and not promotion else NO_MOVE
    code = as_pseudo_legal(state, source, target)
    promotion = promotion or default_promotion(state, source, target)
    if code == NO_MOVE or not promotion_fits(state, piece, target, promotion):
        return NO_MOVE
    return promoting(code, promotion)


@cfunc
@exceptval(-1, check=False)
def chosen_code(board: Board, frm: object, to: object, promotion: object) -> i32:
    """The legal move that two clicked squares mean, or NO_MOVE. A promotion is only a wish."""
    start = find_position(frm)
    end = find_position(to)
    if start is None or end is None:
        return NO_MOVE
    state = address(board.line.now)
    source: i32 = state.rules.square_at[start.grid_index]
    target: i32 = state.rules.square_at[end.grid_index]
    if NO_SQUARE in (source, target):
        return NO_MOVE
    kind: i32 = 0
    if may_promote(state, state.cells[source], target):
        if promotion is None:
            kind = default_promotion(state, source, target)
        elif is_text(promotion) and not is_letter(promotion):
            return NO_MOVE
        else:
            kind = welcome_promotion(board, promotion_kind(promotion))
    return as_legal(state, source, target, kind)


@cfunc
def board_showing(state: pointer[State]) -> Board:
    """A new Board with this position and no history."""
    board: Board = Board.__new__(Board)
    board.ruleset = ruleset_of(state)
    adopt_state(address(board.line), state)
    return board


@cfunc
@with_gil
@exceptval(-1, check=False)
def ask_scripted_piece(state: pointer[State], source: i32, targets: pointer[Squares]) -> i32:
    """Set `targets` to a Python piece's answer. It sees only a scratch board."""
    piece: Any = ruleset_of(state).pieces[state.cells[source]]
    state.callbacks[0] += 1
    try:
        answers = checked_targets(
            piece, untyped(board_showing(state)), untyped(position_at(state, source))
        )
        found = no_squares()
        for answer in answers:
            try:
                target = square_on(state, answer)
            except (InvalidPositionError, TypeError) as error:
                raise VariantError(f"{type(piece).__name__} gave a bad square. {error}") from None
            if belongs_to(state.cells[target], color_of(state.cells[source])):
                raise VariantError(
                    f"{type(piece).__name__} on {position_at(state, source)} offered to move to "
                    f"{position_at(state, target)}, which its own side holds."
                )
            found = with_square(found, target)
    finally:
        state.callbacks[0] -= 1
    targets[0] = found
    return 0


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
