"""Replacing a file without ever leaving half of one."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacement(target: str | os.PathLike[str]) -> Iterator[Path]:
    """A path to write to, with the same suffix. It becomes `target` only if all goes well."""
    if Path(target).exists() and not Path(target).is_file():
        yield Path(target)  # a pipe or a device cannot be replaced
        return
    final = Path(target).resolve()
    os.stat(final.parent)  # so that a missing folder is named, not the draft inside it
    draft = final.with_name(f".{secrets.token_hex(4)}.draft{final.suffix.lower()}")
    try:
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)
