"""A draft of a pack, which is the text of its own files, and the operations that give another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from kfdsl.packs.editing.own_files import OwnFiles
from kfdsl.packs.editing.placing import TextChanges
from kfdsl.packs.files import readable_text, real_path
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.merge.layers import PackLayer, read_layer
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import LIST_KEYS, Heading
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import as_names, as_text, items_in
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, value_of
from kfdsl.yamlio.reading import read_text_cached

_ORDER = ("season_order",)


class PackDraft:
    """The texts of a pack's own files. It never changes, and writes no file.

    An operation that the texts do not allow raises PackError. Values are text, lists and maps, at an address
    in the merged pack such as ("tiles", "kiln", "use").
    """

    def __init__(self, path: Path, texts: Mapping[Path, str], earlier: PackDraft | None = None) -> None:
        self.path, self.texts = path, dict(texts)
        self._parents: dict[tuple[str, ...], Pack] = earlier._parents if earlier else {}

    @classmethod
    def of(cls, pack: Pack, overlays: Mapping[Path, str], earlier: PackDraft | None = None) -> PackDraft:
        """The draft of a pack that was opened with these overlays. It lacks any file that cannot be read."""
        unsaved = {real_path(file): text for file, text in overlays.items()}
        texts = {file: text for file in pack.own_files if (text := readable_text(file, unsaved)) is not None}
        draft = cls(pack.path or Path(), texts, earlier)
        draft.pack = pack
        return draft

    @cached_property
    def pack(self) -> Pack:
        return open_pack(self.path, overlays=self.texts)

    @cached_property
    def files(self) -> OwnFiles:
        return OwnFiles({file: _layer(text, str(file))[1].mapping for file, text in self.texts.items()})

    @cached_property
    def is_readable(self) -> bool:
        """Whether every own file is there and is YAML. Until then, nothing can be said of what they hold."""
        is_yaml = all(_layer(text, str(file))[0] for file, text in self.texts.items())
        return is_yaml and 0 < len(self.texts) == len(self.pack.own_files)

    @cached_property
    def content(self) -> MapNode:
        """The merged content, with what the pack says of itself: its name, its parents and its tests."""
        content = self.pack.content.copy()
        for mapping in self.files.maps.values():
            for key in filter(mapping.has, Heading.key_names()):
                node = mapping[key]
                if key in ("extends", "remove"):
                    earlier = content.get(key, ListNode(node.span))
                    node = ListNode(node.span, [*items_in(earlier), *items_in(node)])
                content.put(mapping.written[key], self.pack.tests if key == "tests" else node)
        return content

    @cached_property
    def parents(self) -> Pack:
        """What the pack would be if its own files said nothing but `extends`."""
        if not self.is_readable:
            return Pack()
        headings = self.files.only_extends()
        if (key := tuple(headings.values())) not in self._parents:
            self._parents[key] = open_pack(self.path, overlays=headings)
        return self._parents[key]

    @property
    def inherited(self) -> MapNode:
        return self.parents.content

    def value_at(self, address: Address) -> Any:
        return value_at(self.content, address)

    def with_texts(self, texts: Mapping[Path, str]) -> PackDraft:
        new = self.texts | dict(texts)
        return self if new == self.texts else PackDraft(self.path, new, self)

    def with_values(self, values: Mapping[Address, Any]) -> PackDraft:
        """The draft in which the merged pack has these values. None drops one. For tiles, see `without`."""
        # An upgraded side may add to a list of the front, so the front's is settled first.
        later = {at: value for at, value in values.items() if at[2:3] == ("upgraded",) and LIST_KEYS.at(at)}
        if later and len(later) < len(values):
            return self.with_values({at: values[at] for at in values if at not in later}).with_values(later)
        changes = self._changes()
        for address, value in values.items():
            changes.set(address, value)
        return self.with_texts(changes.texts())

    def with_parents(self, names: Sequence[str]) -> PackDraft:
        """The draft that extends these packs. Each file of a folder keeps those of its parents that stay."""
        changes, maps = self._changes(), self.files.maps
        named = {file: _listed(value_of(mapping.get("extends"))) for file, mapping in maps.items()}
        added = [name for name in dict.fromkeys(names) if not any(name in each for each in named.values())]
        for file, old in named.items():
            new = [name for name in old if name in names] + added * (file == self.files.main_file)
            if new != old:
                changes.write(file, ("extends",), new if len(new) > 1 else next(iter(new), None))
        return self.with_texts(changes.texts())

    def faces_of(self, address: Address) -> list[Address]:
        """The address, and for a tile that of its other face too."""
        other = other_faces(self.content).get(address[1]) if is_a_tile(address) else None
        return [address, ("tiles", other)] if other else [address]

    def without(self, address: Address) -> PackDraft:
        """The draft without a tile and its other face, or without a season, a piece, a test or the like."""
        changes = self._changes()
        if not is_a_tile(address):
            changes.set(address, None)
            if address[0] == "seasons" and address[1] in (order := self._season_order()):
                changes.set(_ORDER, [season for season in order if season != address[1]])
            return self.with_texts(changes.texts())
        faces = [face for _, face in self.faces_of(address)]
        for path in [(section, face) for section in ("change", "tiles") for face in faces]:
            if file := self.files.file_with(path):
                changes.write(file, path, None)
        if inherited := [face for face in faces if self.inherited.map_at("tiles").has(face)]:
            # Under `remove`, either face of the parents' tile stands for both.
            is_paired_below = other_faces(self.inherited).get(address[1]) in faces
            file = self.files.file_for(("remove",))
            names = [*self._removed_in(file), *(inherited[:1] if is_paired_below else inherited)]
            changes.write(file, ("remove",), list(dict.fromkeys(names)))
        return self.with_texts(changes.texts())

    def without_its_removal(self, address: Address) -> PackDraft:
        """The draft without the `null`, or the entry under `remove`, that takes this thing out."""
        changes, paths = self._changes(), [address]
        if is_a_tile(address):
            pairs = [
                other_faces(each).get(address[1]) for each in (self.inherited, *self.files.maps.values())
            ]
            faces = {address[1], *filter(None, pairs)}
            paths = [(section, face) for section in ("tiles", "change") for face in faces]
            for file in self.texts:
                names = self._removed_in(file)
                if (kept := [name for name in names if identifier(name) not in faces]) != names:
                    changes.write(file, ("remove",), kept or None)
        for file, mapping in self.files.maps.items():
            for path in (path for path in paths if isinstance(mapping.at(*path), Null)):
                changes.write(file, path, None)
        if address[0] == "seasons" and (order := self._season_order()) and address[1] not in order:
            earlier = list(takewhile(address[1].__ne__, self.parents.vocabulary.seasons))
            order.insert(
                max((order.index(each) + 1 for each in earlier if each in order), default=0), address[1]
            )
            changes.set(_ORDER, order)
        return self.with_texts(changes.texts())

    def _changes(self) -> TextChanges:
        if not self.is_readable:
            raise PackError(self.pack.diagnostics)
        return TextChanges(self.texts, self.files, self.pack, self.inherited)

    def _season_order(self) -> list[str]:
        return [identifier(name) for name in _names(self.content, _ORDER[0])]

    def _removed_in(self, file: Path) -> list[str]:
        return _names(self.files.maps[file], "remove")


@lru_cache(maxsize=8)
def _layer(text: str, file: str) -> tuple[bool, PackLayer]:
    """Whether the text is YAML, and what it says."""
    try:
        node: Node = read_text_cached(text, file, Mistakes())
        return not isinstance(node, Faulty), read_layer([node], Mistakes())
    except PackError:  # it has too many mistakes
        return False, _layer("", file)[1]


def _names(mapping: MapNode, key: str) -> list[str]:
    return [str(as_text(name)) for name in as_names(mapping[key])] if mapping.has(key) else []


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def is_a_tile(address: Address) -> bool:
    return len(address) == 2 and address[0] == "tiles"


def value_at(content: MapNode, address: Address) -> Any:
    return value_of(content.at(*address))


def other_faces(content: MapNode) -> dict[str, str]:
    """The other face of each face of a two-faced tile. Only one of the two needs to name the other."""
    tiles = content.map_at("tiles")
    faces: dict[str, str] = {}
    for tile in tiles:
        named = tiles.at(tile, "other_face")
        if isinstance(named, str) and tiles.has(other := identifier(named)):
            faces |= {tile: other, other: tile}
    return faces


def differences(old: Any, new: Any, address: Address = ()) -> Iterator[tuple[Address, Any, Any]]:
    """Each address at which two packs' values differ, with both values. A new or removed thing is one."""
    if old == new:
        return
    is_a_section = len(address) == 1 or (len(address) > 2 and address[-1] != "upgraded")
    maps: list[Any] = [{} if each is None and is_a_section else each for each in (old, new)]
    if all(isinstance(each, dict) for each in maps) and address[:-1] != ("tests",):
        for key in maps[0] | maps[1]:
            yield from differences(maps[0].get(key), maps[1].get(key), (*address, key))
    else:
        yield address, old, new
