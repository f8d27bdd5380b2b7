"""The page itself, in Chromium. Every wait is for something on the page, never for a time."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kfdsl.engine.records import load_record

TRIAL = Path(__file__).with_name("trial.yaml")
MARKUP = "<img src=x onerror=alert(1)>&amp;"
TABS_TO = """(target) => {
    const area = document.querySelector("dialog") ?? document;
    const all = area.querySelectorAll("a, button, input, select, [tabindex]");
    const stops = [...all].filter((stop) => !stop.disabled && stop.tabIndex >= 0 && !stop.closest("[inert]"));
    const now = stops.indexOf(document.activeElement);
    return now < 0 ? null : stops.indexOf(target) - now;
}"""


def button(page, name):
    """By the start of its label. Asking by role would take several times as long."""
    labelled = page.locator(f'button[aria-label^="{name}"]')
    return labelled.or_(page.locator("button:not([aria-label])", has_text=re.compile(f"^{name}"))).first


def click(page, target):
    target.click()


def by_keyboard(page, target):
    """The keys that lead to the target are counted first, since asking after each one is slow."""
    expect(target).to_be_enabled()
    while (tabs := target.evaluate(TABS_TO)) is None:
        page.keyboard.press("Tab")
    for _ in range(abs(tabs)):
        page.keyboard.press("Tab" if tabs > 0 else "Shift+Tab")
    expect(target).to_be_focused()
    page.keyboard.press("Enter")


def moves_made(page):
    return int(page.locator("main.table").get_attribute("data-step"))


def after(page, step):
    """Wait for the next decision of a person, or for the end. Gives its kind."""
    table = page.locator(f"main.table[aria-busy=false]:not([data-step='{step}'])")
    table.locator("[data-decision], .curtain, .prompt:has-text('Final scores')").wait_for()
    return page.locator(".prompt").get_attribute("data-decision")


def start(page, *seats):
    button(page, str(len(seats))).click()
    for number, who in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}: played by").select_option(label=who)
    page.get_by_label("Seed").fill("7")
    button(page, "Start the game").click()
    return after(page, None)


def take_a_turn(page, wish):
    """Bid on the first tile that allows it, or use the first home, or else pass."""
    bids = page.locator("button.bid:not(.unlikely)")
    if wish != "pass" and bids.count():
        (bids if wish == "bid" else page.locator(".land .face")).first.click()
        if page.locator("dialog footer .primary:enabled").count():
            return page.locator("dialog footer .primary").click()
        page.keyboard.press("Escape")
    button(page, "Pass").click()


CLICKS = {
    "transport": [".movable", ".lit .face"],
    "upgrade": [".lit .face", "dialog .primary"],
    "boat": [".boat.lit"],
    "build": [".to-build:not(.unlikely)", ".gap.fits", ".turning .primary"],
    "offer": [".tile-card", "dialog .primary"],
    "other": [".answer"],
}


def test_a_whole_game_is_played_by_clicking(visit, tmp_path):
    page = visit(at="play")
    kind, met, wishes = start(page, "A person", "Greedy bot"), set(), cycle(["bid", "use", "bid", "pass"])
    while kind:
        step = moves_made(page)
        met.add(kind)
        if kind == "turn":
            take_a_turn(page, next(wishes))
        else:
            for selector in CLICKS[kind]:
                page.locator(selector).first.click()
        kind = after(page, step)
    assert met >= {"turn", "build", "offer"}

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
    start(page, "A person", "A person")
    dialog = page.locator("dialog")

    def target(name):
        return (
            page.locator(name).first
            if name.startswith(".")
            else button(dialog if dialog.count() else page, name)
        )

    def move(*names):
        if page.locator(".curtain").count():
            expect(page.locator(".screen")).to_have_text("Screens and hands are hidden.")
            press(page, button(page, "I am"))
            page.locator("[data-decision]").wait_for()
        step = moves_made(page)
        for name in names:
            press(page, target(name))
        after(page, step)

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
    move(".land:has-text('Your village') .face", "Place")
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
    move(".groups .option:has([aria-label*=stone])", ".tile-card:enabled")
    move("Done")
    expect(dialog.get_by_role("heading")).to_contain_text("wins")

    made = [text for _, text in load_record(tmp_path / "trial.saves" / "game-1.json").moves]
    assert made[2:13] == [
        "bid pond 1 red", "bid pond 2 red", "bid granary 1 red from pond", "use bazaar 1 blue",
        "choose option 2", "choose 1 saw", "again",
        "use bazaar 1 blue and 1 red", "choose option 1", "choose 1 pick", "done",
    ]  # fmt: skip
    assert {text.split()[0] for text in made} >= {"take", "upgrade", "place", "move", "offer", "assign"}


def test_six_players_fit_and_a_refusal_undo_and_a_reload_work(visit):
    page = visit(at="play")
    start(page, "A person", *["Random bot"] * 5)
    spills = """[...document.querySelectorAll("main button")].filter((button) => {
        const { left, top, width, height } = button.getBoundingClientRect();
        return !button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }).map((button) => button.outerHTML)"""
    assert page.evaluate(spills) == []

    step = moves_made(page)
    page.locator(".land:has-text('Your village') .face").click()
    button(page.locator("dialog"), "Green").click()
    expect(page.locator("dialog .verdict")).to_have_text(re.compile("Ann has 0|must be"))
    expect(page.locator("dialog footer .primary")).to_be_disabled()
    page.keyboard.press("Escape")

    page.keyboard.press("m")
    page.keyboard.type("pas\n")
    expect(page.locator("dialog .verdict")).to_contain_text('did you mean "pass"?')
    page.keyboard.type("s\n")
    after(page, step)
    later = moves_made(page)
    page.reload()
    after(page, None)
    assert moves_made(page) == later
    page.keyboard.press("u")
    after(page, later)
    assert moves_made(page) == step


def test_a_new_tile_is_edited_saved_and_played(visit, tmp_path):
    page = visit()
    button(page, "New tile").click()
    page.get_by_label("Name").fill("Kiln")
    button(page, "Add the tile").click()
    use, english = page.get_by_label("Use"), page.locator(".in-english")
    use.press_sequentially("produce 2 wod")
    expect(page.locator(".problem mark")).to_have_text("wod")
    button(page, "Write “wood”").click()
    expect(use).to_have_value("produce 2 wood")
    use.press("End")
    use.press_sequentially(" and 1 sto")
    expect(page.get_by_role("listbox").locator("code")).to_have_text(["stone"])
    use.press("Enter")
    expect(english).to_contain_text("Produce 2 wood and 1 stone.")
    button(page, "Edge 1: road").click()
    page.get_by_label("Name").fill(MARKUP)
    expect(page.locator("h1")).to_contain_text(MARKUP)

    page.reload()
    expect(use).to_have_value("produce 2 wood and 1 stone")
    button(page, "Save").click()
    expect(page.locator(".notice")).to_contain_text("a variant of base")
    variant = tmp_path / "my_base.yaml"
    assert "    roads: [3, 5]\n    water: [1]\n    use: produce 2 wood and 1 stone\n" in variant.read_text()
    variant.write_text(variant.read_text().replace("1 stone", "3 stone"))
    expect(english).to_contain_text("Produce 2 wood and 3 stone.")

    page.get_by_role("link", name="Play", exact=True).click()
    button(page, "2").click()
    page.get_by_label("Seat 2: played by").select_option(label="A person")
    for seat in (1, 2):
        page.get_by_label(f"Seat {seat}: name").fill(f"<img src=x>{seat}")
    page.go_back()
    button(page, "Play with it").click()
    button(page, "I am <").click()
    page.locator("[data-decision]").wait_for()
    page.locator("[data-tile=kiln]").hover()
    expect(page.get_by_role("tooltip")).to_contain_text(MARKUP)
    page.locator("[data-tile=kiln]").click()
    button(page, "Place").click()
    expect(page.locator(".log")).to_contain_text(f"uses {MARKUP} with 1")
    expect(page.locator(".log")).to_contain_text("gets 3 stone and 2 wood.")
    assert page.locator("img[src=x]").count() == 0


def test_a_tile_is_measured_in_one_click(visit, tmp_path):
    page = visit(at="balance")
    page.get_by_label("Games").fill("4")
    page.get_by_role("link", name="Tiles").click()
    page.get_by_label("Search the tiles").fill("produce 1 iron anvil")
    page.get_by_role("link", name="Key mine").click()
    button(page, "Measure").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("4 games")
