"""In Chromium: the workshop loses nothing that the designer wrote, and shows no old answer as a new one."""

import re
import time

import pytest
from playwright.sync_api import expect

from kfdsl.lab.executors.work import Batch
from kfdsl.lab.run import running
from tests.studio.browser import button

KILN = """\
extends: base
tiles:
  kiln:
    deck: summer
    roads: [1, 4]
    use: >  # remark
      pay 1 skill
      then produce 2 wood
    score:
      # for the smith
      - 1 per iron  # first
      - 2 per gold  # second
    note: |
      Too strong?
      Ask on Friday.
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "clay.yaml"
    path.write_text(KILN)
    return path


def answered(page):
    page.locator(".file[aria-busy=false]").wait_for()


def save(page):
    with page.expect_response("**/save?*"):
        button(page, "Save").click()
    expect(page.locator("button.unsaved")).to_have_count(0)


def test_save_keeps_comments_and_blocks(visit, file):
    page = visit(file, "tiles/kiln")
    page.get_by_label("Use").fill("pay 1 skill then produce 3 wood")
    page.get_by_label("Score").fill("4\n1 per iron\n2 per gold")
    page.locator("summary").click()
    expect(page.get_by_label("Note")).to_have_value("Too strong?\nAsk on Friday.")
    page.get_by_label("Note").press("Control+End")
    page.keyboard.type("\nOk")
    save(page)
    saved = KILN.replace("2 wood", "3 wood").replace("score:\n", "score:\n      - 4\n") + "      Ok\n"
    assert file.read_text() == saved

    page.get_by_label("Score").fill("2 per gold")
    save(page)
    assert "    score: 2 per gold  # second\n    note: |\n" in file.read_text()


def test_an_upgraded_side_and_a_removed_tile_come_back_as_they_were(visit):
    page = visit(at="tiles/mason")
    side, cost = page.get_by_label("Upgraded side"), page.get_by_label("Cost")
    for typed, saves in (("2 gold", False), ("3 stone", True)):
        cost.fill(typed)
        side.uncheck()
        answered(page)
        if saves:
            save(page)
        side.check()
        answered(page)
        expect(cost).to_have_value(typed)
        expect(page.get_by_label("Score").last).to_have_value("7")

    cost.fill("1 iron")
    page.get_by_label("Name").fill("Stonecutter")
    button(page, "Remove the tile").click()
    button(page.locator("dialog"), "Remove").click()
    page.locator(".gallery").wait_for()
    page.locator("button.unsaved").click()
    button(page.locator(".edits"), "Discard").click()
    page.locator(".edits").get_by_role("link", name="Stonecutter").first.click()
    expect(cost).to_have_value("1 iron")


def test_removing_a_face_names_the_other(visit):
    page = visit(at="tiles/boat_1a")
    button(page, "Remove the tile").click()
    expect(page.locator("dialog h2")).to_have_text("Remove Boat 1a and Boat 1b?")
    button(page.locator("dialog"), "Remove").click()
    page.locator("button.unsaved").click()
    expect(page.locator(".edits")).to_contain_text("with its other face, boat_1b")


def test_an_emptied_param_or_rule_has_the_parent_s_value(visit, file):
    file.write_text("extends: tabletop\nparams: {starting_workers: 9}\nrules: {use.first_max: 5}\n")
    page = visit(file, "rules")
    boxes = {
        "8": page.get_by_role("textbox", name="Starting workers"),
        "6": page.get_by_label("use.first_max"),
    }
    for box in boxes.values():
        box.fill("")
    save(page)
    assert file.read_text() == "extends: tabletop\n"
    for usual, box in boxes.items():
        expect(box).to_have_value("")
        expect(box).to_have_attribute("placeholder", usual)

    page.get_by_label("bid.losers").select_option("lost")
    save(page)
    assert file.read_text() == "extends: tabletop\n\nrules:\n  bid.losers: lost\n"


def test_a_refused_or_stopped_study_shows_no_old_verdict(visit, file, monkeypatch):
    page = visit(file, "balance")
    page.get_by_label("Games").fill("2")
    button(page, "Run the study").click()
    age, outcome = page.locator(".report-age"), page.locator(".balance .empty")
    expect(age).to_have_text(re.compile(r"This report was made on \d+ \w+ \d{4}\D+\d\d:\d\d\. $"))

    page.evaluate("location.hash = '#/tiles/kiln'")
    page.get_by_label("Use").fill("produce 20 gold")
    answered(page)
    page.get_by_role("link", name="Balance").click()
    expect(age).to_contain_text("The pack has changed since.")

    page.get_by_label("Games").evaluate("(games) => games.removeAttribute('min')")
    page.get_by_label("Games").fill("1")
    button(page, "Run the study").click()
    expect(outcome).to_contain_text("This study has no result")
    page.reload()
    expect(outcome.locator(".objection")).to_contain_text("study takes 2 to")
    expect(page.locator("iframe, button:has-text('Download the report')")).to_have_count(0)
    button(page, "Show the earlier report").click()
    expect(age).to_contain_text("This report is of an earlier study")

    monkeypatch.setattr(running, "Batch", lambda job, rounds: Batch(time.sleep, [600]))
    button(page, "Run the study").click()
    button(page, "Stop").click()
    expect(outcome).to_contain_text("finished 0 of 200 games")
    expect(page.locator("iframe")).to_have_count(0)


def test_a_saved_typo_leaves_the_pictures_after_a_restart(visit, file):
    file.write_text(KILN.replace("2 wood", "2 wod"))
    page = visit(file, "tiles/kiln")
    expect(page.locator(".preview")).to_contain_text("drawn without the lines that have errors")
    page.wait_for_function("() => document.querySelector('.preview img')?.naturalWidth > 0")
    expect(page.locator(".undrawn")).to_have_count(0)
