"""What a spreadsheet holds, whatever its format, and how much it may hold."""

import re
from dataclasses import dataclass, field

from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import limits

FILE_BYTES = 5_000_000
UNPACKED_BYTES = 50_000_000
CELLS = 500_000
COLUMNS = 1000
CELL_LETTERS = 32_767  # all that Excel keeps
SHEETS = 50
ROWS_OF_TITLES = 100  # the headers are looked for in so many rows
DASHES = ("-", "\u2013", "\u2014")  # which people put for nothing
_REMARK = re.compile(r"\s*#\s+\S")  # #REF! is an error, and #1 may be the number of a row


@dataclass(frozen=True, slots=True)
class UnreadableCell:
    """A cell that holds no text or number, such as a date."""

    cause: str
    help: str

    def __str__(self) -> str:
        return self.cause


Cell = str | UnreadableCell


HIDDEN_ROW, STRUCK = "in a hidden row", "struck through"


@dataclass(slots=True)
class Sheet:
    """One grid of cells. Rows and columns count from 1."""

    file: str
    title: str | None  # None for a CSV file, which is one sheet
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)  # the cells that are not empty
    set_aside: dict[tuple[int, int], str] = field(default_factory=dict)  # why a cell is not meant to count
    merged_from: dict[tuple[int, int], int] = field(default_factory=dict)  # the column that covers a cell
    hidden_columns: set[int] = field(default_factory=set)
    has_extras: bool = False  # formulas, comments, colours, drawings or struck words

    def texts(self, row: int) -> dict[int, str]:
        """A row's cells on one line each, but for those with just a dash."""
        cells = self.rows.get(row, {}).items()
        return {at: " ".join(str(cell).split()) for at, cell in cells if str(cell).strip() not in DASHES}

    def above(self, row: int) -> int:
        return max((number for number in self.rows if number < row), default=0)

    def rows_below(self, top: int) -> dict[int, dict[int, Cell]]:
        """The rows below the headers, but for remarks and repeated headers."""
        headers, rows = (self.rows[top], self.rows.get(self.above(top))), self.rows.items()
        below = {number: cells for number, cells in rows if number > top and cells not in headers}
        return {n: cells for n, cells in below.items() if not _REMARK.match(str(cells[min(cells)]))}

    def place(self, row: int | None = None, column: int | None = None, header: str = "") -> Span:
        """The span of a cell, a row or the sheet. With no lines to point at, its `file` says it all."""
        parts = (
            self.file,
            self.title and f'sheet "{self.title}"',
            row and f"row {row}",
            column and f"column {letters(column)}{f' ({header})' if header else ''}",
        )
        return Span(", ".join(part for part in parts if part))


def date_in_place_of_text(date: str) -> UnreadableCell:
    return UnreadableCell(
        f"this cell holds a date or a time, {date}, which a spreadsheet makes of text such as 2-4 or 1/3/5",
        "format the column as Text and type it again, or list the numbers with spaces: 2 3 4",
    )


def failed_formula(error: str) -> UnreadableCell:
    help = "mend the formula; if it was meant as text, format the cell as Text and type it again"
    return UnreadableCell(f"this cell holds {error}, the error of a formula", help)


def unread(message: str, place: Span, help: str) -> Diagnostic:
    return Diagnostic("unread-cells", message, place, help, "warning")


def too_large(message: str, place: Span) -> PackError:
    return PackError([limits.too_large(message, place, "copy just the tiles into a new spreadsheet")])


def too_many_cells(file: str) -> PackError:
    return too_large(f"this file has more cells than the limit of {CELLS:,}", Span(file))


def no_spreadsheet(message: str, place: Span, help: str) -> PackError:
    return PackError([Diagnostic("unreadable-sheet", message, place, help)])


def letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)
