"""axe-core finds nothing serious at the table or in the workshop."""

import pytest

from tests.studio.browser import DESKTOP, PHONE, after, click
from tests.studio.conftest import new_window
from tests.studio.table.late_games import is_field_choice, save_before_last

GRAVE = ("serious", "critical")


@pytest.fixture(scope="module", params=[DESKTOP], ids=["desktop"])
def window(chromium_browser, request):
    with new_window(chromium_browser, **request.param) as window:
        yield window


def faults(page):
    from axe_playwright_python.sync_playwright import Axe

    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in GRAVE
        for node in violation["nodes"]
    ]


def test_the_checker_finds_a_button_without_a_name(visit):
    page = visit("base", "play")
    page.get_by_text("Start the game").wait_for()
    assert faults(page) == []
    page.evaluate("document.body.append(document.createElement('button'))")
    assert [fault.split()[0] for fault in faults(page)] == ["button-name"]


@pytest.mark.parametrize("window", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)
def test_the_table(visit, tmp_path):
    pack = save_before_last(tmp_path, 1, lambda move: move.startswith("bid"))
    save_before_last(tmp_path, 2, is_field_choice)
    save_before_last(tmp_path, 3, lambda move: move.startswith("place"))
    page = visit(pack, "play/1")
    step, _ = after(page, None)
    found = faults(page)
    for name in ("Bid on", "Close", *["Players"] * (page.viewport_size == PHONE["viewport"]), ".points"):
        click(page, name)
        found += faults(page) if name != "Close" else []
    click(page, "Close")
    for number in (2, 3):
        page.evaluate(f"location.hash = '#/play/{number}'")
        step, _ = after(page, step)
        found += faults(page)
    assert not found, "\n".join(found)


def test_each_page_of_the_workshop(visit, tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: base\ntiles:\n  kiln: {deck: summer, use: produce 2 wod}\n")
    page, found = visit(tmp_path / "mine.yaml", "tiles"), []
    page.locator("main [href*=kiln]").first.wait_for()
    tabs = page.locator(".top-bar nav a").evaluate_all("(links) => links.map((link) => link.hash)")
    assert len(tabs) > 8
    for at in (*tabs, "#/tiles/kiln"):
        page.evaluate("(hash) => { location.hash = hash; }", at)
        page.locator(f".top-bar nav [aria-current][href='{at.removesuffix('/kiln')}']").wait_for()
        page.locator("main > *").first.wait_for()
        found += [f"{at} {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)
