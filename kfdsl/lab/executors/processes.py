"""Jobs in processes on this machine.

Unlike the standard library's pool, loky's can kill a running job, does not run the main script again in each
worker, and accepts the same functions as Dask.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress

import loky
import psutil

from kfdsl.lab.executors.base import Executor, Result

_SECONDS_TO_NOTICE_A_DEAD_PARENT = 0.2
_ENVIRONMENT = {
    # Otherwise a random.py in the designer's folder would be run in place of Python's own.
    "PYTHONSAFEPATH": "1",
    # A process of loky's frees the semaphores that are left at an exit. Its warning calls them leaked.
    "PYTHONWARNINGS": "ignore:resource_tracker:UserWarning",
}


class ProcessExecutor(Executor):
    def __init__(self, workers: int | None = None) -> None:
        self._workers: int = workers or loky.cpu_count()
        self._pool: loky.ProcessPoolExecutor | None = None

    @property
    def workers(self) -> int:
        return self._workers

    def _submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result]
        if self._pool is not None:
            with suppress(BrokenExecutor):
                future = self._pool.submit(job)
                return future
        self.close()
        with _inherited_by_workers():
            self._pool = loky.ProcessPoolExecutor(
                self._workers, initializer=_prepare_worker, initargs=(os.getpid(),)
            )
            future = self._pool.submit(job)
        return future

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


@contextmanager
def _inherited_by_workers() -> Iterator[None]:
    """Settings that must hold from a new process's first moment, before any code of ours runs in it."""
    with ExitStack() as undo:
        for name, value in _ENVIRONMENT.items():
            if name in os.environ:
                undo.callback(os.environ.update, {name: os.environ[name]})
                value = f"{os.environ[name]},{value}"
            else:
                undo.callback(os.environ.pop, name, None)
            os.environ[name] = value
        if sys.platform != "win32":
            # A terminal sends these to all of its processes, and only the parent should act on them.
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        yield


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # this is what keeps Ctrl-C from a worker on Windows
    # A user's bot may print or read. It must not spoil the parent's JSON, or wait for the keyboard.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    gc.set_threshold(100_000)  # games make many objects and few cycles, so searching for those wastes time
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """Ends this worker with its parent, which has no chance to stop it if it is killed."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_TO_NOTICE_A_DEAD_PARENT)
    os._exit(1)
