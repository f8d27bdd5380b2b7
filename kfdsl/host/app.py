"""The host as a web application: the table's page, its pictures, and the socket."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from kfdsl.host.connection import Connections
from kfdsl.host.host import Host
from kfdsl.support.refusals import NotFound
from kfdsl.web.errors import EXPECTED_ERRORS, handle_error
from kfdsl.web.headers import HEADERS, with_headers
from kfdsl.web.page_files import MEDIA_TYPES, STATIC, font_routes

_SERVED = ("*.svg", "css/*.css", "js/page/*.js", "js/table/*.js", "js/host/*.js")
_HEADERS = HEADERS | {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}


def page_files() -> dict[str, Path]:
    """All that is served under /static. The page is the studio's, with the host's own js/main.js."""
    files = {path.relative_to(STATIC).as_posix(): path for each in _SERVED for path in STATIC.glob(each)}
    return files | {"js/main.js": STATIC / "js" / "host_main.js"}


def host_app(host: Host) -> FastAPI:
    files = page_files()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        host.stop()

    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    app.add_middleware(_AddingHeaders)
    for error in EXPECTED_ERRORS:
        app.add_exception_handler(error, handle_error)
    app.add_api_websocket_route("/socket", Connections(host).serve)
    app.include_router(host.pictures.routes())
    app.include_router(font_routes())

    @app.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/static/{name:path}")
    def static(name: str) -> Response:
        if name not in files:
            raise NotFound("there is no such page")
        return FileResponse(files[name], media_type=MEDIA_TYPES[files[name].suffix])

    return app


class _AddingHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(_HEADERS)
        # Safari before 15.4 does not count a socket to the page's own host as 'self'.
        if re.fullmatch(r"[\w.:-]+", host := Headers(raw=scope.get("headers", [])).get("host", ""), re.ASCII):
            own = f"connect-src ws://{host} wss://{host}"
            headers["Content-Security-Policy"] = headers["Content-Security-Policy"].replace(
                "connect-src", own
            )
        await self._app(scope, receive, with_headers(send, headers))
