"""Finding a pack by its name or path, and reading its files."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from kfdsl.support.diagnostics import Diagnostic, LocatedText, PackError, Span
from kfdsl.support.shipped import PACKS, is_shipped
from kfdsl.support.spelling import identifier, listing, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import Faulty, Node, size_of
from kfdsl.yamlio.reading import read_text_cached

SUFFIXES = (".yaml", ".yml")
IGNORED_STARTS = (".", "~", "__")
Recency = Callable[[Span], tuple[bool, int]]
Overlays = Mapping[Path, str] | Mapping[str, str]


def yaml_files(folder: Path) -> list[Path]:
    """The files that a folder pack is read from, in order."""
    return sorted((path for path in _inside(folder) if is_yaml(path) and not os.path.isdir(path)), key=_order)


@cache
def shipped_packs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_inside(PACKS)) if is_yaml(path) or yaml_files(path)}


def real_path(path: Path | str) -> Path:
    """The one name of a file, however it was reached."""
    return Path(os.path.realpath(path))


def is_yaml(path: Path | str) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def _inside(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(IGNORED_STARTS)]
    except (OSError, ValueError):
        return []


def _order(path: Path) -> tuple[str, str]:
    return path.name.lower(), path.name


class PackFiles:
    """The files of one pack and its parents. An overlay is unsaved text that stands in for a file."""

    def __init__(self, overlays: Overlays, mistakes: Mistakes) -> None:
        self._overlays = {real_path(path): text for path, text in overlays.items()}
        self._mistakes = mistakes
        self._letters = self._values = 0
        self.opened: list[Path] = []
        self.own: tuple[Path, ...] = ()  # those of the pack itself, not of a parent

    def find(self, name: str, folder: Path) -> Path | None:
        """The pack at this path, or else the shipped one of this name, or else the path with .yaml added."""
        if not name.strip() or "\0" in name:
            return None
        spellings = (name, name.replace("\\", "/"))
        paths = [Path(os.path.normpath(folder / os.path.expanduser(spelling))) for spelling in spellings]
        shipped = shipped_packs().get(identifier(name))
        with_suffixes = (Path(f"{paths[-1]}{suffix}") for suffix in SUFFIXES)
        return next(
            (path for path in (*paths, shipped, *with_suffixes) if path and self.files_of(path)), None
        )

    def not_found(self, code: str, name: LocatedText, folder: Path) -> Diagnostic:
        shipped = list(shipped_packs())
        help = f"write the path of a YAML file or of a folder of them, or one of {listing(shipped)}"
        if name.strip() and os.path.isdir(folder / name):
            return Diagnostic(code, f'the folder "{name}" has no .yaml file', name.span, help)
        within = os.path.dirname(name)
        beside = [os.path.join(within, path.name) for path in yaml_files(folder / within)]
        known = (
            [*shipped, *beside]
            if Path(name).suffix
            else [*shipped, *(os.path.splitext(b)[0] for b in beside)]
        )
        return misspelt(code, f'there is no pack called "{name}"', name, name.span, known, help)

    def files_of(self, pack: Path) -> list[Path]:
        if not os.path.isdir(pack):
            return [pack] if os.path.exists(pack) or real_path(pack) in self._overlays else []
        folder = real_path(pack)
        unsaved = [pack / path.name for path in self._overlays if path.parent == folder and is_yaml(path)]
        return sorted({*yaml_files(pack), *unsaved}, key=_order)

    def read(self, path: Path) -> Node:
        self.opened.append(path)
        span = Span(str(path))
        self._keep(len(self.opened), limits.FILES, "files", span)
        try:
            if len(self.opened) > 1 and os.path.exists(path) and not os.path.isfile(path):
                raise PackError(
                    [Diagnostic("unreadable-file", "this is a device or a pipe, not a file", span)]
                )
            text = text_of(path, self._overlays)
        except PackError as error:
            self._mistakes.extend(error.diagnostics)
            return Faulty(span)
        self._letters += len(text)
        self._keep(self._letters, limits.PACK_BYTES, "letters", span)
        node = read_text_cached(text, str(path), self._mistakes)
        # A file with a syntax error has no values, but took time to read, so it counts by its length.
        self._values += min(len(text) // 2, limits.VALUES // 2) if isinstance(node, Faulty) else size_of(node)
        self._keep(self._values, limits.VALUES, "values", span)
        return node

    def recency(self, span: Span) -> tuple[bool, int]:
        """A key that orders places from the oldest ancestor to the pack itself."""
        files = [str(path) for path in self.opened]
        return not is_shipped(span.file), -files.index(span.file) if span.file in files else 1

    def is_inherited(self, span: Span) -> bool:
        return span.file in self._inherited

    @cached_property
    def _inherited(self) -> set[str]:
        return set(map(str, self.opened)) - set(map(str, self.own))

    def _keep(self, amount: int, limit: int, what: str, span: Span) -> None:
        if amount > limit:
            message = f"this pack and its parents have more {what} than the limit of {limit:,}"
            self._mistakes.give_up(limits.too_large(message, span))


def text_of(file: Path, unsaved: Mapping[Path, str]) -> str:
    """A file's text, which is the `unsaved` one if its real path has such. Raises PackError."""
    return unsaved[real_path(file)] if real_path(file) in unsaved else file_text(file)


def readable_text(file: Path, unsaved: Mapping[Path, str]) -> str | None:
    """A file's text, saved or `unsaved`, or None if it cannot be read."""
    with suppress(PackError):
        return text_of(file, unsaved)
    return None


def ships_with_kfdsl(path: Path) -> bool:
    return real_path(path).is_relative_to(real_path(PACKS))
