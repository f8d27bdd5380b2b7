"""The only places that the studio writes to: one pack, and the folder of its saves."""

import os
from dataclasses import dataclass
from pathlib import Path

from kfdsl.packs.archive import is_archive
from kfdsl.packs.files import real_path, ships_with_kfdsl
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused
from kfdsl.support.shipped import PACKS
from kfdsl.support.spelling import numbered
from kfdsl.yamlio import limits
from kfdsl.yamlio.atomic_write import make_private_folder


@dataclass
class Workspace:
    """A pack and its saves. A shipped pack is worked on through a variant, which the first Save makes.

    Until a pack `is_chosen`, the studio offers to make one, or to open one that is beside the variant.
    """

    pack: Path
    shipped: str | None = None
    is_chosen: bool = True

    @classmethod
    def of(cls, name: str, folder: Path) -> "Workspace":
        """The workspace of a pack. The variant of a shipped one goes into `folder`. Raises PackError."""
        if is_archive(Path(name)):
            return cls(real_path(name))
        opened = open_pack(name)
        if opened.path is None:
            raise PackError(opened.diagnostics)
        path = real_path(opened.path)
        if not ships_with_kfdsl(path):
            return cls(path)
        shipped = Path(path.relative_to(real_path(PACKS)).parts[0]).stem
        variants = (real_path(folder) / f"{stem}.yaml" for stem in numbered(f"my_{shipped}"))
        return cls(next(each for each in variants if _is_free_or_variant(each, opened.own_files)), shipped)

    def choose(self, pack: Path | None) -> None:
        """Go on with this pack, or with None stay with the shipped one."""
        self.is_chosen = True
        if pack is not None:
            self.pack, self.shipped = real_path(pack), None

    @property
    def saves(self) -> Path:
        return self.pack / "saves" if self.pack.is_dir() else self.pack.with_suffix(".saves")

    @property
    def hosted(self) -> Path:
        """The folder of hosted games. It is apart from the lobby's, whose seats can all be looked into."""
        return self.saves / "hosted"

    @property
    def unwritten(self) -> dict[Path, str]:
        """The text of a variant that has no file yet."""
        if self.shipped is None or self.pack.exists():
            return {}
        return {self.pack: f"format: {limits.FORMAT}\nextends: {self.shipped}\n"}

    def save_file(self, name: str) -> Path:
        path = self.saves / name
        if self.saves.is_symlink() or path.is_symlink():
            raise Refused(f"{path} is behind a link, and the studio follows none in its saves")
        return path

    def make_saves(self) -> None:
        try:
            make_private_folder(self.saves)
        except OSError as error:
            raise Refused(f"the folder {self.saves} cannot be made: {error.strerror}") from None


def _is_free_or_variant(path: Path, shipped_files: tuple[Path, ...]) -> bool:
    if not os.path.lexists(path):
        return True
    if path.is_symlink():
        return False
    found = open_pack(path)
    # One that cannot be read just now is still the designer's work in progress.
    return found.ruleset is None or real_path(shipped_files[0]) in map(real_path, found.files)
