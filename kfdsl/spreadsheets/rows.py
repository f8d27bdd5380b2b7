"""A sheet's cells to one row of values for each tile. What is not read is told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kfdsl.packs.merge.merging import Address
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.columns import ID, NAME, CellKind, Column
from kfdsl.spreadsheets.headers import words_of
from kfdsl.spreadsheets.layout import HeaderLayout
from kfdsl.spreadsheets.notation import Value, is_empty, read_cell
from kfdsl.spreadsheets.sheets import Cell, Sheet, UnreadableCell, unread
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import identifier

_BARE_POINTS = re.compile(r"(?i)\+?\d+ *(vps?|pts?|(victory )?points?)(?P<rate> *(/|per |for |if ).*)?")
_USE_OR_SCORE = UnreadableCell(
    "these points may be scored at the end of the game, or gained at each use",
    'move them to a column such as "VP", or else start the cell with "gain"',
)


@dataclass(frozen=True, slots=True)
class TileRow:
    sheet: Sheet
    number: int
    columns: dict[Column, int]  # where each stands in the sheet
    stamp: str | None  # its cell of fingerprints, or None if the sheet has no such column
    values: dict[Column, Value] = field(default_factory=dict)  # of the cells that are not empty

    def text(self, path: Address) -> str:
        """The cell of this key as it is written, on one line, or "" if the row has none."""
        at = next((at for column, at in self.columns.items() if column.path == path), 0)
        cell = self.sheet.rows[self.number].get(self.sheet.merged_from.get((self.number, at), at), "")
        return " / ".join(str(cell).strip().splitlines())

    def place(self, path: Address = ()) -> Span:
        """The cell of this key, or else the row."""
        column = next((column for column in self.columns if column.path == path), None)
        if column is None:
            return self.sheet.place(self.number)
        return self.sheet.place(self.number, self.columns[column], column.header)


class SheetRows(HeaderLayout):
    """The rows of one sheet."""

    @property
    def lists_tiles(self) -> bool:
        return self.has_names or any(column.subject in ("use", "ability") for column in self.columns)

    def is_about(self, other: "SheetRows") -> bool:
        """Whether this one only says things about tiles that the other defines, as statistics do."""
        own, others = ({c.header for c in each.columns} - {"id", "name", "note"} for each in (self, other))
        in_doubt = (each.header for each in self.readings.values() if not each.key)
        if not own < others or any(map(self._headers.meanings, in_doubt)):
            return False
        has_the_same_tiles = len(self._names() & other._names()) >= len(self._names()) / 2
        return (has_the_same_tiles and bool(self.mistakes)) or not (own or ID in self.columns)

    def _names(self) -> set[str]:
        keys = [at for column, at in self.columns.items() if column in (ID, NAME)]
        return {identifier(str(row[at])) for row in self.below.values() for at in keys if at in row}

    def rows(self) -> Iterator[TileRow]:
        skipped: dict[str, list[tuple[Span, Cell]]] = {}
        for number, cells in self.below.items():
            stamp = None if self.stamps_at is None else str(cells.get(self.stamps_at, ""))
            row = TileRow(self.sheet, number, self.columns, stamp)
            filled = {column: cell for column in self.columns if (cell := self._cell(row, column))}
            key = ID if ID in filled else NAME
            for column in sorted(filled, key=lambda column: column != key):
                at = self.columns[column]
                if why := self.sheet.set_aside.get((number, self.sheet.merged_from.get((number, at), at))):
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
        cells, at = self.below[row.number], self.columns[column]
        origin = self.sheet.merged_from.get((row.number, at), at)
        cell = cells.get(origin, "")
        source = column if origin == at else {at: each for each, at in self.columns.items()}.get(origin)
        if (isinstance(cell, str) and is_empty(cell)) or (origin != at and len(cells) == 1):  # a heading
            return ""
        if str(cell).strip().lower() == "n/a" and column.kind is not CellKind.FREE_TEXT:
            return ""
        if source and source.subject == column.subject:
            return cell
        cause = f'"{str(cell)[:60]}" is merged across columns that hold different things'
        return UnreadableCell(cause, "unmerge the cells, and write the value under the header that it is for")

    def _read(self, row: TileRow, column: Column, cell: Cell) -> bool:
        value = read_cell(cell, column.kind) if isinstance(cell, str) else cell
        if column.subject == "use" and (points := _BARE_POINTS.fullmatch(str(cell).strip())):
            said = set(words_of(self.readings[self.columns[column]].header))
            if "use" not in said and (points["rate"] or "action" not in said):
                value = _USE_OR_SCORE
        if isinstance(value, UnreadableCell):
            place = row.place(column.path)
            self.mistakes.append(Diagnostic("unreadable-cell", value.cause, place, value.help))
            return False
        row.values[column] = value
        return True
