"""Running a study: handing out its rounds in batches, and adding up their results in order."""

import pickle
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from threading import Event
from typing import Any

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import Batch, Stopped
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
    with open_executor(workers, cluster, notice, study.user_code) as executor:
        results = executor.map(run.job, run.rounds(lambda: executor.queue_length), stop)
        while run.goes_on:
            progress(*run.progress)
            with run.taking_results():
                run.tallies.absorb(next(results))
        progress(*run.progress)
    return run.findings()


class StudyRun:
    """A study that is being played.

    Its games are added in order, so that an early end does not favour those that are quick to play.
    """

    def __init__(self, study: Study) -> None:
        self._study, self.tallies = study, Tallies()
        self.job = partial(play_batch, pickle.dumps(study))
        self._cut_short: str | None = None

    def work(
        self, workers: int, before: int = 0, total: int = 0
    ) -> Generator[tuple[int, int] | Batch, Any, None]:
        """The study as work that never waits. Between its batches, it yields its progress.

        As a part of longer work, it counts the games `before` it, out of the `total`.
        """
        rounds = self.rounds(lambda: workers)
        while self.goes_on:
            with self.taking_results():
                for tallies in (yield Batch(self.job, list(islice(rounds, workers)))):
                    self.tallies.absorb(tallies)
            yield before + self.progress[0], total or self.progress[1]

    @property
    def _done(self) -> int:
        return self.tallies.rounds + self.tallies.failed

    @property
    def goes_on(self) -> bool:
        return self._done < self._study.games and not self._cut_short

    @property
    def progress(self) -> tuple[int, int]:
        """How many games are done, out of how many."""
        per_round = len(self._study.variants)
        return self._done * per_round, self._study.games * per_round

    @contextmanager
    def taking_results(self) -> Iterator[None]:
        """Cuts the study short if the results do not come, or are all failures."""
        try:
            yield
            if self.goes_on and self._done == self.tallies.failed >= FAILURES_KEPT:
                self._cut_short = f"its first {self._done} games all failed"
        except (StopIteration, Stopped):
            self._cut_short = "it was stopped"
        except Exception as error:  # whatever went wrong in a worker, the finished games still count
            self._cut_short = f"its workers failed: {str(error).rstrip('.') or type(error).__name__}"

    def rounds(self, queue_length: Callable[[], int]) -> Iterator[range]:
        """Batches that are worth sending, and shorter towards the end, so all workers finish together."""
        start, games, so_far = 0, self._study.games, self.tallies
        while start < games:
            fitting = int(_SECONDS_PER_BATCH * so_far.rounds / so_far.seconds) if so_far.seconds else 0
            size = max(1, min(fitting, (games - start) // queue_length()))
            yield range(start, start + size)
            start += size

    def findings(self) -> Findings:
        return findings_of(self._study, self.tallies, self._cut_short)
