# Written by scripts/native_stub.py; edit native.pxd and run `make stubs`.

from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void

from cython.cimports.kingsafe.kernel.native import State, i32, i64, p_i32, p_u64, u8, u16, u32, u64
i8: TypeAlias = int
i16: TypeAlias = int
p_i8: TypeAlias = _Array[i8]
p_i16: TypeAlias = _Array[i16]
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
SCORE_CORRECTION: int
ARRIVALS: int
FULL_PHASE: int
FULL_SCALE: int
PAWN_CACHE: int
CORRECTIONS: int
MATERIAL: int
PLACEMENT: int
NEAR_OWN_KING: int
NEAR_ENEMY_KING: int
KNIGHT_MOBILITY: int
BISHOP_MOBILITY: int
ROOK_MOBILITY: int
QUEEN_MOBILITY: int
WITH_PAWNS: int
PAIR: int
OUTPOST: int
BEHIND_PAWN: int
BISHOP_PAWNS: int
OPEN_FILE: int
SUPPORTED: int
PHALANX: int
ISOLATED: int
BACKWARD: int
DOUBLED: int
CANDIDATE: int
PASSED: int
PASSED_OWN_KING: int
PASSED_ENEMY_KING: int
PASSED_BLOCKED: int
PASSED_FREE: int
PASSED_CLEAR: int
PASSED_ESCORTED: int
UNSTOPPABLE: int
SHELTER: int
STORM: int
KING_PRESSURE: int
KING_LINES: int
KING_HOLES: int
KING_ZONE: int
SAFE_CHECKS: int
PRESSING_CHECKS: int
UNSAFE_CHECKS: int
CASTLING_RIGHTS: int
SPACE: int
TEMPO: int
THREATS: int
BY_PAWN: int
BY_MINOR: int
BY_ROOK: int
UNGUARDED: int
BY_PAWN_PUSH: int
NEXT_ON_QUEEN: int
THREAT_TERMS: int
TERMS: int

class Weights(_Struct):
    of: _Array[i64]

class Tally(_Struct):
    packed: i64
    counts: p_i8

class Attacks(_Struct):
    by: _Array[_Array[u64]]
    twice: _Array[u64]
    king_pressure: _Array[i32]

class Skeleton(_Struct):
    pawns: _Array[u64]
    passed: u64
    kings: _Array[u8]
    packed: i64

class Estimates(_Struct):
    early: _Array[_Array[i16]]
    late: _Array[_Array[i16]]
    value: _Array[i32]
    opening_material: i32
    skeletons: _Array[Skeleton]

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
    earlier_arrival: i32
    last_target: i32
    follows_null: int
    expects_cutoff: int
    is_improving: int
    best_before: i32
    killers: _Array[i32]
    line_length: i32
    line: _Array[i32]

class History(_Struct):
    by_squares: _Array[_Array[i16]]
    by_arrival: _Array[_Array[i16]]
    by_victim: _Array[_Array[i16]]
    corrections: _Array[_Array[_Array[i16]]]

class Search(_Struct):
    frames: _Array[Frame]
    keys: p_u64
    earlier: i32
    table: Table
    history: History
    estimates: Estimates
    reductions: _Array[_Array[i32]]
    techniques: i32
    root_score: i32
    nodes: i64
    nodes_on_best: i64
    node_limit: i64
    deadline: float
    next_signal_poll: float
    is_stopped: int
    seed: u64
    oversight: i32
    noise: i32
