import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.cli.calls import call
from tests.render.tiny_font import KILN, tiny_font
from tests.studio.browser import button


@pytest.fixture
def variant(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: base\nchange: {keythedral: {score: 10}}\n")
    return tmp_path / "mine.yaml"


def test_an_unsaved_edit_to_a_shipped_pack_is_exported(open_studio):
    studio = open_studio()
    assert "changes no tile" in studio.refusal("/pictures/png", changed=True)
    studio.ask("/pack/edits", address=["tiles", "well", "name"], value="Deep well")
    archive = ZipFile(BytesIO(studio.post("/api/pictures/png", json={"changed": True, "dpi": 60}).content))
    assert archive.namelist() == ["well.png", "well_back.png"]
    assert Image.open(archive.open("well.png")).size == (150, 130)


def test_a_saved_object_finds_its_pictures_among_the_saves(open_studio, variant):
    [bag] = open_studio(variant).ask("/pictures/tts", changed=True)["ObjectStates"]
    picture = Path(bag["ContainedObjects"][0]["CustomImage"]["ImageURL"].removeprefix("file://"))
    assert picture.is_file() and picture.is_relative_to(variant.with_suffix(".saves").resolve())


def test_nothing_is_written_through_a_link(open_studio, variant, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "mine.saves/tabletop_simulator").mkdir(parents=True)
    (tmp_path / "mine.saves/tabletop_simulator/pictures").symlink_to(tmp_path / "elsewhere")
    assert "behind a link" in open_studio(variant).refusal("/pictures/tts", changed=True)
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_what_cannot_be_made_is_refused_with_its_cause(open_studio, variant):
    studio = open_studio(variant)
    assert "half a sheet" in studio.refusal("/pictures/pdf", backs="folded", size=150)
    assert "dpi" in studio.refusal("/pictures/png", dpi=5)
    variant.write_text("extends: base\nfont: none.ttf\n")
    assert 'no font at "none.ttf"' in studio.refusal("/pictures/pdf")


def test_the_studio_draws_in_the_packs_font(open_studio, variant):
    variant.write_text(
        f"extends: base\nfont: own.ttf\nchange: {{well: {{name: {KILN}}}}}\n", encoding="utf-8"
    )
    studio = open_studio(variant)

    def well():
        [tile] = (tile for tile in studio.see("/pack")["tiles"] if tile["id"] == "well")
        return tile["look"], "<text" in studio.get("/api/pack/tile.svg?tile=well").text

    without = well()
    variant.with_name("own.ttf").write_bytes(tiny_font())
    assert (without[1], well()[1], without[0] == well()[0]) == (True, False, False)


def test_little_ink_changes_the_sheets(open_studio, variant):
    studio = open_studio(variant)
    made = [
        studio.post("/api/pictures/pdf", json={"changed": True, "little_ink": little}) for little in (0, 1)
    ]
    assert made[0].content != made[1].content


def test_the_page_the_pdf_and_show_give_one_rules_sheet(visit, open_studio, variant):
    shown = " ".join(call("show", "--rules", "--pack", str(variant)).stdout.split())
    assert "Keythedral. Score: 10 points." in shown
    pdf = PdfReader(BytesIO(open_studio(variant).post("/api/pictures/pdf", json={"changed": True}).content))
    assert " ".join(pdf.pages[2].extract_text().split()) == shown
    page = visit(variant)
    page.get_by_role("link", name="Changes", exact=True).click()
    button(page, "Rules sheet").click()
    expect(page.locator(".rules-sheet")).to_have_count(3)
    assert " ".join(" ".join(page.locator(".rules-sheet").all_inner_texts()).split()) == shown


def test_the_buttons_download_each_format(visit, variant):
    page = visit(variant)

    def choose(format):
        button(page, "Export and import").click()
        page.get_by_label("Only new and changed tiles").check()
        button(page, format).click()

    def made(action):
        with page.expect_download() as coming:
            button(page, action).click()
        expect(page.locator(".made")).to_contain_text(coming.value.suggested_filename)
        page.keyboard.press("Escape")
        return coming.value.path()

    choose("Print")
    page.get_by_label("Backs", exact=True).select_option("folded")
    page.get_by_label("Move the backs right").fill("")
    page.keyboard.type("-1.5")
    page.get_by_label("Use little ink").check()
    with page.expect_request("**/pictures/pdf") as asked:
        sheet = PdfReader(made("Make the PDF")).pages[0].extract_text()
    assert asked.value.post_data_json["little_ink"]
    assert ("Keythedral" in sheet, "Winter" in sheet, "Fold along" in sheet) == (True, True, True)
    choose("PNG")
    page.get_by_label("Pixels to an inch").fill("60")
    with ZipFile(made("Make the pictures")) as archive:
        assert Image.open(archive.open("keythedral.png")).size == (150, 130)
    choose("Tabletop Simulator")
    assert json.loads(made("Make the object").read_text())["ObjectStates"][0]["Nickname"] == "Winter"
