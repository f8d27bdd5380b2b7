"""What scored where, in English."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kfdsl.engine.scoring.sheet import ScoreEntry, ScoreSheet, line_scope
from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.evaluate import evaluate, score_limit
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.measures import NamedNumber
from kfdsl.language.ast.scores import Points
from kfdsl.model.named_rules import SCORE_FACTOR
from kfdsl.model.pieces import tally
from kfdsl.records.stand_ins import stand_ins_used
from kfdsl.support.spelling import default_name, listing
from kfdsl.text.english import english

_english = lru_cache(1024)(english)


class ScoreLine(NamedTuple):
    points: int
    source: str
    reason: str


def sheet_lines(table: Table, seat: int, sheet: ScoreSheet) -> list[ScoreLine]:
    """The lines of a sheet that scored something."""
    lines = [ScoreLine(sheet.gained, "In play", "points gained")] * bool(sheet.gained)
    for entry in sheet.entries:
        if entry.points:
            source = default_name(entry.name) if entry.name else table.rules.tiles[entry.tile].name
            spent = table.rules.pieces.english(tally((heap.kind, heap.pieces) for heap in entry.spent))
            if stand_ins := stand_ins_used(table, seat, entry):
                spent += f" ({stand_ins})"
            said = line_english(table, seat, sheet, entry)
            lines.append(ScoreLine(entry.points, source, said + (f": {spent}" if entry.spent else "")))
    return lines


def line_english(table: Table, seat: int, sheet: ScoreSheet, entry: ScoreEntry) -> str:
    """A line as it scored: with the value of a named number, and with what multiplied or limited it."""
    line = entry.line
    if isinstance(line.points, NamedNumber):
        worth = evaluate(line.points, table, line_scope(table, seat, entry.tile, entry.name))
        line = replace(line, points=Number(worth))
    return _english(line) + _multiplied(table, seat, entry) + _limit_reached(table, seat, sheet, entry)


def _multiplied(table: Table, seat: int, entry: ScoreEntry) -> str:
    printed = entry.line.points.constant
    if not printed or not isinstance(entry.line, Points):
        return ""
    points = terms_of(entry.line, table, line_scope(table, seat, entry.tile, entry.name))
    if not isinstance(points, int) or points == printed:
        return ""
    on_tile = () if entry.name else (entry.tile, *table.attached.get(entry.tile, ()))
    player = table.players[seat]
    attached = [item for tile in player.owned for item in table.attached.get(tile, ())]
    causes = [
        table.rules.tiles[source].name
        for source in (*player.owned, *player.cards, *attached, *table.shared_cards())
        if any(
            isinstance(each, RuleChange)
            and each.rule.index == SCORE_FACTOR
            and (source in on_tile or not each.here)
            for each in table.side(source).abilities
        )
    ]
    factor = points // printed
    return f", {'doubled' if factor == 2 else f'times {factor}'} because of {listing(causes) or 'the rules'}"


def _limit_reached(table: Table, seat: int, sheet: ScoreSheet, entry: ScoreEntry) -> str:
    if entry.name or entry.tile not in table.players[seat].village.spots:
        return ""
    limit = score_limit(table, seat, entry.tile)
    points = sum(each.points for each in sheet.entries if each.tile == entry.tile and not each.name)
    return f" (the tile scores at most {limit})" if points >= limit else ""
