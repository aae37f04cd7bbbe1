# Written by scripts/native_stub.py; edit native.pxd and run `make stubs`.

from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void

from cython.cimports.kingsafe.kernel.native import Cursor, State, Undo, i32, u8
def decoded(first: p_void, length: int, errors: p_void) -> Any: ...
def bytes_start(data: Any) -> _Array[u8]: ...
MAX_TAGS: int
MAX_NESTING: int
NAME_SLOTS: int
BLANK: int
ENDS_LINE: int
ENDS_WORD: int
ENDS_NAME: int
IN_ARGUMENT: int

class Tag(_Struct):
    whole: Cursor
    name: Cursor
    value: Cursor

class Layout(_Struct):
    whole: Cursor
    movetext: Cursor
    tag_count: i32
    tags: _Array[Tag]

class Place(_Struct):
    line: int
    column: int

class Line(_Struct):
    now: State
    last: Undo
    has_moved: int
    number: i32

class ByteKinds(_Struct):
    of: _Array[u8]
