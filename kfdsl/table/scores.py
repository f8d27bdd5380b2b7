"""A player's score and what makes it up, for the page."""

from functools import lru_cache

from kfdsl.engine.scoring.sheet import ScoreEntry, score_sheet
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.base import BaseExpression, Construct
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import tally
from kfdsl.model.places import NOWHERE
from kfdsl.records.narration import as_scored
from kfdsl.records.stand_ins import stand_ins_used
from kfdsl.support.spelling import spoken
from kfdsl.table.naming import goods_data, place_id
from kfdsl.table.protocol import ScoreLineView, ScoreView
from kfdsl.text.english import english


def score_view(seen: Table, seat: int) -> ScoreView:
    sheet = score_sheet(seen, seat)
    entries = sorted(sheet.entries, key=lambda entry: -entry.points)
    return {
        "total": sheet.total,
        "gained": sheet.gained,
        "lines": [_line(seen, seat, each) for each in entries],
    }


def _line(seen: Table, seat: int, entry: ScoreEntry) -> ScoreLineView:
    scored = as_scored(seen, seat, entry)
    if not entry.spent:
        return _line_without_pieces(seen.rules, scored)
    return _line_without_pieces(seen.rules, scored._replace(spent=())) | {
        "pieces": goods_data(seen.rules, tally((heap.kind, heap.pieces) for heap in entry.spent)),
        "stand_ins": stand_ins_used(seen, seat, entry),
    }


@lru_cache(1024)
def _line_without_pieces(rules: Ruleset, entry: ScoreEntry) -> ScoreLineView:
    return {
        "tile": place_id(rules, entry.tile),
        "attachment": entry.name if entry.name and entry.tile != NOWHERE else None,
        "name": spoken(entry.name),
        "english": english(entry.line),
        "points": entry.points,
        "pieces": [],
        "stand_ins": "",
    }


def score_facts(seen: Table, seat: int) -> object:
    """All that the player's score can depend on."""
    seats = range(len(seen.players)) if _measures_rivals(seen.rules) else (seat,)
    shared = seen.season, seen.boat_order, seen.by_hand, seen.upgraded, seen.attached
    return shared, [_own_facts(seen, each) for each in seats]


def _own_facts(seen: Table, seat: int) -> object:
    player = seen.players[seat]
    pieces = player.screen[:], [seen.holds[tile] for tile in player.village.spots], player.herds
    return player.village, pieces, player.points, player.cards, player.assigned, seen.powers[seat]


@lru_cache(16)
def _measures_rivals(rules: Ruleset) -> bool:
    sentences: list[Construct] = [*rules.rules.values(), *rules.abilities.values(), *rules.score.values()]
    for tile in rules.tiles:
        sentences += tile.rules.values()
        for side in tile.sides:
            sentences += [*side.sentences(), *(value for _, value in side.numbers)]
    parts = (part for sentence in sentences for part in sentence.walk())
    return any(isinstance(part, BaseExpression) and Fact.RIVALS in part.own.reads for part in parts)
