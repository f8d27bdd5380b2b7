"""The pack being worked on: its files, with the unsaved edits laid over them."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.files import yaml_files
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.render import Art, read_art
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.errors import NotFound, Refused, most_severe
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.diagnostics import diagnostic_data
from kfdsl.studio.workshop.edits import (
    Edit,
    EditsFile,
    read_edits,
    value_at,
    with_edit,
    without_edit,
    write_edits,
)
from kfdsl.studio.workshop.partial_rules import partial_rules
from kfdsl.studio.workshop.saved_pack import SavedPack
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.yamlio.atomic_write import rewrite
from kfdsl.yamlio.encoding import file_text

_EDITS_FILE = "unsaved-edits.json"
_BLANK_SIDE = {"cost": "none"}


class Workshop:
    """Hold `lock`, and call `refresh` first.

    `pack` has the edits in it. `drawn` is what the pictures show: the last ruleset without an error, or, if
    the pack has had errors since the studio started, the parts of it that have none.
    `revision` goes up whenever anything here changes.
    """

    pack: Pack
    saved: SavedPack
    edits: list[Edit]
    _removed_sides: dict[str, Any]
    _edited: dict[Path, str]

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.lock = threading.RLock()
        self.revision = 0
        self.drawn: Ruleset | None = None
        self.last_sound: Ruleset | None = None
        self.art = Art()
        self.art_mistakes: list[Diagnostic] = []
        self.edit_errors: tuple[Diagnostic, ...] = ()  # why the edits cannot be written into the files
        self._read(())

    @property
    def _edits_file(self) -> Path:
        return self.workspace.save_file(_EDITS_FILE)

    def _stamps_of(self, files: tuple[Path, ...]) -> dict[Path, Stamp]:
        pack = self.workspace.pack
        return {file: stamp(file) for file in (*(yaml_files(pack) or [pack]), *files, self._edits_file)}

    def refresh(self) -> None:
        """Take in what has changed on disk."""
        if self._stamps != self._stamps_of(self.saved.pack.files):
            self._read(self.saved.pack.files)
        self._read_art()

    def _read(self, files: tuple[Path, ...]) -> None:
        # Stamped before the reading, so that a save during it is not missed.
        before = self._stamps_of(files)
        kept = read_edits(self._edits_file)
        self.saved = SavedPack(self.workspace.pack, self.workspace.unwritten)
        self._stamps = {
            file: before.get(file, now) for file, now in self._stamps_of(self.saved.pack.files).items()
        }
        self.last_sound = self.saved.pack.ruleset or self.last_sound
        is_sound = self.saved.pack.ruleset is not None
        self.edits = [
            edit for edit in kept.edits if edit.covered or not is_sound or edit.value != self.on_disk(edit)
        ]
        self._removed_sides = kept.removed_sides
        self._compile()

    def _compile(self) -> None:
        self.pack, self.edit_errors, self._edited = self.saved.pack, (), {}
        try:
            if edits := [edit for edit in self.edits if not self.is_orphaned(edit)]:
                self._edited = self.saved.edited(edits)
                self.pack = check_with_tests(self.workspace.pack, overlays=self._edited)
        except PackError as error:
            self.edit_errors = error.diagnostics
        self.drawn = self.last_sound = self.pack.ruleset or self.last_sound
        if self.drawn is None and self.saved.is_readable:
            self.drawn = partial_rules(self.pack, self.saved.inherited, self.workspace.pack.stem)
        self.revision += 1
        self._read_art()

    def _read_art(self) -> None:
        if self.pack.ruleset:
            found = read_art(self.pack)
        elif self.drawn and not self.last_sound:
            found = read_art(replace(self.pack, ruleset=self.drawn))[0], []
        else:
            found = self.art, []
        if found != (self.art, self.art_mistakes):
            self.art, self.art_mistakes = found
            self.revision += 1

    def on_disk(self, edit: Edit) -> Any:
        return value_at(self.saved.pack.content, edit.address)

    def line_on_disk(self, span: Span) -> int:
        """Line numbers are shown as in the file, which lacks the lines that unsaved edits add."""
        return self.saved.line_on_disk(span, self._edited)

    def described(self, diagnostic: Diagnostic) -> Json:
        return diagnostic_data(diagnostic, self.pack.content, self.line_on_disk(diagnostic.span))

    def is_orphaned(self, edit: Edit) -> bool:
        """Whether it changes a tile that was removed or renamed elsewhere."""
        section, id, *field = edit.address
        is_gone = self.saved.is_readable and not self.saved.pack.content.map_at("tiles").has(id)
        return section == "tiles" and bool(field) and is_gone

    def is_in_conflict(self, edit: Edit) -> bool:
        """Whether its field was changed elsewhere since the edit began."""
        is_changed = self.on_disk(edit) not in (edit.was, edit.value)
        return not self.edit_errors and (is_changed or self.is_orphaned(edit))

    def need_tile(self, tile: str) -> None:
        if not self.pack.content.map_at("tiles").has(tile):
            raise NotFound(f'there is no tile called "{tile}"')

    def fields_of(self, tile: str) -> Json:
        self.need_tile(tile)
        fields = value_at(self.pack.content, ("tiles", tile))
        return fields if isinstance(fields, dict) else {}

    def playable_rules(self) -> Ruleset:
        with self.lock:
            self.refresh()
            if self.pack.ruleset is None or self.edit_errors:
                first = most_severe(self.edit_errors or self.pack.diagnostics)
                place = f"{first.span.file}, line {self.line_on_disk(first.span)}"
                raise Refused(f"mend the pack first: {first.message} ({place})")
            return self.pack.ruleset

    def set(self, address: Address, value: Any, seen: Any = None) -> None:
        """`seen` is what the designer saw there before typing. None resets a rule or a param."""
        if value is None and address[0] != "tiles":
            value = self.usual_value(address)
        edit = Edit(address=address, value=value, was=seen)
        self._keep(with_edit(self.edits, edit, self.saved.pack.content))

    def usual_value(self, address: Address) -> Any:
        """The parents' value of a rule or a param. A param of this pack's own has only its saved value."""
        inherited = value_at(self.saved.inherited, address)
        is_own_param = inherited is None and address[0] == "params"
        return value_at(self.saved.pack.content, address) if is_own_param else inherited

    def switch_upgraded_side(self, tile: str, is_on: bool, seen: Any = None) -> None:
        """A side that is switched on again comes back as it was, even after a Save."""
        address = ("tiles", tile, "upgraded")
        side, inherited = value_at(self.pack.content, address), value_at(self.saved.inherited, address)
        if is_on == (side is not None):
            return
        removed = self._removed_sides.pop(tile, None)
        if not is_on:
            if side != inherited:
                self._removed_sides[tile] = side
            self.set(address, None, seen)
        elif any(edit.address == address for edit in self.edits):
            self.revert(address)
        else:
            self.set(address, removed or inherited or _BLANK_SIDE)

    def revert(self, address: Address) -> None:
        """Drop the edits at this address and inside it."""
        self._keep(without_edit(self.edits, address))

    def keep_mine(self, address: Address) -> None:
        """Let an edit replace what was written elsewhere, now that the designer has seen both."""
        seen = {"was": value_at(self.saved.pack.content, address)}
        self._keep([edit.model_copy(update=seen) if edit.address == address else edit for edit in self.edits])

    def _keep(self, edits: list[Edit]) -> None:
        if edits or self._removed_sides:
            self.workspace.make_saves()
        write_edits(self._edits_file, EditsFile(edits=edits, removed_sides=self._removed_sides))
        self._stamps[self._edits_file] = stamp(self._edits_file)
        self.edits = edits
        self._compile()

    def save(self) -> None:
        if conflict := next(filter(self.is_in_conflict, self.edits), None):
            raise Refused(f"{'.'.join(conflict.address)} was changed elsewhere too: choose which to keep")
        after, before = self.saved.edited(self.edits), self.saved.texts
        changed = {file: text for file, text in after.items() if text != before[file]}
        for file in changed:
            if (self.workspace.unwritten.get(file) or file_text(file)) != before[file]:
                raise Refused(f"{file.name} has just changed elsewhere: look at it, and save again")
        for file, text in changed.items():
            rewrite(file, text)
        write_edits(self._edits_file, EditsFile(removed_sides=self._removed_sides))
        self._read(self.saved.pack.files)
