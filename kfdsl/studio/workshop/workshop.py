"""The pack being worked on: its files, with the unsaved edits laid over them."""

import threading
from pathlib import Path
from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.files import yaml_files
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.render import Art, read_art
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.errors import NotFound, Refused, gravest
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.edits import Edit, read_edits, value_at, with_edit, without_edit, write_edits
from kfdsl.studio.workshop.pack_source import Manuscript
from kfdsl.studio.workspace import Premises, Stamp, stamp
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.atomic_write import rewrite
from kfdsl.yamlio.encoding import file_text

_EDITS_FILE = "unsaved-edits.json"


class Workshop:
    """Hold `lock`, and call `refresh` first.

    `pack` has the edits in it. `drawn` is the last ruleset without an error, for pictures while one is typed.
    `revision` goes up whenever anything here changes.
    """

    pack: Pack
    saved: Manuscript
    edits: list[Edit]
    _edited: dict[Path, str]

    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.lock = threading.RLock()
        self.revision = 0
        self.drawn: Ruleset | None = None
        self.art: Art = {}
        self.art_mistakes: list[Diagnostic] = []
        self.obstacles: tuple[Diagnostic, ...] = ()  # to writing the edits into the files
        self._read(())

    @property
    def _edits_file(self) -> Path:
        return self.premises.save_file(_EDITS_FILE)

    def _stamps_of(self, files: tuple[Path, ...]) -> dict[Path, Stamp]:
        pack = self.premises.pack
        return {file: stamp(file) for file in (*(yaml_files(pack) or [pack]), *files, self._edits_file)}

    def refresh(self) -> None:
        """Take in what has changed on disk."""
        if self._stamps != self._stamps_of(self.saved.pack.files):
            self._read(self.saved.pack.files)
        self._read_art()

    def _read(self, files: tuple[Path, ...]) -> None:
        # Stamped before the reading, so that a save during it is not missed.
        before = self._stamps_of(files)
        edits = read_edits(self._edits_file)
        self.saved = Manuscript(self.premises.pack, self.premises.unwritten)
        self._stamps = {
            file: before.get(file, now) for file, now in self._stamps_of(self.saved.pack.files).items()
        }
        self.drawn = self.saved.pack.ruleset or self.drawn
        is_sound = self.saved.pack.ruleset is not None
        self.edits = [edit for edit in edits if not (is_sound and edit.value == self.on_disk(edit))]
        self._compile()

    def _compile(self) -> None:
        self.pack, self.obstacles, self._edited = self.saved.pack, (), {}
        try:
            if edits := [edit for edit in self.edits if not self.is_orphaned(edit)]:
                self._edited = self.saved.edited(edits)
                self.pack = check_with_tests(self.premises.pack, overlays=self._edited)
        except PackError as error:
            self.obstacles = error.diagnostics
        self.drawn = self.pack.ruleset or self.drawn
        self.revision += 1
        self._read_art()

    def _read_art(self) -> None:
        found = read_art(self.pack) if self.pack.ruleset else (self.art, [])
        if found != (self.art, self.art_mistakes):
            self.art, self.art_mistakes = found
            self.revision += 1

    def on_disk(self, edit: Edit) -> Any:
        return value_at(self.saved.pack.content, edit.address)

    def line_on_disk(self, span: Span) -> int:
        """The designer looks for it in the file, which lacks the lines that unsaved edits add."""
        return self.saved.line_on_disk(span, self._edited)

    def is_orphaned(self, edit: Edit) -> bool:
        """Whether it changes a tile that was removed or renamed elsewhere."""
        section, id, *field = edit.address
        is_gone = self.saved.is_readable and not self.saved.pack.content.table("tiles").has(id)
        return section == "tiles" and bool(field) and is_gone

    def is_in_conflict(self, edit: Edit) -> bool:
        """Whether its field was changed elsewhere since the edit began."""
        is_changed = self.on_disk(edit) not in (edit.was, edit.value)
        return not self.obstacles and (is_changed or self.is_orphaned(edit))

    def need_tile(self, tile: str) -> None:
        if not self.pack.content.table("tiles").has(tile):
            raise NotFound(f'there is no tile called "{tile}"')

    def fields_of(self, tile: str) -> Json:
        self.need_tile(tile)
        fields = value_at(self.pack.content, ("tiles", tile))
        return fields if isinstance(fields, dict) else {}

    def playable_rules(self) -> Ruleset:
        with self.lock:
            self.refresh()
            if self.pack.ruleset is None or self.obstacles:
                first = gravest(self.obstacles or self.pack.diagnostics)
                place = f"{first.span.file}, line {self.line_on_disk(first.span)}"
                raise Refused(f"mend the pack first: {first.message} ({place})")
            return self.pack.ruleset

    def set(self, address: Address, value: Any, seen: Any = None) -> None:
        """`seen` is what the designer saw there before typing."""
        self._keep(
            with_edit(self.edits, Edit(address=address, value=value, was=seen), self.saved.pack.content)
        )

    def revert(self, address: Address) -> None:
        """Drop the edits at this address and inside it."""
        self._keep(without_edit(self.edits, address))

    def insist(self, address: Address) -> None:
        """Let an edit replace what was written elsewhere, now that the designer has seen both."""
        seen = {"was": value_at(self.saved.pack.content, address)}
        self._keep([edit.model_copy(update=seen) if edit.address == address else edit for edit in self.edits])

    def _keep(self, edits: list[Edit]) -> None:
        if edits:
            self.premises.make_saves()
        write_edits(self._edits_file, edits)
        self._stamps[self._edits_file] = stamp(self._edits_file)
        self.edits = edits
        self._compile()

    def save(self) -> None:
        if conflict := next(filter(self.is_in_conflict, self.edits), None):
            raise Refused(f"{'.'.join(conflict.address)} was changed elsewhere too: choose which to keep")
        after, before = self.saved.edited(self.edits), self.saved.texts
        changed = {file: text for file, text in after.items() if text != before[file]}
        for file in changed:
            if (self.premises.unwritten.get(file) or file_text(file)) != before[file]:
                raise Refused(f"{file.name} has just changed elsewhere: look at it, and save again")
        for file, text in changed.items():
            rewrite(file, text)
        write_edits(self._edits_file, [])
        self._read(self.saved.pack.files)
