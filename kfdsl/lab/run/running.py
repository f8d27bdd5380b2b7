"""Running a study: handing out its rounds in batches, and adding up their results in order."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from threading import Event

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.base import Executor
from kfdsl.lab.run.rounds import FAILURES_KEPT, Tallies, play_batch
from kfdsl.lab.stats.findings import Findings, findings_of
from kfdsl.lab.study import Study

_SECONDS_PER_BATCH = 0.5


def run_study(
    study: Study,
    *,
    progress: Callable[[int, int], object] = lambda done, total: None,
    notice: Callable[[str], object] = lambda sentence: None,
    stop: Event | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Findings:
    """Play on `workers` processes (default: every core) or a Dask `cluster`. Any thread may call this.

    `progress` is told how many games are done, out of how many, and `notice` why the study is waiting. Once
    `stop` is set, the findings are those of a study of as many games as were finished.
    """
    run = StudyRun(study)
    with closing(run.steps(stop, workers, cluster, notice)) as steps:
        for done, total in steps:
            progress(done, total)
    return run.findings()


class StudyRun:
    """A study that is played batch by batch, as its `steps` are taken."""

    def __init__(self, study: Study) -> None:
        self._study, self._tallies = study, Tallies()
        self._cut_short: str | None = None

    def steps(
        self,
        stop: Event | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        notice: Callable[[str], object] = lambda sentence: None,
    ) -> Generator[tuple[int, int], None, None]:
        """How many games are done, out of how many, after each batch."""
        with open_executor(workers, cluster, notice, self._study.user_code) as executor:
            self._cut_short = yield from _play(self._study, executor, self._tallies, stop)

    def findings(self) -> Findings:
        return findings_of(self._study, self._tallies, self._cut_short)


def _play(
    study: Study, executor: Executor, tallies: Tallies, stop: Event | None
) -> Generator[tuple[int, int], None, str | None]:
    """Add the games to `tallies`, and say why if not all were played.

    They are added in order, so that an early end does not favour the games that are quick to play.
    """
    per_round = len(study.variants)
    results = executor.map(partial(play_batch, pickle.dumps(study)), _batches(study, executor, tallies), stop)
    while (done := tallies.rounds + tallies.failed) < study.games:
        yield done * per_round, study.games * per_round
        if done == tallies.failed == FAILURES_KEPT:
            return f"its first {done} games all failed"
        try:
            tallies.absorb(next(results))
        except StopIteration:
            return "it was stopped"
        except Exception as error:  # whatever went wrong in a worker, the finished games still count
            return f"its workers failed: {str(error).rstrip('.') or type(error).__name__}"
    yield done * per_round, done * per_round
    return None


def _batches(study: Study, executor: Executor, so_far: Tallies) -> Iterator[range]:
    """Batches that are worth sending, and shorter towards the end, so that all workers finish together."""
    start = 0
    while start < study.games:
        fitting = int(_SECONDS_PER_BATCH * so_far.rounds / so_far.seconds) if so_far.seconds else 0
        size = max(1, min(fitting, (study.games - start) // executor.queue_length))
        yield range(start, start + size)
        start += size
