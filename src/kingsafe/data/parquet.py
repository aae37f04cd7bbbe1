"""From PGN to Parquet, in bounded memory, on several cores or machines."""

from __future__ import annotations

import hashlib
import os
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Any, Literal, SupportsIndex

import cloudpickle

from kingsafe.data.chunks import Chunk, Tally, chunks_of, convert, files_of, is_several
from kingsafe.data.outputs import Finished, Output
from kingsafe.data.parts import StoredFile
from kingsafe.data.tables import TableOptions, Where, table_options
from kingsafe.data.workers import Work, Workers, workers
from kingsafe.errors import ChessError, DamagedFileError, counted, whole_number
from kingsafe.openings import Openings
from kingsafe.pgn.faults import Fault
from kingsafe.pgn.files import Source, is_same_file
from kingsafe.rules.variant import Variant

MAX_JOBS = 256
_ADVICE = "The same export will go on from the finished parts."


@dataclass(frozen=True, slots=True)
class ExportSummary:
    """What `export` has written."""

    games: int
    """How many games `where` has kept."""
    rows: int
    """How many rows the table has."""
    errors: int
    """How many faults were found in the games that were read."""


@dataclass(frozen=True, slots=True)
class FileFault(Fault):
    """A fault in one of a list of files."""

    file: str

    def __str__(self) -> str:
        return f"{self.file}:{Fault.__str__(self)}"


def export(
    source: Source | Iterable[Source],
    target: str | os.PathLike[str],
    *,
    rows: Literal["games", "positions"] = "games",
    where: Where | None = None,
    columns: Iterable[str] | None = None,
    jobs: SupportsIndex = 1,
    scheduler: Any = None,
    part_size: SupportsIndex | None = None,
    encoding: str | None = None,
    language: str | None = None,
    variant: Variant | str = "chess",
    variants: Iterable[Variant] = (),
    notation: str | None = None,
    openings: Openings | None = None,
    storage_options: Mapping[str, Any] | None = None,
    on_error: Callable[[Fault], object] | None = None,
    on_progress: Callable[[int, int | None], object] | None = None,
    overwrite: bool = False,
) -> ExportSummary:
    """Write PGN files as Parquet, with a row for each game or each position.

    `target` is a file or, ending in `/`, a folder. A faulty game is kept as far as it could be
    read, and its rows have an `error`. `jobs` is how many cores to use; `scheduler` is instead
    a Dask cluster's address, or a Client. A stopped export goes on from the parts that it finished,
    unless `where` has a function. It replaces an older table; any other file, only with
    `overwrite`.

    `where` chooses the games, as in `pgn.read` or with a Selection. `columns` chooses among the
    columns, which the manual's page on tables lists, and `openings` adds the openings' names.
    `encoding`, `language`, `variant`, `variants` and `notation` are those of `pgn.read`, and
    `part_size` and `storage_options` are as `split` takes them. `on_error` is called with each
    fault, and `on_progress` with the bytes done and their total, or None if that is not known.
    """
    cores = whole_number("jobs", jobs, 1, MAX_JOBS)
    if scheduler is not None and cores > 1:
        raise ChessError("Give jobs or a scheduler, not both: a cluster has its own workers.")
    size = None if part_size is None else whole_number("part_size", part_size, 1)
    is_list, files = is_several(source), files_of(source, storage_options)
    paths = (file.path if isinstance(file, StoredFile) else file for file in files)
    if any(is_same_file(path, target) for path in paths):
        raise ChessError("The table would replace the games that it is made from.")
    reading = encoding, language, variant, variants, notation, openings
    options = table_options(rows, where, columns, *reading, has_files=len(files) > 1)
    if not options.columns:
        raise ChessError("Name at least one column.")
    sizes = [file.size for file in files if isinstance(file, StoredFile) and file.size]
    total = sum(sizes) if len(sizes) == len(files) else None
    chunks = (chunk for file in files for chunk in chunks_of(file, options.encoding, size))
    output = Output(target, overwrite)
    totals = _Totals()
    try:
        with workers(cores, scheduler, _ADVICE, options.needs_gil) as pool:
            for chunk, name, tally in _converted(chunks, options, output, pool):
                for fault in totals.add(chunk, name, tally):
                    if on_error:
                        on_error(
                            FileFault(fault.line, fault.column, fault.message, chunk.file)
                            if is_list
                            else fault
                        )
                if on_progress:
                    on_progress(totals.stored_bytes, total)
                if totals.damage:
                    break
        final = output.partial_target() if totals.damage else output.target
        if totals.kept or not totals.damage:
            output.write(final, totals.finished, options)
    except BaseException:
        if options.has_functions or output.count() < 2:
            output.discard()
        raise
    else:
        output.discard()
    finally:
        output.close()
    if totals.damage:
        rescued = f" The table of the {counted(totals.kept, 'game')} before it is {final}."
        raise DamagedFileError(totals.damage + (rescued if totals.kept else ""))
    return ExportSummary(totals.kept, totals.rows, totals.errors)


@dataclass(slots=True)
class _Totals:
    """Of the chunks so far."""

    finished: list[Finished] = field(default_factory=list)
    games: int = 0
    kept: int = 0
    rows: int = 0
    errors: int = 0
    stored_bytes: int = 0
    lines_in_file: int = 0
    damage: str | None = None

    def add(self, chunk: Chunk, name: str, tally: Tally) -> list[Fault]:
        """Count a chunk, and return its faults with their true lines."""
        lines = self.lines_in_file if chunk.part and chunk.part.start else 0
        self.finished.append(Finished(name, self.games, lines))
        self.lines_in_file = lines + tally.lines
        self.games += tally.games
        self.kept += tally.kept
        self.rows += tally.rows
        self.errors += len(tally.faults)
        self.stored_bytes += chunk.stored_bytes
        self.damage = tally.damage and f"{chunk.file}: {tally.damage}"
        return [replace(fault, line=fault.line + lines) for fault in tally.faults]


def _converted(
    chunks: Iterator[Chunk], options: TableOptions, output: Output, pool: Workers
) -> Iterator[tuple[Chunk, str, Tally]]:
    """Each chunk in order, once it is safely kept, with only a few more under way."""
    pickled = cloudpickle.dumps(options)
    # Nothing shows whether a function still does what it did, so its chunks match no others.
    salt = secrets.token_bytes() if options.has_functions else version("kingsafe").encode()
    job = hashlib.sha256(pickled + salt).hexdigest()
    pending: deque[tuple[Chunk, str, Work | Tally]] = deque()

    def oldest() -> tuple[Chunk, str, Tally]:
        chunk, name, work = pending.popleft()
        if isinstance(work, Tally):
            return chunk, name, work
        table, tally = work.result()
        if tally.needs_gil:
            pool.leave_threads()
        output.keep(name, table, tally)
        return chunk, name, tally

    for number, chunk in enumerate(chunks):
        own_number = number if output.is_folder else None
        name = hashlib.sha256(f"{job} {own_number} {chunk.fingerprint()}".encode()).hexdigest()
        work = output.tally_of(name) or pool.submit(convert, pickled, chunk, own_number)
        pending.append((chunk, name, work))
        while len(pending) > 2 * pool.capacity():
            yield oldest()
    while pending:
        yield oldest()
