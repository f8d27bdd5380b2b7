"""The studio's long work, whose batches go pickled to the workers of static/pool.js."""

import asyncio
import pickle
from typing import Any

import browser
from pyodide.ffi import to_js

from kfdsl.lab.executors.work import Stopped
from kfdsl.studio.background import SteppedJob, Steps


class BrowserJob(SteppedJob):
    workers = int(browser.cores)

    def start(self, steps: Steps, total: int = 0) -> None:
        super().start(steps, total)
        self._task = asyncio.create_task(self._finish())

    def stop(self) -> None:
        self.stopping.set()
        while self.is_running:
            self._task.cancel()
            self.advance(Stopped())

    async def _finish(self) -> None:
        outcome: list[Any] | Exception | None = None
        while batch := self.advance(outcome):
            running = browser.runBatch(_pickled(batch.function), to_js(list(map(_pickled, batch.items))))
            try:
                results = [pickle.loads(answer.to_bytes()) for answer in await running.results]
                outcome = next((each for each in results if isinstance(each, Exception)), results)
            except Exception as error:
                outcome = error
            finally:
                running.stop()


def _pickled(value: object) -> Any:
    return to_js(pickle.dumps(value))


def run(function: Any, item: Any) -> Any:
    """In a worker of the pool: the function's result, or what it raised."""
    try:
        return _pickled(pickle.loads(function.to_bytes())(pickle.loads(item.to_bytes())))
    except Exception as error:
        return _pickled(error)
