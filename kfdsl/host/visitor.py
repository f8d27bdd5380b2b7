"""One open page, and the messages on their way to it."""

import asyncio
import json
from typing import NamedTuple

from kfdsl.host.links import Access
from kfdsl.host.patches import patch_between
from kfdsl.table.protocol import TableMessage, TableView
from kfdsl.table.sitting import Window


class Closing(NamedTuple):
    """A WebSocket's close code, and the reason that the page shows."""

    code: int
    reason: str


BAD_LINK = Closing(4001, "this link does not work, or no longer does: ask the host for a new one")
SEAT_IS_GIVEN_AWAY = Closing(BAD_LINK.code, "a bot now plays your seat: to watch, ask the host for a link")
BAD_MESSAGE = Closing(1008, "the host cannot read this page's message")
TOO_FAST = Closing(1008, "this page sent too many messages")
TOO_SLOW = Closing(1013, "this page fell too far behind")
FULL = Closing(1013, "the host has too many connections")
LINK_IS_BUSY = Closing(1013, "this link is open in too many windows")
TABLE_IS_DAMAGED = Closing(1011, "the host cannot open this game's file")


class Visitor:
    """An open page. Sending to it never waits, so a slow page holds up nobody else."""

    def __init__(self, key_hash: str, access: Access, most_unread: int) -> None:
        self.key_hash, self.access = key_hash, access
        self._view: TableView | None = None
        self.outbox: asyncio.Queue[str | Closing] = asyncio.Queue()
        self.is_closing = False
        self._most_unread = most_unread

    @property
    def window(self) -> Window:
        return Window(self.access.seat, log_mark=self._view["log_mark"] if self._view else "")

    def tell(self, news: TableMessage) -> None:
        """Send the table's news. The first view goes whole, and each later one as a patch."""
        self.send({**news, "view": patch_between(self._view, news["view"])})
        self._view = news["view"]

    def send(self, message: dict[str, object]) -> None:
        if self.outbox.qsize() >= self._most_unread:
            self.close(TOO_SLOW)
        elif not self.is_closing:
            self.outbox.put_nowait(json.dumps(message, separators=(",", ":")))

    def close(self, closing: Closing) -> None:
        """End the connection, and drop what is unread. A page that comes back is sent the table anew."""
        if not self.is_closing:
            self.is_closing = True
            while not self.outbox.empty():
                self.outbox.get_nowait()
            self.outbox.put_nowait(closing)
