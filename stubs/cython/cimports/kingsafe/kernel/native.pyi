# Written by scripts/native_stub.py; edit native.pxd and run `make stubs`.

from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void

i32: TypeAlias = int
i64: TypeAlias = int
u8: TypeAlias = int
u16: TypeAlias = int
u32: TypeAlias = int
u64: TypeAlias = int
p_i32: TypeAlias = _Array[i32]
p_u8: TypeAlias = _Array[u8]
p_u64: TypeAlias = _Array[u64]
p_borrowed: TypeAlias = _Array[p_void]
Text: TypeAlias = str
Integer: TypeAlias = int
CheckedMove: TypeAlias = Any
def lsb(bits: u64) -> i32: ...
def msb(bits: u64) -> i32: ...
def eight_bytes(first: _Array[u8]) -> u64: ...
def popcount(bits: u64) -> i32: ...
FILE_A: int
FILE_B: int
FILE_H: int
RANK_1: int
RANK_8: int
DIAGONAL_C2_H7: int
def new_list(length: int) -> Any: ...
def list_slots(items: Any) -> _Array[p_void]: ...
def add_reference(borrowed: p_void) -> None: ...
def new_text(length: int, highest_character: u32) -> Any: ...
def text_bytes(text: Any) -> _Array[u8]: ...
def text_length(text: Any) -> int: ...
def is_text(value: Any) -> int: ...
def is_ascii(text: Any) -> int: ...
def check_signals() -> int: ...
WHITE: int
BLACK: int
EMPTY: int
OTHER: int
PAWN: int
KNIGHT: int
BISHOP: int
ROOK: int
QUEEN: int
KING: int
ROLES: int
MAX_KINDS: int
MAX_CODES: int
MAX_SQUARES: int
NO_SQUARE: int
GRID_SIDE: int
OFF_GRID: int
KINGSIDE: int
QUEENSIDE: int
RIGHTS: int
NO_MOVE: int
PLAIN_MOVES: int
EN_PASSANT: int
CASTLING: int
NULL_MOVE: int
AMBIGUOUS: int
MAX_MOVES: int
DIRECTIONS: int
LAST_DIRECTION: int
STANDSTILL: int
SLIDE: int
LAME: int
CANNON: int
GRASSHOPPER: int
GAITS: int
MOVES: int
CAPTURES: int
INITIAL: int
FEN_SLASH: int
FEN_DIGIT: int
FEN_OTHER: int
MALFORMED: int
NEEDS_CHESS960: int
TWO_ROOKS_ON_A_WING: int
PRIORITIES: int
UNSTATED: int
LONGEST_TEXT: int
COUNTER_DIGITS: int

class Squares(_Struct):
    word: _Array[u64]

class Ray(_Struct):
    direction: u8
    limit: u8
    gait: u8
    uses: u8

class Movement(_Struct):
    rays: Ray
    count: i32
    riders: i32

class Leaps(_Struct):
    moves: Squares
    captures: Squares

class RuleTable(_Struct):
    width: i32
    height: i32
    size: i32
    owner: p_void
    orthodox: int
    chess960: int
    pawns_only_advance: int
    has_scripted: int
    has_guests: int
    first_guest: i32
    role: _Array[u8]
    letter: _Array[u8]
    code_of: _Array[u8]
    fen_meaning: _Array[u32]
    scripted: _Array[u8]
    moves_as: _Array[u8]
    row: _Array[u8]
    col: _Array[u8]
    square_at: _Array[u8]
    double_steps: _Array[_Array[u8]]
    promotion_zone: _Array[Squares]
    last_row: _Array[u8]
    barred_to_pawns: _Array[Squares]
    promotions: _Array[_Array[u8]]
    promotion_count: _Array[i32]
    promotion_limit: _Array[u8]
    castles: int
    castling_row: _Array[u8]
    king_start: _Array[u8]
    rook_start: _Array[u8]
    partner: _Array[u8]
    king_end: _Array[u8]
    rook_end: _Array[u8]
    movement: _Array[Movement]
    stride: _Array[i32]
    room: _Array[_Array[u8]]
    span: _Array[_Array[Squares]]
    leaps: Leaps
    leap_sources: _Array[_Array[Squares]]
    line_count: _Array[i32]
    lines: _Array[_Array[u8]]
    hops: _Array[_Array[u8]]
    reach: _Array[_Array[_Array[u8]]]

class Bitboards(_Struct):
    sides: _Array[u64]
    roles: _Array[u64]

class State(_Struct):
    rules: RuleTable
    orthodox: u8
    turn: u8
    en_passant: u8
    rights: u8
    halfmove_clock: u32
    words: _Array[Bitboards]
    key: u64
    callbacks: _Array[i32]
    homes: u64
    fullmove_number: u32
    king_home: _Array[u8]
    rook_home: _Array[u8]
    cells: _Array[u8]

class Undo(_Struct):
    move: i32
    halfmove_clock: u32
    moved: u8
    captured: u8
    turn: u8
    en_passant: u8
    rights: u8
    orthodox: u8

class Ply(_Struct):
    undo: Undo
    key: u64
    shown: p_void

class Timeline(_Struct):
    known_check: i32
    callbacks: i32
    now: State
    plies: Ply
    length: int
    capacity: int
    unedited: State
    first_ply: Ply

class MoveList(_Struct):
    moves: _Array[i32]

class Characters(_Struct):
    length: i32
    at: _Array[u8]

class San(_Struct):
    wing: i32
    source_row: i32
    source_col: i32
    target_row: i32
    target_col: i32
    letter: u8
    promotion: u8
    mark: u8
    capture: int
    null: int
    is_uci: int

class Outlook(_Struct):
    pawn: _Array[u64]
    knight: u64
    king: u64
    straight: u64
    diagonal: u64
    rising: u64
    falling: u64

class AttackTables(_Struct):
    at: _Array[Outlook]
    across: _Array[_Array[u64]]
    upward: _Array[_Array[u64]]
    reach: _Array[_Array[u64]]
    diagonals_near: _Array[u64]
    straights_near: _Array[u64]
    between: _Array[_Array[u64]]
    line: _Array[_Array[u64]]

class RankPatterns(_Struct):
    text: _Array[_Array[u8]]
    length: _Array[u8]
    slot: _Array[_Array[u8]]

class Zobrist(_Struct):
    piece: _Array[_Array[u64]]
    en_passant: _Array[u64]
    rights: _Array[u64]
    turn: _Array[u64]

class Legs(_Struct):
    of: _Array[_Array[u8]]

class Placement(_Struct):
    cells: _Array[u8]
    rank_ends: _Array[i32]

class Cursor(_Struct):
    at: _Array[u8]
    end: _Array[u8]

class Regions(_Struct):
    of: _Array[u64]
    fixed: u64
    mortal: u64
    strays: u64
    prey: _Array[u64]
    threats: _Array[u64]
    guarded: _Array[u64]

class Node(_Struct):
    key: u64
    next_in_queue: i32
    arrival: u16
    turn: u8
    en_passant: u8
    rights: u8
    is_new_structure: u8

class Frontier(_Struct):
    nodes: _Array[u8]
    slots: _Array[i32]
    node_size: i32
    count: i32
    capacity: i32
    lowest: i32
    queues: _Array[i32]
    visits: _Array[u32]
