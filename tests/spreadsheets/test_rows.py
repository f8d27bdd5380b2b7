"""Sheets as people save them."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest

from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.edits import TileEdit
from kfdsl.support.spelling import identifier
from tests.spreadsheets.imports import imported, read, workbook

CLEAN = "id,deck,roads,score,note\nstatue,autumn,1 3,4,Café\n"
HEADERS, ROW = ["id", "deck", "roads", "score", "note"], ["statue", "autumn", "1 3", 4, "Café"]
STATUE = TileEdit(
    ("tiles", "statue"), {"deck": "autumn", "roads": ["1", "3"], "score": "4", "note": "Café"}, None
)


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("1 3", "1,3").replace("4", "4,0"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        "sep=;\r\n" + CLEAN.replace(",", "; "),
        "My tiles, by me\n\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n# autumn\n"),
        ' ID ,Deck,ROADS,Score ,Note,x-mine,Use\nStatue,AUTUMN ,"[1, 3]",4.0,Café,good,-\n',
        CLEAN.replace("id", "name").replace("statue", "Statue").replace("4", "4.00E+00"),
        CLEAN + "id,deck,roads,score,note\n",
        workbook(Tiles=[["Ideas"], [], [None, *HEADERS], [None, *ROW[:3], 4.0, "Café"]], Empty=[]),
    ],
    ids=range(10),
)
def test_it_reads_like_a_clean_one(sheet):
    assert read(sheet) == ([STATUE], [])


@pytest.mark.parametrize(
    ("sheet", "place", "says"),
    [
        (CLEAN + "Winter tiles\n", "tiles, row 3, column A (id)", "is not read"),
        (CLEAN.replace("\n", ",Designer\n"), "tiles, row 1, column F", 'start its header with "x-"'),
        (workbook(Tiles=[HEADERS, [*ROW, "x"]]), 'tiles, sheet "Tiles", row 1, column F', "no header"),
        (workbook(Notes=[["hello"]], Tiles=[HEADERS, ROW]), 'tiles, sheet "Notes"', "no row of headers"),
        (
            workbook(
                lambda book: setattr(book["Old"], "sheet_state", "hidden"), New=[HEADERS, ROW], Old=[ROW]
            ),
            'tiles, sheet "Old"',
            "hidden",
        ),
    ],
    ids=range(5),
)
def test_what_is_skipped_or_assumed_is_told(sheet, place, says):
    edits, [warning] = read(sheet)
    assert (edits, warning.severity, warning.span.file) == ([STATUE], "warning", place)
    assert says in str(warning)


@pytest.mark.parametrize(
    ("roads", "says"),
    [
        (datetime.date(2005, 1, 3), "a date or a time, 2005-01-03"),
        ("01/03/2005", "a date"),
        ("3-Jan", "a date"),
        ("1 3 2005", "a date"),
        (38355, "stands for a date"),
        (1.3, "write them with a space: 1 3"),
        ("1.000", "thousands"),
        ("(2)", "negative"),
        ("#REF!", "the error of a formula"),
        ("=1+2", "saved without its value"),
    ],
)
def test_an_ambiguous_cell_gets_its_cause(roads, says):
    _, [error] = read(workbook(Ideas=[HEADERS, ["statue", "autumn", roads]]))
    assert error.span.file == 'tiles, sheet "Ideas", row 2, column C (roads)'
    assert error.severity == "error"
    assert says in str(error)


def test_formulas_are_read_by_their_saved_values_and_a_merged_cell_holds_for_its_rows():
    edits, _ = read((Path(__file__).parent / "libreoffice" / "formulas.xlsx").read_bytes())
    assert [edit.value for edit in edits] == [
        {"deck": "autumn", "roads": ["2"], "score": "6"},
        {"deck": "autumn", "roads": ["1", "3"], "score": "7", "note": "as statue"},
    ]


def test_a_formula_in_a_csv_file_stays_text():
    assert '    note: "=1+1"\n' in imported(CLEAN.replace("Café", "=1+1"))


def repacked(part, change):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Tiles=[HEADERS, ROW]))) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return data.getvalue()


def in_the_sheet(old, new):
    return lambda: repacked("sheet1", lambda xml: xml.replace(old, new, 1))


WIDE_ROWS = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 99))
MERGED = b'</sheetData><mergeCells><mergeCell ref="A3:XFD1048576"/></mergeCells>'


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"", "no row of headers"),
        (lambda: "statue,autumn\n", "no row of headers"),
        (
            lambda: CLEAN.replace("1 3", "1,3"),
            "row 2, column F:1:1: error[unreadable-sheet]: this row has more",
        ),
        (
            lambda: CLEAN.replace("Café", '"Café') + "tower,autumn\n",
            "row 2:1:1: error[unreadable-sheet]: a quot",
        ),
        (lambda: CLEAN.replace("note", "Score"), '"Score" and "score" both mean score'),
        (lambda: CLEAN + "Statue,winter\n", '"statue" has two rows'),
        (lambda: CLEAN + ",winter\n", "this row has no id"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (lambda: b"\xd0\xcf\x11\xe0\0\0", "old .xls"),
        (lambda: workbook(Tiles=[HEADERS, ROW])[:-200], "damaged"),
        (lambda: b" " * (sheets.FILE_BYTES + 1), "larger than the limit"),
        (lambda: CLEAN + "," * sheets.CELLS, "more cells than the limit"),
        (lambda: repacked("sheet1", lambda xml: xml + b" " * sheets.UNPACKED_BYTES), "unpacks to more"),
        (in_the_sheet(b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "b">]><worksheet'), "damaged"),
        (in_the_sheet(b"</sheetData>", MERGED), "merges too many"),
        (in_the_sheet(b"</sheetData>", WIDE_ROWS + b"</sheetData>"), "more cells than the limit"),
    ],
)
def test_a_file_that_cannot_be_read_safely_is_refused(make, says):
    _, [error] = read(make())
    assert error.severity == "error"
    assert says in str(error)


def test_a_new_tile_whose_name_is_like_an_old_one_is_still_asked_for_its_deck():
    _, [error] = read("name,deck,score\nCattle market,,3\n")
    assert 'a column "deck"' in error.help and '"key_market"' in error.help


def test_a_curly_apostrophe_names_the_same_tile_as_a_straight_one():
    assert identifier("Notary\u2019s office") == identifier("Notary's office")
    edits, mistakes = read("name,score\nMercer\u2019s guild,3\n")
    assert (len({edit.tile for edit in edits}), mistakes) == (1, [])
    assert all(edit.path for edit in edits)
