"""Where bots think, away from the loop that serves the tables."""

import asyncio
import os
import threading
from collections.abc import Callable

from kfdsl.engine.moves.types import Move
from kfdsl.lab.executors.processes import ProcessExecutor
from kfdsl.table.sitting import BotJob

_QUICK_BOTS = ("random", "greedy")


class BotPool:
    """Threads for quick bots, and processes for those that search, which would hold up every table."""

    def __init__(self) -> None:
        self._stop = threading.Event()
        self._workers = [ProcessExecutor(1) for _ in range(max(2, (os.cpu_count() or 1) - 1))]
        # A worker starts at its first job. Taking the one that was used last starts no more than are needed.
        self._idle: asyncio.LifoQueue[ProcessExecutor] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)

    async def move(self, job: BotJob) -> str:
        if job.bot in _QUICK_BOTS:
            return await asyncio.to_thread(_notation, job.think)
        worker = await self._idle.get()
        try:
            return await asyncio.to_thread(next, worker.map(_notation, [job.think], self._stop), "")
        finally:
            self._idle.put_nowait(worker)

    def close(self) -> None:
        self._stop.set()
        for worker in self._workers:
            worker.close()


def _notation(think: Callable[[], Move]) -> str:
    return think().text
