"""Whether a tile yields too much or too little beside the others of its deck."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil, sqrt
from statistics import median
from typing import Literal, NamedTuple

from kfdsl.lab.stats.estimates import Estimate, Tally

STRONG_TIMES_MEDIAN = 2
STRONG_ABOVE_QUARTILE = 5
WEAK_SHARE_OF_MEDIAN = 0.2
WEAK_SHARE_OF_QUARTILE = 0.1
FEWEST_GAMES = 10
_FORECASTS: list[int] = [step * 10**power for power in range(1, 6) for step in (1, 2, 5)]

METHOD = (
    f"Strong is over {STRONG_TIMES_MEDIAN} times the deck's median and {STRONG_ABOVE_QUARTILE} above its "
    f"upper quartile. Weak is under {WEAK_SHARE_OF_MEDIAN:.0%} of the median or {WEAK_SHARE_OF_QUARTILE:.0%} "
    "of that quartile, which may also mean that the bots neglect the tile."
)

Ruling = Literal["strong", "weak", "fair", "undecided", "unmeasured", "alone"]


class FairRange(NamedTuple):
    """The yields that are fair in a deck. Neither end falls when one of the deck's yields rises."""

    weak_below: float
    strong_above: float

    @classmethod
    def of(cls, yields: Iterable[float]) -> FairRange:
        """The range around the median and the upper quartile, as half of a deck may seldom pay.

        The quartile is the best yield outside the top quarter, which holds at least one tile. In a deck of
        two it stands in for the median, which a strong tile would raise so far that it could not be flagged.
        """
        ranked = sorted(yields, reverse=True)
        quartile, middle = ranked[min(max(len(ranked) // 4, 1), len(ranked) - 1)], median(ranked)
        weak = max(WEAK_SHARE_OF_MEDIAN * middle, WEAK_SHARE_OF_QUARTILE * quartile)
        strong = max(STRONG_TIMES_MEDIAN * min(middle, quartile), quartile + STRONG_ABOVE_QUARTILE)
        return cls(min(weak, max(middle, quartile)), strong)


class Verdict(NamedTuple):
    """The ruling on a tile's yield. `games_needed` forecasts when an undecided one will be decided."""

    ruling: Ruling
    band: FairRange
    estimate: Estimate  # of the yield, not corrected for the number of tiles
    games_needed: int | None = None

    @property
    def is_flag(self) -> bool:
        return self.ruling in ("strong", "weak")


def judge_deck(
    yields: Mapping[str, Tally], unmeasured: Collection[str], risk: float, games: int
) -> dict[str, Verdict]:
    """Each tile's verdict. An interval misses with a chance of `risk`. While none does, no verdict is wrong,
    as the deck's true band then lies between the band of the intervals' lower ends and that of their upper.

    `unmeasured` tiles bring something that no yield shows, so they can be found strong but nothing else.
    A tile with no other to be measured against is "alone", as calling it fair would say nothing.
    """
    measured = [tile for tile in yields if tile not in unmeasured] or list(yields)
    usual = median(yields[tile].mean for tile in measured)
    estimates = {tile: tally.amount(risk, plausible=usual) for tile, tally in yields.items()}
    deck = [estimates[tile] for tile in measured]
    band = FairRange.of(estimate.mean for estimate in deck)
    verdicts = {}
    for tile, estimate in estimates.items():
        ruling = _ruling(estimate, deck)
        if tile in unmeasured and ruling != "strong":
            ruling = "unmeasured"
        elif ruling == "fair" and len(deck) == 1:
            ruling = "alone"
        needed = _games_needed(estimate, deck, games) if ruling == "undecided" else None
        verdicts[tile] = Verdict(ruling, band, yields[tile].amount(plausible=usual), needed)
    return verdicts


def _ruling(tile: Estimate, deck: Sequence[Estimate]) -> Ruling:
    if min(tile.games, median(peer.games for peer in deck)) < FEWEST_GAMES:
        return "undecided"
    lowest, highest = FairRange.of(peer.low for peer in deck), FairRange.of(peer.high for peer in deck)
    if tile.low > highest.strong_above:
        return "strong"
    if tile.high < lowest.weak_below:
        return "weak"
    return "fair" if highest.weak_below <= tile.low and tile.high <= lowest.strong_above else "undecided"


def _games_needed(tile: Estimate, deck: Sequence[Estimate], games: int) -> int | None:
    """How many games would decide the tile if no mean moved. None if it is too near a limit to tell."""
    for needed in (needed for needed in _FORECASTS if needed > games):
        own, *peers = (_with_more_games(estimate, needed / games) for estimate in (tile, *deck))
        if _ruling(own, peers) != "undecided":
            return needed
    return None


def _with_more_games(estimate: Estimate, growth: float) -> Estimate:
    mean, low, high, games = estimate
    shrink = 1 / sqrt(growth)
    return Estimate(mean, mean - (mean - low) * shrink, mean + (high - mean) * shrink, ceil(games * growth))
