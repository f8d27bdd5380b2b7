"""A sheet and its pack are edited side by side, and neither loses work."""

import csv
import random
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from kfdsl.packs.load import open_pack
from kfdsl.yamlio.nodes import value_of
from tests.cli.calls import run
from tests.spreadsheets.imports import workbook

STATUE = "  statue: {deck: autumn, roads: [2], score: 4}\n"
MINE = f"extends: base\ntiles:\n{STATUE}  tower: {{deck: autumn, roads: [1], score: 8, note: tall}}\n"
PACK, SHEET = Path("mine.yaml"), Path("mine.csv")
EXPORT, IMPORT = "export csv -o mine.csv --pack mine --changed", "import mine.csv --pack mine"


@pytest.fixture(autouse=True)
def exported(folder):
    PACK.write_text(MINE)
    run(EXPORT)


def rows():
    with SHEET.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(rows):
    with SHEET.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


def in_the_sheet(id, **cells):
    write([row | cells if row["id"] == id else row for row in rows()])


def in_the_pack(old, new):
    assert old in PACK.read_text()
    PACK.write_text(PACK.read_text().replace(old, new))


def held(*address, pack="mine"):
    return value_of(open_pack(pack).content.at("tiles", *address))


def test_newer_edits_of_the_pack_stay_and_so_does_a_deletion():
    in_the_sheet("tower", roads="3")
    in_the_pack("score: 8", "score: 9, tags: [high]")
    in_the_pack(STATUE, "")
    result = run(IMPORT)
    assert "Kept tower.score: 9 (the sheet: 8)" in result.stdout and "Left out statue" in result.stdout
    assert (held("tower", "roads"), held("tower", "score"), held("statue")) == (["3"], "9", None)
    assert "warning" not in result.stderr
    run(f"{IMPORT} --prefer whole-sheet")
    assert (held("tower", "score"), held("statue", "score")) == ("8", "4")


@pytest.mark.parametrize(
    ("cell", "old", "new", "says", "if_the_pack_wins"),
    [
        ("5", "score: 4", "score: 6", "the sheet says 5, and the pack says 6", "6"),
        ("5", ", score: 4", "", "the sheet says 5, and the pack says nothing", None),
        ("null", "score: 4", "score: 6", "the sheet says nothing, and the pack says 6", "6"),
        ("5", STATUE, "", "the sheet says 5, and the pack has deleted the tile", None),
    ],
)
def test_a_field_that_both_sides_changed_is_a_conflict(cell, old, new, says, if_the_pack_wins):
    in_the_sheet("statue", score=cell)
    in_the_sheet("tower", roads="3")
    in_the_pack(old, new)
    before = PACK.read_text()
    told = run(IMPORT, status=1).stderr
    assert says in told and "row 2, column H (score)" in told and "--prefer" in told
    assert PACK.read_text() == before
    run(f"{IMPORT} --prefer pack")
    assert (held("statue", "score"), held("tower", "roads")) == (if_the_pack_wins, ["3"])
    assert "Nothing to change" in run(IMPORT).stdout
    PACK.write_text(before)
    run(f"{IMPORT} --prefer sheet")
    assert held("statue", "score") == (None if cell == "null" else cell)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("has_stamps", [True, False])
def test_over_many_imports_the_latest_edit_of_either_side_holds(seed, has_stamps):
    chance, latest, said = random.Random(seed), 4, ""
    if not has_stamps:
        write([{key: row[key] for key in ("id", "score")} for row in rows()])
        run(IMPORT)
    for new in range(11, 18):
        side = chance.choice(["sheet", "sheet", "pack", "neither"])
        if side == "sheet":
            in_the_sheet("statue", score=new)
        elif side == "pack":
            in_the_pack(f"score: {latest}}}", f"score: {new}}}")
        is_conflict = side == "sheet" and "Kept" in said
        latest = latest if side == "neither" else new
        if is_conflict:
            assert "sheet-conflict" in run(IMPORT, status=1).stderr
        said = run(IMPORT + " --prefer sheet" * is_conflict).stdout
        assert held("statue", "score") == str(latest)


def test_a_cell_can_go_back_to_what_was_exported_but_another_copy_undoes_nothing():
    Path("copy.csv").write_bytes(SHEET.read_bytes())
    in_the_sheet("statue", score="5")
    run(IMPORT)
    run("import copy.csv --pack mine")
    assert held("statue", "score") == "5"
    in_the_sheet("statue", score="4")
    run(IMPORT)
    assert held("statue", "score") == "4"


