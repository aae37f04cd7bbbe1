"""What would stop the build on a machine that the tests do not run on every time."""

import re
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "src"
# Cython gives a struct's fields to C under their own names, where these headers would replace them.
MACROS = {
    "windows.h": {"near", "far", "small", "hyper", "interface", "pascal", "cdecl"},
    "libc": {"errno", "stdin", "stdout", "stderr", "unix", "linux", "complex"},
}


def test_no_field_has_the_name_of_a_macro():
    structs = [
        body
        for path in SOURCE.rglob("*.pxd")
        for body in re.findall(r"struct \w+:\n((?: +.*\n)+)", path.read_text(encoding="utf-8"))
    ]
    names = set(re.findall(r"\w+", re.sub("#.*", "", "".join(structs))))
    assert "halfmove_clock" in names
    assert not names & set().union(*MACROS.values())
