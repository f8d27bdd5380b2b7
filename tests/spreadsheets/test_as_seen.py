"""A sheet is read as its designer sees it, or the message says what is ambiguous."""

import datetime
import io
import zipfile
from pathlib import Path

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from kfdsl.packs.load import open_pack
from kfdsl.spreadsheets import sheets
from kfdsl.support.diagnostics import PackError
from tests.cli.calls import run
from tests.spreadsheets.imports import PACK, errors, imported, planned, read, workbook

TILES = [["id", "deck", "score"], ["statue", "autumn", 6], ["idea", "autumn", 9]]
STATUE, IDEA = {"deck": "autumn", "score": "6"}, {"deck": "autumn", "score": "9"}


def added(sheet):
    edits, mistakes = read(sheet)
    return {edit.tile: edit.value for edit in edits}, [each.message for each in mistakes]


def rewritten(data, *replacements):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name)
            for before, after in replacements:
                part = part.replace(before, after)
            new.writestr(name, part)
    return result.getvalue()


def strike(*cells):
    return lambda sheet: [setattr(sheet[cell], "font", Font(strike=True)) for cell in cells]


def corrected(sheet):
    sheet["C3"] = CellRichText(TextBlock(InlineFont(strike=True), "1"), "9")


def corrected_in_a_struck_cell(sheet):
    sheet["C3"] = CellRichText("1", TextBlock(InlineFont(), "9"))
    strike("C3")(sheet)


@pytest.mark.parametrize(
    ("change", "tiles", "says"),
    [
        (
            lambda sheet: sheet.row_dimensions.group(3, hidden=True),
            {"statue": STATUE},
            '"idea" is in a hidden row',
        ),
        (
            lambda sheet: sheet.column_dimensions.group("A", hidden=True),
            {"statue": STATUE, "idea": IDEA},
            None,
        ),
        (strike("A3", "B3", "C3"), {"statue": STATUE}, '"idea" is struck through'),
        (strike("A3"), {"statue": STATUE}, '"idea" is struck through'),
        (strike("C3"), {"statue": STATUE, "idea": {"deck": "autumn"}}, '"9" is struck through'),
        (
            strike("C1"),
            {"statue": {"deck": "autumn"}, "idea": {"deck": "autumn"}},
            '"score" is struck through',
        ),
        (corrected, {"statue": STATUE, "idea": IDEA}, None),
        (corrected_in_a_struck_cell, {"statue": STATUE, "idea": IDEA}, None),
    ],
    ids=range(8),
)
def test_what_is_hidden_or_struck_through_does_not_count(change, tiles, says):
    found, told = added(workbook(lambda book: change(book["Tiles"]), Tiles=TILES))
    assert found == tiles
    assert [says in message for message in told] == ([True] if says else [])


def test_a_cell_merged_across_holds_for_columns_of_one_kind():
    rows = [
        ["name", "cargo.spring", "cargo.summer", "cargo.autumn", "score"],
        ["Boats"],
        ["Flipper", "1 gold"],
    ]

    def merged(cells):
        return workbook(lambda book: [book["T"].merge_cells(each) for each in ("A2:E2", cells)], T=rows)

    edits = planned(merged("B3:D3")).edits
    assert {edit.path[1]: edit.value for edit in edits} == dict.fromkeys(
        ["spring", "summer", "autumn"], "1 gold"
    )
    [error] = errors(merged("B3:E3"))
    assert error.span.file.endswith("row 3, column E (score)") and '"1 gold" is merged' in error.message


def test_a_formula_that_was_never_worked_out_is_refused():
    book = workbook(Tiles=[TILES[0], ["statue", "autumn", "=2*3"]])
    [error] = errors(rewritten(book, (b"<v />", b"<v>0</v>"), (b"<v></v>", b"<v>0</v>")))
    assert error.span.file.endswith("row 2, column C (score)") and "recalculate" in error.help
    worked_out = rewritten(
        book, (b"<v />", b"<v>6</v>"), (b"<v></v>", b"<v>6</v>"), (b'fullCalcOnLoad="1"', b"")
    )
    assert added(worked_out) == ({"statue": STATUE}, [])


def test_strict_open_xml_reads_like_any_workbook():
    usual, strict = b"http://schemas.openxmlformats.org/%s/2006/", b"http://purl.oclc.org/ooxml/%s/"
    names = [(usual % name, strict % name) for name in (b"spreadsheetml", b"officeDocument", b"drawingml")]
    assert added(rewritten(workbook(Tiles=TILES), *names)) == ({"statue": STATUE, "idea": IDEA}, [])


