import io
from functools import cache
from pathlib import Path

import pytest
from openpyxl import Workbook

from kfdsl.packs.load import open_pack
from kfdsl.spreadsheets.importing import planned_import, read_edits
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.collector import Mistakes

PACK = Path("mine.yaml")
BASE = "extends: base\n"


def as_file(sheet, **choices):
    return SheetFile(sheet.encode() if isinstance(sheet, str) else sheet, "tiles", **choices)


def planned(sheet, pack=BASE, **choices):
    plan = planned_import(as_file(sheet, **choices), PACK, {PACK: pack})
    if not plan.summary:
        raise PackError(plan.diagnostics)
    return plan


def imported(sheet, pack=BASE):
    """The pack's text after the import."""
    return planned(sheet, pack).after.get(PACK, pack)


def errors(sheet, pack=BASE):
    with pytest.raises(PackError) as raised:
        planned(sheet, pack)
    return [each for each in raised.value.diagnostics if each.severity == "error"]


@cache
def opened(pack):
    return open_pack(pack)


def read(sheet, pack="base", **choices):
    """The edits and the mistakes of a sheet. Nothing is compiled, so this is quick."""
    mistakes = Mistakes()
    try:
        return read_edits(as_file(sheet, **choices), opened(pack), mistakes)[1], mistakes
    except PackError as error:
        return [], list(error.diagnostics)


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
