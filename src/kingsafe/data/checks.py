"""Checking the arrays and the names of columns that callers give."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kingsafe.errors import ChessError, quoted, wrong_type


def column_names(columns: Iterable[str], known: Collection[str], table: str) -> tuple[str, ...]:
    """One name may stand alone."""
    names = (columns,) if isinstance(columns, str) else tuple(columns)
    for place, name in enumerate(names):
        if name not in known:
            raise ChessError(f"{quoted(name)} is no column of {table}: {', '.join(known)}.")
        if name in names[:place]:
            raise ChessError(f"The column {quoted(name)} is asked for twice.")
    return names


def output_array(out: object, shape: tuple[int, ...], dtypes: tuple[str, ...]) -> NDArray[Any]:
    """An `out=` argument that compiled code can fill in place."""
    if not isinstance(out, np.ndarray):
        raise wrong_type("a NumPy array for `out`, such as a tensor's .numpy()", out)
    if out.shape != shape:
        raise ChessError(f"`out` must have the shape {shape}, not {out.shape}.")
    if out.dtype not in dtypes:
        raise ChessError(f"`out` must hold {' or '.join(dtypes)}, not {out.dtype}.")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise ChessError("`out` must be one aligned block in C order, as np.empty gives.")
    if not out.flags.writeable:
        raise ChessError("`out` is read-only.")
    return out
