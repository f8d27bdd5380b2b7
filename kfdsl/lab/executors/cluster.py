"""Jobs on a Dask cluster. Dask itself runs a job again if its worker dies."""

import asyncio
import pickle
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any

import cloudpickle

from kfdsl.lab.executors.base import Executor, Result, WorkersFailed
from kfdsl.lab.executors.fingerprint import fingerprints
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.spelling import listing

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 1.0


class BadCluster(KfdslError, ValueError):
    """The cluster cannot be reached, or has a worker with other code."""


class ClusterExecutor(Executor):
    def __init__(self, address: str, notice: Callable[[str], object], user_code: Sequence[str] = ()) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadCluster('a cluster needs Dask: pip install "kfdsl[cluster]"') from None
        self._address, self._notice, self._user_code = address, notice, tuple(user_code)
        self._fingerprints = fingerprints(user_code)
        try:
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadCluster(f"no Dask scheduler answers at {address}: {error}") from None
        self._loop = self._client.sync(_running_loop)
        self._background = ThreadPoolExecutor(1)
        self._next_count: Future[int] | None = None
        try:
            self._workers, self._counted_at = self._count_workers(), time.monotonic()
            if refusal := self._refusal():
                raise BadCluster(refusal)
        except BaseException:
            self.close()
            raise
        if not self._workers:  # not an error: some clusters start workers only when there is work
            notice(f"The cluster at {address} has no workers yet. Waiting for one.")

    @property
    def workers(self) -> int:
        return self._workers

    def close(self) -> None:
        self._client.close()
        self._background.shutdown(wait=False)

    def _submit(self, job: Callable[[], Result]) -> Future[Result]:
        """Sends a job, which checks its worker's code, since workers may join at any time."""
        call = _pickled_call(_run_checked, self._user_code, self._fingerprints, cloudpickle.dumps(job))
        try:
            task = self._client.submit(pickle.loads, call, pure=False)
        except Exception as error:  # Dask has no class of its own for a closed connection
            raise self._lost() from error
        return asyncio.run_coroutine_threadsafe(self._download(task), self._loop)

    async def _download(self, task: object) -> Any:
        """Fetches a result in Dask's own thread, with no time limit, as a timeout abandons the download.

        `Client.get_executor` would do the same, but it fails if a worker dies just after giving its result.
        """
        return await self._client.gather(task, asynchronous=True)

    def _wait(self, future: Future[Result]) -> bool:
        self._follow_workers()
        return super()._wait(future)

    def _result(self, future: Future[Result]) -> Result:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            return future.result()
        except (CancelledError, CommClosedError) as error:
            raise self._lost() from error
        except KilledWorker as error:
            raise WorkersFailed("a worker died each time that it ran the same job") from error
        except ImportError as error:  # a worker without this module cannot check itself
            if refusal := self._refusal():
                raise WorkersFailed(refusal) from error
            raise

    def _lost(self) -> WorkersFailed:
        return WorkersFailed(f"the connection to the Dask scheduler at {self._address} was lost")

    def _count_workers(self) -> int:
        return sum(self._client.nthreads().values())

    def _follow_workers(self) -> None:
        """Counts the workers in the background, so that a slow link does not hold up the jobs."""
        if self._next_count is None:
            if time.monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
                self._next_count = self._background.submit(self._count_workers)
        elif self._next_count.done():
            count, self._next_count, self._counted_at = self._next_count, None, time.monotonic()
            if count.exception():  # if the scheduler stays out of reach, Dask cancels the jobs
                return
            if self._workers and not count.result():
                self._notice(f"The cluster at {self._address} has lost its last worker. Waiting for another.")
            self._workers = count.result()

    def _refusal(self) -> str | None:
        """Why the workers that are there now cannot be used, if any has other code."""
        call = _pickled_call(fingerprints, self._user_code)
        refused: dict[str, dict[str, str | None]] = {
            address: {"kfdsl": None} if isinstance(answer, ImportError) else answer
            for address, answer in self._client.run(pickle.loads, call, on_error="return").items()
            if answer != self._fingerprints and isinstance(answer, dict | ImportError)
        }
        if not refused:
            return None
        known = self._client.scheduler_info(n_workers=-1)["workers"]
        return "; ".join(
            _other_code(known.get(address, {}).get("name", address), address, found, self._fingerprints)
            for address, found in refused.items()
        )


async def _running_loop() -> asyncio.AbstractEventLoop:
    return asyncio.get_running_loop()


def _run_checked(user_code: Sequence[str], expected: dict[str, str | None], job: bytes) -> object:
    from distributed import get_worker

    if (found := fingerprints(user_code)) != expected:
        worker = get_worker()
        raise WorkersFailed(_other_code(worker.name, worker.address, found, expected))
    return pickle.loads(job)()


def _other_code(
    name: object, address: str, found: dict[str, str | None], expected: dict[str, str | None]
) -> str:
    worker = address if name == address else f'"{name}" at {address}'
    different = listing([part for part in found if found[part] != expected.get(part)])
    return f"the worker {worker} does not have the same {different} as this machine: update it and restart it"


def _pickled_call(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes that make the call when they are unpickled.

    Dask sees only these bytes and `pickle.loads`. So the scheduler needs no kfdsl, and a worker without the
    function fails that one job with an ImportError, instead of losing its connection.
    """

    class Call:
        def __reduce__(self) -> tuple[Any, ...]:
            return function, arguments

    return pickle.dumps(Call())
