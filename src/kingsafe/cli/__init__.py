"""The `kingsafe` command. Results go to standard output; progress and errors to standard error."""

from __future__ import annotations

import io
import sys
from typing import Annotated

import typer

from kingsafe import __version__
from kingsafe.cli import book, db, pgn, user
from kingsafe.cli.analyse import analyse
from kingsafe.cli.match import match
from kingsafe.cli.perft import perft
from kingsafe.cli.play import play
from kingsafe.cli.serve import serve
from kingsafe.cli.solve import solve
from kingsafe.cli.stopping import stopping_tidily
from kingsafe.cli.terminal import printable, show_trace
from kingsafe.cli.train import train
from kingsafe.cli.uci import uci
from kingsafe.cli.variants import variants
from kingsafe.errors import ChessError
from kingsafe.extras import MissingExtraError

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(analyse)
app.command()(solve)
app.command()(play)
app.command()(match)
# So that a negative depth is refused as a depth, not as an unknown option.
app.command(context_settings={"ignore_unknown_options": True})(perft)
app.command()(variants)
app.command()(train)
app.command()(uci)
app.command()(serve)


def help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


for name, group in {"pgn": pgn.app, "db": db.app, "book": book.app, "user": user.app}.items():
    app.add_typer(group, name=name, callback=help_if_bare, invoke_without_command=True)


@app.callback(invoke_without_command=True)
def introduce(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Which chess moves are legal, and why the others are not."""
    if version:
        print(f"kingsafe {__version__}")
        raise typer.Exit
    if context.invoked_subcommand != "serve":  # which has its own way to stop
        context.with_resource(stopping_tidily())
    help_if_bare(context)


def main(arguments: list[str] | None = None) -> None:
    """Run the command line. Bad input is one line and exit status 2, never a traceback."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # None if the caller has closed it
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            # Its console is in UTF-8, but a pipe or a file would be in the local code page.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding.lower() != "utf-8":
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may have any letters
    try:
        sys.exit(app(arguments, prog_name="kingsafe", standalone_mode=False))
    except (ChessError, MissingExtraError) as error:
        message = str(error)
        show_trace(getattr(error, "trace", None))  # of a player's own code
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except typer.TyperException as error:
        message = error.format_message()
        if "extra argument" in message:
            message += ". If it belongs to a FEN or other text with spaces, put quotes around that."
    print(f"kingsafe: {printable(message)}", file=sys.stderr)
    sys.exit(BAD_INPUT)
