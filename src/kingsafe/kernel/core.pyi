# Written by scripts/kernel_stub.py; edit the source and run `make stubs`.

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self, final

from typing_extensions import disjoint_base

from kingsafe.errors import IllegalMoveError
from kingsafe.kernel.board.playouts import Playouts
from kingsafe.rules.color import Color
from kingsafe.rules.outcome import Outcome
from kingsafe.rules.pieces import Piece
from kingsafe.rules.variant import Variant

__all__ = ["MAX_PERFT_DEPTH", "Board", "Move", "Position", "SquareSet"]

MAX_PERFT_DEPTH: int

@final
class Position:
    """A square: row 0 is rank 1 and col 0 is file a. Wherever one is wanted, `"e4"` will do,
    and on an 8x8 board so will its `index`.

    It equals its name, also as a key. One off the board can be made, but never indexes a board.
    """

    def __new__(cls, row: int, col: int) -> Self: ...
    @staticmethod
    def parse(text: str) -> Position:
        """The square with a name such as `e4`, `E4` or `a10`."""

    @staticmethod
    def from_index(index: int) -> Position:
        """The square of an 8x8 board with this number: a1 is 0, b1 is 1 and h8 is 63."""

    @property
    def index(self) -> int:
        """The square's number on an 8x8 board."""

    @property
    def row(self) -> int:
        """The rank, counted from 0."""

    @property
    def col(self) -> int:
        """The file, counted from 0."""

    def offset(self, rows: int, cols: int) -> Position:
        """The square so many ranks up and files to the right, which may be off the board."""

    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Position, /) -> bool: ...
    def __le__(self, other: Position, /) -> bool: ...
    def __gt__(self, other: Position, /) -> bool: ...
    def __ge__(self, other: Position, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __reduce__(self) -> tuple[object, ...]: ...

@final
class SquareSet:
    """An immutable set of one board's squares, made from squares, bits or an array of bools.

    It has `len`, `in`, iteration from a1 along each rank, and the operators `& | ^ - ~ <= >=`. The
    other side of `& | ^ -` may be anything that makes a SquareSet. `int()` gives its bits, of which
    a square's is `row * width + col`.
    """

    __array_priority__: ClassVar[int]

    def __new__(cls, squares: Any = (), *, width: int = 8, height: int = 8) -> Self: ...
    @property
    def width(self) -> int:
        """The number of files of its board."""

    @property
    def height(self) -> int:
        """The number of ranks of its board."""

    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[Position]: ...
    def __reversed__(self) -> Iterator[Position]: ...
    def __contains__(self, square: object, /) -> bool: ...
    def __and__(self, other: Any, /) -> SquareSet: ...
    def __or__(self, other: Any, /) -> SquareSet: ...
    def __sub__(self, other: Any, /) -> SquareSet: ...
    def __xor__(self, other: Any, /) -> SquareSet: ...
    def __rand__(self, other: Any, /) -> SquareSet: ...
    def __ror__(self, other: Any, /) -> SquareSet: ...
    def __rsub__(self, other: Any, /) -> SquareSet: ...
    def __rxor__(self, other: Any, /) -> SquareSet: ...
    def __invert__(self) -> SquareSet: ...
    def __le__(self, other: Any, /) -> bool: ...
    def __ge__(self, other: Any, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __int__(self) -> int: ...
    def __array__(self, dtype: Any | None = None, copy: bool | None = None) -> Any: ...
    def __reduce__(self) -> tuple[object, ...]: ...
    def _repr_svg_(self) -> str: ...

@final
class Move:
    """A piece's move from one square to another.

    `promotion` is a Piece class or its letter, or `"+"` for the piece's promoted form. Moves made
    by a board carry the true `captured`, which equality ignores. Castling is `e1g1`, or king to
    rook in Chess960. A `drop` names a piece from the pocket, and its `frm` is its `to`.
    """

    def __new__(
        cls,
        frm: Position | str | int,
        to: Position | str | int,
        captured: Piece | None = None,
        promotion: type[Piece] | str | None = None,
        *,
        drop: type[Piece] | str | None = None,
    ) -> Self: ...
    @staticmethod
    def null() -> Move:
        """The move that passes the turn: `0000` in UCI and `--` in SAN. It is false."""

    @staticmethod
    def from_uci(text: str) -> Move:
        """Read UCI, such as `e2e4`, `e7e8q`, `b2h8+` or `N@f3`, without asking if it is legal."""

    @property
    def frm(self) -> Position:
        """The square that the piece leaves."""

    @property
    def to(self) -> Position:
        """The square that the piece goes to."""

    @property
    def captured(self) -> Piece | None:
        """The piece taken: for en passant, the pawn."""

    @property
    def promotion(self) -> type[Piece] | None:
        """The class of the piece that the mover becomes."""

    @property
    def drop(self) -> type[Piece] | None:
        """The class of the piece that is dropped from the pocket."""

    def uci(self) -> str:
        """The move as `e2e4`, `e7e8q`, `b2h8+` or `N@f3`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __reduce__(self) -> tuple[object, ...]: ...

@disjoint_base
class Board:
    """A position, its history and its rules.

    `Board()` is the start of a game; `variant` is a name or a Variant. Unless `validate` is False,
    a FEN is refused if a side lacks exactly one king, the waiting side is in check, a pawn stands
    where none can, or its castling rights fit only Chess960.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __init__(
        self, fen: str | None = None, *, variant: Variant | str = "chess", validate: bool = True
    ) -> None: ...
    @classmethod
    def empty(cls, *, variant: Variant | str = "chess") -> Self:
        """A board with no pieces, and White to move."""

    def reset(self) -> None:
        """Go back to the variant's start, with no history."""

    def set_fen(self, fen: str, *, validate: bool = True) -> None:
        """Take a FEN as the constructor does, and forget the history."""

    @property
    def variant(self) -> Variant:
        """The rules that this board plays by."""

    @property
    def width(self) -> int:
        """The number of files."""

    @property
    def height(self) -> int:
        """The number of ranks."""

    @property
    def grid(self) -> tuple[tuple[Piece | None, ...], ...]:
        """The pieces as `grid[row][col]`; row 0 is rank 1."""

    def get(self, pos: Position | str | int) -> Piece | None:
        """The piece on a square, or None."""

    def place(self, pos: Position | str | int, piece: Piece | str | None) -> None:
        """Stand a piece, given as a Piece or a FEN letter, on a square; None empties it.

        An edited board has no history and only the rights that still fit. Put the pieces back
        before the next `push` and both return.
        """

    def remove(self, pos: Position | str | int) -> Piece | None:
        """Empty a square, and return what stood there."""

    def in_bounds(self, row: int, col: int) -> bool:
        """Whether this row and column are on the board."""

    def is_path_clear(self, frm: Position | str | int, to: Position | str | int) -> bool:
        """Whether every square exactly on the line between two squares is empty, and no wall."""

    def find_king(self, color: Color) -> Position | None:
        """The square of a side's king, or None if it has none."""

    def positions_of(self, color: Color) -> list[Position]:
        """The squares that a side holds, from a1 along each rank."""

    def pieces(self, color: Color) -> list[tuple[Position, Piece]]:
        """A side's pieces, each with its square."""

    def squares(
        self, kind: type[Piece] | str | None = None, color: Color | None = None
    ) -> SquareSet:
        """Where such pieces stand. `kind` is a Piece class or its letter, in either case."""

    def count(self, kind: type[Piece] | str | None = None, color: Color | None = None) -> int:
        """How many such pieces stand on the board."""

    def piece_map(self) -> dict[Position, Piece]:
        """Every piece by its square, from a1 along each rank."""

    def validate(self) -> None:
        """Raise InvalidPositionError, with every reason, unless a game could go on from here."""

    @property
    def turn(self) -> Color:
        """The side to move. Setting it is an edit, like `place`."""

    @turn.setter
    def turn(self, color: Color) -> None: ...
    @property
    def castling_rooks(self) -> list[Position]:
        """The rooks with which a king may still castle, from a1 along each rank."""

    @property
    def ep_square(self) -> Position | None:
        """The square on which a pawn can legally capture en passant, or None."""

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture or pawn move. It can be set, and the history stays."""

    @halfmove_clock.setter
    def halfmove_clock(self, plies: int) -> None: ...
    @property
    def fullmove_number(self) -> int:
        """The move number, which starts at 1 and rises after Black's move. It can be set too."""

    @fullmove_number.setter
    def fullmove_number(self, number: int) -> None: ...
    def ply(self) -> int:
        """The half-moves since the start of the game, going by the move number."""

    def can_castle(self, color: Color, side: str | None = None) -> bool:
        """Whether a side still has the right to castle `"kingside"`, `"queenside"` or either way.

        The move may be illegal for now, with the path blocked or attacked.
        """

    def pocket(self, color: Color) -> dict[type[Piece], int]:
        """How many of each kind a side has in hand. Without drops it is empty."""

    def checks_given(self, color: Color) -> int:
        """How many checks a side has given. It is 0 unless the variant counts them."""

    @property
    def count_limit(self) -> int | None:
        """The plies that a running count allows, as in makruk. `halfmove_clock` is the count."""

    def key(self) -> int:
        """A 64-bit number, equal when the Laws call two positions the same, in every release."""

    @property
    def move_stack(self) -> list[Move]:
        """The moves made, oldest first, as a new list."""

    def copy(self, *, stack: bool = True) -> Self:
        """An independent board; with `stack=False`, one without the history."""

    def mirror(self) -> Self:
        """A new board, flipped top to bottom and with the colours swapped. It has no history.

        Rules that treat the sides differently, such as walls, goals or Horde's, are mirrored too,
        as a variant whose name ends in "mirrored". Where that cannot be, it raises VariantError.
        """

    def root(self) -> Self:
        """A new board with the position from which `move_stack` starts."""

    def is_attacked(self, pos: Position | str | int, by: Color) -> bool:
        """Whether a side attacks or defends a square. A pinned piece still attacks."""

    def attackers(self, pos: Position | str | int, by: Color) -> list[Position]:
        """The squares of a side's pieces that attack or defend a square."""

    def attacks(self, pos: Position | str | int) -> SquareSet:
        """The squares that the piece on a square attacks or defends, pinned or not."""

    def attacked_by(self, color: Color) -> SquareSet:
        """The squares that a side attacks or defends."""

    def in_check(self, color: Color) -> bool:
        """Whether a side's king is attacked."""

    def is_check(self) -> bool:
        """Whether the side to move is in check."""

    def checkers(self) -> list[Position]:
        """The squares of the pieces that give check to the side to move."""

    def pins(self, color: Color) -> list[tuple[Position, Position]]:
        """A side's pieces that shield their king, as (pinned, pinner) pairs of squares."""

    def legal_moves(self, frm: Position | str | int | None = None) -> list[Move]:
        """Every legal move, or those from one square, in no promised order."""

    def legal_captures(self) -> list[Move]:
        """The legal moves that take a piece."""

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

    def legal_move_count(self) -> int:
        """The number of legal moves, without making the list."""

    def is_legal(self, move: Move) -> bool:
        """Whether a move is legal here. `explain` says why not."""

    def explain(self, move: Move) -> IllegalMoveError | None:
        """Why a move is not legal, as an error that is not raised; or None if it is legal."""

    def is_capture(self, move: Move) -> bool:
        """Whether a legal move takes a piece, en passant included."""

    def is_castling(self, move: Move) -> bool:
        """Whether a legal move castles."""

    def is_en_passant(self, move: Move) -> bool:
        """Whether a legal move captures en passant."""

    def is_zeroing(self, move: Move) -> bool:
        """Whether a legal move sets the halfmove clock to 0: a capture or a pawn's advance."""

    def gives_check(self, move: Move) -> bool:
        """Whether a legal move gives check."""

    def push(self, move: Move) -> None:
        """Make a move, or raise IllegalMoveError.

        For analysis it also takes a null move, unless that escapes a check or a forced capture.
        """

    def push_san(self, text: str) -> Move:
        """Read a move as `parse_san` does, make it and return it."""

    def push_uci(self, text: str) -> Move:
        """Read a move as `parse_uci` does, make it and return it."""

    def apply(
        self,
        frm: Position | str | int,
        to: Position | str | int,
        promotion: type[Piece] | str | None = None,
    ) -> Move:
        """Make a pseudo-legal move for either side, ignoring turn and king safety.

        It is meant for trying things on a copy. The other side moves next, and `pop` takes it back.
        """

    def pop(self) -> Move:
        """Take back the last move and return it."""

    def peek(self) -> Move:
        """The last move made."""

    def perft(self, depth: int, *, threads: int = 1, hash_megabytes: int = 0) -> int:
        """The number of legal move sequences of this length. Other threads run meanwhile.

        A hash table spares counting a position twice, and trusts that 64-bit keys differ.
        """

    def playouts(
        self, count: int, *, seed: int | None = None, max_plies: int | None = None, threads: int = 1
    ) -> Playouts:
        """How `count` games from here end, if every legal move is equally likely.

        A game ends as `outcome()` says, or is unfinished after `max_plies` more plies, which is at
        most and by default 100,000. A `seed` gives the same figures on any number of threads.
        """

    def fen(self, *, en_passant: str = "legal", shredder: bool = False) -> str:
        """The position as FEN, or X-FEN in Chess960.

        The en passant square is written only if the capture is legal; `en_passant="fen"` writes it
        after every double step, as the 1994 standard does. `shredder` names rooks by their files.
        """

    def board_fen(self) -> str:
        """The first field of the FEN, which has the pieces."""

    def epd(
        self, *, en_passant: str = "legal", shredder: bool = False, **operations: object
    ) -> str:
        """The position as EPD, with `fen`'s options, and operations such as `bm=[move]`."""

    def san(self, move: Move) -> str:
        """A legal move in standard algebraic notation, such as `Nbd7` or `exd8=Q#`."""

    def variation_san(self, moves: Iterable[Move]) -> str:
        """A line of legal moves from here, with their numbers: `1. e4 e5 2. Nf3`."""

    def parse_san(self, text: str, *, strict: bool = False) -> Move:
        """The legal move that SAN names.

        It takes `0-0`, `g8N`, `Ng1-f3`, `g1f3`, needless disambiguation, figurines and `!?`.
        `strict` also demands that `x`, `+` and `#` are written exactly when they are true, and
        refuses a null move.
        """

    def parse_uci(self, text: str) -> Move:
        """The legal move that UCI names. Castling may be written as king to rook."""

    def is_checkmate(self) -> bool:
        """Whether the side to move is mated."""

    def is_stalemate(self) -> bool:
        """Whether the side to move has a king, is not in check, and has no move."""

    def is_insufficient_material(self) -> bool:
        """Whether the pieces alone prove that neither side can mate."""

    def repetitions(self) -> int:
        """How often this position has stood, counting now."""

    def can_claim_threefold(self) -> bool:
        """Whether the side to move may claim a draw by repetition, now or by naming its move."""

    def can_claim_fifty(self) -> bool:
        """Whether the side to move may claim the fifty-move rule, now or by naming its move."""

    def can_claim_draw(self) -> bool:
        """Whether `can_claim_threefold` or `can_claim_fifty`. A mated side can claim neither."""

    def outcome(self, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, or None if it goes on.

        It looks for mate or a variant's own ending, stalemate, insufficient material, fivefold
        repetition and 75 moves, in that order. With `claim_draw`, a draw that the side to move
        could claim counts too. A variant may have other counts, and a winner by repetition.
        """

    def is_game_over(self, claim_draw: bool = False) -> bool:
        """Whether there is an `outcome`. A board still plays on through a draw."""

    def result(self, claim_draw: bool = False) -> str:
        """The `outcome` as `1-0`, `0-1` or `1/2-1/2`, or `*` if there is none."""

    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, memo: object) -> Board: ...
    def __reduce__(self) -> tuple[object, ...]: ...
    def __sizeof__(self) -> int: ...

def board_with(
    placement: Iterable[tuple[object, object]], turn: Color, variant: Variant | str
) -> Board:
    """A board with these letters on these squares, and no rights."""

def position_on(board: Board, pos: Position | str | int) -> Position:
    """The Position for any spelling of a square that this board takes, on it or not."""

def square_list(board: Board, squares: Iterable[Position]) -> list[Position]:
    """These squares of the board, each once and in order, as `attackers` would give them."""

def moves_made(board: Board) -> int:
    """The length of `move_stack`."""

def chosen_move(
    board: Board,
    frm: Position | str | int,
    to: Position | str | int,
    promotion: type[Piece] | str | None,
) -> Move | None:
    """The legal move between two squares, with the default promotion if need be; or None."""

def own_move(board: Board, move: Move) -> Move:
    """A legal move as this board spells it, with its true `captured`; anything else raises."""

def game_outcome(board: Board, draws: bool, claims: bool) -> Outcome | None:
    """The ending that a Game sees.

    Without `draws` it is the verdict, or a repetition with a winner.
    With `claims`, a claimable draw needs no claim.
    """

def draw_to_claim(board: Board, was_announced: bool = False) -> Outcome | None:
    """The draw that the present position gives a right to claim, or None.

    A claim that `was_announced` with the last move holds even if that move mates.
    """

def search_can_win(board: Board, color: Color, nodes: int) -> bool | None:
    """The work of `can_win`."""

def betza_targets(board: Board, piece: Any, pos: Position | str | int) -> list[Position]:
    """Where its Betza string could take a piece, which the board need not know."""

def can_reach(board: Board, frm: Position, to: Position) -> bool:
    """Whether a piece's own movement, or en passant, takes it from one square to the other."""

def is_san_for_a_move(board: Board, text: str) -> bool:
    """Whether text names at least one legal move. Nothing is worded if it does not."""

def allows_promotion(board: Board, move: Move) -> bool:
    """Whether a piece may arrive on its target as a move says, promoted or not."""

def king_count(board: Board, color: Color) -> int:
    """How many kings a side has, guests included."""

def pawns_out_of_place(board: Board, color: Color) -> list[Position]:
    """A side's pawns that stand where none can."""

def pieces_out_of_region(board: Board) -> list[Position]:
    """The pieces that stand outside their regions, where no game could have put them."""

def position_after(board: Board, move: Move) -> Board:
    """A new board on which a pseudo-legal move or drop has been made."""

def has_ended_by_rule(board: Board) -> bool:
    """Whether a mechanic has ended the game, so that no move is legal."""

def royal_squares(board: Board, color: Color) -> list[Position]:
    """A side's pieces that must each be kept out of check."""

def checked_squares(board: Board) -> list[Position]:
    """The pieces of the side to move that are in check. In a duple check, that is all of them."""

def threats_to(board: Board, pos: Position, by: Color) -> list[Position]:
    """The pieces that would give check to a king on this square."""

def promotion_zone(board: Board, color: Color) -> SquareSet:
    """A side's zone, whatever promotes there."""

def dead_ends(board: Board, piece: Piece) -> SquareSet:
    """The squares from which a piece that the board knows could never move."""

def perft_depth(depth: int) -> int:
    """A depth for perft, checked."""

def path_counter(hash_megabytes: int) -> Any:
    """What the threads of one perft share. Setting its `is_stopped` ends their counts."""

def count_random_games(board: Board, seed: int, games: int, most_plies: int) -> list[int]:
    """The fields of a Playouts, for at least one of the games. No other thread may hold `board`."""

def count_paths(counter: Any, board: Board, depth: int) -> int:
    """The perft of a board that no other thread holds."""
