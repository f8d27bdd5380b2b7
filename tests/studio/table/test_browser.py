"""The table, in Chromium."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from tests.studio.browser import after, button, by_keyboard, click, is_there, start

TRIAL = Path(__file__).with_name("trial.yaml")
OWN_HOME = ".land[aria-label='Your village'] .face"
CONFIRM = "dialog footer .primary"
# Text lies within 0.32 of a tile's width from its middle, and 0.365 below it.
BADGES_OVER_TEXT = """[...document.querySelectorAll(".lying .heap")].filter((heap) => {
    const [badge, tile] = [heap, heap.closest(".lying")].map((each) => each.getBoundingClientRect());
    const [x, y, reach] = [tile.x + tile.width / 2, tile.y + tile.height / 2, 0.32 * tile.width];
    const isBeside = badge.right <= x - reach || badge.left >= x + reach;
    return !isBeside && badge.bottom > y - reach + 1 && badge.top < y + 0.365 * tile.width;
}).map((heap) => heap.outerHTML)"""


def take_a_turn(page, wish):
    """Bid on the first tile that allows it, or use the first home, or else pass."""
    bid = ".bid:not(.unlikely)"
    if wish != "pass" and is_there(page, bid):
        click(page, bid if wish == "bid" else ".land .face")
        if is_there(page, CONFIRM):
            return click(page, CONFIRM)
        page.keyboard.press("Escape")
    click(page, "Pass")


CLICKS = {
    "transport": [".movable", ".lit .face"],
    "upgrade": [".lit .face", "dialog .primary"],
    "boat": [".boat.lit"],
    "build": [".to-build:not(.unlikely)", ".gap.fits", ".turning .primary"],
    "offer": [".tile-card", "dialog .primary"],
    "warning": ["Do it anyway"],
    "other": [".answer"],
}


def test_a_whole_game_is_played_by_clicking(visit, tmp_path):
    page = visit(at="play")
    step, kind = start(page, "A person", "Greedy bot")
    met, wishes = set(), cycle(["bid", "use", "bid", "pass"])
    while kind:
        met.add(kind)
        if kind == "turn":
            take_a_turn(page, next(wishes))
        else:
            for selector in CLICKS[kind]:
                click(page, selector)
        step, kind = after(page, step)
    assert met >= {"turn", "build", "offer", "warning"}

    game = load_record(tmp_path / "my_base.saves" / "game-1.json").game()
    assert game.is_over
    scores = [str(score) for score in sorted(game.scores(), reverse=True)]
    expect(page.locator("dialog .standing > b")).to_have_text(scores)
    page.keyboard.press("Escape")
    page.get_by_role("slider", name="Replay").fill("0")
    expect(page.locator(".seasons [aria-current]")).to_have_text("Spring")


@pytest.mark.parametrize("press", [click, by_keyboard])
def test_every_kind_of_decision_at_a_shared_computer(visit, tmp_path, press):
    pack = tmp_path / "trial.yaml"
    pack.write_text(TRIAL.read_text())
    page = visit(pack, "play")
    step, kind = start(page, "A person", "A person")

    def move(*names):
        nonlocal step, kind
        if kind == "curtain":
            expect(page.locator(".screen")).to_have_text("Screens and hands are hidden.")
            press(page, "I am")
            page.locator("[data-decision]").wait_for()
        for name in names:
            press(page, name)
        step, kind = after(page, step)

    move(".tile-card")
    move(".tile-card")
    move("Bid on Pond", "Red", "Bid 1 red")
    move("Bid on Pond", "Bid 2 red")
    move("Bid on Granary", "Red", "Bid 1 red")
    move("Bazaar", "Blue", "Place 1 blue")
    move("Gain 1 point")
    move("1 saw")
    move("Yes")
    move("Bazaar", "1 red", "1 blue", "Place 1 blue worker and 1 red")
    move("Produce 1 iron")
    move("1 pick")
    move("No")
    move("Pass")
    move(OWN_HOME, "Place")
    move(".lit .face", "Pay 1 gold")
    move("Pass")
    move("Pass")
    move(".boat.lit")
    while page.locator(".belongings .small-tile").count():
        move(".gap.fits", "Turn right", "Build here")
    move("Move stone", ".lit .face")
    move("Done")
    move(".tile-card", "Offer 1 tile")
    move(".tile-card", "Offer 1 tile")
    move(".groups .option:has([aria-label*=stone])", "1", ".tile-card:enabled")
    move("Done")
    if kind == "warning":
        move("Do it anyway")
    for name in ("Pass to Bob", "Done"):  # each is asked how the new tiles felt
        press(page, name)
    expect(page.locator("dialog").get_by_role("heading")).to_contain_text("wins")

    made = [text for _, text in load_record(tmp_path / "trial.saves" / "game-1.json").moves]
    assert made[2:13] == [
        "bid pond 1 red", "bid pond 2 red", "bid granary 1 red from pond", "use bazaar 1 blue",
        "choose option 2", "choose 1 saw", "again",
        "use bazaar 1 blue and 1 red", "choose option 1", "choose 1 pick", "done",
    ]  # fmt: skip
    assert {text.split()[0] for text in made} >= {"take", "upgrade", "place", "move", "offer", "assign"}


def test_six_players_fit_and_a_refusal_undo_and_a_reload_work(visit):
    page = visit(at="play")
    step, _ = start(page, "A person", *["Random bot"] * 5)
    spills = """[...document.querySelectorAll("main button")].filter((button) => {
        const { left, top, width, height } = button.getBoundingClientRect();
        return !button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }).map((button) => button.outerHTML)"""
    assert page.evaluate(spills) == []

    click(page, OWN_HOME)
    button(page.locator("dialog"), "Green").click()
    expect(page.locator("dialog .objection")).to_have_text(re.compile("Ann has 0|must be"))
    expect(page.locator("dialog footer .primary")).to_be_disabled()
    page.keyboard.press("Escape")

    page.keyboard.press("m")
    page.keyboard.type("pas\n")
    expect(page.locator("dialog .objection")).to_contain_text('did you mean "pass"?')
    page.keyboard.type("s\n")
    later, _ = after(page, step)
    page.reload()
    assert after(page, None) == [later, "turn"]
    page.keyboard.press("u")
    assert after(page, later) == [step, "turn"]


def test_a_rival_is_picked_and_what_lies_on_a_tile_leaves_its_text_clear(visit, tmp_path):
    pack = tmp_path / "thieves.yaml"
    use = "produce 1 wood and 1 iron and 12 gold then take 1 random worker from a rival"
    homes = "".join(f"  home_{number}: {{use: {use}}}\n" for number in range(1, 7))
    pack.write_text(f"extends: base\nchange:\n{homes}")
    page = visit(pack, "play")
    step, _ = start(page, "A person", "Random bot", "Random bot")
    click(page, OWN_HOME)
    click(page, CONFIRM)
    step, _ = after(page, step)
    expect(page.locator(".answer")).to_have_text([re.compile("Bob$"), re.compile("Cleo$")])

    expect(page.locator(".land[aria-label='Your village'] .lying .heap")).to_have_count(4)
    assert page.evaluate(BADGES_OVER_TEXT) == []

    page.locator(".answer", has_text="Cleo").click()
    after(page, step)
    assert load_record(tmp_path / "thieves.saves" / "game-1.json").moves[step][1] == "choose Cleo"
