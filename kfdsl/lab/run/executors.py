"""Who plays the batches: processes on this machine, or a Dask cluster."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from kfdsl.lab.run.rounds import Tallies, play_batch
from kfdsl.lab.study import BadStudy
from kfdsl.support.diagnostics import KfdslError

_ATTEMPTS = 4
_SECONDS_TO_CONNECT = 10


class CrewLost(KfdslError):
    """A batch cannot be played, however often it is tried."""


class Pending(Protocol):
    def result(self, timeout: float) -> Tallies:
        """Raises TimeoutError while the batch is not finished."""


class Crew(Protocol):
    @property
    def size(self) -> int: ...

    def submit(self, pickled_study: bytes, rounds: range) -> Pending: ...

    def dismiss(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Processes:
    """A thread tends each process, and replaces it if it dies.

    The standard process pool gives up all its work when one process dies, and cannot stop a running one.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._hiring = threading.Lock()
        self._is_dismissed = False

    def submit(self, pickled_study: bytes, rounds: range) -> Pending:
        return self._threads.submit(self._play, pickled_study, rounds)

    def dismiss(self) -> None:
        with self._hiring:
            self._is_dismissed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _bury(process)

    def _play(self, pickled_study: bytes, rounds: range) -> Tallies:
        for _ in range(_ATTEMPTS):
            process = self._own_process()
            assert process.stdin and process.stdout
            try:
                pickle.dump((pickled_study, rounds), process.stdin)
                process.stdin.flush()
                tallies: Tallies = pickle.load(process.stdout)
                return tallies
            except (EOFError, OSError, pickle.UnpicklingError):
                _bury(process)
        raise CrewLost(f"a worker died {_ATTEMPTS} times on the same games, from game {rounds.start + 1} on")

    def _own_process(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._hiring:
            if self._is_dismissed:
                raise CrewLost("the study was stopped")
            if thread not in self._processes or self._processes[thread].returncode is not None:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "kfdsl.lab.run.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    start_new_session=True,  # out of the reach of Ctrl-C
                )
            return self._processes[thread]


def _bury(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


class Cluster:
    """Dask itself plays a batch again if its worker dies."""

    def __init__(self, address: str, notice: Callable[[str], object]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadStudy('a cluster needs Dask: pip install "kfdsl[cluster]"') from None
        try:
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadStudy(f"no Dask scheduler answers at {address}: {error}") from None
        if not self._client.nthreads():  # not an error: some clusters start workers only when there is work
            notice(f"The cluster at {address} has no workers yet. Waiting for one.")

    @property
    def size(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, pickled_study: bytes, rounds: range) -> Pending:
        pending: Pending = self._client.submit(play_batch, pickled_study, rounds, pure=False)
        return pending

    def dismiss(self) -> None:
        self._client.close()
