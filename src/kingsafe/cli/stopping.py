"""Tidying up when the command is told to end."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # the exit status after Ctrl-C
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def stopping_tidily() -> Iterator[None]:
    """SIGTERM and SIGHUP act as Ctrl-C does, and end the process once it has tidied up."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        if not received:  # a second one must not cut the tidying short
            received.append(number)
            raise KeyboardInterrupt

    may_handle = threading.current_thread() is threading.main_thread()
    # Under nohup, SIGHUP is ignored and must stay so.
    handled = [each for each in _ENDINGS if may_handle and signal.getsignal(each) is signal.SIG_DFL]
    for number in handled:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
