"""`kingsafe pgn`."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from kingsafe.cli.inputs import JsonOption, load_variant
from kingsafe.cli.progress import progress
from kingsafe.cli.terminal import printable
from kingsafe.errors import ChessError, counted

if TYPE_CHECKING:
    from kingsafe.pgn import Fault, Record

FOUND_ERRORS = 1
_NOT_PARQUET = {".pgn", ".csv", ".tsv", ".json", ".jsonl", ".xlsx"}

app = typer.Typer(help="Check, rewrite and export PGN files.", rich_markup_mode=None)

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A PGN file, compressed or not; - is standard input.")
]
EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
]
LanguageOption = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language of the pieces' letters, such as de."),
]
VariantsOption = Annotated[
    list[str] | None,
    typer.Option("--variant", metavar="FILE", help="A TOML variant that the games name."),
]


@app.command()
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="- is standard input.")],
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    variant: VariantsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check every move, and print each fault as file:line:column: message."""
    from kingsafe import pgn

    games = errors = 0
    for name in files:
        with _opened(name) as file:
            for record in pgn.read(file, **_reading(encoding, language, variant)):
                games, errors = games + 1, errors + len(record.errors)
                for error in record.errors:
                    fields = {"file": name} | asdict(error)
                    print(json.dumps(fields) if as_json else _located(name, error))
    print(f"{counted(games, 'game')}, {counted(errors, 'error')}.", file=sys.stderr)
    raise typer.Exit(FOUND_ERRORS if errors else 0)


@app.command("format")
def format_games(
    file: FileArgument,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = "-",
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace FILE.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Write games with errors too, their rest as a comment.")
    ] = False,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    variant: VariantsOption = None,
) -> None:
    """Rewrite games in export format, as UTF-8. A file is replaced only if all goes well."""
    from kingsafe import pgn

    if in_place and (output != "-" or file == "-"):
        raise ChessError("--in-place needs a file to read, and no --output.")
    target = file if in_place else output

    def checked(records: Iterator[Record]) -> Iterator[Record]:
        faulty = 0
        for record in records:
            faulty += bool(record.errors)
            for error in record.errors:
                print(_located(file, error), file=sys.stderr)
            if force or not record.errors:
                yield record
        if faulty and not force:
            fate = "left out" if target == "-" else f"so {printable(target)} was not written"
            print(f"Errors in {counted(faulty, 'game')}, {fate}. See --force.", file=sys.stderr)
            raise typer.Exit(FOUND_ERRORS)

    with _opened(file) as opened:
        pgn.write(checked(pgn.read(opened, **_reading(encoding, language, variant))), target)


@app.command()
def export(
    file: FileArgument,
    output: Annotated[Path, typer.Argument(metavar="OUTPUT", help="The Parquet file to write.")],
    positions: Annotated[
        bool, typer.Option("--positions", help="A row for each position, not each game.")
    ] = False,
    jobs: Annotated[int, typer.Option(metavar="N", help="How many processes to use.")] = 1,
    encoding: EncodingOption = None,
    language: LanguageOption = None,
    variant: VariantsOption = None,
) -> None:
    """Turn games into a Parquet table."""
    from kingsafe import data

    for suffix in _NOT_PARQUET.intersection(map(str.lower, output.suffixes)):
        raise ChessError(
            f"{output} is named like {suffix[1:].upper()}, but OUTPUT is the Parquet file to write."
        )
    with _opened(file) as opened:
        summary = data.export(
            opened,
            output,
            rows="positions" if positions else "games",
            jobs=jobs,
            on_error=lambda error: print(_located(file, error), file=sys.stderr),
            **_reading(encoding, language, variant),
        )
    counts = map(counted, (summary.games, summary.rows, summary.errors), ("game", "row", "error"))
    print(f"{', '.join(counts)}.", file=sys.stderr)


def _reading(
    encoding: str | None, language: str | None, variants: list[str] | None
) -> dict[str, Any]:
    own = [load_variant(variant) for variant in variants or ()]
    return {"encoding": encoding, "language": language, "variants": own}


def _located(name: str, error: Fault) -> str:
    return printable(f"{name}:{error}")


class _Metered(io.RawIOBase):
    """A file that says how much of it has been read."""

    def __init__(self, file: Any, name: str, report: Callable[[float], None]) -> None:
        self.file, self.name, self.report, self.done = file, name, report, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self.file.readinto(buffer)
        self.done += count
        self.report(self.done)
        return count


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        file = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
        size = None if name == "-" else Path(name).stat().st_size or None
        report = stack.enter_context(progress("Reading", size))
        try:
            yield io.BufferedReader(_Metered(file, name, report))
        except ChessError as error:
            raise ChessError(f"{name}: {error}") from None
