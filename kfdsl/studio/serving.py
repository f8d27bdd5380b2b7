"""Listening on this computer alone."""

import errno
import logging
import os
import socket

import uvicorn

from kfdsl.studio.app import studio_app
from kfdsl.studio.errors import Refused
from kfdsl.studio.guard import LOOPBACK
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import own_fault

USUAL_PORTS = range(8640, 8660)
_GRACE_SECONDS = 2


def listen(port: int | None) -> socket.socket:
    """Port 0 is any free one. Without a port it is the first free usual one, so that an open page finds the
    studio again after a restart."""
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server((LOOPBACK, candidate))
        except OSError as error:
            cause = (
                "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
            )
    raise Refused(f"the studio cannot listen on port {candidate}: {cause}. Choose another with --port")


def server(workspace: Workspace, listener: socket.socket) -> uvicorn.Server:
    """Start it with `.run([listener])`."""
    logging.getLogger("uvicorn.error").addFilter(_in_one_line)
    config = uvicorn.Config(
        studio_app(workspace, listener.getsockname()[1]),
        log_level="error",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)


def _in_one_line(record: logging.LogRecord) -> bool:
    if record.exc_info and not os.environ.get("KFDSL_DEBUG"):
        record.msg, record.args = own_fault(record.exc_info[1]), ()
        record.exc_info = None
    return True
