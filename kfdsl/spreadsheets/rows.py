"""A spreadsheet's bytes to one row of values for each tile. What is not read is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kfdsl.packs.merge.merging import Address
from kfdsl.spreadsheets import fingerprints, sheets
from kfdsl.spreadsheets.columns import DECK, ID, NAME, Column, Headers
from kfdsl.spreadsheets.csv_files import read_csv
from kfdsl.spreadsheets.notation import Value, is_empty, read_cell
from kfdsl.spreadsheets.sheets import Cell, Sheet, UnreadableCell, unread
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX

_REMARK = "#"
_HEADERS_HELP = 'above the tiles, put a row of keys such as id, deck, roads and use; "kfdsl export" shows all'


@dataclass(frozen=True, slots=True)
class TileRow:
    sheet: Sheet
    number: int
    columns: dict[Column, int]  # where each stands in the sheet
    stamp: str | None  # its cell of fingerprints, or None if the sheet has no such column
    values: dict[Column, Value] = field(default_factory=dict)  # of the cells that are not empty

    def place(self, path: Address = ()) -> Span:
        """The cell of this key, or else the row."""
        column = next((column for column in self.columns if column.path == path), None)
        if column is None:
            return self.sheet.place(self.number)
        return self.sheet.place(self.number, self.columns[column], column.header)


def read_sheets(
    data: bytes, file: str, headers: Headers, mistakes: Mistakes, encoding: str | None = None
) -> list[Sheet]:
    """The sheets of a CSV file or a workbook. The content says which it is. Raises PackError."""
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
    return [read_csv(data, file, headers.column, mistakes, encoding)]


def read_rows(found: Sequence[Sheet], file: str, headers: Headers, mistakes: Mistakes) -> list[TileRow]:
    """The rows of every sheet that lists tiles. Raises PackError."""
    tables = []
    for sheet in (each for each in found if not (each.title or "").lower().startswith(IGNORED_PREFIX)):
        if top := _header_row(sheet, headers):
            tables.append(_TileTable(sheet, top, headers))
        elif sheet.rows and len(found) > 1:
            message = "this sheet has no row of headers, so it is not read"
            mistakes.append(unread(message, sheet.place(), f"if it has tiles: {_HEADERS_HELP}"))
    if not tables:
        message = 'this file has no row of headers with "id" or "name" and another key of a tile'
        place = found[0].place(min(found[0].rows)) if found and found[0].rows else Span(file)
        raise sheets.no_spreadsheet(message, place, _HEADERS_HELP)
    rows: list[TileRow] = []
    for table in tables:
        if main := next(filter(table.is_about, tables), None):
            message = f'this sheet seems to be about the tiles of "{main.sheet.title}", so it is not read'
            help = (
                f'if it defines tiles, start the header of each column that is no key with "{IGNORED_PREFIX}"'
            )
            mistakes.append(unread(message, table.sheet.place(), help))
        else:
            rows += table.rows()
            mistakes.extend(table.mistakes)
    return rows


def _header_row(sheet: Sheet, headers: Headers) -> int | None:
    """The first row that names a tile's id or name, and one more key. Titles may stand above it."""
    for number, cells in sheet.rows.items():
        texts = [cell for cell in cells.values() if isinstance(cell, str)]
        columns = {headers.column(text) or headers.likely_column(text) for text in texts} - {None}
        if columns & {ID, NAME} and (len(columns) > 1 or any(map(fingerprints.is_header, texts))):
            return number
    return None


