"""Only the studio's own page may talk to the studio, and that page may load nothing from elsewhere."""

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kfdsl.web.errors import error_response
from kfdsl.web.headers import HEADERS, with_headers
from kfdsl.web.listening import LOOPBACK

LARGEST_REQUEST = 200_000
_LARGER = {
    "/api/pack/art": 30_000_000,
    "/api/pack/import": 5_000_000,
    "/api/pack/text": 5_000_000,
    "/api/pack/complete-text": 5_000_000,
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        rejection = self._rejection(scope) if scope["type"] == "http" else None
        await (rejection or self._app)(scope, receive, with_headers(send, HEADERS))

    def _rejection(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return error_response(403, "the studio answers only at its own address")
        is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none") or scope["path"] == "/"
        if not is_own or headers.get("origin", f"http://{host}") != f"http://{host}":
            return error_response(403, "the studio answers only its own page")
        length = headers.get("content-length", "0")
        largest = _LARGER.get(scope["path"], LARGEST_REQUEST)
        if "transfer-encoding" in headers or not length.isdigit() or int(length) > largest:
            return error_response(413, f"a request must state its length, of at most {largest:,} bytes")
        return None
