"""The test that plays only until it is sure whether a figure lies within its limits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import prod, sqrt
from statistics import NormalDist, fmean, variance
from typing import Literal, NamedTuple

from kfdsl.lab.executors.work import Work

Position = Literal["above", "within", "below", "undecided"]

LOOKS = (8, 12, 18, 27, 40, 60, 90, 135, 200, 300)
"""The numbers of rounds after which the test may stop. Each look takes an equal share of the risk."""

_MOST_SEATS = 600  # rounds times players, which keeps the longest test about as long for any number of them
_UNSEEN_SWING = 15.0  # in points: rounds that all agree do not prove that the next one will


class Interval(NamedTuple):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float], risk: float) -> Interval:
        """Student's interval, in which each end is wrong with that risk.

        Skewed values hide their mean in the long tail, so that end gets Johnson's correction.
        """
        count, mean = len(values), fmean(values)
        spread = variance(values) + _UNSEEN_SWING * _UNSEEN_SWING / count
        errors = student_quantile(count - 1, risk)
        reach = errors * sqrt(spread / count)
        third_moment = fmean([prod([value - mean] * 3) for value in values])
        skew = third_moment / spread * (2 * errors * errors + 1) / (6 * count)
        return cls(mean, mean - reach + min(skew, 0), mean + reach + max(skew, 0))


def student_quantile(freedom: int, risk: float) -> float:
    """The value that Student's t exceeds with that risk, by Peizer and Pratt's formula.

    SciPy has it exactly, but takes longer to load than a first verdict. Rounding makes all machines agree.
    """
    normal = NormalDist().inv_cdf(risk) / (freedom - 2 / 3 + 0.1 / freedom)
    growth = float(Decimal(normal * normal * (freedom - 5 / 6)).exp())
    return round(sqrt(freedom * (growth - 1)), 3)


class Band(NamedTuple):
    """The values that raise no alarm. One within `tolerance` of a limit may get the answer of either side."""

    low: float
    high: float
    tolerance: float = 1.0

    def __or__(self, other: Band) -> Band:
        return Band(min(self.low, other.low), max(self.high, other.high), self.tolerance)

    def side_of(self, value: float) -> Position:
        return "below" if value < self.low else "above" if value > self.high else "within"

    def position(self, interval: Interval) -> Position:
        (mean, low, high), slack = interval, self.tolerance
        is_sure = {
            "below": high < self.low + slack,
            "above": low > self.high - slack,
            "within": self.low - slack < low and high < self.high + slack,
        }
        return self.side_of(mean) if is_sure[self.side_of(mean)] else "undecided"


class Risks(NamedTuple):
    """The chances of error that one test may take.

    An all-clear needs every test to pass, so it is wrong only if the one test that should fail does not. An
    alarm needs only one test, so the tests share that risk.
    """

    all_clear: float
    alarm: float

    @classmethod
    def of(cls, risk: float, tests: int) -> Risks:
        return cls(risk / 2, risk / 2 / tests)


class Location(NamedTuple):
    position: Position
    interval: Interval
    rounds: int


def looks_for(players: int) -> list[int]:
    return [look for look in LOOKS if look * players <= _MOST_SEATS]


def locate(
    values_up_to: Callable[[int], Work[list[float]]],
    band: Band,
    risks: Risks,
    looks: Sequence[int],
    until: int = LOOKS[-1],
) -> Work[Location]:
    """Plays until it is sure where the mean lies, or for `until` rounds, which a later call may go beyond."""
    for rounds in (look for look in looks if look <= until):
        values = yield from values_up_to(rounds)
        risk = risks.all_clear if band.side_of(fmean(values)) == "within" else risks.alarm
        interval = Interval.of(values, risk / len(looks))
        if (position := band.position(interval)) != "undecided":
            break
    return Location(position, interval, rounds)
