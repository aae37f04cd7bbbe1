"""What an organiser does with accounts."""

from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel, Field

from kingsafe.server import links
from kingsafe.server.accounts import issue_token
from kingsafe.server.api import profiles
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Organiser, Token
from kingsafe.server.context import TheContext
from kingsafe.server.errors import RefusalError, not_allowed
from kingsafe.server.routes.deadline import TimelyRoute

router = APIRouter(prefix="/api/admin/users", tags=["organising"], route_class=TimelyRoute)


class AccountBody(BaseModel):
    username: str | None = Field(None, description="By default it is made from `displayName`.")
    display_name: str | None = Field(None, alias="displayName")
    bot: bool = False
    admin: bool = False
    link: bool = Field(False, description="Give a sign-in link's code, and make no token.")


class TokenBody(BaseModel):
    revoke: bool = Field(True, description="Withdraw its other tokens, its sessions and its link.")


class LinkBody(BaseModel):
    revoke: bool = Field(False, description="Withdraw its tokens and sessions, but not this one.")


class NameBody(BaseModel):
    display_name: str = Field(alias="displayName")


@router.get("")
def accounts(context: TheContext, _: Organiser, token: Token) -> list[profiles.ListedUser]:
    """Every account."""
    unused = links.unused_links(context.hosting.database, token)
    shown: list[profiles.ListedUser] = []
    for each, tokens, sessions in context.accounts.listed():
        shown.append({**profiles.user(each), "tokens": tokens, "sessions": sessions})  # type: ignore[typeddict-item]
        if each.is_admin:
            shown[-1]["admin"] = True
        if link := unused.get(each.id):
            shown[-1]["linkExpiresAt"] = int(link.expires * 1000)
            if link.code:
                shown[-1]["link"] = link.code
    return shown


@router.post("", status_code=201)
def add_account(
    context: TheContext, _: Organiser, token: Token, body: Body[AccountBody]
) -> profiles.NewToken | profiles.NewLink:
    """Make an account. Its token cannot be shown again."""
    if (name := body.display_name or body.username) is None:
        raise RefusalError(400, "bad_request", "username: give that, or a displayName, or both.")
    account, secret = context.accounts.create(
        name,
        body.username,
        is_bot=body.bot,
        is_admin=body.admin,
        first=partial(links.issue_link, maker=token) if body.link else issue_token,
    )
    user = profiles.user(account)
    return {**user, "link": secret} if body.link else {**user, "token": secret}


@router.post("/{username}/token")
def renew_token(
    context: TheContext, _: Organiser, username: str, body: Body[TokenBody]
) -> profiles.NewToken:
    """A new token for an account, in place of those that it has."""
    account = context.accounts.required(username)
    token = context.accounts.new_token(account.name, revokes=body.revoke)
    return {**profiles.user(account), "token": token}


@router.post("/{username}/link")
def renew_link(
    context: TheContext, _: Organiser, token: Token, username: str, body: Body[LinkBody]
) -> profiles.NewLink:
    """A new sign-in link for an account, in place of any that is unused."""
    account = context.accounts.required(username)
    code = links.new_link(context.hosting.database, account.id, token, revokes=body.revoke)
    return {**profiles.user(account), "link": code}


@router.post("/{username}/rename")
def rename(context: TheContext, _: Organiser, username: str, body: Body[NameBody]) -> profiles.User:
    """Change the name that is shown, in past games too. The username stays."""
    account = context.accounts.required(username, even_closed=True)
    return profiles.user(context.accounts.rename(account, body.display_name))


@router.post("/{username}/close")
def close(context: TheContext, organiser: Organiser, username: str) -> profiles.User:
    """Sign it out everywhere, cancel its challenges, and pair it no more. Its games stay."""
    account = context.accounts.required(username, even_closed=True)
    if account.id == organiser.id:
        raise not_allowed("You cannot close your own account.")
    context.accounts.close(account)
    return profiles.user(account._replace(is_closed=True))


@router.post("/{username}/reopen")
def reopen(context: TheContext, _: Organiser, username: str) -> profiles.User:
    """Undo a closing. The account needs a new link or token."""
    account = context.accounts.required(username, even_closed=True)
    context.accounts.reopen(account)
    return profiles.user(account._replace(is_closed=False))
