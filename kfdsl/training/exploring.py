"""Turns that are picked partly by chance, and what the results say about the weights of their features."""

from __future__ import annotations

import random
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kfdsl.bots.greedy.turns import Option
from kfdsl.bots.greedy.weights import STAGES, Weights

TEMPERATURE = 0.8
"""An option that is rated this much lower than another is picked 1/e times as often."""

_UNLIKELY = 0.004

Vector = NDArray[np.float64]
Pick = list[tuple[Option, float]]
"""The options of one pick, each with 1 if it was picked or else 0, less the chance that it had."""


class Explorer:
    """A bot's way to pick in training. It keeps each pick that was open, with its stage."""

    def __init__(self, seed: str) -> None:
        self._dice = random.Random(seed)
        self.picks: list[tuple[int, Pick]] = []

    def __call__(self, options: list[Option], stage: int) -> Option:
        if len(options) == 1:
            return options[0]
        best = max([option.rating for option in options])
        odds = [_decay((best - option.rating) / TEMPERATURE) for option in options]
        picked, total = self._dice.choices(options, odds)[0], fsum(odds)
        surprises = [(one, (one is picked) - its / total) for one, its in zip(options, odds, strict=True)]
        if pick := [(option, surprise) for option, surprise in surprises if abs(surprise) > _UNLIKELY]:
            self.picks.append((stage, pick))
        return picked


def _decay(power: float) -> float:
    """About e to the minus this power. Unlike `exp`, it rounds alike on every machine."""
    odds = 1 / (1 + power / 256)
    for _ in range(8):
        odds *= odds
    return odds


class Moments(NamedTuple):
    """By stage, the sums that a regression of leads on picks needs. Those of many games add up."""

    squares: Vector
    products: Vector
    picks: Vector


def moments_of(picks: Sequence[tuple[int, Pick]], leads: Sequence[float], weights: Weights) -> Moments:
    """Each pick becomes a row: the features of what was picked, less those that were to be expected."""
    blocks = []
    for sort, its_weights in enumerate(weights.turns[0]):
        found = [(row, *one) for row, (_, pick) in enumerate(picks) for one in pick if one[0].sort == sort]
        features = np.array([option.features for _, option, _ in found]).reshape(-1, len(its_weights))
        places = [row for row, _, _ in found], range(len(found))
        blocks.append(csr_array(([one[2] for one in found], places), (len(picks), len(found))) @ features)
    rows, stages = np.hstack(blocks), np.array([stage for stage, _ in picks])
    parts = [(rows[stages == stage], np.array(leads)[stages == stage]) for stage in range(len(STAGES))]
    return Moments(
        np.array([x.T @ x for x, _ in parts]),
        np.array([x.T @ y for x, y in parts]),
        np.array([len(y) for _, y in parts], float),
    )
