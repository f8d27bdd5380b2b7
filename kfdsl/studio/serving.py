"""The studio's web server."""

import socket

import uvicorn

from kfdsl.studio.app import studio_app
from kfdsl.studio.table.hosting import Hosting
from kfdsl.studio.workspace import Workspace
from kfdsl.web.listening import uvicorn_server


def server(workspace: Workspace, listener: socket.socket, key: str, hosting: Hosting) -> uvicorn.Server:
    """The studio, for whoever has the key. Start it with `.run([listener])`."""
    return uvicorn_server(studio_app(workspace, listener.getsockname()[1], key, hosting), ws="none")
