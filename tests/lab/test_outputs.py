import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest

from kfdsl.cli.study_output import print_findings
from kfdsl.lab.estimates import Estimate
from kfdsl.lab.exports import as_csv, as_json
from kfdsl.lab.report import as_html
from kfdsl.lab.sections import Figure
from tests.lab.studies import played_here, study_of, variant

NAMES = ["=1+1", " @SUM(A1);-2", "<script>alert(1)</script>[bold]\x1b[2J"]


@pytest.fixture(scope="module")
def findings():
    variants = [variant(name, change={"well": {"score": -9 * n}}) for n, name in enumerate(NAMES)]
    return played_here(study_of(*variants, games=12, compares=True, worth=["well"]))


def test_json_is_plain_and_each_row_names_its_variant(findings):
    data = json.loads(json.dumps(as_json(findings), allow_nan=False))
    assert [row["variant"] for row in data["worth"]] == NAMES
    assert {row["variant"] for row in data["differences"]} == set(NAMES[1:])
    for row in data["differences"]:
        assert row["low"] <= row["mean"] <= row["high"]
        assert row["significant"] <= (not row["low"] <= 0 <= row["high"])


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
    for words in ("Bots are not people", "random, random, random and random", "well by variant"):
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
    assert "\x1b" not in text
    for outcome in findings.outcomes:
        assert Figure(outcome.about("game")["score_spread"]).interval in text


def test_an_interval_is_rounded_outwards():
    assert Figure(Estimate(0, -0.004, 0.004, 9), is_signed=True).interval == "-0.1..+0.1"
    assert Figure(Estimate(0.25, 0.199, 0.3, 9), is_rate=True).interval == "19..30"
