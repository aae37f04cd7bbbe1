"""Write each native.pxd as a stub, so that mypy can check compiled code against its C types."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
HEADER = """\
# Written by scripts/native_stub.py; edit native.pxd and run `make lint`.

from collections.abc import Callable
from typing import Any as Any
from typing import TypeAlias

from cython import _Array, _Struct, p_void
"""
ALIASES = {
    "Text": "str",
    "Integer": "int",
    "CheckedMove": "Any",
    "View": "Any",
    "Positions": "list[Any]",
    "Pieces": "dict[Any, Any]",
}
PYTHON_TYPES = {
    "object": "Any",
    "void": "None",
    "Py_ssize_t": "int",
    "size_t": "int",
    "bint": "int",
    "double": "float",
    "f32": "float",
    "vector": "float",
}


def python_type(c_type: str, dimensions: int = 0) -> str:
    name = c_type.removeprefix("const ").removesuffix("_t" if "int" in c_type else "")
    if name in ("void*", "char*", "Py_buffer*"):
        name = "p_void"
    elif name.endswith("*"):
        target = python_type(name[:-1])
        name = target if target[0].isupper() else f"_Array[{target}]"
    elif re.fullmatch(r"u?int\d*", name):
        name = "int"
    return "_Array[" * dimensions + PYTHON_TYPES.get(name, name) + "]" * dimensions


def stub_line(line: str) -> str | None:
    if match := re.fullmatch(r"from (\S+) cimport (.*)", line):
        return f"from cython.cimports.{match[1]} import {match[2]}" if "kingsafe" in line else None
    if match := re.fullmatch(r"ctypedef struct (\w+):", line):
        return f"\nclass {match[1]}(_Struct):"
    if match := re.match(r"ctypedef \S+ \(\*(\w+)\)", line):
        return f"{match[1]}: TypeAlias = Callable[..., int]"
    if match := re.fullmatch(r"ctypedef (\S+) (\w+)", line):
        meaning = ALIASES.get(match[2]) or python_type(match[1])
        return None if match[2] == "Any" else f"{match[2]}: TypeAlias = {meaning}"
    if match := re.fullmatch(r'    (?:const \w+ )?([A-Z_0-9]+) [="].*', line):
        return f"{match[1]}: int"
    if match := re.fullmatch(r'    (\S+) (\w+) ".*"\((.*)\).*', line):
        parameters = [part.rpartition(" ") for part in match[3].split(", ") if part]
        signature = ", ".join(f"{name}: {python_type(kind)}" for kind, _, name in parameters)
        return f"def {match[2]}({signature}) -> {python_type(match[1])}: ..."
    if match := re.fullmatch(r"    ((?:const )?\S+) (\w+)((?:\[.*?\])*)", line):
        return f"    {match[2]}: {python_type(match[1], match[3].count('['))}"
    return None


def stub(declarations: Path) -> str:
    source = re.sub(r'""".*?"""', "", declarations.read_text(encoding="utf-8"), flags=re.DOTALL)
    lines = (stub_line(line.partition("#")[0].rstrip()) for line in source.splitlines())
    return "\n".join([HEADER, *filter(None, lines), ""])


def stubs() -> dict[Path, str]:
    """Each stub's path and text."""
    folder = ROOT / "stubs" / "cython" / "cimports"
    return {
        folder / path.relative_to(ROOT / "src").with_suffix(".pyi"): stub(path)
        for path in (ROOT / "src").rglob("native.pxd")
    }


if __name__ == "__main__":
    for path, text in stubs().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_name("__init__.pyi").touch()
        (path.parent.parent / "__init__.pyi").touch()
        path.write_text(text, encoding="utf-8")
