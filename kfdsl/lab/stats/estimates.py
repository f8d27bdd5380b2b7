"""Means with confidence intervals, from one observation per game."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, isqrt, sqrt
from statistics import NormalDist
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
        """The mean of observations from `floor` to 1."""
        return self._between(floor * _SCALE, _SCALE, 0.5, risk)

    def amount(self, risk: float = RISK, plausible: float = 0, signed: bool = False) -> Estimate:
        """The mean of observations with no known bounds.

        It is assumed that a game may fall beyond all so far, the further the fewer they are, and may reach
        the `plausible` value. Unless they are `signed`, amounts that were never negative stay so.
        """
        margin = ceil((1 + max(1, self.deviation) * _FEW_GAMES / self.games) * _SCALE)
        floor = min(self.counts) - margin if signed or min(self.counts) < 0 else 0
        ceiling = max(max(self.counts) + margin, ceil(plausible * _SCALE))
        farthest = max(self.largest - self.mean, self.mean - min(self.counts) / _SCALE, margin / _SCALE)
        return self._between(floor, ceiling, farthest, risk)

    def _sum_of_powers(self, power: int) -> int:
        return sum([value**power * count for value, count in self.counts.items()])

    def _between(self, floor: int, ceiling: int, step: float, risk: float) -> Estimate:
        """The score interval, with a continuity correction: as much as one game that is `step` off."""
        games, mean, total = self.games, self.mean, self._sum_of_powers(1)
        rooms = (abs(bound * games - total) / (games * _SCALE) for bound in (floor, ceiling))
        down, up = (_reach(room, self.deviation, games, risk) + step / games for room in rooms)
        return Estimate(mean, max(mean - down, floor / _SCALE), min(mean + up, ceiling / _SCALE), games)


def _reach(room: float, deviation: float, games: int, risk: float) -> float:
    """How far a score interval reaches from the mean, towards a bound that is `room` away.

    Mix the games with a share of games at the bound. The interval ends at the mixture whose mean is z of its
    own standard errors from the mean that was seen. For yes-or-no observations this is Wilson's interval.
    """
    if not room:
        return 0
    z, spread = NormalDist().inv_cdf(risk / 2), (deviation / room) ** 2
    # The share solves: games * share**2 = z**2 * (1 - share) * (spread + share).
    weight = z**2 / (games + z**2)
    half = weight * (1 - spread) / 2
    return room * (half + sqrt(half**2 + weight * spread))
