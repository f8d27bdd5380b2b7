"""Small studies for the lab's tests and benchmarks."""

from concurrent.futures import Future

from kfdsl.lab.executors.base import Executor
from kfdsl.lab.run.rounds import play_rounds
from kfdsl.lab.stats.findings import findings_of
from kfdsl.lab.study import Study, Variant
from kfdsl.packs.load import load

RANDOM = ("random",) * 4


def variant(name="base", **changes):
    return Variant(name, load({"extends": "base", **changes}))


def study_of(*variants, seats=RANDOM, **plan):
    return Study(variants or [variant()], seats, **plan)


def played_here(study):
    return findings_of(study, play_rounds(study, range(study.games)))


class Here(Executor):
    workers = 1

    def _submit(self, job):
        future = Future()
        future.set_result(job())
        return future

    def close(self):
        pass
