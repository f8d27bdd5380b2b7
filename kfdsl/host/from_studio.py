"""The host that the studio's lobby starts. It has a port of its own, and ends with the studio."""

import threading
from contextlib import ExitStack
from pathlib import Path

from kfdsl.host.addresses import public_url
from kfdsl.host.host import NO_TABLE, Host, PackSource
from kfdsl.host.serving import Address, serving
from kfdsl.records.saved_game import Record
from kfdsl.web.listening import LOOPBACK, Reach

_EVERY_NETWORK = "0.0.0.0"


class StudioHost:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock, self._stack = threading.Lock(), ExitStack()
        self._running: tuple[Reach, Host] | None = None

    def start(self, reach: Reach, source: PackSource, record: Record | None) -> dict[str, object]:
        url = reach.url and public_url(reach.url)  # a bad one must not stop the host that is running
        with self._lock:
            if not self._running or self._running[0] != reach:
                address = Address(_EVERY_NETWORK if reach.home_network else LOOPBACK, url=url)
                self.stop()
                self._running = reach, self._stack.enter_context(serving(self._folder, source, address)).host
            host = self._running[1]
            table = host.add_table(record) if record else NO_TABLE
            return {**table, "host": host.another_host_link(), "port": host.links.port}

    def stop(self) -> None:
        self._running = None
        self._stack.close()
