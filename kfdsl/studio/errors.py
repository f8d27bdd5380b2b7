"""Why the studio will not do what the page asked, and how the page is told."""

from collections.abc import Iterable

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from kfdsl.runner.store import NoSuchGame
from kfdsl.support.diagnostics import Diagnostic, KfdslError, PackError

EXPECTED_ERRORS = (KfdslError, RequestValidationError, HTTPException, OSError)


class Refused(KfdslError):
    """Nothing has changed."""


class NotFound(Refused):
    """There is no such game, tile or piece."""


def most_severe(diagnostics: Iterable[Diagnostic]) -> Diagnostic:
    return min(diagnostics, key=lambda each: each.severity != "error")


def message_of(error: KfdslError) -> str:
    if not isinstance(error, PackError):
        return str(error)
    first = most_severe(error.diagnostics)
    return f"{first.message} ({first.span.file}, line {first.span.line})"


def error_response(status: int, message: str) -> Response:
    return JSONResponse({"message": message.encode(errors="replace").decode()}, status)


def handle_error(request: Request, error: Exception) -> Response:
    match error:
        case KfdslError():
            return error_response(404 if isinstance(error, NotFound | NoSuchGame) else 409, message_of(error))
        case RequestValidationError():
            first = error.errors()[0]
            return error_response(422, f"{first['loc'][-1]}: {first['msg']}")
        case HTTPException():
            return error_response(error.status_code, error.detail)
    return error_response(500, str(error))
