from functools import partial

from playwright.sync_api import expect

from kfdsl.lab.judge.judging import Judge
from tests.lab.judge.packs import with_kiln
from tests.lab.studies import Here
from tests.studio.browser import button


def test_a_strong_tile_is_measured_and_mended_in_two_clicks(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.judge.scale.cache_folder", lambda: None)
    monkeypatch.setattr("kfdsl.lab.executors.open_executor", Here)
    monkeypatch.setattr("kfdsl.lab.judge.judging.Judge", partial(Judge, bot="random"))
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


def test_a_tile_that_the_pack_lacks_is_refused(open_studio):
    assert "nothing" in open_studio().refusal("/measure", tile="nothing", players=4)
