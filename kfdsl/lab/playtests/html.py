"""Playtests as one HTML page, in the look of a study's report."""

from kfdsl.lab.playtests.findings import Playtests
from kfdsl.lab.playtests.sections import left_out, preamble, remark_heading, tables
from kfdsl.lab.report.html import render
from kfdsl.lab.report.sections import ReportContents


def as_html(playtests: Playtests, with_remarks: bool = True) -> str:
    remarks = [(remark_heading(playtests, file, remark), remark) for file, remark in playtests.remarks]
    return render(
        "playtests/playtests.html",
        title=f"Playtests: {playtests.folder.resolve().name}",
        preamble=preamble(playtests),
        contents=ReportContents([], [], []),
        histograms=[],
        left_out=left_out(playtests),
        remarks=remarks if with_remarks else [],
        sets=[(games.name, tables(playtests, games)) for games in playtests.sets],
    )
