"""Where a value is written in a pack's files, and in what form: the least that says it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kfdsl.packs.editing.additions import additions
from kfdsl.packs.editing.key_order import in_usual_order, usual_order
from kfdsl.packs.editing.own_files import OwnFiles
from kfdsl.packs.list_keys import Addable
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.additions import ExtendedList
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import LIST_KEYS, FamilyForm, SideForm
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.entries import EntryEdit, with_entries_edited
from kfdsl.yamlio.editing.values import Keys, with_value, without
from kfdsl.yamlio.fields import InvalidValue, as_items
from kfdsl.yamlio.nodes import MapNode, Node, Null, value_of
from kfdsl.yamlio.reading import read_value
from kfdsl.yamlio.writing import InBrackets

_SPELLINGS = SideForm.spellings | FamilyForm.spellings
_ON_ONE_LINE = ("pieces", "families", "decks")
_NOTHING: Any = object()


class TextChanges:
    """Collects what is to be written into a pack's files, and then writes it all at once."""

    def __init__(self, texts: Mapping[Path, str], files: OwnFiles, pack: Pack, inherited: MapNode) -> None:
        self._texts, self._files, self._pack, self._inherited = texts, files, pack, inherited
        self._values: dict[Path, dict[Address, Any]] = {file: {} for file in texts}

    def set(self, address: Address, value: Any) -> None:
        """Give the merged pack this value. What it would have anyway is not written."""
        file, path, below = self._place(address, value)
        if (added := self._additions(self._files.maps[file].map_at(*path[:-1]), address, value)) is not None:
            fits_a_line = path[0] == "change" and all(isinstance(each, str) for each in added.values())
            value, below = (InBrackets(added) if fits_a_line else added) or None, None
        else:
            value = in_usual_order(path, value)
        if value == below:
            return self.write(file, path, None)
        value = _difference(value, below)
        if path[0] in _ON_ONE_LINE and len(path) == 3 and self._files.maps[file].at(*path[:2]) is None:
            value = self._values[file].get(path[:2], {}) | {path[-1]: value}
            path = path[:2]
        is_on_one_line = path[0] in _ON_ONE_LINE and len(path) == 2 and isinstance(value, dict)
        self._values[file][path] = InBrackets(value) if is_on_one_line else value

    def write(self, file: Path, path: Address, value: Any) -> None:
        """Put a value at a path in one file. None deletes the key."""
        self._values[file][path] = _NOTHING if value is None else value

    def texts(self) -> dict[Path, str]:
        """The new text of each file. Raises PackError."""
        return {file: self._text_of(file, values) for file, values in self._values.items()}

    def _place(self, address: Address, value: Any) -> tuple[Path, Address, Any]:
        """The file, the keys in it, and the value that holds if nothing is written there."""
        files = self._files
        if address[0] != "tiles":
            return files.file_for(address), address, value_of(self._inherited.at(*address))
        _, tile, *field = address
        own = files.file_with(("tiles", tile))
        if not field and not self._pack.content.map_at("tiles").has(tile):
            return (
                files.file_for_new_tile(tile, str(value.get("deck")), self._pack.vocabulary.decks),
                address,
                None,
            )
        if own and not files.file_with(("change", tile, *field[:1])):
            return own, address, None
        below = value_of((files.maps[own] if own else self._inherited).at(*address))
        return files.file_for(("change", tile)), ("change", tile, *field), below

    def _additions(self, holder: MapNode, address: Address, value: Any) -> dict[str, Any] | None:
        """What the value changes in an inherited list. A list that the file gives whole stays whole."""
        mark, own, merged = LIST_KEYS.at(address), holder.get(address[-1]), self._pack.content.at(*address)
        if mark is None or value in (None, [], "none") or not (own is None or isinstance(own, MapNode)):
            return None
        base, written = _items(merged, mark), {}
        if own is not None:
            key = holder.written[address[-1]].span
            before = merged.items_before.get(key) if isinstance(merged, ExtendedList) else None
            base = None if before is None else _texts(before)
            written = {key: _items(node, mark) or [] for key, node in own.items()}
        items = _items(read_value(value, "<value>", Mistakes()), mark)
        if base is None or items is None or (own is None and base in ([], ["none"])):
            return None
        return additions(items, base, mark, written)

    def _text_of(self, file: Path, values: Mapping[Address, Any]) -> str:
        text, own = self._texts[file], self._files.maps[file]
        by_tile: dict[str, dict[str, dict[Address, Any]]] = {"tiles": {}, "change": {}}
        for path, value in values.items():
            if path[0] not in by_tile:
                text = self._written(file, {path: value}, (), text)
            elif value is not _NOTHING or own.at(*path) is not None:
                by_tile[path[0]].setdefault(path[1], {})[path] = value
        last_of_deck = {str(own.at("tiles", tile, "deck")): [tile] for tile in own.map_at("tiles")}
        for section, tiles in by_tile.items():
            edits = []
            for tile, fields in tiles.items():
                # A new tile goes after the last of its deck.
                new = fields.get(("tiles", tile))
                fellows = last_of_deck.get(new.get("deck", ""), []) if isinstance(new, dict) else []
                order = [*fellows, tile] if fellows else []
                edits.append(EntryEdit(tile, partial(self._written, file, fields, order), *fellows[:1]))
                fellows.append(tile)
            text = with_entries_edited(text, section, edits) if edits else text
        return text

    def _written(
        self, file: Path, values: Mapping[Address, Any], tile_order: Sequence[str], text: str
    ) -> str:
        def order(path: Keys) -> Sequence[str]:
            return tile_order if path == ("tiles",) else usual_order(path)

        # Deleting comes last, so that an entry is not pruned and then written anew without its comments.
        for path, value in sorted(values.items(), key=lambda each: each[1] is _NOTHING):
            if value is _NOTHING:
                text = without(text, path, str(file), _SPELLINGS, prune=self._may_be_pruned(path))
            else:
                is_a_list = LIST_KEYS.at(path) is not None
                text = with_value(text, path, value, str(file), _SPELLINGS, order=order, is_a_list=is_a_list)
        return text

    def _may_be_pruned(self, path: Address) -> bool:
        """Whether a map that this key leaves empty can go too. A deck of the pack's own cannot."""
        if path[0] == "tiles":
            return len(path) != 3 and path[-2] != "upgraded"
        return len(path) < 3 or path[0] == "change" or self._inherited.map_at(path[0]).has(path[1])


def _items(node: Node | None, mark: Addable) -> list[str] | None:
    """The items of a list, or None if it is not one of texts."""
    try:
        return [] if node is None or isinstance(node, Null) else _texts(as_items(node, mark.separator))
    except InvalidValue:
        return None


def _texts(items: Sequence[Node]) -> list[str] | None:
    return [str(item) for item in items] if all(isinstance(item, str) for item in items) else None


def _difference(value: Any, below: Any) -> Any:
    """What to write so that `below` becomes the value. Maps merge by key, so an unwanted key is null."""
    if not (isinstance(value, dict) and isinstance(below, dict)):
        return value
    changed = [key for key in value | below if value.get(key) != below.get(key)]
    return {key: _difference(value.get(key), below.get(key)) for key in changed}
