"""The table on phones and tablets, in Chromium with a touch screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from tests.studio.browser import after, make_old, start, tap
from tests.studio.conftest import new_window

TRIAL = Path(__file__).with_name("trial.yaml")
# What a browser's own bars leave of a phone and of a tablet, upright and sideways.
SCREENS = [(390, 664), (844, 340), (768, 950), (1024, 700)]
OWN_HOME = ".land .face[data-tile^=home]"
FAULTS = """() => {
    const area = document.querySelector("dialog") ?? document;
    const box = (element) => element.getBoundingClientRect();
    const isOut = ({ left, top, right, bottom }) =>
        left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    const isCovered = (button, { x, y, width, height } = box(button)) =>
        !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    // The target of some buttons is an unseen margin around them.
    const size = (button, side) =>
        Math.max(box(button)[side], parseFloat(getComputedStyle(button, "::after")[side]) || 0);
    const fixed = area.querySelectorAll("footer button, .tools button, .pane-tabs button, .answers button");
    // A resource on a tile is small, and a tap on the tile picks it too.
    const targets = area.querySelectorAll("button:not(.movable), select");
    const told = (fault) => (button) => `${fault}: ${button.ariaLabel ?? button.textContent}`;
    return [
        ...(document.documentElement.scrollWidth > screen.width ? ["the page is too wide"] : []),
        ...[...fixed].filter((each) => isOut(box(each)) || isCovered(each)).map(told("out of sight")),
        ...[...targets].filter((each) => Math.min(size(each, "width"), size(each, "height")) < 43.5)
            .map(told("too small")),
    ];
}"""


@pytest.fixture(scope="module")
def window(chromium_browser):
    upright = {"width": 390, "height": 664}
    with new_window(chromium_browser, viewport=upright, has_touch=True, is_mobile=True) as window:
        yield window


@pytest.fixture
def table(visit, tmp_path):
    def table(pack, *seats, reading_time=False):
        (tmp_path / "pack.yaml").write_text(pack)
        page = visit(tmp_path / "pack.yaml", "play", reading_time)
        return page, *start(page, *seats)

    return table


@pytest.fixture
def saved(tmp_path):
    return lambda: load_record(tmp_path / "pack.saves" / "game-1.json")


def turn_to(page, screen):
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page.evaluate("(width) => onlooker.until(() => innerWidth === width, 'the new size')", screen[0])


@pytest.mark.parametrize(("screen", "is_old"), [(SCREENS[0], True), (SCREENS[1], False)], ids=str)
def test_every_kind_of_decision_is_in_sight_and_is_made_by_taps(table, saved, screen, is_old):
    page, step, kind = table(TRIAL.read_text(), "A person", "A person")
    if is_old:
        make_old(page)
    turn_to(page, screen)

    def move(*names):
        nonlocal step, kind
        if kind == "curtain":
            tap(page, "I am")
            page.locator("[data-decision]").wait_for()
        for name in names:
            assert page.evaluate(FAULTS) == [], name
            tap(page, name)
        step, kind = after(page, step)

    move(".tile-card")
    move(".tile-card")
    move("Bid on Pond", "Red", "Bid 1 red")
    move("Bid on Pond", "Bid 2 red")
    move("Bid on Granary", "Red", "Bid 1 red")
    move("Bazaar", "Blue", "Place 1 blue")
    move("Gain 1 point")
    move("1 saw")
    move("No")
    move("Pass")
    move("Villages", OWN_HOME, "Place")
    move(".lit .face", "Pay 1 gold")
    move("Pass")
    move("Pass")
    move(".boat.lit")
    for _ in range(2):
        move(".gap.fits", "Turn right", "Build here")
    move(".lying:has(.movable) .face", "Put back", ".lying:has(.movable) .face", "Carry stone", ".lit .face")
    move("Done")
    move(".tile-card", "Offer 1 tile")
    move(".tile-card", "Offer 1 tile")
    move("Done")
    move("Do it anyway")
    for name in ("Pass to Bob", "Done"):  # each is asked how the new tiles felt
        tap(page, name)
    expect(page.locator("dialog").get_by_role("heading")).to_contain_text("win")
    assert page.evaluate(FAULTS) == []
    assert any(text.startswith("move stone") for _, text in saved().moves)


def test_each_part_of_a_table_of_six_fits_each_screen_and_a_tile_can_be_read(table):
    page, step, _ = table("extends: base", "A person", *["Random bot"] * 5)
    for screen in SCREENS:
        turn_to(page, screen)
        for name in ("Villages", "All villages", "Players", ".points", "Close", "Help", "Close", "On offer"):
            tap(page, name)
            assert page.evaluate(FAULTS) == [], (screen, name)
    tap(page, "Read a tile")
    tap(page, ".offered-tile .face")
    expect(page.locator("dialog.one-tile .english")).to_be_visible()
    tap(page, "Close")
    assert after(page, None) == [step, "turn"] and page.locator(".hover-card").count() == 0


def test_a_second_tap_a_little_to_the_side_does_not_answer_the_dialog_that_the_first_opened(table, saved):
    page, step, _ = table("extends: base", "A person", "Random bot", reading_time=True)
    page.evaluate("() => onlooker.style('dialog footer .primary', 'position: fixed; inset: 0')")
    x, y = page.evaluate("() => onlooker.spot('Bid on')")
    page.evaluate("() => onlooker.stopClock()")
    page.touchscreen.tap(x, y)
    expect(page.locator("dialog footer .primary")).to_be_enabled()
    page.touchscreen.tap(x + 15, y + 15)
    assert page.locator(f"main[aria-busy=false][data-step='{step}'] ~ dialog").count() == 1
    assert len(saved().moves) == step


def test_pieces_are_given_several_at_once_and_the_best_allocation_replaces_a_worse_one(table, saved):
    homes = "".join(f"  home_{number}: {{score: 1 per worker}}\n" for number in range(1, 7))
    pack = (
        "extends: base\nrules: {score.allocation: by_hand, marker.scores: if_won}\nscore: {reds: 5 per red}\n"
        "setup: [deal the homes, produce 3 red and 4 blue and 2 yellow]\n"
        f"seasons: {{spring: [build], summer: null, autumn: null, winter: null}}\nchange:\n{homes}"
    )
    page, _, _ = table(pack, "A person", "Random bot")

    def has(points):
        expect(page.locator("dialog footer .hint")).to_have_text(
            f"You have {points} points so far. The best is 21."
        )

    has(15)
    for name in (".groups .option:has([aria-label*=blue])", "2", ".tile-card"):
        tap(page, name)
    has(17)
    tap(page, "Undo")
    has(15)
    for name in (".groups .option:has([aria-label*=red])", "All 3", ".tile-card"):
        tap(page, name)
    expect(page.locator("dialog .given .heap")).to_have_attribute("aria-label", "3 red workers")
    tap(page, "Best allocation")
    has(21)
    tap(page, "Done")
    expect(page.locator("dialog")).to_contain_text("how was it?")
    tap(page, "Done")
    expect(page.locator("dialog.scores")).to_be_visible()
    assert saved().game().scores()[0] == 21


def test_a_boat_that_is_not_in_the_game_is_chosen_by_its_picture(table, saved):
    boats = "keyflower", "sea_bastion", "sea_breese", "flipper", "ianvincible", "white_wind"
    swaps = "".join(f"  {boat}: {{ability: on take this cargo do swap this boat}}\n" for boat in boats)
    page, step, kind = table(f"extends: base\nchange:\n{swaps}", "A person", "Random bot")
    while kind != "card":
        tap(page, "Pass" if kind == "turn" else ".boat.lit")
        step, kind = after(page, step)
    expect(page.locator("dialog .tile-card .tile-picture")).to_have_count(4)
    assert page.evaluate(FAULTS) == []
    name = page.locator("dialog .tile-card h3").first.text_content()
    tap(page, ".tile-card")
    after(page, step)
    record = saved()
    assert (
        record.rules.tiles[record.rules.tile_ids[record.moves[step][1].removeprefix("choose ")]].name == name
    )
