"""Gathering all that a pack needs into one file. Its own parents go into a folder there."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from kfdsl.packs.archive import SUFFIX, parents_named, plain_stem, readable, zipped
from kfdsl.packs.art import named_file
from kfdsl.packs.files import IGNORED_STARTS, SUFFIXES, PackFiles, real_path, shipped_packs, text_of
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.support.diagnostics import Diagnostic, PackError
from kfdsl.support.spelling import numbered
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.values import with_value

_PARENTS = "__parents"


def packed(pack: Pack, unsaved: Mapping[Path, str] | None = None) -> bytes:
    """The pack file of a pack that was opened with these `unsaved` texts. Raises PackError."""
    pack.sound_rules()
    assert pack.path is not None, "a pack that is given as a dict has no files"
    texts = {real_path(file): text for file, text in (unsaved or {}).items()}
    shelf, shipped = PackFiles(texts, Mistakes()), {real_path(p): name for name, p in shipped_packs().items()}
    packs, places = [pack.path], {real_path(pack.path): "."}
    folders: dict[Path, str] = {}  # by the file

    def renamed(name: str, file: Path, here: str) -> str:
        parent = readable(shelf.find(name, file.parent) or Path(name))
        if real_path(parent) in shipped:
            return shipped[real_path(parent)]
        if real_path(parent) not in places:
            free = numbered(f"{_PARENTS}/{plain_stem(parent)}")
            places[real_path(parent)] = next(place for place in free if place not in places.values())
            packs.append(parent)
        return posixpath.relpath(f"/{places[real_path(parent)]}", f"/{here}")

    files: dict[str, bytes] = {}
    for source in packs:
        here = places[real_path(source)]
        for file in shelf.files_of(source):
            text, folders[real_path(file)] = text_of(file, texts), here
            parents = parents_named(text, str(file))
            if (names := [renamed(name, file, here) for name in parents]) != parents:
                text = with_value(text, ("extends",), names if names[1:] else names[0], str(file))
            is_read = file.suffix.lower() in SUFFIXES and not file.name.startswith(IGNORED_STARTS)
            name = file.name if is_read else f"{plain_stem(file)}.yaml"
            files[posixpath.normpath(f"{here}/{name}")] = text.encode("utf-8", "replace")
    for key, name, path in _media(pack):
        if folder := folders.get(real_path(pack.provenance[key].file)):
            files[posixpath.normpath(f"{folder}/{name}")] = path.read_bytes()
    return zipped(files, f"{pack.path.stem}{SUFFIX}")


def _media(pack: Pack) -> Iterator[tuple[Address, str, Path]]:
    """Each picture and the font, with the key that names it and its name there."""
    rules = pack.sound_rules()
    named: list[tuple[Address, str | None, str, str]] = [(("font",), rules.font, "font", "fonts/bold.ttf")]
    originals = (tile for tile in rules.tiles if tile.copy_of is None)
    named += [(("tiles", tile.id, "art"), tile.art, "picture", "art/kiln.png") for tile in originals]
    for key, name, noun, example in named:
        if name:
            path = named_file(pack, key, name, noun, example)
            if isinstance(path, Diagnostic):
                raise PackError([replace(path, severity="error")])
            yield key, name, path
