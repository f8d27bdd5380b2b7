"""Presses and waits for the tests in Chromium. Every wait is for something on the page, never for a time."""

import re
from pathlib import Path

import pytest

MOST_TAB_RUNS = 4
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Who decides after this step, and for the one who does, what kind of decision it is.
NEXT = """(step) => onlooker.until(() => {
    const table = document.querySelector("main.table[aria-busy=false]");
    const prompt = table?.querySelector(".prompt");
    if (!(Number(table?.dataset.step) > step) || prompt.textContent.includes("is thinking")) return null;
    const seat = prompt.querySelector(":scope > .seat-badge")?.textContent;
    return [Number(table.dataset.step), seat ? seat - 1 : null, prompt.dataset.decision];
}, `a person's decision after step ${step}`)"""


def button(page, name):
    """By the start of its label. Asking by role would take several times as long."""
    labelled = page.locator(f'button[aria-label^="{name}"]')
    return labelled.or_(page.locator("button:not([aria-label])", has_text=re.compile(f"^{name}"))).first


def click(page, name):
    page.mouse.click(*page.evaluate("(name) => onlooker.spot(name)", name))


def tap(page, name):
    page.touchscreen.tap(*page.evaluate("(name) => onlooker.spot(name)", name))


def by_keyboard(page, name):
    """The keys that lead to the button are counted first, since asking after each one is slow."""
    for _ in range(MOST_TAB_RUNS):
        tabs = page.evaluate("(name) => onlooker.tabsTo(name)", name)
        if tabs == 0:
            return page.keyboard.press("Enter")
        for _ in range(abs(tabs)):
            page.keyboard.press("Tab" if tabs > 0 else "Shift+Tab")
    pytest.fail(f"Tab does not lead to {name}")


def make_old(page):
    """Reload the page without what the oldest supported browsers lack."""
    page.add_init_script(path=Path(__file__).with_name("old_browser.js"))
    page.reload()
    page.locator("main").wait_for()


def is_there(page, name):
    return page.evaluate("(name) => Boolean(onlooker.button(name))", name)


def after(page, step):
    """Wait for the next decision of a person, or for the end. Gives its step and its kind."""
    return page.evaluate("(step) => onlooker.after(step)", step)


def set_players(page, count):
    """By its place, as the page that is being left may still show a button such as "2 unsaved"."""
    page.locator(".new-game .numbers button", has_text=re.compile(f"^{count}$")).click()


def start(page, *seats):
    set_players(page, len(seats))
    for number, who in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}: played by").select_option(label=who)
    page.get_by_label("Seed").fill("7")
    click(page, "Start the game")
    return after(page, None)


def decide(page, press, kind, may_bid):
    """One bid, and then passes. Whatever else a pack may ask is answered from the list of all moves."""
    if kind == "turn" and may_bid and is_there(page, ".bid:not(.unlikely)"):
        names = [".bid:not(.unlikely)", "dialog footer .primary"]
    elif kind == "turn":
        names = ["Pass"]
    else:
        names = {
            "boat": [".boat.lit"],
            "offer": [".tile-card", "dialog .primary"],
            "draft": [".tile-card"],
            "card": [".tile-card"],
        }.get(kind, ["All legal moves", ".move-list button"])
    for name in names:
        press(page, name)
