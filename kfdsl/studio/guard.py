"""Only the studio's own page may talk to the studio, and that page may load nothing from elsewhere."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kfdsl.studio.errors import error_response

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 200_000
_LARGER = {
    "/api/pack/art": 30_000_000,
    "/api/pack/import": 5_000_000,
    "/api/pack/text": 5_000_000,
    "/api/pack/complete-text": 5_000_000,
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def with_headers(send: Send, added: dict[str, str]) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in added.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers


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
