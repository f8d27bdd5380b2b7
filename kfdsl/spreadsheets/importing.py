"""A spreadsheet's bytes to the edits that it makes in a pack, checked but not yet saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kfdsl.packs.editing.draft import PackDraft, value_at
from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.tools.autofix import repaired
from kfdsl.spreadsheets.changed_cells import ChangedCells, Preference
from kfdsl.spreadsheets.columns import Headers
from kfdsl.spreadsheets.diagnostics import InCells
from kfdsl.spreadsheets.edits import TileEdit, differences, edits_of, rows_by_tile, why_not_addable
from kfdsl.spreadsheets.notation import cell_text
from kfdsl.spreadsheets.rows import TileRow, read_rows, read_sheets
from kfdsl.support.diagnostics import Diagnostic, PackError
from kfdsl.support.spelling import counted, listing
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import MapNode, value_of


@dataclass(frozen=True, slots=True)
class Import:
    """What a sheet would do to a pack. `before` and `after` have the text of each file that it changes."""

    tiles: tuple[str, ...]  # the id of each row
    edits: tuple[TileEdit, ...]
    warnings: tuple[Diagnostic, ...]
    before: Mapping[Path, str]
    after: Mapping[Path, str]
    repairs: tuple[str, ...]  # a sentence for each cell that is not read as it is written
    kept: tuple[str, ...]  # a sentence for each edit of the pack that is newer than its cell
    remember: Callable[[], None]  # to be called once the import is carried out

    @property
    def summary(self) -> str:
        """The counts in words, such as "2 tiles added, 1 changed and 3 the same"."""
        added = sum(not edit.path for edit in self.edits)
        changed = len({edit.tile for edit in self.edits if edit.path})
        counts = {"added": added, "changed": changed, "the same": len(self.tiles) - added - changed}
        parts = [(count, what) for what, count in counts.items() if count]
        said = [f"{count if at else counted(count, 'tile')} {what}" for at, (count, what) in enumerate(parts)]
        return listing(said) or "no tiles"


class SheetError(PackError):
    """A sheet's mistakes. `parents` are the shipped packs that have what it names and the pack lacks."""

    def __init__(self, diagnostics: Iterable[Diagnostic], parents: Sequence[str], repairs: int) -> None:
        super().__init__(diagnostics)
        self.parents, self.repairs = parents, repairs


def planned_import(
    data: bytes,
    file: str,
    pack: str | Path,
    overlays: Mapping[Path, str] | None = None,
    parents: Sequence[str] = (),
    fix: bool = False,
    encoding: str | None = None,
    prefer: Preference | None = None,
) -> Import:
    """Read a CSV or an xlsx, which messages call `file`. Nothing is written.

    `overlays` is text of the pack that is not saved yet, and `parents` are packs for it to extend too. With
    `fix`, cells are read with the repairs that are certain. Raises PackError, with every mistake at its cell,
    unless the pack would be free of errors.
    """
    overlays = overlays or {}
    before = open_pack(pack, overlays=overlays)
    if before.ruleset is None and not before.content.map_at("tiles"):
        raise PackError(before.diagnostics)
    draft = unchanged = PackDraft.of(before, overlays)
    if parents:
        draft = draft.with_parents([*(draft.value_at(("extends",)) or ()), *parents])
        before = draft.pack

    def checked(edits: Sequence[TileEdit]) -> tuple[dict[Path, str], Pack]:
        edited = draft.with_values({edit.address: _as_inherited(edit, draft.inherited) for edit in edits})
        texts = {file: text for file, text in edited.texts.items() if text != unchanged.texts[file]}
        return texts, check_pack(pack, overlays={**overlays, **texts}) if texts else before

    mistakes = Mistakes()
    cells, edits = read_edits(data, file, before, mistakes, encoding, prefer)
    rows = cells.rows
    texts, after = checked(edits)
    if standing := _standing_errors(before, after):
        raise PackError(standing)
    repairs: list[str] = []
    if fix and after.ruleset is None:
        mended = open_pack(pack, overlays=repaired(pack, {**overlays, **texts})[0])
        repairs += _repair_cells(rows, after.content.map_at("tiles"), mended.content.map_at("tiles"))
        edits = edits_of(rows, before.content.map_at("tiles"))
        texts, after = checked(edits)
    changed = {edit.tile: rows[edit.tile] for edit in edits}
    in_cells = InCells(after, changed, texts)
    found = _without_echoes([*mistakes, *in_cells.diagnostics()])
    if after.ruleset is None or mistakes.errors:
        raise SheetError(found, list(in_cells.missing_parents), in_cells.certain_repairs)
    if undone := [edit for edit in edits if not _holds(edit, after)]:
        raise PackError(_not_taken(edit, changed[edit.tile]) for edit in undone)
    old_texts = {file: unchanged.texts[file] for file in texts}
    remember = partial(cells.remember, after, bool(edits))
    return Import(
        cells.ids, tuple(edits), tuple(found), old_texts, texts, tuple(repairs), tuple(cells.kept), remember
    )


def _repair_cells(rows: Mapping[str, TileRow], faulty: MapNode, mended: MapNode) -> Iterator[str]:
    """Give the rows the values that a repair has changed, and yield a sentence for each."""
    for id, row in rows.items():
        for column in row.values:
            old, new = (value_of(tiles.at(id, *column.path)) for tiles in (faulty, mended))
            if new != old and isinstance(new, str | list):
                row.values[column] = new
                text = " / ".join(cell_text(new, column.kind).splitlines())
                yield f'Read {row.place(column.path).file} as "{text}"'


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


def _standing_errors(before: Pack, after: Pack) -> list[Diagnostic]:
    """The errors that the pack has already, and that the sheet does not mend."""
    remaining = {(each.code, each.message) for each in after.diagnostics if each.severity == "error"}
    return [each for each in before.diagnostics if (each.code, each.message) in remaining]


def read_edits(
    data: bytes,
    file: str,
    pack: Pack,
    mistakes: Mistakes,
    encoding: str | None = None,
    prefer: Preference | None = None,
) -> tuple[ChangedCells, list[TileEdit]]:
    """The cells that count, and what they change in the pack. Their sentences are not checked yet."""
    tiles, headers = pack.content.map_at("tiles"), Headers(pack.content)
    rows = read_rows(read_sheets(data, file, headers, mistakes, encoding), file, headers, mistakes)
    cells = ChangedCells(rows_by_tile(rows, tiles, mistakes), pack, file, prefer, mistakes)
    for id, row in list(cells.rows.items()):
        if mistake := why_not_addable(id, row, tiles):
            mistakes.append(mistake)
            del cells.rows[id]
    return cells, edits_of(cells.rows, tiles)


def _as_inherited(edit: TileEdit, inherited: MapNode) -> object:
    """The edit's value, spelt as the parents spell it if it is theirs, so that it is not written."""
    below = value_at(inherited, edit.address)
    return edit.value if any(differences(below, edit.value, edit.address)) else below


def _holds(edit: TileEdit, pack: Pack) -> bool:
    return not any(differences(value_of(pack.content.at(*edit.address)), edit.value, edit.address))


def _not_taken(edit: TileEdit, row: TileRow) -> Diagnostic:
    message = f"{'.'.join(edit.address[1:])} is written in a way that cannot be changed safely"
    return Diagnostic("uneditable", message, row.place(edit.path), "make this change by hand")
