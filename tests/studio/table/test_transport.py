"""Carrying resources and animals by clicks, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.studio.browser import button, click

VILLAGE = [
    {"tile": "home_1", "holds": "1 wood", "fields": {1: "1 sheep", 2: "1 pig"}},
    {"tile": "pigsty", "at": [0, -1], "turn": 5},
    {"tile": "sheep_fold", "at": [0, -2], "turn": 0, "fields": {2: "1 cow"}},
]
TRANSPORT = {
    "given": {"offer": ["paddock"], "players": [{"name": "Ann", "screen": "1 red", "village": VILLAGE}, {}]},
    "lead_in": None,
    "moves": ["Ann use paddock 1 red"],
}


@pytest.fixture
def page(visit, tmp_path):
    """The recorder opens the table at any position."""
    (tmp_path / "farm.yaml").write_text("extends: farmers\nrules: {build.match_edges: false}\n")
    page = visit(tmp_path / "farm.yaml", "tests")
    page.evaluate("(text) => localStorage.setItem('recording', text)", json.dumps(TRANSPORT))
    page.evaluate("location.hash = '#/tests/record'")
    page.reload()
    page.locator("[data-decision=transport]").wait_for()
    return page


def click_corner(page, tile, across, down):
    face = page.locator(f".land .face[data-tile={tile}]")
    box = face.bounding_box()
    face.click(position={"x": box["width"] * across, "y": box["height"] * down})


def test_a_click_out_of_reach_says_why_and_the_piece_stays_in_hand(page):
    held = page.locator(".movable[aria-pressed=true]")
    click(page, "Move wood")
    click_corner(page, "sheep_fold", 0.7, 0.5)
    expect(page.locator(".notice")).to_contain_text("is not one step from")
    assert held.get_attribute("aria-label").startswith("Move wood")
    click_corner(page, "home_1", 0.5, 0.5)
    expect(held).to_have_count(0)

    click(page, "Move pig")
    click_corner(page, "sheep_fold", 0.7, 0.5)
    expect(page.locator(".notice")).to_contain_text("is not a field beside")
    assert held.get_attribute("aria-label").startswith("Move pig")


def test_the_prompt_says_why_a_crossing_animal_must_go_on(page):
    click(page, "Move sheep")
    click(page, "Choose the right field of Home 1, with 1 pig")
    expect(page.locator(".prompt")).to_contain_text("The sheep cannot stay with another kind, so move it on.")
    expect(button(page, "Done")).to_have_count(0)
    click(page, "Move sheep")
    click(page, "Choose the lower right field of Home 1, with no animals")
    expect(button(page, "Done")).to_be_visible()
    expect(page.locator(".prompt")).not_to_contain_text("cannot stay")
