"""Long work that the page starts, asks after and may stop."""

import threading
from collections.abc import Callable

from kfdsl.studio.payloads import Json
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.refusals import message_of


class BackgroundJob:
    """Runs one piece of work at a time. The work watches `stopping`, and may leave a `message`."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.progress = 0, 0
        self.message: str | None = None
        self._thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def status(self) -> Json:
        # In this order, a job that is said to have ended has left all that it had to say.
        is_running, (done, total) = self.is_running, self.progress
        return {"is_running": is_running, "done": done, "total": total, "message": self.message}

    def start(self, work: Callable[[], None], total: int = 0) -> None:
        """The caller sees to it that none is running."""
        self.stopping.clear()
        self.progress, self.message = (0, total), None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Waits until the work has ended."""
        self.stopping.set()
        if self._thread:
            self._thread.join()

    def set_progress(self, done: int, total: int) -> None:
        self.progress = done, total

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except KfdslError as error:
            self.message = message_of(error)
        except Exception as error:  # nothing above this thread would tell the page
            self.message = own_fault(error)
