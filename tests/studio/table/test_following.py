"""A player can follow the game at a desk, on a phone and with a screen reader. In Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.studio.browser import DESKTOP, PHONE, after, click, is_there
from tests.studio.conftest import new_window
from tests.studio.table.auction import open_game
from tests.studio.table.late_games import COVERED, is_field_choice, save_before_last

LAST_MOVE = """async () =>
    (await import("/static/js/table/game.js")).game.view.log.findLast(({ kind }) => kind === "move").text"""
ANN_AND_A_BOT = [{"name": "Ann"}, {"name": "Bob", "bot": "greedy"}]


@pytest.fixture(scope="module", params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def window(chromium_browser, request):
    with new_window(chromium_browser, **request.param) as window:
        yield window


def is_phone(page):
    return page.viewport_size == PHONE["viewport"]


def test_in_a_late_village_nothing_is_covered_and_each_target_can_be_pressed(visit, tmp_path):
    pack = save_before_last(tmp_path, 1, is_field_choice)
    for number, verb in enumerate(("move", "place", "use"), 2):
        save_before_last(tmp_path, number, lambda move, verb=verb: move.startswith(verb))
    page = visit(pack, "play/1")
    step, _ = after(page, None)
    assert page.evaluate(COVERED) == []
    looks = "(all) => all.map((one) => [one.textContent, getComputedStyle(one).background, one.ariaLabel])"
    gates = page.locator(".gate").evaluate_all(looks)
    assert len(gates) > 2 and all(len(set(each)) == len(gates) for each in zip(*gates, strict=True))

    assert page.locator(".land").bounding_box()["width"] > 0.65 * page.viewport_size["width"]
    click(page, "On offer")
    expect(page.locator(".offered-tile").first).to_be_visible()

    for number in (2, 3, 4):
        page.evaluate(f"location.hash = '#/play/{number}'")
        step, kind = after(page, step)
        if kind == "transport":
            assert page.evaluate(COVERED) == []
            click(page, ".herd .movable")
        assert page.evaluate(COVERED) == []
    for name in ["Villages"] * is_phone(page) + ["All villages"]:
        click(page, name)
    assert page.locator(".herd .heap").count() > 8 and page.evaluate(COVERED) == []


def test_a_rivals_moves_and_the_end_of_a_season_are_told(visit):
    page = visit("base", "play")
    open_game(page, ANN_AND_A_BOT, 7)
    step, _ = after(page, None)
    expect(page.locator(".season:not(li), .seasons [aria-current]").locator("visible=true")).to_have_text(
        "Spring"
    )
    expect(page.locator(".offered-tile .face").first).to_have_accessible_name(re.compile(r"\. Use: \w+"))
    click(page, "Pass")
    step, _ = after(page, step)
    news = page.get_by_role("log")
    expect(news).to_contain_text(page.evaluate(LAST_MOVE))
    expect(news).not_to_contain_text("settles in")
    assert (page.locator(".news").bounding_box()["height"] > 20) == is_phone(page)
    while not news.get_by_text("End of Spring").count():
        click(page, "Pass")
        step, _ = after(page, step)
    if is_phone(page):
        click(page, "End of Spring")
        expect(page.locator("dialog")).to_contain_text("Bob wins")
        click(page, "Close")
        click(page, "Players")
    expect(page.locator(".player", has_text="Bob").locator(".known .heap").first).to_be_visible()


@pytest.mark.parametrize("window", [DESKTOP], ids=["desktop"], indirect=True)
def test_the_bar_tells_no_stale_move_and_a_replay_says_whose_turn_it_is(visit, tmp_path):
    (tmp_path / "p.yaml").write_text("extends: base\nabilities: {tip: on pass do may (gain 1 point)}\n")
    page = visit(tmp_path / "p.yaml", "play")
    open_game(page, ANN_AND_A_BOT, 7)
    step, _ = after(page, None)
    bar = page.locator(".prompt p")
    click(page, "Pass")
    after(page, step)
    click(page, "One move back")
    expect(bar).to_have_text(f"Replay. The table after move {step} of {step + 1}. It is your turn.")
    click(page, "Back to the game")
    page.evaluate("async () => (await import('/static/js/table/game.js')).togglePause()")
    click(page, "No")
    expect(bar).to_have_text("The bots are paused.")
    click(page, "One move back")
    expect(bar).to_have_text(f"Replay. The table after move {step + 1} of {step + 2}.")


@pytest.mark.parametrize("window", [PHONE], ids=["phone"], indirect=True)
def test_who_draws_a_card_can_read_it_before_the_curtain_falls(visit, tmp_path):
    (tmp_path / "p.yaml").write_text(
        "extends: merchants\nabilities: {post: on pass do produce 1 random contract}\n"
    )
    page = visit(tmp_path / "p.yaml", "play")
    open_game(page, [{"name": "Ann"}, {"name": "Bob"}], 7)
    for name in ("I am", "Pass", "Read it"):
        click(page, name)
    card = page.locator("dialog h2").text_content()
    assert card.startswith("Contract") and not is_there(page, "I am")
    for name in ("Close", "Hide my screen", "I am"):
        click(page, name)
    page.locator("[data-decision]").wait_for()
    expect(page.get_by_role("log")).to_contain_text("gets a contract (Post).")
    assert f"gets {card} " not in page.content()
