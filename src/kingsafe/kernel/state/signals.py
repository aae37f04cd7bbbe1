"""Letting Ctrl-C end a search that has released the GIL."""

from cython import cfunc, declare, double, exceptval, with_gil
from cython.cimports.kingsafe.kernel.native import check_signals, i32

SECONDS_BETWEEN_SIGNAL_POLLS = declare(double, 0.05)  # each takes the GIL


@cfunc
@with_gil
@exceptval(-1, check=False)
def poll_signals() -> i32:
    return check_signals()