def test_a_repaired_cell_is_not_taken_for_an_edit_of_the_pack():
    for score in "56":
        in_the_sheet("statue", score=f"{score} points")
        run(f"{IMPORT} --fix")
        assert "Kept" not in run(IMPORT).stdout
        assert held("statue", "score") == score


def test_rows_may_be_sorted_and_copied_and_columns_deleted():
    statue, tower = rows()
    statue["x-exported"], tower["x-exported"] = tower["x-exported"], statue["x-exported"]
    sorted_rows = [tower, statue | {"id": "bust", "score": "2"}, statue | {"roads": "5"}]
    write([{key: row[key] for key in ("x-exported", "score", "id", "roads", "deck")} for row in sorted_rows])
    SHEET.write_bytes(SHEET.read_bytes().replace(b"x-exported", b"X Exported"))
    in_the_pack("score: 4", "score: 6")
    run(IMPORT)
    assert held("statue") == {"deck": "autumn", "roads": ["5"], "score": "6"}
    assert held("bust") == {"deck": "autumn", "roads": ["2"], "score": "2"}
    assert held("tower", "note") == "tall"


def test_a_tile_that_both_sides_added_is_a_conflict():
    write([*rows(), {"id": "gate", "deck": "autumn", "score": "2"}])
    in_the_pack(STATUE, f"{STATUE}  gate: {{deck: autumn, score: 3}}\n")
    assert "gate.score: the sheet says 2, and the pack says 3" in run(IMPORT, status=1).stderr


def test_an_export_of_a_parent_leaves_the_packs_own_changes():
    run("export csv -o mine.csv --force")
    in_the_pack("tiles:", "remove: [inn]\nchange: {keythedral: {score: 10}}\ntiles:")
    in_the_sheet("keythedral", note="big")
    assert "1 tile changed" in run(IMPORT).stdout
    assert (held("keythedral", "score"), held("keythedral", "note"), held("inn")) == ("10", "big", None)


def test_another_pack_gets_every_row_but_loses_no_value_of_its_own():
    run("import mine.csv --pack fresh")
    assert held("tower", pack="fresh") == held("tower")
    Path("other.yaml").write_text(MINE.replace("score: 4", "score: 6"))
    assert "the sheet says 4, and the pack says 6" in run("import mine.csv --pack other", status=1).stderr
    PACK.unlink()
    assert "2 tiles added" in run(IMPORT).stdout


def test_an_export_is_replaced_once_its_edits_are_imported():
    in_the_pack("score: 8", "score: 9")
    run(EXPORT)
    in_the_sheet("statue", score="5")
    edited = SHEET.read_bytes()
    assert "row 2, column H (score)" in run(EXPORT, status=2).stderr
    assert SHEET.read_bytes() == edited
    run(IMPORT)
    in_the_pack("score: 5", "score: 6")
    run(EXPORT)
    assert [row["score"] for row in rows()] == ["6", "9"]


@pytest.mark.parametrize(
    "change",
    [
        lambda book: book.create_sheet("Ideas").append(["more boats"]),
        lambda book: book.active.append(["gate", None, "autumn"]),
        lambda book: book.active.append(["# try these next"]),
        lambda book: [book.active.cell(1, 40, "x-mine"), book.active.cell(2, 40, "good")],
        lambda book: setattr(book.active["H2"], "comment", Comment("too much?", "Ann")),
        lambda book: setattr(book.active["H2"], "fill", PatternFill("solid", fgColor="FFFF00")),
        lambda book: setattr(book.active["H2"], "value", "=2*2"),
    ],
    ids=["sheet", "row", "remark", "column", "comment", "colour", "formula"],
)
def test_an_export_with_any_work_in_it_is_not_replaced(change):
    export = "export xlsx -o mine.xlsx --pack mine --changed"
    run(export)
    book = load_workbook("mine.xlsx")
    book.save("mine.xlsx")
    run(export)
    change(book)
    book.save("mine.xlsx")
    before = Path("mine.xlsx").read_bytes()
    assert "file-in-the-way" in run(export, status=2).stderr
    assert Path("mine.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    "data", [workbook(Tiles=[["id", "score"], ["statue", 4]]), b"a,b\n", b"\xff\0"], ids=range(3)
)
def test_a_file_that_is_no_export_is_replaced_only_by_force(data):
    SHEET.write_bytes(data)
    assert "not a sheet that kfdsl exported" in run(EXPORT, status=2).stderr
    assert SHEET.read_bytes() == data
    run(f"{EXPORT} --force")
    assert len(rows()) == 2
