"""Whether a tile yields too much or too little beside the others of its deck."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from math import ceil
from statistics import median
from typing import Literal, NamedTuple

from kfdsl.lab.estimates import Estimate, Tally

STRONG_FACTOR = 2.5
STRONG_MARGIN = 5
WEAK_SHARE = 0.2
FEWEST_GAMES = 10
_FORECASTS: list[int] = [step * 10**power for power in range(1, 6) for step in (1, 2, 5)]

Ruling = Literal["strong", "weak", "fair", "undecided", "unseen"]


class Verdict(NamedTuple):
    """`typical` is the deck's median yield. `games_needed` forecasts when an undecided tile is decided."""

    ruling: Ruling
    typical: float
    games_needed: int | None = None


def strong_above(typical: float) -> float:
    return max(STRONG_FACTOR * typical, typical + STRONG_MARGIN)


def weak_below(typical: float) -> float:
    return min(WEAK_SHARE * typical, typical)


def judge_deck(
    yields: Mapping[str, Tally], unseen: Collection[str], risk: float, games: int
) -> dict[str, Verdict]:
    """Each interval misses with a chance of `risk`. While none does, no verdict is wrong: the deck's true
    median then lies between the median of the lower ends and the median of the upper ones.

    The `unseen` tiles bring something that no yield shows, so they can be found strong but nothing else.
    """
    peers = [tile for tile in yields if tile not in unseen] or list(yields)
    usual = max(1, median(yields[tile].mean for tile in peers))
    estimates = {tile: tally.amount(risk, unseen=usual) for tile, tally in yields.items()}
    mean, low, high, seen = (median(ends) for ends in zip(*(estimates[tile] for tile in peers), strict=True))
    typical = Estimate(mean, low, high, int(seen))
    return {tile: _judge(estimate, typical, tile in unseen, games) for tile, estimate in estimates.items()}


def _judge(tile: Estimate, typical: Estimate, is_unseen: bool, games: int) -> Verdict:
    ruling = _ruling(tile, typical)
    if ruling != "strong" and is_unseen:
        return Verdict("unseen", typical.mean)
    return Verdict(
        ruling, typical.mean, _games_needed(tile, typical, games) if ruling == "undecided" else None
    )


def _ruling(tile: Estimate, typical: Estimate) -> Ruling:
    if min(tile.games, typical.games) < FEWEST_GAMES:
        return "undecided"
    if tile.low > strong_above(typical.high):
        return "strong"
    if tile.high < weak_below(typical.low):
        return "weak"
    if tile.low >= weak_below(typical.high) and tile.high <= strong_above(typical.low):
        return "fair"
    return "undecided"


def _games_needed(tile: Estimate, typical: Estimate, games: int) -> int | None:
    """Were the means to stay where they are. None for a tile that lies on a line, or nearly."""
    for needed in _FORECASTS:
        growth = needed / games
        is_decided = _ruling(_narrowed(tile, growth), _narrowed(typical, growth)) != "undecided"
        if games < needed and is_decided:
            return needed
    return None


def _narrowed(estimate: Estimate, growth: float) -> Estimate:
    mean, low, high, games = estimate
    shrink = growth**-0.5
    return Estimate(mean, mean - (mean - low) * shrink, mean + (high - mean) * shrink, ceil(games * growth))
