import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from kfdsl.spreadsheets.importing import planned_import
from kfdsl.support.diagnostics import PackError

PACK = Path("mine.yaml")
BASE = "extends: base\n"


def planned(sheet, pack=BASE):
    return planned_import(sheet.encode() if isinstance(sheet, str) else sheet, "tiles", PACK, {PACK: pack})


def imported(sheet, pack=BASE):
    """The pack's text after the import."""
    return planned(sheet, pack).after.get(PACK, pack)


def errors(sheet, pack=BASE):
    with pytest.raises(PackError) as raised:
        planned(sheet, pack)
    return [each for each in raised.value.diagnostics if each.severity == "error"]


def workbook(change=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
