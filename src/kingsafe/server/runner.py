"""Running the application under uvicorn, in one process or several."""

from __future__ import annotations

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from kingsafe.errors import ChessError
from kingsafe.server.app import create_app, end_streams_at_shutdown
from kingsafe.server.limits import Limits
from kingsafe.server.shortcut import Shortcut
from kingsafe.service.game_service import GameService

_BACKLOG = 4096
_ALLOCATIONS_A_COLLECTION = 20_000
_SHUTDOWN_SECONDS = 10
_IDLE_CONNECTION_SECONDS = 75  # longer than a proxy's, so that it is the proxy that hangs up


def listening_socket(host: str, port: int, limits: Limits) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        raise ChessError(f"Cannot listen on {host} port {port}: {error}") from None
    if sys.platform == "linux":  # or a dropped reader's connection would linger with its last lines
        listener.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, limits.stalled_seconds * 1000
        )
    return listener


def run(url: str, listener: socket.socket, workers: int, limits: Limits) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    _allow_many_connections()
    config = uvicorn.Config(
        partial(_worker, url, limits),
        factory=True,
        workers=workers,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        backlog=_BACKLOG,
        timeout_keep_alive=_IDLE_CONNECTION_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    # uvicorn raises its signal again after shutting down, which would be an exit by that signal.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _worker(url: str, limits: Limits) -> Shortcut:
    service = GameService(url)
    app = create_app(service, limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        end_streams_at_shutdown(app)
        # By default the collector walks every library's objects, and each request's twice or more.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
        yield
        await asyncio.to_thread(service.close)

    app.router.lifespan_context = lifespan
    return Shortcut(app)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
