"""A spreadsheet's bytes to the edits that it makes in a pack, checked but not yet saved."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from kfdsl.packs.editing.draft import PackDraft, value_at
from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.tools.autofix import repaired
from kfdsl.spreadsheets.changed_cells import ChangedCells, Preference
from kfdsl.spreadsheets.diagnostics import InCells
from kfdsl.spreadsheets.edits import TileEdit, differences, edits_of, rows_by_tile, why_not_addable
from kfdsl.spreadsheets.notation import cell_text
from kfdsl.spreadsheets.rows import TileRow
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.spelling import counted, listing
from kfdsl.yamlio.atomic_write import rewrite_all
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import MapNode, value_of


@dataclass(frozen=True, slots=True)
class Import:
    """What a sheet would do to a pack. `before` and `after` have the text of each file that it changes."""

    file: SheetFile
    diagnostics: Sequence[Diagnostic]
    missing_parents: Sequence[str] = ()  # the shipped packs that have what it names and the pack lacks
    summary: str | None = None  # None if it has an error, and then it does nothing
    edits: Sequence[TileEdit] = ()
    before: Mapping[Path, str] = field(default_factory=dict)
    after: Mapping[Path, str] = field(default_factory=dict)
    repairs: Sequence[dict[str, str]] = ()  # the cells that are not read as they are written
    kept: Sequence[str] = ()  # a sentence for each edit of the pack that is newer than its cell
    remember: Callable[[], None] = lambda: None  # to be called once the import is carried out

    def data(self) -> dict[str, Any]:
        """All but the diagnostics, for programs and for the studio."""
        return {
            "summary": self.summary,
            "sheets": [each.title for each in self.file.sheets if each.title],
            "columns": list(map(asdict, self.file.columns)),
            "repairs": self.repairs,
            "changes": [edit.data() for edit in self.edits],
            "kept": self.kept,
            "missing_parents": self.missing_parents,
        }


def planned_import(
    file: SheetFile,
    pack: str | Path,
    overlays: Mapping[Path, str],
    parents: Sequence[str] = (),
    prefer: Preference | None = None,
) -> Import:
    """Read a sheet, with the repairs that are certain, and place every mistake at its cell.

    `overlays` is text of the pack that is not saved yet, and `parents` are packs for it to extend too.
    """
    before = open_pack(pack, overlays=overlays)
    if before.ruleset is None and not before.content.map_at("tiles"):
        return Import(file, before.diagnostics)
    try:
        return _plan(file, PackDraft.of(before, overlays), parents, prefer)
    except PackError as error:
        return Import(file, error.diagnostics)


def _plan(file: SheetFile, old: PackDraft, parents: Sequence[str], prefer: Preference | None) -> Import:
    draft = old.with_parents([*(old.value_at(("extends",)) or ()), *parents]) if parents else old
    before, mistakes = draft.pack, Mistakes()

    def checked(edits: Sequence[TileEdit]) -> tuple[dict[Path, str], Pack]:
        texts = draft.with_values(
            {each.address: _as_inherited(each, draft.inherited) for each in edits}
        ).texts
        return texts, before if texts == old.texts else check_pack(old.path, overlays=texts)

    cells, edits = read_edits(file, before, mistakes, prefer)
    texts, after = checked(edits)
    remaining = {(each.code, each.message) for each in after.diagnostics if each.severity == "error"}
    if standing := [each for each in before.diagnostics if (each.code, each.message) in remaining]:
        return Import(file, standing)  # the pack has these already, and the sheet does not mend them
    repairs: list[dict[str, str]] = []
    if after.ruleset is None or any(each.fix and each.fix.certain for each in after.diagnostics):
        mended = open_pack(old.path, overlays=repaired(old.path, texts, check_pack)[0])
        repairs += _repair_cells(cells.rows, after.content.map_at("tiles"), mended.content.map_at("tiles"))
        edits = edits_of(cells.rows, before.content.map_at("tiles"))
        texts, after = checked(edits)
    texts = {path: text for path, text in texts.items() if text != old.texts[path]}
    in_cells = InCells(after, {edit.tile: cells.rows[edit.tile] for edit in edits}, texts)
    found = _without_echoes([*mistakes, *in_cells.diagnostics()])
    if after.ruleset is None or mistakes.errors:
        return Import(file, found, list(in_cells.missing_parents), repairs=repairs)
    for edit in edits:
        if any(differences(value_at(after.content, edit.address), edit.value, edit.address)):
            message, place = (
                "the pack writes this in a way that cannot be changed safely",
                cells.rows[edit.tile].place(edit.path),
            )
            return Import(file, [Diagnostic("uneditable", message, place, "make this change by hand")])
    was, remember = {path: old.texts[path] for path in texts}, partial(cells.remember, after, bool(edits))
    return Import(
        file, found, (), _summary(edits, cells.ids), edits, was, texts, repairs, cells.kept, remember
    )


def _summary(edits: Sequence[TileEdit], ids: Sequence[str]) -> str:
    """The counts in words, such as "2 tiles added, 1 changed and 3 the same"."""
    added, changed = sum(not edit.path for edit in edits), len({edit.tile for edit in edits if edit.path})
    counts = {"added": added, "changed": changed, "the same": len(ids) - added - changed}
    parts = [(count, what) for what, count in counts.items() if count]
    said = [f"{count if at else counted(count, 'tile')} {what}" for at, (count, what) in enumerate(parts)]
    return listing(said) or "no tiles"


def _repair_cells(rows: Mapping[str, TileRow], faulty: MapNode, mended: MapNode) -> Iterator[dict[str, str]]:
    """Give the rows the values that a repair has changed."""
    for id, row in rows.items():
        for column in row.values:
            old, new = (value_of(tiles.at(id, *column.path)) for tiles in (faulty, mended))
            if new != old and isinstance(new, str | list):
                row.values[column] = new
                written, read = row.text(column.path), cell_text(new, column.kind).replace("\n", " / ")
                english = f'Read "{written}" as "{read}" in {id}.{column.header}'
                place = row.place(column.path).file
                yield {"place": place, "written": written, "read": read, "english": english}


def _without_echoes(found: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The mistakes but for those that only say that an unreadable cell's value is missing."""
    cells = {each.span.file for each in found if each.code == "unreadable-cell"}
    rows = {cell.rpartition(", column")[0] for cell in cells}
    return [
        each
        for each in found
        if each.code == "unreadable-cell"
        or not (each.span.file in cells or (each.span.file in rows and each.severity == "warning"))
    ]


