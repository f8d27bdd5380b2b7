"""The steps that Undo takes back and Redo makes again."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

from kfdsl.studio.workshop.editing.edits import Unsaved

_MOST_STEPS = 200


@dataclass(frozen=True)
class Moment:
    """What was unsaved at one time. If the pack was saved since, `files` is what its files held before."""

    unsaved: Unsaved
    files: dict[Path, str] | None = None


class History:
    def __init__(self) -> None:
        self.past: deque[Moment] = deque(maxlen=_MOST_STEPS)
        self.future: deque[Moment] = deque()
        self._step: str | None = None

    def record(self, before: Unsaved, step: str | None) -> None:
        """Changes in a row with the same `step`, such as letters typed into a box, are undone as one."""
        if step is None or step != self._step:
            self.past.append(Moment(before))
        self._step = step
        self.future.clear()

    def undo(self, now: Unsaved) -> None:
        self._step = None
        self.past.pop()
        self.future.append(Moment(now))

    def redo(self, now: Unsaved) -> None:
        self._step = None
        self.future.pop()
        self.past.append(Moment(now))

    def note_save(self, files_before: dict[Path, str]) -> None:
        self._step = None
        for moments in (self.past, self.future):
            for index, moment in enumerate(list(moments)):
                moments[index] = replace(moment, files=moment.files or files_before)

    def forget_what_was_saved(self) -> None:
        """Once a file has changed elsewhere, going back past a Save would take back that change too."""
        self.past = deque((each for each in self.past if each.files is None), _MOST_STEPS)
        self.future = deque(each for each in self.future if each.files is None)
