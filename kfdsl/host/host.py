"""The tables in a folder, who is at them, and what the host's own page may do."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypedDict, assert_never

import segno

from kfdsl.bots.registry import BOTS
from kfdsl.host.bot_pool import BotPool
from kfdsl.host.limits import Limits, Rate
from kfdsl.host.links import HOST, Access, Links, hash_of
from kfdsl.host.messages import CloseTable, GiveToBot, HostRequest, ListTables, NewTable, Renew
from kfdsl.host.pictures import HostedPictures
from kfdsl.host.table import HostedTable
from kfdsl.host.visitor import BAD_LINK, LINK_IS_BUSY, SEAT_IS_GIVEN_AWAY, TABLE_IS_DAMAGED, Closing, Visitor
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record
from kfdsl.render import Art
from kfdsl.runner.runner import HUMAN
from kfdsl.runner.saves import games_in, merge_journal
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import listing
from kfdsl.table.featuring import TileToFeature, choices_of
from kfdsl.table.opening import open_sitting, record_for, summary_of

PackSource = Callable[[], tuple[Ruleset, Art]]
"""Gives the pack for a new table, as it is now. Raises KfdslError while it has errors."""
TilesSource = Callable[[], list[str]]
"""Gives the ids of the tiles that a new table features, unless they are unticked."""


class SeatLink(TypedDict):
    name: str
    link: str
    qr: str


class TableLinks(TypedDict):
    table: int | None
    seats: list[SeatLink]
    watch: SeatLink | None


NO_TABLE = TableLinks(table=None, seats=[], watch=None)


class Host:
    """The tables of a folder, whose links start with `url`. Any thread may call its plain methods."""

    def __init__(
        self, folder: Path, links: Links, url: str, source: PackSource, tiles: TilesSource, limits: Limits
    ) -> None:
        self.links, self.url, self.limits = links, url, limits
        self.pictures = HostedPictures()
        self._folder, self._source, self._tiles = folder, source, tiles
        self._bots = BotPool()
        self._adding = threading.Lock()
        self._tables = {id: HostedTable(self._path(id), self._bots) for id in links.tables()}
        self._visitors: list[Visitor] = []
        self._join_rates: dict[str, Rate] = defaultdict(lambda: Rate(limits.joins_a_second, limits.burst))
        self._player_counts: list[int] = []
        self._to_feature: list[TileToFeature] = []
        self._read_pack_if_sound()

    @property
    def games_so_far(self) -> int:
        return games_in(self._folder)

    def _path(self, id: int) -> Path:
        return self._folder / f"game-{id}.json"

    def _read_pack(self) -> Ruleset:
        rules, art = self._source()
        self.pictures.use(art)
        self._player_counts, self._to_feature = list(rules.player_counts), choices_of(rules, self._tiles())
        return rules

    def _read_pack_if_sound(self) -> None:
        with suppress(KfdslError):  # a saved game holds its own pack
            self._read_pack()

    def link(self, name: str, key: str) -> SeatLink:
        """A link with its key after the #, which a browser puts in no request and no referrer."""
        link = f"{self.url}/#{key}"
        return {
            "name": name,
            "link": link,
            "qr": segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
        }

    def another_host_link(self) -> SeatLink:
        """One more link to the host's page. The earlier ones cannot be shown again, and go on working."""
        return self.link("The host", self.links.issue([HOST], keep_old=True)[0])

    def add_table(self, record: Record) -> TableLinks:
        """Start a table, and give its links, which can never be shown again. Raises KfdslError."""
        runner = open_sitting(record).runner
        with self._adding:
            if len(self._tables) >= self.limits.tables:
                raise Refused(f"a host has at most {self.limits.tables} tables: close one on the host's page")
            id = next(id for id in count(1) if id not in self._tables and not self._path(id).exists())
            runner.save_as(self._path(id))
            *keys, watch = self.links.issue([Access(id, seat) for seat in (*runner.people, None)])
            self._tables[id] = HostedTable(self._path(id), self._bots)
        seats = [self.link(record.names[seat], key) for seat, key in zip(runner.people, keys, strict=True)]
        return {"table": id, "seats": seats, "watch": self.link("Onlookers", watch)}

    def _add_table_for(self, new: NewTable) -> TableLinks:
        for seat in new.players:
            if seat.bot:
                _require_plain(seat.bot)
        rules = self._read_pack()
        wanted = new.among([tile["id"] for tile in self._to_feature])
        return self.add_table(record_for(rules, new.players, wanted=wanted, number=self.games_so_far))

    async def admit(self, key: str) -> Visitor | Closing:
        key_hash = hash_of(key)
        if (access := self.links.access(key_hash)) is None:
            return BAD_LINK
        windows = sum(visitor.key_hash == key_hash for visitor in self._visitors)
        if windows >= self.limits.connections_a_link or not self._join_rates[key_hash].allows_one():
            return LINK_IS_BUSY
        visitor = Visitor(key_hash, access, self.limits.unread_messages)
        self._visitors.append(visitor)
        if access.table is None:
            await asyncio.to_thread(self._read_pack_if_sound)
            visitor.send({"welcome": {"is_host": True}})
            return visitor
        try:
            await self._seat(visitor, self.table(access.table))
        except KfdslError:
            visitor.close(TABLE_IS_DAMAGED)
        return visitor

    async def _seat(self, visitor: Visitor, table: HostedTable) -> None:
        async with table.open() as sitting:
            runner = sitting.runner
            # The host may have been killed between giving a seat to a bot and revoking its link.
            if visitor.access.seat not in (None, *runner.people):
                return visitor.close(BAD_LINK)
        pack = await asyncio.to_thread(self.pictures.pack_payload, runner.game.rules)
        visitor.send({"welcome": {"is_host": False, "pack": pack}})
        await table.join(visitor)

    def see_off(self, visitor: Visitor) -> None:
        self._visitors.remove(visitor)
        with suppress(KeyError, ValueError):  # its table is closed, or it never got there
            self._tables[visitor.access.table or 0].visitors.remove(visitor)

    def table(self, id: int) -> HostedTable:
        if id not in self._tables:
            raise Refused(f"there is no table {id}")
        return self._tables[id]

    async def answer(self, visitor: Visitor, request: HostRequest) -> object:
        match request:
            case ListTables():
                tables = [await self._summary(id) for id in sorted(self._tables, reverse=True)]
                return {"tables": tables, "player_counts": self._player_counts, "own_tiles": self._to_feature}
            case NewTable():
                return await asyncio.to_thread(self._add_table_for, request)
            case Renew():
                return await self._renew(Access(request.table, request.seat), visitor)
            case GiveToBot():
                _require_plain(request.bot)
                async with (table := self.table(request.table)).open() as sitting:
                    await table.publish(sitting, sitting.give_to_bot(request.seat, request.bot))
                await asyncio.to_thread(self.links.revoke, [Access(request.table, request.seat)])
                self._close_all(Access(request.table, request.seat), SEAT_IS_GIVEN_AWAY)
            case CloseTable():
                await self._close(request.table)
            case _:
                assert_never(request)
        self._close_revoked()
        return {}

    async def _summary(self, id: int) -> object:
        """A table for the host's page. It has only what onlookers know, as the host may be playing too."""
        present = {visitor.access for visitor in self._visitors}
        try:
            async with self.table(id).open() as sitting:
                runner = sitting.runner
                seats = [
                    {"bot": None if who == HUMAN else who, "is_here": Access(id, seat) in present}
                    for seat, who in enumerate(runner.seats)
                ]
                return {"id": id, **summary_of(runner), "seats": seats, "deciding": runner.game.seat}
        except KfdslError as error:
            return {"id": id, "message": str(error)}

    async def _renew(self, access: Access, asker: Visitor) -> SeatLink:
        name = "The host" if access == HOST else "Onlookers"
        if access.table is not None:
            async with self.table(access.table).open() as sitting:
                if access.seat not in (None, *sitting.runner.people):
                    raise Refused("no person sits there")
                name = name if access.seat is None else sitting.runner.game.names[access.seat]
        elif access != HOST:
            raise Refused("a seat needs a table")
        [key] = await asyncio.to_thread(self.links.issue, [access])
        if access == HOST:
            asker.key_hash = hash_of(key)
        self._close_revoked()
        return self.link(name, key)

    async def _close(self, id: int) -> None:
        """End a table's links, and leave its saved game whole by itself."""
        table = self.table(id)
        await asyncio.to_thread(self.links.revoke_table, id)
        self._tables.pop(id, None)
        with suppress(KfdslError):
            async with table.open():  # waits for a save that is under way
                await asyncio.to_thread(merge_journal, table.path)
                table.stop()

    def _close_all(self, access: Access, closing: Closing) -> None:
        for visitor in self._visitors:
            if visitor.access == access:
                visitor.close(closing)

    def _close_revoked(self) -> None:
        for visitor in self._visitors:
            if self.links.access(visitor.key_hash) is None:
                visitor.close(BAD_LINK)

    def stop(self) -> None:
        for table in list(self._tables.values()):
            table.stop()
        self._bots.close()

    def merge_journals(self) -> None:
        for table in self._tables.values():
            merge_journal(table.path)


def _require_plain(bot: str) -> None:
    # A page may neither name a user's code, nor give a search a budget that keeps a worker for hours.
    if bot not in BOTS:
        raise Refused(f"a page can seat only the bots {listing(BOTS)}")
