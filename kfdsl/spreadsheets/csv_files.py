"""CSV, as spreadsheets in any country save it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.notation import guarded
from kfdsl.spreadsheets.sheets import Cell, Sheet
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import decode

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;]*(?:\r\n?|\n)', re.IGNORECASE)
_SAVE_AGAIN = 'save it from the spreadsheet as "CSV UTF-8" or as .xlsx'


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """A CSV file with the byte order mark that Excel needs, and quotes so that no cell splits at a ";"."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def read_csv(
    data: bytes,
    file: str,
    is_header: Callable[[str], object],
    mistakes: Mistakes,
    encoding: str | None = None,
) -> Sheet:
    """The file's cells, split at the separator that gives a row with the most headers. Raises PackError."""
    try:
        text = decode(data, file, encoding, f"{_SAVE_AGAIN}, or name its encoding")
    except (LookupError, ValueError):
        message, help = f'there is no encoding called "{encoding}"', "name one such as cp1252 or shift_jis"
        raise PackError([Diagnostic("encoding", message, Span("--encoding"), help)]) from None
    if "\0" in text:
        raise sheets.no_spreadsheet("this file is neither CSV text nor .xlsx", Span(file), _SAVE_AGAIN)
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if stated := _SEPARATOR_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: max(_first_rows(text, each, is_header), default=(0, 0)))
    width = max((cells for known, cells in _first_rows(text, separator, is_header) if known > 1), default=0)
    sheet = Sheet(file, None)
    number, room = 0, sheets.CELLS
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            if (room := room - max(len(row), 1)) < 0:
                raise sheets.too_many_cells(file)
            cells: dict[int, Cell] = {at: _unwrapped(cell) for at, cell in enumerate(row, 1) if cell.strip()}
            if width and max(cells, default=0) > width:
                mistakes.append(_too_wide(sheet.place(number, max(cells)), separator))
            elif cells:
                sheet.rows[number] = cells
    except csv.Error:
        message = "a quotation mark in this row is not closed, or is not at the end of its cell"
        help = f'put the whole cell in quotes and write "" for each one inside it, or {_SAVE_AGAIN}'
        raise sheets.no_spreadsheet(message, sheet.place(number + 1), help) from None
    return sheet


def _rows(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(re.sub(r"\r+\n", "\n", text), newline=None)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _first_rows(text: str, separator: str, is_header: Callable[[str], object]) -> Iterator[tuple[int, int]]:
    """How many headers and how many cells each of the first rows has."""
    with suppress(csv.Error):
        for row in islice(_rows(text, separator, strict=False), sheets.ROWS_OF_TITLES):
            yield sum(bool(is_header(cell)) for cell in row[: sheets.COLUMNS]), len(row)


def _unwrapped(cell: str) -> str:
    """The text inside ="007", which some programs write to keep a cell as text."""
    wrapped = re.fullmatch(r'="([^"]*)"', cell)
    return wrapped[1] if wrapped else cell


def _too_wide(place: Span, separator: str) -> Diagnostic:
    message = "this row has more cells than the row of headers, so they may stand in the wrong columns"
    name = "a tab" if separator == "\t" else f'"{separator}"'
    return Diagnostic("unreadable-sheet", message, place, f"put quotes around a cell that has {name} in it")
