"""What work without the GIL takes it for: to let Ctrl-C end it, or to say that memory is out."""

from cython import cfunc, declare, double, exceptval, inline, with_gil
from cython.cimports.kingsafe.kernel.native import check_signals, i32

SECONDS_BETWEEN_SIGNAL_POLLS = declare(double, 0.05)  # each takes the GIL


@cfunc
@inline
@with_gil
@exceptval(-1, check=False)
def poll_signals() -> i32:
    return check_signals()


@cfunc
@inline
@with_gil
@exceptval(-1, check=False)
def lack_memory() -> i32:
    raise MemoryError
