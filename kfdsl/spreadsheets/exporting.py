"""A pack's tiles as the bytes of a spreadsheet."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from kfdsl.packs.editing.draft import PackDraft
from kfdsl.packs.load import Pack
from kfdsl.spreadsheets import fingerprints, sheets
from kfdsl.spreadsheets.changed_cells import origin_of
from kfdsl.spreadsheets.columns import Column, columns_of
from kfdsl.spreadsheets.csv_files import csv_bytes
from kfdsl.spreadsheets.edits import differences
from kfdsl.spreadsheets.notation import NULL, cell_text
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio import limits
from kfdsl.yamlio.nodes import MapNode, Null, value_of

Format = Literal["csv", "xlsx"]


def all_tiles(pack: Pack) -> list[str]:
    tiles = pack.content.map_at("tiles")
    return list(filter(tiles.has, tiles))


def changed_tiles(pack: Pack, overlays: Mapping[Path, str] | None = None) -> list[str]:
    """The tiles whose rows are not as in the pack's parents."""
    before, after = PackDraft.of(pack, overlays or {}).inherited, pack.content
    addresses = (("tiles", id) for id in all_tiles(pack))
    return [
        at[1] for at in addresses if any(differences(value_of(before.at(*at)), value_of(after.at(*at)), at))
    ]


def spreadsheet(pack: Pack, ids: list[str], format: Format) -> bytes:
    """A row for each of these tiles of a pack that has no errors. Raises PackError."""
    tiles = {id: pack.content.map_at("tiles", id) for id in ids}
    columns = columns_of(tiles.values())
    rows, origin = [[*(column.header for column in columns), fingerprints.HEADER]], origin_of(pack)
    for id, tile in tiles.items():
        cells = {column: _cell(tile, column) for column in columns[1:]}
        stamp = fingerprints.of_tile(id, pack.content.map_at("tiles")) | {fingerprints.ORIGIN: origin}
        stamp |= {fingerprints.key_of(key): fingerprints.NOTHING for key in cells if cells[key] == NULL}
        rows.append([cell_text(id, columns[0].kind), *cells.values(), fingerprints.stamp_of(stamp)])
    if format == "csv":
        return csv_bytes(rows)
    from kfdsl.spreadsheets.xlsx_files import xlsx_bytes  # openpyxl is slow to import

    return xlsx_bytes(rows)


def _cell(tile: MapNode, column: Column) -> str:
    """A field's text. One taken away from a parent's tile is null, so that another pack can do the same."""
    if any(isinstance(tile.at(*column.path[: depth + 1]), Null) for depth in range(len(column.path))):
        return NULL
    node = tile.at(*column.path)
    if node is None:
        return ""
    text = cell_text(value_of(node), column.kind)
    if len(text) >= sheets.CELL_LETTERS:
        message = f"this text is longer than the {sheets.CELL_LETTERS:,} letters that a cell can hold"
        raise PackError([limits.too_large(message, node.span)])
    return text
