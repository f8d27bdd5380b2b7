"""Findings as one HTML page that needs no other file, no script and no network."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from kfdsl.lab.report.contrasts import DIFFERENCE
from kfdsl.lab.report.sections import GLOSSARY, contents, preamble, title
from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection
from kfdsl.lab.stats.findings import Findings

_MOST_BARS = 30
_MOST_TICKS = 6
_MARGIN = 4  # percent of a plot's width, on either side


class Axis(NamedTuple):
    least: float
    most: float
    is_rate: bool = False

    def at(self, value: float) -> str:
        """Where the value lies, as a share of the plot's width."""
        share = (value - self.least) / (self.most - self.least or 1)
        return f"{_MARGIN + (100 - 2 * _MARGIN) * share:.1f}%"

    @property
    def ticks(self) -> list[tuple[str, float]]:
        """Labels at round numbers: whole percents or tenths at the finest, as in the figures."""
        scale = 100 if self.is_rate else 10
        least, most = self.least * scale, self.most * scale
        step = next(step for step in _round_numbers() if (most - least) / step < _MOST_TICKS)
        places = range(ceil(least / step) * step, floor(most) + 1, step)
        return [(f"{at}%" if self.is_rate else f"{at / scale:g}", at / scale) for at in places]


class Bar(NamedTuple):
    least: int
    most: int
    share: float
    height: float


def as_html(findings: Findings) -> str:
    return render(
        "report/report.html",
        title=f"Balance: {title(findings)}",
        preamble=preamble(findings),
        contents=contents(findings),
        histograms=_histograms(findings),
    )


def render(template: str, **values: object) -> str:
    """A page from report.html, or from a template that extends it."""
    pages = Environment(
        loader=PackageLoader("kfdsl.lab", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    pages.tests["figure"] = lambda cell: isinstance(cell, Figure)
    return pages.get_template(template).render(
        written=datetime.now().astimezone(),
        difference=DIFFERENCE,
        glossary=GLOSSARY,
        axis_of=_axis_of,
        **values,
    )


def _axis_of(section: ReportSection, row: ReportRow | None = None) -> Axis:
    """The axis that all rows share, or one for a row alone, with 0 in the middle."""
    cells = [each.cells[section.columns.index(section.plotted)] for each in ([row] if row else section.rows)]
    figures = [cell for cell in cells if isinstance(cell, Figure)]
    ends = [end for figure in figures for end in (figure.estimate.low, figure.estimate.high)]
    ends += [-end for end in ends] if row else [at for _, at in section.marks]
    return Axis(min(ends), max(ends), figures[0].is_rate)


def _round_numbers() -> Iterator[int]:
    return (step * 10**power for power in count() for step in (1, 2, 5))


def _histograms(findings: Findings) -> list[tuple[str, list[Bar]]]:
    """Histograms of every player's final score, on the same axes for all variants."""
    scores = [score for outcome in findings.outcomes for score in outcome.scores]
    if not scores:
        return []
    width = next(width for width in _round_numbers() if (max(scores) - min(scores)) // width < _MOST_BARS)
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
