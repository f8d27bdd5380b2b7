"""The pack being worked on: its files, and the draft that is not saved yet."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.addresses import Addresses
from kfdsl.packs.editing.draft import PackDraft
from kfdsl.packs.editing.history import EditHistory, Unsaved, UnsavedFile
from kfdsl.packs.editing.line_merge import old_line
from kfdsl.packs.editing.removals import Removal
from kfdsl.packs.editing.three_way import MergedText, merged
from kfdsl.packs.files import yaml_files
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.render import Art, read_art
from kfdsl.runner.saves import EDITS_FILE
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.diagnostics import diagnostic_data
from kfdsl.studio.workshop.partial_rules import partial_rules
from kfdsl.studio.workshop.requests import (
    Line,
)
from kfdsl.studio.workshop.stored_edits import read_unsaved, write_unsaved
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.refusals import NotFound, Refused, most_severe
from kfdsl.yamlio.atomic_write import rewrite_all
from kfdsl.yamlio.encoding import file_text


class Workshop:
    """The state of the work on one pack. Call `refresh` first, and among threads hold the `lock`.

    `saved` is the pack on disk, and `draft` has the unsaved texts, merged with what changed on disk since.
    `drawn` is what the pictures show: the last ruleset without an error, or, if the pack has had errors since
    the studio started, the parts of it that have none. `revision` goes up whenever anything here changes.
    """

    saved: PackDraft
    draft: PackDraft
    unsaved: Unsaved
    conflicts: dict[str, MergedText]  # by the file's name

    def __init__(self, workspace: Workspace, lock: AbstractContextManager[object] | None = None) -> None:
        self.workspace = workspace
        self.lock = lock or nullcontext()
        self.revision = 0
        self.on_open: Callable[[], None] = lambda: None
        self.open()

    def open(self) -> None:
        """Start afresh on the workspace's pack."""
        self.history = EditHistory()
        self.emptied: dict[Address, Removal] = {}  # what went with the value of a box, until it is typed anew
        self.drawn: Ruleset | None = None
        self.last_sound: Ruleset | None = None
        self.art = Art()
        self.art_mistakes: list[Diagnostic] = []
        self._read(())
        self.on_open()

    @property
    def pack(self) -> Pack:
        return self.draft.pack

    @property
    def texts(self) -> dict[Path, str]:
        return self.draft.texts

    def _stamps_of(self, files: tuple[Path, ...]) -> dict[Path, Stamp]:
        pack, edits = self.workspace.pack, self.workspace.save_file(EDITS_FILE)
        return {file: stamp(file) for file in (*(yaml_files(pack) or [pack]), *files, edits)}

    def refresh(self) -> None:
        """Take in what has changed on disk."""
        if self._stamps_of(tuple(self._stamps)) != self._stamps:
            self._read(tuple(self._stamps))
        self._read_art()

    def _read(self, files: tuple[Path, ...]) -> None:
        # Stamped before the reading, so that a save during it is not missed.
        before, overlays = self._stamps_of(files), self.workspace.unwritten
        self.saved = self.draft = self._last_checked = PackDraft.of(
            check_with_tests(self.workspace.pack, overlays=overlays), overlays
        )
        unsaved = read_unsaved(self.workspace, self.saved)
        self._stamps = {
            file: before.get(file, now) for file, now in self._stamps_of(self.saved.pack.files).items()
        }
        self.last_sound = self.saved.pack.ruleset or self.last_sound
        self._take(unsaved)

    def _take(self, unsaved: Unsaved) -> None:
        """Lay these texts over the files. One whose file is gone waits for it."""
        texts, files, self.conflicts = dict(self.saved.texts), dict(unsaved.files), {}
        for file, on_disk in self.saved.texts.items():
            if own := files.get(file.name):
                joined = merged(own.was, own.text, on_disk, str(file))
                texts[file] = joined.keeping_mine
                if joined.has_conflict:
                    self.conflicts[file.name] = joined
                elif texts[file] == on_disk:
                    del files[file.name]
        self.unsaved = Unsaved(files=files, removals=unsaved.removals)
        self.draft = self.checked(texts)
        # The draft may name other parents.
        self._stamps = {file: stamp(file) for file in self.pack.files} | self._stamps
        self.addresses = Addresses(self.draft.content)
        self.drawn = self.last_sound = self.pack.ruleset or self.last_sound
        if self.drawn is None and self.draft.is_readable:
            self.drawn = partial_rules(self.pack, self.draft.inherited, self.workspace.pack.stem)
        self.revision += 1
        self._read_art()

    def checked(self, texts: Mapping[Path, str]) -> PackDraft:
        """The draft with these texts, whose pack has its warnings and the mistakes of its tests."""
        known = [each for each in (self.saved, self.draft, self._last_checked) if each.texts == texts]
        if not known:
            pack = check_with_tests(self.workspace.pack, overlays=texts)
            self._last_checked = PackDraft.of(pack, texts, self.draft)
        return known[0] if known else self._last_checked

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

    def line_on_disk(self, span: Span) -> int:
        """The number that a line of the draft has in the saved file."""
        file = Path(span.file)
        return (
            old_line(self.saved.texts[file], self.texts[file], span.line) if file in self.texts else span.line
        )

    def described(self, diagnostic: Diagnostic) -> Json:
        return diagnostic_data(diagnostic, self.addresses, self.line_on_disk(diagnostic.span))

    def file_called(self, name: str) -> Path:
        file = next((file for file in self.texts if file.name == name), None)
        if file is None:
            raise NotFound(f'the pack has no file called "{name}" that can be read')
        return file

    def need_pack(self, pack: str) -> None:
        """Refuse a change that is meant for another pack, as a page that outlived its studio may send."""
        if pack != str(self.workspace.pack):
            raise Refused(
                f"this was meant for {Path(pack).name}, and the studio has {self.workspace.pack} open"
            )

    def need_tile(self, tile: str) -> None:
        if not self.pack.content.map_at("tiles").has(tile):
            raise NotFound(f'there is no tile called "{tile}"')

    def playable_rules(self) -> Ruleset:
        with self.lock:
            self.refresh()
            if self.pack.ruleset is None:
                first = most_severe(self.pack.diagnostics)
                place = f"{first.span.file}, line {self.line_on_disk(first.span)}"
                raise Refused(f"mend the pack first: {first.message} ({place})")
            return self.pack.ruleset

    def change(
        self,
        texts: Mapping[Path, str],
        step: str | None = None,
        removals: Sequence[Removal] | None = None,
        began_as: Mapping[Path, str] | None = None,
    ) -> None:
        """Give some files new texts, as one step of Undo. For `step`, see EditHistory.

        `began_as` is what the designer took a file to hold, where it has changed unseen.
        """
        files = dict(self.unsaved.files)
        for file, text in texts.items():
            if text != self.texts[file]:
                was = files[file.name].was if file.name in self.conflicts else self.saved.texts[file]
                files[file.name] = UnsavedFile(text=text, was=(began_as or {}).get(file, was))
        kept = self.unsaved.removals if removals is None else list(removals)
        self._step(Unsaved(files=files, removals=kept), step)

    def settle_conflict(self, file: Line, keep_mine: bool) -> None:
        """Choose between the lines that clash. All other work of both sides stays."""
        if conflict := self.conflicts.get(file):
            text = conflict.keeping_mine if keep_mine else conflict.keeping_theirs
            settled = UnsavedFile(text=text, was=self.saved.texts[self.file_called(file)])
            self._step(Unsaved(files=self.unsaved.files | {file: settled}, removals=self.unsaved.removals))

    def discard(self, file: Line | None) -> None:
        """Go back to what one file says, or with None to what all say."""
        files = {name: text for name, text in self.unsaved.files.items() if file not in (name, None)}
        self.emptied.clear()
        self._step(Unsaved(files=files, removals=self.unsaved.removals))

    def undo(self) -> None:
        self._travel(is_redo=False)

    def redo(self) -> None:
        self._travel(is_redo=True)

    def _travel(self, is_redo: bool) -> None:
        if unsaved := self.history.next_step(is_redo):
            left = self.unsaved
            self._keep(unsaved)
            self.history.take_step(is_redo, left)
            self.emptied.clear()

    def _step(self, unsaved: Unsaved, step: str | None = None) -> None:
        if unsaved != (before := self.unsaved):
            self._keep(unsaved)
            self.history.record(before, step)

    def _keep(self, unsaved: Unsaved) -> None:
        before = self.unsaved
        self._take(unsaved)
        try:
            file = write_unsaved(self.workspace, self.unsaved)
        except (Refused, PackError):
            self._take(before)
            raise
        self._stamps[file] = stamp(file)

    def save(self) -> list[str]:
        """Write the draft's texts, and give the names of the files that were written."""
        before = self.saved.texts
        if gone := self.unsaved.files.keys() - {file.name for file in before}:
            raise Refused(
                f"{min(gone)} is gone, or cannot be read: bring it back, or discard your changes to it"
            )
        if self.conflicts:
            raise Refused(f"{min(self.conflicts)} was changed elsewhere too: choose which to keep")
        changed = {file: text for file, text in self.texts.items() if text != before[file]}
        for file in changed:
            if (self.workspace.unwritten.get(file) or file_text(file)) != before[file]:
                raise Refused(f"{file.name} has just changed elsewhere: look at it, and save again")
        rewrite_all(changed)
        self._stamps |= {file: stamp(file) for file in changed}
        self.history.note_save(
            {file.name: UnsavedFile(text=changed[file], was=before[file]) for file in changed}
        )
        self.saved = self.draft
        self.emptied.clear()
        self._keep(Unsaved(removals=self.unsaved.removals))
        return [file.name for file in changed]
