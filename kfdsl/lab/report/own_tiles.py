"""The answer that a designer came for: how their new and changed tiles did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kfdsl.lab.report.contrasts import varied_tiles
from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, fair_range_text, figures, in_words
from kfdsl.lab.run.measuring import WORTH_MEASURES
from kfdsl.lab.stats.findings import Findings
from kfdsl.lab.stats.verdicts import Verdict
from kfdsl.packs.tools.diff import changed_tiles
from kfdsl.support.spelling import listing, spoken

_MEANINGS = {
    "strong": "Strong: it brings far more than the rest of its deck.",
    "weak": "Weak: it brings far less than the rest of its deck, or the bots neglect it.",
    "undecided": "A question mark shows how a tile looks so far, which may yet be luck.",
}


def own_tiles(findings: Findings) -> list[str]:
    """The tiles in which the variants differ from each other, or else from the game that they extend."""
    variants = findings.study.variants
    tiles = varied_tiles(findings.outcomes) or [
        tile for _, rules, origin, _ in variants if origin for tile in changed_tiles(origin, rules)
    ]
    return [tile for tile in dict.fromkeys(tiles) if tile in variants[-1].rules.tile_ids]


def own_section(findings: Findings, tiles: Sequence[str]) -> ReportSection:
    played = [(tile, each) for tile in tiles for each in findings.outcomes if tile in each.verdicts]
    measures = WORTH_MEASURES if any(each.about("worth", tile) for tile, each in played) else ()
    rows = []
    for tile, outcome in played:
        verdict, worth = outcome.verdicts[tile], figures(outcome.about("worth", tile), measures)
        cells = (
            tile,
            outcome.name,
            Figure(verdict.estimate),
            fair_range_text(verdict),
            _verdict_so_far(verdict),
        )
        rows.append(ReportRow([*cells, *worth], verdict.ruling if verdict.is_flag else ""))
    columns = ["tile", "variant", "yield", "usual in its deck", "verdict", *map(spoken, measures)]
    return ReportSection("Your new and changed tiles", "\n".join(_advice(findings, tiles)), columns, rows)


def _verdict_so_far(verdict: Verdict) -> str:
    if verdict.ruling != "undecided":
        return in_words(verdict)
    mean, band = verdict.estimate.mean, verdict.band
    looks = "strong" if mean > band.strong_above else "weak" if mean < band.weak_below else "usual"
    return f"{looks}? {in_words(verdict)}"


def _advice(findings: Findings, tiles: Sequence[str]) -> Iterator[str]:
    outcomes, rules = findings.outcomes, findings.outcomes[-1].rules

    def names(ids: Sequence[str]) -> str:
        return listing([rules.tiles[rules.tile_ids[id]].name for id in ids])

    rulings = {
        tile: {each.verdicts[tile].ruling for each in outcomes if tile in each.verdicts} for tile in tiles
    }
    given = [tile for tile in tiles if any(each.about("worth", tile) for each in outcomes)]
    yield from (
        meaning for ruling, meaning in _MEANINGS.items() if any(ruling in r for r in rulings.values())
    )
    if given:
        yield "Worth is the points that a seat gains by being given the tile for free."
    unjudged = [tile for tile in tiles if rulings[tile] & {"unmeasured", "alone"}]
    measurable = {
        tile.id for each in outcomes for tile, _ in findings.study.worth_tiles(each.rules, unjudged)
    }
    if ids := [tile for tile in unjudged if tile in measurable]:
        yield f"Yield cannot show that a tile is fair. For that, have {names(ids)} measured."
    if absent := [tile for tile in tiles if not rulings[tile]]:
        yield f"In none of these games: {names(absent)}."
