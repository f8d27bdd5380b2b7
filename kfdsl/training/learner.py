"""Learning all of greedy's weights from the same games of self-play.

The figures of its valuations are learned by an evolution strategy with mirrored sampling. Each round shifts
every figure up or down at random, lets the shifted bots play each other, regresses their leads on their
shifts, and steps uphill. It works on logarithms, so a figure keeps its sign and its scale.

The weights of a turn's features are learned by natural policy gradient, which for a linear rating is another
regression: of the leads on how the picked moves differed from the expected ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import lsqr

from kfdsl.bots.greedy.weights import Weights, flatten, from_figures
from kfdsl.lab.executors.base import Executor
from kfdsl.training.exploring import TEMPERATURE, Moments, Vector
from kfdsl.training.matches import DEALS, Match, Result, play_match
from kfdsl.training.packs import SETTINGS, Setting

FIRST_SEED = 900_000_000
"""Training deals its games from here up. Benchmarks keep below it."""

_SHIFT = 0.25  # of a figure's logarithm
# These two are the first round's steps, for each share of the mean score that a change gains.
_RATE = 16.0
_TURN_RATE = 70.0 * TEMPERATURE
_SLOWING = 20  # the rounds after which the steps are half as long
_DAMPING = 12.0  # about the noise of a lead over the effect of a shift, which is what ridge regression wants
_TURN_DAMPING = (0.02, 0.001)  # a share of each feature's variance, and a floor for rare ones
_PULL = 0.03  # of the way back to the start, or a figure that matters little would wander off
_DIGITS = 3


class TrainingSchedule(NamedTuple):
    rounds: int = 40
    matches: int = 112  # in a round
    settings: Sequence[Setting] = SETTINGS
    first_seed: int = FIRST_SEED

    @property
    def games(self) -> int:
        return self.rounds * DEALS * sum(self.setting(match).players for match in range(self.matches))

    def setting(self, match: int) -> Setting:
        return self.settings[match % len(self.settings)]


def train(
    executor: Executor,
    schedule: TrainingSchedule,
    start: Weights,
    play: Callable[[Match], Result] = play_match,
) -> Iterator[Weights]:
    """The weights after each round, which do not depend on the executor.

    Each is the mean over the later half of the rounds so far, as single steps are mostly noise.
    """
    origin: Vector = np.log(list(flatten(start).values()))
    centre, turns = origin, np.array([np.concatenate(stage) for stage in start.turns])
    centres, all_turns = [], []
    for round_number in range(schedule.rounds):
        first = schedule.first_seed + round_number * schedule.matches * DEALS
        dice = np.random.RandomState(first)  # unlike a Generator, it is the same in every NumPy
        matches, shifts = [], []
        for number in range(schedule.matches):
            setting = schedule.setting(number)
            signs = dice.choice([-1.0, 1.0], (setting.players // 2, len(centre)))
            mirrored = [row for half in signs for row in (half, -half)]
            weights = tuple(_weights(start, centre + _SHIFT * row, turns) for row in mirrored)
            matches.append(Match(setting, first + number * DEALS, weights))
            shifts += mirrored
        results = list(executor.map(play, matches))
        leads = [lead for result in results for lead in result.leads]
        gradient = lsqr(np.array(shifts), np.array(leads), damp=_DAMPING)[0]
        pace = 1 / (1 + round_number / _SLOWING)
        centre = centre + np.clip(pace * (_RATE * gradient + _PULL * (origin - centre)), -_SHIFT, _SHIFT)
        turns = turns + pace * _TURN_RATE * _natural_gradient([result.moments for result in results])
        centres.append(centre)
        all_turns.append(turns)
        half = len(centres) // 2
        yield _weights(start, np.mean(centres[half:], 0), np.mean(all_turns[half:], 0))


def _natural_gradient(moments: Sequence[Moments]) -> Vector:
    """By stage, how much a pick gains for each unit of each feature."""
    share, floor = _TURN_DAMPING
    return np.array(
        [
            np.linalg.solve(squares + np.diag(share * squares.diagonal() + floor * (1 + picks)), products)
            for squares, products, picks in zip(*map(sum, zip(*moments, strict=True)), strict=True)
        ]
    )


def _weights(like: Weights, logarithms: Vector, turns: Vector) -> Weights:
    """The weights, rounded so that the last bits, which differ between machines, decide no move."""
    figures = [float(f"{figure:.{_DIGITS}g}") for figure in np.exp(logarithms)]
    ends = np.cumsum([len(sort) for sort in like.turns[0]])[:-1]
    by_sort = [[sort.tolist() for sort in np.split(stage, ends)] for stage in turns.round(_DIGITS)]
    return from_figures(dict(zip(flatten(like), figures, strict=True)), by_sort)
