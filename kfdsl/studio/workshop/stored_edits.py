"""The file in a pack's saves in which unsaved texts outlast a restart."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from kfdsl.packs.editing.draft import PackDraft
from kfdsl.packs.editing.history import Unsaved, UnsavedFile
from kfdsl.packs.editing.removals import Removal, removed
from kfdsl.packs.editing.three_way import merged
from kfdsl.packs.merge.merging import Address
from kfdsl.runner.saves import EDITS_FILE
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused, message_of
from kfdsl.yamlio.atomic_write import write_atomically


class _StoredEdit(BaseModel):
    address: Address
    value: Any
    covered: list["_StoredEdit"] = []  # the edits of a thing that this one removes


class _FirstFormat(BaseModel):
    """What release 1.1 stored: new values of fields, on top of texts."""

    format: Literal[1]
    edits: list[_StoredEdit] = []
    drafts: dict[str, UnsavedFile] = {}
    removed_sides: dict[str, Any] = {}
    removed_tiles: dict[str, Any] = {}

    def as_texts(self, saved: PackDraft) -> Unsaved:
        own = {file: self.drafts[file.name] for file in saved.texts if file.name in self.drafts}
        draft = saved.with_texts(
            {file: merged(each.was, each.text, saved.texts[file]).keeping_mine for file, each in own.items()}
        )
        gone: dict[Address, Any] = {("tiles", id): tile for id, tile in self.removed_tiles.items()}
        gone |= {("tiles", id, "upgraded"): side for id, side in self.removed_sides.items()}
        removals = [Removal.between(draft.with_values({at: gone[at]}), draft, [at]) for at in gone]
        for edit in (each for outer in self.edits for each in (*outer.covered, outer)):
            if edit.value is None and len(edit.address) == 2:
                draft, removal = removed(draft, [edit.address])
                removals.append(removal)
            else:
                draft = draft.with_values({edit.address: edit.value})
        files = {
            file.name: UnsavedFile(text=text, was=saved.texts[file]) for file, text in draft.texts.items()
        }
        return Unsaved(files=self.drafts | files, removals=removals)


def read_unsaved(workspace: Workspace, saved: PackDraft) -> Unsaved:
    path = workspace.save_file(EDITS_FILE)
    try:
        stored: Unsaved | _FirstFormat = TypeAdapter(Unsaved | _FirstFormat).validate_json(path.read_bytes())
        return stored if isinstance(stored, Unsaved) else stored.as_texts(saved)
    except (FileNotFoundError, NotADirectoryError):
        return Unsaved()
    except ValidationError:
        raise Refused(f"the unsaved edits in {path} are damaged: move that file away, or delete it") from None
    except PackError as error:
        raise Refused(
            f"the unsaved edits in {path} wait for the pack to be mended: {message_of(error)}"
        ) from None


def write_unsaved(workspace: Workspace, unsaved: Unsaved) -> Path:
    path = workspace.save_file(EDITS_FILE)
    if unsaved == Unsaved():
        path.unlink(missing_ok=True)
    else:
        workspace.make_saves()
        write_atomically(path, unsaved.model_dump_json(indent=1).encode())
    return path
