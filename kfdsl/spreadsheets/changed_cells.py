"""Which cells count: a three-way merge of a sheet, the pack, and what both held when they last agreed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.spreadsheets.columns import DECK, ID, Column
from kfdsl.spreadsheets.fingerprints import (
    NOTHING,
    ORIGIN,
    TILE,
    Fingerprints,
    digest,
    fingerprint,
    key_of,
    of_tile,
    read_stamp,
)
from kfdsl.spreadsheets.import_log import Baseline, ImportLog
from kfdsl.spreadsheets.notation import NULL
from kfdsl.spreadsheets.rows import TileRow
from kfdsl.spreadsheets.sheets import unread
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.shipped import PACKS
from kfdsl.support.spelling import counted
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import value_of
from kfdsl.yamlio.writing import one_line

Preference = Literal["pack", "sheet", "whole-sheet"]
"""The side that wins a conflict. With "whole-sheet", the cells that were not changed win too."""


def origin_of(pack: Pack) -> str:
    """The hash of a pack's name, which its exports carry."""
    return digest(real_path(pack.path or "").stem)


def stamps_of(rows: Mapping[str, TileRow]) -> dict[str, Fingerprints]:
    """Each tile's stamp. A sort may have left it in another row, and a copied row has another tile's."""
    own = {id: read_stamp(row.stamp) for id, row in rows.items()}
    anywhere = {stamp.get(TILE): stamp for stamp in own.values()}
    return {id: own[id] if own[id].get(TILE) == digest(id) else anywhere.get(digest(id), {}) for id in rows}


