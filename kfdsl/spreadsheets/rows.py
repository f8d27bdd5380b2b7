"""A spreadsheet's bytes to one row of values for each tile. What is not read is told."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from kfdsl.packs.merge.merging import Address
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.columns import ID, NAME, Column, Headers
from kfdsl.spreadsheets.csv_files import read_csv
from kfdsl.spreadsheets.notation import Value, is_empty, read_cell
from kfdsl.spreadsheets.sheets import Cell, Sheet, UnreadableCell
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX

_REMARK = "#"
_HEADERS_HELP = 'above the tiles, put a row of keys such as id, deck, roads and use; "kfdsl export" shows all'


@dataclass(frozen=True, slots=True)
class TileRow:
    sheet: Sheet
    number: int
    columns: dict[Column, int]  # where each stands in the sheet
    values: dict[Column, Value] = field(default_factory=dict)  # of the cells that are not empty

    def place(self, path: Address = ()) -> Span:
        """The cell of this key, or else the row."""
        column = next((column for column in self.columns if column.path == path), None)
        if column is None:
            return self.sheet.place(self.number)
        return self.sheet.place(self.number, self.columns[column], column.header)


def read_rows(data: bytes, file: str, headers: Headers, mistakes: Mistakes) -> list[TileRow]:
    """The rows of every sheet that has headers. The content says which format it is. Raises PackError."""
    found = [(sheet, _header_row(sheet, headers)) for sheet in _sheets(data, file, headers, mistakes)]
    if not any(top for _, top in found):
        message = 'this file has no row of headers with "id" or "name" and another key of a tile'
        place = found[0][0].place(min(found[0][0].rows)) if found and found[0][0].rows else Span(file)
        raise sheets.no_spreadsheet(message, place, _HEADERS_HELP)
    rows: list[TileRow] = []
    for sheet, top in found:
        if top:
            rows += _rows_below(sheet, top, headers, mistakes)
        elif sheet.rows:
            message = "this sheet has no row of headers, so it is not read"
            mistakes.append(unread(message, sheet.place(), f"if it has tiles: {_HEADERS_HELP}"))
    return rows


def unread(message: str, place: Span, help: str) -> Diagnostic:
    return Diagnostic("unread-cells", message, place, help, "warning")


def _sheets(data: bytes, file: str, headers: Headers, mistakes: Mistakes) -> list[Sheet]:
    if len(data) > sheets.FILE_BYTES:
        raise sheets.too_large(
            f"this file is larger than the limit of {sheets.FILE_BYTES:,} bytes", Span(file)
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = "this file is an old .xls workbook, or is locked with a password"
        raise sheets.no_spreadsheet(message, Span(file), "save it as .xlsx or as CSV, without a password")
    if data.startswith(b"PK\x03\x04"):
        from kfdsl.spreadsheets.xlsx_files import read_xlsx  # openpyxl is slow to import

        return read_xlsx(data, file, mistakes)
    return [read_csv(data, file, headers.column, mistakes)]


def _header_row(sheet: Sheet, headers: Headers) -> int | None:
    """The first row that names a tile's id or name, and one more key. Titles may stand above it."""
    for number, cells in sheet.rows.items():
        columns = {headers.column(cell) for cell in cells.values() if isinstance(cell, str)} - {None}
        if len(columns) > 1 and columns & {ID, NAME}:
            return number
    return None


def _rows_below(sheet: Sheet, top: int, headers: Headers, mistakes: Mistakes) -> Iterator[TileRow]:
    below = {
        number: cells
        for number, cells in sheet.rows.items()
        if number > top and cells != sheet.rows[top] and not _is_remark(cells[min(cells)])
    }
    filled = {at for cells in below.values() for at in cells}
    if len(filled | set(sheet.rows[top])) > sheets.COLUMNS:
        raise sheets.too_large(f"there are more columns than the limit of {sheets.COLUMNS:,}", sheet.place())
    columns = _columns(sheet, top, filled, headers, mistakes)
    for number, cells in below.items():
        row = TileRow(sheet, number, columns)
        is_sound = True
        for column, at in columns.items():
            cell = cells.get(at, "")
            if isinstance(cell, str) and is_empty(cell):
                continue
            value = read_cell(cell, column.kind) if isinstance(cell, str) else cell
            if isinstance(value, UnreadableCell):
                mistakes.append(
                    Diagnostic("unreadable-cell", value.cause, row.place(column.path), value.help)
                )
                is_sound = False
            else:
                row.values[column] = value
        if row.values and is_sound:
            yield row


def _is_remark(first: Cell) -> bool:
    """With a space after it, since #REF! is an error and #1 may be the number of a row."""
    return isinstance(first, str) and first.split()[:1] == [_REMARK] and first.strip() != _REMARK


def _columns(
    sheet: Sheet, top: int, filled: set[int], headers: Headers, mistakes: Mistakes
) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    named = {headers.column(cell) for cell in sheet.rows[top].values() if isinstance(cell, str)}
    for at in sorted(filled | set(sheet.rows[top])):
        cell, place = sheet.rows[top].get(at, ""), sheet.place(top, at)
        header = " ".join(cell.split()) if isinstance(cell, str) else ""
        column = headers.column(header)
        if column is None and (likely := headers.likely_column(header)) not in (*named, *columns):
            column = likely
        if column in columns:
            message = f'two columns are called "{column.header}"'
            first = ((sheet.place(top, columns[column]), "this is the first"),)
            mistakes.append(Diagnostic("duplicate-key", message, place, "keep one of the two", related=first))
        elif column:
            columns[column] = at
        elif at in filled and not header:
            help = "if it belongs to the tiles, write its key in this cell"
            mistakes.append(unread("this column has no header, so it is not read", place, help))
        elif at in filled and not header.lower().startswith(IGNORED_PREFIX):
            message = f'a tile has nothing called "{header[:60]}", so this column is not read'
            help = f'if the column is just for you, start its header with "{IGNORED_PREFIX}"'
            mistakes.append(unread(message, place, headers.advice(header) or help))
    return columns
