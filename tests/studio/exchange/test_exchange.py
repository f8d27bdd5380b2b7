from pathlib import Path

from playwright.sync_api import expect

from tests.spreadsheets.imports import workbook
from tests.studio.browser import button

SHEET = b"id,deck,roads,score\nstatue,autumn,1 3,4\n"


def send(studio, sheet, **query):
    headers = {"Content-Type": "application/octet-stream"}
    response = studio.post(
        "/api/pack/import", params={"name": "a.csv"} | query, content=sheet, headers=headers
    )
    return response.json()


def english(items):
    return [each["english"] for each in items]


def tiles(studio):
    return [tile["id"] for tile in studio.see("/pack")["tiles"]]


def test_an_import_is_one_unsaved_step_and_an_export_has_it(open_studio):
    studio = open_studio()
    assert english(send(studio, SHEET, dry_run=True)["changes"]) == ["Added statue"]
    assert "statue" not in tiles(studio)
    assert send(studio, SHEET + b"\n" * 250_000)["summary"] == "1 tile added"
    assert not studio.workspace.pack.exists()
    exported = studio.get("/api/pack/export/spreadsheet", params={"format": "csv", "changed": True})
    assert [line.split(",")[0] for line in exported.text.splitlines()[1:]] == ['"statue"']
    studio.ask("/pack/undo")
    assert "statue" not in tiles(studio)


def test_in_chromium_a_sheet_is_mended_imported_saved_and_exported(visit, tmp_path):
    page = visit(at="tiles")

    def choose(sheet):
        page.set_input_files("#sheet-file", {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})

    button(page, "Export and import").click()
    choose(SHEET.replace(b"1 3", b"<b>1"))
    expect(page.locator("dialog")).to_contain_text("a.csv, row 2, column C (roads)")
    expect(page.locator("dialog")).to_contain_text("<b>1")
    expect(button(page, "Import")).to_be_disabled()
    choose(SHEET)
    expect(page.locator("dialog")).to_contain_text("Added statue")
    button(page, "Import").click()
    button(page, "Save").click()
    expect(page.locator(".notices")).to_contain_text("Saved as")
    assert "  statue:\n    deck: autumn\n" in (tmp_path / "my_base.yaml").read_text()
    button(page, "Export and import").click()
    page.get_by_label("Only new and changed tiles").check()
    with page.expect_download() as download:
        button(page, "CSV").click()
    assert download.value.suggested_filename == "my_base.csv"
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) == 2


def test_an_undone_import_can_be_made_again_and_a_second_one_knows_the_first(open_studio):
    studio = open_studio()
    send(studio, SHEET)
    studio.ask("/pack/undo")
    assert english(send(studio, SHEET)["changes"]) == ["Added statue"]
    send(studio, b"id,score\nstatue,7\n", name="b.csv")
    again = send(studio, SHEET)
    assert (again["changes"], again["kept"]) == ([], ["Kept statue.score: 7 (the sheet: 4)"])


def test_in_chromium_an_encoding_is_named_and_a_conflict_is_settled(visit):
    page, sheet = visit(at="tiles"), "id,name,deck,roads,score\nmlyn,Młyn,autumn,1,4\n"
    dialog = page.locator("dialog")

    def choose(name, data):
        button(page, "Export and import").click()
        page.set_input_files("#sheet-file", {"name": name, "mimeType": "text/csv", "buffer": data})

    def accept():
        button(page, "Import").click()
        expect(dialog).to_be_hidden()

    choose("a.csv", sheet.encode("cp1250"))
    expect(dialog).to_contain_text("not saved as UTF-8")
    page.get_by_label("Encoding").select_option("cp1250")
    expect(dialog).to_contain_text("Added mlyn")
    accept()
    expect(page.get_by_text("Młyn").first).to_be_visible()
    choose("b.csv", b"id,score\nmlyn,6\n")
    accept()
    choose("a.csv", sheet.replace("4", "5").encode())
    expect(dialog).to_contain_text("the sheet says 5, and the pack says 6")
    expect(button(page, "Import")).to_be_disabled()
    button(page, "The sheet wins").click()
    expect(dialog).to_contain_text("Changed mlyn.score: 5 (before: 6)")


def test_an_import_repairs_what_is_certain_and_can_add_a_parent(open_studio):
    studio, sheet = open_studio(), b"id,deck,score,use\npen,spring,3 points,produce 1 sheep\n"
    assert send(studio, sheet)["missing_parents"] == ["farmers"]
    assert english(send(studio, sheet, extends="farmers")["repairs"]) == [
        'Read "3 points" as "3" in pen.score'
    ]
    assert {"pen", "pigsty"} <= set(tiles(studio))


def test_in_chromium_a_sheet_is_picked_and_a_column_is_given_its_meaning(visit, tmp_path):
    page = visit(at="tiles")
    dialog, headers = page.locator("dialog"), ["Tile", "Season", "Roads", "Bonus", "Qty", "<b>Designer"]
    book = workbook(
        Old=[headers[:3], ["Statue", "Spring", 1]],
        New=[headers, ["Statue", "Autumn", 2, "4 points", 3, "Ann"]],
    )
    button(page, "Export and import").click()
    page.set_input_files("#sheet-file", {"name": "a.xlsx", "mimeType": "application/zip", "buffer": book})
    expect(dialog).to_contain_text("can mean several things")
    expect(button(page, "Import")).to_be_disabled()
    dialog.get_by_label("Bonus").focus()
    dialog.get_by_label("Bonus").select_option("score")
    expect(dialog).to_contain_text("has two rows")
    expect(dialog.get_by_label("Bonus")).to_be_focused()
    dialog.get_by_label("Old", exact=True).uncheck()
    expect(dialog).to_contain_text("Added statue")
    expect(dialog.get_by_label("<b>Designer")).to_have_value("ignore")
    expect(dialog.get_by_label("Qty")).to_have_value("copies")
    dialog.get_by_label("Qty").select_option("ignore")
    button(page, "Import").click()
    button(page, "Save").click()
    expect(page.locator(".notices")).to_contain_text("Saved as")
    assert (tmp_path / "my_base.yaml").read_text().endswith("deck: autumn\n    roads: [2]\n    score: 4\n")


def test_a_pack_is_sent_with_its_unsaved_edits_and_opens_as_a_copy(open_studio, visit, tmp_path):
    sender = open_studio()
    send(sender, SHEET)
    (tmp_path / "mill.kfpack").write_bytes(sender.get("/api/pack/export/pack").content)
    (tmp_path / "mill.yaml").write_text("extends: harbour\n", "utf-8")
    page = visit("open", is_chosen=False)
    page.locator("#pack-file").set_input_files(tmp_path / "mill.kfpack")
    expect(page.locator(".gallery")).to_contain_text("Statue")
    page.get_by_label("Export and import").click()
    with page.expect_download() as started:
        button(page, "The whole pack, as one file to send").click()
    assert started.value.suggested_filename == "mill_2.kfpack"
    assert Path(started.value.path()).read_bytes() == (tmp_path / "mill.kfpack").read_bytes()
    assert (tmp_path / "mill.yaml").read_text("utf-8") == "extends: harbour\n"
