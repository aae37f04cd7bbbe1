"""Reading a body. Clients send forms and JSON alike, with flat keys."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from kingsafe.server.callers import TheClub
from kingsafe.server.refusals import RefusalError

_Model = TypeVar("_Model", bound=BaseModel)
_BODY_SECONDS = 8  # less than a shutdown waits for


async def read_body(request: Request, club: TheClub) -> bytes:
    body, limit = bytearray(), club.limits.body_bytes
    too_large = RefusalError(413, "too_large", f"A body has at most {limit:,} bytes.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (ClientDisconnect, TimeoutError):
        raise RefusalError(400, "bad_request", "The body was cut short.") from None
    return bytes(body)


def body_as(model: type[_Model]) -> Callable[..., Awaitable[_Model]]:
    """A dependency that reads a form or JSON, and the query. Null or empty counts as left out."""

    async def read(request: Request, body: Annotated[bytes, Depends(read_body)]) -> _Model:
        try:
            if request.headers.get("content-type", "").startswith("multipart/"):
                raise ValueError("multipart is not read")
            fields = {**request.query_params, **_fields_in(body.strip())}
            return model.model_validate(
                {key: value for key, value in fields.items() if value not in (None, "")}
            )
        except ValidationError as error:
            raise invalid(error.errors()) from None
        except ValueError as error:
            raise RefusalError(
                400, "bad_request", f"The body is not a URL-encoded form or JSON: {error}."
            ) from None

    return read


def _fields_in(body: bytes) -> dict[str, Any]:
    if not body.startswith((b"{", b"[")) and body != b"null":
        return dict(parse_qsl(body.strip(b"&").decode(), strict_parsing=True, errors="strict"))
    fields = from_json(body) or {}
    if not isinstance(fields, dict):
        raise ValueError("it must be an object")
    if isinstance(fields.get("clock"), dict):
        fields |= {f"clock.{key}": value for key, value in fields.pop("clock").items()}
    return fields


def invalid(errors: Any) -> RefusalError:
    sentences = (f"{error['loc'][-1]}: {error['msg']}." for error in errors)
    return RefusalError(400, "bad_request", " ".join(sentences))


def documented_body(model: type[BaseModel]) -> dict[str, Any]:
    """For `openapi_extra`, since FastAPI describes only the bodies that it reads itself."""
    schema = model.model_json_schema()
    kinds = ("application/x-www-form-urlencoded", "application/json")
    return {
        "requestBody": {
            "required": "required" in schema,
            "content": {kind: {"schema": schema} for kind in kinds},
        }
    }