class _TileTable:
    """A sheet from its row of headers down."""

    def __init__(self, sheet: Sheet, top: int, headers: Headers) -> None:
        self.sheet, self.mistakes = sheet, Mistakes()
        self._below = {
            number: cells
            for number, cells in sheet.rows.items()
            if number > top and cells != sheet.rows[top] and not _is_remark(cells[min(cells)])
        }
        self._columns: dict[Column, int] = {}
        self._stamps_at: int | None = None
        self._has_other_columns = False
        self._read_headers(top, headers)
        keys = [at for column, at in self._columns.items() if column in (ID, NAME)]
        self._names = {identifier(str(row[at])) for row in self._below.values() for at in keys if at in row}

    def is_about(self, other: "_TileTable") -> bool:
        """Whether this one only says things about tiles that the other defines, as statistics do."""
        is_narrower = self._has_other_columns and len(self._columns) < len(other._columns)
        return is_narrower and (self._columns.keys() <= {ID, NAME, DECK} or bool(self._names & other._names))

    def rows(self) -> Iterator[TileRow]:
        skipped: dict[str, list[tuple[Span, Cell]]] = {}
        for number, cells in self._below.items():
            stamp = None if self._stamps_at is None else str(cells.get(self._stamps_at, ""))
            row = TileRow(self.sheet, number, self._columns, stamp)
            filled = {column: cell for column in self._columns if (cell := self._cell(row, column))}
            key = ID if ID in filled else NAME
            for column in sorted(filled, key=lambda column: column != key):
                at = self._columns[column]
                why = self.sheet.set_aside.get((number, self.sheet.merged_from.get((number, at), at)))
                # A hidden column of ids still says which tile a row is.
                if why and (column, why) != (key, sheets.HIDDEN_COLUMN):
                    skipped.setdefault(why, []).append((row.place(column.path), filled[column]))
                elif self._read(row, column, filled[column]):
                    continue
                if column == key:
                    break
            if row.values:
                yield row
        for why, ((place, cell), *more) in skipped.items():
            what = f'"{cell[:60]}"' if isinstance(cell, str) else "this cell"
            message = f"{what} is {why}, so it is not read" + f", nor {len(more):,} more like it" * bool(more)
            help = "take the line off" if why == sheets.STRUCK else "show it, or clear the filter"
            self.mistakes.append(unread(message, place, f"if it should count, {help}"))

    def _cell(self, row: TileRow, column: Column) -> Cell:
        """The row's own cell, or the one that is merged across it. It is "" if it is empty."""
        cells, at = self._below[row.number], self._columns[column]
        origin = self.sheet.merged_from.get((row.number, at), at)
        cell = cells.get(origin, "")
        source = (
            next((each for each, at in self._columns.items() if at == origin), None)
            if origin != at
            else column
        )
        if (isinstance(cell, str) and is_empty(cell)) or (origin != at and len(cells) == 1):  # a heading
            return ""
        if source and source.is_like(column):
            return cell
        cause = f'"{str(cell)[:60]}" is merged across columns that hold different things'
        return UnreadableCell(cause, "unmerge the cells, and write the value under the header that it is for")

    def _read(self, row: TileRow, column: Column, cell: Cell) -> bool:
        value = read_cell(cell, column.kind) if isinstance(cell, str) else cell
        if isinstance(value, UnreadableCell):
            self.mistakes.append(
                Diagnostic("unreadable-cell", value.cause, row.place(column.path), value.help)
            )
            return False
        row.values[column] = value
        return True

    def _read_headers(self, top: int, headers: Headers) -> None:
        sheet, columns = self.sheet, self._columns
        filled = {at for cells in self._below.values() for at in cells}
        if len(filled | set(sheet.rows[top])) > sheets.COLUMNS:
            message = f"there are more columns than the limit of {sheets.COLUMNS:,}"
            raise sheets.too_large(message, sheet.place())
        named = {headers.column(cell) for cell in sheet.rows[top].values() if isinstance(cell, str)}
        for at in sorted(filled | set(sheet.rows[top])):
            cell, place = sheet.rows[top].get(at, ""), sheet.place(top, at)
            header = " ".join(cell.split()) if isinstance(cell, str) else ""
            column = headers.column(header)
            if column is None and (likely := headers.likely_column(header)) not in (*named, *columns):
                column = likely
            if fingerprints.is_header(header):
                self._stamps_at = at
            elif sheet.set_aside.get((top, at)) == sheets.STRUCK:
                message = f'"{header[:60]}" is struck through, so this column is not read'
                self.mistakes.append(unread(message, place, "if it should count, take the line off"))
            elif column in columns:
                message, help = f'two columns are called "{column.header}"', "keep one of the two"
                first = ((sheet.place(top, columns[column]), "this is the first"),)
                self.mistakes.append(Diagnostic("duplicate-key", message, place, help, related=first))
            elif column:
                columns[column] = at
            elif at in filled and not header:
                help = "if it belongs to the tiles, write its key in this cell"
                self.mistakes.append(unread("this column has no header, so it is not read", place, help))
            elif at in filled and not header.lower().startswith(IGNORED_PREFIX):
                self._has_other_columns = True
                message = f'a tile has nothing called "{header[:60]}", so this column is not read'
                help = f'if the column is just for you, start its header with "{IGNORED_PREFIX}"'
                self.mistakes.append(unread(message, place, headers.advice(header) or help))


def _is_remark(first: Cell) -> bool:
    """Whether a row starts with # and a space. #REF! is an error, and #1 may be the number of a row."""
    return isinstance(first, str) and first.split()[:1] == [_REMARK] and first.strip() != _REMARK
