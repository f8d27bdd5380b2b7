"""What every executor does: hand out jobs a few at a time, and give back their results in order."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from threading import Event
from typing import Self, TypeVar

from kfdsl.support.diagnostics import KfdslError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ATTEMPTS = 4
_JOBS_PER_WORKER = 3
_SECONDS_TO_NOTICE_A_STOP = 0.1


class WorkersFailed(KfdslError):
    """The workers cannot finish a job, however often it is tried."""


class Executor(ABC):
    @property
    @abstractmethod
    def workers(self) -> int:
        """How many jobs can run at once."""

    @abstractmethod
    def _submit(self, job: Callable[[], Result]) -> Future[Result]: ...

    @abstractmethod
    def close(self) -> None:
        """Drop the unfinished jobs."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def queue_length(self) -> int:
        """How many jobs are handed out ahead of their results, so that no worker has to wait."""
        return _JOBS_PER_WORKER * max(1, self.workers)

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], stop: Event | None = None
    ) -> Iterator[Result]:
        """The function's result for each item, in the items' order, until they end or `stop` is set.

        The function, the items and the results must be picklable. Items are read only as they are needed, so
        they may be endless. A job whose worker dies is run again. Raises WorkersFailed, or what a job raised.
        """
        unsent: Iterator[Item] = iter(items)
        sent: deque[tuple[Item, Future[Result]]] = deque()
        deaths = 0
        while not (stop and stop.is_set()):
            # After a death the oldest job runs alone, so that it is not blamed for what another job does.
            room = max(0, (1 if deaths else self.queue_length) - len(sent))
            sent.extend((item, self._submit(partial(function, item))) for item in islice(unsent, room))
            if not sent:
                return
            oldest = sent[0][1]
            if not self._wait(oldest):
                continue
            try:
                result = self._result(oldest)
            except BrokenExecutor as error:  # one death fails every unfinished job of a process pool
                deaths += 1
                if deaths == _ATTEMPTS:
                    raise WorkersFailed(f"a worker died {_ATTEMPTS} times on the same job") from error
                unsent = chain([item for item, _ in sent], unsent)
                sent.clear()
            else:
                deaths = 0
                sent.popleft()
                yield result

    def _wait(self, future: Future[Result]) -> bool:
        """Wait a moment, and say whether the job has ended."""
        with suppress(TimeoutError, CancelledError):
            future.exception(_SECONDS_TO_NOTICE_A_STOP)
        return future.done()

    def _result(self, future: Future[Result]) -> Result:
        return future.result()
