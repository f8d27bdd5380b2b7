"""Playtests as one HTML page, in the look of a study's report."""

from base64 import b64encode
from collections.abc import Callable

from kfdsl.lab.playtests import sections
from kfdsl.lab.playtests.blocks import other_remarks, tile_blocks
from kfdsl.lab.playtests.findings import Playtests
from kfdsl.lab.playtests.folder import PlayerRemark
from kfdsl.lab.report.html import render
from kfdsl.lab.report.sections import ReportContents
from kfdsl.language.ruleset import Ruleset, Tile


def as_html(
    playtests: Playtests,
    svg_of: Callable[[Ruleset, Tile], str],
    link_to: Callable[[PlayerRemark], str] | None = None,
) -> str:
    """The report. Without `link_to`, each remark comes with the command that shows its moment."""
    return render(
        "playtests/playtests.html",
        title=f"Playtests: {playtests.folder.resolve().name}",
        preamble=[sections.extent(playtests)],
        contents=ReportContents([], [], []),
        histograms=[],
        picture=lambda rules, tile: b64encode(svg_of(rules, tile).encode(errors="replace")).decode(),
        link_to=link_to,
        blocks=tile_blocks(playtests),
        other_remarks=other_remarks(playtests),
        totals=sections.totals(playtests),
        details=[(games.name, sections.details(games)) for games in playtests.sets],
        notes=sections.notes(playtests),
    )
