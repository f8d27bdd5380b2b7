"""What a study found, in sentences that fit one screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kfdsl.lab.report.own_tiles import own_tiles
from kfdsl.lab.report.sections import preamble
from kfdsl.lab.report.tables import Figure
from kfdsl.lab.stats.findings import RATES, Findings, MeasuredDifference, VariantFindings
from kfdsl.support.spelling import listing, spoken

_MOST_LINES = 4  # of each part
_MOST_NAMES = 5
_ORDER_OF_TOPICS = ("game", "seat", "order", "worth", "tile")
_RULINGS = {
    "strong": "far above its deck",
    "weak": "far below its deck",
    "undecided": "too few games to tell",
}


def summary(findings: Findings) -> list[tuple[str, list[str]]]:
    """The parts of the summary, each with a heading but for the first."""
    opening = [line for line in preamble(findings) if "confidence" not in line]
    if not findings.games:
        return [("", opening)]
    own = own_tiles(findings)
    parts = [
        ("Scores", [line for each in findings.outcomes for line in _scores(findings, each)]),
        ("Significant differences", list(_differences(findings))),
        ("Flagged by their yield", list(_flags(findings))),
        ("Your new and changed tiles", list(_own(findings, own))),
        ("Worth in points, by experiment", list(_worths(findings))),
    ]
    return [("", opening), *((heading, _capped(lines)) for heading, lines in parts if lines)]


def _capped(lines: list[str]) -> list[str]:
    shown = _MOST_LINES - 1
    return lines if len(lines) <= _MOST_LINES else [*lines[:shown], f"and {len(lines) - shown} more"]


def _names(names: Sequence[str]) -> str:
    unique = list(dict.fromkeys(names))
    more = [f"{len(unique) - _MOST_NAMES} more"] if unique[_MOST_NAMES:] else []
    return listing([*unique[:_MOST_NAMES], *more])


def _name(outcome: VariantFindings, tile: str) -> str:
    return outcome.rules.tiles[outcome.rules.tile_ids[tile]].name


def _where(findings: Findings, outcome: VariantFindings) -> str:
    return f"{outcome.name}: " if len(findings.outcomes) > 1 else ""


def _scores(findings: Findings, outcome: VariantFindings) -> Iterator[str]:
    game, seats = outcome.about("game"), findings.study.seats
    mean, margin = Figure(game["mean_score"]), Figure(game["winning_margin"])
    yield f"{_where(findings, outcome)}mean {mean.mean} ({mean.interval}), winning margin {margin.mean}"
    if len(findings.outcomes) == 1:
        is_mixed = len(set(seats)) > 1
        for_each = [outcome.about("seat" if is_mixed else "order", at + 1) for at in range(len(seats))]
        wins = [Figure(each["win_rate"], is_rate=True) for each in for_each]
        whose = "seat" if is_mixed else "starting place"
        yield f"wins by {whose}: {', '.join(f'{each.mean} ({each.interval})' for each in wins)}"


def _differences(findings: Findings) -> Iterator[str]:
    found = [(each, one) for each in findings.outcomes for one in each.differences if one.is_significant]
    found.sort(key=lambda pair: _ORDER_OF_TOPICS.index(pair[1].measure.topic))
    for outcome, difference in found:
        where = f"{outcome.name}: " if len(findings.outcomes) > 2 else ""
        yield where + _difference(outcome, difference)
    if findings.study.compares and not found:
        yield "none that luck could not explain"


def _difference(outcome: VariantFindings, difference: MeasuredDifference) -> str:
    topic, subject, name = difference.measure
    whose = {"game": "", "seat": f"seat {subject}, ", "order": f"starting place {subject}, "}.get(topic)
    before, after = (Figure(side, name in RATES).mean for side in (difference.before, difference.after))
    return f"{f'{_name(outcome, subject)}, ' if whose is None else whose}{spoken(name)}: {before} to {after}"


def _flags(findings: Findings) -> Iterator[str]:
    flagged = [
        (each.verdicts[tile.id].ruling, tile.name) for each in findings.outcomes for tile in each.flagged
    ]
    where = " in some variant" if len(findings.outcomes) > 1 else ""
    for wanted in ("strong", "weak"):
        if names := [name for ruling, name in flagged if ruling == wanted]:
            yield f"{wanted}{where}: {_names(names)}"


def _own(findings: Findings, tiles: Sequence[str]) -> Iterator[str]:
    for tile in tiles:
        played = [each for each in findings.outcomes if tile in each.verdicts]
        if not played:
            yield f"{_name(findings.outcomes[-1], tile)}: in none of these games"
            continue
        verdicts = [each.verdicts[tile] for each in played]
        first, last = (Figure(verdicts[end].estimate).mean for end in (0, -1))
        amount = f"from {first} to {last}" if played[1:] else first
        ruling = _RULINGS.get(verdicts[-1].ruling, "not flagged")
        yield f"{_name(played[-1], tile)}: yield {amount}, {'then ' * bool(played[1:])}{ruling}"


def _worths(findings: Findings) -> Iterator[str]:
    for outcome in findings.outcomes:
        for tile, _ in findings.study.worth_tiles(outcome.rules):
            worth = Figure(outcome.about("worth", tile.id)["worth"], is_signed=True)
            yield f"{_where(findings, outcome)}{tile.name} {worth.mean} ({worth.interval})"
