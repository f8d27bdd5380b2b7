"""The pack's files with their drafts, on which edits are laid."""

from collections.abc import Sequence
from pathlib import Path

from kfdsl.studio.workshop.editing.edits import Edit, other_faces
from kfdsl.studio.workshop.editing.placing import EditedFiles
from kfdsl.studio.workshop.editing.saved_pack import SavedPack
from kfdsl.support.diagnostics import PackError


class DraftedPack(SavedPack):
    _applied: Sequence[tuple[Edit, dict[Path, str]]] = ()  # the last run of edits, with the texts after each

    def edited(self, edits: Sequence[Edit]) -> dict[Path, str]:
        """The text of every own file with the edits in it. Raises PackError."""
        if not self.is_readable:
            raise PackError(self.pack.diagnostics)
        faces = other_faces(self.content)
        removed_faces = {("tiles", faces.get(edit.address[1])) for edit in edits if edit.removes_a_tile}
        wanted = [edit for edit in edits if len(edit.address) < 3 or edit.address[:2] not in removed_faces]
        # Typing changes only the last edit, and writing one into a long file is slow.
        applied = []
        for edit, earlier in zip(wanted, self._applied, strict=False):
            if edit != earlier[0]:
                break
            applied.append(earlier)
        files = EditedFiles(self, applied[-1][1] if applied else self.texts)
        for edit in wanted[len(applied) :]:
            files.apply(edit)
            applied.append((edit, dict(files.texts)))
        self._applied = applied
        return files.texts

    def is_orphaned(self, edit: Edit) -> bool:
        """Whether it changes a tile, a piece or the like that was removed or renamed elsewhere."""
        if len(edit.address) < 3 or not self.is_readable:
            return False
        return not self.content.map_at(edit.address[0]).has(edit.address[1])
