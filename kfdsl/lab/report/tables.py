"""What a table of findings is made of, in the terminal and in the report alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple

from kfdsl.lab.run.measuring import TILE_MEASURES
from kfdsl.lab.stats.estimates import Estimate
from kfdsl.lab.stats.findings import RATES, SIGNED


class Figure(NamedTuple):
    estimate: Estimate
    is_rate: bool = False
    is_signed: bool = False
    shows_interval: bool = True

    @property
    def mean(self) -> str:
        return self._text(self.estimate.mean, round) + ("%" if self.is_rate else "")

    @property
    def interval(self) -> str:
        """The interval as text, rounded outwards."""
        low, high = self._text(self.estimate.low, floor), self._text(self.estimate.high, ceil)
        return f"{low}..{high}" if self.shows_interval else ""

    def _text(self, number: float, rounding: Callable[[float], int]) -> str:
        """The number in whole percents or in tenths. Rounding to six places first makes 0.29 * 100 be 29."""
        steps = rounding(round(number * (100 if self.is_rate else 10), 6))
        value = steps if self.is_rate else steps / 10
        return f"{value:+}" if self.is_signed and value else str(value)


TableCell = str | Figure


class ReportRow(NamedTuple):
    """A row whose `tone` is "changed" if it is significant, and "bots" if it is theirs beside people's."""

    cells: Sequence[TableCell]
    tone: str = ""


class ReportSection(NamedTuple):
    """A table with a title and a note. `plotted` is the column that a plot shows, against the `marks`."""

    title: str
    note: str
    columns: Sequence[str]
    rows: list[ReportRow]
    plotted: str = ""
    marks: Sequence[tuple[str, float]] = ()

    def holds_figures(self, column: int) -> bool:
        return any(isinstance(row.cells[column], Figure) for row in self.rows)

    def without(self, column: str) -> ReportSection:
        kept = [index for index, name in enumerate(self.columns) if name != column]
        rows = [ReportRow([row.cells[index] for index in kept], row.tone) for row in self.rows]
        return self._replace(columns=[self.columns[index] for index in kept], rows=rows)


def figures(estimates: dict[str, Estimate], names: Sequence[str]) -> list[TableCell]:
    """A cell for each of the measures, which is empty if no game had it."""
    return [
        Figure(estimates[name], name in RATES, name in SIGNED) if name in estimates else "" for name in names
    ]


def tile_measures(estimates: Sequence[dict[str, Estimate]]) -> list[str]:
    """The measures that are worth a column, in a table of the tiles that have these estimates."""
    names = [name for name in TILE_MEASURES if any(name in each for each in estimates)]
    is_offered = any(each["offered"].mean for each in estimates if each)
    return [name for name in names if is_offered or name != "offered"]
