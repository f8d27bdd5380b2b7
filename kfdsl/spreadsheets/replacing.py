"""Whether an export may replace a file: only if that is an export too, and holds no work of its own."""

from pathlib import Path

from kfdsl.packs.load import Pack
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.changed_cells import stamps_of
from kfdsl.spreadsheets.columns import columns_of
from kfdsl.spreadsheets.edits import rows_by_tile
from kfdsl.spreadsheets.fingerprints import HEADER, NOTHING, fingerprint, key_of, of_tile
from kfdsl.spreadsheets.import_log import ImportLog
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_bytes

_ELSEWHERE = "export under another name, or add --force to replace it all the same"


def check_replaceable(file: Path, pack: Pack) -> None:
    """Raise PackError if replacing the file would lose anything."""
    if not file.is_file() or not file.stat().st_size:
        return
    mistakes, tiles = Mistakes(), pack.content.map_at("tiles")
    foreign = _in_the_way("this file is not a sheet that kfdsl exported", Span(str(file)))
    try:
        source = SheetFile(file_bytes(file, sheets.FILE_BYTES), str(file))
        rows = rows_by_tile(source.rows(pack.content, mistakes), tiles, mistakes)
    except PackError:
        raise foreign from None
    sheet, *others = source.sheets
    top = sheet.rows[min(sheet.rows)]
    # Earlier releases wrote no stamps, but they too wrote every column.
    if HEADER not in top.values() and not {column.header for column in columns_of([])} <= set(top.values()):
        raise foreign
    logged = ImportLog(pack, str(file)).baselines
    for id, stamp in stamps_of(rows).items():
        now, imported = of_tile(id, tiles), logged[id].sheet if id in logged else {}
        for column, value in rows[id].values.items():
            key, cell = key_of(column), fingerprint(id, column, value)
            held = now.get(key, NOTHING)
            is_outdated = cell == imported.get(key) and held != stamp.get(key, NOTHING)
            if cell not in (held, stamp.get(key)) and not is_outdated:
                message = "this cell holds an edit that the pack does not have"
                raise _in_the_way(
                    message, rows[id].place(column.path), f"import the sheet first, {_ELSEWHERE}"
                )
    cells_read = len(top) + sum(len(row.values) + bool(row.stamp) for row in rows.values())
    if mistakes or others or sheet.has_extras or cells_read < sum(map(len, sheet.rows.values())):
        message = "this file holds more than tiles, such as your own sheets, columns, formulas or comments"
        raise _in_the_way(message, mistakes[0].span if mistakes else Span(str(file)))


def _in_the_way(message: str, place: Span, help: str = _ELSEWHERE) -> PackError:
    return PackError([Diagnostic("file-in-the-way", f"{message}, so the file is not replaced", place, help)])
