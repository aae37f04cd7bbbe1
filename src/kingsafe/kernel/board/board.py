"""The Board. Its methods check their arguments and hand the work to the rest of the kernel."""

from math import gcd

import cython
from cython import (
    address,
    always_allow_keywords,
    bint,
    cast,
    cclass,
    cfunc,
    declare,
    inline,
    no_gc,
    sizeof,
)
from cython.cimports.kingsafe.kernel.endings.native import Ply, Timeline
from cython.cimports.kingsafe.kernel.native import (
    FREE_THREADED,
    UNSTATED,
    CheckedMove,
    Integer,
    Pieces,
    Playouts,
    Positions,
    Text,
    i32,
    i64,
    set_in_dict,
)
from cython.cimports.kingsafe.kernel.state.native import (
    BY_MATE,
    BY_STALEMATE,
    CASTLING,
    CAUSES,
    DROPS,
    EMPTY,
    EN_PASSANT,
    KING,
    KINGSIDE,
    NO_MOVE,
    NO_SQUARE,
    PAWN,
    RIGHTS,
    Squares,
    State,
)
from cython.cimports.libc.stdlib import free

from kingsafe.errors import (
    ChessError,
    EmptyHistoryError,
    IllegalMoveError,
    InvalidPositionError,
    VariantError,
    never_equal,
    quoted,
    wrong_type,
)
from kingsafe.rules.color import Color
from kingsafe.rules.field_checks import WINGS
from kingsafe.rules.outcome import Outcome
from kingsafe.rules.pieces import Piece
from kingsafe.rules.variant import STANDARD, Variant

if not cython.compiled:
    from collections.abc import Iterable

    from kingsafe.kernel.board.arguments import (
        legal_code,
        playable_code,
        pseudo_legal_code,
        required_move,
    )
    from kingsafe.kernel.board.editing import begin_edit, finish_edit, set_counter
    from kingsafe.kernel.board.extras import require_floor
    from kingsafe.kernel.board.guests import board_for, fen_text, welcome_piece, welcome_promotion
    from kingsafe.kernel.board.internal import chosen_move, own_move, position_on
    from kingsafe.kernel.board.keys import position_key
    from kingsafe.kernel.board.loading import (
        _ruleset_for,
        as_ruleset,
        blank_twin,
        board_showing,
        explainer,
        start_afresh,
        untyped,
    )
    from kingsafe.kernel.board.mirror_image import mirror_image
    from kingsafe.kernel.board.move_text import san_code, san_text, uci_code
    from kingsafe.kernel.board.pickling import _restore_board, pickled_board
    from kingsafe.kernel.board.selecting import chosen_moves, squares_holding
    from kingsafe.kernel.endings.history import (
        adopt_state,
        copy_timeline,
        forget_history,
        history_length,
        pop_ply,
        push_ply,
        release_plies,
        require_idle,
        stands_in_check,
        store_of,
    )
    from kingsafe.kernel.endings.material import lacks_mating_material
    from kingsafe.kernel.endings.outcomes import (
        board_outcome,
        fifty_is_claimable,
        threefold_is_claimable,
    )
    from kingsafe.kernel.endings.repetitions import count_earlier
    from kingsafe.kernel.endings.verdict import verdict
    from kingsafe.kernel.movegen.attackers import find_attacked, find_attackers
    from kingsafe.kernel.movegen.dispatch import choose_generator, count_moves, find_checkers
    from kingsafe.kernel.movegen.legality import (
        can_take_en_passant,
        checks_after,
        find_pinners,
        is_in_check,
    )
    from kingsafe.kernel.movegen.perft import PathCounter, checked_depth
    from kingsafe.kernel.movegen.validity import is_playable
    from kingsafe.kernel.notation.fen_writer import writes_any_en_passant
    from kingsafe.kernel.state.bits import (
        any_square,
        common,
        count_squares,
        first_square,
        has_square,
        no_squares,
        pop_square,
        with_square,
    )
    from kingsafe.kernel.state.encoding import (
        captured_by,
        has_right,
        kings_of,
        occupied_squares,
        piece_code,
        promotion_of,
        right_of,
        royals_of,
        side_squares,
        zeroes_clock,
    )
    from kingsafe.kernel.state.making import clear_state, replace_piece
    from kingsafe.kernel.values.containers import PieceMap
    from kingsafe.kernel.values.conversion import (
        color_number,
        position_at,
        position_list,
        set_on,
        square_on,
    )
    from kingsafe.kernel.values.move import Move
    from kingsafe.kernel.values.position import Position
    from kingsafe.kernel.values.ruleset import COLORS, Ruleset, legal_move_list, shown_move
    from kingsafe.kernel.values.square_set import SquareSet


