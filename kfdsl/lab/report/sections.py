"""Findings for people: the sentences and tables that the terminal and the report both show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import inf
from statistics import median_low
from typing import NamedTuple

from kfdsl.lab.report.contrasts import differences, side_by_side, significant_differences
from kfdsl.lab.report.own_tiles import own_section, own_tiles
from kfdsl.lab.report.profiles import profile
from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, fair_range_text, figures
from kfdsl.lab.run.measuring import WORTH_MEASURES
from kfdsl.lab.stats.estimates import RISK
from kfdsl.lab.stats.findings import Findings
from kfdsl.lab.stats.verdicts import METHOD
from kfdsl.support.spelling import counted, listing, spoken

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

    `highlights` are about the designer's own or named tiles, and `answers` are the flags and differences.
    Only the HTML page shows the `details` of each variant.
    """

    highlights: list[ReportSection]
    answers: list[ReportSection]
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
    lines = [
        f"{counted(findings.games, 'game')}{each}, {seeds}, played by {_bots(study.seats)}.",
        "Bots are not people: these figures tell how these bots play, and where to look in a playtest.",
        f"Each mean comes with its {1 - RISK:.0%} confidence interval.",
    ]
    if not findings.games:
        lines[1:] = ["No game was finished, so there is no verdict on any tile."]
    if findings.cut_short:
        lines.append(f"The study was to have {study.games} games, but {findings.cut_short}.")
    if findings.failed:
        lines.append(f"Left out, having failed: {counted(findings.failed, 'game')}.")
    return lines


def _bots(seats: Sequence[str]) -> str:
    return listing([counted(count, f"{bot} bot") for bot, count in Counter(seats).items()])


def contents(findings: Findings) -> ReportContents:
    if not findings.games:
        return ReportContents([], [], [], [])
    outcomes, seats = findings.outcomes, findings.study.seats
    first, *others = outcomes
    own = own_tiles(findings)
    highlights = [_variants_if_several(findings, own_section(findings, own))] if own else []
    highlights += _worth(findings, but=own)
    answers = [_flags(findings)]
    if not others:
        return ReportContents(highlights, answers, profile(first, seats), [])
    details = [(outcome.name, profile(outcome, seats)) for outcome in outcomes]
    if findings.study.compares and len(others) == 1:
        answers[:0] = differences(first, others[0])
    elif findings.study.compares:
        answers.insert(0, significant_differences(outcomes))
        details[1:] = [(each.name, [*differences(first, each), *profile(each, seats)]) for each in others]
    return ReportContents(highlights, answers, list(side_by_side(outcomes)), details)


def _flags(findings: Findings) -> ReportSection:
    rows = []
    for outcome in findings.outcomes:
        for tile in outcome.flagged:
            verdict, deck = outcome.verdicts[tile.id], outcome.rules.decks[tile.deck].id
            cells = (outcome.name, tile.id, deck, Figure(verdict.estimate), fair_range_text(verdict))
            rows.append(ReportRow([*cells, verdict.ruling], verdict.ruling))
    note = (
        f"{_verdict_counts(findings)}\n"
        "Yield is the points, pieces, transport steps and upgrades that a tile brings in a game, 1 each. "
        f"{METHOD} The chance of any false flag is at most {RISK:.0%}."
    )
    columns = ["variant", "tile", "deck", "yield", "usual in its deck", "verdict"]
    return _variants_if_several(findings, ReportSection("Flagged tiles", note, columns, rows))


def _verdict_counts(findings: Findings) -> str:
    verdicts = [verdict for outcome in findings.outcomes for verdict in outcome.verdicts.values()]
    counts = Counter(verdict.ruling for verdict in verdicts)
    needs = sorted(each.games_needed or inf for each in verdicts if each.ruling == "undecided")
    enough = median_low(needs) if needs else inf
    forecast = f"; about {enough:,} games would decide half of those" if enough < inf else ""
    return (
        f"Flagged: {counts['strong'] + counts['weak']}. Fair: {counts['fair']}. "
        f"Undecided: {counts['undecided']}{forecast}. "
        "Not flagged, but to be measured before they can be called fair: "
        f"{counts['unmeasured'] + counts['alone']}."
    )


def _worth(findings: Findings, but: Collection[str]) -> Iterator[ReportSection]:
    outcomes = findings.outcomes
    tiles = dict.fromkeys(tile.id for each in outcomes for tile, _ in findings.study.worth_tiles(each.rules))
    rows = [
        ReportRow([tile, outcome.name, *figures(about, WORTH_MEASURES)])
        for tile in tiles
        if tile not in but
        for outcome in outcomes
        if (about := outcome.about("worth", tile))
    ]
    if rows:
        note = "What a seat gains by being given the tile for free: in its score, and in its lead."
        columns = ["tile", "variant", *map(spoken, WORTH_MEASURES)]
        section = ReportSection("Worth in points, by experiment", note, columns, rows, "worth", [("", 0)])
        yield _variants_if_several(findings, section)


def _variants_if_several(findings: Findings, section: ReportSection) -> ReportSection:
    return section if len(findings.outcomes) > 1 else section.without("variant")
