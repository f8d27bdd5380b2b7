"""Findings for other programs: JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kfdsl.lab.run.measuring import SEAT_MEASURES, TILE_MEASURES
from kfdsl.lab.stats.estimates import RISK, Estimate
from kfdsl.lab.stats.findings import Findings, VariantFindings
from kfdsl.language.ruleset import Tile

_TABLES = ("summary", "seats", "order", "tiles", "differences")
_CSV_COLUMNS = ("variant", "table", "subject", "metric", "mean", "low", "high", "games", "verdict")
_TABLE_OF_TOPIC = {"game": "summary", "seat": "seats", "order": "order", "tile": "tiles"}
JsonRow = dict[str, Any]


def as_json(findings: Findings) -> dict[str, Any]:
    """The findings as flat lists of rows that name their variant, so a sweep has no shape of its own."""
    study = findings.study
    tables: dict[str, list[JsonRow]] = {name: [] for name in _TABLES}
    for outcome in findings.outcomes:
        for table, row in _rows(findings, outcome):
            tables[table].append({"variant": outcome.name, **row})
    return {
        "games": findings.games,
        "seed": study.seed,
        "second_seed": study.second_seed,
        "featured": list(study.featured),
        "confidence": 1 - RISK,
        "variants": [outcome.name for outcome in findings.outcomes],
        "cut_short": findings.cut_short,
        "failed": findings.failed,
        "failures": [
            {"variant": each.variant, "seed": each.seed, "message": each.message, "file": each.file}
            for each in findings.failures
        ],
        **tables,
    }


def _rows(findings: Findings, outcome: VariantFindings) -> Iterator[tuple[str, JsonRow]]:
    yield from game_rows(outcome, len(findings.study.seats))
    for number, bot in enumerate(findings.study.seats, 1):
        about = outcome.about("seat", number)
        yield "seats", {"seat": number, "bot": bot} | estimate_columns(about, SEAT_MEASURES)
    for tile in outcome.tiles:
        about = outcome.about("tile", tile.id)
        yield "tiles", tile_columns(outcome, tile) | estimate_columns(about, TILE_MEASURES)
    for difference in outcome.differences:
        sides = {"before": _rounded(difference.before.mean), "after": _rounded(difference.after.mean)}
        row = {"metric": difference.metric, **sides, **interval_columns(difference.estimate)}
        yield "differences", row | {"significant": difference.is_significant}


def game_rows(outcome: VariantFindings, players: int) -> Iterator[tuple[str, JsonRow]]:
    """The tables "summary" and "order"."""
    for metric, estimate in outcome.about("game").items():
        yield "summary", {"metric": metric, **interval_columns(estimate)}
    for place in range(1, players + 1):
        yield "order", {"place": place} | estimate_columns(outcome.about("order", place), SEAT_MEASURES)


def tile_columns(outcome: VariantFindings, tile: Tile) -> JsonRow:
    return {"tile": tile.id, "deck": outcome.rules.decks[tile.deck].id}


def _rounded(number: float) -> float:
    return round(number, 4) + 0.0  # never -0.0


def interval_columns(estimate: Estimate) -> JsonRow:
    mean, low, high = map(_rounded, estimate[:3])
    return {"mean": mean, "low": low, "high": high, "games": estimate.games}


def estimate_columns(estimates: dict[str, Estimate], names: Iterable[str]) -> JsonRow:
    row: JsonRow = {}
    for name in names:
        values = interval_columns(estimates[name]).values() if name in estimates else (None, None, None, 0)
        row.update(zip((name, f"{name}_low", f"{name}_high", f"{name}_games"), values, strict=True))
    return row


def as_csv(findings: Findings) -> str:
    """One row for each estimate and each difference. The tables are named as in the JSON."""
    return csv_text(_CSV_COLUMNS, _csv_rows(findings))


def _csv_rows(findings: Findings) -> Iterator[JsonRow]:
    for outcome in findings.outcomes:
        variant = {"variant": outcome.name}
        yield from (variant | row for row in estimate_rows(outcome))
        for each in outcome.differences:
            row = {"table": "differences", "subject": each.measure.subject, "metric": each.metric}
            mark = "significant" if each.is_significant else ""
            yield variant | row | interval_columns(each.estimate) | {"verdict": mark}


def estimate_rows(outcome: VariantFindings) -> Iterator[JsonRow]:
    for (topic, subject, name), estimate in outcome.estimates.items():
        yield {"table": _TABLE_OF_TOPIC[topic], "subject": subject, "metric": name} | interval_columns(
            estimate
        )


def csv_text(columns: Sequence[str], rows: Iterable[JsonRow]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows({key: _not_a_formula(cell) for key, cell in row.items()} for row in rows)
    return text.getvalue()


def _not_a_formula(cell: object) -> object:
    """The cell with a quote before what a spreadsheet would read as a formula, even if it splits at ;."""
    if not isinstance(cell, str):
        return cell
    text = "".join(character if character.isprintable() else " " for character in cell)
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in text.split(";")
    )
