"""The files that are open in the editor, and the packs that they are part of."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from kfdsl.packs.files import readable_text, real_path
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.pack_of_file import owner_of
from kfdsl.scenarios.check import check_with_tests
from kfdsl.support.diagnostics import Diagnostic, Span

_USUAL_PARENT = "base"


class OpenDocuments:
    """The open files, by their real paths. Their text stands in for the saved one, in parents too."""

    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._owners: dict[Path, Path | None] = {}
        self._checked: dict[Path, Pack] = {}
        self._readable: dict[Path, Pack] = {}

    def edit(self, file: Path, text: str) -> None:
        self._texts[file] = text
        self._forget(file)

    def close(self, file: Path) -> None:
        self._texts.pop(file, None)
        self._readable.pop(file, None)
        self._forget(file)

    def forget_saved_files(self) -> None:
        self._owners.clear()
        self._checked.clear()

    def text(self, file: Path) -> str:
        return self._texts[file] if file in self._texts else readable_text(file, {}) or ""

    def pack_of(self, file: Path) -> Pack | None:
        """The checked pack that a file is part of, or None for YAML that is no part of one."""
        if file not in self._owners:
            self._owners[file] = owner_of(file, self._texts)
        owner = self._owners[file]
        if owner and owner not in self._checked:
            self._checked[owner] = check_with_tests(owner, (), self._texts)
        pack = self._checked[owner] if owner else None
        if pack and pack.vocabulary.pieces.kinds:
            self._readable[file] = pack
        return pack

    def names_for(self, file: Path) -> Pack | None:
        """The pack to suggest names from: this file's, as it last could be read, or else the usual parent."""
        is_begun = len(self.text(file).split()) > 1
        if self.pack_of(file) is None and is_begun and file not in self._readable:
            return None
        if file not in self._readable:
            self._readable[file] = open_pack(_USUAL_PARENT)
        return self._readable[file]

    def diagnostics(self) -> dict[Path, list[Diagnostic]]:
        """The mistakes of every pack with an open file, by the file that each is in."""
        found: dict[Path, list[Diagnostic]] = defaultdict(list, {file: [] for file in self._texts})
        for opened in self._texts:
            pack = self.pack_of(opened)
            for diagnostic in pack.diagnostics if pack else ():
                file = real_path(diagnostic.span.file)
                if file not in self._texts and not file.is_file():
                    file, diagnostic = opened, replace(diagnostic, span=Span(str(opened)), fix=None)
                if diagnostic not in found[file]:
                    found[file].append(diagnostic)
        return dict(found)

    def _forget(self, file: Path) -> None:
        """Drop the packs with a file in this folder, and those with errors, which this file may mend."""
        self._owners.clear()
        self._checked = {
            owner: pack
            for owner, pack in self._checked.items()
            if pack.ruleset and file.parent not in {real_path(each).parent for each in pack.files}
        }
