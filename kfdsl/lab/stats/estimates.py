"""Means with confidence intervals, from one observation per game."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

RISK = 0.05
"""Of an interval missing its mean, and of any false alarm among a study's flags or differences."""

_FEW_GAMES = 30
_GRAIN = 720_720  # divisible by 1 to 16, so that shares of a win are whole numbers


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    games: int


@dataclass(slots=True)
class Tally:
    """The sums of some observations. They are whole numbers, so the order of adding makes no difference."""

    games: int = 0
    total: int = 0
    squares: int = 0
    least: int = 0
    most: int = 0

    def observe(self, value: float) -> None:
        grains = round(value * _GRAIN)
        if grains < self.least or not self.games:
            self.least = grains
        if grains > self.most or not self.games:
            self.most = grains
        self.games += 1
        self.total += grains
        self.squares += grains * grains

    def absorb(self, other: Tally) -> None:
        if other.games:
            self.least = min(self.least, other.least) if self.games else other.least
            self.most = max(self.most, other.most) if self.games else other.most
            self.games += other.games
            self.total += other.total
            self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / self.games / _GRAIN

    @property
    def variance(self) -> float:
        return (self.games * self.squares - self.total**2) / (self.games * _GRAIN) ** 2

    def rate(self, risk: float = RISK, floor: float = 0) -> Estimate:
        """For observations between `floor` and 1. For yes-or-no ones it is Clopper and Pearson's interval."""
        return Estimate(self.mean, *self._between(floor, 1, risk), self.games)

    @property
    def largest(self) -> float:
        return self.most / _GRAIN

    def amount(self, risk: float = RISK, plausible: float = 0, signed: bool = False) -> Estimate:
        """For observations with no known bounds. It is never narrower than Student's interval.

        A game may yet fall a standard deviation beyond all so far, or further while games are few, and may
        reach the `plausible` value. Unless they are `signed`, amounts that were never negative stay so.
        """
        from scipy.special import stdtrit

        reach = max(1, sqrt(self.variance)) * (1 + _FEW_GAMES / self.games)
        is_signed = signed or self.least < 0
        floor = self.least / _GRAIN - reach if is_signed else 0
        low, high = self._between(floor, max(self.largest + reach, plausible), risk)
        if self.games > 1:
            student = float(stdtrit(self.games - 1, 1 - risk / 2)) * sqrt(self.variance / (self.games - 1))
            low, high = min(low, self.mean - student), max(high, self.mean + student)
        return Estimate(self.mean, low if is_signed else max(low, 0), high, self.games)

    def _between(self, floor: float, ceiling: float, risk: float) -> tuple[float, float]:
        width = ceiling - floor
        mean, variance = (self.mean - floor) / width, self.variance / width**2
        low = 1 - _upper_bound(self.games, 1 - mean, variance, risk / 2)
        return floor + width * low, floor + width * _upper_bound(self.games, mean, variance, risk / 2)


def _upper_bound(games: int, mean: float, variance: float, risk: float) -> float:
    """Gaffke's bound on a mean between 0 and 1, through the beta distribution with the same two moments.

    It adds one observation of 1, and takes a quantile of the mean under uniformly random weights.
    """
    from scipy.special import betaincinv

    centre = (games * mean + 1) / (games + 1)
    scatter = (games * variance + (1 - mean) ** 2 * games / (games + 1)) / (games + 1) / (games + 2)
    if scatter <= 0:
        return 1.0
    weight = centre * (1 - centre) / scatter - 1
    return float(betaincinv(centre * weight, (1 - centre) * weight, 1 - risk))
