"""Findings for people: the sentences and tables that the terminal and the report both show."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kfdsl.lab.report.contrasts import differences, scores_by_variant, significant_differences
from kfdsl.lab.report.own_tiles import own_section, own_tiles
from kfdsl.lab.report.profiles import profile
from kfdsl.lab.report.tables import ReportSection
from kfdsl.lab.stats.estimates import RISK
from kfdsl.lab.stats.findings import Findings
from kfdsl.support.spelling import counted, listing

GLOSSARY = {
    "offered": "the share of all games in which it came up for bidding",
    "won": "the share of those in which somebody won it",
    "price": "the workers in the winning bid",
    "uses": "by all players, in a game in which it was on offer or in a village",
    "upgraded": "how often it was upgraded, if it ended in a village",
    "points": "what it scored, in a game that it ended in a village",
    "lead": "its owner's score less the rivals' mean. Whoever is ahead wins more tiles, so this shows no "
    "cause, except for homes, which are dealt at random",
    "yield": "its points, pieces, transport steps and upgrades, in a game for which it was drawn",
}


class ReportContents(NamedTuple):
    """The sections of a report, from the most important to the least.

    `highlights` are about the designer's own tiles and the differences.
    Only the HTML page shows the `details` of each variant.
    """

    highlights: list[ReportSection]
    background: list[ReportSection]
    details: list[tuple[str, list[ReportSection]]]


def title(findings: Findings) -> str:
    first, *others = (outcome.name for outcome in findings.outcomes)
    if not others:
        return first
    if findings.study.compares:
        return f"{first} against {others[0] if len(others) == 1 else counted(len(others), 'variant')}"
    return f"A sweep of {len(others) + 1} variants"


def preamble(findings: Findings) -> list[str]:
    study = findings.study
    each = " of each variant" if len(study.variants) > 1 else ""
    seeds = (
        f"seed {study.seed}" if study.second_seed is None else f"seeds {study.seed} and {study.second_seed}"
    )
    featuring = f", featuring {listing(study.featured)}" if study.featured else ""
    lines = [
        f"{counted(findings.games, 'game')}{each}, {seeds}, played by {_bots(study.seats)}{featuring}.",
        "Bots are not people: these figures tell how these bots play, and where to look in a playtest.",
        f"Each mean comes with its {1 - RISK:.0%} confidence interval.",
        "A study only describes. To learn whether a tile is fair: kfdsl judge, or Measure in the studio.",
    ]
    if not findings.games:
        lines[1:] = ["No game was finished, so there are no figures."]
    if findings.cut_short:
        lines.append(f"The study was to have {study.games} games, but {findings.cut_short}.")
    if findings.failed:
        lines.append(f"Left out, having failed: {counted(findings.failed, 'game')}.")
    return lines


def _bots(seats: Sequence[str]) -> str:
    return listing([counted(count, f"{bot} bot") for bot, count in Counter(seats).items()])


def contents(findings: Findings) -> ReportContents:
    if not findings.games:
        return ReportContents([], [], [])
    outcomes, seats = findings.outcomes, findings.study.seats
    first, *others = outcomes
    own = own_tiles(findings)
    highlights = [own_section(findings, own)] if own else []
    if not others:
        return ReportContents(highlights, profile(first, seats), [])
    details = [(outcome.name, profile(outcome, seats)) for outcome in outcomes]
    if findings.study.compares and len(others) == 1:
        highlights += differences(first, others[0])
    elif findings.study.compares:
        highlights.append(significant_differences(outcomes))
        details[1:] = [(each.name, [*differences(first, each), *profile(each, seats)]) for each in others]
    return ReportContents(highlights, [scores_by_variant(outcomes)], details)
