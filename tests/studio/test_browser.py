"""The page itself, in Chromium. Every wait is for something on the page, never for a time."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kfdsl.records.saved_game import load_record

TRIAL = Path(__file__).with_name("trial.yaml")
MARKUP = "<img src=x onerror=alert(1)>&amp;"
OWN_HOME = ".land[aria-label='Your village'] .face"
CONFIRM = "dialog footer .primary"
MOST_TAB_RUNS = 4
# Text lies within 0.32 of a tile's width from its middle, and 0.365 below it.
BADGES_OVER_TEXT = """[...document.querySelectorAll(".lying .heap")].filter((heap) => {
    const [badge, tile] = [heap, heap.closest(".lying")].map((each) => each.getBoundingClientRect());
    const [x, y, reach] = [tile.x + tile.width / 2, tile.y + tile.height / 2, 0.32 * tile.width];
    const isBeside = badge.right <= x - reach || badge.left >= x + reach;
    return !isBeside && badge.bottom > y - reach + 1 && badge.top < y + 0.365 * tile.width;
}).map((heap) => heap.outerHTML)"""


def button(page, name):
    """By the start of its label. Asking by role would take several times as long."""
    labelled = page.locator(f'button[aria-label^="{name}"]')
    return labelled.or_(page.locator("button:not([aria-label])", has_text=re.compile(f"^{name}"))).first


def click(page, name):
    page.mouse.click(*page.evaluate("(name) => onlooker.spot(name)", name))


def by_keyboard(page, name):
    """The keys that lead to the button are counted first, since asking after each one is slow."""
    for _ in range(MOST_TAB_RUNS):
        tabs = page.evaluate("(name) => onlooker.tabsTo(name)", name)
        if tabs == 0:
            return page.keyboard.press("Enter")
        for _ in range(abs(tabs)):
            page.keyboard.press("Tab" if tabs > 0 else "Shift+Tab")
    pytest.fail(f"Tab does not lead to {name}")


def is_there(page, name):
    return page.evaluate("(name) => Boolean(onlooker.button(name))", name)


def after(page, step):
    """Wait for the next decision of a person, or for the end. Gives its step and its kind."""
    return page.evaluate("(step) => onlooker.after(step)", step)


def start(page, *seats):
    click(page, str(len(seats)))
    for number, who in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}: played by").select_option(label=who)
    page.get_by_label("Seed").fill("7")
    click(page, "Start the game")
    return after(page, None)


def retype(page, label, text):
    """As a slow typist does: the server has the empty box before the first letter comes."""
    box = page.get_by_role("combobox", name=label).or_(page.get_by_role("textbox", name=label))
    with page.expect_response("**/edits"):
        box.fill("")
    page.locator(".file[aria-busy=false]").wait_for()
    page.keyboard.type(text)
    expect(box).to_have_value(text)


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
    move(".groups .option:has([aria-label*=stone])", ".tile-card:enabled")
    move("Done")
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


def test_no_tile_or_box_is_lost_to_a_filter_an_emptied_value_or_a_broken_file(visit, tmp_path):
    pack = tmp_path / "trial.yaml"
    text = (
        "extends: base\ntiles:\n  kiln: {deck: spring, roads: [1], use: gain 1 point, rules: {use.max: 4}}\n"
    )
    pack.write_text(text)
    page = visit(pack)
    expect(page.locator(".shelved").first).to_contain_text("Kiln")
    click(page, "Spring")
    page.locator(".shelved").first.click()
    page.get_by_label("Search the tiles").fill("keythedral")
    page.get_by_title("Show all tiles").click()
    expect(page.locator(".shelved")).to_have_text(["Keythedral"])

    page.locator("summary").click()
    retype(page, "use.max", "5")
    page.get_by_role("link", name="Rules").click()
    retype(page, "Starting workers", "9")
    expect(page.locator("button.unsaved")).to_have_text("2 unsaved edits")

    pack.write_text(text.replace("}", ""))
    expect(page.locator("main")).to_contain_text("The pack cannot be read")
    pack.write_text(text)
    expect(page.get_by_label("Starting workers")).to_have_value("9")


def test_a_tile_is_measured_in_one_click(visit, tmp_path):
    page = visit(at="balance")
    page.get_by_label("Games").fill("4")
    page.get_by_role("link", name="Tiles").click()
    page.get_by_label("Search the tiles").fill("produce 1 iron anvil")
    page.get_by_role("link", name="Key mine").click()
    button(page, "Measure").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("4 games")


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
