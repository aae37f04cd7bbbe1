# Written by scripts/native_stub.py; edit native.pxd and run `make stubs`.

from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void

from cython.cimports.kingsafe.kernel.native import u8

class Shape(_Struct):
    planes: int
    rows: int
    cols: int
def open_buffer(owner: Any, view: p_void, flags: int) -> int: ...
def close_buffer(view: p_void) -> None: ...
def import_numpy() -> int: ...
def new_array(shape: Shape, are_floats: int) -> Any: ...
def array_bytes(array: Any) -> _Array[u8]: ...
View: TypeAlias = Any
WRITABLE_IN_C_ORDER: int

class Cells(_Struct):
    first: _Array[u8]
    are_floats: int
