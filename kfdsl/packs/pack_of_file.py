"""Which pack a file is part of, for tools that are handed one file at a time."""

from collections.abc import Mapping
from pathlib import Path

from kfdsl.packs.files import SUFFIXES, readable_text, real_path, yaml_files
from kfdsl.packs.load import open_pack
from kfdsl.packs.recognition import looks_like_a_pack, top_keys

_STARTS_A_GAME = {"extends", "roles"}


def owner_of(file: Path, unsaved: Mapping[Path, str] | None = None) -> Path | None:
    """The pack that a file is part of: its folder, or the file itself, or None if it looks like neither.

    A folder is one pack if each of its files is part of a pack, just one of them starts a game with `extends`
    or `roles`, and that one extends none of the others. `unsaved` holds the text of an editor's open files,
    by their real paths.
    """
    unsaved = unsaved or {}
    own = readable_text(file, unsaved)
    if own is not None and not looks_like_a_pack(own, file.name):
        return None
    texts = {path.name: readable_text(path, unsaved) for path in yaml_files(file.parent)}
    if real_path(file) in unsaved and file.suffix.lower() in SUFFIXES:
        texts[file.name] = own
    with_keys = {name: text for name, text in texts.items() if text and top_keys(text)}
    starters = [name for name, text in with_keys.items() if top_keys(text) & _STARTS_A_GAME]
    are_all_parts = all(looks_like_a_pack(text, name) for name, text in with_keys.items())
    if len(texts) < 2 or len(starters) != 1 or not are_all_parts:
        return file
    starter, *parents = open_pack(file.parent / starters[0], overlays=unsaved).files
    return starter if any(path.parent == starter.parent for path in parents) else file.parent
