"""What the commands that read PGN share."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.groups import Group
from kingsafe.cli.inputs import is_variant_file, load_variant
from kingsafe.cli.progress import progress
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError

if TYPE_CHECKING:
    from kingsafe.pgn import Fault, Record

FOUND_ERRORS = 1

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A PGN file, compressed or not; - is standard input.")
]
FilesArgument = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="PGN files, compressed or not; - is standard input."),
]
SourcesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...", help="PGN files or URLs, compressed or not; - is standard input."
    ),
]
EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
]
LanguageOption = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language of the pieces' letters, such as de."),
]
NotationOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Of xiangqi or shogi with no Format tag: iccs, wxf, chinese, usi or uci.",
    ),
]
VariantsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        metavar="NAME_OR_FILE",
        help="The name of the variant of games with no Variant tag, or a file that defines one.",
    ),
]
MinGamesOption = Annotated[
    int, typer.Option(metavar="N", help="Leave out the moves of fewer games.")
]
OutputOption = Annotated[
    str, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")
]


def _reading(
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    variant: VariantsOption = None,
    notation: NotationOption = None,
) -> dict[str, Any]:
    """The arguments of `pgn.read` for these options."""
    own = [load_variant(each) for each in variant or () if is_variant_file(each)]
    name, *others = [each for each in variant or () if not is_variant_file(each)] or ["chess"]
    if others:
        raise ChessError(f"Games with no Variant tag cannot be both {name} and {others[0]}.")
    return {
        "encoding": encoding,
        "language": language,
        "variant": name,
        "variants": own,
        "notation": notation,
    }


ReadingOptions = Annotated[dict[str, Any], Group(_reading)]


def require_files(names: list[str]) -> None:
    """A missing file is an error now, and not after the files before it have been read."""
    for name in filter("-".__ne__, names):
        Path(name).stat()


def located(name: str, error: Fault) -> str:
    """A fault as file:line:column: message."""
    return printable(f"{name}:{error}")


def print_faults(name: str, record: Record) -> None:
    for error in record.errors:
        print(located(name, error), file=sys.stderr)


class _Metered(io.RawIOBase):
    """A file that says how much of it has been read."""

    def __init__(self, file: Any, name: str, report: Callable[[float], None]) -> None:
        self.file, self.name, self.report, self.done = file, name, report, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return bool(self.file.seekable())

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self.file.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        count: int = self.file.readinto(buffer)
        self.done += count
        self.report(self.done)
        return count


@contextmanager
def opened(name: str, *, shows_progress: bool = True) -> Iterator[IO[bytes]]:
    """A FILE argument, with a progress bar, and with its name on any error."""
    with ExitStack() as stack:
        file = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
        size = None if name == "-" else Path(name).stat().st_size or None
        bar = progress("Reading", size, in_bytes=True)
        report = stack.enter_context(bar if shows_progress else nullcontext(lambda _: None))
        try:
            yield io.BufferedReader(_Metered(file, name, report))
        except ChessError as error:
            raise ChessError(f"{name}: {error}") from None


def records_in(
    files: list[str], reading: dict[str, Any], *, shows_progress: bool = True
) -> Generator[tuple[str, Record]]:
    """Each game of the FILE arguments, after the name of its file."""
    from kingsafe import pgn

    for name in files:
        with opened(name, shows_progress=shows_progress) as file:
            yield from ((name, record) for record in pgn.read(file, **reading))
