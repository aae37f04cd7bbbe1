"""`kingsafe user`."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kingsafe.cli.database import DEFAULT_DATABASE, DatabaseOption, opened
from kingsafe.cli.inputs import JsonOption
from kingsafe.errors import ChessError, counted, quoted

if TYPE_CHECKING:
    from kingsafe.server.accounts import Accounts
    from kingsafe.service.store.database import Database

app = typer.Typer(help="Manage the server's accounts.", rich_markup_mode=None)

NameArgument = Annotated[str, typer.Argument(metavar="NAME")]
LinkOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Print a link that signs in once to the page at this address."
    ),
]


@app.command()
def add(
    name: NameArgument,
    bot: Annotated[bool, typer.Option("--bot", help="For a program.")] = False,
    db: DatabaseOption = DEFAULT_DATABASE,
    link: LinkOption = None,
    admin: Annotated[bool, typer.Option("--admin", help="For an organiser.")] = False,
    username: Annotated[
        str | None, typer.Option(metavar="U", help="For URLs. By default it is made from NAME.")
    ] = None,
) -> None:
    """Make an account, and print its token. It cannot be shown again."""
    prefix = _before_code(link)
    with _accounts(db, may_be_new=True) as accounts:
        from kingsafe.server.accounts import issue_token
        from kingsafe.server.links import issue_link

        first = issue_link if prefix else issue_token
        account, secret = accounts.create(name, username, is_bot=bot, is_admin=admin, first=first)
    if account.name not in (name, username):
        print(f"The username of {account.display_name} is {account.name}.", file=sys.stderr)
    _show(prefix, secret)


@app.command()
def token(
    name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE, link: LinkOption = None
) -> None:
    """Print another token for an account."""
    prefix = _before_code(link)
    with _database(db) as database:
        from kingsafe.server.accounts import Accounts
        from kingsafe.server.links import new_link

        accounts = Accounts(database)
        account = accounts.required(name)
        _show(prefix, new_link(database, account.id) if prefix else accounts.new_token(name))


@app.command()
def revoke(name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Withdraw an account's tokens and link, and sign it out everywhere."""
    with _accounts(db) as accounts:
        accounts.revoke(name)
    print(f"{name} is signed out everywhere, and has no token or link.")


@app.command()
def rename(
    name: NameArgument,
    new_name: Annotated[str, typer.Argument(metavar="NEW")],
    db: DatabaseOption = DEFAULT_DATABASE,
) -> None:
    """Change the name that is shown. The username stays."""
    with _accounts(db) as accounts:
        account = accounts.rename(accounts.required(name, even_closed=True), new_name)
    print(f"{account.name} is shown as {account.display_name}.")


@app.command()
def close(name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Close an account. Its games stay."""
    with _accounts(db) as accounts:
        accounts.close(account := accounts.required(name, even_closed=True))
    print(f"The account of {account.display_name} is closed.")


@app.command()
def reopen(name: NameArgument, db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Open a closed account again."""
    with _accounts(db) as accounts:
        accounts.reopen(account := accounts.required(name, even_closed=True))
    print(f"The account of {account.display_name} is open.")


@app.command("admin")
def set_admin(
    name: NameArgument,
    off: Annotated[bool, typer.Option("--off", help="Take that away.")] = False,
    db: DatabaseOption = DEFAULT_DATABASE,
) -> None:
    """Make an account an organiser's."""
    with _accounts(db) as accounts:
        accounts.set_admin(name, not off)
    print(f"{name} is {'not ' if off else ''}an organiser.")


@app.command("rebuild-ratings")
def rebuild(db: DatabaseOption = DEFAULT_DATABASE) -> None:
    """Work every rating out again from the stored games."""
    with _database(db) as database:
        from kingsafe.service.store.ratings import rebuild_ratings, require_no_live_games

        database.read(require_no_live_games)
        print(f"Rated {counted(database.write_at_length(rebuild_ratings), 'game')} again.")


@app.command("list")
def list_accounts(db: DatabaseOption = DEFAULT_DATABASE, as_json: JsonOption = False) -> None:
    """List the accounts."""
    with _accounts(db) as accounts:
        listed = accounts.listed()
    if as_json:
        rows = [
            {"name": each.name, "displayName": each.display_name}
            | {"bot": each.is_bot, "admin": each.is_admin, "closed": each.is_closed}
            | {"tokens": tokens, "sessions": sessions}
            for each, tokens, sessions in listed
        ]
        print(json.dumps(rows))
        return
    for account, tokens, sessions in listed:
        notes = (
            counted(tokens, "token"),
            sessions and counted(sessions, "browser"),
            account.is_admin and "organiser",
            account.is_closed and "closed",
            account.display_name != account.name and f"shown as {account.display_name}",
        )
        kind = "bot" if account.is_bot else ""
        print(f"{account.name:<32}{kind:<5}{', '.join(str(note) for note in notes if note)}")


def qr_code(link: str) -> str:
    """Lines for a phone's camera, or nothing if the output is not a terminal that can draw them."""
    if not (sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")):
        return ""
    import segno

    lines = io.StringIO()
    segno.make_qr(link).terminal(lines, compact=True)
    return lines.getvalue()


def _show(prefix: str, secret: str) -> None:
    print(prefix + secret)
    if prefix:
        print(qr_code(prefix + secret), end="")


def _before_code(address: str | None) -> str:
    """Worked out first, so that a bad address changes nothing."""
    from kingsafe.server.addresses import sign_in_link

    return "" if address is None else sign_in_link(address, "")


@contextmanager
def _accounts(url: str, *, may_be_new: bool = False) -> Iterator[Accounts]:
    from kingsafe.server.accounts import Accounts
    from kingsafe.service.store.news import News

    with _database(url, may_be_new=may_be_new) as database, closing(News(database)) as news:
        yield Accounts(database, news.announce)


def _database(url: str, *, may_be_new: bool = False) -> AbstractContextManager[Database]:
    file = url.removeprefix("sqlite:///").partition("?")[0]
    if url.startswith("sqlite:///") and not may_be_new and not Path(file).exists():
        raise ChessError(f"There is no database {quoted(file)}. `kingsafe user add` makes one.")
    return opened(url)
