"""Reading sources into a collection, on several processes and in bounded memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, SupportsIndex

from kingsafe.collection.folder import changing
from kingsafe.collection.packing import Options, Packed, pack
from kingsafe.data.chunks import Chunk, chunks_of, files_of
from kingsafe.data.parquet import MAX_JOBS
from kingsafe.data.parts import StoredFile
from kingsafe.data.workers import Work, workers
from kingsafe.errors import whole_number
from kingsafe.pgn.faults import Fault
from kingsafe.pgn.files import Source, codec_of
from kingsafe.threads import core_count

# Of PGN. Small segments share the work evenly, and large ones are fewer to look a position up in.
LEAST_SEGMENT_BYTES = 8 * 1024 * 1024
MOST_SEGMENT_BYTES = 20 * 1024 * 1024
_SEGMENTS_A_JOB = 4
_CHUNKS_A_SEGMENT = 16


def read_into(
    folder: Path,
    afresh: bool,
    sources: Source | Iterable[Source],
    storage_options: Mapping[str, Any] | None,
    jobs: SupportsIndex | None,
    encoding: str | None,
    options: Options,
    on_error: Callable[[Fault], object] | None,
    on_progress: Callable[[int, int | None], object] | None,
) -> int:
    """Returns the number of games that it has added."""
    jobs = whole_number("jobs", min(core_count(), MAX_JOBS) if jobs is None else jobs, 1, MAX_JOBS)
    codec = None if encoding is None else codec_of(encoding)
    files = files_of(sources, storage_options)
    sizes = [file.size for file in files if isinstance(file, StoredFile) and file.size]
    share = sum(sizes) // (jobs * _SEGMENTS_A_JOB)
    size = min(max(share, LEAST_SEGMENT_BYTES), MOST_SEGMENT_BYTES)
    done, total = 0, sum(sizes) if len(sizes) == len(files) else None
    with changing(folder, afresh=afresh) as change:
        for stored_bytes, segments in _packed(_batches(files, codec, size), options, jobs):
            for segment in segments:
                change.add(segment.listing, segment.table, segment.index)
                for fault in segment.faults:
                    if on_error:
                        on_error(fault)
            done += stored_bytes
            if on_progress:
                on_progress(done, total)
    return change.games


def _batches(
    files: Iterable[StoredFile | Source], encoding: str | None, size: int
) -> Iterator[list[Chunk]]:
    """About `size` bytes of games at a time, from as many files as that takes."""
    batch, held = [], 0
    for file in files:
        # Read from its start, so that each game's line is known when it is stored.
        can_be_split = isinstance(file, StoredFile) and file.can_be_split
        whole: Any = replace(file, form="whole") if can_be_split else file  # type: ignore[type-var]
        for chunk in chunks_of(whole, encoding, size // _CHUNKS_A_SEGMENT):
            batch.append(chunk)
            held += len(chunk.text)
            if held >= size:
                yield batch
                batch, held = [], 0
    if batch:
        yield batch


def _packed(
    batches: Iterator[list[Chunk]], options: Options, jobs: int
) -> Iterator[tuple[int, list[Packed]]]:
    """In order, each batch's stored bytes and its segments, with only a few more under way."""
    first = deque(islice(batches, 2))
    processes = jobs if len(first) > 1 else 1  # one batch is done before a process could start
    pending: deque[tuple[int, Work]] = deque()
    with workers(processes, None, "The collection is as it was.") as pool:
        for batch in chain((first.popleft() for _ in range(len(first))), batches):
            stored_bytes = sum(chunk.stored_bytes for chunk in batch)
            pending.append((stored_bytes, pool.submit(pack, batch, options)))
            del batch  # a process has its own copy
            while len(pending) > pool.capacity():
                yield pending[0][0], pending.popleft()[1].result()
        while pending:
            yield pending[0][0], pending.popleft()[1].result()
