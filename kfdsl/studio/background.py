"""Long work that the page starts, asks after and may stop."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import Batch, Stopped
from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.refusals import message_of

Steps = Generator[tuple[int, int] | Batch, Any, None]
"""Work that never waits. It yields how much is done out of how much, or a batch, whose results it is sent.

In place of the results, it gets what a job raised, or Stopped.
"""


class SteppedJob(ABC):
    """One piece of work at a time, which may leave a `message`. A subclass has its batches run."""

    _steps: Steps

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.progress = 0, 0
        self.message: str | None = None
        self.is_running = False

    @property
    @abstractmethod
    def workers(self) -> int:
        """How many items of a batch can run at once."""

    @abstractmethod
    def stop(self) -> None:
        """Ask the work to stop, and wait until it has."""

    def status(self) -> Json:
        # In this order, a job that is said to have ended has left all that it had to say.
        is_running, (done, total) = self.is_running, self.progress
        return {"is_running": is_running, "done": done, "total": total, "message": self.message}

    def start(self, steps: Steps, total: int = 0) -> None:
        """Begin a piece of work. None may be running."""
        self.stopping.clear()
        self._steps, self.progress, self.message, self.is_running = steps, (0, total), None, True

    def advance(self, outcome: list[Any] | Exception | None = None) -> Batch | None:
        """Tell the work how its last batch went, and give its next one. None says that the work has ended."""
        try:
            step = self._steps.throw(outcome) if isinstance(outcome, Exception) else self._steps.send(outcome)
            while not isinstance(step, Batch):
                self.progress = step
                step = next(self._steps)
            return step
        except StopIteration:
            pass
        except Stopped:
            self.message = "It was stopped before it had finished."
        except Exception as error:  # nothing above this would tell the page
            self.message = message_of(error) if isinstance(error, KfdslError) else own_fault(error)
        self.is_running = False
        return None


class BackgroundJob(SteppedJob):
    """A job with a thread of its own, whose batches run on every core."""

    _thread: threading.Thread | None = None

    @property
    def workers(self) -> int:
        return open_executor().workers

    def start(self, steps: Steps, total: int = 0) -> None:
        super().start(steps, total)
        self._thread = threading.Thread(target=self._finish, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.stopping.set()
        if self._thread:
            self._thread.join()

    def _finish(self) -> None:
        outcome: list[Any] | Exception | None = None
        with open_executor() as executor:
            while batch := self.advance(outcome):
                try:
                    results = list(executor.map(*batch, self.stopping))
                    outcome = results if len(results) == len(batch.items) else Stopped()
                except Exception as error:
                    outcome = error
