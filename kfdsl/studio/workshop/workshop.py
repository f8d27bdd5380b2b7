"""The pack being worked on: its files, with what is not saved yet laid over them."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.files import yaml_files
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.render import Art, read_art
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.diagnostics import Addresses, diagnostic_data
from kfdsl.studio.workshop.editing.drafted_pack import DraftedPack
from kfdsl.studio.workshop.editing.edits import (
    Draft,
    Edit,
    Unsaved,
    read_unsaved,
    value_at,
    with_edit,
    without_edit,
    write_unsaved,
)
from kfdsl.studio.workshop.editing.history import History, Moment
from kfdsl.studio.workshop.editing.text_merge import merged, old_line
from kfdsl.studio.workshop.partial_rules import partial_rules
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.refusals import NotFound, Refused, most_severe
from kfdsl.yamlio.atomic_write import rewrite_all
from kfdsl.yamlio.encoding import file_text

_EDITS_FILE = "unsaved-edits.json"
_MOST_REASONS = 10


class Workshop:
    """Hold `lock`, and call `refresh` first.

    `saved` is the pack on disk, `drafted` has the drafts in it, and `pack` and `texts` have the edits too.
    `drawn` is what the pictures show: the last ruleset without an error, or, if the pack has had errors since
    the studio started, the parts of it that have none. `revision` goes up whenever anything here changes.
    """

    saved: DraftedPack
    drafted: DraftedPack
    pack: Pack
    texts: dict[Path, str]
    unsaved: Unsaved

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.lock = threading.RLock()
        self.revision = 0
        self.open()

    def open(self) -> None:
        """Start afresh on the workspace's pack."""
        self.history = History()
        self.drawn: Ruleset | None = None
        self.last_sound: Ruleset | None = None
        self.art = Art()
        self.art_mistakes: list[Diagnostic] = []
        self.edit_errors: tuple[Diagnostic, ...] = ()  # why the edits cannot be written into the files
        self._read(())

    @property
    def edits(self) -> list[Edit]:
        return self.unsaved.edits

    @property
    def _edits_file(self) -> Path:
        return self.workspace.save_file(_EDITS_FILE)

    def _stamps_of(self, files: tuple[Path, ...]) -> dict[Path, Stamp]:
        pack = self.workspace.pack
        return {file: stamp(file) for file in (*(yaml_files(pack) or [pack]), *files, self._edits_file)}

    def refresh(self) -> None:
        """Take in what has changed on disk."""
        if any(stamp(file) != old for file, old in self._stamps.items()) or (
            self._stamps_of(()).keys() - self._stamps.keys()
        ):
            before = self.saved.texts
            self._read(tuple(self._stamps))
            if self.saved.texts != before:
                self.history.forget_what_was_saved()
        self._read_art()

    def _read(self, files: tuple[Path, ...]) -> None:
        # Stamped before the reading, so that a save during it is not missed.
        before = self._stamps_of(files)
        kept = read_unsaved(self._edits_file)
        self.saved = self.drafted = DraftedPack(self.workspace.pack, self.workspace.unwritten)
        self._stamps = {
            file: before.get(file, now) for file, now in self._stamps_of(self.saved.pack.files).items()
        }
        self.last_sound = self.saved.pack.ruleset or self.last_sound
        self._take(kept)

    def _take(self, unsaved: Unsaved) -> None:
        """Lay this over the files, without what they say already."""
        on_disk = {file.name: text for file, text in self.saved.texts.items()}
        drafts = {name: _brought_up_to(on_disk.get(name), draft) for name, draft in unsaved.drafts.items()}
        drafts = {name: draft for name, draft in drafts.items() if draft.text != on_disk.get(name)}
        self.drafted = self._with_drafts(self.saved.texts, drafts)
        # A draft may name other parents.
        self._stamps = {file: stamp(file) for file in self.drafted.pack.files} | self._stamps
        is_sound = self.drafted.pack.ruleset is not None
        edits = [
            edit for edit in unsaved.edits if edit.covered or not is_sound or edit.value != self.on_disk(edit)
        ]
        self.unsaved = unsaved.but(edits=edits, drafts=drafts)
        self._compile()

    def _with_drafts(self, files: Mapping[Path, str], drafts: Mapping[str, Draft]) -> DraftedPack:
        texts = {
            file: drafts[file.name].text if file.name in drafts else text for file, text in files.items()
        }
        known = (each for each in (self.saved, self.drafted) if each.texts == texts)
        return next(known, None) or DraftedPack(self.workspace.pack, texts, self.drafted)

    def _compile(self) -> None:
        self.pack, self.texts, self.edit_errors = self.drafted.pack, self.drafted.texts, ()
        try:
            if edits := [edit for edit in self.edits if not self.drafted.is_orphaned(edit)]:
                self.texts = self.drafted.edited(edits)
                self.pack = check_with_tests(self.workspace.pack, overlays=self.texts)
        except PackError as error:
            self.edit_errors = error.diagnostics
        self._addresses = Addresses(self.pack.content)
        self.drawn = self.last_sound = self.pack.ruleset or self.last_sound
        if self.drawn is None and self.drafted.is_readable:
            self.drawn = partial_rules(self.pack, self.drafted.inherited, self.workspace.pack.stem)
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
        """What the field holds without the edit."""
        return value_at(self.drafted.content, edit.address)

    def line_on_disk(self, span: Span) -> int:
        """Line numbers are shown as in the file, which lacks the lines that unsaved edits add."""
        file = Path(span.file)
        return (
            old_line(self.saved.texts[file], self.texts[file], span.line) if file in self.texts else span.line
        )

    def described(self, diagnostic: Diagnostic) -> Json:
        return diagnostic_data(diagnostic, self._addresses, self.line_on_disk(diagnostic.span))

    def is_in_conflict(self, edit: Edit) -> bool:
        """Whether its field was changed elsewhere since the edit began."""
        is_changed = self.on_disk(edit) not in (edit.was, edit.value)
        return not self.edit_errors and (is_changed or self.drafted.is_orphaned(edit))

    def saved_text(self, name: str) -> str | None:
        return next((text for file, text in self.saved.texts.items() if file.name == name), None)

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

    def set(self, address: Address, value: Any, seen: Any = None, step: str | None = None) -> None:
        """None removes what is there. `seen` is what the designer saw there. For `step`, see History."""
        self.change(self.with_value(self.unsaved, address, value, seen), step)

    def with_value(self, unsaved: Unsaved, address: Address, value: Any, seen: Any = None) -> Unsaved:
        edit = Edit(address=address, value=value, was=seen)
        return unsaved.but(edits=with_edit(unsaved.edits, edit, self.drafted.content))

    def with_texts(self, texts: Mapping[Path, str], reason: str) -> Unsaved:
        """What is unsaved once these texts, which were made from `self.texts`, are the drafts."""
        drafts = dict(self.unsaved.drafts)
        for file, text in (self.texts | dict(texts)).items():
            old = drafts.get(file.name) or Draft(text="", was=self.saved.texts[file])
            reasons = [reason] if text != self.texts[file] else []
            if self.texts[file] != self.drafted.texts[file]:
                reasons.insert(0, "Edited in the forms")
            reasons = list(dict.fromkeys([*old.reasons, *reasons]))[-_MOST_REASONS:]
            drafts[file.name] = Draft(text=text, was=old.was, reasons=tuple(reasons))
        # The texts hold the edits, but not those that could not be written.
        waiting = self.edits if self.edit_errors else list(filter(self.drafted.is_orphaned, self.edits))
        if not self.edit_errors:
            self._refuse_a_conflict([edit for edit in self.edits if edit not in waiting])
        return self.unsaved.but(edits=waiting, drafts=drafts, removed_tiles=self._removed_tiles())

    def revert(self, address: Address) -> None:
        """Drop the edits at this address and inside it. The empty address drops the drafts too."""
        drafts = self.unsaved.drafts if address else {}
        self.change(self.unsaved.but(edits=without_edit(self.edits, address), drafts=drafts))

    def keep_mine(self, address: Address) -> None:
        """Let an edit replace what was written elsewhere, now that the designer has seen both."""
        seen = {"was": value_at(self.drafted.content, address)}
        edits = [edit.model_copy(update=seen) if edit.address == address else edit for edit in self.edits]
        self.change(self.unsaved.but(edits=edits))

    def settle_draft(self, name: str, keep: bool) -> None:
        """Drop a draft, or let it replace what was written elsewhere."""
        drafts, on_disk = dict(self.unsaved.drafts), self.saved_text(name)
        draft = drafts.pop(name, None)
        if keep and draft and on_disk is not None:
            drafts[name] = draft.model_copy(update={"was": on_disk})
        self.change(self.unsaved.but(drafts=drafts))

    def change(self, unsaved: Unsaved, step: str | None = None) -> None:
        """One step that Undo can take back."""
        before = self.unsaved
        if unsaved != before:
            self._keep(unsaved)
            self.history.record(before, step)

    def undo(self) -> None:
        if self.history.past:
            before = self.unsaved
            self._keep(self._as_of(self.history.past[-1]))
            self.history.undo(before)

    def redo(self) -> None:
        if self.history.future:
            before = self.unsaved
            self._keep(self._as_of(self.history.future[-1]))
            self.history.redo(before)

    def _as_of(self, moment: Moment) -> Unsaved:
        """Going back past a Save leaves the files alone. What they held becomes a draft."""
        if moment.files is None:
            return moment.unsaved
        then = self._with_drafts(moment.files, moment.unsaved.drafts)
        edits = [edit for edit in moment.unsaved.edits if not then.is_orphaned(edit)]
        drafts = {
            file.name: Draft(
                text=text, was=self.saved.texts[file], reasons=("Undone or redone after a Save",)
            )
            for file, text in (then.edited(edits) if edits and then.is_readable else then.texts).items()
        }
        return moment.unsaved.but(edits=[], drafts=drafts)

    def _keep(self, unsaved: Unsaved) -> None:
        before = self.unsaved
        self._take(unsaved)
        try:
            if self.unsaved != Unsaved():
                self.workspace.make_saves()
            write_unsaved(self._edits_file, self.unsaved)
        except (Refused, PackError):
            self._take(before)
            raise
        self._stamps[self._edits_file] = stamp(self._edits_file)

    def _removed_tiles(self) -> dict[str, Any]:
        """The fields of each removed tile that no parent has, for when the files no longer hold them."""
        contents = self.drafted.content, self.drafted.inherited, self.pack.content
        known, inherited, present = (content.map_at("tiles") for content in contents)
        own = [id for id in known if known.has(id) and not (inherited.has(id) or present.has(id))]
        earlier = {id: fields for id, fields in self.unsaved.removed_tiles.items() if not present.has(id)}
        return earlier | {id: value_at(known, (id,)) for id in own}

    def _refuse_a_conflict(self, edits: list[Edit]) -> None:
        if conflict := next(filter(self.is_in_conflict, edits), None):
            raise Refused(f"{'.'.join(conflict.address)} was changed elsewhere too: choose which to keep")

    def save(self) -> list[Path]:
        """Gives the files that were written."""
        self._refuse_a_conflict(self.edits)
        for name, draft in self.unsaved.drafts.items():
            if draft.was != self.saved_text(name):
                raise Refused(f"{name} was changed elsewhere too: choose which to keep")
        before = self.saved.texts
        after = self.drafted.edited(self.edits) if self.edits else self.drafted.texts
        changed = {file: text for file, text in after.items() if text != before[file]}
        for file in changed:
            if (self.workspace.unwritten.get(file) or file_text(file)) != before[file]:
                raise Refused(f"{file.name} has just changed elsewhere: look at it, and save again")
        rewrite_all(changed)
        self.history.note_save(before)
        write_unsaved(
            self._edits_file, self.unsaved.but(edits=[], drafts={}, removed_tiles=self._removed_tiles())
        )
        self._read(self.saved.pack.files)
        return list(changed)


def _brought_up_to(on_disk: str | None, draft: Draft) -> Draft:
    """With what was changed in the file since it began. If the two clash, it stays as it is."""
    if on_disk is None or on_disk == draft.was:
        return draft
    text = merged(draft.was, draft.text, on_disk)
    return draft if text is None else Draft(text=text, was=on_disk, reasons=draft.reasons)
