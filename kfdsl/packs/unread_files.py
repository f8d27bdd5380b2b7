"""Warnings for files in a folder pack that look like a part of it, but are not read."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from kfdsl.packs.files import IGNORED_STARTS, SUFFIXES, readable_text, real_path
from kfdsl.packs.recognition import first_parent, looks_like_a_pack, top_keys
from kfdsl.support.diagnostics import Diagnostic, Span

_MOST_FILES = 2000  # the folder may be somebody's whole home
_MOST_WARNINGS = 20
_OTHER_FOLDERS = ("saves", "node_modules", "site-packages")
_SUFFIX_ADDED_BY_AN_EDITOR = re.compile(r"\.ya?ml\.(?:txt|rtf|docx?|odt|pages)$", re.IGNORECASE)
_MAY_HOLD_YAML = re.compile(r"^[^.]+$|\.(?:y[aml]{1,4}|json|txt)\s*$", re.IGNORECASE)


def unread_files(folder: Path, read: Collection[Path]) -> list[Diagnostic]:
    """A warning for each such file in a folder, given the files that were `read` for the pack."""
    known = set(map(real_path, read))
    unread = (path for path in _files_under(folder) if real_path(path) not in known and _seems_a_part(path))
    return [_warning(path, folder) for path in islice(unread, _MOST_WARNINGS)]


def _files_under(folder: Path) -> Iterator[Path]:
    seen = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            f for f in folders if not f.startswith(IGNORED_STARTS) and f not in _OTHER_FOLDERS
        )
        paths = [Path(parent, name) for name in sorted(files) if not name.startswith(IGNORED_STARTS)]
        if Path(parent) != folder and len(paths) < _MOST_FILES and any(map(_starts_another_pack, paths)):
            continue
        yield from paths[: _MOST_FILES - seen]
        seen += len(paths) + 1
        if seen >= _MOST_FILES:
            return


def _seems_a_part(path: Path) -> bool:
    if _SUFFIX_ADDED_BY_AN_EDITOR.search(path.name):
        return True
    text = _text(path)
    if text is None:
        return path.suffix.lower() in SUFFIXES
    return looks_like_a_pack(text, path.name) and not _starts_another_pack(path)


def _starts_another_pack(path: Path) -> bool:
    """Whether it is a whole game, as `show --json` writes one, or extends a folder above it."""
    text = _text(path) or ""
    keys = top_keys(text)
    return {"roles", "seasons"} <= keys or ("extends" in keys and first_parent(text).startswith(".."))


def _text(path: Path) -> str | None:
    """The text of a file that may hold YAML, or None if it cannot be read."""
    return readable_text(path, {}) if _MAY_HOLD_YAML.search(path.name) and os.path.isfile(path) else ""


def _warning(path: Path, folder: Path) -> Diagnostic:
    reasons, remedies = [], []
    if path.parent != folder:
        reasons.append("it is in a subfolder")
        remedies.append(f'move it up into "{real_path(folder).name}"')
    if path.suffix.lower() not in SUFFIXES:
        reasons.append("its name does not end in .yaml")
        remedies.append(f'save it as plain text under the name "{path.name.split(".")[0]}.yaml"')
    message = f"this file is not read as part of the pack, as {' and '.join(reasons)}"
    help = f'{" and ".join(remedies)}; to leave it out on purpose, start its name with "__"'
    return Diagnostic("unread-file", message, Span(str(path)), help, "warning")
