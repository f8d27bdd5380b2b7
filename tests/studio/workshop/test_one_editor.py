"""In Chromium: forms, the YAML tab and another editor all work on one text."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.workspace import Workspace
from tests.studio.browser import button

PACK = """\
extends: base
name: Clay

seasons:
  autumn: {add: gain 1 point}  # a gift

tiles:
  # The first.
  kiln:
    deck: summer
    roads: [1, 4]
    use: produce 2 wood  # generous?

  shed: {deck: autumn, roads: [1], score: count(tiles where kiln)}
"""
TEST = """
tests:
  the kiln gives wood:
    given: {offer: [kiln], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps:
      - Ann use kiln 1 red
      - home_1 holds 2 wood  # all of it
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "clay.yaml"
    path.write_text(PACK)
    return path


def go(page, place):
    page.evaluate(f"location.hash = '#/{place}'")


def save(page):
    with page.expect_response("**/save?*"):
        page.keyboard.press("Control+s")
    expect(page.locator("button.unsaved")).to_have_count(0)


def remove_the_tile(page):
    button(page, "Remove the tile").click()
    button(page.locator("dialog"), "Remove").click()
    page.locator(".gallery").wait_for()


def test_a_season_and_a_tile_are_restored_as_they_were_after_a_save(visit, file):
    page = visit(file, "seasons")
    button(page, "Remove Autumn").click()
    expect(page.locator(".schedule h3").nth(2)).to_have_text("Winter")
    go(page, "tiles/kiln")
    remove_the_tile(page)
    save(page)
    assert "generous" not in file.read_text()
    go(page, "seasons")
    button(page, "Restore Autumn").click()
    expect(page.locator(".schedule h3").nth(2)).to_have_text("Autumn")
    go(page, "tiles")
    button(page, "Restore Kiln").click()
    expect(page.locator("ul.removed")).to_have_count(0)
    save(page)
    assert file.read_text() == PACK


def test_only_the_same_value_clashes_and_the_other_work_of_both_sides_stays(visit, file):
    page = visit(file, "pack")
    page.get_by_label("Harbour").check()
    go(page, "tiles/kiln")
    page.get_by_label("Use").fill("produce 3 wood")
    expect(page.locator("button.unsaved")).to_have_text("2 unsaved")
    file.write_text(PACK.replace("Clay", "Bricks").replace("2 wood", "2 iron"))
    button(page, "Conflict").click()
    expect(page.locator(".conflict del, .conflict ins")).to_have_count(2)
    button(page, "Take theirs").click()
    expect(page.locator("button.unsaved")).to_have_text("1 unsaved")
    button(page.locator("dialog"), "Save").click()
    expect(page.locator("button.unsaved")).to_have_count(0)
    both = PACK.replace("Clay", "Bricks").replace("2 wood", "2 iron").replace("base", "[base, harbour]")
    assert file.read_text() == both


def test_a_tile_that_clashes_is_renamed_with_its_sentences_and_the_page_follows_undo(visit, file):
    file.write_text(PACK.replace("kiln", "pigsty").replace("base", "[base, farmers]"))
    page = visit(file, "tiles/pigsty")
    button(page, "Change the id").click()
    page.get_by_label("Id", exact=True).fill("kiln")
    page.keyboard.press("Enter")
    expect(page.locator("button.health")).not_to_contain_text("error")
    save(page)
    assert file.read_text() == PACK.replace("base", "[base, farmers]")
    button(page, "Undo").click()
    expect(page.locator("h1")).to_have_text("Pigsty")
    button(page, "Redo").click()
    expect(page.locator("h1")).to_have_text("Kiln")


def test_a_test_is_updated_renamed_deleted_and_goes_with_its_tile(visit, file):
    pack = PACK.partition("\n  shed")[0].replace("2 wood", "3 wood")
    file.write_text(pack + TEST)
    page = visit(file, "tests")
    button(page, "Update the kiln").click()
    expect(page.locator("h1")).to_have_text("1 test passed")
    button(page, "Rename the kiln").click()
    page.get_by_label("Name", exact=True).fill("Wood: three")
    page.keyboard.press("Enter")
    button(page, "Remove Wood").click()
    expect(page.locator("h1")).to_have_text("This pack has no tests yet")
    button(page, "Restore Wood").click()
    expect(page.locator("h1")).to_have_text("1 test passed")
    save(page)
    assert file.read_text() == pack + TEST.replace("2 wood", "3 wood").replace(
        "the kiln gives wood", '"Wood: three"'
    )

    go(page, "tiles/kiln")
    remove_the_tile(page)
    expect(page.locator(".notice")).to_contain_text("1 test went with it")
    save(page)
    assert check_with_tests(file).diagnostics == ()


def test_an_emptied_box_keeps_its_comment_and_yaml_edits_can_be_compared(visit, file):
    page = visit(file, "tiles/kiln")
    with page.expect_response("**/edits?*"):
        page.get_by_label("Use").fill("")
    page.get_by_label("Use").fill("produce 1 gold")
    save(page)
    assert file.read_text() == PACK.replace("2 wood", "1 gold")
    go(page, "yaml")
    page.get_by_label("The text of clay.yaml").fill(PACK)
    go(page, "balance")
    expect(page.get_by_label("Compare with the saved pack")).to_be_visible()


def test_a_tile_with_the_longest_name_is_duplicated_and_its_words_stay_whole(visit, file):
    name = "The Extraordinarily Magnificent Brickworks of Keywood Harbour"[:60]
    file.write_text(PACK.replace("    deck: summer", f"    name: {name}\n    deck: summer"))
    page = visit(file, "tiles/kiln")
    page.set_viewport_size({"width": 960, "height": 720})
    button(page, "Duplicate").click()
    button(page, "Add the tile").click()
    expect(page.locator("h1")).to_have_text(f"New {name}"[:60])
    broken = """(heading) => [...heading.firstChild.data.matchAll(/\\S+/g)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(heading.firstChild, index);
        range.setEnd(heading.firstChild, index + word.length);
        return range.getClientRects().length > 1;
    }).length"""
    assert page.locator("h1").evaluate(broken) == 0
    tab, tools = (
        page.get_by_role("link", name="Playtests").bounding_box(),
        page.locator(".tools").bounding_box(),
    )
    assert tab["x"] + tab["width"] <= tools["x"] or tab["y"] + tab["height"] <= tools["y"]


def test_edits_that_the_last_release_left_unsaved_are_still_there(open_studio, tmp_path):
    stored = Path(__file__).parents[2] / "released" / "third" / "unsaved"
    shutil.copytree(stored / "saves", tmp_path / "clay.saves")
    studio = open_studio(shutil.copy(stored / "clay.yaml", tmp_path))
    studio.ask("/pack/restore", address=("tiles", "shed"))
    pack = studio.ask("/pack/save")
    tiles = {each["id"]: each["fields"] for each in pack["tiles"]}
    assert (tiles["kiln"]["use"], tiles["shed"]["score"], "inn" in tiles) == ("produce 3 wood", "2", False)
    assert pack["values"]["extends"] == ["base", "quick"]


def test_an_edit_for_another_pack_is_refused(open_studio, file):
    body = {"address": ["tiles", "inn", "score"], "value": "3"}
    answer = open_studio().post("/api/pack/edits", params={"pack": str(file)}, json=body)
    assert answer.status_code == 409 and "meant for clay.yaml" in answer.json()["message"]


def test_what_is_typed_while_the_studio_is_stopped_waits_for_its_own_pack(window, serve, file, tmp_path):
    with window.new_page() as page:
        with serve(Workspace(file)) as address:
            page.goto(f"{address}#/tiles/inn")
            page.get_by_label("Score").first.wait_for()
        page.get_by_label("Score").first.fill("7")
        page.locator(".banner.lost").wait_for()
        other, port = Workspace.of("base", tmp_path), urlsplit(address).port
        with serve(other, port):
            expect(page.locator(".banner.waiting")).to_contain_text("“7”")
            expect(page.get_by_label("Score").first).to_have_value("")
        assert not other.saves.exists()
        with serve(Workspace(file), port):
            page.reload()
            expect(page.locator("button.unsaved")).to_have_text("1 unsaved")
            save(page)
    assert "  inn:\n    score: 7\n" in file.read_text()