class ChangedCells:
    """The `rows` with only the cells that count, and in `kept` a sentence for each newer edit of the pack."""

    def __init__(
        self,
        rows: Mapping[str, TileRow],
        pack: Pack,
        file: str,
        prefer: Preference | None,
        mistakes: Mistakes,
    ) -> None:
        self._pack, self._tiles, self._prefer = pack, pack.content.map_at("tiles"), prefer
        self._mistakes, self._log = mistakes, ImportLog(pack, file)
        self._own_files = set(map(str, pack.own_files))
        self._lineage = self._own_and_parents_origins()
        self._baselines: dict[str, Baseline] = {}
        self._cleared: list[tuple[str, TileRow, Column]] = []
        self.ids = tuple(rows)
        self.rows: dict[str, TileRow] = {}
        self.kept: list[str] = []
        for id, stamp in stamps_of(rows).items():
            self._merge(id, rows[id], self._baseline(id, rows[id], stamp))
        self._tell_of_cleared_cells()

    def remember(self, after: Pack, has_changed: bool) -> None:
        """Note that the sheet is imported, so that only its later changes count."""
        for id, row in self.rows.items():
            now = of_tile(id, after.content.map_at("tiles"))
            self._baselines[id].pack.update(
                {key: now.get(key, NOTHING) for key in map(key_of, (ID, *row.values))}
            )
        self._log.add(self._baselines, has_changed)

    def _own_and_parents_origins(self) -> set[str]:
        """The packs whose exports are an earlier state of this one. One that is being made has no past."""
        parents = (file for file in self._pack.files if file not in self._pack.own_files)
        origins = {digest((file.parent if file.parent.parent == PACKS else file).stem) for file in parents}
        has_tiles = any(
            address[0] == "tiles" and self._is_own(address[1:]) for address in self._pack.provenance
        )
        return origins | {origin_of(self._pack)} if has_tiles or self._pack.own_files[0].exists() else origins

    def _is_own(self, address: Address) -> bool:
        span = self._pack.provenance.get(("tiles", *address))
        return bool(address) and span is not None and span.file in self._own_files

    def _baseline(self, id: str, row: TileRow, stamp: Fingerprints) -> Baseline:
        logged, now = self._log.baselines.get(id), of_tile(id, self._tiles)
        if self._prefer == "whole-sheet":
            return Baseline(stamp, {}, now)
        if logged and logged.exported == stamp:
            return logged
        if stamp.get(ORIGIN) in self._lineage:
            return Baseline(stamp, stamp, stamp)
        if not stamp and DECK in row.values and self._tiles.has(id) and not self._is_own((id,)):
            self._doubt_that_it_is_new(id, row, now)
        if row.stamp is not None:  # another pack's export, or a row added to one: it knows no edit of ours
            own = (key_of(column) for column in row.values if self._is_own((id, *column.path)))
            now |= {key: stamp.get(key, NOTHING) for key in own}
        return Baseline(stamp, {}, now)

    def _merge(self, id: str, row: TileRow, base: Baseline) -> None:
        now = of_tile(id, self._tiles)
        cells = {column: fingerprint(id, column, value) for column, value in row.values.items()}
        seen = {key_of(column): mark for column, mark in cells.items()}
        self._baselines[id] = Baseline(base.exported, base.sheet | seen, dict(base.pack))
        changed = [column for column, mark in cells.items() if mark != base.sheet.get(key_of(column))]
        if not now:
            is_deleted = base.pack.get(TILE, NOTHING) != NOTHING
            if not is_deleted or (changed and self._sheet_wins(id, row, changed[0], "has deleted the tile")):
                self.rows[id] = row
            elif not changed or self._prefer:
                self.kept.append(f"Left out {id}, which the pack has deleted since")
            return
        counting = {}
        for column, value in row.values.items():
            held, says = now.get(key_of(column), NOTHING), _shown(value_of(self._tiles.at(id, *column.path)))
            is_newer = held not in (cells[column], base.pack.get(key_of(column), NOTHING))
            if is_newer and not (column in changed and self._sheet_wins(id, row, column, f"says {says}")):
                self.kept.append(f"Kept {id}.{column.header}: {says} (the sheet: {_shown(value)})")
            # A 0 that was not written is needed on the upgraded side once the front gets a score.
            elif column in changed or held == cells[column] or (changed and value == "0"):
                counting[column] = value
        self.rows[id] = replace(row, values=counting)
        for column in (column for column in row.columns if column not in cells):
            was_filled = not base.sheet or base.sheet.get(key_of(column), NOTHING) != NOTHING
            is_blank = (row.number, row.columns[column]) not in row.sheet.set_aside
            if was_filled and is_blank and value_of(self._tiles.at(id, *column.path)):
                self._cleared.append((id, row, column))

    def _sheet_wins(self, id: str, row: TileRow, column: Column, what_the_pack_does: str) -> bool:
        """Settle a conflict by the preference, or else report it."""
        if self._prefer is None:
            sides = f"the sheet says {_shown(row.values[column])}, and the pack {what_the_pack_does}"
            message = f"both sides have changed {id}.{column.header}: {sides}"
            help = "make the two the same, or say which side wins"
            self._mistakes.append(Diagnostic("sheet-conflict", message, row.place(column.path), help))
        return self._prefer == "sheet"

    def _doubt_that_it_is_new(self, id: str, row: TileRow, now: Fingerprints) -> None:
        """Tell of a row that looks like a new tile, but has the name of a parent's."""
        differing = [
            c for c, value in row.values.items() if fingerprint(id, c, value) != now.get(key_of(c), NOTHING)
        ]
        moves, by_name = DECK in differing, ID not in row.values
        if moves or (differing and by_name):
            deck = _shown(value_of(self._tiles.at(id, "deck")))
            message = f'a pack that yours builds on has "{id}" in {deck}, and this row would change that tile'
            help = f'for a new tile, write another id, such as my_{id}, in a column "id"'
            if by_name:
                help += f"\nto change that tile, write {id} there"
            severity: Literal["error", "warning"] = "error" if moves and by_name else "warning"
            self._mistakes.append(Diagnostic("inherited-tile", message, row.place(), help, severity))

    def _tell_of_cleared_cells(self) -> None:
        """One warning for all empty cells where the tile has a value, as somebody may have cleared them."""
        if self._cleared:
            (id, row, column), *more = self._cleared
            message = f'this cell is empty, so "{id}" keeps its {column.header}'
            if more:
                message += f", and the same goes for {counted(len(more), 'more cell')}"
            help = f"to take a value away, write {NULL} in its cell"
            self._mistakes.append(unread(message, row.place(column.path), help))


def _shown(value: str | list[str] | None) -> str:
    return "nothing" if value is None else one_line(value)
