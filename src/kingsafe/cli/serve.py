"""`kingsafe serve` and `kingsafe user`."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.inputs import JsonOption
from kingsafe.errors import ChessError, quoted
from kingsafe.extras import needs_extra
from kingsafe.rules.placement import counted

if TYPE_CHECKING:
    from kingsafe.server import Limits
    from kingsafe.server.accounts import Accounts
    from kingsafe.service.store.database import Database

DEFAULT_DATABASE = "sqlite:///kingsafe.db"
_MAX_WORKERS = 64
_FIRST_SCREEN = """\
Kingsafe is serving {address} from {database}. Ctrl-C stops it.

In another terminal, make an account, begin a game against the bot, and play a move:

  TOKEN=$(kingsafe user add ann{db_option})
  curl -H "Authorization: Bearer $TOKEN" -d level=1 -d color=white {address}/api/challenge/ai
  curl -H "Authorization: Bearer $TOKEN" -X POST {address}/api/board/game/GAME_ID/move/e2e4

Lichess clients need only this address and a token. The routes are at {address}/docs"""

user_app = typer.Typer(help="Manage the server's accounts.", rich_markup_mode=None)

DatabaseOption = Annotated[
    str,
    typer.Option(
        "--db", metavar="URL", envvar="KINGSAFE_DB", help="sqlite:///FILE or postgresql://..."
    ),
]
NameArgument = Annotated[str, typer.Argument(metavar="NAME")]


def serve(
    db: DatabaseOption = DEFAULT_DATABASE,
    host: Annotated[
        str, typer.Option(metavar="H", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = 8080,
    workers: Annotated[int, typer.Option(metavar="N", help="Over 1 needs PostgreSQL.")] = 1,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="Change one of the limits.")
    ] = None,
) -> None:
    """Run a chess server that Lichess clients and bots can play on."""
    from kingsafe.server import runner

    limits = _limits(limit or [])
    if not 1 <= workers <= _MAX_WORKERS:
        raise ChessError(f"--workers is from 1 to {_MAX_WORKERS}, not {workers}.")
    if workers > 1 and db.startswith("sqlite"):
        raise ChessError("Several workers need PostgreSQL: give --db postgresql://...")
    with runner.listening_socket(host, port, limits) as listener:
        with _opened(db) as database:
            option = f" --db {shlex.quote(db)}" if database.is_sqlite else " --db URL"
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        option = "" if db == DEFAULT_DATABASE else option
        print(
            _FIRST_SCREEN.format(address=address, database=database.label, db_option=option),
            flush=True,
        )
        runner.run(db, listener, workers, limits)


@user_app.command()
def add(
    name: NameArgument,
    bot: Annotated[bool, typer.Option("--bot", help="For a program.")] = False,
    db: DatabaseOption = DEFAULT_DATABASE,
) -> None:
    """Make an account, and print its token. It cannot be shown again."""
    with _accounts(db, may_be_new=True) as accounts:
        print(accounts.add(name, is_bot=bot))


@user_app.command()
def token(name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Print another token for an account."""
    with _accounts(db) as accounts:
        print(accounts.new_token(name))


@user_app.command()
def revoke(name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Withdraw all of an account's tokens. Its games stay."""
    with _accounts(db) as accounts:
        print(f"Revoked {counted(accounts.revoke(name), 'token')}.")


@user_app.command("list")
def list_accounts(db: DatabaseOption = DEFAULT_DATABASE, as_json: JsonOption = False) -> None:
    """List the accounts."""
    with _accounts(db) as accounts:
        listed = accounts.listed()
    if as_json:
        print(
            json.dumps(
                [{"name": each.name, "bot": each.is_bot, "tokens": count} for each, count in listed]
            )
        )
        return
    for account, count in listed:
        print(f"{account.name:<32}{'bot' if account.is_bot else '':<5}{counted(count, 'token')}")


def _limits(settings: list[str]) -> Limits:
    from kingsafe.server import Limits

    names, chosen = [field.name for field in fields(Limits)], {}
    for setting in settings:
        name, _, number = setting.partition("=")
        if name not in names or not (number.isascii() and number.isdigit() and len(number) < 10):
            raise ChessError(
                f"A limit is NAME=N, not {quoted(setting)}. The names are {', '.join(names)}."
            )
        chosen[name] = int(number)
    return Limits(**chosen)


@contextmanager
def _opened(url: str) -> Iterator[Database]:
    with needs_extra("postgres" if url.startswith("postgres") else "server"):
        from kingsafe.service.store.database import Database

        database = Database(url)
    try:
        yield database
    finally:
        database.engine.dispose()


@contextmanager
def _accounts(url: str, *, may_be_new: bool = False) -> Iterator[Accounts]:
    from kingsafe.server.accounts import Accounts

    file = url.removeprefix("sqlite:///").partition("?")[0]
    if url.startswith("sqlite:///") and not may_be_new and not Path(file).exists():
        raise ChessError(f"There is no database {quoted(file)}. `kingsafe user add` makes one.")
    with _opened(url) as database:
        yield Accounts(database)
