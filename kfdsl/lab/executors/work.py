"""Long work as a generator that hands out batches of jobs, so that it never waits for them itself.

Whoever drives it decides where the jobs run: on processes, on a cluster, or on a browser's workers.
"""

from collections.abc import Callable, Generator, Sequence
from threading import Event
from typing import Any, NamedTuple, TypeVar

from kfdsl.lab.executors.base import Executor

Result = TypeVar("Result")


class Batch(NamedTuple):
    """A function to call on each item. The function, the items and the results are picklable."""

    function: Callable[[Any], Any]
    items: Sequence[Any]


Work = Generator[Batch, list[Any], Result]
"""Work that is sent the results of each batch, in its items' order, and returns its own result at the end."""


class Stopped(Exception):
    """The user has asked for no more games."""


def finish(work: Work[Result], executor: Executor, stop: Event | None = None) -> Result:
    """Does the work on an executor. Raises Stopped, WorkersFailed, or what a job raised."""
    try:
        batch = next(work)
        while len(results := list(executor.map(*batch, stop))) == len(batch.items):
            batch = work.send(results)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise Stopped
