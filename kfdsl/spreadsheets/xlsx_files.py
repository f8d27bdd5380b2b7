"""Excel's workbooks. A formula is read by the value that was saved with it, and never worked out."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any
from xml.parsers import expat

from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries

from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.notation import is_integer
from kfdsl.spreadsheets.sheets import Cell, Sheet, UnreadableCell
from kfdsl.support.diagnostics import PackError, Span
from kfdsl.yamlio.collector import Mistakes

_SAVE_AGAIN = "open it in a spreadsheet program, and save it as .xlsx or as CSV"
_TEXT_FORMAT = "@"
_WIDEST_COLUMN = 48
_PARTS = 2000
_ELEMENTS = 500_000  # not counting those that cells are made of
_CELL_ELEMENTS = ("row", "c", "v", "f", "is", "si", "t")
_MERGED_CELLS = 200_000
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
# "Strict Open XML" is the same format under other namespaces, which openpyxl does not know.
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
_NOT_WORKED_OUT = UnreadableCell(
    "this cell holds a formula that was saved without its value being worked out",
    "open the file in a spreadsheet program, recalculate it (Ctrl+Alt+F9, or Ctrl+Shift+F9), and save it",
)
# XML has no control characters, so a workbook writes them as _x000d_. openpyxl drops x005F_ in capitals.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def xlsx_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """A workbook whose columns are formatted as text, so that roads typed later do not become dates."""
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
            if column == len(rows[0]):  # the stamps, which are not for people to read
                cell.alignment, cell.font = (
                    Alignment(vertical="top"),
                    Font(name="Calibri", size=8, color="999999"),
                )
            if is_integer(text):
                cell.value = int(text)
            elif text:
                cell.value = _NEEDS_ESCAPE.sub(lambda letter: f"_x{ord(letter[0]):04x}_", text)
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
    survey = _WorkbookSurvey(data, file)
    # Only the first has formulas, and only the second has their values and knows what is hidden or merged.
    typed = load_workbook(survey.repacked, read_only=True, keep_links=False)
    if len(typed.sheetnames) > sheets.SHEETS:
        raise sheets.too_large(f"this file has more sheets than the limit of {sheets.SHEETS}", Span(file))
    shown = load_workbook(survey.repacked, data_only=True, rich_text=True, keep_links=False)
    found, room = [], sheets.CELLS
    for worksheet in shown.worksheets:
        sheet = Sheet(file, worksheet.title, has_extras=survey.has_extras)
        if worksheet.sheet_state != "visible":
            message = "this sheet is hidden, so it is not read"
            mistakes.append(sheets.unread(message, sheet.place(), "if it has tiles, show it"))
            continue
        source: Any = typed[worksheet.title]
        source.reset_dimensions()  # the size that a sheet states for itself may be wrong
        for number, row in enumerate(source.iter_rows(), 1):
            if (room := room - len(row)) < 0 or number > _LAST_ROW:
                raise sheets.too_many_cells(file)
            for at, each in enumerate(row, 1):
                if each.value is not None:
                    _take(worksheet.cell(number, at), each.data_type == "f", survey.is_stale, sheet)
        _spread_merged_cells(worksheet, sheet)
        _set_hidden_cells_aside(worksheet, sheet)
        found.append(sheet)
    return found


def _take(saved: Any, is_formula: bool, is_stale: bool, sheet: Sheet) -> None:
    """Put a cell into the sheet, without the words that are struck through."""
    value, is_struck = saved.value, saved.has_style and saved.font.strike
    if isinstance(value, CellRichText):
        runs = [str(run) for run in value if not (is_struck if isinstance(run, str) else run.font.strike)]
        sheet.has_extras |= len(runs) < len(value)
        is_struck = not "".join(runs).strip()
        value = str(value) if is_struck else "".join(runs)
    is_unknown = is_formula and (is_stale or (value is None and saved.data_type != "str"))
    if cell := _NOT_WORKED_OUT if is_unknown else _cell(value, saved):
        sheet.rows.setdefault(saved.row, {})[saved.column] = cell
        sheet.has_extras |= is_formula or bool(saved.has_style and saved.fill.fill_type)
        if is_struck:
            sheet.set_aside[saved.row, saved.column] = sheets.STRUCK


def _cell(value: object, saved: Any) -> Cell:
    if value is None:
        return ""
    if saved.data_type == "e":
        return sheets.failed_formula(str(value))
    if saved.data_type == "d":
        return sheets.date_in_place_of_text(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if "%" in saved.number_format else f"{value:.15g}"
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value))
    return text if text.strip() else ""


def _spread_merged_cells(worksheet: Any, sheet: Sheet) -> None:
    """Copy a merged cell down into each of its rows, and note the columns that it covers."""
    for merged in worksheet.merged_cells.ranges:
        top, left = merged.min_row, merged.min_col
        if cell := sheet.rows.get(top, {}).get(left):
            for number in filter(sheet.rows.__contains__, range(top, merged.max_row + 1)):
                sheet.rows[number][left] = cell
                covered = product([number], range(left + 1, merged.max_col + 1))
                sheet.merged_from |= dict.fromkeys(covered, left)
                if (top, left) in sheet.set_aside:
                    sheet.set_aside[number, left] = sheets.STRUCK


def _set_hidden_cells_aside(worksheet: Any, sheet: Sheet) -> None:
    """Note the cells of hidden rows and columns. A filter, or a collapsed group, hides them too."""
    rows = {number for number, each in worksheet.row_dimensions.items() if each.hidden or each.height == 0}
    groups = [each for each in worksheet.column_dimensions.values() if each.hidden]
    sheet.hidden_columns = {
        at for each in groups for at in range(each.min, min(each.max or 0, _LAST_COLUMN) + 1)
    }
    for number in rows & sheet.rows.keys():
        sheet.set_aside |= dict.fromkeys(product([number], sheet.rows[number]), sheets.HIDDEN_ROW)


class _WorkbookSurvey:
    """A first pass in little memory. It refuses what would be too large once it is unpacked and read."""

    def __init__(self, data: bytes, file: str) -> None:
        self._file = file
        self._counts: Counter[str] = Counter()
        self.is_stale = False  # whether the values of its formulas are mere placeholders
        self.repacked = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(self.repacked, "w") as repacked:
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
                    content = stream.read(part.file_size + 1)
                self._survey(content)
                repacked.writestr(part.filename, _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, content))
        self.has_extras = any(
            self._counts[name] for name in ("comment", "hyperlink", "clientData")
        )  # drawings

    def _survey(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.EntityDeclHandler = self._entity
        with suppress(expat.ExpatError):  # a picture, for one
            parser.Parse(part, True)

    def _entity(self, *_: object) -> None:
        raise zipfile.BadZipFile  # no workbook declares one, and they can grow without a limit

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        name, counts = name.rpartition(":")[2], self._counts
        counts[name] += 1
        if name in _CELL_ELEMENTS:
            if counts[name] > (_LAST_ROW if name in ("row", "t") else sheets.CELLS):
                raise sheets.too_many_cells(self._file)
            return
        counts["other elements"] += 1
        if name == "calcPr":
            is_asked = attributes.get("fullCalcOnLoad") in ("1", "true")
            self.is_stale = is_asked or attributes.get("calcCompleted") in ("0", "false")
        elif name in ("mergeCell", "hyperlink", "comment") and "ref" in attributes:
            left, top, right, bottom = range_boundaries(attributes["ref"])
            width, height = (right or _LAST_COLUMN) - (left or 1), (bottom or _LAST_ROW) - (top or 1)
            counts["cells in ranges"] += (abs(width) + 1) * (abs(height) + 1)
        if counts["other elements"] > _ELEMENTS or counts["cells in ranges"] > _MERGED_CELLS:
            raise sheets.too_large(
                "this file has too much formatting, or merges too many cells", Span(self._file)
            )
