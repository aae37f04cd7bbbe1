"""The page for browsers: its files, and the routes that only it needs."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from kingsafe.server.routes import boards, sessions
from kingsafe.study.piece_styles import USUAL_SHAPES

FOLDER = Path(__file__).with_name("static")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # or an upgrade would mix old modules with new
}


class _Files(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers.update(_HEADERS)
        if Path(full_path).suffix == ".js":  # Windows may say text/plain, which browsers refuse
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def document() -> str:
    """index.html, with the pieces of chess. The page asks for the others when it needs them."""
    pieces = "".join(f'<g id="piece-{name}">{shape}</g>' for name, shape in USUAL_SHAPES.items())
    return (FOLDER / "index.html").read_text(encoding="utf-8").replace("<!-- pieces -->", pieces)


def add_page(app: FastAPI) -> None:
    text = document()

    async def index(_: Request) -> Response:
        return HTMLResponse(text, headers=_HEADERS)

    app.add_route("/", index, ["GET"], include_in_schema=False)
    app.include_router(boards.router)
    app.include_router(sessions.router)
    app.mount("/page/files", _Files(directory=FOLDER))