STANDARD_RULESET = declare(Ruleset, _ruleset_for(STANDARD))


@no_gc
@cclass
class Board:  # noqa: PLW1641  # mutable, so unhashable
    """Board(fen=None, *, variant="chess", validate=True)\n--\n
    A position, its history and its rules.

    `Board()` is the start of a game; `variant` is a name or a Variant. Unless `validate` is False,
    a FEN is refused if a side lacks exactly one king, the waiting side is in check, a pawn stands
    where none can, or its castling rights fit only Chess960.
    """

    line: Timeline
    ruleset: Ruleset

    def __cinit__(self) -> None:
        # The rest is zeroed already. This much makes a Board safe before `__init__` has run.
        self.ruleset = STANDARD_RULESET
        if self.ruleset is not None:
            self.line.now.rules = address(self.ruleset.table)
        self.line.plies = address(self.line.first_ply)
        self.line.capacity = 1
        self.line.now.callbacks = address(self.line.callbacks)
        self.line.now.en_passant = NO_SQUARE

    def __init__(
        self, fen: Text | None = None, *, variant: Variant | str = "chess", validate: bint = True
    ) -> None:
        if FREE_THREADED:
            _start_with_lock(self, as_ruleset(variant), fen, validate)
        else:
            start_afresh(self, as_ruleset(variant), fen, validate)

    def __dealloc__(self) -> None:
        release_plies(address(self.line))
        free(self.line.unedited)

    @classmethod
    def empty(cls, *, variant: Variant | str = "chess") -> Board:
        """A board with no pieces, and White to move."""
        board: Board = cls(variant=variant)
        state = declare(State)
        clear_state(address(state), address(board.ruleset.table))
        choose_generator(address(state))
        forget_history(address(board.line))
        adopt_state(address(board.line), address(state))
        return board

    def reset(self) -> None:
        """Go back to the variant's start, with no history."""
        start_afresh(self, _ruleset_for(self.ruleset.variant), None, True)

    def set_fen(self, fen: Text, *, validate: bint = True) -> None:
        """Take a FEN as the constructor does, and forget the history."""
        start_afresh(self, _ruleset_for(self.ruleset.variant), fen, validate)

    # Squares

    @property
    def variant(self) -> Variant:
        """The rules that this board plays by."""
        return self.ruleset.variant

    @property
    def width(self) -> int:
        """The number of files."""
        return self.line.now.rules.width

    @property
    def height(self) -> int:
        """The number of ranks."""
        return self.line.now.rules.height

    @property
    def grid(self) -> tuple[tuple[Piece | None, ...], ...]:
        """The pieces as `grid[row][col]`; row 0 is rank 1."""
        rules = self.line.now.rules
        cells = [self.ruleset.pieces[self.line.now.cells[square]] for square in range(rules.size)]
        return tuple(
            [tuple(cells[at : at + rules.width]) for at in range(0, rules.size, rules.width)]
        )

    def get(self, pos: Position | str | int) -> Piece | None:
        """The piece on a square, or None."""
        return self.ruleset.pieces[self.line.now.cells[square_on(address(self.line.now), pos)]]

    def place(self, pos: Position | str | int, piece: Piece | str | None) -> None:
        """Stand a piece, given as a Piece or a FEN letter, on a square; None empties it.

        An edited board has no history and only the rights that still fit. Put the pieces back
        before the next `push` and both return.
        """
        square = square_on(address(self.line.now), pos)
        if piece is not None:
            require_floor(address(self.line.now), with_square(no_squares(), square))
        code = welcome_piece(self, piece)
        begin_edit(address(self.line))
        replace_piece(address(self.line.now), square, code)
        finish_edit(address(self.line))

    def remove(self, pos: Position | str | int) -> Piece | None:
        """Empty a square, and return what stood there."""
        piece = self.get(pos)
        self.place(pos, None)
        return piece

    def in_bounds(self, row: Integer, col: Integer) -> bool:
        """Whether this row and column are on the board."""
        return 0 <= row < self.line.now.rules.height and 0 <= col < self.line.now.rules.width

    def is_path_clear(self, frm: Position | str | int, to: Position | str | int) -> bool:
        """Whether every square exactly on the line between two squares is empty, and no wall."""
        state = address(self.line.now)
        source = square_on(state, frm)
        target = square_on(state, to)
        rows = state.rules.row[target] - state.rules.row[source]
        steps: i32 = gcd(rows, state.rules.col[target] - state.rules.col[source])
        step: i32
        for step in range(1, steps):
            square: i32 = source + (target - source) // steps * step
            if state.cells[square] != EMPTY or not has_square(state.rules.floor, square):
                return False
        return True

    def find_king(self, color: Color) -> Position | None:
        """The square of a side's king, or None if it has none."""
        kings = kings_of(address(self.line.now), color_number(color))
        return (
            position_at(address(self.line.now), first_square(kings)) if any_square(kings) else None
        )

    def positions_of(self, color: Color) -> Positions:
        """The squares that a side holds, from a1 along each rank."""
        return position_list(
            address(self.line.now), side_squares(address(self.line.now), color_number(color))
        )

    def pieces(self, color: Color) -> list[tuple[Position, Piece]]:
        """A side's pieces, each with its square."""
        return [(pos, piece) for pos in self.positions_of(color) if (piece := self.get(pos))]

    def squares(
        self, kind: type[Piece] | str | None = None, color: Color | None = None
    ) -> SquareSet:
        """Where such pieces stand. `kind` is a Piece class or its letter, in either case."""
        return set_on(address(self.line.now), squares_holding(self, kind, color))

    def count(self, kind: type[Piece] | str | None = None, color: Color | None = None) -> int:
        """How many such pieces stand on the board."""
        return count_squares(squares_holding(self, kind, color))

    def piece_map(self) -> Pieces:
        """Every piece by its square, from a1 along each rank."""
        state = address(self.line.now)
        found: PieceMap = PieceMap.__new__(PieceMap)
        found.files, found.ranks = state.rules.width, state.rules.height
        squares = occupied_squares(state)
        while any_square(squares):
            square = pop_square(address(squares))
            set_in_dict(found, position_at(state, square), self.ruleset.pieces[state.cells[square]])
        return found

    def validate(self) -> None:
        """Raise InvalidPositionError, with every reason, unless a game could go on from here."""
        if not is_playable(address(self.line.now)):
            raise InvalidPositionError(*explainer().placement_faults(self))

    # State

    @property
    def turn(self) -> Color:
        """The side to move. Setting it is an edit, like `place`."""
        return COLORS[self.line.now.turn]

    @turn.setter
    def turn(self, color: Color) -> None:
        side = color_number(color)
        begin_edit(address(self.line))
        self.line.now.turn = side
        finish_edit(address(self.line))

    @property
    def castling_rooks(self) -> Positions:
        """The rooks with which a king may still castle, from a1 along each rank."""
        state = address(self.line.now)
        rooks = no_squares()
        for right in range(RIGHTS):
            if has_right(state, right):
                rooks = with_square(rooks, state.rook_home[right])
        return position_list(state, rooks)

    @property
    def ep_square(self) -> Position | None:
        """The square on which a pawn can legally capture en passant, or None."""
        state = address(self.line.now)
        return position_at(state, state.en_passant) if can_take_en_passant(state) else None

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture or pawn move. It can be set, and the history stays."""
        return self.line.now.halfmove_clock

    @halfmove_clock.setter
    def halfmove_clock(self, plies: Integer) -> None:
        set_counter(address(self.line), address(self.line.now.halfmove_clock), plies, 0)

    @property
    def fullmove_number(self) -> int:
        """The move number, which starts at 1 and rises after Black's move. It can be set too."""
        return self.line.now.fullmove_number

    @fullmove_number.setter
    def fullmove_number(self, number: Integer) -> None:
        set_counter(address(self.line), address(self.line.now.fullmove_number), number, 1)

    def ply(self) -> int:
        """The half-moves since the start of the game, going by the move number."""
        return 2 * (cast(i64, self.line.now.fullmove_number) - 1) + self.line.now.turn

    def can_castle(self, color: Color, side: Text | None = None) -> bool:
        """Whether a side still has the right to castle `"kingside"`, `"queenside"` or either way.

        The move may be illegal for now, with the path blocked or attacked.
        """
        if side is not None and side not in WINGS:
            raise ChessError(f"side is 'kingside', 'queenside' or None, not {quoted(side)}.")
        wings: i32 = 0b11 if side is None else 1 + WINGS.index(side)
        return self.line.now.rights >> right_of(color_number(color), KINGSIDE) & wings != 0

    def pocket(self, color: Color) -> dict[type[Piece], int]:
        """How many of each kind a side has in hand. Without drops it is empty."""
        state = address(self.line.now)
        side = color_number(color)
        kinds: i32 = state.rules.first_guest if state.rules.mechanics & DROPS else 0
        return {
            self.ruleset.kinds[kind - 1]: state.extras.pocket[piece_code(kind, side)]
            for kind in range(PAWN, kinds)
            if state.extras.pocket[piece_code(kind, side)]
        }

    def checks_given(self, color: Color) -> int:
        """How many checks a side has given. It is 0 unless the variant counts them."""
        side = color_number(color)
        return self.line.now.extras.tally[side] if self.line.now.rules.tally_limit else 0

    @property
    def count_limit(self) -> int | None:
        """The plies that a running count allows, as in makruk. `halfmove_clock` is the count."""
        return self.line.now.count_limit or None

    def key(self) -> int:
        """A 64-bit number, equal when the Laws call two positions the same, in every release."""
        return position_key(address(self.line))

    @property
    def move_stack(self) -> list[Move]:
        """The moves made, oldest first, as a new list."""
        count = history_length(address(self.line))
        return [cast(Move, self.line.plies[index].shown) for index in range(count)]

    def copy(self, *, stack: bint = True) -> Board:
        """An independent board; with `stack=False`, one without the history."""
        twin = blank_twin(self)
        if stack:
            copy_timeline(address(self.line), address(twin.line))
        else:
            adopt_state(address(twin.line), address(self.line.now))
        return twin

    def mirror(self) -> Board:
        """A new board, flipped top to bottom and with the colours swapped. It has no history.

        Rules that treat the sides differently, such as walls, goals or Horde's, are mirrored too,
        as a variant whose name ends in "mirrored". Where that cannot be, it raises VariantError.
        """
        return mirror_image(self)

    def root(self) -> Board:
        """A new board with the position from which `move_stack` starts."""
        board = self.copy()
        while history_length(address(cast(Board, board).line)):
            board.pop()
        return board

    # Attacks

    def is_attacked(self, pos: Position | str | int, by: Color) -> bool:
        """Whether a side attacks or defends a square. A pinned piece still attacks."""
        state = address(self.line.now)
        found = declare(Squares)
        return find_attackers(state, square_on(state, pos), color_number(by), address(found)) != 0

    def attackers(self, pos: Position | str | int, by: Color) -> Positions:
        """The squares of a side's pieces that attack or defend a square."""
        state = address(self.line.now)
        found = declare(Squares)
        find_attackers(state, square_on(state, pos), color_number(by), address(found))
        return position_list(state, found)

    def attacks(self, pos: Position | str | int) -> SquareSet:
        """The squares that the piece on a square attacks or defends, pinned or not."""
        state = address(self.line.now)
        found = declare(Squares)
        piece = common(with_square(no_squares(), square_on(state, pos)), occupied_squares(state))
        find_attacked(state, piece, address(found))
        return set_on(state, found)

    def attacked_by(self, color: Color) -> SquareSet:
        """The squares that a side attacks or defends."""
        state = address(self.line.now)
        found = declare(Squares)
        find_attacked(state, side_squares(state, color_number(color)), address(found))
        return set_on(state, found)

    def in_check(self, color: Color) -> bool:
        """Whether a side's king is attacked."""
        return is_in_check(address(self.line.now), color_number(color)) != 0

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return stands_in_check(address(self.line)) != 0

    def checkers(self) -> Positions:
        """The squares of the pieces that give check to the side to move."""
        found = declare(Squares)
        find_checkers(address(self.line.now), self.line.now.turn, address(found))
        return position_list(address(self.line.now), found)

    def pins(self, color: Color) -> list[tuple[Position, Position]]:
        """A side's pieces that shield their king, as (pinned, pinner) pairs of squares."""
        state = address(self.line.now)
        pinners = declare(Squares)
        pairs = []
        pieces = side_squares(state, color_number(color))
        while any_square(pieces):
            square = pop_square(address(pieces))
            if not has_square(royals_of(state, color_number(color)), square):
                find_pinners(state, square, address(pinners))
                pairs += [(position_at(state, square), by) for by in position_list(state, pinners)]
        return pairs

    # Moves

    def legal_moves(self, frm: Position | str | int | None = None) -> list[Move]:
        """Every legal move, or those from one square, in no promised order."""
        state = address(self.line.now)
        if frm is None:
            return legal_move_list(state)
        return chosen_moves(state, square_on(state, frm), False)

    def legal_captures(self) -> list[Move]:
        """The legal moves that take a piece."""
        return chosen_moves(address(self.line.now), NO_SQUARE, True)

    def find_move(
        self,
        frm: Position | str | int,
        to: Position | str | int,
        promotion: type[Piece] | str | None = None,
    ) -> Move:
        """The legal move between two squares, or IllegalMoveError.

        A pawn that must promote becomes the variant's first choice unless `promotion` says. A
        piece with a promoted form takes it if it must, or if `promotion` is `"+"`.
        """
        move = Move(position_on(self, frm), position_on(self, to), None, promotion)
        found = chosen_move(self, frm, to, None) if promotion is None else None
        return found or own_move(self, move)

    def legal_move_count(self) -> int:
        """The number of legal moves, without making the list."""
        return count_moves(address(self.line.now))

    def is_legal(self, move: CheckedMove) -> bool:
        """Whether a move is legal here. `explain` says why not."""
        return legal_code(self, required_move(move)) != NO_MOVE

    def explain(self, move: CheckedMove) -> IllegalMoveError | None:
        """Why a move is not legal, as an error that is not raised; or None if it is legal."""
        if legal_code(self, required_move(move)) != NO_MOVE:
            return None
        refusal: IllegalMoveError = explainer().refuse_move(self, move)
        return refusal

    def is_capture(self, move: CheckedMove) -> bool:
        """Whether a legal move takes a piece, en passant included."""
        return (
            captured_by(address(self.line.now), playable_code(self, required_move(move))) != EMPTY
        )

    def is_castling(self, move: CheckedMove) -> bool:
        """Whether a legal move castles."""
        return playable_code(self, required_move(move)) & CASTLING != 0

    def is_en_passant(self, move: CheckedMove) -> bool:
        """Whether a legal move captures en passant."""
        return playable_code(self, required_move(move)) & EN_PASSANT != 0

    def is_zeroing(self, move: CheckedMove) -> bool:
        """Whether a legal move sets the halfmove clock to 0: a capture or a pawn's advance."""
        return zeroes_clock(address(self.line.now), playable_code(self, required_move(move))) != 0

    def gives_check(self, move: CheckedMove) -> bool:
        """Whether a legal move gives check."""
        code = playable_code(self, required_move(move))
        host = board_for(self, move, code)
        return checks_after(address(host.line.now), code) != 0

    def push(self, move: CheckedMove) -> None:
        """Make a move, or raise IllegalMoveError.

        For analysis it also takes a null move, unless that escapes a check or a forced capture.
        """
        if not isinstance(move, Move):
            raise wrong_type("a Move (push_san and push_uci take text)", move)
        code = playable_code(self, move)
        if promotion_of(code) > KING:
            welcome_promotion(self, cast(Move, move).promoted_to)
        make_and_record(self, code)

    def push_san(self, text: Text) -> Move:
        """Read a move as `parse_san` does, make it and return it."""
        return make_and_record(self, san_code(self, text, False))

    def push_uci(self, text: Text) -> Move:
        """Read a move as `parse_uci` does, make it and return it."""
        return make_and_record(self, uci_code(self, text))

    def apply(
        self,
        frm: Position | str | int,
        to: Position | str | int,
        promotion: type[Piece] | str | None = None,
    ) -> Move:
        """Make a pseudo-legal move for either side, ignoring turn and king safety.

        It is meant for trying things on a copy. The other side moves next, and `pop` takes it back.
        """
        move = Move(position_on(self, frm), position_on(self, to), None, promotion)
        code = pseudo_legal_code(self, move)
        if code == NO_MOVE:
            scratch = self.copy(stack=False)
            piece = self.get(frm)
            scratch.turn = self.turn if piece is None else piece.color
            raise explainer().refuse_move(scratch, move)
        welcome_promotion(self, move.promoted_to)
        return make_and_record(self, code)

    @always_allow_keywords(False)
    def pop(self) -> Move:
        """Take back the last move and return it."""
        if not history_length(address(self.line)):
            raise EmptyHistoryError("There is no move to take back.")
        require_idle(address(self.line))
        return cast(Move, pop_ply(address(self.line)))

    def peek(self) -> Move:
        """The last move made."""
        if not history_length(address(self.line)):
            raise EmptyHistoryError("No move has been made.")
        return cast(Move, self.line.plies[self.line.length - 1].shown)

    def perft(self, depth: Integer, *, threads: Integer = 1, hash_megabytes: Integer = 0) -> int:
        """The number of legal move sequences of this length. Other threads run meanwhile.

        A hash table spares counting a position twice, and trusts that 64-bit keys differ.
        """
        scratch = board_showing(address(self.line.now))
        if threads != 1 or type(threads) is not int:
            from kingsafe.kernel.board.dividing import divided

            counts = divided(untyped(scratch), depth, threads, hash_megabytes)
            return sum(counts.values()) if checked_depth(depth) else 1
        counter: PathCounter = PathCounter(hash_megabytes)  # type: ignore[call-arg]  # __cinit__
        return counter.run(address(scratch.line.now), depth)

    def playouts(
        self,
        count: Integer,
        *,
        seed: Integer | None = None,
        max_plies: Integer | None = None,
        threads: Integer = 1,
    ) -> Playouts:
        """How `count` games from here end, if every legal move is equally likely.

        A game ends as `outcome()` says, or is unfinished after `max_plies` more plies, which is at
        most and by default 100,000. A `seed` gives the same figures on any number of threads.
        """
        from kingsafe.kernel.board.playouts import played_out

        return played_out(untyped(self), count, seed, max_plies, threads)

    # Notation

    def fen(self, *, en_passant: Text = "legal", shredder: bint = False) -> str:
        """The position as FEN, or X-FEN in Chess960.

        The en passant square is written only if the capture is legal; `en_passant="fen"` writes it
        after every double step, as the 1994 standard does. `shredder` names rooks by their files.
        """
        return fen_text(address(self.line.now), writes_any_en_passant(en_passant), shredder)

    def board_fen(self) -> str:
        """The first field of the FEN, which has the pieces."""
        return self.fen().partition(" ")[0]

    def epd(
        self, *, en_passant: Text = "legal", shredder: bint = False, **operations: object
    ) -> str:
        """The position as EPD, with `fen`'s options, and operations such as `bm=[move]`."""
        from kingsafe.epd import epd_text

        fen = self.fen(en_passant=en_passant, shredder=shredder)
        return epd_text(untyped(self), fen, operations)

    def san(self, move: CheckedMove) -> str:
        """A legal move in standard algebraic notation, such as `Nbd7` or `exd8=Q#`."""
        code = playable_code(self, required_move(move))
        host = board_for(self, move, code)
        return san_text(address(host.line.now), code)

    def variation_san(self, moves: Iterable[Move]) -> str:
        """A line of legal moves from here, with their numbers: `1. e4 e5 2. Nf3`."""
        return cast(Text, explainer().variation_text(self, moves))

    def parse_san(self, text: Text, *, strict: bint = False) -> Move:
        """The legal move that SAN names.

        It takes `0-0`, `g8N`, `Ng1-f3`, `g1f3`, needless disambiguation, figurines and `!?`.
        `strict` also demands that `x`, `+` and `#` are written exactly when they are true, and
        refuses a null move.
        """
        return cast(Move, shown_move(address(self.line.now), san_code(self, text, strict)))

    def parse_uci(self, text: Text) -> Move:
        """The legal move that UCI names. Castling may be written as king to rook."""
        return cast(Move, shown_move(address(self.line.now), uci_code(self, text)))

    # Endings

    def is_checkmate(self) -> bool:
        """Whether the side to move is mated."""
        return (
            stands_in_check(address(self.line)) != 0
            and verdict(address(self.line.now)) & CAUSES == BY_MATE
        )

    def is_stalemate(self) -> bool:
        """Whether the side to move has a king, is not in check, and has no move."""
        return verdict(address(self.line.now)) & CAUSES == BY_STALEMATE

    def is_insufficient_material(self) -> bool:
        """Whether the pieces alone prove that neither side can mate."""
        return lacks_mating_material(address(self.line.now)) != 0

    def repetitions(self) -> int:
        """How often this position has stood, counting now."""
        return 1 + count_earlier(address(self.line), address(self.line.now), UNSTATED)

    def can_claim_threefold(self) -> bool:
        """Whether the side to move may claim a draw by repetition, now or by naming its move."""
        return threefold_is_claimable(address(self.line)) != 0

    def can_claim_fifty(self) -> bool:
        """Whether the side to move may claim the fifty-move rule, now or by naming its move."""
        return fifty_is_claimable(address(self.line)) != 0

    def can_claim_draw(self) -> bool:
        """Whether `can_claim_threefold` or `can_claim_fifty`. A mated side can claim neither."""
        line = address(self.line)
        return fifty_is_claimable(line) != 0 or threefold_is_claimable(line) != 0

    def outcome(self, claim_draw: bint = False) -> Outcome | None:
        """How the game has ended, or None if it goes on.

        It looks for mate or a variant's own ending, stalemate, insufficient material, fivefold
        repetition and 75 moves, in that order. With `claim_draw`, a draw that the side to move
        could claim counts too. A variant may have other counts, and a winner by repetition.
        """
        return board_outcome(address(self.line), claim_draw)

    def is_game_over(self, claim_draw: bint = False) -> bool:
        """Whether there is an `outcome`. A board still plays on through a draw."""
        return board_outcome(address(self.line), claim_draw) is not None

    def result(self, claim_draw: bint = False) -> str:
        """The `outcome` as `1-0`, `0-1` or `1/2-1/2`, or `*` if there is none."""
        outcome = board_outcome(address(self.line), claim_draw)
        return "*" if outcome is None else outcome.result()

    def _repr_svg_(self) -> str:
        from kingsafe.study.svg import to_svg

        return to_svg(untyped(self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and "/" in other:
            raise never_equal(self, other, "compare `board.fen()`")
        if not isinstance(other, Board):
            return NotImplemented
        is_alike = all(getattr(self, part) == getattr(other, part) for part in EQUAL_PARTS)
        return is_alike and (_has_standard_rules(self) or self.key() == other.key())

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _restore_board, pickled_board(self), getattr(self, "__dict__", None)

    def __sizeof__(self) -> int:
        store = store_of(address(self.line))
        return type(self).__basicsize__ + (store.capacity * sizeof(Ply) if store else 0)

    def __repr__(self) -> str:
        variant = self.variant
        try:
            fen = self.fen()
        except VariantError:
            return f"<Board of {variant.name} with pieces that FEN cannot name>"
        return (
            f"Board({fen!r})"
            if variant is STANDARD
            else f"Board({fen!r}, variant={variant.name!r})"
        )

    def __str__(self) -> str:
        from kingsafe.kernel.explain.diagram import diagram

        return diagram(untyped(self))


# A method that Python calls through a slot does not hold the board's lock, as these functions do.
def _start_with_lock(board: Board, ruleset: Ruleset, fen: object, validate: bint) -> None:
    start_afresh(board, ruleset, fen, validate)


def _has_standard_rules(board: Board) -> bool:
    return board.line.now.rules.has_standard_rules != 0


EQUAL_PARTS = (
    "turn",
    "fullmove_number",
    "halfmove_clock",
    "count_limit",
    "grid",
    "castling_rooks",
    "ep_square",
    "variant",
)


@cfunc
@inline
def make_and_record(board: Board, move: i32) -> Move:
    shown = shown_move(address(board.line.now), move)
    push_ply(address(board.line), move, shown)
    return cast(Move, shown)
