"""Showing how far a long job has got, on standard error."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from rich.progress import DownloadColumn, Progress

from kingsafe.cli.terminal import make_console

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress(
    label: str, total: float | None, *, in_bytes: bool = False, unit: str = "bytes"
) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the amount done: a bar on a terminal, else a line at times."""
    console = make_console(stderr=True)
    if console.is_terminal:
        columns = [*Progress.get_default_columns(), *([DownloadColumn()] if in_bytes else [])]
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    reported = time.monotonic()

    def report(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _SECONDS_BETWEEN_LINES:
            reported = time.monotonic()
            amounts = [f"{done / total:.0%}"] if total else []
            amounts += [f"{done:,.0f} {unit}"] if in_bytes or not total else []
            console.print(f"{label}: {', '.join(amounts)}")

    yield report


@contextmanager
def reading_progress() -> Iterator[Callable[[int, int | None], None]]:
    """An `on_progress` for files, whose total is known only once it is called."""
    with ExitStack() as stack:
        bar = cache(lambda total: stack.enter_context(progress("Reading", total, in_bytes=True)))
        yield lambda done, total: bar(total)(done)