def read_edits(
    file: SheetFile, pack: Pack, mistakes: Mistakes, prefer: Preference | None = None
) -> tuple[ChangedCells, list[TileEdit]]:
    """The cells that count, and what they change in the pack. Their sentences are not checked yet."""
    tiles, rows = pack.content.map_at("tiles"), file.rows(pack.content, mistakes)
    if any(each.key is None for each in file.columns):
        raise PackError(mistakes)  # whatever else is wrong may follow from these
    cells = ChangedCells(rows_by_tile(rows, tiles, mistakes), pack, file.name, prefer, mistakes)
    for id, row in list(cells.rows.items()):
        if mistake := why_not_addable(id, row, tiles):
            mistakes.append(mistake)
            del cells.rows[id]
    return cells, edits_of(cells.rows, tiles)


def _as_inherited(edit: TileEdit, inherited: MapNode) -> object:
    """The edit's value, spelt as the parents spell it if it is theirs, so that it is not written."""
    below = value_at(inherited, edit.address)
    return edit.value if any(differences(below, edit.value, edit.address)) else below


def save(planned: Import) -> None:
    """Write an import's files, and make the folders of a new pack. Raises PackError."""
    with ExitStack() as undo:
        for file, text in planned.before.items():
            for folder in reversed([folder for folder in file.parents if not os.path.lexists(folder)]):
                folder.mkdir()
                undo.callback(folder.rmdir)
            if file.exists() and file_text(file) != text:
                message, help = "this file has just changed elsewhere", "import the sheet again"
                raise PackError([Diagnostic("unwritable-file", message, Span(str(file)), help)])
        rewrite_all(planned.after)
        undo.pop_all()
