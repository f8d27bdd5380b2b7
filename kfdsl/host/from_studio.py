"""The host that the studio's lobby starts. It has a port of its own, and ends with the studio."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from kfdsl.host.addresses import public_url
from kfdsl.host.host import NO_TABLE, Host, PackSource, SeatLink, TilesSource
from kfdsl.host.links import Links, hash_of
from kfdsl.host.serving import Address, serving
from kfdsl.records.record import Record
from kfdsl.runner.saves import HOST_LINKS
from kfdsl.support.refusals import Refused
from kfdsl.web.listening import LOOPBACK, Reach

_EVERY_NETWORK = "0.0.0.0"


class StudioHost:
    """A host that can show again the links that it made. Their keys are in its memory alone."""

    def __init__(self) -> None:
        self._lock, self._stack = threading.RLock(), ExitStack()
        self._running: tuple[Reach, Host] | None = None
        self._links: dict[int | None, list[SeatLink]] = {}  # by the table

    def serve(self, folder: Path, reach: Reach, source: PackSource, tiles: TilesSource) -> None:
        url = reach.url and public_url(reach.url)  # a bad one must not stop the host that is running
        with self._lock:
            if not self._running or self._running[0] != reach:
                address = Address(_EVERY_NETWORK if reach.home_network else LOOPBACK, url=url)
                self.stop()
                running = self._stack.enter_context(serving(folder, source, address, tiles=tiles))
                self._running = reach, running.host

    def add_table(self, record_of: Callable[[int], Record] | None) -> dict[str, object]:
        with self._lock:
            if not self._running:
                raise Refused("the tables are not being served")
            host = self._running[1]
            table = host.add_table(record_of(host.games_so_far)) if record_of else NO_TABLE
            if table["watch"]:
                self._links[table["table"]] = [*table["seats"], table["watch"]]
            if not self._shown_again(None):
                self._links[None] = [host.another_host_link()]
            return {**table, "host": self._shown_again(None)[0], "port": host.links.port}

    def tables(self, folder: Path) -> dict[int, object]:
        with self._lock:
            return {id: self._shown_again(id) for id in Links(folder / HOST_LINKS).tables()}

    def served(self) -> dict[str, object] | None:
        running = self._running
        return running and {**running[0].model_dump(), "port": running[1].links.port}

    def _shown_again(self, table: int | None) -> list[SeatLink]:
        """Those of a table's links that still work, at the address that is served now."""
        if not self._running:
            return []
        host = self._running[1]
        keys = {each["link"].partition("#")[2]: each["name"] for each in self._links.get(table, ())}
        return [host.link(name, key) for key, name in keys.items() if host.links.access(hash_of(key))]

    def stop(self) -> None:
        with self._lock:
            self._running = None
            self._stack.close()
