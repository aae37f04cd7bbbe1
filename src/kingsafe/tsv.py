"""Tab-separated text, in which some programs quote cells and others leave quotes as they are."""

import re

# Words follow the closing quote, which no program that quotes its cells would write.
_OWN_QUOTES = re.compile(r'(?<![^\t])"[^"\t]+" *[^"\s][^\t\r\n]*')


def with_cells_quoted(line: str) -> str:
    """The line for a `csv.reader`, which would refuse a cell such as `"Immortal" game`."""
    return _OWN_QUOTES.sub(_quoted_cell, line) if '"' in line else line


def _quoted_cell(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'
