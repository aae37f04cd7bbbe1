"""Variants as TOML files, the built-in ones included."""

from __future__ import annotations

import os

from kingsafe.errors import VariantError, quoted
from kingsafe.rules import builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

MAX_FILE_BYTES = 64 * 1024
MAX_KEY_PARTS = 32  # tomllib's time and memory grow with their square
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""


def read_variant_file(path: str | os.PathLike[str], allowed: Collection[str]) -> dict[str, Any]:
    """The file's keys as arguments for Variant. The name defaults to the file's own."""
    import tomllib

    location = os.fspath(path)
    if location.lower().endswith(".ini"):
        raise VariantError(f"{location}: read an ini file with Variant.from_ini.")
    is_ours = location.startswith(builtin.FOLDER)
    with open(location, "rb") as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise VariantError(f"{location}: a variant file has at most {MAX_FILE_BYTES:,} bytes.")
    try:
        fields = tomllib.loads(raw.decode() if is_ours else _checked_text(raw))
    except (ValueError, RecursionError) as error:
        raise VariantError(f"{location}: not valid TOML: {error}") from None
    if not fields:
        raise VariantError(f"{location}: the file is empty.")
    for key in fields:
        if key not in allowed:
            raise VariantError(
                f"{location}: unknown key {quoted(key)}. The keys are {', '.join(allowed)}."
            )
    if not isinstance(base := fields.get("base", ""), str):
        raise VariantError(f"{location}: base must be a variant's name, not {quoted(base)}.")
    fields.setdefault("name", os.path.splitext(os.path.basename(location))[0])
    return fields


def _checked_text(raw: bytes) -> str:
    # These take longer to import than all of Kingsafe.
    import re

    from kingsafe.rules.text import decode

    text = decode(raw)
    if re.search(f"(?:{_KEY_PART}){{{MAX_KEY_PARTS}}}", text):
        raise ValueError(f"a key has at most {MAX_KEY_PARTS} parts.")
    return text
