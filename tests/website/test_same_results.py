"""The browser's Python, which lacks some compiled libraries, gives the installed one's results."""

import operator
import pickle
import random
from functools import partial

from playwright.sync_api import expect

from kfdsl.engine.scoring.allocation import highs
from kfdsl.lab.judge.experiment import Experiment, Method, play_round
from kfdsl.packs.archive import zipped
from kfdsl.packs.load import load
from kfdsl.render.drawing.direction import levels
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import plain
from kfdsl.yamlio.reading import read_text
from tests import allocations
from tests.lab.judge.packs import on_short
from tests.studio.browser import button
from tests.website.designer import exported, go, installed, write
from tests.yamlio.test_events import CORNERS

ON_THE_POOL = """async ([call, items]) => {
    const { runBatch } = await import("./pool.js");
    const results = await runBatch(Uint8Array.from(call), items.map((item) => Uint8Array.from(item))).results;
    return results.map((result) => [...result]);
}"""
ONLY_FOR_LIBYAML = ("a: |\n  \tb\n  c\td", "a: |#remark\n  b")  # the site names these as mistakes


def in_browser(page, calls):
    sent = [list(pickle.dumps(operator.call)), [list(pickle.dumps(call)) for call in calls]]
    return [pickle.loads(bytes(result)) for result in page.evaluate(ON_THE_POOL, sent)]


def test_a_tile_is_judged_as_by_the_command_and_the_replacements_agree(visit, tmp_path):
    shed = {"name": "Old kiln", "deck": "sheds", "roads": [1, 2, 4], "score": 1}
    parent = on_short(tmp_path, {"players": [2]}, tiles={"kiln": shed}).with_name("short.yaml")
    text = (tmp_path / "kiln.yaml").read_text().replace('"short"', '"parents/short.yaml"')
    files = {"kiln.yaml": text.encode(), "parents/short.yaml": parent.read_bytes()}
    (sent := tmp_path / "sent.kfpack").write_bytes(zipped(files, sent.name))
    page = visit()
    page.locator("#pack-file").set_input_files(sent)
    page.get_by_role("link", name="Old kiln").click()
    write(page, "20 VP", "20 points", field="Score")
    button(page, "Measure").click()
    panel = page.get_by_role("region", name="Is it fair?")
    expect(panel).to_contain_text("Old kiln is too strong.")
    expect(button(page, "Change 20 to")).to_be_visible()
    (verdict,) = page.evaluate("async () => (await (await fetch('api/measure')).json()).verdicts")
    printed = installed("judge", "kiln", "--pack", exported(page, tmp_path, "The whole pack"), "--workers=1")
    for line in (verdict["headline"], verdict["reason"], verdict["advice"], *verdict["details"]):
        assert " ".join(line.split()) in " ".join(printed.split())

    go(page, "Balance")
    page.get_by_label("Games").fill("100000")
    button(page, "Run the study").click()
    button(page, "Stop").click()
    expect(button(page, "Run the study")).to_be_enabled()

    rules = load("base")
    inn = Experiment(rules, Method.OWNING, (rules.tile_ids["inn"],), 2, "greedy")
    calls = [partial(play_round, inn, 1), partial(levels, "שלום 😀 12 (abc) مرحبا", True)]
    assert in_browser(page, calls) == [call() for call in calls]

    texts = [text for text in CORNERS if text not in ONLY_FOR_LIBYAML]
    trees = in_browser(page, [partial(read_text, text, "a.yaml", Mistakes()) for text in texts])
    assert list(map(plain, trees)) == [CORNERS[text] for text in texts]

    problems = [allocations.ordinary_village(random.Random(seed)) for seed in range(5)]
    solved = in_browser(page, [partial(highs.solve, *problem) for problem in problems])
    for (stocks, lines), plans in zip(problems, solved, strict=True):
        points = sum(plan.times * line.points for plan, line in zip(plans, lines, strict=True))
        assert points == allocations.best_by_highs(stocks, lines)
