"""The texts that are not saved yet, and the earlier ones that Undo goes back to."""

from collections import deque
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from kfdsl.packs.editing.removals import Removal
from kfdsl.packs.editing.three_way import merged

_MOST_STEPS = 200


class UnsavedFile(BaseModel, frozen=True):
    """A file's new `text`. It began as `was`, so whatever else the file now has came from outside."""

    text: str
    was: str


class Unsaved(BaseModel, frozen=True):
    """The changed files by name, and the removals. Those outlast a Save, so that they can be taken back."""

    format: Literal[2] = 2
    files: dict[str, UnsavedFile] = {}
    removals: list[Removal] = []


class EditHistory:
    def __init__(self) -> None:
        # Each step is kept with the number of Saves that came before it.
        self.past: deque[tuple[Unsaved, int]] = deque(maxlen=_MOST_STEPS)
        self.future: deque[tuple[Unsaved, int]] = deque()
        self._saves: list[dict[str, UnsavedFile]] = []
        self._step: str | None = None

    def record(self, before: Unsaved, step: str | None) -> None:
        """Note a change. Those in a row with the same `step`, such as typed letters, are undone as one."""
        if step is None or step != self._step:
            self.past.append((before, len(self._saves)))
        self._step = step
        self.future.clear()

    def note_save(self, written: Mapping[str, UnsavedFile]) -> None:
        self._step = None
        self._saves.append(dict(written))

    def next_step(self, is_redo: bool) -> Unsaved | None:
        """Where Undo or Redo leads. Going past a Save leaves the files alone: the old text is unsaved."""
        if not (steps := self.future if is_redo else self.past):
            return None
        unsaved, saves = steps[-1]
        files = dict(unsaved.files)
        for name, written in (each for save in self._saves[saves:] for each in save.items()):
            then = files.get(name)
            text = merged(then.was, then.text, written.was).keeping_theirs if then else written.was
            files[name] = UnsavedFile(text=text, was=written.text)
        return Unsaved(files=files, removals=unsaved.removals)

    def take_step(self, is_redo: bool, left: Unsaved) -> None:
        self._step = None
        (self.future if is_redo else self.past).pop()
        (self.past if is_redo else self.future).append((left, len(self._saves)))
