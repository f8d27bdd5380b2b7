"""A player's score and what makes it up, for the page."""

from functools import lru_cache, reduce
from operator import or_

from kfdsl.engine.scoring.sheet import ScoreEntry, ScoreSheet, score_sheet
from kfdsl.engine.state.snapshots import snapshot
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import tally
from kfdsl.model.places import NOWHERE
from kfdsl.records.score_lines import line_english
from kfdsl.records.stand_ins import stand_ins_used
from kfdsl.support.spelling import spoken
from kfdsl.table.naming import goods_data, place_id
from kfdsl.table.protocol import ScoreLineView, ScoreView

_BEHIND_ANY_SCORE = Fact.PIECES | Fact.TILES | Fact.ATTACHMENTS | Fact.CARDS | Fact.POINTS | Fact.RULES


def score_view(seen: Table, seat: int) -> ScoreView:
    sheet = score_sheet(seen, seat)
    entries = sorted(sheet.entries, key=lambda entry: -entry.points)
    return {
        "total": sheet.total,
        "gained": sheet.gained,
        "lines": [_line(seen, seat, sheet, each) for each in entries],
    }


def _line(seen: Table, seat: int, sheet: ScoreSheet, entry: ScoreEntry) -> ScoreLineView:
    return {
        "tile": place_id(seen.rules, entry.tile),
        "attachment": entry.name if entry.name and entry.tile != NOWHERE else None,
        "name": spoken(entry.name),
        "english": line_english(seen, seat, sheet, entry),
        "points": entry.points,
        "pieces": goods_data(seen.rules, tally((heap.kind, heap.pieces) for heap in entry.spent)),
        "stand_ins": stand_ins_used(seen, seat, entry) if entry.spent else "",
    }


def score_facts(seen: Table, seat: int) -> object:
    """All that the player's score can depend on."""
    return seen.by_hand, snapshot(seen, _behind_scores(seen.rules), seat)


@lru_cache(16)
def _behind_scores(rules: Ruleset) -> Fact:
    lines = [*rules.score.values(), *(line for t in rules.tiles for side in t.sides for line in side.score)]
    return reduce(or_, (line.footprint.reads for line in lines), _BEHIND_ANY_SCORE)
