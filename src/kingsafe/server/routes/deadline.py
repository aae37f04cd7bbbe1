"""What every route does: it answers by its deadline, ignores no parameter, and reads in turn."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any

from fastapi import Depends, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import BaseModel

from kingsafe.errors import StoreError
from kingsafe.server.api.requests import (
    documented_body,
    has_body,
    known_fields,
    names_in,
    read_body,
    refuse_body,
)
from kingsafe.server.auth import authenticate, bearer_token
from kingsafe.server.context import Context, TheContext
from kingsafe.server.errors import RefusalError
from kingsafe.server.streams.connections import Stream
from kingsafe.server.turns import Reader
from kingsafe.service.waiting import TOO_LATE, Deadline, UnconfirmedError, seconds_left

_GRACE_SECONDS = 0.5  # for the route's own answer, which knows more


async def count_costly(context: TheContext, request: Request) -> None:
    context.turns.count_costly(request.state.reader)


COSTLY = [Depends(count_costly)]  # the `dependencies` of a read that has a rate


class TimelyRoute(APIRoute):
    """The service gives up at the deadline by itself. This is for a request that has no thread."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        extra = (options.pop("openapi_extra", None) or {}) | documented_body(endpoint)
        super().__init__(path, endpoint, openapi_extra=extra, **options)

    def takes_turns(self) -> bool:
        return "GET" in (self.methods or ()) or self._is_costly()

    def _is_costly(self) -> bool:
        return COSTLY[0] in self.dependencies

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer, takes_turns = super().get_route_handler(), self.takes_turns()
        known = list(_query_names(self.dependant))
        body = (self.openapi_extra or {}).get("requestBody", {}).get("content", {})
        known += body.get("application/json", {}).get("schema", {}).get("properties", ())

        async def handle_now(request: Request) -> Response:
            known_fields(request.query_params.multi_items(), known)
            if not body and has_body(request.scope):
                await refuse_body(request, request.app.state.context)
            return await answer(request)

        async def handle_in_turn(request: Request) -> Response:
            context = request.app.state.context
            if body or has_body(request.scope):
                await read_body(request, context)  # or a slow sender would keep the turn
            reader = request.state.reader = await _reader(context, request)
            async with context.turns.of(reader, seconds_left(), is_costly=self._is_costly()):
                return await handle_now(request)

        handle = handle_in_turn if takes_turns else handle_now

        async def handle_in_time(request: Request) -> Response:
            with Deadline(request.app.state.context.limits.request_seconds):
                handling = asyncio.create_task(handle(request))
                try:
                    async with asyncio.timeout(seconds_left() + _GRACE_SECONDS):
                        return await asyncio.shield(handling)
                except (TimeoutError, asyncio.CancelledError) as error:
                    handling.add_done_callback(_discard)
                    if isinstance(error, asyncio.CancelledError):
                        raise
            may_have_written = request.method == "POST" and not takes_turns
            raise UnconfirmedError if may_have_written else StoreError(TOO_LATE)

        return handle_in_time


class ImmediateRoute(TimelyRoute):
    """For a read that is cheap, and must not wait behind others."""

    def takes_turns(self) -> bool:
        return False


async def _reader(context: Context, request: Request) -> Reader:
    with suppress(RefusalError, StoreError):  # the route raises them, if it needs a token
        return Reader("account", (await authenticate(context, bearer_token(request.scope))).id)
    return Reader("address", request.client.host if request.client else "")


def _query_names(dependant: Dependant) -> Iterator[str]:
    for field in dependant.query_params:
        kind = field.field_info.annotation
        is_model = isinstance(kind, type) and issubclass(kind, BaseModel)
        yield from names_in(kind) if is_model else [field.alias]  # type: ignore[arg-type]
    for each in dependant.dependencies:
        yield from _query_names(each)


def _discard(handling: asyncio.Task[Response]) -> None:
    is_answered = not handling.cancelled() and handling.exception() is None
    if is_answered and isinstance(stream := handling.result(), Stream):
        stream.cleanup.close()
