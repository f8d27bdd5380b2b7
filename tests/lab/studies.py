"""Small studies for the lab's tests and benchmarks."""

from concurrent.futures import Future

from kfdsl.lab.executors.base import Executor
from kfdsl.lab.run.rounds import play_rounds
from kfdsl.lab.stats.findings import findings_of
from kfdsl.lab.study import Study, Variant
from kfdsl.packs.load import load

RANDOM = ("random",) * 4
DUDS = {
    "dud_home": {"deck": "home", "roads": [1, 2, 3, 4, 5], "water": [6]},
    "dud_boat": {"deck": "boat", "water": [1, 4]},
    "dud_turn_order": {"deck": "turn_order", "roads": [1]},
    "dud_spring": {"deck": "spring", "roads": [1, 2, 3, 4], "use": "produce 0 gold"},
    "dud_summer": {"deck": "summer", "roads": [1, 3, 5]},
    "dud_autumn": {"deck": "autumn", "roads": [1, 3], "score": 0},
    "dud_winter": {"deck": "winter", "roads": [1]},
}
PLANTS = {
    "keythedral": ("strong", {"change": {"keythedral": {"score": 40}}}),
    "gold_mine": ("strong", {"change": {"gold_mine": {"use": "produce 6 gold"}}}),
    **{id: ("weak", {"tiles": {id: tile}}) for id, tile in DUDS.items()},
}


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
