"""What a study found, in sentences that fit one screen."""

from collections.abc import Iterator

from kfdsl.lab.report.own_tiles import OWN_TILES, own_tiles
from kfdsl.lab.report.sections import preamble
from kfdsl.lab.report.tables import Figure
from kfdsl.lab.stats.findings import RATES, Findings, MeasuredDifference, VariantFindings
from kfdsl.support.spelling import spoken

_MOST_LINES = 4  # of each part
_ORDER_OF_TOPICS = ("game", "seat", "order", "tile")
_OF_A_TILE = ("won", "price", "uses", "points", "yield")


def summary(findings: Findings) -> list[tuple[str, list[str]]]:
    """The parts of the summary, each with a heading but for the first."""
    opening = [line for line in preamble(findings) if "confidence" not in line]
    if not findings.games:
        return [("", opening)]
    parts = [
        ("Scores", [line for each in findings.outcomes for line in _scores(findings, each)]),
        ("Significant differences", list(_differences(findings))),
        (OWN_TILES, list(_own(findings))),
    ]
    return [("", opening), *((heading, _capped(lines)) for heading, lines in parts if lines)]


def _capped(lines: list[str]) -> list[str]:
    shown = _MOST_LINES - 1
    return lines if len(lines) <= _MOST_LINES else [*lines[:shown], f"and {len(lines) - shown} more"]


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


def _own(findings: Findings) -> Iterator[str]:
    """A line for each of the designer's tiles, with its figures in the first and the last variant."""
    for tile in own_tiles(findings):
        played = [each.about("tile", tile.id) for each in findings.outcomes if each.has_played(tile.id)]
        ends = played[:1] + played[1:][-1:]
        told = [
            f"{name} {' to '.join(Figure(each[name], name in RATES).mean for each in ends)}"
            for name in _OF_A_TILE
            if ends and all(name in each for each in ends)
        ]
        yield f"{tile.name}: {', '.join(told) or 'in none of these games'}"
