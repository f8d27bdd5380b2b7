"""Only the studio's own page, given the key, may talk to the studio. It may load nothing from elsewhere."""

from secrets import compare_digest

from starlette.datastructures import Headers, QueryParams
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kfdsl.packs import archive
from kfdsl.web.errors import error_response
from kfdsl.web.headers import HEADERS, with_headers
from kfdsl.web.listening import LOOPBACK

LARGEST_REQUEST = 200_000
_SHIPPED_FILES = ("/static/", "/fonts/")
_LARGER = {
    "/api/pack/open-file": archive.LARGEST,
    "/api/pack/art": 30_000_000,
    "/api/pack/import": 5_000_000,
    "/api/pack/text": 5_000_000,
    "/api/pack/complete-text": 5_000_000,
    "/api/pack/preview-text": 5_000_000,
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, key: str) -> None:
        self._app, self._key = app, key.encode()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        rejection = self._rejection(scope) if scope["type"] != "lifespan" else None
        await (rejection or self._app)(scope, receive, with_headers(send, HEADERS))

    def _rejection(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return error_response(403, "the studio answers only at its own address")
        is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none") or scope["path"] == "/"
        if not is_own or headers.get("origin", f"http://{host}") != f"http://{host}":
            return error_response(403, "the studio answers only its own page")
        key = QueryParams(scope["query_string"]).get("key") or headers.get("authorization", "")
        is_public = scope["path"] == "/" or scope["path"].startswith(_SHIPPED_FILES)
        if not is_public and not compare_digest(key.removeprefix("Bearer ").encode(), self._key):
            return error_response(401, "this needs the key: open the link that `kfdsl studio` printed")
        length = headers.get("content-length", "0")
        largest = _LARGER.get(scope["path"], LARGEST_REQUEST)
        if "transfer-encoding" in headers or not length.isdigit() or int(length) > largest:
            return error_response(413, f"a request must state its length, of at most {largest:,} bytes")
        return None
