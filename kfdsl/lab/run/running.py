"""Running a study: handing out its rounds in batches, and gathering them in order."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable
from threading import Event

from kfdsl.lab.run.executors import Cluster, Crew, Pending, Processes, cores
from kfdsl.lab.run.rounds import FAILURES_KEPT, Tallies
from kfdsl.lab.stats.findings import Findings, findings_of
from kfdsl.lab.study import Study

_SECONDS_PER_BATCH = 0.5
_SECONDS_TO_NOTICE_A_STOP = 0.1
_BATCHES_PER_WORKER = 3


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

    `progress` hears how many games are done, out of how many, and `notice` why none may be for a while. Once
    `stop` is set, the findings are those of a study of as many games as were finished.
    """
    crew: Crew = Processes(workers or cores()) if cluster is None else Cluster(cluster, notice)
    try:
        tallies, cut_short = _gather(study, crew, progress, stop or Event())
    finally:
        crew.dismiss()
    return findings_of(study, tallies, cut_short)


def _gather(
    study: Study, crew: Crew, progress: Callable[[int, int], object], stop: Event
) -> tuple[Tallies, str | None]:
    """In order, so that an early end does not favour the games that are quick to play."""
    pickled, per_round = pickle.dumps(study), study.games_per_round
    tallies, handed_out = Tallies(), 0
    waiting: deque[Pending] = deque()
    while (done := tallies.rounds + tallies.failed) < study.games:
        progress(done * per_round, study.games * per_round)
        if stop.is_set():
            return tallies, "it was stopped"
        if done == tallies.failed == FAILURES_KEPT:
            return tallies, f"its first {done} games all failed"
        try:
            window = _BATCHES_PER_WORKER * crew.size
            while len(waiting) < window and handed_out < study.games:
                size = _batch_size(tallies, (study.games - handed_out) // window)
                waiting.append(crew.submit(pickled, range(handed_out, handed_out + size)))
                handed_out += size
            tallies.absorb(waiting[0].result(_SECONDS_TO_NOTICE_A_STOP))
            waiting.popleft()
        except TimeoutError:
            continue
        except Exception as error:  # a cluster raises whatever befell its workers
            return tallies, f"its workers failed: {str(error).rstrip('.') or type(error).__name__}"
    progress(done * per_round, done * per_round)
    return tallies, None


def _batch_size(tallies: Tallies, most: int) -> int:
    """Long enough to be worth sending, and shorter towards the end, so that all workers finish together."""
    fitting = _SECONDS_PER_BATCH * tallies.rounds / tallies.seconds if tallies.seconds else 0
    return max(1, min(int(fitting), most))
