"""Excel's workbooks. A formula is read by the value that was saved with it, and never worked out."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries

from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.notation import is_integer
from kfdsl.spreadsheets.sheets import Cell, Sheet, UnreadableCell
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.collector import Mistakes

_SAVE_AGAIN = "open it in a spreadsheet program, and save it as .xlsx or as CSV"
_TEXT_FORMAT = "@"
_WIDEST_COLUMN = 48
_PARTS = 2000
_ELEMENTS = 500_000
_MERGED_CELLS = 50_000
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
# XML has no control characters, so a workbook writes them as _x000D_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def xlsx_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """Every column is formatted as text, so that roads typed later do not become dates."""
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Tiles", "B2"
    wrapped, bold = Alignment(vertical="top", wrap_text=True), Font(name="Calibri", size=11, bold=True)
    for column, texts in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(line) for text in texts for line in text.split("\n"))
        whole_column: Any = sheet.column_dimensions[get_column_letter(column)]
        whole_column.width, whole_column.number_format = min(longest + 3, _WIDEST_COLUMN), _TEXT_FORMAT
        for row, text in enumerate(texts, 1):
            cell: Any = sheet.cell(row, column)
            cell.number_format, cell.alignment = _TEXT_FORMAT, wrapped
            if is_integer(text):
                cell.value = int(text)
            elif text:
                cell.value = _NEEDS_ESCAPE.sub(lambda letter: f"_x{ord(letter[0]):04X}_", text)
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
            if row == 1:
                cell.font = bold
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def read_xlsx(data: bytes, file: str, mistakes: Mistakes) -> list[Sheet]:
    """The sheets that are not hidden. Raises PackError."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # of styles and the like that it skips
            return _sheets(data, file, mistakes)
    except PackError:
        raise
    except Exception:  # zipfile and openpyxl raise errors of a dozen kinds for a damaged file
        raise sheets.no_spreadsheet("this file is damaged, or is no .xlsx", Span(file), _SAVE_AGAIN) from None


def _sheets(data: bytes, file: str, mistakes: Mistakes) -> list[Sheet]:
    survey = _Survey(data, file)
    saved, typed = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    )
    if len(saved.sheetnames) > sheets.SHEETS:
        raise sheets.too_large(f"this file has more sheets than the limit of {sheets.SHEETS}", Span(file))
    found, room = [], sheets.CELLS
    for worksheet in saved.worksheets:
        sheet = Sheet(file, worksheet.title, {})
        if worksheet.sheet_state != "visible":
            message, help = "this sheet is hidden, so it is not read", "if it has tiles, show it"
            mistakes.append(Diagnostic("unread-cells", message, sheet.place(), help, "warning"))
            continue
        rows = zip(_rows(worksheet), _rows(typed[worksheet.title]), strict=True)
        for number, (values, formulas) in enumerate(rows, 1):
            room -= len(values)
            if room < 0 or number > _LAST_ROW:
                raise sheets.too_many_cells(file)
            cells = enumerate(map(_cell, values, formulas), 1)
            if values and (row := {column: cell for column, cell in cells if cell}):
                sheet.rows[number] = row
        found.append(sheet)
    if survey.merged_cells:
        _spread_merged_cells(data, found)
    return found


def _rows(worksheet: Any) -> Iterator[Sequence[Any]]:
    worksheet.reset_dimensions()  # the size that a sheet states for itself may be wrong
    yield from worksheet.iter_rows()


def _cell(saved: Any, typed: Any) -> Cell:
    value = saved.value
    if value is None:
        if typed.data_type == "f" and saved.data_type != "str":
            return UnreadableCell("this cell holds a formula that was saved without its value", _SAVE_AGAIN)
        return ""
    if saved.data_type == "e":
        return sheets.failed_formula(value)
    if saved.data_type == "d":
        return sheets.date_in_place_of_text(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if "%" in saved.number_format else f"{value:.15g}"
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value))
    return text if text.strip() else ""


def _spread_merged_cells(data: bytes, found: list[Sheet]) -> None:
    """A cell that is merged down over several rows holds for each of them."""
    workbook = load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    for sheet in found:
        for merged in workbook[sheet.title or ""].merged_cells.ranges:
            if cell := sheet.rows.get(merged.min_row, {}).get(merged.min_col):
                for number in range(merged.min_row + 1, merged.max_row + 1):
                    if number in sheet.rows:
                        sheet.rows[number][merged.min_col] = cell


class _Survey:
    """A first pass in little memory. It refuses what would be too large once it is unpacked and read."""

    def __init__(self, data: bytes, file: str) -> None:
        self._file = file
        self._elements = self._cells_in_ranges = self.merged_cells = 0
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if len(parts) > _PARTS or sum(part.file_size for part in parts) > sheets.UNPACKED_BYTES:
                message = f"this file unpacks to more than the limit of {sheets.UNPACKED_BYTES:,} bytes"
                raise sheets.too_large(message, Span(file))
            if "[Content_Types].xml" not in archive.namelist():
                message = "this file is an archive or a document in another format, not .xlsx"
                raise sheets.no_spreadsheet(message, Span(file), _SAVE_AGAIN)
            for part in parts:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile  # the other methods unpack without a limit
                with archive.open(part) as stream:
                    self._survey(stream.read(part.file_size + 1))

    def _survey(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.EntityDeclHandler = self._entity
        with suppress(expat.ExpatError):  # a picture, for one
            parser.Parse(part, True)

    def _entity(self, *_: object) -> None:
        raise zipfile.BadZipFile  # no workbook declares one, and they can grow without a limit

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        name = name.rpartition(":")[2]
        if name in ("mergeCell", "hyperlink", "comment") and "ref" in attributes:
            left, top, right, bottom = range_boundaries(attributes["ref"])
            width, height = (right or _LAST_COLUMN) - (left or 1), (bottom or _LAST_ROW) - (top or 1)
            self._cells_in_ranges += (abs(width) + 1) * (abs(height) + 1)
            self.merged_cells += name == "mergeCell" and height != 0
        if self._elements > _ELEMENTS or (self.merged_cells and self._cells_in_ranges > _MERGED_CELLS):
            raise sheets.too_large("this file has too many cells, or merges too many", Span(self._file))
