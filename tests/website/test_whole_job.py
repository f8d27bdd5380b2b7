"""A designer's job on the site, held against the installed kfdsl."""

import json
from math import dist
from zipfile import ZipFile

import pypdfium2
from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect

from tests.studio.browser import after, button, click, decide, set_players
from tests.website.designer import downloaded, exported, first_tile, go, installed, use_box
from tests.website.hosting import wait_until_kept

RED = (200, 30, 30)


def play_to_the_end(page):
    step, kind = after(page, None)
    while kind:
        if kind == "warning":
            click(page, "dialog .primary")
        else:
            decide(page, click, kind, may_bid=False)
        step, kind = after(page, step)
    button(page, "Done").click()  # with saying how it was
    scores = page.locator("dialog .standing > b")
    expect(scores).to_have_count(2)
    return list(map(int, scores.all_inner_texts()))


def test_a_first_tile_is_played_and_is_there_to_print_after_a_restart_offline(visit, host, tmp_path):
    page = visit()
    first_tile(page)
    tile = page.url
    Image.new("RGB", (300, 200), RED).save(tmp_path / "photo.jpg")
    page.locator("input[type=file]").set_input_files(tmp_path / "photo.jpg")
    expect(page.get_by_label("Art", exact=True)).to_have_value("art/kiln.jpg")
    go(page, "Play")
    set_players(page, 2)
    page.get_by_label("Seed").fill("7")
    button(page, "Play online").click()
    button(page, "Start a table").click()
    expect(page.locator("dialog")).to_contain_text("run “kfdsl host”")
    page.goto(tile)
    button(page, "Play with it").click()
    scores = play_to_the_end(page)
    game = downloaded(page, "Download the game", tmp_path)
    wait_until_kept(page)

    host.is_online = False
    page = visit(tile, restart=True)
    expect(use_box(page)).to_have_value("pay 1 wood then produce 2 gold")
    pack = exported(page, tmp_path, "The whole pack")
    installed("check", pack, "--strict")
    replayed = json.loads(installed("replay", game, "--json"))
    assert sorted((player["total"] for player in replayed["players"]), reverse=True) == scores

    printed = pypdfium2.PdfDocument(exported(page, tmp_path, "Print", "Make the PDF"))
    assert any("Kiln" in each.get_textpage().get_text_range() for each in printed)
    assert any(shows_the_art(each.render().to_pil()) for each in printed)
    pictures = ZipFile(exported(page, tmp_path, "PNG pictures", "Make the pictures"))
    assert any(shows_the_art(Image.open(pictures.open(name))) for name in pictures.namelist())

    book = load_workbook(sheet := exported(page, tmp_path, "Excel workbook"))
    cells = (cell for row in book.active for cell in row)
    next(cell for cell in cells if cell.value == "pay 1 wood then produce 2 gold").value = "produce 3 iron"
    book.save(sheet)
    button(page, "Export and import").click()
    page.locator("#sheet-file").set_input_files(sheet)
    button(page, "Import").click()
    expect(use_box(page)).to_have_value("produce 3 iron")

    go(page, "Playtests")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("1 game")
    assert "Kiln" in downloaded(page, page.get_by_text("Download the report"), tmp_path).read_text()


def test_a_sheet_and_a_house_rule_are_printed_with_their_rules_sheet(visit, tmp_path):
    (sheet := tmp_path / "tiles.csv").write_text("Name,Season,Roads,Action\nMill,fall,1 4,Get two gold\n")
    page = visit()
    with page.expect_file_chooser() as chooser:
        button(page, "Start from my spreadsheet").click()
    chooser.value.set_files(sheet)
    button(page, "Import").click()
    expect(page.get_by_role("link", name="Mill").first).to_be_visible()
    go(page, "Rules")
    page.get_by_label("The least number of workers in a bid").fill("2")
    page.keyboard.press("Tab")
    expect(button(page, "2 unsaved")).to_be_visible()

    printed = pypdfium2.PdfDocument(exported(page, tmp_path, "Print", "Make the PDF"))
    words = " ".join(word for each in printed for word in each.get_textpage().get_text_range().split())
    assert "produce 2 gold" in words.lower() and "at least 2 workers" in words


def shows_the_art(picture):
    colours = picture.convert("RGB").getcolors(1 << 24)
    return sum(count for count, colour in colours if dist(colour, RED) < 8) > 1000
