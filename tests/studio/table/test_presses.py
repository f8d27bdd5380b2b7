"""Secrets, repeated presses, undo and warnings at the table, in Chromium."""

import pytest
from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from tests.studio.browser import after, button, click, start

PEOPLE = ("A person", "A person")
OWN_HOME = ".land[aria-label='Your village'] .face"


@pytest.fixture
def table(visit, tmp_path):
    """Opens a game of the base pack with these changes, and claims the first seat that is to decide."""

    def table(seats, changes="", reading_time=False):
        (tmp_path / "pack.yaml").write_text(f"extends: base\n{changes}")
        page = visit(tmp_path / "pack.yaml", "play", reading_time)
        if start(page, *seats)[1] == "curtain":
            claim(page)
        return page

    return table


@pytest.fixture
def made(tmp_path):
    return lambda: [move for _, move in load_record(tmp_path / "pack.saves" / "game-1.json").moves]


def claim(page):
    click(page, "I am")
    page.locator("main[aria-busy=false] [data-decision]").wait_for()


def step_of(page):
    return int(page.locator("main").get_attribute("data-step"))


def press_twice(page, name, how):
    """The second press comes just as the page has answered the first, which is the worst moment."""
    step, spot = step_of(page), page.evaluate("(name) => onlooker.spot(name)", name)
    page.evaluate("(name) => onlooker.button(name).focus()", name)
    # A busy machine could take longer than a person does, so time stands still for the page meanwhile.
    page.evaluate("() => onlooker.stopClock()")
    page.mouse.move(*spot)
    presses = {
        "click": lambda count: (page.mouse.down(click_count=count), page.mouse.up(click_count=count)),
        "hold": lambda _: page.keyboard.down("Enter"),
    }
    press = presses.get(how, lambda _: page.keyboard.press(how))
    press(1)
    page.locator(f'main.table:not([data-step="{step}"])').wait_for()
    press(2)
    page.keyboard.up("Enter")
    page.evaluate("() => onlooker.startClock()")
    page.locator("main[aria-busy=false]").wait_for()


def test_a_secret_tile_closes_when_the_curtain_comes(table):
    page = table(["A person", "Random bot", "A person"])
    bots = []
    page.route("**/advance", lambda route: bots.append(route))
    while not page.get_by_text("is thinking").count():
        if page.locator(".curtain").count():
            claim(page)
        step = step_of(page)
        click(page, "Pass")
        page.locator(f'main.table:not([data-step="{step}"])').wait_for()
    click(page, ".screen [data-tile]")
    expect(page.locator("dialog")).to_be_visible()
    page.unroute("**/advance")
    expect(page.locator(".curtain")).to_be_visible()
    assert page.locator("dialog, .hover-card, .screen [data-tile]").count() == 0


@pytest.mark.parametrize("how", ["click", "Enter", "hold"])
def test_a_second_press_on_a_boat_does_not_lift_the_curtain(table, made, how):
    seasons = "seasons: {spring: [load the boats, take turns, settle the bids, take the cargo]}"
    page = table(["A person"] * 3, seasons, reading_time=True)
    for _ in range(3):
        step = step_of(page)
        click(page, "Pass")
        after(page, step)
        claim(page)
    # Wherever the boat is, the curtain's button comes up under the mouse.
    page.evaluate("() => onlooker.style('.curtain button', 'position: fixed; inset: 0; width: 100%')")
    press_twice(page, ".boat.lit", how)
    expect(page.locator(".curtain")).to_be_visible()
    assert [move.split()[0] for move in made()] == ["pass", "pass", "pass", "take"]


@pytest.mark.parametrize("how", ["click", "d"])
def test_a_second_done_does_not_answer_the_next_question(table, made, how):
    use = "may (gain 1 point) then may (gain 2 points)"
    homes = "".join(f"  home_{number}: {{use: {use}}}\n" for number in range(1, 7))
    page = table(PEOPLE, f"change:\n{homes}", reading_time=True)
    click(page, OWN_HOME)
    click(page, "Place")
    after(page, 0)
    press_twice(page, "No", how)
    expect(page.locator(".prompt")).to_contain_text("2 points")
    assert made()[1:] == ["done"]


def test_a_double_click_on_pass_does_not_pause_the_bots(table):
    page = table(["A person", "Random bot"], reading_time=True)
    page.get_by_label("Pace of the bots").select_option("slow")
    press_twice(page, "Pass", "click")
    assert page.get_by_text("The bots are paused").count() == 0


def test_enter_twice_on_a_tile_only_opens_its_dialog(table, made):
    page = table(PEOPLE, reading_time=True)
    page.evaluate("() => (onlooker.button('Bid on').focus(), onlooker.stopClock())")
    page.keyboard.press("Enter")
    expect(page.locator("dialog footer .primary")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("main[aria-busy=false][data-step='0']")).to_be_attached()
    assert page.locator("dialog").count() == 1 and made() == []


def test_undo_asks_about_another_persons_move_and_is_refused_in_a_stale_tab(table, made):
    page = table(PEOPLE)
    click(page, "Pass")
    after(page, 0)
    claim(page)
    click(page, "Undo")
    expect(page.locator(".consent")).to_contain_text("do you agree?")
    expect(page.locator(".screen")).to_have_text("Screens and hands are hidden.")
    click(page, "Refuse")
    claim(page)
    assert made() == ["pass"]

    with page.context.new_page() as stale:
        stale.goto(page.url)
        after(stale, None)
        click(page, "Bid on")
        click(page, "dialog footer .primary")
        after(page, 1)
        click(stale, "Undo")
        assert after(stale, 1)[0] == 2
        expect(stale.locator(".notice")).to_contain_text("the game has moved on")
        assert len(made()) == 2

    click(page, "Undo")
    click(page, "Agree")
    after(page, 2)
    assert made() == ["pass"]


def test_a_use_that_can_do_nothing_asks_before_it_takes_the_worker(table, made):
    page = table(PEOPLE)
    for answer in ("Cancel", "Do it anyway"):
        assert made() == []
        click(page, OWN_HOME)
        click(page, "Place")
        expect(page.locator("dialog")).to_contain_text("can do nothing for you now")
        click(page, answer)
    after(page, 0)
    assert made()[0].startswith("use home")


def test_done_with_nothing_allocated_asks_before_it_ends_the_game(table, made):
    homes = "".join(f"  home_{number}: {{score: 1 per worker}}\n" for number in range(1, 7))
    seasons = "seasons: {spring: [take turns, settle the bids], summer: null, autumn: null, winter: null}"
    page = table(PEOPLE, f"rules: {{score.allocation: by_hand}}\n{seasons}\nchange:\n{homes}")
    for step in range(2):
        click(page, "Pass")
        after(page, step)
        claim(page)
    button(page.locator("dialog"), "Done").click()
    expect(page.locator("dialog")).to_contain_text("would score more")
    assert made() == ["pass", "pass"]
