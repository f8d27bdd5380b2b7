"""The tables about several variants: their differences, and their figures side by side."""

from collections.abc import Sequence

from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, TableCell, figures
from kfdsl.lab.run.measuring import MeasureKey
from kfdsl.lab.stats.estimates import RISK
from kfdsl.lab.stats.findings import RATES, MeasuredDifference, VariantFindings
from kfdsl.support.spelling import spoken

DIFFERENCE = "difference"
_COLUMNS = ("measure", "before", "after", DIFFERENCE)
_SCORE_MEASURES = ("mean_score", "winning_score", "winning_margin", "score_spread")
_TOGETHER = (
    f"These intervals are widened to hold all together: the chance of any false alarm is at most {RISK:.0%}."
)


def differences(first: VariantFindings, other: VariantFindings) -> list[ReportSection]:
    """Every difference of the game and its seats, but of the tiles only those that are significant."""

    def section(title: str, note: str, shown: Sequence[MeasuredDifference]) -> ReportSection:
        rows = [
            ReportRow([*_cells(each), "yes"], "changed")
            if each.is_significant
            else ReportRow([*_cells(each), ""])
            for each in shown
        ]
        return ReportSection(title, note, [*_COLUMNS, "significant"], rows, DIFFERENCE)

    of_game = [each for each in other.differences if each.measure.topic != "tile"]
    of_tiles = [each for each in other.differences if each.measure.topic == "tile"]
    changed = [each for each in of_tiles if each.is_significant]
    found = sum(each.is_significant for each in of_game)
    game_note = f"Significant: {found or 'none'} of {len(of_game)}. {_TOGETHER}"
    tiles_note = f"Significant: {len(changed) or 'none'} of {len(of_tiles)} measures of tiles."
    return [
        section(f"From {first.name} to {other.name}", game_note, of_game),
        section(f"Tiles that play differently in {other.name}", tiles_note, changed),
    ]


def significant_differences(outcomes: Sequence[VariantFindings]) -> ReportSection:
    rows = [
        ReportRow([outcome.name, *_cells(difference)], "changed")
        for outcome in outcomes
        for difference in outcome.differences
        if difference.is_significant
    ]
    note = f"Found: {len(rows) or 'none'}. {_TOGETHER}"
    return ReportSection(
        f"Significant differences from {outcomes[0].name}", note, ["variant", *_COLUMNS], rows
    )


def _cells(difference: MeasuredDifference) -> list[TableCell]:
    is_rate = difference.measure.name in RATES
    sides = [Figure(side, is_rate, shows_interval=False) for side in (difference.before, difference.after)]
    return [_label(difference.measure), *sides, Figure(difference.estimate, is_rate, is_signed=True)]


def _label(measure: MeasureKey) -> str:
    topic, subject, name = measure
    whose = {"game": "", "seat": f"P{subject}: ", "order": f"place {subject}: "}.get(topic, f"{subject}: ")
    return whose + spoken(name)


def scores_by_variant(outcomes: Sequence[VariantFindings]) -> ReportSection:
    rows = [ReportRow([each.name, *figures(each.about("game"), _SCORE_MEASURES)]) for each in outcomes]
    columns = ["variant", *map(spoken, _SCORE_MEASURES)]
    return ReportSection("Scores by variant", "", columns, rows, "winning score")
