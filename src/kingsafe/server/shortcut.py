"""Past FastAPI's middleware, for the traffic that is nearly all of a server's work."""

from __future__ import annotations

from fastapi import FastAPI, Request
from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send

from kingsafe.errors import ChessError
from kingsafe.server.app import MOVE_PATHS, refuse
from kingsafe.server.routes.moves import MoveRoute
from kingsafe.server.streams import DIRECT_SEND


class Shortcut:
    """Takes moves straight to their route, and streams' lines straight out.

    It is only for `kingsafe serve`, where nobody can have added middleware that must see them.
    """

    def __init__(self, app: FastAPI) -> None:
        self._app, self._move = app, MoveRoute(app.state.club)
        self._move_paths = [compile_path(path)[0] for path in MOVE_PATHS.values()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for pattern in self._move_paths if scope.get("method") == "POST" else ():
            if found := pattern.match(scope["path"]):
                scope["app"], scope["path_params"] = self._app, found.groupdict()
                try:
                    await self._move(scope, receive, send)
                except ChessError as error:
                    await (await refuse(Request(scope), error))(scope, receive, send)
                return
        scope[DIRECT_SEND] = send
        await self._app(scope, receive, send)
