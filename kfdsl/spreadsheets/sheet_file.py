"""A CSV file or a workbook, and which of its sheets are read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.columns import ID, NAME
from kfdsl.spreadsheets.csv_files import read_csv
from kfdsl.spreadsheets.headers import Headers
from kfdsl.spreadsheets.layout import ColumnReading
from kfdsl.spreadsheets.rows import SheetRows, TileRow
from kfdsl.spreadsheets.sheets import Sheet, no_spreadsheet
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import identifier, listing
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.composer import IGNORED_PREFIX
from kfdsl.yamlio.nodes import MapNode


@dataclass
class SheetFile:
    """A file, and what the user says of it. Reading its rows fills in the last three fields."""

    data: bytes
    name: str
    encoding: str | None = None
    picked: Sequence[str] = ()  # the sheets to read, or else all that list tiles
    answers: Sequence[str] = ()  # what columns mean, each as HEADER=KEY
    sheets: list[Sheet] = field(default_factory=list)
    columns: list[ColumnReading] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # those that a column can have

    def rows(self, content: MapNode, mistakes: Mistakes) -> list[TileRow]:
        """The file's rows of tiles. Raises PackError if it has no table of tiles."""
        headers = Headers(content, dict(each.rpartition("=")[::2] for each in self.answers))
        self.keys = list(headers.columns)
        self.sheets = [each for each in self._read(headers, mistakes) if each.rows]
        tables = [SheetRows(sheet, headers) for sheet in self._picked()]
        if not self.picked and any(table.lists_tiles for table in tables):
            tables = [table for table in tables if _is_read(table, tables, mistakes)]
        self.columns = [reading for table in tables for reading in table.readings.values()]
        nameless = [each.sheet.place(each.top) for each in tables if not each.columns.keys() & {ID, NAME}]
        for place in nameless if tables else [Span(self.name)]:
            help = "put headers such as Name, Season and Action above the tiles, or say which means name"
            raise no_spreadsheet("there is no row of headers with one for the tiles' names", place, help)
        for name in headers.unused_answers.values():
            help = f"write HEADER=KEY, with a letter or {listing([c.handle for c in self.columns], 'or')}"
            mistakes.give_up(
                Diagnostic("unknown-key", f'there is no column "{name}"', Span("--column"), help)
            )
        rows = [row for table in tables for row in table.rows()]
        mistakes.extend(each for table in tables for each in table.mistakes)
        return rows

    def _read(self, headers: Headers, mistakes: Mistakes) -> list[Sheet]:
        data, place = self.data, Span(self.name)
        if len(data) > sheets.FILE_BYTES:
            raise sheets.too_large(
                f"this file is larger than the limit of {sheets.FILE_BYTES:,} bytes", place
            )
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            message = "this file is an old .xls workbook, or is locked with a password"
            raise no_spreadsheet(message, place, "save it as .xlsx or as CSV, without a password")
        if data.startswith(b"PK\x03\x04"):
            from kfdsl.spreadsheets.xlsx_files import read_xlsx  # openpyxl is slow to import

            return read_xlsx(data, self.name, Mistakes() if self.picked else mistakes)
        return [read_csv(data, self.name, headers.meanings, mistakes, self.encoding)]

    def _picked(self) -> list[Sheet]:
        titles = {identifier(each.title): each for each in self.sheets if each.title}
        for name in (name for name in self.picked if identifier(name) not in titles):
            help = listing([str(each.title) for each in titles.values()], "or") or "none: it is a CSV file"
            raise no_spreadsheet(f'this file shows no sheet "{name}"', Span("--sheet"), f"pick {help}")
        picked = [titles[name] for name in dict.fromkeys(map(identifier, self.picked))]
        return picked or [s for s in self.sheets if not (s.title or "").lower().startswith(IGNORED_PREFIX)]


def _is_read(table: SheetRows, tables: list[SheetRows], mistakes: Mistakes) -> bool:
    main = next(filter(table.is_about, tables), None) if table.has_names else None
    if main or not table.lists_tiles:
        why = f'seems to be about the tiles of "{main.sheet.title}"' if main else "has no row of headers"
        message = f"this sheet {why}, so it is not read"
        mistakes.append(sheets.unread(message, table.sheet.place(), "if it has tiles, pick it"))
    return table.lists_tiles and not main
