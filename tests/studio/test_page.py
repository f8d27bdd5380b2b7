"""What every page shares, in Chromium: its keys, its dialog, its pictures and its elements."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from kfdsl.studio.workspace import Workspace
from tests.host.clients import host_command
from tests.studio.browser import after, click, start
from tests.studio.conftest import served

DRAFT_FIRST = "extends: base\nsetup: {add: [draft 2 from winter]}\n"


def test_undo_in_the_search_box_is_the_boxs_own(visit):
    page = visit(at="tiles/inn")
    page.get_by_label("Use").first.fill("produce 3 wood")
    expect(page.locator("button.unsaved")).to_have_text("1 unsaved")
    undos = []
    page.on("request", lambda sent: re.search("/(un|re)do", sent.url) and undos.append(sent.url))
    search = page.get_by_role("searchbox")
    search.press_sequentially("i")
    search.press("Control+z")
    expect(search).to_have_value("")
    search.press("Control+Shift+z")
    expect(search).to_have_value("i")
    search.press("Control+y")

    page.get_by_label("Use").first.press("Control+z")
    expect(page.locator("button.unsaved")).to_have_count(0)
    assert len(undos) == 1


@pytest.fixture
def two_players(window, tmp_path):
    """Hosts a game of this pack. Gives the page of the player who decides first, and the other's."""
    with ExitStack() as stack:

        def two_players(pack="extends: base\n"):
            (tmp_path / "pack.yaml").write_text(pack)
            options = "--pack", "pack.yaml", "--port", "0", "--seats", "human,human", "--seed", "3"
            _, line = stack.enter_context(host_command(tmp_path, *options))
            pages = [stack.enter_context(window.new_page()) for _ in line["seats"]]
            for page, seat in zip(pages, line["seats"], strict=True):
                page.goto(seat["link"])
                if pack == DRAFT_FIRST:  # a variant, of which the players are told
                    click(page, "Go to the table")
                page.locator(".prompt").wait_for()
            return sorted(pages, key=lambda page: -page.locator("[data-decision]").count())

        yield two_players


@pytest.mark.parametrize("dialog", ["Remarks", "All legal moves"])
def test_typing_goes_on_through_another_players_undo(two_players, dialog):
    first, writer = two_players()
    click(first, "Pass")
    writer.locator("[data-decision]").wait_for()
    click(writer, dialog)
    box = writer.locator("dialog :is(textarea, input)")
    box.press_sequentially("b")
    click(first, "Undo")
    expect(writer.locator("main.table")).to_have_attribute("data-step", "0")
    writer.keyboard.type("ump")
    writer.mouse.click(5, 5)
    expect(box).to_have_value("bump")
    expect(writer.locator(".move-list button")).to_have_count(0)


def test_a_player_who_was_away_is_told_of_a_refused_undo_and_a_remark_can_be_deleted(two_players):
    asker, other = two_players()
    link = asker.url
    click(asker, "Pass")
    for name in (".bid:not(.unlikely)", "dialog footer .primary"):
        click(other, name)
    expect(asker.locator("main.table")).to_have_attribute("data-step", "2")
    click(asker, "Undo")
    other.locator(".consent").wait_for()
    asker.goto("about:blank")
    click(other, "Refuse")
    asker.goto(link)
    expect(asker.locator(".undo-outcome")).to_contain_text("refuses the undo")
    click(asker, "OK")
    expect(asker.locator(".undo-outcome")).to_have_count(0)

    click(asker, "Remarks")
    asker.get_by_label("Your remark").fill("unfair")
    click(asker, "Leave the remark")
    for name in ("Remarks", "Delete this remark"):
        click(asker, name)
    expect(asker.locator("dialog li")).to_have_count(0)


def test_a_new_question_waits_until_a_remark_is_written(two_players):
    first, writer = two_players(DRAFT_FIRST)
    click(writer, "Remarks")
    click(first, ".tile-card")
    expect(writer.locator("dialog footer")).to_contain_text("The table is waiting for you.")
    writer.keyboard.type("up")
    expect(writer.get_by_label("Your remark")).to_have_value("up")
    for name in ("Leave the remark", "Choose"):
        click(writer, name)
    expect(writer.locator("dialog h2")).to_have_text("Take one tile into your hand")


def test_a_remark_stays_its_writers_when_the_screen_passes_on(visit, tmp_path):
    page = visit(at="play")
    step, _ = start(page, "A person", "A person")
    click(page, "I am")
    page.locator("[data-decision]").wait_for()
    writer = int(page.locator(".prompt > .seat-badge").text_content()) - 1
    click(page, "Remarks")
    page.get_by_label("Your remark").fill("too dear")
    # The move stands for one that a bot makes meanwhile.
    page.evaluate("() => document.querySelector('.answer').click()")
    assert after(page, step)[1] == "curtain"
    expect(page.locator("dialog ul")).to_have_count(0)
    click(page, "Leave the remark")
    expect(page.locator("dialog")).to_have_count(0)
    [remark] = load_record(tmp_path / "my_base.saves" / "game-1.json").remarks
    assert (remark.seat, remark.text) == (writer, "too dear")


def test_pictures_that_failed_come_once_they_can(window, tmp_path):
    with served(Workspace.of("base", tmp_path)) as address, window.new_page() as page:
        page.goto(f"{address}#/play")
        page.route("**/tile.svg?*", lambda route: route.abort())
        start(page, "A person", "A person")
        widths = "[...document.querySelectorAll('img.tile-picture')].map((each) => each.naturalWidth)"
        page.wait_for_function("() => [...document.images].every((each) => each.complete)")
        assert set(page.evaluate(widths)) == {0}
        page.unroute("**/tile.svg?*")
        page.wait_for_function(f"() => {widths}.every(Boolean)")


def test_props_may_have_any_key_and_data_never_becomes_an_element(visit):
    described = visit().evaluate(
        """async () => {
            const { h } = await import("/static/js/page/dom.js");
            return h("p", { tag: "farm" }, h("b"), [{ tag: "script", props: {}, children: [] }]);
        }"""
    )
    assert described["props"]["tag"] == "farm"
    assert [child["tag"] for child in described["children"]] == ["b", "#text"]
