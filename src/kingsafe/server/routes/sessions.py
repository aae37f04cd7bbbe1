"""How the page signs in and out. These routes change with the page."""

import segno
from fastapi import APIRouter
from pydantic import BaseModel, Field

from kingsafe.server import links
from kingsafe.server.api import profiles, shapes
from kingsafe.server.api.requests import Body
from kingsafe.server.auth import Caller, Token
from kingsafe.server.context import TheContext
from kingsafe.server.routes.deadline import COSTLY, TimelyRoute

router = APIRouter(prefix="/page", include_in_schema=False, route_class=TimelyRoute)


class CodeBody(BaseModel):
    code: str


class UrlBody(BaseModel):
    url: str = Field(max_length=400)


@router.post("/link")
def owner(context: TheContext, body: Body[CodeBody]) -> profiles.User:
    """Whose a link is. It is not used up."""
    account_id = links.owner_of(context.hosting.database, body.code)
    return profiles.user(context.accounts.required(account_id))


@router.post("/sign-in")
def sign_in(context: TheContext, body: Body[CodeBody]) -> dict[str, str]:
    return {"token": links.use_link(context.hosting.database, body.code)}


@router.post("/sign-out")
def sign_out(context: TheContext, _: Caller, token: Token) -> shapes.Ok:
    context.accounts.revoke_token(token)
    return {"ok": True}


@router.post("/qr", dependencies=COSTLY)
def qr_code(_: Caller, body: Body[UrlBody]) -> list[str]:
    """Its rows, with the blank border, where 1 is dark."""
    return ["".join(map(str, row)) for row in segno.make_qr(body.url).matrix_iter()]
