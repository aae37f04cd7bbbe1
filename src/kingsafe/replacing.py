"""Replacing a file without ever leaving half of one, and keeping other writers away."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_DRAFTS = f".{'[0-9a-f]' * 8}.draft"
_SECONDS_BETWEEN_CLEARINGS = 60  # listing a folder for each file written would be quadratic


@contextmanager
def replacement(target: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A hidden draft to write to and leave open. It becomes `target` only if all goes well.

    Drafts that killed processes have left in the same folder are deleted.
    """
    if os.path.exists(target) and not os.path.isfile(target):
        with open(target, "wb") as device:  # a pipe or a device cannot be replaced
            yield device
        return
    final = Path(target).resolve()
    _clear_stale_drafts(final.parent, time.monotonic() // _SECONDS_BETWEEN_CLEARINGS)
    with _blaming(target):
        if final.exists() and not os.access(final, os.W_OK):  # renaming would not mind that
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        draft, file = _new_draft(final.parent)
    try:
        with file:
            if final.exists():
                shutil.copymode(final, draft)
            yield file
            write_to_disk(file)
            if sys.platform == "win32":
                file.close()  # Windows renames no open file; elsewhere the lock must last
            with _blaming(target):
                draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


def write_to_disk(file: BinaryIO) -> None:
    """Make what has been written to a regular file outlast a cut in the power."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        with suppress(OSError):  # a network's file system may not know it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def locked(path: Path, busy: Exception, *, is_optional: bool = False) -> BinaryIO:
    """A file whose lock lasts until it is closed, or its process dies. If it is held, raise `busy`.

    A network's file system may have no locks. That is an error, unless the lock `is_optional`.
    """
    if sys.platform == "win32":
        try:
            path.unlink(missing_ok=True)  # Windows deletes no open file
            return path.open("xb")
        except (PermissionError, FileExistsError):
            raise busy from None
    file = path.open("wb")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if isinstance(error, BlockingIOError) or not is_optional:
            file.close()
            raise busy if isinstance(error, BlockingIOError) else error from None
    return file


@contextmanager
def _blaming(target: str | os.PathLike[str]) -> Iterator[None]:
    """An error names the file that was asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None


def _new_draft(folder: Path) -> tuple[Path, BinaryIO]:
    """Its lock shows that its writer lives. Windows needs none, as it deletes no open file."""
    while True:
        draft = folder / f".{secrets.token_hex(4)}.draft"
        file = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # where there are no locks, nothing is cleared either
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():  # another process may have cleared it before it was locked
            return draft, file
        file.close()


@lru_cache(maxsize=256)
def _clear_stale_drafts(folder: Path, period: float) -> None:
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()
            else:
                with draft.open("r+b") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    draft.unlink()
