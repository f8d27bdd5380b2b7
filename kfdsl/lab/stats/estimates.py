"""Means with confidence intervals, from one observation per game."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, isqrt, sqrt
from typing import NamedTuple

RISK = 0.05
"""The chance that an interval misses its mean, and that of any false alarm in a whole study."""

_FEW_GAMES = 30
_SCALE = 720_720
"""Observations are multiplied by this and kept as whole numbers. Every number from 1 to 16 divides it."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    games: int


@dataclass(slots=True)
class Tally:
    """How often each value was observed, in whatever order."""

    counts: Counter[int] = field(default_factory=Counter)

    def observe(self, value: float) -> None:
        self.counts[round(value * _SCALE)] += 1

    def absorb(self, other: Tally) -> None:
        self.counts.update(other.counts)

    @property
    def games(self) -> int:
        return self.counts.total()

    @property
    def mean(self) -> float:
        return self._sum_of_powers(1) / (self.games * _SCALE)

    @property
    def largest(self) -> float:
        return max(self.counts) / _SCALE

    @property
    def deviation(self) -> float:
        """The standard deviation. It is worked out in whole numbers, which huge scores cannot overflow."""
        spread = self.games * self._sum_of_powers(2) - self._sum_of_powers(1) ** 2
        return isqrt(spread) / (self.games * _SCALE)

    def rate(self, risk: float = RISK, floor: int = 0) -> Estimate:
        """The mean of observations from `floor` to 1. Yes-or-no ones get Clopper and Pearson's interval."""
        return Estimate(self.mean, *self._interval(floor * _SCALE, _SCALE, risk), self.games)

    def amount(self, risk: float = RISK, plausible: float = 0, signed: bool = False) -> Estimate:
        """The mean of observations with no known bounds, in an interval never narrower than Student's.

        Gaffke's interval needs bounds, so it assumes that a game may fall a standard deviation beyond all so
        far, or further while games are few, and may reach the `plausible` value. Unless they are `signed`,
        amounts that were never negative are assumed to stay so.
        """
        from scipy.special import stdtrit

        games, mean, deviation = self.games, self.mean, self.deviation
        margin = ceil(max(1, deviation) * (1 + _FEW_GAMES / games) * _SCALE)
        is_signed = signed or min(self.counts) < 0
        floor = min(self.counts) - margin if is_signed else 0
        low, high = self._interval(floor, max(max(self.counts) + margin, ceil(plausible * _SCALE)), risk)
        student = float(stdtrit(games - 1, 1 - risk / 2)) * deviation / sqrt(games - 1) if games > 1 else 0
        low, high = min(low, mean - student), max(high, mean + student)
        return Estimate(mean, low if is_signed else max(low, 0), high, games)

    def _sum_of_powers(self, power: int) -> int:
        return sum([value**power * count for value, count in self.counts.items()])

    def _interval(self, floor: int, ceiling: int, risk: float) -> tuple[float, float]:
        from kfdsl.lab.stats.gaffke import upper_bound

        mirrored = {-value: count for value, count in self.counts.items()}
        low, high = -upper_bound(mirrored, -floor, risk / 2), upper_bound(self.counts, ceiling, risk / 2)
        return low / _SCALE, high / _SCALE
