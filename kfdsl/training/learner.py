"""An evolution strategy with mirrored sampling, whose gradient is found by ridge regression.

Each round shifts every weight up or down at random, lets the shifted bots play each other, regresses their
leads on their shifts, and steps uphill. It works on logarithms, so a weight keeps its sign and its scale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import lsqr

from kfdsl.bots.greedy.weights import Weights, flatten, from_figures
from kfdsl.lab.executors.base import Executor
from kfdsl.training.matches import Match, play_match
from kfdsl.training.packs import SETTINGS, Setting

FIRST_SEED = 900_000_000
"""Training deals its games from here up. Benchmarks keep below it."""

_SHIFT = 0.3  # of a weight's logarithm
_RATE = 22.0  # the first round's step, for each share of the mean score that a shift gains
_SLOWING = 7  # the rounds after which the steps are half as long
_DAMPING = 12.0  # about the noise of a lead over the effect of a shift, which is what ridge regression wants
_PULL = 0.03  # of the way back to the start, or a weight that matters little would wander off
_DIGITS = 3

Vector = NDArray[np.float64]


class TrainingSchedule(NamedTuple):
    rounds: int = 40
    matches: int = 98  # in a round
    settings: Sequence[Setting] = SETTINGS

    @property
    def games(self) -> int:
        return self.rounds * sum(self.setting(match).players for match in range(self.matches))

    def setting(self, match: int) -> Setting:
        return self.settings[match % len(self.settings)]


def train(
    executor: Executor,
    schedule: TrainingSchedule,
    start: Weights,
    play: Callable[[Match], list[float]] = play_match,
) -> Iterator[Weights]:
    """The weights after each round. They depend on the schedule and the start, and not on the executor."""
    names = list(flatten(start))
    origin: Vector = np.log(list(flatten(start).values()))
    centre = origin
    for round_number in range(schedule.rounds):
        dice = np.random.RandomState(round_number)  # unlike a Generator, it is the same in every NumPy
        matches, shifts = [], []
        for number in range(schedule.matches):
            setting = schedule.setting(number)
            signs = dice.choice([-1.0, 1.0], (setting.players // 2, len(names)))
            mirrored = [row for half in signs for row in (half, -half)]
            seed = FIRST_SEED + round_number * schedule.matches + number
            matches.append(
                Match(setting, seed, tuple(_weights(names, centre + _SHIFT * row) for row in mirrored))
            )
            shifts += mirrored
        leads = [lead for result in executor.map(play, matches) for lead in result]
        gradient = lsqr(np.array(shifts), np.array(leads), damp=_DAMPING)[0]
        pace = 1 / (1 + round_number / _SLOWING)
        centre = centre + np.clip(pace * (_RATE * gradient + _PULL * (origin - centre)), -_SHIFT, _SHIFT)
        yield _weights(names, centre)


def _weights(names: Sequence[str], logarithms: Vector) -> Weights:
    """The weights, rounded so that the last bits, which differ between machines, decide no move."""
    figures = [float(f"{figure:.{_DIGITS}g}") for figure in np.exp(logarithms)]
    return from_figures(dict(zip(names, figures, strict=True)))
