"""The tests of whole games: whether a seat decides them, and how they differ from another pack's."""

from __future__ import annotations

from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.bench import Bench, Verdicts
from kfdsl.lab.judge.experiment import Experiment
from kfdsl.lab.judge.findings import Finding
from kfdsl.lab.judge.sequential import Band, Risks

DIFFERENT = {"score": 0.1, "spread": 0.45, "uses": 0.2, "bids": 0.2}
"""By what share a figure must change for a game to differ."""

ANOTHER_GAME = {"score": 0.25, "spread": 0.75}
"""By what share one tile must change a figure to make another game of it."""

WARPS: Verdicts = {"above": "warps", "below": "warps", "within": "fair"}
_SEAT_LEAD = 0.65  # times the usual spread of the leads: a seat with this lead wins about half of its games
_LEAST_CHANGE = 1.5
_TOLERANCE = 0.5  # as a share of the limit


def either_way(limit: float) -> Band:
    limit = round(max(limit, _LEAST_CHANGE), 1)
    return Band(-limit, limit, _TOLERANCE * limit)


def change_in(
    bench: Bench,
    figure: str,
    share: float,
    games: Experiment,
    control: Experiment,
    risks: Risks,
    verdicts: Verdicts,
    least: float = 0,
) -> Work[Finding]:
    """Whether a figure of ordinary games is within that share of the control's, or within `least` of it."""
    band = either_way(max(least, share * abs((yield from bench.mean(control, figure)))))
    return (yield from bench.test(games, figure, control, band, risks, verdicts))


def seat_leads(bench: Bench, games: Experiment, usual: Experiment, risks: Risks) -> Work[list[Finding]]:
    """The lead of each seat and of each place in the starting order, until one decides the game."""
    band, findings = either_way(_SEAT_LEAD * (yield from bench.mean(usual, "spread", rounds=18))), []
    figures = [f"{what} {at}" for what in ("seat", "place") for at in range(1, games.players + 1)]
    sizes = {}
    for figure in figures if games.players > 1 else ():
        sizes[figure] = abs((yield from bench.mean(games, figure)))
    for figure in sorted(sizes, key=lambda each: -sizes[each]):
        findings.append(
            (yield from bench.test(games, figure, None, band, risks, {**WARPS, "within": "same"}))
        )
        if findings[-1].verdict == "warps":
            break
    return findings
