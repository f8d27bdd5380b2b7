import csv
import io
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from kfdsl.language.ruleset import Sort
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.packs.models import TileForm, UpgradedForm
from kfdsl.spreadsheets.columns import CellKind
from kfdsl.spreadsheets.csv_files import csv_bytes, read_csv
from kfdsl.spreadsheets.edits import differences, value_of
from kfdsl.spreadsheets.exporting import all_tiles, changed_tiles, spreadsheet
from kfdsl.spreadsheets.headers import Headers
from kfdsl.spreadsheets.importing import read_edits
from kfdsl.spreadsheets.notation import cell_text, is_empty, read_cell
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.spreadsheets.xlsx_files import read_xlsx, xlsx_bytes
from kfdsl.yamlio.collector import Mistakes
from tests.spreadsheets.imports import PACK, imported, opened

SAVED = Path(__file__).parent / "libreoffice"


def exported(text, format="csv"):
    pack = open_pack(PACK, overlays={PACK: text})
    assert pack.ruleset, pack.diagnostics
    return spreadsheet(pack, changed_tiles(pack, {PACK: text}), format)


@pytest.mark.parametrize("name", shipped_packs())
def test_export_and_import_of_a_shipped_pack_changes_nothing(name):
    pack = open_pack(name)
    for format in ("csv", "xlsx"):
        mistakes = Mistakes()
        rows, edits = read_edits(
            SheetFile(spreadsheet(pack, all_tiles(pack), format), "tiles"), pack, mistakes
        )
        assert (edits, mistakes) == ([], [])
        assert set(rows.ids) == {tile.id for tile in pack.ruleset.tiles if tile.copy_of is None}


def test_the_rows_of_an_expansion_make_its_cards_and_attachments_again():
    pack = open_pack("merchants")
    ids = [tile.id for tile in pack.ruleset.tiles if tile.sort is not Sort.TILE and tile.copy_of is None]
    sheet = spreadsheet(pack, ids, "csv").decode("utf-8-sig").replace('\r\n"', '\r\n"new_')
    again = open_pack(PACK, overlays={PACK: imported(sheet, "extends: merchants\n")})
    for id in ids:
        old, new = (value_of(again.content.at("tiles", each)) for each in (id, f"new_{id}"))
        assert not list(differences(old, new, ("tiles", id)))
    assert any("fits" in again.content.map_at("tiles", f"new_{id}") for id in ids)


@pytest.mark.parametrize("name", ["from_csv.csv", "from_csv.xlsx", "from_xlsx.csv", "from_xlsx.xlsx"])
def test_nor_after_libreoffice_has_saved_the_sheet(name):
    mistakes = Mistakes()
    rows, edits = read_edits(
        SheetFile((SAVED / name).read_bytes(), name), opened(SAVED / "pack.yaml"), mistakes
    )
    assert (list(rows.ids), edits, mistakes) == (["flipper", "007", "kiln", "statue"], [], [])


@pytest.mark.parametrize(
    "change",
    [
        "  inn:\n    upgraded: null\n",
        "  inn:\n    roads: []\n",
        "  inn:\n    upgraded:\n      use: null\n",
        "  inn:\n    rules:\n      use.max: 4\n",
        "  flipper:\n    ability: null\n    cargo:\n      summer: null\n",
        "  keythedral:\n    score: {add: 1 per green}\n",
        "  flipper:\n    note: just a note\n",
    ],
)
def test_the_changed_rows_make_the_same_variant_again(change):
    pack = f"extends: base\n\nchange:\n{change}"
    assert imported(exported(pack)) == pack


def test_every_key_of_a_tile_has_a_column():
    headers = Headers(open_pack("base").content, {})
    keys = [*TileForm.key_names(), *(f"upgraded.{key}" for key in UpgradedForm.key_names())]
    without_one = [key for key in keys if not (headers.own_key(key) or headers.own_key(f"{key}.x"))]
    assert without_one == ["upgraded"]


def test_text_never_becomes_a_formula():
    pack = (SAVED / "pack.yaml").read_text("utf-8")
    cells = [cell for row in csv.reader(io.StringIO(exported(pack).decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-2"]
    sheet = load_workbook(io.BytesIO(exported(pack, "xlsx"))).active
    assert (sheet["B3"].value, sheet["B3"].data_type) == ("=1+1", "s")


PARTS = [
    "'",
    "=",
    "-",
    "+",
    "@",
    "1",
    "03",
    "/",
    ".",
    "null",
    "true",
    "#REF!",
    '"',
    ";",
    "a",
    " ",
    "\n",
    "\x01",
]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map("".join), min_size=20, max_size=40)
)
@example(["'=1", "''-", '="a"', "_x0001_", "'null", "1.000", "'1", "'"])
def test_any_text_comes_back_as_it_went(texts):
    texts = [text.strip() for text in texts if text.strip()]
    rows = [[cell_text(text, CellKind.FREE_TEXT)] for text in texts]
    for sheet in (
        read_csv(csv_bytes(rows), "", str.isalpha, []),
        *read_xlsx(xlsx_bytes(rows), "", Mistakes()),
    ):
        cells = [row[1] for row in sheet.rows.values()]
        assert not any(map(is_empty, cells))
        assert [read_cell(cell, CellKind.FREE_TEXT) for cell in cells] == texts
