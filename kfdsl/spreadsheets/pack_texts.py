"""The texts of a pack's own files, and writing all the edits of a sheet into them at once."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from kfdsl.packs.editing.additions import additions, items_added_to
from kfdsl.packs.editing.own_files import OwnFiles
from kfdsl.packs.files import PackFiles, real_path
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.additions import ExtendedList
from kfdsl.packs.merge.extends import ExtendsResolver
from kfdsl.packs.merge.layers import PackLayer, read_layer
from kfdsl.packs.merge.merging import Address, to_nodes
from kfdsl.packs.models import LIST_KEYS, TileForm
from kfdsl.spreadsheets.bulk_editing import with_values
from kfdsl.spreadsheets.columns import kind_at
from kfdsl.spreadsheets.edits import TileEdit, differences
from kfdsl.spreadsheets.notation import items_of, same
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.values import with_value, without
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import MapNode, Node, value_of
from kfdsl.yamlio.reading import read_text

_NOTHING: Any = object()


class PackTexts:
    """`overlays` is text that is not saved yet, as for `open_pack`."""

    def __init__(self, pack: Pack, overlays: Mapping[Path, str]) -> None:
        self._pack, self._overlays = pack, overlays
        unsaved = {real_path(file): text for file, text in overlays.items()}
        self.texts = {
            file: unsaved[real_path(file)] if real_path(file) in unsaved else file_text(file)
            for file in pack.own_files
        }

    @cached_property
    def _layers(self) -> dict[Path, PackLayer]:
        return {
            file: read_layer([read_text(text, str(file), Mistakes())], Mistakes())
            for file, text in self.texts.items()
        }

    @cached_property
    def _files(self) -> OwnFiles:
        return OwnFiles({file: layer.mapping for file, layer in self._layers.items()})

    @cached_property
    def inherited(self) -> MapNode:
        """What the pack would hold if its own files said nothing but `extends`."""
        mistakes = Mistakes()  # parents may clash, where this pack settles it
        files = PackFiles({**self._overlays, **self._files.only_extends()}, mistakes)
        merged = ExtendsResolver(files, mistakes).of_path(self._pack.path or Path())
        return to_nodes(merged.content, merged.layer.mapping.span, mistakes)

    def extending(self, parents: Sequence[str]) -> dict[Path, str]:
        """The new text of the file that names the pack's parents, unless it names all of these."""
        file = self._files.main_file
        written = value_of(self._layers[file].mapping.get("extends")) or []
        old = written if isinstance(written, list) else [written]
        new = [parent for parent in dict.fromkeys(parents) if parent not in old]
        return {file: with_value(self.texts[file], ("extends",), [*old, *new], str(file))} if new else {}

    def edited(self, edits: Sequence[TileEdit]) -> dict[Path, str]:
        """The new text of each file that the edits change. Raises PackError."""
        written: dict[Path, dict[Address, Any]] = {file: {} for file in self.texts}
        new_values = {edit.address: edit.value for edit in edits}
        for edit in edits:
            file, path, value = self._written(edit)
            added = self._additions(self._layers[file].mapping.at(*path), edit, new_values)
            written[file][path] = value if added is None else added or _NOTHING
        texts = {file: self._with(file, values) for file, values in written.items()}
        return {file: text for file, text in texts.items() if text != self.texts[file]}

    def _written(self, edit: TileEdit) -> tuple[Path, Address, Any]:
        """The file, the keys in it, and their value. `_NOTHING` deletes them."""
        if not edit.path:
            deck, decks = edit.value.get("deck"), self._pack.vocabulary.decks
            return self._files.file_for_new_tile(edit.tile, deck, decks), edit.address, edit.value
        declaring = self._files.file_with(("tiles", edit.tile))
        if declaring and self._files.section_for(edit.tile, edit.path[0]) == "tiles":
            return declaring, edit.address, _NOTHING if edit.value is None else edit.value
        file = self._files.file_for(("change", edit.tile))
        below = value_of((self._layers[declaring].mapping if declaring else self.inherited).at(*edit.address))
        return file, ("change", edit.tile, *edit.path), _change(below, edit.value, edit.address)

    def _additions(
        self, own: Node | None, edit: TileEdit, new_values: Mapping[Address, Any]
    ) -> dict[str, Any] | None:
        """What the new list adds to one that the pack can add to. `own` is what the pack writes now."""
        mark = LIST_KEYS.at(edit.address)
        if edit.value is None or edit.was is None or mark is None:
            return None
        if not isinstance(own, MapNode) and (own is not None or self._files.file_with(("tiles", edit.tile))):
            return None
        kind, content = kind_at(edit.path), self._pack.content
        merged, front = content.at(*edit.address), (*edit.address[:2], edit.path[-1])
        base = items_of(items_added_to(merged, own, mark), kind)
        # An upgraded side without a list of its own adds to that of the front, which may change too.
        if front != edit.address and front in new_values and isinstance(merged, ExtendedList):
            old_front = value_of(content.at(*front))
            if same(value_of(merged.base), old_front, kind):
                base = items_of(new_values[front], kind) + base[len(items_of(old_front, kind)) :]
        items = items_of(edit.value, kind)
        if same(items[: len(base)], base, kind):  # a cell may spell them in its own way
            items[: len(base)] = base
        return additions(items, base, mark, own or ())

    def _with(self, file: Path, values: Mapping[Address, Any]) -> str:
        text, own = self.texts[file], self._layers[file].mapping
        sections: dict[str, dict[Address, Any]] = {"tiles": {}, "change": {}}
        for (section, tile, *keys), value in values.items():
            if value is _NOTHING:
                continue
            if own.at(section, tile) is None:  # its entry is new, and goes in whole
                sections[section][tile,] = _nested(sections[section].get((tile,)), tuple(keys), value)
            else:
                sections[section][tile, *keys] = value
        for section, inside in sections.items():
            text = with_values(text, section, inside, str(file))
        for path in (path for path, value in values.items() if value is _NOTHING):
            text = without(text, path, str(file), TileForm.spellings, prune=path[0] == "change")
        return text


def _change(below: Any, value: Any, address: Address) -> Any:
    """What to write under `change` to get this value, where `below` holds if nothing is written."""
    edits = list(differences(below, value, address))
    change = None
    for edit in edits:
        change = _nested(change, edit.address[len(address) :], edit.value)
    return change if edits else _NOTHING


def _nested(outer: Any, path: Address, value: Any) -> Any:
    """The map with this value put at the path."""
    if not path:
        return value
    fields = outer or {}
    fields[path[0]] = _nested(fields.get(path[0]), path[1:], value)
    return fields
