"""Who is asking."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.types import Scope

from kingsafe.server.accounts import Account
from kingsafe.server.club import Club
from kingsafe.server.refusals import RefusalError


def bearer_token(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"authorization" and value[:7].lower() == b"bearer ":
            return str(value[7:].strip(), "latin-1")
    raise RefusalError(401, "unauthorized", "Send a token, as 'Authorization: Bearer TOKEN'.")


async def authenticate(club: Club, token: str) -> Account:
    account = club.accounts.recent_holder(token) or await run_in_threadpool(
        club.accounts.holder, token
    )
    if account is None:
        raise RefusalError(401, "unauthorized", "No such token.")
    return account


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


TheClub = Annotated[Club, Depends(_club)]


async def _caller(
    request: Request, club: TheClub, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Account:
    return await authenticate(club, bearer_token(request.scope))


Caller = Annotated[Account, Depends(_caller)]
