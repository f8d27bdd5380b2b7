"""How the designer's new and changed tiles played."""

from kfdsl.lab.report.tables import ReportRow, ReportSection, figures, tile_measures
from kfdsl.lab.stats.findings import Findings
from kfdsl.language.ruleset import Tile
from kfdsl.packs.tools.diff import changed_tiles
from kfdsl.support.spelling import listing

OWN_TILES = "Your new and changed tiles"


def own_tiles(findings: Findings) -> list[Tile]:
    """The tiles in which the variants differ from each other, or else from the game that they extend."""
    variants = findings.study.variants
    first, last = variants[0].rules, variants[-1].rules
    ids = [id for other in variants[1:] for id in changed_tiles(first, other.rules)] or [
        id for _, rules, origin in variants if origin for id in changed_tiles(origin, rules)
    ]
    return [last.tiles[last.tile_ids[id]] for id in dict.fromkeys(ids) if id in last.tile_ids]


def own_section(findings: Findings, tiles: list[Tile]) -> ReportSection:
    outcomes = findings.outcomes
    played = [(tile.id, each) for tile in tiles for each in outcomes if each.has_played(tile.id)]
    names = tile_measures([each.about("tile", id) for id, each in played])
    rows = [ReportRow([id, each.name, *figures(each.about("tile", id), names)]) for id, each in played]
    absent = [tile.name for tile in tiles if not any(each.has_played(tile.id) for each in outcomes)]
    note = f"In none of these games: {listing(absent)}." if absent else ""
    section = ReportSection(OWN_TILES, note, ["tile", "variant", *names], rows, "yield")
    return section if outcomes[1:] else section.without("variant")
