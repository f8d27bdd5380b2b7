"""Presses and waits for the tests in Chromium. Every wait is for something on the page, never for a time."""

import re
from pathlib import Path

import pytest

MOST_TAB_RUNS = 4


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


def start(page, *seats):
    click(page, str(len(seats)))
    for number, who in enumerate(seats, 1):
        page.get_by_label(f"Seat {number}: played by").select_option(label=who)
    page.get_by_label("Seed").fill("7")
    click(page, "Start the game")
    return after(page, None)
