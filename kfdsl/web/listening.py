"""Listening on a port, and the web server behind it."""

import errno
import logging
import os
import socket
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI
from pydantic import BaseModel, Field

from kfdsl.support.diagnostics import own_fault
from kfdsl.support.refusals import Refused

if TYPE_CHECKING:
    import uvicorn

LOOPBACK = "127.0.0.1"
STUDIO_PORTS, HOST_PORTS = range(8640, 8660), range(8660, 8680)
_GRACE_SECONDS = 2


class Reach(BaseModel):
    """Who can reach the host besides this computer. `url` is that of a proxy in front of it."""

    home_network: bool = False
    url: str | None = Field(default=None, max_length=200)


def listen(port: int | None, address: str = LOOPBACK, usual: Sequence[int] = STUDIO_PORTS) -> socket.socket:
    """A socket on a port, where 0 is any free one. Without a port it is the first free usual one, so that
    an open page finds its server again after a restart."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in (*usual, 0) if port is None else (port,):
        try:
            return _without_delay(socket.create_server((address, candidate), family=family))
        except OSError as error:
            number = error.errno or 0
        if number == errno.EADDRNOTAVAIL or number <= 0:
            raise Refused(f'kfdsl cannot listen on "{address}", which is no address of this computer')
    cause = "it is in use" if number == errno.EADDRINUSE else os.strerror(number).lower()
    raise Refused(f"kfdsl cannot listen on port {candidate}: {cause}. Choose another with --port")


def _without_delay(listener: socket.socket) -> socket.socket:
    """The socket, set so that no small message waits 40 ms. asyncio does this only for its own."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def uvicorn_server(app: FastAPI, **settings: Any) -> "uvicorn.Server":
    """The server of an app. It logs nothing but errors, and trusts no proxy's headers."""
    import uvicorn

    logging.getLogger("uvicorn.error").addFilter(_in_one_line)
    config = uvicorn.Config(
        app,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        **settings,
    )
    return uvicorn.Server(config)


def _in_one_line(record: logging.LogRecord) -> bool:
    if record.exc_info and not os.environ.get("KFDSL_DEBUG"):
        record.msg, record.args = own_fault(record.exc_info[1]), ()
        record.exc_info = None
    return True
