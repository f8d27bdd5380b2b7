"""Which pack a file is part of, for tools that are handed one file at a time."""

import re
from collections.abc import Mapping
from pathlib import Path

from kfdsl.packs.files import SUFFIXES, real_path, yaml_files
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.encoding import file_text

_TOP_KEY = re.compile(r"""^["']?(\w+)["']? *:""", re.MULTILINE)
_STARTS_A_GAME = {"extends", "roles"}
_ONLY_IN_PACKS = {
    *_STARTS_A_GAME,
    "tiles",
    "change",
    "remove",
    "pieces",
    "families",
    "params",
    "decks",
    "seasons",
}
_ONLY_IN_PACKS |= {"rules", "routines", "setup", "abilities", "score", "season_order", "tiebreak", "tests"}


def owner_of(file: Path, unsaved: Mapping[Path, str] | None = None) -> Path | None:
    """The file's folder if that is one pack, else the file, or None if it does not look like part of a pack.

    A folder is one pack if each of its files is part of a pack, just one of them starts a game with `extends`
    or `roles`, and that one extends none of the others. Keys are found line by line, so that a file with a
    mistake still has an owner. `unsaved` holds the text of an editor's open files, by their real paths.
    """
    texts = unsaved or {}
    keys = {path.name: _top_keys(path, texts) for path in yaml_files(file.parent)}
    own = keys[file.name] if file.name in keys else _top_keys(file, texts)
    if real_path(file) in texts and file.suffix.lower() in SUFFIXES:
        keys[file.name] = own
    if own is not None and not own & _ONLY_IN_PACKS:
        return None
    readable = {name: found for name, found in keys.items() if found}
    starters = [name for name, found in readable.items() if found & _STARTS_A_GAME]
    if len(keys) < 2 or len(starters) != 1 or not all(found & _ONLY_IN_PACKS for found in readable.values()):
        return file
    starter, *parents = open_pack(file.parent / starters[0], overlays=texts).files
    return starter if any(path.parent == starter.parent for path in parents) else file.parent


def _top_keys(file: Path, unsaved: Mapping[Path, str]) -> set[str] | None:
    try:
        text = unsaved[real_path(file)] if real_path(file) in unsaved else file_text(file, lenient=True)
        return {key.lower() for key in _TOP_KEY.findall(text.lstrip("\ufeff"))}
    except PackError:
        return None
