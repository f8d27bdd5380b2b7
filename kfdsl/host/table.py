"""The host's door to one table. Each change is on disk before any page hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from kfdsl.host.bot_pool import BotPool
from kfdsl.host.visitor import Visitor
from kfdsl.records.save_file import load_record
from kfdsl.support.diagnostics import KfdslError, PackError, own_fault
from kfdsl.support.refusals import Refused, message_of
from kfdsl.table.opening import open_sitting
from kfdsl.table.protocol import Answer, TableRequest
from kfdsl.table.sitting import Reply, Sitting

_SECONDS_BEFORE_A_BOT_RETRIES = 10

log = logging.getLogger("kfdsl.host")


class HostedTable:
    def __init__(self, path: Path, bots: BotPool) -> None:
        self.path, self._bots = path, bots
        self.visitors: list[Visitor] = []
        self._lock = asyncio.Lock()
        self._sitting: Sitting | None = None
        self._bot_task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Sitting]:
        """The game, for one task at a time. It is read from its file when it is first needed."""
        async with self._lock:
            try:
                if self._sitting is None:
                    self._sitting = await asyncio.to_thread(
                        lambda: open_sitting(load_record(self.path), self.path)
                    )
                yield self._sitting
            except PackError as error:
                # Memory may now be ahead of the file. The cause may name paths and secrets.
                self._sitting = None
                log.error("%s: %s", self.path.name, message_of(error))
                raise Refused(
                    "the host cannot read, play or save this game just now, and its terminal says why"
                ) from None

    async def join(self, visitor: Visitor) -> None:
        async with self.open() as sitting:
            self.visitors.append(visitor)
            visitor.tell(sitting.news(visitor.window))
            self._wake_bots(sitting)

    async def answer(self, visitor: Visitor, request: TableRequest) -> Answer:
        async with self.open() as sitting:
            return await self.publish(sitting, sitting.handle(visitor.window, request))

    async def publish(self, sitting: Sitting, reply: Reply, durable: bool = True) -> Answer:
        """Save what has changed, and then tell everyone. A finished game is left without a journal."""
        runner = sitting.runner
        if runner.is_unsaved:
            await asyncio.to_thread(runner.save, runner.game.is_over, durable)
            if runner.save_error:
                raise runner.save_error
        if reply.is_news:
            news = cache(sitting.news)  # as onlookers' windows are alike
            for visitor in self.visitors:
                visitor.tell(news(visitor.window, reply.notice))
            self._wake_bots(sitting)
        return reply.answer

    def _wake_bots(self, sitting: Sitting) -> None:
        if sitting.runner.bot_decides and (self._bot_task is None or self._bot_task.done()):
            self._bot_task = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while True:
            try:
                async with self.open() as sitting:
                    if not (job := sitting.bot_job()):
                        return
                move = await self._bots.move(job)  # the table is free meanwhile
                async with self.open() as sitting:
                    await self.publish(sitting, Reply({}, sitting.play_bot(job, move)), durable=False)
            except Exception as error:
                cause = message_of(error) if isinstance(error, KfdslError) else own_fault(error)
                log.error("%s: a bot could not move: %s", self.path.name, cause)
                for visitor in self.visitors:
                    visitor.send({"notice": "A bot could not move, and will try again"})
                await asyncio.sleep(_SECONDS_BEFORE_A_BOT_RETRIES)
                if not self.visitors:
                    return

    def stop(self) -> None:
        if self._bot_task:
            self._bot_task.cancel()
