"""Reading a request's parameters. Clients send forms and JSON alike, with flat keys."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from kingsafe.errors import quoted
from kingsafe.server.context import TheContext
from kingsafe.server.errors import RefusalError, over_limit, unsupported
from kingsafe.service.waiting import seconds_left

_Model = TypeVar("_Model", bound=BaseModel)
# Lichess's switches for what this server lacks. Clients send them turned off, which is honoured.
_ALWAYS_OFF = (
    *("challenge", "conditions.playYourGames", "division", "exists", "fideId", "friend"),
    *("literate", "matchup", "names", "profile", "rank", "trophies", "withBookmarked"),
    *("withGameMetas", "withSignal"),
)
_LARGE_BODY_BYTES = 1024 * 1024  # the largest report file, with room to spare
_BODY = "kingsafe.body"  # in a scope, once it has been read
_LOST_PLUS = re.compile(r"\w +[0-9.]+s?(?![\w.])")  # as in `5m 2s`, which would be 302 seconds

Fields = list[tuple[str, Any]]


def known_fields(given: Fields, known: Collection[str]) -> dict[str, Any]:
    """Nothing is silently ignored: not an unknown name, nor the first of two values for one."""
    fields: dict[str, Any] = {}
    for name, value in given:
        if name not in known:
            if not _asks_nothing(name, value):
                takes = ", ".join(known) or "none"
                why = f"this route has no such parameter. It takes {takes}."
                raise unsupported(quoted(name), why)
        elif fields.get(name) in (None, ""):
            fields[name] = value
        elif value not in (None, "", fields[name]):
            raise RefusalError(
                400, "bad_request", f"{name}: give it once, with commas if it takes a list."
            )
    return fields


def _asks_nothing(name: str, value: object) -> bool:
    is_off = value is False or value in ("false", "False")
    return value in (None, "") or (is_off and name in _ALWAYS_OFF)


def without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, "")}


def names_in(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def listed(text: str | bytes, what: str, most: int) -> list[str]:
    """What is parted by commas."""
    text = text if isinstance(text, str) else text.decode(errors="replace")
    items = [*filter(None, map(str.strip, text.split(",")))]
    if len(items) > most:
        raise over_limit(most, f"{what} in a request")
    return items


async def read_body(request: Request, context: TheContext) -> bytes:
    if _BODY not in request.scope:
        request.scope[_BODY] = await _receive_body(request, context.limits.body_bytes)
    body: bytes = request.scope[_BODY]
    return body


async def _receive_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    too_large = RefusalError(413, "too_large", f"A body has at most {limit:,} bytes.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    try:
        async with asyncio.timeout(seconds_left()):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (ClientDisconnect, TimeoutError):
        raise RefusalError(400, "bad_request", "The body was cut short.") from None
    return bytes(body)


def has_body(scope: Scope) -> bool:
    for name, value in scope["headers"]:
        if name == b"transfer-encoding" or (name == b"content-length" and value != b"0"):
            return True
    return False


async def refuse_body(request: Request, context: TheContext) -> None:
    """For a route that takes none."""
    for name, value in _body_fields(request, await read_body(request, context)):
        if not _asks_nothing(name, value):
            raise unsupported(quoted(name), "this route reads no body.")


def parameters_as(model: type[_Model], request: Request, body: bytes) -> _Model:
    """What the query and the body say. Null or empty counts as left out."""
    given = _from_a_form(request.query_params.multi_items()) + _body_fields(request, body)
    fields = known_fields(given, names_in(model))
    try:
        read = model.model_validate(without_blanks(fields))
    except ValidationError as error:
        raise invalid(error.errors()) from None
    for name, value in read.model_dump(by_alias=True).items():
        if isinstance(fields.get(name), bool) and not isinstance(value, bool):  # true is not 1
            raise RefusalError(400, "bad_request", f"{name}: Input should be a number.")
    return read


@cache
def body_model(endpoint: Callable[..., object]) -> Any:
    """What a route's parameter `body` holds: a model, or `bytes`. None if it has no such."""
    return get_type_hints(endpoint).get("body")


async def _body(request: Request, body: Text) -> Any:
    return parameters_as(body_model(request.scope["endpoint"]), request, body)


async def _large_body(request: Request, context: TheContext) -> Any:
    limit = max(_LARGE_BODY_BYTES, context.limits.body_bytes)
    return await _body(request, await _receive_body(request, limit))


# The types of a route's parameter `body`. As in `Body[ChatBody]`, it is a form or JSON, and the
# query. A large one may hold a file, so put it after the check of who is asking.
Text = Annotated[bytes, Depends(read_body)]
Body = Annotated[_Model, Depends(_body)]
LargeBody = Annotated[_Model, Depends(_large_body)]


def _body_fields(request: Request, body: bytes) -> Fields:
    body = body.strip()
    try:
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise ValueError("multipart is not read")
        if body.startswith((b"{", b"[")) or body == b"null":
            return _json_fields(body)
        form = parse_qsl(body.strip(b"&").decode(), strict_parsing=True, errors="strict")
    except ValueError as error:
        raise RefusalError(
            400, "bad_request", f"The body is not a URL-encoded form or JSON: {error}."
        ) from None
    return _from_a_form(form)


def _json_fields(body: bytes) -> Fields:
    fields = from_json(body) or {}
    if not isinstance(fields, dict):
        raise ValueError("it must be an object")
    clock = fields.pop("clock") if isinstance(fields.get("clock"), dict) else {}
    return [*fields.items(), *((f"clock.{key}", value) for key, value in clock.items())]


def _from_a_form(fields: Fields) -> Fields:
    for name, value in fields:
        if name == "clock" and _LOST_PLUS.search(value):
            raise RefusalError(
                400,
                "invalid_clock",
                f"clock: {quoted(value)} has a space, which is how a form reads +. Write + as %2B.",
            )
    return fields


def invalid(errors: Any) -> RefusalError:
    sentences = (
        f"{error['loc'][-1]}: {error['msg'].removeprefix('Value error, ')}." for error in errors
    )
    return RefusalError(400, "bad_request", " ".join(sentences))


def documented_body(endpoint: Callable[..., object]) -> dict[str, Any]:
    """For `openapi_extra`, since FastAPI describes only the bodies that it reads itself."""
    model = body_model(endpoint)
    if model is None:
        return {}
    if model is bytes:
        return {"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}}
    schema = model.model_json_schema()
    kinds = ("application/x-www-form-urlencoded", "application/json")
    content = {kind: {"schema": schema} for kind in kinds}
    return {"requestBody": {"required": "required" in schema, "content": content}}
