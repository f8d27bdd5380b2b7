"""The fair band of a deck, and the test that plays only until it is sure where a worth lies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod, sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from kfdsl.lab.stats.estimates import RISK

Verdict = Literal["strong", "fair", "weak", "undecided"]

LOOKS = (8, 12, 18, 27, 40, 60, 90, 130)
"""The numbers of rounds after which the test may stop. Each look takes an equal share of the risk."""

TOLERANCE = 1.0
"""A worth within so many points of a limit may get the verdict of either side."""

_WEAK_SHARE_OF_MEAN = 0.4
_STRONG_TIMES_MEAN = 1.6
_STRONG_TIMES_BEST = 1.2
_STRONG_ABOVE_BEST = 2.0  # in points, so that a deck of cheap tiles has room for a slightly better one
_LEAST_LIMIT = 1.5  # above the tolerance, so that a tile which does nothing is weak in any deck
_UNSEEN_SWING = 15.0  # in points: rounds that all agree do not prove that the next one will


class Worth(NamedTuple):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, leads: Sequence[float]) -> Worth:
        """Student's interval, wide enough for each end to hold at all the looks together.

        Skewed leads hide their mean in the long tail, so that end gets Johnson's correction.
        """
        from scipy.special import stdtrit

        count, mean = len(leads), fmean(leads)
        spread = variance(leads) + _UNSEEN_SWING * _UNSEEN_SWING / count
        errors = float(stdtrit(count - 1, 1 - RISK / len(LOOKS)))
        reach = errors * sqrt(spread / count)
        third_moment = fmean([prod([lead - mean] * 3) for lead in leads])
        skew = third_moment / spread * (2 * errors * errors + 1) / (6 * count)
        return cls(mean, mean - reach + min(skew, 0), mean + reach + max(skew, 0))


class Band(NamedTuple):
    """The worths that are fair in a deck."""

    weak_below: float
    strong_above: float

    @classmethod
    def of(cls, worths: Sequence[float]) -> Band:
        mean = fmean(worths)
        weak = max(_WEAK_SHARE_OF_MEAN * mean, _LEAST_LIMIT)
        above_best = max(_STRONG_TIMES_BEST * max(worths), max(worths) + _STRONG_ABOVE_BEST)
        strong = max(_STRONG_TIMES_MEAN * mean, above_best, 3 * weak)
        return cls(round(weak, 1), round(strong, 1))

    @property
    def middle(self) -> float:
        return (self.weak_below + self.strong_above) / 2

    def side_of(self, worth: float) -> Verdict:
        return "weak" if worth < self.weak_below else "strong" if worth > self.strong_above else "fair"

    def verdict(self, worth: Worth) -> Verdict:
        side = self.side_of(worth.mean)
        is_sure = {
            "weak": worth.high < self.weak_below + TOLERANCE,
            "strong": worth.low > self.strong_above - TOLERANCE,
            "fair": self.weak_below - TOLERANCE < worth.low and worth.high < self.strong_above + TOLERANCE,
        }
        return side if is_sure[side] else "undecided"


def steadied(leads: Sequence[Sequence[float]]) -> list[float]:
    """Each tile's mean, drawn towards the deck's as far as it is in doubt (empirical Bayes).

    Otherwise the best of a dozen noisy means would be the luckiest, and would widen the band.
    """
    means = [fmean(each) for each in leads]
    doubts = [variance(each) / len(each) for each in leads]
    if len(means) < 2:
        return means
    # The floor keeps a deck from looking uniform merely because its tiles' means happen to agree.
    usual, spread = fmean(means), max(variance(means) - fmean(doubts), fmean(doubts) / 2)
    return [
        usual + (mean - usual) * spread / (spread + doubt) if doubt else mean
        for mean, doubt in zip(means, doubts, strict=True)
    ]


def decide(
    leads_up_to: Callable[[int], Sequence[float]], band: Band, most_rounds: int = LOOKS[-1]
) -> tuple[Verdict, Worth]:
    """Plays until the verdict is sure. `leads_up_to` gives the leads of so many rounds, playing any new."""
    for rounds in (look for look in LOOKS if look <= max(most_rounds, LOOKS[0])):
        worth = Worth.of(leads_up_to(rounds))
        if (verdict := band.verdict(worth)) != "undecided":
            break
    return verdict, worth
