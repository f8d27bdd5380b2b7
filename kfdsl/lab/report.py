"""Findings as one HTML page that needs no other file, no script and no network."""

from __future__ import annotations

from collections import Counter
from itertools import count
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from kfdsl.lab.findings import Findings
from kfdsl.lab.sections import GLOSSARY, Figure, Row, Section, preamble, sections, title

_MOST_BARS = 30


class Axis(NamedTuple):
    least: float
    most: float

    def at(self, value: float) -> str:
        """As a share of the plot's width. What lies outside is drawn at the edge."""
        share = (value - self.least) / (self.most - self.least or 1)
        return f"{4 + 92 * min(max(share, 0), 1):.1f}%"


class Bar(NamedTuple):
    least: int
    most: int
    share: float
    height: float


def as_html(findings: Findings) -> str:
    pages = Environment(
        loader=PackageLoader("kfdsl.lab", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    pages.tests["figure"] = lambda cell: isinstance(cell, Figure)
    return pages.get_template("report.html").render(
        title=title(findings),
        preamble=preamble(findings),
        sections=sections(findings),
        histograms=_histograms(findings),
        glossary=GLOSSARY,
        axis_of=_axis_of,
    )


def _axis_of(section: Section, row: Row) -> Axis:
    """Rows share an axis, except for differences: each has a unit of its own, and 0 in the middle."""
    column = section.columns.index(section.plotted)
    rows = [row] if section.plotted == "difference" else section.rows
    figures = [cell for each in rows if isinstance(cell := each.cells[column], Figure)]
    ends = [end for figure in figures for end in figure.estimate[:3]] + [at for _, at in section.marks]
    if section.plotted == "difference":
        return Axis(-max(map(abs, ends)), max(map(abs, ends)))
    return Axis(min(ends), max(ends))


def _histograms(findings: Findings) -> list[tuple[str, list[Bar]]]:
    """Of every player's final score, on the same axes for all variants."""
    scores = [score for outcome in findings.outcomes for score in outcome.scores]
    if not scores:
        return []
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if (max(scores) - min(scores)) // width < _MOST_BARS)
    shares: list[Counter[int]] = [Counter() for _ in findings.outcomes]
    for outcome, binned in zip(findings.outcomes, shares, strict=True):
        for score, players in outcome.scores.items():
            binned[score // width * width] += players
    tallest, players = max(max(binned.values()) for binned in shares), shares[0].total()
    starts = range(min(scores) // width * width, max(scores) + 1, width)
    return [
        (outcome.name, [Bar(at, at + width - 1, binned[at] / players, binned[at] / tallest) for at in starts])
        for outcome, binned in zip(findings.outcomes, shares, strict=True)
    ]
