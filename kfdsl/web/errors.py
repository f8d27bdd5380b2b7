"""Errors, as responses that the page can show."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import NotFound, message_of

EXPECTED_ERRORS = (KfdslError, RequestValidationError, HTTPException, OSError)


def error_response(status: int, message: str) -> Response:
    return JSONResponse({"message": message.encode(errors="replace").decode()}, status)


def handle_error(request: Request, error: Exception) -> Response:
    match error:
        case KfdslError():
            return error_response(404 if isinstance(error, NotFound) else 409, message_of(error))
        case RequestValidationError():
            first = error.errors()[0]
            return error_response(422, f"{first['loc'][-1]}: {first['msg']}")
        case HTTPException():
            return error_response(error.status_code, error.detail)
    return error_response(500, str(error))
