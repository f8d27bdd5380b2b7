"""In Chromium: a designer's whole job, from an empty folder and with no text editor."""

import csv

import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import expect

from kfdsl.cli.main import kfdsl as cli
from tests.studio.browser import button

CLAY_WORKS = """\
format: 1
extends: base
name: Clay works

pieces:
  clay: {family: resource, count: 24, colour: sienna, icon: rock}

seasons:
  summer:
    after load the boats: offer 1 from spring

tiles:
  clay_pit:
    deck: spring
    roads: [1, 2, 3, 5]
    use: produce 2 clay

  kiln:
    deck: autumn
    roads: [1, 3, 5]
    use: pay 1 clay then produce 2 gold
    score: 2 per clay here
    art: art/kiln.png

tests:
  the kiln turns clay into gold:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1, holds: 1 clay}
            - {tile: kiln, at: [0, -1], turn: 1}
        - name: Bob
    steps:
      - Ann use kiln 1 red
      - home_1 holds 0 clay
      - kiln holds 2 gold
"""


def go(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()


def add_tile(page, name, deck):
    go(page, "Tiles")
    button(page, "New tile").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Deck").select_option(deck)
    button(page, "Add the tile").click()
    expect(page.locator("h1")).to_have_text(name)


def save(page):
    with page.expect_response("**/save?*"):
        page.keyboard.press("Control+s")
    expect(page.locator("button.unsaved")).to_have_count(0)


def record_a_test(page):
    go(page, "Tests")
    button(page, "Record a test").click()
    button(page, "One more red worker for Ann").click()
    button(page, "Add a tile for Ann at 0,-1").click()
    page.get_by_label("Search").fill("kiln")
    button(page, "Kiln").click()
    button(page, "Change Home 1").click()
    button(page, "One more clay on the tile").click()
    expect(page.locator("dialog .holds")).to_have_text("1")
    button(page, "Done").click()

    button(page, "Make the moves").click()
    page.locator(".face[data-tile=kiln]").click()
    button(page, "Place 1 red").click()
    expect(page.locator(".stages")).to_contain_text("Ann use kiln 1 red")
    button(page, "Tick what must be true").click()
    page.get_by_label("kiln holds 2 gold").check()
    page.get_by_label("home_1 holds 0 clay").check()
    page.get_by_label("Name").fill("the kiln turns clay into gold")
    button(page, "Add the test").click()
    expect(page.locator("h1")).to_have_text("1 test passed")


def test_a_variant_is_made_tested_saved_checked_played_and_exported(visit, tmp_path, tmp_path_factory):
    page = visit(is_chosen=False)
    page.get_by_label("Name", exact=True).fill("Clay works")
    button(page, "Make the pack").click()

    page.locator(".gallery").wait_for()
    go(page, "Pieces")
    button(page, "New piece").click()
    page.get_by_label("Name").last.fill("Clay")
    button(page, "Add the piece").click()
    expect(page.locator("h1")).to_have_text("Clay")
    page.get_by_label("rock", exact=True).check()
    page.get_by_label("Colour", exact=True).fill("sienna")

    add_tile(page, "Clay pit", "spring")
    page.get_by_label("Use").fill("produce 2 clay")
    button(page, "Edge 2").click()
    expect(page.locator(".in-english")).to_contain_text("Produce 2 clay.")
    add_tile(page, "Oven", "autumn")
    page.get_by_label("Score").fill("2 per clay here")
    page.get_by_label("Use").fill("pay 1 clay then produce 2 gold")
    button(page, "Change the id").click()
    page.get_by_label("Id", exact=True).fill("kiln")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Kiln")
    photo = tmp_path_factory.mktemp("elsewhere") / "IMG 1.png"
    Image.effect_noise((700, 700), 60).save(photo)
    page.locator("input[type=file]").set_input_files(photo)
    expect(page.get_by_label("Art", exact=True)).to_have_value("art/kiln.png")

    go(page, "Seasons")
    button(page, "Add a step to Summer").click()
    page.keyboard.type("offer 1 from spring")
    page.keyboard.press("Alt+ArrowUp")
    page.keyboard.press("Alt+ArrowUp")
    record_a_test(page)
    save(page)
    expect(page.locator(".notice")).to_have_text("Saved to clay_works.yaml.")

    pack = tmp_path / "clay_works.yaml"
    assert pack.read_text() == CLAY_WORKS
    checked = CliRunner().invoke(cli, ["check", str(pack), "--strict"])
    assert checked.exit_code == 0, checked.output
    assert CliRunner().invoke(cli, ["test", str(pack)]).exit_code == 0
    go(page, "Changes")
    expect(page.locator(".changes h2")).to_have_text(
        ["Added piece clay", "Changed season summer", "Added tile clay_pit", "Added tile kiln"]
    )

    page.get_by_role("link", name="Added tile clay_pit").click()
    button(page, "Play with it").click()
    page.locator("[data-decision]").wait_for()
    page.locator("[data-tile=clay_pit]").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Produce 2 clay")

    go(page, "Tiles")
    button(page, "Export and import").click()
    page.get_by_label("Only new and changed tiles").check()
    with page.expect_download() as download:
        button(page, "CSV").click()
    with open(download.value.path(), encoding="utf-8-sig", newline="") as sheet:
        uses = {row["id"]: row["use"] for row in csv.DictReader(sheet)}
    assert uses == {"clay_pit": "produce 2 clay", "kiln": "pay 1 clay then produce 2 gold"}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "clay.yaml"
    path.write_text("# Clay.\nextends: base\n")
    return path


def test_steps_and_seasons_are_reordered_and_undone_across_a_save(visit, file):
    page = visit(file, "seasons")
    first = page.get_by_label("step 1 of Spring", exact=True)
    page.get_by_label("Move step 2 of Spring", exact=True).drag_to(first)
    expect(first).to_have_value("offer (players + 4) from spring")
    page.get_by_label("Move Summer", exact=True).press("ArrowUp")
    expect(page.get_by_label("Move Summer", exact=True)).to_be_focused()
    save(page)
    assert "season_order: [summer, spring, autumn, winter]\n" in file.read_text()

    page.keyboard.press("Control+z")
    expect(page.locator(".schedule h3").first).to_have_text("Spring")
    page.keyboard.press("Control+z")
    expect(first).to_have_value("load the boats")
    page.keyboard.press("Control+Shift+z")
    button(page, "Reset").click()
    expect(first).to_have_value("load the boats")
    save(page)
    assert file.read_text() == "# Clay.\nextends: base\n"


def test_the_yaml_tab_completes_marks_and_mends(visit, file):
    page = visit(file, "pack")
    page.get_by_label("Harbour").check()
    go(page, "YAML")
    text = page.get_by_label("The text of clay.yaml")
    expect(text).to_have_value("# Clay.\nextends: [base, harbour]\n")
    text.press("Control+End")
    text.press("ArrowLeft")
    page.keyboard.type("\nchange:\ninn:\nuse: produce 2 fi")
    expect(page.get_by_role("listbox").locator("code")).to_have_text(["fish"])
    page.keyboard.press("Enter")
    page.keyboard.type(" and 1 wod")
    expect(page.locator(".mark.error")).to_have_count(1)
    save(page)
    expect(page.locator(".notice")).to_have_text("Saved to clay.yaml, but the pack has 1 error.")
    button(page, "Write “wood”").click()
    expect(page.locator(".mark")).to_have_count(0)

    page.evaluate("location.hash = '#/tiles/inn'")
    expect(page.get_by_label("Use").first).to_have_value("produce 2 fish and 1 wood")
    expect(page.locator(".inherited")).to_contain_text("Inherited: produce")
    button(page, "Reset").click()
    button(page, "Remove the tile").click()
    button(page.locator("dialog"), "Remove").click()
    page.locator(".gallery").wait_for()
    save(page)
    button(page, "Restore Inn").click()
    expect(page.locator("ul.removed")).to_have_count(0)
    save(page)
    assert file.read_text() == "# Clay.\nextends: [base, harbour]\n"
