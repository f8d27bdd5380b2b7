"""Long work that the page starts, asks after and may stop."""

import threading
from collections.abc import Iterator

from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.refusals import message_of

Steps = Iterator[tuple[int, int]]
"""Work that says after each step how much of it is done, out of how much."""


class SteppedJob:
    """One piece of work at a time, done by `step`. The work watches `stopping`, and may leave a `message`."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.progress = 0, 0
        self.message: str | None = None
        self.is_running = False
        self._steps: Steps = iter(())

    def status(self) -> Json:
        # In this order, a job that is said to have ended has left all that it had to say.
        is_running, (done, total) = self.is_running, self.progress
        return {"is_running": is_running, "done": done, "total": total, "message": self.message}

    def start(self, steps: Steps, total: int = 0) -> None:
        """Begin a piece of work. None may be running."""
        self.stopping.clear()
        self._steps, self.progress, self.message, self.is_running = steps, (0, total), None, True

    def step(self) -> bool:
        """Do the next step, and say whether there may be another."""
        try:
            self.progress = next(self._steps)
            return True
        except StopIteration:
            pass
        except Exception as error:  # nothing above this would tell the page
            self.message = message_of(error) if isinstance(error, KfdslError) else own_fault(error)
        self.is_running = False
        return False

    def finish(self) -> None:
        while self.step():
            pass

    def stop(self) -> None:
        """Ask the work to stop, and wait until it has."""
        self.stopping.set()
        self.finish()


class BackgroundJob(SteppedJob):
    """A job that a thread of its own steps."""

    _thread: threading.Thread | None = None

    def start(self, steps: Steps, total: int = 0) -> None:
        super().start(steps, total)
        self._thread = threading.Thread(target=self.finish, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.stopping.set()
        if self._thread:
            self._thread.join()
