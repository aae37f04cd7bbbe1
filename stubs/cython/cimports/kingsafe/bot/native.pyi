# Written by scripts/native_stub.py; edit native.pxd and run `make stubs`.

from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void

from cython.cimports.kingsafe.kernel.native import State, i32, i64, p_i32, p_u64, u8, u16, u32, u64
i8: TypeAlias = int
i16: TypeAlias = int
p_i8: TypeAlias = _Array[i8]
def prefetch(memory: p_void) -> None: ...
MAX_PLY: int
MATE: int
SURE_MATE: int
INFINITE: int
NO_SCORE: int
AT_MOST: int
AT_LEAST: int
EXACT: int
STANDING_PAT: int
NULL_MOVES: int
LATE_MOVE_REDUCTIONS: int
QUIET_MOVE_PRUNING: int
EXCHANGE_PRUNING: int
ARRIVALS: int
FULL_PHASE: int
FULL_SCALE: int
MATERIAL: int
PLACEMENT: int
KNIGHT_MOBILITY: int
BISHOP_MOBILITY: int
ROOK_MOBILITY: int
QUEEN_MOBILITY: int
PASSED: int
PASSED_FREE: int
PASSED_OWN_KING: int
PASSED_ENEMY_KING: int
SUPPORTED: int
PHALANX: int
SHELTER: int
STORM: int
KING_PRESSURE: int
KING_LINES: int
SAFE_CHECKS: int
THREAT_BY_PAWN: int
THREAT_BY_MINOR: int
THREAT_BY_ROOK: int
HANGING: int
PUSH_THREAT: int
ISOLATED: int
DOUBLED: int
UNSTOPPABLE: int
BISHOP_PAIR: int
BISHOP_PAWNS: int
OUTPOST: int
OPEN_FILE: int
TEMPO: int
TERMS: int

class Weights(_Struct):
    of: _Array[i32]

class Tally(_Struct):
    packed: i32
    counts: p_i8

class Attacks(_Struct):
    by: _Array[_Array[u64]]
    king_pressure: _Array[i32]

class Estimates(_Struct):
    early: _Array[_Array[i16]]
    late: _Array[_Array[i16]]
    value: _Array[i32]
    opening_material: i32

class Entry(_Struct):
    check: u32
    move: i32
    score: i16
    standing: i16
    generation: u16
    depth: u8
    bound: u8

class Table(_Struct):
    entries: Entry
    count: u64
    generation: u16
    remembers: int

class Frame(_Struct):
    now: State
    moves: p_i32
    ranks: p_i32
    count: i32
    in_check: i32
    standing: i32
    reversible: i32
    arrival: i32
    last_target: i32
    follows_null: int
    killers: _Array[i32]
    line_length: i32
    line: _Array[i32]

class History(_Struct):
    by_squares: _Array[_Array[i16]]
    by_arrival: _Array[_Array[i16]]

class Search(_Struct):
    frames: _Array[Frame]
    keys: p_u64
    earlier: i32
    table: Table
    history: History
    estimates: Estimates
    reductions: _Array[_Array[i32]]
    techniques: i32
    nodes: i64
    node_limit: i64
    deadline: float
    next_signal_poll: float
    is_stopped: int
    seed: u64
    oversight: i32
    noise: i32