@pytest.mark.parametrize(
    "statistics",
    [
        [["Name", "Deck", "Times bought"], ["Statue", "autumn", 7], ["Inn", "spring", 2]],
        [["Name", "Score", "Games"], ["Statue", 5.5, 7], ["Total", 5.5, 7]],
    ],
)
def test_a_sheet_of_statistics_is_skipped(statistics):
    found, [told] = added(workbook(Stats=statistics, Tiles=TILES))
    assert found == {"statue": STATUE, "idea": IDEA} and 'about the tiles of "Tiles"' in told
    assert added(workbook(Tiles=TILES, **{"x-stats": statistics})) == (found, [])


ERRORS = """#NV #¡REF! #¿NOMBRE? #WERT! #N/B #N/D #I/T
#ИМЯ? #Δ/\u03a5 #\u041d/Д #ДЕЛ/0! #DĚLENÍ_NULOU! #PUUTTUU #ΔΙΑΙΡ./0! #ERROR!"""


def test_the_errors_of_formulas_are_known_in_any_language():
    for text in [*ERRORS.split(), "#NOM ?", "Fehler:502", "Err :509", "#####"]:
        assert added(f"id,name,deck\nstatue,{text},autumn\n")[1] == [
            f"this cell holds {text}, the error of a formula"
        ]
    for text in ["#1", "#TODO", "#wow!", "Cost:500"]:
        assert added(f"id,name,deck\nstatue,{text},autumn\n") == (
            {"statue": {"name": text, "deck": "autumn"}},
            [],
        )


def test_ranges_of_players_are_read():
    text = imported("name,deck,score,players\nHut,spring,2,3+\nShed,spring,3,2-4\n")
    tiles = {tile.id: tile for tile in open_pack(PACK, overlays={PACK: text}).ruleset.tiles}
    assert (sorted(tiles["hut"].players), sorted(tiles["shed"].players)) == ([3, 4, 5, 6], [2, 3, 4])
    assert "players: 2-4\n" in text


def test_a_date_hides_no_other_mistake_of_its_row_and_causes_none():
    date = datetime.date(2027, 2, 4)
    rows = [["id", "deck", "players", "use"], ["hut", "spring", date, "produce 1 clay"], ["shed", date, 2]]
    found = errors(workbook(T=rows))
    assert sorted((error.span.file.partition("row ")[2], error.code) for error in found) == [
        ("2, column C (players)", "unreadable-cell"),
        ("2, column D (use)", "unknown-piece"),
        ("3, column B (deck)", "unreadable-cell"),
    ]
    assert "2-4" in found[0].message
    with pytest.raises(PackError) as raised:
        planned("id,deck,score\nhut,spring,#REF!\n")
    assert [each.code for each in raised.value.diagnostics] == ["unreadable-cell"]


def test_a_new_row_does_not_rewrite_a_parents_tile_by_its_name():
    [error] = errors("name,deck,score\nWell,winter,3\n")
    assert error.code == "inherited-tile" and "my_well" in error.help
    for sheet in ("name,deck,score\nKeythedral,winter,3\n", "id,deck,score\nwell,winter,3\n"):
        assert "inherited-tile" in [warning.code for warning in planned(sheet).diagnostics]
    assert planned("name,score\nKeythedral,3\n").diagnostics == []


def test_a_name_may_start_with_a_digit():
    found, told = added("name,deck\n1st Mate's hut,spring\n3 Wells!,spring\n2nd mill,spring\n")
    assert (list(found), told) == (["1st_mates_hut", "3_wells", "2nd_mill"], [])
    assert found["3_wells"]["name"] == "3 Wells!"


def test_a_file_that_is_not_unicode_needs_its_encoding_named():
    Path("a.csv").write_bytes("Id;Name;Deck;Score\nmill;Młyn Żuraw;autumn;6\n".encode("cp1250"))
    told = run("import a.csv --pack mine", status=1).stderr
    assert "a.csv:2:7" in told and "CSV UTF-8" in told and "--encoding" in told
    assert "no encoding called" in run("import a.csv --pack mine --encoding polish", status=2).stderr
    run("import a.csv --pack mine --encoding cp1250")
    assert "name: Młyn Żuraw" in PACK.read_text("utf-8")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_limit_counts_cells_and_nothing_else(format, monkeypatch):
    monkeypatch.setattr(sheets, "CELLS", 60)

    def sheet(tiles):
        rows = [["id", "deck", "note"], *([f"t{n}", "autumn", "a, b, c"] for n in range(tiles))]
        text = "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
        return text if format == "csv" else workbook(T=rows)

    assert len(added(sheet(19))[0]) == 19
    assert added(sheet(20)) == ({}, ["this file has more cells than the limit of 60"])
