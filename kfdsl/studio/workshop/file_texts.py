"""The text of a pack's files, as the YAML tab shows and changes it."""

from collections import OrderedDict
from pathlib import Path

from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.editing.text_merge import merged
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.refusals import NotFound
from kfdsl.yamlio.encoding import LINE_END

_MOST_VERSIONS = 20


class FileTexts:
    """A page has plain line ends. It says which version it typed in, since the text may change meanwhile."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._versions: OrderedDict[str, str] = OrderedDict()

    def shown(self, name: str) -> Json:
        file = self._file(name)
        text = LINE_END.sub("\n", self._workshop.texts[file])
        return {"path": str(file), "text": text, "version": self._remember(text)}

    def change(self, name: str, typed: str, version: str, step: str | None) -> str:
        """Gives the version of the typed text."""
        workshop, file = self._workshop, self._file(name)
        now = self.shown(name)["text"]
        seen = self._versions.get(version)
        text = typed if seen == now else None if seen is None else merged(seen, typed, now)
        line_end = LINE_END.search(workshop.texts[file])
        with_line_ends = (typed if text is None else text).replace("\n", line_end[0] if line_end else "\n")
        unsaved = workshop.with_texts({file: with_line_ends}, "Edited as YAML")
        if text is None:  # the designer must choose between the typed text and the file
            clashing = unsaved.drafts[name].model_copy(update={"was": seen or ""})
            unsaved = unsaved.but(drafts=unsaved.drafts | {name: clashing})
        workshop.change(unsaved, step)
        return self._remember(typed)

    def _file(self, name: str) -> Path:
        file = next((file for file in self._workshop.texts if file.name == name), None)
        if file is None:
            raise NotFound(f'the pack has no file called "{name}" that can be read')
        return file

    def _remember(self, text: str) -> str:
        version = fingerprint(text)
        self._versions[version] = text
        self._versions.move_to_end(version)
        if len(self._versions) > _MOST_VERSIONS:
            self._versions.popitem(last=False)
        return version
