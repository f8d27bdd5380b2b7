import csv
import io
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from kfdsl.cli.output.study import print_findings
from kfdsl.lab.report.exports import as_csv, as_json
from kfdsl.lab.report.html import Axis, as_html
from kfdsl.lab.report.sections import contents, preamble
from kfdsl.lab.report.tables import Figure
from kfdsl.lab.stats.estimates import Estimate
from tests.lab.studies import played_here, study_of, variant

NAMES = ["=1+1", " @SUM(A1);-2", "<script>alert(1)</script>[bold]\x1b[2J"]


@pytest.fixture(scope="module")
def findings():
    variants = [variant(name, change={"well": {"score": -9 * n}}) for n, name in enumerate(NAMES)]
    return played_here(study_of(*variants, games=12, compares=True))


def test_json_is_plain_and_each_row_names_its_variant(findings):
    data = json.loads(json.dumps(as_json(findings), allow_nan=False))
    assert [row["variant"] for row in data["tiles"] if row["tile"] == "well"] == NAMES
    assert {row["variant"] for row in data["differences"]} == set(NAMES[1:])
    for row in data["differences"]:
        assert row["low"] <= row["mean"] <= row["high"]
        assert row["significant"] <= (not row["low"] <= 0 <= row["high"])


def test_the_csv_has_the_tables_and_the_figures_of_the_json(findings):
    data, rows = as_json(findings), list(csv.DictReader(io.StringIO(as_csv(findings))))
    assert {row["table"] for row in rows} == {"summary", "seats", "order", "tiles", "differences"}
    for table in ("summary", "differences"):
        in_csv = [(row["metric"], float(row["low"])) for row in rows if row["table"] == table]
        assert in_csv == [(row["metric"], row["low"]) for row in data[table]]


def test_a_difference_comes_with_both_sides(findings):
    rows = {row["metric"]: row for row in as_json(findings)["differences"] if row["variant"] == NAMES[1]}
    for metric in ("mean_score", "place_1.win_rate", "well.offered"):
        assert rows[metric]["after"] - rows[metric]["before"] == pytest.approx(rows[metric]["mean"], abs=2e-4)


def test_a_tile_is_shown_by_variant_whatever_about_it_changed():
    study = study_of(variant(), variant("paved", change={"turn_order_1": {"roads": [2]}}), games=2)
    changed = contents(played_here(study)).highlights[0]
    assert [row.cells[:2] for row in changed.rows] == [["turn_order_1", "base"], ["turn_order_1", "paved"]]


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(0.11, 0.48, is_rate=True), ["20%", "30%", "40%"]),
        (Axis(-3.6, 8.4), ["0", "5"]),
        (Axis(11.95, 12.25), ["12", "12.1", "12.2"]),
        (Axis(0, 0), ["0"]),
    ],
)
def test_a_plot_has_a_scale_of_round_numbers(axis, labels):
    assert [label for label, _ in axis.ticks] == labels


def test_no_cell_is_a_formula_and_negative_numbers_stay_numbers(findings):
    text = as_csv(findings)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["variant"] for row in rows} >= {"'=1+1", "' @SUM(A1);'-2"}
    assert not re.search(r"(^|;)\W?\s*[=@]", text.replace("'=", "x").replace("' @", "x"), re.MULTILINE)
    assert min(float(row["mean"]) for row in rows if row["metric"] == "well.points") < 0


def test_the_report_stands_alone_and_names_stay_text(findings):
    page, tags, links = as_html(findings), set(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for name, value in attributes if name in ("src", "href"))

    Reader().feed(page)
    assert {"svg", "circle", "rect"} <= tags
    assert "script" not in tags
    assert links == ["data:,"]
    for words in (
        "Bots are not people",
        "played by 4 random bots",
        "Your new and changed tiles",
        "kfdsl judge",
    ):
        assert words in page


@pytest.mark.parametrize("width", [60, 80])
def test_a_narrow_terminal_cuts_no_figure_and_obeys_no_name(findings, width, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    print_findings(findings)
    text = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)
    assert max(map(len, text.splitlines())) <= width
    assert "[bold]" in text
    changed = text.split("Your new and changed tiles")[1]
    assert changed.count("=1+1") == changed.count("variant") >= 1 + (width == 60)
    assert "\x1b" not in text
    for outcome in findings.outcomes:
        assert Figure(outcome.about("game")["score_spread"]).interval in text


def test_bots_of_one_kind_are_counted(findings):
    study = replace(findings.study, seats=("greedy", "random", "greedy", "greedy"))
    assert preamble(replace(findings, study=study))[0].endswith("played by 3 greedy bots and 1 random bot.")


def test_an_interval_is_rounded_outwards():
    assert Figure(Estimate(0, -0.004, 0.004, 9), is_signed=True).interval == "-0.1..+0.1"
    assert Figure(Estimate(0.25, 0.199, 0.3, 9), is_rate=True).interval == "19..30"
