"""Starting and stopping a host."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from kfdsl.host.addresses import public_url, url_of
from kfdsl.host.app import host_app
from kfdsl.host.host import Host, PackSource, TilesSource
from kfdsl.host.limits import USUAL_LIMITS, Limits
from kfdsl.host.links import Links
from kfdsl.runner.saves import HOST_LINKS, HOST_LOCK
from kfdsl.support.refusals import Refused
from kfdsl.web.listening import HOST_PORTS, LOOPBACK, listen, uvicorn_server
from kfdsl.yamlio.atomic_write import make_private_folder

_SPARE_CONNECTIONS = 500  # for pages that are loading
_SECONDS_BETWEEN_CHECKS = 0.02


@dataclass(frozen=True)
class Address:
    """Where to serve. Without a port, the folder's last one keeps its links working."""

    listen: str = LOOPBACK
    port: int | None = None
    url: str | None = None


@dataclass(frozen=True)
class Running:
    host: Host
    thread: threading.Thread
    port: int


@contextmanager
def serving(
    folder: Path,
    source: PackSource,
    address: Address,
    limits: Limits = USUAL_LIMITS,
    tiles: TilesSource = list,
) -> Iterator[Running]:
    """A host that answers from its own thread until the block ends, and then leaves each save whole."""
    url = address.url and public_url(address.url)
    make_private_folder(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / HOST_LOCK, timeout=0, thread_local=False))
        except Timeout:
            raise Refused(f"another host is serving {folder}: make a table on its page, or stop it") from None
        links = Links(folder / HOST_LINKS)
        usual = [links.port, *HOST_PORTS] if links.port else HOST_PORTS
        listener = stack.enter_context(listen(address.port, address.listen, usual))
        bound, links.port = listener.getsockname()[:2]
        assert links.port
        host = Host(folder, links, url or url_of(bound, links.port), source, tiles, limits)
        server = _server(host)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(host.merge_journals)
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        while not server.started:
            thread.join(_SECONDS_BETWEEN_CHECKS)
            if not thread.is_alive():
                raise Refused("the host could not start")
        yield Running(host, thread, links.port)


def _server(host: Host) -> uvicorn.Server:
    connections = host.limits.connections + _SPARE_CONNECTIONS
    _allow_open_files(2 * connections)
    return uvicorn_server(
        host_app(host),
        ws="websockets-sansio",
        ws_max_size=host.limits.message_bytes,
        # The length of a compressed message would tell an eavesdropper about its secrets.
        ws_per_message_deflate=False,
        limit_concurrency=connections,
    )


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files. Each connection is one, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most) if most > 0 else wanted, most))
