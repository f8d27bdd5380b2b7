import pickle
from functools import partial

import pytest
from playwright.sync_api import expect

from kfdsl.lab.executors.work import Stopped
from kfdsl.lab.judge.judging import Judge
from kfdsl.packs.load import load
from kfdsl.studio.background import SteppedJob
from kfdsl.studio.balance.measuring import Measurer
from kfdsl.studio.balance.reports import rules_fingerprint
from tests.cli.calls import call
from tests.lab.judge.packs import SHED, SHORT, on_short, with_kiln
from tests.lab.studies import Here
from tests.studio.browser import button

CARDS = {
    "decks": SHORT["decks"] | {"letters": {"holds": "cards"}},
    "tiles": SHORT["tiles"]
    | {id: {"deck": "letters", "score": score} for id, score in {"note": 3, "bill": 5}.items()},
}
TWO_STRONG = {"kiln": SHED | {"score": 20}, "mint": SHED | {"score": ["1", "40"]}}


@pytest.fixture(autouse=True)
def quick_judge(tmp_path, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.judge.scale.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("kfdsl.studio.background.open_executor", Here)
    monkeypatch.setattr("kfdsl.cli.commands.judge.open_executor", lambda *how: Here())
    monkeypatch.setattr("kfdsl.studio.balance.measurement.Judge", partial(Judge, players=2, bot="random"))


class ByHand(SteppedJob):
    """A job that has no thread and no executor, as in a browser."""

    workers = 1

    def stop(self):
        if self.is_running:
            self.advance(Stopped())

    def steps(self):
        batch = self.advance()
        while batch:
            yield
            function, items = pickle.loads(pickle.dumps(batch))
            batch = self.advance([function(item) for item in items])


@pytest.fixture
def job(monkeypatch):
    job = ByHand()
    monkeypatch.setattr("kfdsl.studio.app.Measurer", lambda _: Measurer(job))
    return job


@pytest.mark.parametrize(
    ("parent", "tiles", "tile", "verdicts"),
    [
        ((), TWO_STRONG, "mint", ["strong"]),
        (CARDS, {"deed": {"deck": "letters", "score": 30}}, "deed", ["strong"]),
        ((), {"hut": SHED | {"score": 6}, "kiln": SHED}, None, ["weak", "fair", "same"]),
    ],
    ids=["tile", "card", "pack"],
)
def test_the_answer_and_its_change_are_those_of_the_command(
    open_studio, job, tmp_path, parent, tiles, tile, verdicts
):
    pack = on_short(tmp_path, parent, tiles=tiles)
    studio = open_studio(pack)
    studio.ask("/measure", tile=tile)
    list(job.steps())
    status = studio.see("/measure")
    assert ([each["verdict"] for each in status["verdicts"]], status["message"]) == (verdicts, None)

    printed = call(
        "judge", *filter(None, [tile]), "--pack", str(pack), "--players=2", "--seats=random"
    ).stdout
    (trial,) = (line for line in printed.splitlines() if "--set" in line)
    shown = [
        line
        for each in status["verdicts"]
        for line in (each["headline"], each["reason"], each["advice"] or "", *each["details"])
    ]
    assert " ".join(shown + status["closing"]).split() == printed.replace(trial, "").split()

    change = status["verdicts"][0]["suggestion"]
    edited = studio.ask("/pack/edits", address=change["address"], value=change["value"])
    assert edited["fingerprint"] == rules_fingerprint(load(pack, trial.partition("--set ")[2].strip("'\"")))


def test_lines_appear_as_they_become_sure_and_stay_when_it_is_stopped(open_studio, job, tmp_path):
    studio = open_studio(on_short(tmp_path, tiles={"hut": SHED | {"score": 6}, "kiln": SHED}))
    studio.ask("/measure")
    lines = []
    for _ in job.steps():
        status = studio.see("/measure")
        lines += [each["line"] for each in status["findings"]]
        if status["verdicts"]:
            break
    assert lines[0].startswith("Hut, 2 players: owning it gives a lead of 6.0")
    assert (status["is_running"], status["findings"]) == (True, [])
    stopped = studio.ask("/measure/stop")
    assert [each["headline"] for each in stopped["verdicts"]] == ["Hut is fair."]
    assert (stopped["is_running"], stopped["message"]) == (False, "It was stopped before it had finished.")


@pytest.mark.parametrize("tile", ["nothing", ""])
def test_a_tile_that_the_pack_lacks_is_refused(open_studio, tile):
    assert f'no tile called "{tile}"' in open_studio().refusal("/measure", tile=tile)


def test_a_strong_tile_is_measured_and_mended_in_two_clicks(visit, tmp_path):
    page = visit(with_kiln(tmp_path, score=20), at="tiles")
    page.get_by_role("link", name="Old kiln").click()
    button(page, "Measure").click()
    panel = page.get_by_role("region", name="Is it fair?")
    expect(panel).to_contain_text("Old kiln is too strong.")
    expect(panel.locator(".deck-plot .name")).to_have_text(["Old kiln", "Shed 8", "Shed 6", "Shed 4"])
    expect(button(page, "Change 20 to 7")).to_be_in_viewport()
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert "--" not in panel.inner_text() and "_" not in panel.inner_text()
    button(page, "Change 20 to 7").click()
    expect(panel).to_contain_text("The pack has changed since.")
    expect(panel.locator("h2")).to_have_text("The suggested change is made.")
    button(page, "Measure").click()
    expect(panel).to_contain_text("Old kiln is fair.")


def test_each_change_for_a_pack_is_one_click(visit, tmp_path):
    page = visit(on_short(tmp_path, tiles=TWO_STRONG), at="balance")
    button(page, "Measure the pack").click()
    changes = page.get_by_role("button", name="Change ")
    expect(changes).to_have_count(2)
    for left in (1, 0):
        changes.first.click()
        expect(changes).to_have_count(left)
    expect(page.get_by_role("heading", name="The suggested change is made.")).to_have_count(2)
    page.get_by_role("link", name="Open Mint").click()
    expect(page.locator(".preview .verdict")).to_contain_text("Before it: Mint is too strong.")
